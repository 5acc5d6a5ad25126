"""The files that can be taken away."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from movesmith._files import encode, losses
from movesmith._pack.document import pdf
from movesmith._pack.event import event_of
from movesmith._pack.options import Options
from movesmith._pack.writing import announcement_text, pack_notices
from movesmith._web import fields
from movesmith._web.shown import Shown
from movesmith.solver.effort import Progress

PRINTING_TIME = 120  # seconds


class Download(NamedTuple):
    label: str
    hint: str
    ending: str


DOWNLOADS = {
    "pdf": Download("Download the pack", "Every card and sheet, as a PDF to print", ".pdf"),
    "json": Download("JSON", "To keep, and open here again", ".json"),
    "xlsx": Download("Excel", "A workbook", ".xlsx"),
    "csv": Download("CSV", "A row for each seating", ".csv"),
    "ebuscore": Download("EBUScore", "For that scoring program", "-ebuscore.txt"),
    "asc": Download("ASC", "For Dutch scoring programs", ".asc"),
    "text": Download("Text", "Facts, calls and schedule", ".txt"),
    "announcement": Download("Announcement", "To read out", "-announcement.txt"),
}


class File(NamedTuple):
    content: bytes
    notices: list[str]


@dataclass(frozen=True)
class Export:
    shown: Shown
    format: str
    values: fields.Values
    parts: list[str] | None
    is_search = False
    seconds = PRINTING_TIME

    def answers(self, progress: Progress) -> Iterator[File]:
        movement = self.shown.as_altered(self.values.get("at"), self.values.get("names"))
        if self.format not in ("pdf", "announcement"):
            yield File(encode(movement, self.format), losses(movement, self.format))
            return
        chosen = fields.arguments(self.values, fields.boxes_in(fields.PACK))
        options = Options(**chosen, allow=self.shown.allow)
        if self.format == "announcement":
            event = event_of(movement, options)
            yield File(announcement_text(event).encode("utf-8"), event.notices)
        else:
            event = event_of(movement, replace(options, parts=self.parts))
            yield File(pdf(event), pack_notices(event))
