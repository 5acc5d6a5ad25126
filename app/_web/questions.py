"""The questions that the page can be asked. A job answers each, through the public functions.

These records are part of the data folder's format, where each is tagged with its class's name.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, replace
from typing import Any, ClassVar, Literal, NamedTuple

from msgspec import Struct, field, structs

import movesmith
from movesmith._entry_lists import typed_entry_list, with_entrants
from movesmith._pack.names import printable
from movesmith._web import fields
from movesmith._web.fields import Values, boxes_in
from movesmith._web.forms import parse_options
from movesmith._web.line_numbers import lines_of, numbers_in
from movesmith._web.movement_view import MovementView
from movesmith._web.replies import (
    Document,
    Proposal,
    Reply,
    movement_in,
    reply_to_check,
    reply_to_design,
    reply_to_revision,
)
from movesmith._web.saved_reading import ReadingChoices
from movesmith._web.tonight.wish_numbers import KnownEntrant, NumberedWishes, number_the_wishes
from movesmith._web.tonight.wishes import wishes_in
from movesmith.formats.files import decode, is_packed
from movesmith.models.check.sharing import copies_named
from movesmith.models.entry_list import Listed
from movesmith.models.errors import InputError, message_of
from movesmith.models.limits import Limits, lengths_of, limit_values, without_wishes
from movesmith.models.messages import say
from movesmith.models.movement import Movement, with_changes
from movesmith.models.options import options_of
from movesmith.models.reading import Entry, Reading, Trace
from movesmith.models.request import (
    TURNOUTS,
    Progress,
    Request,
    SearchOptions,
    parse_played_boards,
    parse_sat,
)
from movesmith.models.results import Outcome
from movesmith.models.wishes import Who
from movesmith.models.words import count

READING_SECONDS = 120
PRINTING_SECONDS = 120
REPLANNING_SECONDS = 10
LARGEST_GUESSED = 100_000  # bytes; to try every code page on a photograph would be slow


class SavedQuestion(Struct, tag_field="asks", tag=str.lower):
    """A SavedQuestion holds a form's `values`, and is kept as a stage of its evening."""

    values: Values
    is_search: ClassVar[bool] = True

    @property
    def seconds(self) -> float:
        return SearchOptions.time_limit

    @property
    def about(self) -> str:
        """Return what it is called in the list of the evening's stages."""
        raise NotImplementedError

    @property
    def limits(self) -> Limits:
        return Limits(**parse_options(self.values, options_of(Limits)))

    @property
    def allow(self) -> tuple[str, ...]:
        return ("rematch",) if parse_options(self.values, ["allow"]) else ()

    def answers(self, progress: Progress) -> Iterator[Reply]:
        raise NotImplementedError

    def view_of(self, movement: Movement) -> MovementView:
        """Return a view of one of its movements, which has been held to the limits already."""
        # A movement that uses one of the club's two copies is not said to be in two.
        plain = Limits(copies=self.limits.copies if copies_named(movement) > 1 else None)
        report = movesmith.verify(movement, limits=plain, allow=self.allow)
        return MovementView(movement, report, self.limits, self.allow)


class SavedEntrant(Struct, omit_defaults=True):
    """This is one row of an entry list, whose fields have the same names."""

    name: str
    strength: float | str | None = None
    side: str = ""
    stationary: bool = False
    section: int | None = None
    direction: Literal["NS", "EW"] | None = None
    number: int | None = None

    @classmethod
    def of(cls, row: Listed) -> "SavedEntrant":
        return cls(**{name: getattr(row, name) for name in cls.__struct_fields__})


