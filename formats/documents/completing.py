"""A schedule that leaves out the boards, or the pairs: what the words beside it supply."""

import re
from dataclasses import replace

from movesmith.formats import sets
from movesmith.formats.documents.prose import shorthand
from movesmith.formats.documents.prose import statements as say
from movesmith.formats.documents.prose.enact import enact
from movesmith.formats.documents.prose.statements import BOARDS, EVERY, Move, Said, Script
from movesmith.formats.documents.reconcile import IN_WORDS
from movesmith.formats.documents.schedules.versions import Printed, Seats, Version
from movesmith.formats.hints import Hints
from movesmith.formats.remarks import assumption
from movesmith.models.errors import InputError
from movesmith.models.messages import say as message
from movesmith.models.shape import Shape

_BAROMETER = re.compile(r"barom[eè]t", re.IGNORECASE)


def missing_parts(
    versions: list[Version], script: Script, text: str, shape: Shape, hints: Hints
) -> list[Version]:
    """Nothing, if the versions between them say everything."""
    lacking = {part for part in Seats._fields if all(each.lacks(part) for each in versions)}
    if not lacking:
        return []
    places = {where: found[0].line for each in versions for where, found in each.entries.items()}
    rounds, tables = (max(where[axis] for where in places) for axis in (0, 1))
    line = min(places.values())
    supplied = Version(IN_WORDS, line)
    parts = {where: dict[str, int]() for where in places}
    if "first_board" in lacking and _BAROMETER.search(text):
        size = shorthand.stated_size(script)
        size, supplied.remarks = (size, []) if size else sets.set_size(hints, rounds)
        for where, part in parts.items():
            part["first_board"], part["last_board"] = sets.boards_of(where[0], size)
        lacking -= {"first_board", "last_board"}
    if lacking == {"ns"} and not any(e.what.who == "NS" and e.what.up for e in script.every(Move)):
        supplied.remarks.append(assumption("No NS pair is given, so each has its table's number."))
        for where, part in parts.items():
            part["ns"] = where[1]
    elif lacking:
        played = enact(_for(lacking, script, rounds, tables, hints, line), tables, shape)
        supplied.remarks += played.remarks
        for each in (e for e in played.seatings if (e.round, e.table, 1) in parts):
            parts[each.round, each.table, 1] |= {part: getattr(each, part) for part in lacking}
    nothing = Seats(None, None, None, None)
    supplied.entries = {
        at: [Printed(nothing._replace(**part), places[at])] for at, part in parts.items()
    }
    return [supplied]


def _for(
    lacking: set[str], script: Script, rounds: int, tables: int, hints: Hints, line: int
) -> Script:
    """The calls that matter, with whatever the schedule does give held still."""
    needs_boards = "first_board" in lacking
    needed = {BOARDS} if needs_boards else set()
    needed |= {"EW"} if lacking & {"ns", "ew"} else set()
    moved = {each.what.who for each in script.every(Move)}
    if BOARDS in needed - moved:
        template = (
            "line {}: it gives the pairings, but does not say which boards are played. Add them to "
            "each cell ('8-1 A' or '8-1 5-8') or heading ('Table 1 boards 1-4'); or, if all tables "
            "play the same boards at once, put the word Barometer above it and add "
            "{boards_per_round}."
        )
        raise InputError(message(template, line))
    if needed - moved:
        raise InputError(
            f"line {line}: it gives the boards, but not who plays them. Add the pairs, or a line "
            "such as 'NS stay. For each round, EW go up 1 table.'"
        )
    of_boards = say.SetOut, say.Put, say.Remove, say.Share, say.StandAfter

    def matters(what: say.Statement) -> bool:
        if isinstance(what, Move):
            return (BOARDS if what.who == BOARDS else "EW") in needed
        return (
            needs_boards
            if isinstance(what, of_boards)
            else not isinstance(what, say.Lengths | say.Supply)
        )

    size = (shorthand.stated_size(script) or hints.boards_per_round) if needs_boards else 1
    still: list[say.Statement] = [Move(w, up=0) for w in (BOARDS, "EW") if w not in needed]
    added = [Said(each, EVERY, line) for each in [*still, say.Lengths(rounds, None)]]
    own = replace(script, said=[each for each in script.said if matters(each.what)] + added)
    list(shorthand.add_set_out(own, size, tables, line))
    return own
