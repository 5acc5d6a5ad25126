"""Put the plans for late entrants into words, as the slip that the director keeps to hand."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from movesmith._text.changes.sentences import sentences
from movesmith.models import changes as records
from movesmith.models.changes import RevisionAnswer, bare
from movesmith.models.entrants import Entrant
from movesmith.models.late_entrants import Arrival, LateSlip, Route
from movesmith.models.movement import (
    Movement,
    Seating,
    has_sections,
    itineraries,
    session_rounds,
    units_at,
    units_of,
)
from movesmith.models.round_names import goes_by_sessions, on_the_cards, round_named
from movesmith.models.shape import Unit
from movesmith.models.words import capital, count, numbered, span

# The routes show these, or they are no news.
LEFT_OUT = (records.StillToPlay, records.PutOut)
NO_SEAT = "-"
HEADINGS = ("Round", "Session", "Section", "Table", "Sit", "Partner", "Against", "Boards", "Copy")
HEADINGS_FOR_OTHERS = ("Shares with", "In place of")
MOST_SHARERS_NAMED = 2


def slip_in_words(
    old: Movement, plans: Mapping[tuple[int, int], RevisionAnswer | None]
) -> LateSlip:
    """Return the slip for these plans, each known by how many join and the rounds played."""
    arrivals = tuple(_arrival(old, join, played, plan) for (join, played), plan in plans.items())
    notes = [
        "You can follow this slip at once. For new cards, re-plan with the number who join and the "
        "rounds played (0, or 1 after round 1), and the plan will be the same.",
        "If they come later than this, or if anything else has changed, re-plan before you "
        "seat them.",
    ]
    if any(not played and plan and plan.measures for (_, played), plan in plans.items()):
        notes.append(
            "If nothing has been put out yet, you may prefer the usual movement for the new "
            "turnout, with all new cards. The re-plan looks for that too."
        )
    if old.event.may_join > 1:
        notes.append("If they come at different times, re-plan for the first and use its new slip.")
    return LateSlip(arrivals=arrivals, notes=tuple(notes))


def _arrival(old: Movement, join: int, played: int, plan: RevisionAnswer | None) -> Arrival:
    opening = capital(count(join, f"late {old.shape.entrant}"))
    first = round_named(old, 1)
    if not (plan and plan.movement):
        steps: tuple[str, ...] = (
            "No way was found to seat them that leaves the other cards as they are. Re-plan, "
            "which searches for the best that can be done, and expect to print many new cards.",
        )
        when = f"after {first}" if played else "before play starts"
        return Arrival(join=join, played=played, title=f"{opening}, {when}", steps=steps)

    new = plan.movement
    changes = [each for each in plan.changes if not isinstance(bare(each), LEFT_OUT)]
    steps = tuple(dict.fromkeys(sentences(new, changes, by_table=True)))
    is_fresh = any(isinstance(each, records.FreshStart) for each in changes)
    if is_fresh:
        when = "before play starts"
        steps += (
            f"It has {count(new.rounds, 'round')}, on {_all_boards(new)}. Everybody needs new "
            "cards, so re-plan to print them. Once play has begun, they must wait for "
            f"{round_named(old, 2)}.",
        )
    else:
        when = f"after {first}" if played else f"before play starts or during {first}"
        steps += tuple(_to_have_ready(old, new, played))
        if any(each.unplayed > 1 for each in plan.measures.values()):
            steps += ("A re-plan also looks for a way with fewer sit-outs, but more new cards.",)
    routes = [
        _route(None if is_fresh else old, new, unit, rounds)
        for entrant in dict.fromkeys(_newcomers(plan, new))
        for unit in units_of(new, entrant)
        for rounds in _stretches(new, played)
    ]
    title = f"{opening}, {when}"
    return Arrival(join=join, played=played, title=title, steps=steps, routes=tuple(routes))


def _newcomers(plan: RevisionAnswer, new: Movement) -> Iterator[Entrant]:
    for change in plan.changes:
        joining = bare(change)
        if isinstance(joining, records.Joining):
            if isinstance(change, records.InSection) and not new.event.crossover:
                yield from (replace(each, section=change.section) for each in joining.entrants)
            else:
                yield from joining.entrants


def _all_boards(movement: Movement) -> str:
    return numbered("board", {board for each in movement.seatings for board in each.boards})


def _to_have_ready(old: Movement, new: Movement, played: int) -> Iterator[str]:
    """Yield a sentence for each table that had no play, and for each that needs boards at once."""
    used = {(each.section, each.table) for each in old.seatings}
    due = {(each.section, each.table) for each in old.in_round(played + 1)}
    first_use: dict[tuple[int, int], Seating] = {}
    for seating in new.seatings:
        if seating.round > played:
            first_use.setdefault((seating.section, seating.table), seating)
    for place, seating in first_use.items():
        if place in used and (place in due or seating.round > played + 1):
            continue
        table = f"table {seating.table}"
        if has_sections(new) or new.event.crossover:
            table += f" of section {seating.section}"
        boards = numbered("board", seating.boards)
        if sharers := _sharers(new, seating):
            boards += f", which it shares with {numbered('table', sharers)}"
        yield f"Have {table} ready. In {round_named(new, seating.round)} it plays {boards}."


def _sharers(movement: Movement, seating: Seating) -> list[int]:
    tables = {
        each.table
        for each in movement.in_round(seating.round)
        if (each.section, each.copy) == (seating.section, seating.copy)
        and each.table != seating.table
        and not set(each.boards).isdisjoint(seating.boards)
    }
    return sorted(tables)


def _stretches(new: Movement, played: int) -> list[range]:
    """Return the rounds to come of each session, or all together for a league."""
    if goes_by_sessions(new):
        return [range(played + 1, new.rounds + 1)]
    rounds = (range(max(e.start, played + 1), e.stop) for e in session_rounds(new).values())
    return [each for each in rounds if each]


def _route(old: Movement | None, new: Movement, unit: Unit, rounds: range) -> Route:
    """Return where a newcomer sits in each of those rounds, without any row that says nothing."""
    seatings = itineraries(new)[unit]
    columns = []
    for number in rounds:
        own = [_column(old, new, unit, each) for each in seatings if each.round == number]
        session, on_cards = on_the_cards(new, number)
        when = {"Session": str(session)} if goes_by_sessions(new) else {"Round": str(on_cards)}
        columns += [when | each for each in own or [{"Table": "out"}]]
    rows = [
        (heading, *(column.get(heading, NO_SEAT) for column in columns))
        for heading in (*HEADINGS, *HEADINGS_FOR_OTHERS)
        if any(heading in column for column in columns)
    ]
    title = capital(str(unit))
    if has_sections(new) and not new.event.crossover:
        title = f"Section {unit.section}, {unit}"
    if new.sessions > 1 and not goes_by_sessions(new):
        title += f", in session {on_the_cards(new, rounds.start)[0]}"
    return Route(title, tuple(rows))


def _column(old: Movement | None, new: Movement, unit: Unit, seating: Seating) -> dict[str, str]:
    units = units_at(new, seating)
    seat = units.index(unit)
    column = {
        "Table": str(seating.table),
        "Sit": new.shape.initials[seat],
        "Boards": span(seating.first_board, seating.last_board),
    }
    if new.event.crossover:
        column["Section"] = str(seating.section)
    if new.shape.changes_partners:
        column["Partner"] = str(units[seat ^ 1].number)
        column["Against"] = "&".join(map(_number, units[2:] if seat < 2 else units[:2]))
    else:
        column["Against"] = _number(units[1 - seat])
    if len({each.copy for each in new.seatings if each.section == seating.section}) > 1:
        column["Copy"] = str(seating.copy)
    if sharers := _sharers(new, seating):
        column["Shares with"] = (
            ",".join(map(str, sharers)) if len(sharers) <= MOST_SHARERS_NAMED else "several"
        )
    if old:
        place = seating.section, seating.table, seating.part
        for due in old.in_round(seating.round):
            if (due.section, due.table, due.part) == place:
                column["In place of"] = _number(units_at(old, due)[seat])
    return column


def _number(unit: Unit) -> str:
    return f"{unit.number}/{unit.member}" if unit.member else str(unit.number)
