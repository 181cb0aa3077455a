"""Whole addresses, for commands, which have no request to take a host from."""

from django.conf import settings
from django.urls import reverse
from django.utils.crypto import salted_hmac

from pubgames.models import Link

DEFAULT_PORT = 8421


def site_url(port: int = DEFAULT_PORT) -> str:
    return settings.PUBLIC_URL or f"http://127.0.0.1:{port}"


def link_url(link: Link) -> str:
    return site_url() + link.path


def host_secret() -> str:
    """It lets a browser make clubs on a public server, and changes with the secret key."""
    return salted_hmac("pubgames.host", "host link", algorithm="sha256").hexdigest()[:32]


def lan_secret() -> str:
    """In the QR code of `serve --lan`. It only makes clubs, and is short enough to type."""
    return salted_hmac("pubgames.host", "lan", algorithm="sha256").hexdigest()[:10]


def host_url() -> str:
    return site_url() + reverse("host-link", args=[host_secret()])
