"""The listening socket, and the address at which phones reach it."""

import errno
import ipaddress
import socket

from companion.devices.errors import SetupError


def listen(port: int, *, lan: bool) -> socket.socket:
    try:
        return socket.create_server(("0.0.0.0" if lan else "127.0.0.1", port), backlog=128)
    except OSError as fault:
        why = "is in use" if fault.errno == errno.EADDRINUSE else "is not allowed"
        raise SetupError(f"Port {port} {why}. Choose another with --port") from None


def own_address() -> str:
    """Asked for each pairing, since the network may come up long after the table."""
    import ifaddr

    found = [
        (adapter.name.startswith(("docker", "br-", "veth", "vir", "tun", "utun")), address)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if ip.is_IPv4 and not (address := ipaddress.IPv4Address(str(ip.ip))).is_loopback
    ]
    found.sort(key=lambda pair: (pair[0], pair[1].is_link_local, not pair[1].is_private))
    return str(found[0][1]) if found else f"{socket.gethostname().partition('.')[0]}.local"
