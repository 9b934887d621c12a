"""Which of this computer's addresses a phone can reach."""

import ipaddress
import re
import socket
from typing import NamedTuple

from alienwars3d.support.errors import InputError

LOOPBACK = "127.0.0.1"
ELSEWHERE = "192.0.2.1", 9  # reserved for documentation, so only the default route leads there
TUNNEL = re.compile(
    r"^(u?tun|tap|wg|ppp|ipsec|zt|nordlynx|mullvad|proton|cloudflare|cscotun)"
    r"|vpn|tailscale|wireguard|zerotier|hamachi",
    re.IGNORECASE,
)
VIRTUAL = re.compile(
    r"^(docker|br-|bridge|virbr|lx[cd]|podman|cni|veth|vmenet|vnic)|vmnet|vbox|virtual",
    re.IGNORECASE,
)
VIRTUALBOX = "192.168.56."  # on Windows its adapter has a plain name, such as "Ethernet 2"


class Address(NamedTuple):
    ip: str
    adapter: str = ""


def lan_addresses() -> list[Address]:
    """The likeliest first: the default route's, unless a VPN has taken that over."""
    import psutil  # the window imports this module, and should not wait for it

    routed = _routed_address()
    is_up = {name for name, link in psutil.net_if_stats().items() if link.isup}

    def doubts(address: Address, netmask: str | None) -> tuple[bool, ...]:
        is_tunnel = bool(TUNNEL.search(address.adapter)) or netmask == "255.255.255.255"
        is_virtual = bool(VIRTUAL.search(address.adapter)) or address.ip.startswith(VIRTUALBOX)
        return is_tunnel, address.ip != routed, is_virtual, not address.ip.startswith("192.168.")

    found = [
        (Address(entry.address, name), entry.netmask)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in is_up and entry.family == socket.AF_INET
        if not entry.address.startswith(("127.", "169.254."))
    ]
    return [address for address, _ in sorted(found, key=lambda pair: doubts(*pair))]


def chosen_address(text: str) -> str:
    """From an adapter's name or an address, which may be another computer's that forwards here."""
    own = lan_addresses()
    for address in own:
        if text.strip().lower() == address.adapter.lower():
            return address.ip
    try:
        ip = ipaddress.IPv4Address(text.strip())
    except ValueError:
        problem = "is neither an IPv4 address nor a network adapter"
    else:
        if not (ip.is_loopback or ip.is_unspecified or ip.is_multicast or ip.is_reserved):
            return str(ip)
        problem = "is no address that a phone can reach"
    raise InputError(f"--lan-address {text[:60]!r} {problem}: this computer has {listed(own)}")


def listed(addresses: list[Address]) -> str:
    return ", ".join(f"{ip} ({adapter})" for ip, adapter in addresses) or "no network"


def _routed_address() -> str | None:
    """Connecting a UDP socket sends nothing. It only makes the system look up its route."""
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as unused:
            unused.connect(ELSEWHERE)
            return str(unused.getsockname()[0])
    except OSError:
        return None
