"""What manuals and clubs leave unsaid, since every director knows it."""

from collections.abc import Iterator

from movesmith.formats.documents.prose import statements as say
from movesmith.formats.documents.prose.statements import (
    BOARDS,
    EVERY,
    Move,
    Said,
    Script,
    Statement,
)
from movesmith.formats.remarks import assumption
from movesmith.models.movement import Finding
from movesmith.models.words import step

USUAL_STEPS = {"mitchell": {"EW": 1, BOARDS: -1}, "whist": {"EW": -2, BOARDS: -1}}


def stated_size(script: Script) -> int | None:
    """The boards in a set."""
    lengths = script.lengths()
    totals = [said.what.boards for said in script.every(say.Total) if not said.what.of]
    shares = (total // len(lengths) for total in totals if lengths and total % len(lengths) == 0)
    supplied = (said.what.size for said in script.every(say.Supply))
    return next(filter(None, (*supplied, *lengths[:1], *shares)), None)


def add_usual_moves(script: Script, family: set[str], tables: int, line: int) -> Iterator[Finding]:
    """Those of a plain Mitchell or American Whist, where the text gives none of its own."""

    def add(what: Statement, after: int | None = None) -> None:
        script.said.append(Said(what, EVERY if after is None else frozenset({after}), line))

    steps = USUAL_STEPS.get(min(family), {}) if len(family) == 1 else {}
    moved = {said.what.who for said in script.every(Move)}
    for who, up in ((who, up) for who, up in steps.items() if who not in moved):
        add(Move(who, up=up))
        yield assumption(f"By the movement's name, {who} go {step(up)} after each round.")
    named = {said.what.word for said in script.every(say.Named)}
    if "skip" in named and not script.every(say.Skip):
        add(say.Skip(), tables // 2)
        yield assumption(f"The skip is after round {tables // 2}, as is usual.")
    if "relay" in named and not [*script.every(say.Share), *script.every(say.StandAfter)]:
        add(say.Share((1, tables)))
        add(say.StandAfter(tables // 2))
        yield assumption(f"Tables 1 and {tables} share, with a stand after table {tables // 2}.")


def add_set_out(script: Script, size: int | None, tables: int, line: int) -> Iterator[Finding]:
    if size and not any(isinstance(said.what, say.SetOut | say.Put) for said in script.said):
        script.said.append(Said(say.SetOut(size, None), EVERY, line))
        yield assumption("No set-out is given, so the sets run in order from table 1.")
    sets = max((said.what.sets or 0 for said in script.every(say.Supply)), default=0)
    if sets > tables and not script.every(say.StandAfter):
        script.said.append(Said(say.StandAfter(tables, sets - tables), EVERY, line))
        yield assumption(f"The spare sets wait beside table {tables}.")
