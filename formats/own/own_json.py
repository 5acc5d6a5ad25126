"""Read and write our JSON, which loses nothing of a movement or of an answer that holds one."""

import json
import re
from dataclasses import asdict, replace
from typing import Any

import msgspec

from movesmith.formats.files import is_json
from movesmith.formats.hints import Hints
from movesmith.formats.own import format_1, format_2, format_3
from movesmith.formats.own.format_3 import finding_record, movement_of, record_of
from movesmith.formats.own.migration import migrated
from movesmith.formats.remarks import assumption, what_was_read
from movesmith.models.check.checker import Report
from movesmith.models.errors import InputError
from movesmith.models.limits import NO_LIMITS
from movesmith.models.movement import Finding, Movement
from movesmith.models.results import Outcome
from movesmith.models.revision import Revision
from movesmith.models.shape import shape_for

FORMAT_VERSION = 3  # the newest, and the only one that is written
# For each version, the records of an answer and of a bare movement.
_RECORDS: dict[int, tuple[Any, Any]] = {
    1: (format_1.Answer1, format_1.Movement1),
    2: (format_2.Answer2, format_2.Movement2),
    3: (format_3.Answer3, format_3.Movement3),
}


class DamageError(InputError):
    """The JSON is damaged. Its `fault` lacks the advice, which suits only a file of its own."""

    def __init__(self, fault: str) -> None:
        super().__init__(f"{fault} Mend it there, or save the movement again.")
        self.fault = fault


def write(answer: Movement | Outcome | Revision) -> bytes:
    """Return the JSON of a bare movement, or of a whole answer."""
    if isinstance(answer, Movement):
        return dumps(record_of(answer)).encode("ascii")
    data = _outcome_data(answer) if isinstance(answer, Outcome) else _revision_data(answer)
    return dumps({"format_version": FORMAT_VERSION} | data).encode("ascii")


def _outcome_data(outcome: Outcome) -> dict[str, object]:
    return {
        "status": outcome.status,
        "source": outcome.source,
        "movement": outcome.movement and record_of(outcome.movement),
        "alternatives": [record_of(each) for each in outcome.alternatives],
        "trades": outcome.trades,
        "commands": outcome.commands,
        "why_first": outcome.why_first,
        "seeding": outcome.seeding,
        "unseeded": outcome.unseeded,
        "optimality": outcome.optimality,
        "advice": outcome.advice,
        "reason": outcome.reason,
        "conflict": outcome.conflict,
        "assumed": outcome.assumed,
        "over_limit": [_excess_data(each) for each in outcome.over_limit],
    }


def _excess_data(excess: Finding) -> dict[str, object]:
    return {
        "round": excess.round,
        "section": excess.section,
        "table": excess.table,
        "pair": excess.pair,
        "boards": excess.boards,
        "message": excess.message,
    }


def _revision_data(revision: Revision) -> dict[str, object]:
    """Return an answer with the keys of `design`'s, so that it is read back in the same way."""
    told = {
        "changes": revision.changes,
        "costs": revision.costs,
        "equally_small": revision.equally_small,
        "new_cards": revision.new_cards,
        "scoring": revision.scoring,
        "trades": revision.trades,
        "optimality": revision.optimality,
        "reason": revision.reason,
    }
    return {
        "status": revision.status,
        **{key: value for key, value in told.items() if value},
        "movement": revision.movement and record_of(revision.movement),
        "alternatives": [record_of(each) for each in revision.alternatives],
        "conflict": [],
    }


def report_data(report: Report) -> dict[str, object]:
    """Return a verdict as `verify --format json` gives it."""
    data: dict[str, object] = {
        "name": report.name,
        "valid": report.valid,
        "faults": [finding_record(each) for each in report.faults],
        "warnings": [finding_record(each) for each in report.warnings],
        "read": report.read,
        "copies_needed": report.copies_needed,
        "checked": report.checked,
        "assumed": report.assumed,
        "facts": asdict(report.facts),  # whose names are public, and so as fixed as a format's
    }
    if report.seeding:
        data["seeding"] = report.seeding
    if report.solver_accepts is not None:
        data["solver_accepts"] = report.solver_accepts
    return data


def dumps(data: object) -> str:
    return _indented(msgspec.to_builtins(data, enc_hook=str), "") + "\n"


