"""This machine as phones on its network know it. Nothing here connects to anywhere."""

import socket
from ipaddress import ip_address

import ifaddr

# Adapters that lead to containers, virtual machines and VPNs, where no phone is.
VIRTUAL = ("br-", "docker", "tailscale", "tun", "utun", "vbox", "veth", "virbr", "vmnet", "wg")
VIRTUAL_ON_WINDOWS = ("hyper-v", "virtualbox", "vmware")


def addresses() -> list[str]:
    """Its IPv4 addresses, the likeliest first."""
    found = [
        (adapter.nice_name.lower().startswith(VIRTUAL + VIRTUAL_ON_WINDOWS), ip_address(ip.ip))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]
    found.sort(key=lambda each: (each[1].is_link_local, each[0], not each[1].is_private))
    return [str(address) for _, address in found if not address.is_loopback]


def names() -> list[str]:
    name = socket.gethostname().lower()
    return [f"{name.partition('.')[0]}.local", name]
