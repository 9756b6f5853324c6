"""The web server: where it listens, the addresses that reach it, and its memory."""

import ctypes
import gc
import socket
import sys
import threading
import time
from ipaddress import ip_address
from typing import Any

import psutil
from django.conf import settings
from django.core.wsgi import get_wsgi_application
from waitress.server import create_server

from tarazu_core.errors import TarazuError
from tarazu_core.side_process import SIDE_PROCESS

LARGEST_REQUEST = 256 * 2**20  # above every upload limit, so those give their own message
_IDLE_CHECK_SECONDS = 5
_IDLE_CPU_SECONDS = 0.05  # at most, between two checks
_BUSY_CPU_SECONDS = 0.5  # at least, since memory was last released


def listen(host: str, port: int) -> list[socket.socket]:
    """On Windows, waitress's own sockets would let a second server bind the same port."""
    if port not in range(2**16):  # the system would take its remainder
        raise TarazuError("--port must be a number up to 65535.")
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        return [_bound(*each) for each in dict.fromkeys((info[0], info[4]) for info in found)]
    except (OSError, ValueError) as failure:
        raise TarazuError(
            f"Cannot listen on {host}, port {port} ({failure}). Choose another with --port."
        ) from failure


def _bound(family: socket.AddressFamily, address: Any) -> socket.socket:
    bound = socket.socket(family)
    # Only Windows has the first option. Elsewhere, the second allows a quick restart.
    option = getattr(socket, "SO_EXCLUSIVEADDRUSE", socket.SO_REUSEADDR)
    bound.setsockopt(socket.SOL_SOCKET, option, 1)
    if family == socket.AF_INET6:
        bound.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, 1)
    bound.bind(address)
    return bound


def web_server(sockets: list[socket.socket]) -> Any:
    proxy: dict[str, Any] = {}
    if settings.TRUSTED_PROXY:  # failed sign-ins are counted by the client's own address
        proxy = {
            "trusted_proxy": settings.TRUSTED_PROXY,
            "trusted_proxy_headers": {"x-forwarded-for", "x-forwarded-proto"},
            "url_scheme": "https" if settings.HTTPS else "http",  # where the proxy does not say
        }
    return create_server(
        get_wsgi_application(),
        sockets=sockets,
        threads=8,
        connection_limit=400,
        max_request_body_size=LARGEST_REQUEST,
        ident="Tarazu",
        **proxy,
    )


def urls_of(host: str, port: int) -> list[str]:
    """What people type to reach a server that listens there, the likeliest first."""
    names = [host]
    if host == "0.0.0.0":
        names = _network_addresses(socket.AF_INET) or ["127.0.0.1"]
    elif host == "::":
        names = _network_addresses(socket.AF_INET6) or ["::1"]
    return [f"http://[{name}]:{port}" if ":" in name else f"http://{name}:{port}" for name in names]


def _network_addresses(family: socket.AddressFamily) -> list[str]:
    connected = {name for name, card in psutil.net_if_stats().items() if card.isup}
    found = [
        ip_address(each.address)
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if name in connected and each.family == family
    ]
    usable = [str(each) for each in found if not (each.is_loopback or each.is_link_local)]
    # A computer is number 1 on the networks that it makes for Docker and virtual machines.
    return sorted(usable, key=lambda address: address.endswith((".1", "::1")))


def release_memory_when_idle() -> None:
    """Gives back the memory that a large download or English scoring needed."""
    SIDE_PROCESS.is_used = True
    gc.freeze()  # what start-up made stays for good, so no collection need walk it
    threading.Thread(target=_watch_for_idleness, daemon=True).start()


def _watch_for_idleness() -> None:
    released_at = time.process_time()
    while True:
        before = time.process_time()
        time.sleep(_IDLE_CHECK_SECONDS)
        is_idle = time.process_time() - before < _IDLE_CPU_SECONDS
        if is_idle and before - released_at > _BUSY_CPU_SECONDS:
            _release_memory()
            released_at = time.process_time()


def _release_memory() -> None:
    gc.collect()
    # glibc keeps each thread's freed memory for that thread, unless it is asked.
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
