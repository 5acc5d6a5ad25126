"""Complete a schedule that leaves out the boards, or the pairs, from the words beside it."""

import re
from dataclasses import replace

from movesmith.formats.board_sets import assume_set_size, boards_of_set
from movesmith.formats.documents.prose import shorthand
from movesmith.formats.documents.prose.play_out import play_out
from movesmith.formats.documents.prose.script import EVERY_ROUND, Clause, Script
from movesmith.formats.documents.prose.statements import (
    BOARDS,
    Move,
    PutBoards,
    RemoveBoards,
    RoundLengths,
    SetOut,
    SetSupply,
    Share,
    Stand,
    Statement,
)
from movesmith.formats.documents.schedules.versions import (
    Form,
    PrintedRow,
    Seats,
    Version,
    Where,
    parts_lacking,
)
from movesmith.formats.hints import Hints
from movesmith.formats.remarks import assumption
from movesmith.models.errors import InputError
from movesmith.models.messages import say
from movesmith.models.shape import Shape

_BAROMETER = re.compile(r"barom[eè]t", re.IGNORECASE)  # "Barometer" or "baromètre"
_UNSAID = Seats(None, None, None, None)


def supply_missing_parts(
    versions: list[Version], script: Script, text: str, shape: Shape, hints: Hints
) -> list[Version]:
    """Return one more version, which has what the others lack; or none if they lack nothing."""
    lacking = parts_lacking(versions)
    if not lacking:
        return []
    line_of = {where: rows[0].line for version in versions for where, rows in version.rows.items()}
    rounds = max(where.round for where in line_of)
    tables = max(where.table for where in line_of)
    supplied = Version(Form.WORDS, min(line_of.values()))
    seats = dict.fromkeys(line_of, _UNSAID)

    if "first_board" in lacking and _BAROMETER.search(text):
        size = shorthand.stated_set_size(script)
        if not size:
            size, supplied.remarks = assume_set_size(hints, rounds)
        for where in seats:
            first, last = boards_of_set(where.round, size)
            seats[where] = seats[where]._replace(first_board=first, last_board=last)
        lacking -= {"first_board", "last_board"}
    ns_move = any(each.what.who == "NS" and each.what.up for each in script.every(Move))
    if lacking == {"ns"} and not ns_move:
        supplied.remarks.append(assumption("No NS pair is given, so each has its table's number."))
        for where in seats:
            seats[where] = seats[where]._replace(ns=where.table)
    elif lacking:
        needed = _script_for(lacking, script, rounds, tables, hints, supplied.first_line)
        played = play_out(needed, tables, shape)
        supplied.remarks += played.remarks
        for seating in played.seatings:
            where = Where(seating.round, seating.table, 1)
            if where in seats:
                values = {part: getattr(seating, part) for part in lacking}
                seats[where] = seats[where]._replace(**values)
    supplied.rows = {where: [PrintedRow(seats[where], line)] for where, line in line_of.items()}
    return [supplied]


def _script_for(
    lacking: set[str], script: Script, rounds: int, tables: int, hints: Hints, line: int
) -> Script:
    """Return a script of the calls that matter, with whatever the schedule does give held still."""
    needs_boards = "first_board" in lacking
    needs_pairs = "ns" in lacking or "ew" in lacking
    movers = {each.what.who for each in script.every(Move)}
    if needs_boards and BOARDS not in movers:
        template = (
            "line {}: it gives the pairings, but does not say which boards are played. Add them to "
            "each cell ('8-1 A' or '8-1 5-8') or heading ('Table 1 boards 1-4'); or, if all tables "
            "play the same boards at once, put the word Barometer above it and add "
            "{boards_per_round}."
        )
        raise InputError(say(template, line))
    if needs_pairs and "EW" not in movers:
        raise InputError(
            f"line {line}: it gives the boards, but not who plays them. Add the pairs, or a line "
            "such as 'NS stay. For each round, EW go up 1 table.'"
        )

    def matters(what: Statement) -> bool:
        if isinstance(what, Move):
            return needs_boards if what.who == BOARDS else needs_pairs
        if isinstance(what, SetOut | PutBoards | RemoveBoards | Share | Stand):
            return needs_boards
        return not isinstance(what, RoundLengths | SetSupply)

    clauses = [each for each in script.clauses if matters(each.what)]
    if not needs_boards:
        clauses.append(Clause(Move(BOARDS, up=0), EVERY_ROUND, line))
    if not needs_pairs:
        clauses.append(Clause(Move("EW", up=0), EVERY_ROUND, line))
    clauses.append(Clause(RoundLengths(rounds, None), EVERY_ROUND, line))
    needed = replace(script, clauses=clauses)
    size: int | None = 1
    if needs_boards:
        size = shorthand.stated_set_size(script) or hints.boards_per_round
    shorthand.add_usual_set_out(needed, size, tables, line)
    return needed
