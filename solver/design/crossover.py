"""Design a crossover: a Mitchell in each section, with lines changing sections between sessions.

The design loop finds one session for every section, as for any sections with two winners. This
module plays it once in each session, with the pairs where crossing_lines.py puts them.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import product
from math import ceil

from movesmith.catalogue.families import family_named
from movesmith.models.balance import MOST_SWITCHED_ROUNDS, balance
from movesmith.models.check.distances import has_room
from movesmith.models.check.facts import facts_of
from movesmith.models.check.field import is_split
from movesmith.models.criteria import usual_winners
from movesmith.models.errors import InputError
from movesmith.models.limits import breaks_of, wishes_as_limits, wishes_of
from movesmith.models.messages import say
from movesmith.models.movement import Movement, Seating, deals_of, round_lengths, session_rounds
from movesmith.models.request import Request, turnout
from movesmith.models.results import Answer
from movesmith.models.room import has_places, placed_in_room
from movesmith.models.round_lengths import RoundLengths
from movesmith.models.words import listed
from movesmith.solver.design.absences import without_the_absent
from movesmith.solver.design.crossing_lines import Crossing, Start, first_lengths, lines_that_meet
from movesmith.solver.design.loop import Designer
from movesmith.solver.design.renumber_entrants import EntrantRenumbering, with_entrants_renumbered
from movesmith.solver.design.sections import checked_as_one, first_for_splits, section_task
from movesmith.solver.design_task import DesignTask


def answer_with_crossover(whole: DesignTask, designer: Designer) -> Answer:
    """Answer with the best session that every section can play, and that the lines can follow."""
    request = whole.request
    lengths = first_lengths(turnout(request), request.sections or 1)
    sizes = [2 * max(two) for two in zip(lengths[::2], lengths[1::2], strict=True)]
    session = whole.for_request(_for_one_session(whole, sum(sizes)))
    if whole.locate and not has_places(whole.locate, sum(sizes) // 2):
        session = replace(session, locate=None)  # a half table can do without a place
    tasks = {size: section_task(session, 1, size) for size in sizes}
    split = [tasks[size] for size in sizes]
    if answer := first_for_splits(lambda: [split], session, designer, partial(_crossed, whole)):
        return answer
    template = (
        "No Mitchell, nor any other movement for two winners, was found that every section can "
        "play in every session within these limits and wishes, as {crossover} needs."
    )
    return Answer(request=request, status="undecided", reason=say(template))


def _for_one_session(whole: DesignTask, pairs: int) -> Request:
    """Return the request for the longest session at full tables. The rest is checked at the end."""
    request = whole.request
    # At an even number of tables, those who ask for a Mitchell mean one with a skip or a share.
    is_any_mitchell = whole.family and whole.family.key == "mitchell"
    rounds = ceil(request.rounds / request.event.sessions) if request.rounds else None
    breaks = breaks_of(request)
    return replace(
        request,
        pairs=pairs,
        entrants=None,
        may_join=None,
        crossover=False,
        sessions=None,
        winners=2,
        movement=None if is_any_mitchell else request.movement,
        prefer="simple",  # since one session of one section says nothing of the event's balance
        rounds=rounds,
        break_after=tuple(after for after in breaks if rounds and after < rounds) or breaks[:1],
        # Only those who stay in the line that stays are stationary for the whole event.
        stationary=pairs // 2 if request.stationary else None,
        spare_stationary=False,
        **wishes_as_limits(()),
    )


class _Mitchell:
    """This is one section's session, with each pair known by the table at which it starts."""

    def __init__(self, movement: Movement) -> None:
        self.movement = movement
        first = movement.in_round(1)
        self.tables = len(first)
        self.has_everybody_seated = 2 * self.tables == len(movement.entrants)
        self.ns_start = {each.ns: index for index, each in enumerate(first)}
        self.ew_start = {each.ew: index for index, each in enumerate(first)}

    def meetings(self, rounds: int) -> set[tuple[int, int]]:
        played = (each for each in self.movement.seatings if each.round <= rounds)
        return {(self.ns_start[each.ns], self.ew_start[each.ew]) for each in played}

    def seatings(self, start: Start, numbers: Sequence[int], rounds: int) -> Iterator[Seating]:
        """Yield so many rounds as these pairs play them. Whoever meets the phantom sits out."""
        for each in self.movement.seatings:
            ns, ew = start.ns[self.ns_start[each.ns]], start.ew[self.ew_start[each.ew]]
            if each.round <= rounds and ns is not None and ew is not None:
                yield replace(each, ns=numbers[ns], ew=numbers[ew])


def _crossed(whole: DesignTask, parts: list[Answer]) -> Answer | None:
    """Return the event in which the sections play these movements, if it keeps every limit."""
    mitchells = [_Mitchell(part.movement) for part in parts if part.movement]
    if not all(each.has_everybody_seated for each in mitchells):
        return None
    tried = []
    # Whole lines may make more half tables, but leave every NS pair where it is.
    for whole_lines in False, True:
        movement = _played(whole, mitchells, whole_lines=whole_lines)
        if not movement or movement in tried or is_split(movement):
            continue
        tried.append(movement)
        if answer := _as_wished(whole, movement, parts):
            return _with_merits_of_the_event(answer)
    return None


