"""The web server, which `movesmith serve` and the Windows shortcut both run."""

import logging
import socket
import threading
import time
from ipaddress import ip_address
from pathlib import Path

from waitress.server import create_server

from movesmith._web.application import LARGEST_REQUEST, create_application
from movesmith._web.data_folder import DataFolder
from movesmith._web.folder_lock import FolderLock
from movesmith._web.request_guard import RequestGuard
from movesmith._web.server_state import ServerState

THREADS = 12  # more than there can be jobs to wait for
FAREWELL_SECONDS = 1.0  # in which the last page is fetched


class Server:
    """A Server answers on a socket that is already listening, and uses the `lock`'s folder."""

    def __init__(
        self, listening: socket.socket, host: str, lock: FolderLock, library: tuple[str, ...] = ()
    ) -> None:
        bound, port = listening.getsockname()[:2]
        self.is_private = ip_address(bound).is_loopback
        guard = RequestGuard(host.lower(), bound, port)
        self.address = guard.address
        files = [str(Path(each).absolute()) for each in library]  # a search may start again later
        self._lock = lock
        lock.announce(self.address)
        self._state = ServerState(DataFolder(lock.folder), files)
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        self._server = create_server(
            create_application(guard, self._state),
            sockets=[listening],
            threads=THREADS,
            max_request_body_size=2 * LARGEST_REQUEST,  # below this, the page words the refusal
        )

    def run(self) -> None:
        """Answer the browser until Quit or Ctrl-C, and then stop every job."""
        state = self._state
        try:
            threading.Thread(target=self._server.run, daemon=True).start()
            state.jobs.resume()
            while not state.quitting.wait(0.5):  # Windows hears no Ctrl-C in an endless wait
                self._lock.announce(self.address)
                state.folder.flush()
            self._lock.withdraw_address()
            time.sleep(FAREWELL_SECONDS)
        finally:
            state.jobs.abandon()
            state.folder.flush()
