"""Lists the addresses at which other devices on the local network can reach this computer."""

from ipaddress import IPv4Address

import ifaddr


def list_addresses() -> dict[str, str]:
    """Return each IPv4 address with its adapter's name. The likeliest to be a room's is first."""
    found = {
        ip.ip: adapter.nice_name
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and _is_reachable(IPv4Address(ip.ip))
    }
    # Routers mostly hand out 192.168.x.x or 10.x.x.x. Docker and VPNs tend to use other ranges.
    in_order = sorted(found, key=lambda address: not address.startswith(("192.168.", "10.")))
    return {address: found[address] for address in in_order}


def _is_reachable(address: IPv4Address) -> bool:
    """A link-local address is what an adapter gives itself when it has found no network."""
    return not (address.is_loopback or address.is_link_local or address.is_unspecified)
