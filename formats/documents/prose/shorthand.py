"""Add to a script what manuals and clubs leave unsaid, since every director knows it."""

from movesmith.formats.documents.prose.script import EVERY_ROUND, Clause, Script
from movesmith.formats.documents.prose.statements import (
    BOARDS,
    BoardTotal,
    MitchellVariant,
    Move,
    PutBoards,
    SetOut,
    SetSupply,
    Share,
    Skip,
    Stand,
)
from movesmith.formats.remarks import assumption
from movesmith.models.movement import Finding
from movesmith.models.words import step

USUAL_STEPS = {"mitchell": {"EW": 1, BOARDS: -1}, "whist": {"EW": -2, BOARDS: -1}}


def stated_set_size(script: Script) -> int | None:
    """Return the boards in a set, if that is stated or follows from the totals."""
    lengths = script.round_lengths()
    sizes = [each.what.size for each in script.every(SetSupply)] + lengths[:1]
    for each in script.every(BoardTotal):
        if lengths and not each.what.of and each.what.boards % len(lengths) == 0:
            sizes.append(each.what.boards // len(lengths))
    return next((size for size in sizes if size), None)


def add_usual_moves(script: Script, families: set[str], tables: int, line: int) -> list[Finding]:
    """Add those moves of a plain Mitchell or American Whist that the text does not give.

    Return a remark on each.
    """
    remarks = []
    steps = USUAL_STEPS.get(min(families), {}) if len(families) == 1 else {}
    moved = {each.what.who for each in script.every(Move)}
    for who, up in steps.items():
        if who not in moved:
            script.clauses.append(Clause(Move(who, up=up), EVERY_ROUND, line))
            note = f"By the movement's name, {who} go {step(up)} after each round."
            remarks.append(assumption(note))
    variants = {each.what.word for each in script.every(MitchellVariant)}
    half_way = tables // 2
    if "skip" in variants and not script.has(Skip):
        script.clauses.append(Clause(Skip(), frozenset({half_way}), line))
        remarks.append(assumption(f"The skip is after round {half_way}, as is usual."))
    if "relay" in variants and not script.has(Share, Stand):
        script.clauses.append(Clause(Share((1, tables)), EVERY_ROUND, line))
        script.clauses.append(Clause(Stand(half_way), EVERY_ROUND, line))
        note = f"Tables 1 and {tables} share, with a stand after table {half_way}."
        remarks.append(assumption(note))
    return remarks


def add_usual_set_out(script: Script, size: int | None, tables: int, line: int) -> list[Finding]:
    """Put the sets out in order, unless the text does. Return a remark on what is assumed."""
    remarks = []
    if size and not script.has(SetOut, PutBoards):
        script.clauses.append(Clause(SetOut(size, None), EVERY_ROUND, line))
        remarks.append(assumption("No set-out is given, so the sets run in order from table 1."))
    sets = max((each.what.sets or 0 for each in script.every(SetSupply)), default=0)
    if sets > tables and not script.has(Stand):
        script.clauses.append(Clause(Stand(tables, sets - tables), EVERY_ROUND, line))
        remarks.append(assumption(f"The spare sets wait beside table {tables}."))
    return remarks
