"""Checks a movement and applies the director's options, which is the first step of every pack."""

from dataclasses import replace

from movesmith._pack.copies import require_copies_for_sections, sections_with_copies
from movesmith._pack.names import printable, with_names
from movesmith._pack.options import PackOptions
from movesmith._pack.section import Section
from movesmith._pack.timetable import timetable
from movesmith._text.answer import title_of
from movesmith._text.crossover import changes_of_line, next_seats
from movesmith._text.verdict import fault_lines
from movesmith.formats.room_file import in_named_room
from movesmith.models.amendment import Amendment
from movesmith.models.check.checker import check, rules_allowed
from movesmith.models.check.facts import Facts, facts_of
from movesmith.models.check.field import is_split
from movesmith.models.check.sharing import copies_named
from movesmith.models.check.warnings import split_field
from movesmith.models.clock import DAY, HALF_DAY, Slot, minute_of, time_of
from movesmith.models.errors import FaultyMovementError, InputError
from movesmith.models.limits import Limits, breaks_of, minutes_allowed, require_start, wishes_of
from movesmith.models.messages import Either, joined, say
from movesmith.models.movement import Finding, Movement, session_rounds, units_of, with_changes
from movesmith.models.saved_limits import limits_in_force, with_saved_start
from movesmith.models.sessions import split_into_sessions
from movesmith.models.wishes import Wish
from movesmith.models.words import count, listed


def pack_sessions(movement: Movement, options: PackOptions) -> list["PackSession"]:
    """Check the movement, apply the options, and return a `PackSession` for each session.

    A session that is over is left out while the event goes on. A movement with a fault raises
    FaultyMovementError, since its cards would only carry the fault to the tables.
    """
    movement = in_named_room(movement, options.limits())
    # The pack may have a timetable of its own, so a late finish gets a notice and no refusal.
    limits = replace(limits_in_force(movement, options.limits()), finish=None)
    report = check(movement, limits, rules_allowed(options.allow))
    if not report.valid:
        raise _refusal(report.faults, movement.sessions)
    require_copies_for_sections(movement, options.copies)
    movement = with_names(replace(movement, breaks=breaks_for(movement, options)), options.names)
    if movement.swiss:  # whose latest round was drawn when all the others had been played
        movement = replace(movement, history=movement.rounds - 1)
    if options.only_changed:
        _require_new_cards(movement.amendment)
    return [
        PackSession(each, number, movement, report.facts, options)
        for number, each in enumerate(split_into_sessions(movement), 1)
        if each.history < each.rounds or movement.history == movement.rounds
    ]


class PackSession:
    """A PackSession holds all that one session's part of the pack is made from.

    `movement` is that session alone, with its rounds counted from 1, and `number` says which
    session of `whole_event` it is.
    """

    def __init__(
        self,
        movement: Movement,
        number: int,
        whole_event: Movement,
        event_facts: Facts,
        options: PackOptions,
    ) -> None:
        self.number = number
        self.options = options
        self.whole_event = whole_event
        self.event_facts = event_facts
        all_sessions = list(session_rounds(whole_event).values())
        self.is_one_of_several = len(all_sessions) > 1
        self.rounds_in_event = all_sessions[number - 1]
        self.rounds_before = self.rounds_in_event.start - 1

        if options.pre_dealt:
            movement = with_changes(movement, pre_dealt=True, set_out=())
        self.changes = movement.amendment.changes if movement.amendment else ()
        self.has_moved = bool(movement.amendment and movement.amendment.has_moved)

        self.movement_name = title_of(movement)
        self.title = printable(options.title) or self.movement_name
        self.club = printable(options.club)

        sections = sections_with_copies(movement, options.copies)
        self.movement_by_section = sections
        self.copies = max(map(copies_named, sections.values()))
        self.changes_of_line = changes_of_line(whole_event, number)
        onward = next_seats(whole_event, number)
        self.sections: list[Section] = []
        for section, alone in sections.items():
            label = []
            if self.is_one_of_several:
                label.append(f"Session {number}")
            if len(sections) > 1:
                label.append(f"Section {section}")
            self.sections.append(Section(alone, section, ", ".join(label), self.copies > 1, onward))

        first_to_play = min(each.rounds[0] for each in self.sections)
        self.rounds = range(first_to_play, movement.rounds + 1)
        self.slots = timetable(movement, self.rounds, options)
        self.has_start_time = bool(options.start) or movement.clock.start is not None

        self.warnings: list[str] = []  # for the director's sheet
        if is_split(whole_event):
            self.warnings = [each.message for each in split_field(whole_event)]
        if needs := wishes_of(whole_event.limits, "stay", "away"):
            told = listed(_wish_with_its_name(each, whole_event) for each in needs)
            self.warnings.append(f"This movement was designed with {told}.")
        self.notices = _notices(movement, options, self.copies, event_facts.max_shares)
        self.notices += _lateness(_finish(movement, options), self.slots)


