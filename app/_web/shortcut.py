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
from movesmith._web.ports import (
    FAREWELL_SECONDS,
    STOPPING,
    PortError,
    listen,
    page_address,
    server_identity,
)
from movesmith.models.errors import InputError, library_load_failure

HOST = "127.0.0.1"
PORTS = range(8452, 8472)  # the first is `serve`'s; another program, or another user, may have it
PATIENCE_SECONDS = 30  # as the one that has the port may still be starting


def open_page(folder: Path, ports: Sequence[int] = PORTS) -> None:
    """Open the page. Only one process can take a port, so two clicks start only one server."""
    for port in ports:
        found = _take_port(port)
        while found == STOPPING:
            time.sleep(FAREWELL_SECONDS)
            found = _take_port(port)
        if isinstance(found, socket.socket):
            _serve(found, folder)
            return
        if found == server_identity(folder):
            webbrowser.open(page_address(HOST, port))
            return
    raise InputError(f"ports {ports[0]} to {ports[-1]} are all in use. Restart the computer.")


def quit_page(folder: Path, ports: Sequence[int] = PORTS) -> None:
    """Tell the server with this folder to quit, if one is running."""
    for port in ports:
        found = _take_port(port)
        if isinstance(found, socket.socket):
            found.close()
        elif found == server_identity(folder):
            _ask(port, "POST", "/quit")


def _take_port(port: int) -> socket.socket | str:
    """Return a socket on the port if it is free, or else what its holder says that it is."""
    try:
        return listen(HOST, port)
    except PortError:
        return _ask(port, "GET", "/running")


def _ask(port: int, method: str, path: str) -> str:
    connection = HTTPConnection(HOST, port, timeout=PATIENCE_SECONDS)
    with suppress(OSError, HTTPException), closing(connection):
        connection.request(method, path)
        return connection.getresponse().read(200).decode("ascii", "replace")
    return ""


def _serve(listening: socket.socket, folder: Path) -> None:
    from logging.handlers import RotatingFileHandler

    from movesmith._web.server import Server

    server = Server(listening, HOST, folder)
    log = RotatingFileHandler(
        folder / "movesmith.log", maxBytes=10**6, backupCount=1, encoding="utf-8", delay=True
    )
    logging.basicConfig(handlers=[log], format="%(asctime)s %(message)s")
    threading.Thread(target=webbrowser.open, args=[server.address], daemon=True).start()
    server.run()


def main() -> None:
    try:
        if sys.argv[1:] == ["quit"]:
            quit_page(usual_folder())
        else:
            open_page(usual_folder())
    except Exception as error:
        if sys.platform != "win32":
            raise
        message = f"movesmith could not start: {library_load_failure(error) or error}"
        ctypes.windll.user32.MessageBoxW(None, message, "movesmith", 0x10)  # 0x10: an error's icon
        sys.exit(2)


if __name__ == "__main__":
    main()
