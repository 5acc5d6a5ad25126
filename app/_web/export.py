"""The files that can be taken away."""

from collections.abc import Iterator
from dataclasses import dataclass

import movesmith
from movesmith._web import fields
from movesmith._web.shown import Shown
from movesmith.models.request import Progress

PRINTING_TIME = 120  # seconds


@dataclass(frozen=True)
class Export:
    shown: Shown
    format: str
    values: fields.Values
    parts: list[str] | None
    is_search = False
    seconds = PRINTING_TIME

    def answers(self, progress: Progress) -> Iterator[tuple[bytes, list[str]]]:
        movement = self.shown.as_altered(self.values.get("at"), self.values.get("names"))
        options = fields.arguments(self.values, fields.boxes_in(fields.PACK))
        parts = self.parts if self.format == "pdf" else None
        yield movesmith.export(
            movement, self.format, **options, parts=parts, allow=self.shown.allow
        )
