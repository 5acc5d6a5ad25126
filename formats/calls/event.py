"""Put an event together from its sections' words and any listing, and compare the two."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from movesmith.formats.build import build_movement
from movesmith.formats.calls import phrases
from movesmith.formats.calls.grammar import Clause
from movesmith.formats.calls.listing import SessionListing
from movesmith.formats.calls.loose_ends import loose_ends
from movesmith.formats.calls.section_reader import SectionWords, read_section
from movesmith.formats.hints import Hints
from movesmith.models.errors import InputError, place
from movesmith.models.instructions.play import follow
from movesmith.models.movement import (
    Finding,
    Movement,
    Placement,
    Seating,
    numbers_at,
    with_changes,
)
from movesmith.models.shape import Shape
from movesmith.models.words import listed, sentence, span

MOST_SEATS = 500_000  # in all the rounds of a file. A few words can describe very many.

Sessions = dict[int, SessionListing]
Parts = dict[tuple[int, int], SectionWords]  # by session and section


@dataclass(frozen=True, kw_only=True)
class Heading:
    """A Heading is what the top of a file says of its event."""

    name: str
    shape: Shape
    meetings: int = 1
    pivot: bool = False
    crossover: bool = False
    family: str | None = None


def read_parts(clauses: Iterable[Clause], shape: Shape) -> Parts:
    """Divide the clauses at each title of a set-out, and read each section of each session."""
    by_part: dict[tuple[int, int], list[Clause]] = {}
    session = section = 1
    part: list[Clause] | None = None
    for clause in clauses:
        if clause.phrase is phrases.SESSION:
            session, section, part = clause.values["number"], 1, None
        elif clause.phrase is phrases.SECTION:
            section, part = clause.values["number"], None
        elif clause.phrase is phrases.SET_OUT:
            if (session, section) in by_part:
                raise InputError(f"line {clause.line}: this section has a set-out already.")
            part = by_part[session, section] = [clause]
        elif part is None:
            raise InputError(f'line {clause.line}: this should come under the title "Set-out".')
        else:
            part.append(clause)
    parts = {}
    seats = 0
    for key, its_clauses in by_part.items():
        parts[key] = read_section(its_clauses, shape)
        seats += len(parts[key].instructions.set_out.seats) * len(parts[key].instructions.moments)
        if seats > MOST_SEATS:
            raise InputError("these calls are for too large an event. Split the file.")
    return parts


def play_parts(parts: Parts, history: Sessions) -> tuple[Sessions, list[str]]:
    """Return the rounds already played with those that the words lead to, and any loose ends."""
    sessions: Sessions = {}
    for number, listing in history.items():
        played = [each for each in listing.seatings if each.round <= listing.history]
        breaks = {after for after in listing.breaks if after <= listing.history}
        sessions[number] = SessionListing(played, breaks, listing.history)
    problems: list[str] = []
    for (number, section), words in parts.items():
        session = sessions.setdefault(number, SessionListing())
        instructions = words.instructions
        which = f"the calls for section {section}" if section > 1 else "the calls"
        with place(f"{which} in session {number}" if number > 1 else which):
            if instructions.rounds[0] != session.history + 1:
                raise InputError(
                    f"they start at round {instructions.rounds[0]}, but the file gives "
                    f"{session.history or 'none'} of the rounds before it as already played."
                )
            states = follow(instructions)
        played = [each for each in session.seatings if each.section == section]
        problems += loose_ends(words, states, played)
        session.seatings += [replace(s, section=section) for each in states for s in each.seatings]
        session.breaks |= {each.round - 1 for each in instructions.moments if each.after_break}
    return sessions, problems


def build_event(heading: Heading, sessions: Sessions, parts: Parts, hints: Hints) -> Movement:
    """Return the movement, with its rounds numbered through all of its sessions."""
    if sorted(sessions) != list(range(1, len(sessions) + 1)):
        raise InputError(f"it has sessions {listed(sorted(sessions))}. Number them from 1.")
    seatings: list[Seating] = []
    breaks: list[int] = []
    before = history = 0
    for number, session in sorted(sessions.items()):
        if number == 1:
            seatings += session.seatings
        else:
            seatings += [
                replace(s, session=number, round=s.round + before) for s in session.seatings
            ]
        breaks += [after + before for after in session.breaks]
        if session.history:
            history = before + session.history
        before += max((each.round for each in session.seatings), default=0)
    shape = heading.shape
    movement = build_movement(
        seatings,
        hints,
        name=heading.name,
        kind=shape.kind,
        winners=shape.winners,
        crossover=heading.crossover,
        history=history,
    )
    return with_changes(
        movement,
        family=heading.family,
        meetings=heading.meetings,
        pivot=heading.pivot or any(each.pivot for each in parts.values()),
        pre_dealt=any(each.pre_dealt for each in parts.values()),
        breaks=tuple(breaks),
        set_out=_round_zero(parts),
    )


def _round_zero(parts: Parts) -> tuple[Placement, ...]:
    return tuple(
        Placement(section=section, table=table, first_board=first, last_board=last, copy=copy)
        for (session, section), words in parts.items()
        if session == 1 and words.instructions.set_out.round_zero
        for table, (first, last, copy) in sorted(words.instructions.set_out.boards.items())
    )


def contradiction(what: str) -> Finding:
    """Return a fault for words that do not agree with each other, or with the schedule."""
    return Finding(rule="contradiction", message=sentence(what.removesuffix(".")))


def differences(listing: Sessions, called: Sessions) -> list[Finding]:
    """Return a fault for each table and round at which the calls do not give the schedule."""
    found: list[Finding] = []
    before = 0
    sessions = sorted(listing.keys() | called.keys())
    for number in sessions:
        of_session = f" of session {number}" if len(sessions) > 1 else ""
        ours, theirs = (each.get(number, SessionListing()) for each in (listing, called))
        found += _seatings_that_differ(_by_place(ours), _by_place(theirs), before, of_session)
        last = max((each.round for each in ours.seatings), default=0)
        for after in sorted(ours.breaks ^ theirs.breaks):
            if after < last:
                what = "the calls and the schedule disagree on a break"
                found.append(contradiction(f"{what} after round {after}{of_session}"))
        before += last
    return found


Place = tuple[int, int, int, int]  # a round, a section, a table and a part


def _by_place(session: SessionListing) -> dict[Place, Seating]:
    return {(s.round, s.section, s.table, s.part): s for s in session.seatings}


def _seatings_that_differ(
    listing: Mapping[Place, Seating],
    called: Mapping[Place, Seating],
    rounds_before: int,
    of_session: str,
) -> Iterable[Finding]:
    for where in sorted(listing.keys() | called.keys()):
        as_listed, as_called = listing.get(where), called.get(where)
        if _in_words(as_listed) == _in_words(as_called):
            continue
        number, section, table, _ = where
        in_section = f"section {section}, " if section > 1 else ""
        yield Finding(
            rule="contradiction",
            message=f"Round {number}{of_session}, {in_section}table {table}: the calls lead to "
            f"{_in_words(as_called)}, but the schedule has {_in_words(as_listed)}.",
            round=rounds_before + number,
            section=section if section > 1 else None,
            table=table,
        )


def _in_words(seating: Seating | None) -> str:
    """Return all that instructions decide of a seating, such as '3 v 5 on boards 4-6'."""
    if not seating:
        return "no play"
    people: Sequence[object] = numbers_at(seating)
    if seating.ns_pair:
        people = f"{seating.ns}{seating.ns_pair}", f"{seating.ew}{seating.ew_pair}"
    half = len(people) // 2
    boards = span(seating.first_board, seating.last_board)
    copy = f" of copy {seating.copy}" if seating.copy > 1 else ""
    return f"{listed(people[:half])} v {listed(people[half:])} on boards {boards}{copy}"
