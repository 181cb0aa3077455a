"""Playing at a chosen moment."""

from datetime import datetime
from unittest.mock import patch


def at(moment):
    """A context in which it is this moment, such as "2026-03-19T20:00-05:00"."""
    return patch("django.utils.timezone.now", return_value=datetime.fromisoformat(moment))


def on(day):
    return at(f"{day}T20:00-06:00")
