"""The cards for tables, stands, the half table and moving pairs."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from movesmith._pack.card import Card, CardCell, CardMove, card
from movesmith._pack.section import OUT, Section, Stand
from movesmith._text.event_words import EIGHTS_NUMBERING, partners_by_stanza
from movesmith.models.amendment import CardId
from movesmith.models.movement import Seating, units_at
from movesmith.models.routes import BoardSet, Seat, holders
from movesmith.models.shape import DIRECTIONS, Unit
from movesmith.models.words import capital, count, listed, numbered, span

MOST_COLUMNS_WITH_NAMES, MOST_NAMES = 5, 16  # on a table card
MOST_DELIVERIES_IN_PLACE = 2  # more are listed at the foot of the card
RESTING = "Nobody plays here, but the boards rest here for a round. Do not look at them."


def table_card(section: Section, table: int) -> Card:
    host = _host(section, table)
    seats: dict[str, Seat] = {way: Seat(table, way) for way in section.directions}
    columns = {way: _seat_column(section, seat, host) for way, seat in seats.items()}
    columns["Boards"] = _boards_column(section, table)
    notes = []
    sharers = {
        number: tuple(section.sharers(number, table))
        for number in section.rounds
        if (number, table) in section.seatings
    }
    if not sharers:
        resting = section.set_at(section.rounds[0], table)
        notes.append(RESTING if resting else "This table is no longer used.")
    elif len({*sharers.values(), *(tuple(section.sharers(n, table, 2)) for n in sharers)}) > 1:
        columns["Share with"] = {
            number: CardCell(", ".join(map(str, each))) for number, each in sharers.items() if each
        }
    elif any(sharers.values()):
        notes.append(f"Share boards with {numbered('table', max(sharers.values()))}.")
    if len(copies := _copies(section, table)) == 1 and section.duplicated:
        notes.append(f"Use copy {min(copies)} of the boards.")
    notes += [f"New boards come from {each}." for each in section.stands if table in each.leg.end]
    before, after = _events(section, table)
    first = section.rounds[not section.moves.from_home :]
    brought = [number for number in first if section.is_brought(number, table)]
    if len(brought) > MOST_DELIVERIES_IN_PLACE:
        notes.append(f"The director brings the boards for {numbered('round', brought)}.")
    else:
        for number in brought:
            after[number - 1].append("the director brings new boards")
    moves = {way: _pair_moves(section, seat) for way, seat in seats.items()}
    if section.moves.players and any(len(set(each.values())) > 1 for each in moves.values()):
        moves = {}  # four more columns would not fit
        notes.append("Each player's own card says where to go next.")
    moves["Boards"] = _board_moves(section, table)
    name = section.name_of(host) if host and not section.moves.players else ""
    notes += [
        "Swap boards half way with the other table of the match."
    ] * section.moves.swaps_half_way
    notes += _about_the_team(section, name)
    around = {
        "id": CardId("table", section.number, table=table),
        "before": before,
        "after": after,
        "notes": notes,
        "halves": _table_halves(section, table),
    }
    made = card(section, f"Table {table}", name, columns, moves, **around)  # type: ignore[arg-type]
    for number, others in sharers.items():
        copy = section.seatings[number, table].copy
        made.gist[number] |= {
            "Share with": str(others),
            "Boards": f"{columns['Boards'][number].text} {copy}",
        }
    return _uncrowded(made, section)


def _about_the_team(section: Section, name: str) -> list[str]:
    return [EIGHTS_NUMBERING] * (section.entered.team_size > 4) + partners_by_stanza(
        section.movement, name
    )


Halves = dict[int, tuple[str, dict[str, CardCell]]]


def _table_halves(section: Section, table: int) -> Halves:
    halves: Halves = {}
    for (number, at), second in section.second_parts.items():
        if at == table and (first := section.seatings.get((number, table))):
            later = [s for s in section.second_parts.values() if s.round == number]
            going = {
                "EW": [s.table for s in later if s.ew == first.ew],
                "boards": [s.table for s in later if s.boards == first.boards],
            }
            said = listed(f"{who} go to {numbered('table', to)}" for who, to in going.items() if to)
            pairs = zip(DIRECTIONS, units_at(section.movement, second), strict=True)
            cells: dict[str, CardCell] = {
                w: CardCell(str(p.number), section.name_of(p) * (w == "EW")) for w, p in pairs
            }
            boards = _played(second, with_copy=len(_copies(section, table)) > 1)
            sharers = ", ".join(map(str, section.sharers(number, table, 2)))
            cells |= {"Boards": boards, "Share with": CardCell(sharers) if sharers else CardCell()}
            halves[number] = said, cells
    return halves


def _uncrowded(made: Card, section: Section) -> Card:
    """Numbers must be read from across the table; the guide cards have the names."""
    names = {entrant.name for entrant in section.movement.entrants} - {""}
    shown = sum(each.small in names for row in made.rows for each in row.cells)
    if len(made.headings) <= MOST_COLUMNS_WITH_NAMES and shown <= MOST_NAMES:
        return made
    rows = []
    for row in made.rows:
        cells = [CardCell(each.text) if each.small in names else each for each in row.cells]
        rows.append(replace(row, cells=cells))
    return replace(made, rows=rows)


def _host(section: Section, table: int) -> Unit | None:
    """The pair who are here all evening, NS if both are."""
    return next((pair for pair in section.seats if section.visited(pair) == {table}), None)


def _seat_column(section: Section, seat: Seat, host: Unit | None) -> dict[int, CardCell]:
    cells = {}
    for number in range(1, section.movement.rounds + 1):
        if seating := section.seatings.get((number, seat.table)):
            pair = section.sitting(seating, seat)
            name = "" if pair == host and not section.moves.players else section.name_of(pair)
            cells[number] = CardCell(str(pair.number), name)
        elif waiting := section.occupants.get((number, seat)):
            cells[number] = CardCell(str(waiting.number), "sit out")
    return cells


def _copies(section: Section, table: int) -> set[int]:
    return {s.copy for s in section.movement.seatings if s.table == table}


def _boards_column(section: Section, table: int) -> dict[int, CardCell]:
    cells = {}
    for number in range(1, section.movement.rounds + 1):
        if seating := section.seatings.get((number, table)):
            cells[number] = _played(seating, with_copy=len(_copies(section, table)) > 1)
        elif number in section.rounds and (held := section.set_at(number, table)):
            cells[number] = CardCell(section.boards(held, number), "not played")
    return cells


def _played(seating: Seating, *, with_copy: bool) -> CardCell:
    remarks = [f"copy {seating.copy}"] * with_copy + ["void"] * seating.void
    return CardCell(span(seating.first_board, seating.last_board), ", ".join(remarks))


def _events(section: Section, table: int) -> tuple[dict[int, list[str]], dict[int, list[str]]]:
    """What is said before the moves that follow a round, and after them."""
    before: dict[int, list[str]] = defaultdict(list)
    after: dict[int, list[str]] = defaultdict(list)
    if section.played:
        before[section.played].append("the movement changes")
    for number, spared in section.moves.switched.items():
        before[section.played + number - 1] += ["arrow-switch"] * (table not in spared)
    for number in section.rounds_with_a_move:
        now, then = (section.seatings.get((each, table)) for each in (number, number + 1))
        if then and then.part:
            before[number].append("a triangle, of two short matches")
        elif now and then and not now.part and len(now.boards) != len(then.boards):
            after[number].append(f"rounds are now {count(len(then.boards), 'board')}")
    return before, after


def _pair_moves(section: Section, seat: Seat) -> dict[int, CardMove]:
    return {
        number: _pair_move(section, seat, section.seats[pair][number + 1])
        for number in range(section.played, section.rounds[-1])
        if (pair := section.leaving(number, seat))
    }


def _pair_move(section: Section, start: Seat, end: Seat) -> CardMove:
    if end == OUT:
        where = f" at table {section.half_table}" if section.half_table else ""
        return CardMove(f"sit out the next round{where}", "sit out")
    if end == start:
        return CardMove("stay", "stay")
    brief = f"{end.table} {end.direction}"
    if end.table == start.table:
        return CardMove(f"stay, and sit {end.direction}", brief)
    return CardMove(f"go to table {end.table} ({end.direction})", brief)


def _board_moves(section: Section, table: int) -> dict[int, CardMove]:
    moves = {}
    if last := section.seatings.get((section.played, table)):
        holding = holders(section.moves.on_tables[1]).get(BoardSet(last.first_board, last.copy))
        moves[section.played] = _board_move(table, holding or ())
    for number in [0] * section.moves.from_home + [*section.rounds_with_a_move]:
        if held := section.set_at(number, table):
            moves[number] = _board_move(table, section.onward(held, number))
    return moves


def _board_move(table: int, onward: Stand | tuple[int, ...]) -> CardMove:
    if isinstance(onward, Stand):
        return CardMove(f"go to {onward}", f"stand {onward.letter}")
    if not onward:
        return CardMove("go to the director", "director")
    if table in onward:
        return CardMove("stay", "stay")
    tables = f"table{'s' * (len(onward) > 1)} {listed(onward)}"
    return CardMove(f"go to {tables}", ", ".join(map(str, onward)))


def stand_cards(section: Section) -> Iterator[Card]:
    for stand in section.stands:
        yield _stand_card(section, stand)
    if section.has_half_table and not section.moves.players:
        yield _half_table_card(section)


def _stand_card(section: Section, stand: Stand) -> Card:
    start, end, waiting = stand.leg
    columns: dict[str, dict[int, CardCell]] = {"Next to leave": {}}
    if len(waiting) > 1:
        columns["Last to arrive"] = {}
    piles = {number: section.pile(stand, number) for number in section.rounds}
    for number, pile in piles.items():
        for column, held in zip(columns.values(), (pile[0], pile[-1]), strict=False):
            column[number] = CardCell(section.boards(held, number))
    usual = [
        f"Boards arrive from {numbered('table', start)}, and go to the bottom of the pile.",
        f"The top set goes to {numbered('table', end)}.",
    ]
    notes = [f"{count(len(waiting), 'set')} should be here during every round."]
    copies = {held.copy for pile in piles.values() for held in pile}
    if section.duplicated and len(copies) == 1:
        notes.append(f"Keep only copy {min(copies)} here.")
    kind = "assembly table, " if section.moves.partitions else ""
    subtitle = capital(kind + stand.place)
    id = CardId("stand", section.number, stand=stand.letter)
    made = card(section, f"Stand {stand.letter}", subtitle, columns, {}, id=id, notes=notes)
    gist = {number: said | {"usual": " ".join(usual)} for number, said in made.gist.items()}
    return replace(made, usual=usual, gist=gist)


def _half_table_card(section: Section) -> Card:
    table = section.half_table
    out = {number: section.sitting_out(number) for number in section.rounds}
    columns: dict[str, dict[int, CardCell]] = {"Sitting out": {}}
    for number, pairs in out.items():
        if pairs:
            name = section.name_of(pairs[0]) if len(pairs) == 1 else ""
            columns["Sitting out"][number] = CardCell(", ".join(map(pair_title, pairs)), name)
    returns = {
        (number, pair): _pair_move(section, OUT, section.seats[pair][number + 1])
        for number in section.rounds_with_a_move
        for pair in out[number]
    }
    moves: dict[str, dict[int, CardMove]] = {}
    after: dict[int, list[str]] = defaultdict(list)
    if max(map(len, out.values())) == 1:
        moves["Pairs"] = {number: move for (number, _), move in returns.items()}
    else:
        for (number, pair), move in returns.items():
            after[number].append(f"{pair} {move.said}")
    notes = ["Nobody plays here, and no boards stop here."]
    if table and (boards := _boards_column(section, table)):
        columns["Boards"] = boards
        moves["Boards"] = _board_moves(section, table)
        notes = [RESTING]
    titles = (f"Table {table}", "Half table") if table else ("Half table", "For those who sit out")
    id = CardId("table" if table else "half-table", section.number, table=table)
    return card(section, *titles, columns, moves, id=id, after=after, notes=notes)


def guide_cards(section: Section) -> Iterator[Card]:
    """For each pair who ever leave their table, and for every player."""
    for pair, seats in section.seats.items():
        if section.moves.players or len({seats[n].table for n in seats if n >= section.played}) > 1:
            yield guide_card(section, pair)


def _player_card(section: Section, player: Unit) -> Card:
    columns: dict[str, dict[int, CardCell]] = {
        e: {} for e in ("Table", "Seat", "Partner", "Boards")
    }
    for number, seat in section.seats[player].items():
        if seating := section.seatings.get((number, seat.table)):
            partner = units_at(section.movement, seating)[
                section.directions.index(seat.direction) ^ 1
            ]
            columns["Table"][number] = CardCell(str(seat.table))
            columns["Seat"][number] = CardCell(seat.direction)
            columns["Partner"][number] = CardCell(str(partner.number), section.name_of(partner))
            columns["Boards"][number] = _played(seating, with_copy=False)
        else:
            columns["Seat"][number] = CardCell("Sit out")
    return card(
        section,
        pair_title(player),
        section.name_of(player),
        columns,
        {},
        id=section.guide_ids[player],
    )


def guide_card(section: Section, pair: Unit) -> Card:
    if section.moves.players:
        return _player_card(section, pair)
    tables, opponents, boards = {}, {}, {}
    for number, seat in section.seats[pair].items():
        if seating := section.seatings.get((number, seat.table)):
            other = units_at(section.movement, seating)[seat.direction == "NS"]
            tables[number] = CardCell(f"{seat.table} {seat.direction}")
            opponents[number] = CardCell(str(other.number), section.name_of(other))
            boards[number] = _played(seating, with_copy=False)
        elif number:
            place = seat.table or section.half_table
            tables[number] = CardCell("Sit out", f"at table {place}" if place else "")
    columns = {"Table": tables, "Against": opponents, "Boards": boards}
    notes = [
        f"Start and finish at table {section.moves.home(pair.number)}."
    ] * section.moves.from_home
    notes += _about_the_team(section, section.name_of(pair))
    halves: Halves = {}
    for second in section.second_parts.values():
        if pair in (both := units_at(section.movement, second)):
            other, way = both[both[0] == pair], DIRECTIONS[both.index(pair)]
            halves[second.round] = (
                f"go to table {second.table}",
                {
                    "Table": CardCell(f"{second.table} {way}"),
                    "Against": CardCell(str(other.number), section.name_of(other)),
                    "Boards": _played(second, with_copy=False),
                },
            )
    title, name = pair_title(pair), section.name_of(pair)
    return card(
        section, title, name, columns, {}, id=section.guide_ids[pair], notes=notes, halves=halves
    )


def pair_title(pair: Unit) -> str:
    return capital(str(pair))
