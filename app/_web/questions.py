"""What the page can be asked, as it is saved. A worker answers it, by the public functions."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict
from typing import Any, ClassVar, NamedTuple

from msgspec import Struct

import movesmith
from movesmith._web import fields
from movesmith._web.fields import Values, arguments, boxes_in
from movesmith._web.movement_view import Shown
from movesmith._web.replies import (
    Document,
    Reply,
    movement_in,
    reply_to_check,
    reply_to_design,
    reply_to_revision,
)
from movesmith.formats.files import decode, is_packed
from movesmith.models.errors import InputError
from movesmith.models.limits import Limits, lengths_of
from movesmith.models.movement import Movement
from movesmith.models.options import declared
from movesmith.models.request import TURNOUTS, Progress, Request, Searching, boards_played

READING_TIME, PRINTING_TIME, REPLANNING_TIME = 120, 120, 10  # seconds
LONGEST_EDITED = 100_000  # bytes


class Asked(Struct, tag_field="asks", tag=str.lower):
    values: Values
    is_search: ClassVar[bool] = True

    @property
    def seconds(self) -> float:
        return Searching.time_limit

    @property
    def about(self) -> str:
        return type(self).__name__

    @property
    def limits(self) -> Limits:
        return Limits(**arguments(self.values, declared(Limits)))

    @property
    def allow(self) -> tuple[str, ...]:
        return ("rematch",) if arguments(self.values, ["allow"]) else ()

    def answers(self, progress: Progress) -> Iterator[Reply]:
        raise NotImplementedError

    def shown(self, movement: Movement) -> Shown:
        """One of its movements, which has been held to the limits already."""
        plain = Limits(copies=self.limits.copies)
        report = movesmith.verify(movement, limits=plain, allow=self.allow)
        return Shown(movement, report, self.limits, self.allow)


class Design(Asked):
    library: tuple[str, ...] = ()  # named by the server, and never by the browser

    def terms(self) -> tuple[Request, Searching]:
        known = [*TURNOUTS, *boxes_in(fields.DESIGN), "no_library"]
        if unknown := self.values.keys() - known:
            raise InputError(
                f"the address holds {min(unknown)!r:.40}, which is no limit. Remove it."
            )
        given = arguments(self.values, known)
        effort = {name: given.pop(name) for name in fields.EFFORT if name in given}
        library = () if given.pop("no_library", False) else self.library
        return Request(**given, library=library), Searching(**effort)

    @property
    def seconds(self) -> float:
        return self.terms()[1].time_limit

    @property
    def about(self) -> str:
        return next(f"{self.values[each]} {each}" for each in TURNOUTS if each in self.values)

    def answers(self, progress: Progress) -> Iterator[Reply]:
        request, searching = self.terms()
        outcomes = movesmith.design_in_stages(request, **asdict(searching), progress=progress)
        return map(reply_to_design, outcomes)


class Check(Asked):
    content: bytes
    file: str = ""  # the name that the browser gave, if the content was not pasted
    is_search: ClassVar[bool] = False

    @property
    def seconds(self) -> float:
        return READING_TIME

    @property
    def about(self) -> str:
        return f"Check of {self.file or 'pasted text'}"

    @property
    def text(self) -> str:
        """For the box, where a file can be corrected too."""
        if not self.file:
            return self.content.decode("utf-8-sig")
        with suppress(InputError):
            if len(self.content) <= LONGEST_EDITED and not is_packed(self.content):
                return decode(self.content, self.values.get("encoding"))
        return ""

    def answers(self, progress: Progress) -> Iterator[Reply]:
        limits = self.limits
        reading = arguments(self.values, ["kind", "winners", "entry", "encoding"])
        reading["boards_per_round"] = max(lengths_of(limits), default=None)
        reading["as_sessions"] = (limits.sessions or 1) > 1
        found = movesmith.read_entries(self.file, content=self.content, **reading)
        yield reply_to_check(found, [self.shown(e.movement).report for e in found if e.movement])

    def shown(self, movement: Movement) -> Shown:
        return Shown.checked(movement, self.limits, self.allow)


class Repair(Asked):
    before: Document

    def answers(self, progress: Progress) -> Iterator[Reply]:
        yield reply_to_revision(movesmith.repair(**_revising(self, progress)))


class Replan(Asked):
    before: Document
    leave: list[str]
    wrong_boards: list[tuple[str, ...]]  # round, table, boards; after the section, if any

    @property
    def seconds(self) -> float:
        return REPLANNING_TIME

    @property
    def about(self) -> str:
        leaving = f", without {', '.join(self.leave)}" * bool(self.leave)
        return f"Re-plan after round {self.values.get('played', '?')}{leaving}"

    def answers(self, progress: Progress) -> Iterator[Reply]:
        given: dict[str, Any] = {"played": ""} | arguments(self.values, ["played", "join"])
        given["played_boards"] = boards_played(map(":".join, self.wrong_boards))
        given |= _revising(self, progress)
        yield reply_to_revision(movesmith.replan(**given, leave=self.leave))


def _revising(question: Repair | Replan, progress: Progress) -> dict[str, Any]:
    return {
        "movement": movement_in(question.before),
        "limits": question.limits,
        "allow": question.allow,
        "time_limit": question.seconds,
        "progress": progress,
    }


class SwissDraw(Asked):
    """It is made at once, with no worker."""

    @property
    def about(self) -> str:
        return f"Draw for round {self.values['round']}"


class Export(NamedTuple):
    """A file to take away. It is not saved."""

    movement: Movement
    format: str
    options: dict[str, Any]

    @property
    def is_search(self) -> bool:
        return False

    @property
    def seconds(self) -> float:
        return PRINTING_TIME

    def answers(self, progress: Progress) -> Iterator[tuple[bytes, list[str]]]:
        yield movesmith.export(self.movement, self.format, **self.options)
