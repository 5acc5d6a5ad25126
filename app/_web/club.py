"""The club: the settings that each new evening starts from, and its own library of movements."""

from contextlib import suppress
from pathlib import Path

from msgspec import Struct
from werkzeug.utils import secure_filename

import movesmith
from movesmith._web.data_folder import DataFolder, UnreadableError
from movesmith._web.fields import Values
from movesmith.formats.files import cause_of, replace_atomically
from movesmith.models.errors import InputError, message_of
from movesmith.models.messages import options_in
from movesmith.models.movement import Movement

SETTINGS_FILE = "club.json"
TYPED_FILE = "club-typed.json"
LIBRARY_FOLDER = "library"
LONGEST_FILE_NAME = 80


class SavedClub(Struct):
    """This is the record in club.json, and in club-typed.json."""

    settings: Values


class Club:
    """A Club reads and writes the club's part of the data folder."""

    def __init__(self, folder: DataFolder) -> None:
        self._folder = folder

    def settings(self) -> Values:
        """Return the club's settings, or none if they cannot be read."""
        try:
            saved = self._folder.read(SETTINGS_FILE, SavedClub)
        except UnreadableError:
            return {}
        return saved.settings if saved else {}

    def problem(self) -> str:
        """Return why the club's settings cannot be read, or nothing if they can."""
        try:
            self._folder.read(SETTINGS_FILE, SavedClub)
        except UnreadableError as error:
            return f"The club's settings are not in use, as {message_of(error)}"
        return ""

    def save(self, settings: Values) -> None:
        """Save new settings. Any old ones that could not be read are kept as club.unread."""
        if self.problem():
            path = self._folder.path / SETTINGS_FILE
            with suppress(OSError):
                path.replace(path.with_suffix(".unread"))
        self._folder.write(SETTINGS_FILE, SavedClub(settings))

    def typed(self) -> Values:
        """Return the boxes that were changed on the Club page, and are not in use until Save."""
        with suppress(UnreadableError):
            if saved := self._folder.read(TYPED_FILE, SavedClub):
                return saved.settings
        return {}

    def keep_typed(self, boxes: Values) -> None:
        if boxes != self.typed():
            self._folder.write(TYPED_FILE, SavedClub(boxes))

    def library(self) -> list[Path]:
        found = self._folder.find(f"{LIBRARY_FOLDER}/*")
        return sorted(path for path in found if path.is_file() and not path.name.startswith("."))

    def add_to_library(self, name: str, content: bytes) -> None:
        """Keep a copy of the file, under a name that no other file in the library has."""
        _require_a_valid_movement(name, content)
        self._store(name, content)

    def keep_movement(self, movement: Movement) -> None:
        """Keep a movement that has been checked, in a file that is named after it."""
        stem = secure_filename(movement.name)[:LONGEST_FILE_NAME] or "movement"
        self._store(f"{stem}.json", movesmith.export(movement, "json").content)

    def file_in_library(self, name: str) -> bytes:
        with suppress(OSError):
            for path in self.library():
                if path.name == name:
                    return path.read_bytes()
        raise InputError(f"{name:.80} is no longer in the library, or cannot be read.")

    def _store(self, name: str, content: bytes) -> None:
        if any(path.read_bytes() == content for path in self.library()):
            return
        path = self._folder.path / LIBRARY_FOLDER / (secure_filename(name) or "movements")
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            replace_atomically(_unused_name(path), content)
        except OSError as error:
            raise InputError(
                f"{name} was not added: {path.parent} cannot be written to ({cause_of(error)})."
            ) from None

    def remove_from_library(self, name: str) -> None:
        if any(path.name == name for path in self.library()):
            self._folder.remove(f"{LIBRARY_FOLDER}/{name}")


def _unused_name(path: Path) -> Path:
    """Return the path if it is free, or else the first free one of ours-2.txt, ours-3.txt..."""
    candidate = path
    number = 1
    while candidate.exists():
        number += 1
        candidate = path.with_stem(f"{path.stem}-{number}")
    return candidate


def _require_a_valid_movement(name: str, content: bytes) -> None:
    way_out = "Open it under \u201cCheck a movement\u201d, save it there as JSON, and add that."
    try:
        entries = movesmith.read_entries(name, content=content)
    except InputError as error:
        if options_in(message_of(error)):  # which have no boxes here
            raise InputError(f"{name} does not say all that is needed. {way_out}") from None
        raise
    if not any(movesmith.verify(entry.movement).valid for entry in entries if entry.movement):
        raise InputError(f"{name} holds no movement without a fault. {way_out}")