class Design(SavedQuestion, omit_defaults=True):
    """This asks for a movement."""

    library: tuple[str, ...] = ()  # named by the server, and never by the browser
    entrants: tuple[SavedEntrant, ...] = ()  # if the design is to give out their numbers
    known: tuple[KnownEntrant, ...] = ()  # the whole list, if a wish names somebody on it

    def parse(self) -> tuple[Request, SearchOptions]:
        """Return the request and how to search for it. Raise InputError if either is bad."""
        known = [*TURNOUTS, *boxes_in(fields.DESIGN_FORM), "no_library"]
        wishes_in(self.values)  # which refuses any that cannot be read
        if unknown := self.values.keys() - {*known, "wishes"}:
            raise InputError(
                f"the address holds {min(unknown)!r:.40}, which is no limit. Remove it."
            )
        given = parse_options(self.values, known)
        effort = {name: given.pop(name) for name in fields.SEARCH_OPTIONS if name in given}
        library = () if given.pop("no_library", False) else self.library
        entrants = [Listed(**structs.asdict(each)) for each in self.entrants] or None
        return Request(**given, library=library, entrants=entrants), SearchOptions(**effort)

    @property
    def seconds(self) -> float:
        return self.parse()[1].time_limit

    @property
    def about(self) -> str:
        return next(f"{self.values[each]} {each}" for each in TURNOUTS if each in self.values)

    def answers(self, progress: Progress) -> Iterator[Reply]:
        request, searching = self.parse()
        effort: dict[str, Any] = asdict(searching) | {"progress": progress}
        wishes = self.numbered_wishes()
        if not wishes:
            return map(reply_to_design, movesmith.design_in_stages(request, **effort))
        outcomes = movesmith.design_in_stages(wishes.request, **effort)
        return (self._reply_about_people(each, wishes) for each in outcomes)

    def numbered_wishes(self) -> NumberedWishes | None:
        """Return the request with any wishes that were chosen on the page, for a job to use."""
        if "wishes" not in self.values:
            return None
        request = without_wishes(self.parse()[0])
        return number_the_wishes(request, wishes_in(self.values), self.known)

    def _reply_about_people(self, outcome: Outcome, wishes: NumberedWishes) -> Reply:
        """Return the reply, in which any nearby request has its wishes as they were chosen."""
        reply = reply_to_design(outcome)
        reply.left_out, reply.exchanged = wishes.left_out, wishes.exchanged
        if reply.reason:
            reply.reason += wishes.who_is_who
            if (winners := outcome.request.winners) and "winners" not in self.values:
                template = " That is with {}, since {winners} was not given."
                reply.reason += fields.page_text(say(template, count(winners, "winner")))
        others = (each.request for each in outcome._alternatives if not each.excesses)
        for nearby, other in zip(reply.nearby, others, strict=False):
            nearby.request = wishes.as_chosen(nearby.request, other)
            if "winners" not in self.values and other.winners == outcome.request.winners:
                nearby.request.pop("winners", None)  # which only the wishes' numbers implied
        return reply


def as_content(text: str) -> bytes:
    """Return typed text as a file would hold it. The byte-order mark spares the reader a guess."""
    return text.encode("utf-8-sig", errors="replace")


class Check(SavedQuestion, omit_defaults=True):
    """This asks for the verdict on each movement in a file, or in pasted text."""

    content: bytes
    file: str = ""  # the name that the browser gave, if the content was not pasted
    choices: ReadingChoices = ReadingChoices()
    original: str = ""  # the key of an earlier job, which read this document as it was given
    is_transcript: bool = False  # The content is not the document, but the text of it.
    is_corrected: bool = False  # The director has changed that text.
    mistyped_lines: str = ""  # what was typed for lines to leave out, if it makes no sense
    put_back: int = 0  # how many lines are no longer left out, since a correction changed them
    is_search: ClassVar[bool] = False

    @property
    def seconds(self) -> float:
        return READING_SECONDS

    @property
    def about(self) -> str:
        about = f"Check of {self.file or 'pasted text'}"
        return f"{about}, corrected" if self.is_corrected else about

    @property
    def is_typed(self) -> bool:
        return self.is_transcript or not self.file

    @property
    def text(self) -> str:
        """Return the content as it stands, if it is text. Its reading may have a better one."""
        if self.is_typed:
            return self.content.decode("utf-8-sig")
        is_large_binary = len(self.content) > LARGEST_GUESSED and b"\0" in self.content
        with suppress(InputError):
            if not is_large_binary and not is_packed(self.content):
                return decode(self.content, self.values.get("encoding"))
        return ""

    def answers(self, progress: Progress) -> Iterator[Reply]:
        hints = parse_options(self.values, ["kind", "winners", "encoding"])
        hints["boards_per_round"] = max(lengths_of(self.limits), default=None)
        if self.is_typed:
            hints["encoding"] = "utf-8"  # whatever a pasted web page declares
        reading = self._examine(hints)
        movements = [entry.movement for entry in reading.entries if entry.movement]
        yield reply_to_check(reading, [self.view_of(movement).report for movement in movements])

    def _examine(self, hints: dict[str, Any]) -> Reading:
        """Read the document. If a choice is refused, still get what its controls need."""
        chosen = self.choices.as_hints()
        try:
            reading = self._examine_as_chosen(hints | chosen)
        except InputError as error:
            reading = Reading(entries=(), problem=message_of(error))
        lacks_text = bool(chosen) and not reading.transcript.text
        lacks_table = bool(self.choices.columns) and not reading.entries
        if not (lacks_text or lacks_table):
            return reading
        try:
            whole = movesmith.examine(self.file, content=self.content, **hints)
        except InputError:
            return reading
        table = next((entry.trace.table for entry in whole.entries if entry.trace.table), None)
        if lacks_table and table:
            refused = Entry(number="1", reason=reading.problem, trace=Trace(table=table))
            reading = replace(reading, entries=(refused,))
        return replace(reading, transcript=whole.transcript)

    def _examine_as_chosen(self, hints: dict[str, Any]) -> Reading:
        reading = movesmith.examine(self.file, content=self.content, **hints)
        try:
            numbers_in(self.mistyped_lines, len(lines_of(reading.transcript.text or self.text)))
            if "entry" in self.values and not reading.problem:
                hints["entry"] = self.values["entry"]
                hints["as_sessions"] = (self.limits.sessions or 1) > 1
                (chosen,) = movesmith.read_entries(self.file, content=self.content, **hints)
                same = [entry for entry in reading.entries if entry.number == chosen.number]
                return replace(reading, entries=tuple(same) or (chosen,))
        except InputError as error:
            return replace(reading, entries=(), problem=message_of(error))
        return reading

    def view_of(self, movement: Movement) -> MovementView:
        if text := self.values.get("entry_list"):
            movement = with_entrants(movement, typed_entry_list(text, "Entrants"))
        return MovementView.checked(movement, self.limits, self.allow)


