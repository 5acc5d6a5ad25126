"""The club: the settings that each new evening starts from, and its own library of movements."""

from contextlib import suppress
from itertools import count
from pathlib import Path

from msgspec import Struct
from werkzeug.utils import secure_filename

import movesmith
from movesmith._web.data_folder import DataFolder, UnreadableError
from movesmith._web.fields import Values
from movesmith.formats.files import cause_of, replace_atomically
from movesmith.models.errors import InputError, message_of
from movesmith.models.messages import options_in

SETTINGS, LIBRARY = "club.json", "library"


class SavedClub(Struct):
    settings: Values


class Club:
    def __init__(self, folder: DataFolder) -> None:
        self._folder = folder

    def read(self) -> tuple[Values, str]:
        """Its settings; or none, and why they cannot be read."""
        try:
            saved = self._folder.read(SETTINGS, SavedClub)
        except UnreadableError as error:
            return {}, f"The club's settings are not in use, as {message_of(error)}"
        return saved.settings if saved else {}, ""

    def save(self, settings: Values) -> None:
        if self.read()[1]:
            with suppress(OSError):
                (path := self._folder.path / SETTINGS).replace(path.with_suffix(".unread"))
        self._folder.write(SETTINGS, SavedClub(settings))

    def library(self) -> list[Path]:
        found = self._folder.find(f"{LIBRARY}/*")
        return sorted(each for each in found if each.is_file() and not each.name.startswith("."))

    def add_to_library(self, name: str, content: bytes) -> None:
        """Never in place of another file."""
        _require_a_valid_movement(name, content)
        if any(each.read_bytes() == content for each in self.library()):
            return
        first = self._folder.path / LIBRARY / (secure_filename(name) or "movements")
        names = (first.with_stem(f"{first.stem}-{n}") if n > 1 else first for n in count(1))
        try:
            first.parent.mkdir(parents=True, exist_ok=True)
            replace_atomically(next(each for each in names if not each.exists()), content)
        except OSError as error:
            raise InputError(
                f"{name} was not added: {first.parent} cannot be written to ({cause_of(error)})."
            ) from None

    def remove_from_library(self, name: str) -> None:
        if name in (each.name for each in self.library()):
            self._folder.remove(f"{LIBRARY}/{name}")


def _require_a_valid_movement(name: str, content: bytes) -> None:
    way_out = "Open it under \u201cCheck or re-plan\u201d, save it there as JSON, and add that."
    try:
        entries = movesmith.read_entries(name, content=content)
    except InputError as error:
        if options_in(message_of(error)):  # which have no boxes here
            raise InputError(f"{name} does not say all that is needed. {way_out}") from None
        raise
    if not any(movesmith.verify(each.movement).valid for each in entries if each.movement):
        raise InputError(f"{name} holds no movement without a fault. {way_out}")
