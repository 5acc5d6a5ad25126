"""What the Windows shortcut runs, with no console: open the page, and serve it if nothing does.

With the argument `quit` it stops a running one, as every later installer will ask of this version.
"""

import ctypes
import logging
import socket
import sys
import threading
import webbrowser
from collections.abc import Sequence
from pathlib import Path

from movesmith._web.data_folder import usual_folder
from movesmith._web.folder_lock import AlreadyRunningError, FolderLock
from movesmith._web.ports import PortError, ask
from movesmith.models.errors import InputError, library_load_failure

HOST = "127.0.0.1"
PORTS = range(8452, 8472)  # the first is `serve`'s; another program, or another user, may have it


def open_page(folder: Path, ports: Sequence[int] = PORTS) -> None:
    """Serve the folder's page and open it, or only open it if it is being served already."""
    try:
        with FolderLock(folder) as lock:
            _serve(lock.take(HOST, ports), lock)
    except AlreadyRunningError as running:
        if not running.address:
            raise
        webbrowser.open(running.address)
    except PortError:
        taken = f"ports {ports[0]} to {ports[-1]} are all in use. Restart the computer."
        raise InputError(taken) from None


def quit_page(folder: Path, ports: Sequence[int] = PORTS) -> None:
    """Tell the server with this folder to quit, if one is running."""
    try:
        with FolderLock(folder) as lock:
            lock.require_no_other(HOST, ports)
    except AlreadyRunningError as running:
        if running.address:
            ask(running.address, "quit", "POST")


def _serve(listening: socket.socket, lock: FolderLock) -> None:
    from logging.handlers import RotatingFileHandler

    from movesmith._web.server import Server

    server = Server(listening, HOST, lock)
    log = RotatingFileHandler(
        lock.folder / "movesmith.log", maxBytes=10**6, backupCount=1, encoding="utf-8", delay=True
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