def _indented(data: object, indent: str) -> str:
    """Return indented JSON that has each seating, or other flat record, on one line."""
    inner = indent + "  "
    if isinstance(data, dict) and any(isinstance(v, dict | list | tuple) for v in data.values()):
        lines = [f"{inner}{json.dumps(key)}: {_indented(v, inner)}" for key, v in data.items()]
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
    if isinstance(data, list | tuple) and any(isinstance(each, dict | str) for each in data):
        return "[\n" + ",\n".join(inner + _indented(each, inner) for each in data) + f"\n{indent}]"
    return json.dumps(data)


def read(text: str, hints: Hints) -> list[Movement]:
    """Return the one movement in the text, or an answer's movement and then its alternatives."""
    if not is_json(text):
        return []
    data = _parsed(re.sub(r"(?m)^```.*", "", text))  # a line such as ```json, from a chat or a page
    if not isinstance(data, dict) or not {"seatings", "status"} & data.keys():
        if re.search(r'(?i)"(?:ns|north)', text) and "format_version" not in text:
            return []  # It is some other program's rows, which the reader of tables may know.
        raise InputError("this JSON holds no movement. Give a file that movesmith saved.")
    if type(version := data.get("format_version")) is int and version > FORMAT_VERSION:
        raise InputError(
            f"this file is in format {version}, and this movesmith reads up to {FORMAT_VERSION}. "
            "Upgrade movesmith."
        )
    if "status" in data and "seatings" in data:
        raise InputError("this JSON is both an answer and a movement. Remove status or seatings.")
    others = data.get("alternatives")
    if data.get("over_limit") and not data.get("movement") and others and isinstance(others, list):
        data |= {"movement": others[0], "alternatives": []}  # the closest, which can be played
    if "status" in data and not data.get("movement"):
        raise InputError(
            f"this answer is {data['status']!r:.40} and holds no movement. Loosen a limit."
        )
    answer_record, movement_record = _RECORDS[version if version in (1, 2) else FORMAT_VERSION]
    try:
        if "status" in data:
            answer = msgspec.convert(data, answer_record)
        else:
            answer = answer_record(msgspec.convert(data, movement_record))
    except (msgspec.ValidationError, UnicodeError) as error:
        raise DamageError(f"{error!s:.200}.") from None
    records = {f"alternatives[{index}]": each for index, each in enumerate(answer.alternatives)}
    records = {"movement": answer.movement} | records
    movements = [movement_of(migrated(each), path) for path, each in records.items()]
    return [
        _with_read_remark(_as_asked(each, hints), version, bool(each.remarks)) for each in movements
    ]


def _with_read_remark(movement: Movement, version: object, has_saved_remarks: bool) -> Movement:
    """Return the movement with a remark that it was read from JSON, in place of any older one."""
    about = f"A movement in movesmith's JSON, format {version}."
    if has_saved_remarks:
        about += " What is said of lines or words was saved with it, and is of its first source."
    others = [each for each in movement.remarks if each.rule != "read"]
    return replace(movement, remarks=(*others, what_was_read(about)))


def _parsed(text: str) -> Any:
    try:
        return json.loads(text, object_pairs_hook=_without_repeats, parse_float=_whole_if_so)
    except json.JSONDecodeError as error:
        raise DamageError(
            f"line {error.lineno}, column {error.colno}: this is not valid JSON ({error.msg})."
        ) from None
    except InputError:
        raise
    except (RecursionError, ValueError):
        raise InputError("this JSON is not a movement. Save the movement again.") from None


def _whole_if_so(text: str) -> float:
    """Return a whole number as an int, since some programs write 3 as 3.0."""
    number = float(text)
    return int(number) if number.is_integer() else number


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    data: dict[str, object] = {}
    for key, value in pairs:
        if key in data:
            raise InputError(f"{key!r:.40} is given twice in one object. Remove one.")
        data[key] = value
    return data


def _as_asked(movement: Movement, hints: Hints) -> Movement:
    """Return the movement as the kind of event that the user says it is."""
    kind = hints.kind or movement.kind
    winners = hints.winners or (movement.winners if kind == movement.kind else 2)
    winners = shape_for(kind, winners).winners
    if (kind, winners) == (movement.kind, movement.winners):
        return movement
    # Its entrants are now other people, so the limits and wishes are no longer theirs.
    event = replace(
        movement.event,
        kind=kind,
        winners=winners,
        entrants=(),
        head_to_head=False,
        limits=NO_LIMITS,
    )
    note = assumption(f"Read as {kind}, as asked, and not as the file says.")
    return replace(movement, event=event, remarks=(*movement.remarks, note), amendment=None)
