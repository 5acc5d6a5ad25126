"""Take a port, and tell who has one. It loads nothing heavy, so that a second click is quick."""

import errno
import hashlib
import socket
import sys
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from urllib.parse import urlsplit

from movesmith.models.errors import InputError

ANSWER_SECONDS = 5  # Another program on a port may never answer.


class PortError(InputError):
    """This port cannot be had, but another might do."""


def server_identity(folder: Path) -> str:
    """Return what tells the movesmith with that folder from another user's, or another program."""
    return f"movesmith {hashlib.sha256(bytes(folder.resolve())).hexdigest()}"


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
        return _listen_alone(host, port)
    except (OSError, TypeError) as error:
        number = getattr(error, "errno", None)
        if number == errno.EADDRINUSE:
            raise PortError(f"port {port} is in use. Choose another --port.") from None
        if number == errno.EACCES:
            raise PortError(f"port {port} is not open to you. Choose another --port.") from None
        raise InputError(
            f"--host {host!r:.40} is not an address of this computer. Correct it, or leave it out."
        ) from None


def _listen_alone(host: str, port: int) -> socket.socket:
    if sys.platform == "win32":
        # Without this option, another program could take 127.0.0.1 from a server on 0.0.0.0.
        listening = socket.socket(family_of(host))
        try:
            listening.setsockopt(socket.SOL_SOCKET, socket.SO_EXCLUSIVEADDRUSE, 1)
            listening.bind((host, port))
            listening.listen()
        except BaseException:
            listening.close()
            raise
        return listening
    return socket.create_server((host, port), family=family_of(host))


def is_free(host: str, port: int) -> bool:
    """Tell whether the port can be taken. On Windows that is much quicker than calling it."""
    try:
        listen(host, port).close()
    except PortError:
        return False
    return True


def ask(address: str, path: str, method: str = "GET") -> str:
    """Return the start of what the server at that address answers, or nothing if it does not."""
    connection = HTTPConnection(urlsplit(address).netloc, timeout=ANSWER_SECONDS)
    with suppress(OSError, HTTPException), closing(connection):
        connection.request(method, f"/{path}")
        return connection.getresponse().read(200).decode("ascii", "replace")
    return ""