def _wish_with_its_name(wish: Wish, event: Movement) -> str:
    """Return a phrase such as 'NS 1 staying at table 1 (Ann & Bob)'."""
    said, (who,) = wish.in_words(event.shape.entrant), wish.who
    for entrant in event.entrants:
        if entrant.name and any(map(who.includes, units_of(event, entrant))):
            return f"{said} ({entrant.name})"
    return said


def _refusal(faults: tuple[Finding, ...], sessions: int) -> FaultyMovementError:
    lines = [f"No pack was made: the movement has {count(len(faults), 'fault')}."]
    lines += fault_lines(faults, sessions)
    if all(fault.rule == "rematch" for fault in faults):
        way = Either("add --allow rematch", say("tick {allow}"))
        lines.append(say("If pairs are meant to meet twice, {}.", way))
    return FaultyMovementError(joined(lines, "\n"))


def _require_new_cards(amendment: Amendment | None) -> None:
    if not amendment:
        way = Either("Save a re-plan or a repair as JSON, and give that.", "Re-plan it first.")
        raise InputError(say("{only_changed}: this movement does not say what changed. {}", way))
    if not amendment.new_cards:
        raise InputError(say("{only_changed}: no card has changed. Keep those on the tables."))


def _notices(movement: Movement, options: PackOptions, copies: int, shares: int) -> list[str]:
    """Return what to tell the director, if the pack may not suit the copies that they have."""
    if copies > max(copies_named(movement), options.copies or 1):
        return [f"This movement needs {copies} copies of the boards; the pack uses that many."]
    # A scoring program's file does not say that its Web is meant for two copies.
    copies_are_known = options.copies or movement.limits.copies
    if movement.shape.matchpointed and shares > 1 and copies == 1 and not copies_are_known:
        template = (
            "The pack is for one copy of the boards, with up to {} shares in a round. "
            "If you have two, {} with {copies}."
        )
        return [say(template, shares, Either("use `cards`", "make it again"), copies=2)]
    return []


def _finish(movement: Movement, options: PackOptions) -> int | None:
    """Return the minute by which play should end: the one given, or else the movement's own."""
    if options.finish is None:
        return movement.clock.finish
    times = with_saved_start(movement, Limits(start=options.start, finish=options.finish))
    require_start(times)
    # The timetable takes 7:15 for the morning, so the finish is counted from that.
    return (minute_of("start", times.start) + (minutes_allowed(times) or 0)) % DAY


def _lateness(finish: int | None, slots: list[Slot]) -> list[str]:
    """Return a notice if the timetable runs past the finish."""
    if finish is None:
        return []
    late = (slots[-1].end - finish) % DAY
    if not 0 < late < HALF_DAY:
        return []
    return [
        f"By this timetable play ends at {time_of(slots[-1].end)}, {count(late, 'minute')} after "
        f"the finish at {time_of(finish)}."
    ]


def breaks_for(movement: Movement, options: PackOptions) -> tuple[int, ...]:
    """Return the rounds after which to break.

    A file seldom marks its break, but most teams movements have only one place for it.
    """
    given = breaks_of(options.limits())
    Limits(rounds=movement.rounds, break_after=given)  # which refuses a break after the last round
    asks_for_a_break = options.break_minutes not in (None, 0, movement.clock.break_minutes)
    if given or movement.breaks or not asks_for_a_break:
        return given or movement.breaks
    possible = facts_of(movement).compare_after[:-1]
    if len(possible) != 1:
        raise InputError(say("{break_minutes} needs to know when the break is: add {break_after}."))
    return possible