class Repair(SavedQuestion):
    """This asks for the smallest change that mends a movement."""

    before: Document

    @property
    def about(self) -> str:
        return "Repair"

    def answers(self, progress: Progress) -> Iterator[Reply]:
        yield reply_to_revision(movesmith.repair(**_revision_arguments(self, progress)))


class Replan(SavedQuestion, omit_defaults=True):
    """This asks for the rest of an evening to be planned again."""

    before: Document
    leave: list[str]
    wrong_boards: list[tuple[str, ...]]  # round, table, boards; after the section, if any
    wrong_seats: list[tuple[str, ...]] = field(default_factory=list)  # likewise, with each seat
    latecomers: list[str] = field(default_factory=list)  # the names of those who join
    what: str = ""  # what has happened, in the director's words

    @property
    def seconds(self) -> float:
        return REPLANNING_SECONDS

    @property
    def about(self) -> str:
        if self.what:
            return self.what
        about = f"Re-plan after round {self.values.get('played', '?')}"
        if self.leave:
            about += f", without {', '.join(self.leave)}"
        return about

    def answers(self, progress: Progress) -> Iterator[Reply]:
        given = parse_options(self.values, ["played", "join", "missed_call", "now"])
        given.setdefault("played", "")  # so that a blank box is refused as a bad number
        if "session" in self.values:
            given["session"] = int(self.values["session"])
        given["side"] = self.values.get("side")
        given["played_boards"] = parse_played_boards(map(":".join, self.wrong_boards))
        given["sat"] = parse_sat(map(":".join, self.wrong_seats))
        given |= _revision_arguments(self, progress)
        yield reply_to_revision(movesmith.replan(**given, leave=self.leave))

    def view_of(self, movement: Movement) -> MovementView:
        """Return a view with the limits that the plan has kept, as well as the form's."""
        limits = replace(movement.limits, **limit_values(self.limits))
        if "now" in self.values:  # the finish then counts from that, and not from the start
            limits = replace(limits, finish=None)
        return replace(super().view_of(self._with_latecomers(movement)), limits=limits)

    def _with_latecomers(self, movement: Movement) -> Movement:
        """Return the plan with the latecomers' names on the numbers that are new."""
        if not self.latecomers:
            return movement
        before = set(map(Who.of, movement_in(self.before).entrants))
        unnamed = [each for each in movement.entrants if not each.name]
        unnamed.sort(key=lambda each: Who.of(each) in before)
        names = dict(zip(unnamed, map(printable, self.latecomers), strict=False))
        entrants = (replace(each, name=names.get(each, each.name)) for each in movement.entrants)
        return with_changes(movement, entrants=tuple(entrants))

    def changes_the_seatings(self, plan: Proposal) -> bool:
        return bool(plan.movement["seatings"] != self.before["seatings"])


def _revision_arguments(question: Repair | Replan, progress: Progress) -> dict[str, Any]:
    return {
        "movement": movement_in(question.before),
        "limits": question.limits,
        "allow": question.allow,
        "time_limit": question.seconds,
        "progress": progress,
    }


class SwissDraw(SavedQuestion):
    """This stands for one round's draw, which is made at once, with no child process."""

    @property
    def about(self) -> str:
        return f"Draw for round {self.values['round']}"


class Export(NamedTuple):
    """This asks for a file to take away. It is not saved."""

    movement: Movement
    format: str
    options: dict[str, Any]

    @property
    def is_search(self) -> bool:
        return False

    @property
    def seconds(self) -> float:
        return PRINTING_SECONDS

    def answers(self, progress: Progress) -> Iterator[tuple[bytes, list[str]]]:
        yield movesmith.export(self.movement, self.format, **self.options)
