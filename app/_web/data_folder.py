"""The folder in which the page keeps everything: a JSON file to a record, replaced in one step."""

import errno
import json
import shutil
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from platformdirs import user_data_path

from movesmith.formats.files import cause_of, replace_atomically
from movesmith.models.errors import InputError

FORMAT_VERSION = 2

Record = TypeVar("Record", bound=msgspec.Struct)


class UnreadableError(InputError):
    """A saved file cannot be used. It is left as it is."""


def usual_folder() -> Path:
    return user_data_path("movesmith", appauthor=False)


def require_folder(path: Path) -> Path:
    """Make the folder if need be, and return it. A full disk is left for the page to report."""
    try:
        path.mkdir(parents=True, exist_ok=True)
    except (OSError, ValueError) as error:
        if getattr(error, "errno", None) != errno.ENOSPC:
            why = "it is a file" if isinstance(error, FileExistsError) else cause_of(error)
            raise InputError(f"--data {path} cannot be used: {why}. Name a folder.") from None
    return path.absolute()


class DataFolder:
    """A DataFolder saves records. One that cannot be written waits in memory, so play goes on."""

    def __init__(self, path: Path) -> None:
        self.path = path.absolute()
        self.lock = threading.RLock()  # Windows cannot replace a file that is being read
        self._unsaved: dict[Path, bytes] = {}
        self._cause = ""  # of the last failure to write

    @property
    def problem(self) -> str:
        """Return the warning that some records could not be written, or nothing if all were."""
        with self.lock:  # A record that another thread is saving just now is no problem.
            if not self._unsaved:
                return ""
        return (
            f"Not saved: {self.path} cannot be written to ({self._cause}). You can carry on, and "
            "movesmith will save as soon as it can. Until then do not quit, as the latest changes "
            "would be lost. What was saved before is safe."
        )

    def read(
        self,
        name: str,
        kind: type[Record],
        from_format_1: Callable[[dict[str, Any]], Record] | None = None,
    ) -> Record | None:
        """Return the record, or None if there is none. Raise UnreadableError if it is unusable.

        `from_format_1` is needed only for a kind of record that has changed since then.
        """
        path = self.path / name
        try:
            with self.lock:
                data = json.loads(self._unsaved.get(path) or path.read_bytes())
            if data["format_version"] == 1 and from_format_1:
                return from_format_1(data)
            if data["format_version"] <= FORMAT_VERSION:
                return msgspec.convert(data, kind)
        except (FileNotFoundError, NotADirectoryError):
            return None
        except OSError as error:
            raise UnreadableError(f"cannot read {path}: {cause_of(error)}. Try again.") from None
        except (ValueError, LookupError, TypeError, RecursionError):
            raise self.damage_error(name) from None
        raise UnreadableError(f"a newer movesmith saved {path}. Install that again to open it.")

    def damage_error(self, name: str) -> UnreadableError:
        return UnreadableError(
            f"the file {self.path / name} is damaged. Nothing else is affected. Put back a copy "
            "of it if you have one, or else enter this again."
        )

    def write(self, name: str, record: msgspec.Struct) -> None:
        data = {"format_version": FORMAT_VERSION} | msgspec.to_builtins(record)
        with self.lock:
            self._unsaved[self.path / name] = json.dumps(data).encode("ascii")
            self.flush()

    def flush(self) -> None:
        """Try again to write whatever is waiting, in the order in which it was first saved."""
        with self.lock:
            for path, content in list(self._unsaved.items()):
                try:
                    path.parent.mkdir(parents=True, exist_ok=True)
                    replace_atomically(path, content)
                except OSError as error:
                    self._cause = cause_of(error)
                    return  # so that no record is saved before one that it refers to
                del self._unsaved[path]

    def find(self, pattern: str) -> list[Path]:
        """Return the files that match, the last to be changed first."""
        times = {}
        with self.lock:
            with suppress(OSError):
                for path in self.path.glob(pattern):
                    times[path] = path.stat().st_mtime_ns
            waiting = [path for path in reversed(self._unsaved) if path.match(pattern)]
        return list(dict.fromkeys(waiting + sorted(times, key=times.__getitem__, reverse=True)))

    def remove(self, name: str) -> None:
        """Delete a file, or a folder with all that it holds."""
        path = self.path / name
        with self.lock:
            for waiting in list(self._unsaved):
                if waiting.is_relative_to(path):
                    del self._unsaved[waiting]
            try:
                if path.is_dir():
                    shutil.rmtree(path)
                else:
                    path.unlink(missing_ok=True)
            except OSError as error:
                raise InputError(f"cannot delete {path}: {cause_of(error)}. Try again.") from None
