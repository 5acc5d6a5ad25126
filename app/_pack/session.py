"""A checked movement with the director's choices applied: all that the pack is made from."""

from dataclasses import replace

from movesmith._pack.copies import require_copies_for_sections, sections_with_copies
from movesmith._pack.names import printable, with_names
from movesmith._pack.options import PackOptions
from movesmith._pack.section import Section
from movesmith._pack.timetable import timetable
from movesmith._text.answer import title_of
from movesmith._text.summary import details
from movesmith._text.verdict import fault_lines
from movesmith.formats.room_file import locator
from movesmith.models.amendment import Amendment
from movesmith.models.check.checker import check, rules_allowed, split_field
from movesmith.models.check.facts import Facts, facts_of
from movesmith.models.check.field import is_split
from movesmith.models.check.sharing import copies_named
from movesmith.models.errors import FaultyMovementError, InputError
from movesmith.models.limits import Limits, breaks_of
from movesmith.models.messages import Either, joined, say
from movesmith.models.movement import Finding, Movement, session_rounds, with_changes
from movesmith.models.room import placed
from movesmith.models.sections import sessions_apart
from movesmith.models.shape import shape_of
from movesmith.models.words import count, numbered


def _refusal(faults: tuple[Finding, ...]) -> FaultyMovementError:
    """Cards for a faulty movement would only carry the fault to the tables."""
    lines = [f"No pack was made: the movement has {count(len(faults), 'fault')}."]
    lines += fault_lines(faults)
    if all(fault.rule == "rematch" for fault in faults):
        way = Either("add --allow rematch", say("tick {allow}"))
        lines.append(say("If pairs are meant to meet twice, {}.", way))
    return FaultyMovementError(joined(lines, "\n"))


def pack_sessions(movement: Movement, options: PackOptions) -> list["PackSession"]:
    """Return each session, but for any that is over while the event goes on."""
    movement = placed(movement, locator(limits := options.limits()))
    report = check(movement, limits, rules_allowed(options.allow))
    if not report.valid:
        raise _refusal(report.faults)
    require_copies_for_sections(movement, options.copies)
    movement = with_names(replace(movement, breaks=_breaks(movement, options)), options.names)
    if options.only_changed:
        _require_new_cards(movement.amendment)
    sessions = sessions_apart(movement)
    return [
        PackSession(each, options, report.facts, number * (len(sessions) > 1), movement)
        for number, each in enumerate(sessions, 1)
        if each.history < each.rounds or movement.history == movement.rounds
    ]


class PackSession:
    """One session. `session` is its number, or 0 if there is no other."""

    def __init__(
        self, movement: Movement, options: PackOptions, facts: Facts, session: int, whole: Movement
    ) -> None:
        self.session = session
        rounds = [*session_rounds(whole).values()][session - 1]
        self.rounds_before = rounds.start - 1  # the event's rounds
        which = (
            f"{count(whole.sessions, 'session')}, of which this is {numbered('round', rounds, 2)}"
        )
        # Rows for the director's sheet.
        self.whole = (
            [("Event", which), *((f"{n}, in all", fact) for n, fact in details(whole, facts))]
            if session
            else []
        )
        if options.pre_dealt:
            movement = with_changes(movement, pre_dealt=True, set_out=())
        parts = sections_with_copies(movement, options.copies)
        self.options = options
        self.changes = movement.amendment.changes if movement.amendment else ()
        self.movement_name = title_of(movement)
        self.title = printable(options.title) or self.movement_name
        self.club = printable(options.club)
        self.copies = max(map(copies_named, parts.values()))
        self.sections = [
            Section(part, number, _label(session, number * (len(parts) > 1)), self.copies > 1)
            for number, part in parts.items()
        ]
        self.rounds = range(min(each.rounds[0] for each in self.sections), movement.rounds + 1)
        self.slots = timetable(movement, self.rounds, options)
        self.on_the_clock = bool(options.start) or movement.clock.start is not None
        self.warnings = [each.message for each in split_field(whole) if is_split(whole)]
        self.notices = _notices(movement, options, self.copies, facts.max_shares)


def _label(session: int, section: int) -> str:
    return ", ".join(
        [f"Session {session}"] * bool(session) + [f"Section {section}"] * bool(section)
    )


def _require_new_cards(amendment: Amendment | None) -> None:
    if not amendment:
        way = Either("Save a re-plan or a repair as JSON, and give that.", "Re-plan it first.")
        raise InputError(say("{only_changed}: this movement does not say what changed. {}", way))
    if not amendment.new_cards:
        raise InputError(say("{only_changed}: no card has changed. Keep those on the tables."))


def _notices(movement: Movement, options: PackOptions, copies: int, shares: int) -> list[str]:
    if copies > max(copies_named(movement), options.copies or 1):
        return [f"This movement needs {copies} copies of the boards; the pack uses that many."]
    # A scoring program's file does not say that its Web is meant for two copies.
    if shape_of(movement).matchpointed and shares > 1 and copies == 1 and not options.copies:
        template = (
            "The pack is for one copy of the boards, with up to {} shares in a round. "
            "If you have two, {} with {copies}."
        )
        return [say(template, shares, Either("use `cards`", "make it again"), copies=2)]
    return []


def _breaks(movement: Movement, options: PackOptions) -> tuple[int, ...]:
    """A file seldom marks its break, but most teams movements have only one place for it."""
    given = breaks_of(options.limits())
    Limits(rounds=movement.rounds, break_after=given)  # which refuses a break after the last round
    if given or movement.breaks or options.break_minutes in (None, 0, movement.clock.break_minutes):
        return given or movement.breaks
    if len(possible := facts_of(movement).compare_after[:-1]) != 1:
        raise InputError(say("{break_minutes} needs to know when the break is: add {break_after}."))
    return possible