def _played(whole: DesignTask, mitchells: list[_Mitchell], *, whole_lines: bool) -> Movement | None:
    """Return all the sessions, or None if no way is found to play them without a rematch."""
    request, first = whole.request, mitchells[0].movement
    sections, sessions, winners = len(mitchells), request.event.sessions, usual_winners(request)
    copies = (request.copies or 1) // sections

    def mitchell_for(section: int, tables: int) -> _Mitchell:
        return next(each for each in (mitchells[section], *mitchells) if each.tables == tables)

    def meetings(rounds: int, section: int, tables: int) -> set[tuple[int, int]]:
        return mitchell_for(section, tables).meetings(rounds)

    may_turn = winners == 1 and not whole_lines
    crossing = Crossing(turnout(request), sections, may_turn=may_turn, may_resize=not whole.locate)
    numbers = _numbers(turnout(request), sections, winners)
    shorter = sessions * first.rounds - (request.rounds or sessions * first.rounds)
    seatings: list[Seating] = []
    breaks: list[int] = []
    before = 0
    for session, draw in enumerate(lines_that_meet(sections, sessions, may_turn), 1):
        rounds = first.rounds - 1 if session > sessions - shorter else first.rounds
        starts = crossing.next_session(draw, partial(meetings, rounds), whole_lines=whole_lines)
        if not starts:
            return None
        for index, start in enumerate(starts):
            for each in mitchell_for(index, len(start.ns)).seatings(start, numbers, rounds):
                number, copy = before + each.round, index * copies + each.copy
                seatings.append(
                    replace(each, session=session, section=index + 1, round=number, copy=copy)
                )
        breaks += [before + after for after in first.breaks if after < rounds]
        before += rounds
    movement = Movement(
        name=_name(request, mitchells),
        event=replace(request.event, winners=winners),
        seatings=tuple(seatings),
        breaks=tuple(after for after in breaks_of(request) or breaks if after < before),
    )
    return _with_last_rounds_switched(movement) if winners == 1 else movement


def _numbers(pairs: int, sections: int, winners: int) -> list[int]:
    """Return each pair's number. With two winners, NS and EW each count on through the sections."""
    if winners == 1:
        return list(range(1, pairs + 1))
    numbers: list[int] = []
    lengths = first_lengths(pairs, sections)
    for line, length in enumerate(lengths):
        earlier = sum(lengths[line % 2 : line : 2])
        numbers += range(earlier + 1, earlier + length + 1)
    return numbers


def _name(request: Request, mitchells: list[_Mitchell]) -> str:
    titles = (_title(each.movement) for each in mitchells)
    return (
        f"Crossover for {turnout(request)} pairs, in {len(mitchells)} sections and "
        f"{request.sessions} sessions: {listed(dict.fromkeys(titles))}"
    )


def _title(movement: Movement) -> str:
    if not movement.family:
        return movement.name
    family = family_named(movement.family, movement.kind)
    return family.title_if(is_shared=any(facts_of(movement).shares))


def _with_last_rounds_switched(movement: Movement) -> Movement:
    """Arrow-switch the last rounds of each session, as many as balance the whole event best.

    Every section switches in the same rounds, so that one call serves the room.
    """
    sessions = list(session_rounds(movement).values())
    most = min(MOST_SWITCHED_ROUNDS, len(sessions[-1]) // 2)
    choices = []
    for fewer, with_one_more in product(range(most + 1), range(len(sessions))):
        if fewer < most or not with_one_more:
            counts = [fewer + (n < with_one_more) for n in reversed(range(len(sessions)))]
            both = zip(sessions, counts, strict=True)
            choices.append({number for each, n in both for number in each[len(each) - n :]})
    tables = [(each.round, each.ns, each.ew, deals_of(each)[0]) for each in movement.seatings]

    def quality(switched: set[int]) -> float:
        meetings = ((b, a, s) if r in switched else (a, b, s) for r, a, b, s in tables)
        return balance(meetings, in_sections=True).qf

    best = max(choices, key=quality)
    seatings = (replace(s, ns=s.ew, ew=s.ns) if s.round in best else s for s in movement.seatings)
    return replace(movement, seatings=tuple(seatings))


def _as_wished(whole: DesignTask, movement: Movement, parts: list[Answer]) -> Answer | None:
    """Give out the numbers so that the wishes are met, and check the whole event in its room."""
    request = whole.request
    if wishes := wishes_of(request):
        placing = EntrantRenumbering(movement, wishes, request.max_sit_out).best()
        if placing is None:
            return None
        movement = with_entrants_renumbered(movement, placing)
    rooms = (part.movement.room for part in parts if part.movement)
    room = tuple(replace(each, section=n) for n, own in enumerate(rooms, 1) for each in own)
    movement = replace(movement, room=room)
    if not has_room(movement):  # a section has a table more in a later session
        try:
            movement = placed_in_room(movement, whole.locate)
        except InputError:
            return None
    return checked_as_one(request, without_the_absent(movement, wishes), movement, parts)


def _with_merits_of_the_event(answer: Answer) -> Answer:
    """Return the answer with the merits of all its sessions, in place of those of one."""
    assert answer.in_full and answer.merits
    movement = answer.in_full
    ends = tuple(rounds[-1] for rounds in session_rounds(movement).values())[:-1]
    facts = facts_of(movement)
    merits = replace(
        answer.merits,
        evening=RoundLengths(tuple(round_lengths(movement)), movement.breaks, ends),
        breaks=movement.breaks,
        winners=movement.winners,
        opponents=facts.opponents,
        qf=facts.qf,
    )
    return replace(answer, merits=merits)
