"""Let only one server use a data folder, since two would write over each other's saves.

The operating system holds the lock, and frees it however the server ends. The server's address is
kept in a file beside it, so that a second movesmith can lead the director to the first. Nothing
heavy is loaded here, so that a second click on the shortcut is quick.
"""

import socket
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

from movesmith._web.ports import PortError, ask, is_free, listen, page_address, server_identity
from movesmith.formats.files import replace_atomically
from movesmith.models.errors import InputError

LOCK_FILE = "server.lock"
ADDRESS_FILE = "server.address"
PATIENCE_SECONDS = 15  # for a server that is starting or stopping
PAUSE_SECONDS = 0.1


class AlreadyRunningError(InputError):
    """Another movesmith is using the folder. Its `address` is empty if it could not be found."""

    def __init__(self, folder: Path, address: str) -> None:
        where = f"at {address} and" if address else "and"
        super().__init__(
            f"movesmith is already running {where} using {folder}. "
            "Use its page, or press Quit there before you start it again."
        )
        self.address = address


class FolderLock:
    """A FolderLock is held for as long as a server runs. A disk that refuses it stops nothing."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._lock = FileLock(folder / LOCK_FILE, timeout=0, thread_local=False)
        self._address_file = folder / ADDRESS_FILE
        self._is_announced = False

    def __enter__(self) -> "FolderLock":
        return self

    def __exit__(self, *_: object) -> None:
        self.withdraw_address()
        self._lock.release(force=True)

    def take(self, host: str, ports: Sequence[int]) -> socket.socket:
        """Take the folder, and listen on the first of the ports that is free."""
        self.require_no_other(host, ports)
        for port in ports[:-1]:
            with suppress(PortError):
                return listen(host, port)
        return listen(host, ports[-1])

    def require_no_other(self, host: str, ports: Sequence[int]) -> None:
        """Lock the folder, or raise AlreadyRunningError if another server is using it."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while self._is_held_elsewhere():
            address = self._announced_address() or self._look_on(host, ports)
            if address or time.monotonic() > deadline:
                raise AlreadyRunningError(self.folder, address)
            time.sleep(PAUSE_SECONDS)
        if not self._lock.is_locked and (address := self._look_on(host, ports)):
            raise AlreadyRunningError(self.folder, address)

    def announce(self, address: str) -> None:
        """Say where this server is. It is called again and again, as a bad disk may recover."""
        if self._is_announced or self._is_held_elsewhere() or not self._lock.is_locked:
            return
        with suppress(OSError):
            replace_atomically(self._address_file, address.encode())
            self._is_announced = True

    def withdraw_address(self) -> None:
        """Remove the address, so that another movesmith waits for the lock and then starts."""
        if self._lock.is_locked:
            with suppress(OSError):
                self._address_file.unlink()

    def _is_held_elsewhere(self) -> bool:
        """Try to take the lock, and tell whether another server has it."""
        if self._lock.is_locked:
            return False
        try:
            self._lock.acquire()
        except Timeout:
            return True
        except OSError:  # The disk is read-only or full, and play goes on from memory.
            return False
        self.withdraw_address()  # A server that was killed has left its own.
        return False

    def _announced_address(self) -> str:
        with suppress(OSError):
            return self._address_file.read_text(encoding="utf-8", errors="replace")
        return ""

    def _look_on(self, host: str, ports: Sequence[int]) -> str:
        """Return the address of this folder's server, for one that could not write it down."""
        for port in ports:
            address = page_address(host, port)
            if not is_free(host, port) and ask(address, "running") == server_identity(self.folder):
                return address
        return ""
