"""Answer the browser, until Quit."""

import logging
import socket
import threading
import time
from ipaddress import ip_address
from pathlib import Path

from waitress.server import create_server

from movesmith._web.answers import Desk
from movesmith._web.application import LARGEST_REQUEST, application
from movesmith._web.data_folder import DataFolder
from movesmith._web.ports import FAREWELL
from movesmith._web.request_guard import Listener

THREADS = 12  # more than there can be jobs to wait for


class Server:
    def __init__(
        self, listening: socket.socket, host: str, data: Path, library: tuple[str, ...] = ()
    ) -> None:
        bound, port = listening.getsockname()[:2]
        self.is_private = ip_address(bound).is_loopback
        listener = Listener(host.lower(), bound, port)
        self.address = listener.address
        files = [str(Path(each).absolute()) for each in library]  # a search may start again later
        self._desk = Desk(DataFolder(data), files)
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        self._server = create_server(
            application(listener, self._desk),
            sockets=[listening],
            threads=THREADS,
            max_request_body_size=10 * LARGEST_REQUEST,  # below this, the page words the refusal
        )

    def run(self) -> None:
        desk = self._desk
        try:
            threading.Thread(target=self._server.run, daemon=True).start()
            desk.jobs.resume()
            while not desk.quitting.wait(0.5):  # Windows hears no Ctrl-C in an endless wait
                desk.folder.flush()
            time.sleep(FAREWELL)
        finally:
            desk.jobs.abandon()
            desk.folder.flush()
