"""Read, save and list the evenings in the data folder, and say which of them is tonight's."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime

from movesmith._web.club import Club
from movesmith._web.data_folder import DataFolder, UnreadableError
from movesmith._web.evening_format_1 import from_format_1
from movesmith._web.saved_evening import EVENING_KEY, SavedEvening
from movesmith._web.tonight.game import is_today, now
from movesmith.models.errors import message_of


class EveningStore:
    """The store has a folder for each evening, and reads an evening afresh whenever it is asked."""

    def __init__(self, folder: DataFolder, club: Club) -> None:
        self._folder = folder
        self._club = club

    def find(self, key: str) -> SavedEvening | None:
        """Return the evening, if it has been saved."""
        evening = self._folder.read(f"evenings/{key}/evening.json", SavedEvening, from_format_1)
        if evening:
            evening.key = key  # in case its folder was copied under another name
        return evening

    def get(self, key: str) -> SavedEvening:
        """Return the evening. One that has not been saved yet starts from the club's settings."""
        return self.find(key) or SavedEvening(key, self._club.settings())

    @contextmanager
    def editing(self, key: str) -> Iterator[SavedEvening]:
        """Yield the evening to be changed, and then save it. No other thread can come between."""
        with self._folder.lock:
            evening = self.get(key)
            yield evening
            evening.changed_at = now()
            self._folder.write(f"evenings/{key}/evening.json", evening)

    def newest_first(self) -> Iterator[tuple[str, SavedEvening | str]]:
        """Yield each key with its evening, or else with the reason why that cannot be read."""
        for path in self._folder.find("evenings/*/evening.json"):
            key = path.parent.name
            if EVENING_KEY.fullmatch(key):
                try:
                    yield key, self.get(key)
                except UnreadableError as error:
                    yield key, message_of(error)

    def of_today(self) -> Iterator[SavedEvening]:
        """Yield the evenings that were used today, with the last to be saved first."""
        for key, evening in self.newest_first():
            if isinstance(evening, str):
                continue
            if evening.is_of_today:
                yield evening
            elif not is_today(self._written_at(key)):
                return  # The rest are older still, and a club may have hundreds.

    def _written_at(self, key: str) -> datetime:
        """Return when an evening's file was written, which is recently if it has been copied."""
        try:
            seconds = (self._folder.path / "evenings" / key / "evening.json").stat().st_mtime
        except OSError:  # It is waiting for room on the disk.
            return now()
        return datetime.fromtimestamp(seconds, UTC)

    def tonight(self) -> SavedEvening | None:
        """Return the evening whose game was last taken up, unless the day has changed since."""
        games = [
            (each.game.taken_up_at, each)
            for each in self.of_today()
            if each.game and not each.game.is_aside
        ]
        return max(games, key=lambda each: each[0])[1] if games else None

    def delete(self, key: str) -> None:
        self._folder.remove(f"evenings/{key}")
