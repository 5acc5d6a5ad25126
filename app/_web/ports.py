"""Take a port, and tell who has one. It loads nothing heavy, so that a second click is quick."""

import errno
import hashlib
import socket
from pathlib import Path

from movesmith.models.errors import InputError

STOPPING = "stopping"  # what a movesmith that has been quit says, in place of its mark
FAREWELL = 1.0  # seconds in which its last page is fetched


class PortError(InputError):
    """Another port might do."""


def mark_of(folder: Path) -> str:
    """What tells the movesmith with that folder from another user's, or from any other program."""
    return f"movesmith {hashlib.sha256(bytes(folder.absolute())).hexdigest()}"


def family_of(host: str) -> socket.AddressFamily:
    return socket.AF_INET6 if ":" in host else socket.AF_INET


def page_address(host: str, port: int) -> str:
    name = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://{f'[{name}]' if ':' in name else name}:{port}/"


def listen(host: str, port: int) -> socket.socket:
    """Not left to waitress, whose sockets can take a port that is in use on Windows."""
    try:
        if not host.strip():  # which would mean every network
            raise socket.gaierror
        return socket.create_server((host, port), family=family_of(host))
    except (OSError, TypeError) as error:
        number = getattr(error, "errno", None)
        if number == errno.EADDRINUSE:
            raise PortError(
                f"port {port} is in use. If movesmith is already running, its page is at "
                f"{page_address(host, port)}; if not, choose another --port."
            ) from None
        if number == errno.EACCES:
            raise PortError(f"port {port} is not open to you. Choose another --port.") from None
        raise InputError(
            f"--host {host!r:.40} is not an address of this computer. Correct it, or leave it out."
        ) from None
