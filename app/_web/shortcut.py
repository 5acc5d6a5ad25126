"""What the Windows shortcut runs, with no console: open the page, and serve it if nothing does.

With the argument `quit` it stops a running one, as every later installer will ask of this version.
"""

import ctypes
import logging
import socket
import sys
import threading
import time
import webbrowser
from collections.abc import Sequence
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from pathlib import Path

from movesmith._web.data_folder import usual_folder
from movesmith._web.ports import FAREWELL, STOPPING, PortError, listen, mark_of, page_address
from movesmith.models.errors import InputError, library_load_failure

HOST = "127.0.0.1"
PORTS = range(8452, 8472)  # the first is `serve`'s; another program, or another user, may have it
PATIENCE = 30  # seconds, as the one that has the port may still be starting


def open_page(folder: Path, ports: Sequence[int] = PORTS) -> None:
    """Only one process can take a port, so two clicks at once start only one server."""
    for port in ports:
        while (found := _port_or_its_holder(port)) == STOPPING:
            time.sleep(FAREWELL)
        if isinstance(found, socket.socket):
            return _serve(found, folder)
        if found == mark_of(folder):
            webbrowser.open(page_address(HOST, port))
            return None
    raise InputError(f"ports {ports[0]} to {ports[-1]} are all in use. Restart the computer.")


def quit_page(folder: Path, ports: Sequence[int] = PORTS) -> None:
    for port in ports:
        if isinstance(found := _port_or_its_holder(port), socket.socket):
            found.close()
        elif found == mark_of(folder):
            _ask(port, "POST", "/quit")


def _port_or_its_holder(port: int) -> socket.socket | str:
    try:
        return listen(HOST, port)
    except PortError:
        return _ask(port, "GET", "/running")


def _ask(port: int, method: str, path: str) -> str:
    connection = HTTPConnection(HOST, port, timeout=PATIENCE)
    with suppress(OSError, HTTPException), closing(connection):
        connection.request(method, path)
        return connection.getresponse().read(200).decode("ascii", "replace")
    return ""


def _serve(listening: socket.socket, folder: Path) -> None:
    from logging.handlers import RotatingFileHandler

    from movesmith._web.server import Server

    server = Server(listening, HOST, folder)
    log = RotatingFileHandler(folder / "movesmith.log", "a", 10**6, 1, "utf-8", delay=True)
    logging.basicConfig(handlers=[log], format="%(asctime)s %(message)s")
    threading.Thread(target=webbrowser.open, args=[server.address], daemon=True).start()
    server.run()


def main() -> None:
    try:
        (quit_page if sys.argv[1:] == ["quit"] else open_page)(usual_folder())
    except Exception as error:
        if sys.platform != "win32":
            raise
        message = f"movesmith could not start: {library_load_failure(error) or error}"
        ctypes.windll.user32.MessageBoxW(None, message, "movesmith", 0x10)  # 0x10: an error's icon
        sys.exit(2)


if __name__ == "__main__":
    main()
