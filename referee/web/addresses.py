"""Which of the laptop's addresses a phone on the same network is likeliest to reach. No packet is sent."""

import re
import socket
from collections.abc import Iterable
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv4Network

import psutil

_VIRTUAL = re.compile(
    r"^(?:tailscale|utun|tun|tap|wg|zt|ppp|ipsec|docker|br-|bridge|veth|virbr|vmnet|vbox|lx[cd]|cni|podman)"
    r"|vpn|wsl|virtual|vmware|hyper-v|zerotier|wireguard|nordlynx",
    re.IGNORECASE,
)
_WIRELESS = re.compile(r"^(?:wl|en0$)|wi-?fi|wireless", re.IGNORECASE)
_WIRED = re.compile(r"^(?:en|eth)", re.IGNORECASE)
_HOME_NETWORKS = [IPv4Network(network) for network in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]


@dataclass(frozen=True)
class Adapter:
    name: str
    address: str


def adapters() -> list[Adapter]:
    """Those that are up."""
    states = psutil.net_if_stats()
    return [
        Adapter(name, entry.address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if entry.family == socket.AF_INET and name in states and states[name].isup
    ]


def likeliest_first(found: Iterable[Adapter]) -> list[Adapter]:
    """Wi-Fi, then a cable, and last a VPN's or a container's. Those that no phone could reach are left out."""

    def rank(adapter: Adapter) -> tuple[bool, bool, bool, list[bool]]:
        elsewhere = [IPv4Address(adapter.address) not in network for network in _HOME_NETWORKS]
        name = adapter.name
        return bool(_VIRTUAL.search(name)), not _WIRELESS.search(name), not _WIRED.search(name), elsewhere

    def is_reachable(adapter: Adapter) -> bool:
        return not (IPv4Address(adapter.address).is_loopback or IPv4Address(adapter.address).is_link_local)

    return sorted(filter(is_reachable, found), key=rank)
