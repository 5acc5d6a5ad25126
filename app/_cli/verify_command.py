"""`movesmith verify`, which checks every movement in some files."""

import glob
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import movesmith
from movesmith._cli.flags import flags, pop_options
from movesmith._cli.input_file import allow_flag, pop_reading_options, reading_flags, session_flag
from movesmith._cli.printing import BAD_INPUT, FAULTY, notify, show
from movesmith._entry_lists import entry_list, with_entrants
from movesmith._text.verdict import Unchecked, Verdict, result_of, verdicts_json, verdicts_text
from movesmith.formats.files import decode, read_bytes
from movesmith.models.errors import InputError, place
from movesmith.models.one_session import one_session

if TYPE_CHECKING:
    from movesmith.models.reading import Entry

EXIT_CODE_OF_RESULT = {"valid": 0, "not valid": FAULTY, "no verdict": BAD_INPUT}


@click.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@reading_flags
@flags(movesmith.Limits, show_usual=False)
@allow_flag
@session_flag
@click.option(
    "--entrants",
    metavar="FILE",
    help="A sheet of names. Any sides and stationary seats are checked, and seeding measured.",
)
@click.option("--with-solver", is_flag=True, help="Also pin each schedule in the CP-SAT model.")
@click.option("--format", type=click.Choice(["text", "json"]), default="text", show_default=True)
def verify(
    files: tuple[str, ...],
    allow: tuple[str, ...],
    session: int | None,
    entrants: str | None,
    with_solver: bool,
    format: str,
    **given: Any,
) -> int:
    """Check the movements in files, against the rules and any limits given.

    Exits 0 if everything was read and is valid, 1 if any has a fault, 2 if any has no verdict.
    """
    limits = movesmith.Limits(**pop_options(movesmith.Limits, given))
    reading = pop_reading_options(limits, given)
    names = [name for pattern in files for name in _expand_wildcards(pattern)]
    names, reading["sections"] = _take_section_table(names)

    listed = None if entrants is None else entry_list(entrants)

    verdicts = []
    unchecked = []
    errors = []
    for file in names:
        entries, problem = _examine(file, reading)
        numbered = [entry for entry in entries if entry.number]
        if problem:
            errors.append(problem)
        if not numbered:
            unchecked.append(Unchecked(file, "", file, "", problem.removeprefix(f"{file}: ")))
        has_several = reading["entry"] or len(numbered) > 1
        for entry in entries:
            where = f"{file}, entry {entry.number}" if entry.number and has_several else file
            if entry.movement:
                movement = with_entrants(entry.movement, listed) if listed else entry.movement
                with place(where):
                    movement = one_session(movement, session)
                report = movesmith.verify(
                    movement, limits=limits, allow=allow, with_solver=with_solver
                )
                verdicts.append(Verdict(file, entry.number, where, movement, report))
                continue
            is_passed_over = not entry.number
            about = entry.name, entry.reason, is_passed_over, entry.trace
            unchecked.append(Unchecked(file, entry.number, where, *about))
            if not (is_passed_over or problem):
                errors.append(f"{where}: {entry.reason}")

    describe = verdicts_json if format == "json" else verdicts_text
    show(describe(verdicts, unchecked))
    notify(*(f"Error: {error}" for error in errors))
    return EXIT_CODE_OF_RESULT[result_of(verdicts, unchecked)]


def _examine(file: str, options: dict[str, Any]) -> tuple[Sequence["Entry"], str]:
    """Return the file's entries, and why none of them has a movement, if that is so."""
    try:
        reading = movesmith.examine(file, **options)
    except InputError as error:
        return (), str(error)
    return reading.entries, reading.problem


def _expand_wildcards(name: str) -> list[str]:
    """Expand * and ?, which Windows leaves to the program. Brackets are not a pattern there."""
    for pattern in glob.escape(name), name.replace("[", "[[]"):
        if matches := glob.glob(pattern):  # noqa: PTH207
            return sorted(matches)
    return [name]


def _take_section_table(files: list[str]) -> tuple[list[str], str]:
    """Return the files without Bridgemate's Section.csv, and that table's text if it is there.

    It is no movement, but says who is missing from RoundData.csv.
    """
    table = next((file for file in files if Path(file).name.lower() == "section.csv"), None)
    others = [file for file in files if file != table]
    if not table or not others:
        return files, ""
    with place(table):
        text = decode(read_bytes(Path(table)))
    if "missingpair" not in text.lower():
        return files, ""
    return others, text
