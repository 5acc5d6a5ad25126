"""Listen for the browser."""

import errno
import logging
import socket
from ipaddress import ip_address

from waitress.server import create_server

from movesmith._web.application import LARGEST_REQUEST, application
from movesmith._web.guard import Listener, family_of
from movesmith._web.jobs import Jobs
from movesmith.models.errors import InputError

THREADS = 12  # more than there can be jobs to wait for


class Server:
    def __init__(self, host: str, port: int, library: tuple[str, ...] = ()) -> None:
        listening = _listen(host, port)
        bound, port = listening.getsockname()[:2]
        self.is_private = ip_address(bound).is_loopback
        listener = Listener(host.lower(), bound, port)
        self.address = listener.address
        self._jobs = Jobs()
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        self._server = create_server(
            application(listener, self._jobs, library),
            sockets=[listening],
            threads=THREADS,
            max_request_body_size=10 * LARGEST_REQUEST,  # below this, the page words the refusal
        )

    def run(self) -> None:
        """Until Ctrl-C."""
        try:
            self._server.run()
        finally:
            self._jobs.stop_all()


def _listen(host: str, port: int) -> socket.socket:
    """Not left to waitress, whose sockets can take a port that is in use on Windows."""
    try:
        if not host.strip():  # which would mean every network
            raise socket.gaierror
        return socket.create_server((host, port), family=family_of(host))
    except (OSError, TypeError) as error:
        number = getattr(error, "errno", None)
        if number == errno.EADDRINUSE:
            raise InputError(
                f"port {port} is in use. If movesmith is already running, its page is at "
                f"{Listener(host, host, port).address}; if not, choose another --port."
            ) from None
        if number == errno.EACCES:
            raise InputError(f"port {port} is not open to you. Choose another --port.") from None
        raise InputError(
            f"--host {host!r:.40} is not an address of this computer. Correct it, or leave it out."
        ) from None
