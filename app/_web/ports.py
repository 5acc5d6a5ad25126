"""Take a port, and tell who has one. It loads nothing heavy, so that a second click is quick."""

import errno
import hashlib
import socket
from pathlib import Path

from movesmith.models.errors import InputError

STOPPING = "stopping"  # what a movesmith that has been quit says, in place of its identity
FAREWELL_SECONDS = 1.0  # in which its last page is fetched


class PortError(InputError):
    """This port cannot be had, but another might do."""


def server_identity(folder: Path) -> str:
    """Return what tells the movesmith with that folder from another user's, or another program."""
    return f"movesmith {hashlib.sha256(bytes(folder.absolute())).hexdigest()}"


def family_of(host: str) -> socket.AddressFamily:
    return socket.AF_INET6 if ":" in host else socket.AF_INET


def page_address(host: str, port: int) -> str:
    """Return the address at which this computer's browser finds the page."""
    name = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    if ":" in name:
        name = f"[{name}]"
    return f"http://{name}:{port}/"


def listen(host: str, port: int) -> socket.socket:
    """Take the port. Waitress is not asked to, as on Windows it can take one that is in use."""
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
