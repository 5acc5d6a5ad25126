"""Our JSON, which loses nothing: movements, and the answers that hold them."""

import json
import re
from collections.abc import Callable
from dataclasses import asdict, replace
from typing import Any

import msgspec

from movesmith.formats.files import is_json
from movesmith.formats.hints import Hints
from movesmith.formats.own import format_1, format_2
from movesmith.formats.own.format_1 import finding_record
from movesmith.formats.remarks import assumption
from movesmith.models.check.checker import Report
from movesmith.models.errors import InputError
from movesmith.models.movement import Movement
from movesmith.models.results import Outcome, Revision
from movesmith.models.shape import shape_for

FORMAT_VERSION = 2  # the newest

Record = Callable[[Movement], object]
_READERS: dict[int, tuple[Any, Any, Any]] = {
    1: (format_1.Answer1, format_1.Movement1, format_1.movement_of),
    2: (format_2.Answer2, format_2.Movement2, format_2.movement_of),
}


def write(answer: Movement | Outcome | Revision) -> bytes:
    """In the oldest format that holds all of it."""
    first = answer if isinstance(answer, Movement) else answer.movement
    others = () if isinstance(answer, Movement) else answer.alternatives
    newer = any(format_2.is_needed(each) for each in (first, *others) if each)
    record_of = format_2.record_of if newer else format_1.record_of
    if isinstance(answer, Movement):
        return dumps(record_of(answer)).encode("ascii")
    if isinstance(answer, Outcome):
        data = _outcome_data(answer, record_of)
    else:
        data = _revision_data(answer, record_of)
    return dumps({"format_version": 2 if newer else 1} | data).encode("ascii")


def _outcome_data(outcome: Outcome, record_of: Record) -> dict[str, object]:
    return {
        "status": outcome.status,
        "source": outcome.source,
        "movement": outcome.movement and record_of(outcome.movement),
        "alternatives": [record_of(each) for each in outcome.alternatives],
        "trades": outcome.trades,
        "commands": outcome.commands,
        "optimality": outcome.optimality,
        "advice": outcome.advice,
        "reason": outcome.reason,
        "conflict": outcome.conflict,
        "assumed": outcome.assumed,
    }


def _revision_data(revision: Revision, record_of: Record) -> dict[str, object]:
    """An answer like `design`'s, so that it is read back in the same way."""
    told = {
        "changes": revision.changes,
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
    return {
        "name": report.name,
        "valid": report.valid,
        "faults": [finding_record(each) for each in report.faults],
        "warnings": [finding_record(each) for each in report.warnings],
        "checked": report.checked,
        "assumed": report.assumed,
        "facts": asdict(report.facts),  # whose names are public, and so as fixed as a format's
        **({} if report.solver_accepts is None else {"solver_accepts": report.solver_accepts}),
    }


def dumps(data: object) -> str:
    return _indented(msgspec.to_builtins(data, enc_hook=str), "") + "\n"


def _indented(data: object, indent: str) -> str:
    """With each seating, or other flat record, on one line."""
    inner = indent + "  "
    if isinstance(data, dict) and any(isinstance(v, dict | list | tuple) for v in data.values()):
        lines = [f"{inner}{json.dumps(key)}: {_indented(v, inner)}" for key, v in data.items()]
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
    if isinstance(data, list | tuple) and any(isinstance(each, dict | str) for each in data):
        return "[\n" + ",\n".join(inner + _indented(each, inner) for each in data) + f"\n{indent}]"
    return json.dumps(data)


def read(text: str, hints: Hints) -> list[Movement]:
    """One movement, or the answer to a design: its movement, then its alternatives."""
    if not is_json(text):
        return []
    data = _parsed(re.sub(r"(?m)^```.*", "", text))
    if not isinstance(data, dict) or not {"seatings", "status"} & data.keys():
        raise InputError("this JSON holds no movement. Give a file that movesmith saved.")
    if type(version := data.get("format_version")) is int and version > FORMAT_VERSION:
        raise InputError(
            f"this file is in format {version}, and this movesmith reads up to {FORMAT_VERSION}. "
            "Upgrade movesmith."
        )
    if "status" in data and not data.get("movement"):
        raise InputError(
            f"this answer is {data['status']!r:.40} and holds no movement. Loosen a limit."
        )
    whole, single, movement_of = _READERS[2 if version == 2 else 1]
    try:
        is_answer = "status" in data
        answer = msgspec.convert(data, whole) if is_answer else whole(msgspec.convert(data, single))
    except (msgspec.ValidationError, UnicodeError) as error:
        raise InputError(f"{error!s:.200}. Mend it there, or save the movement again.") from None
    records = {f"alternatives[{index}]": each for index, each in enumerate(answer.alternatives)}
    records = {"movement": answer.movement} | records
    return [_as_asked(movement_of(each, path), hints) for path, each in records.items()]


def _parsed(text: str) -> Any:
    try:
        return json.loads(text, object_pairs_hook=_without_repeats, parse_float=_whole_if_so)
    except json.JSONDecodeError as error:
        raise InputError(
            f"line {error.lineno}, column {error.colno}: this is not valid JSON ({error.msg}). "
            "Mend it there, or save the movement again."
        ) from None
    except InputError:
        raise
    except (RecursionError, ValueError):
        raise InputError("this JSON is not a movement. Save the movement again.") from None


def _whole_if_so(text: str) -> float:
    """Some programs write 3 as 3.0."""
    return int(number) if (number := float(text)).is_integer() else number


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    data: dict[str, object] = {}
    for key, value in pairs:
        if key in data:
            raise InputError(f"{key!r:.40} is given twice in one object. Remove one.")
        data[key] = value
    return data


def _as_asked(movement: Movement, hints: Hints) -> Movement:
    kind = hints.kind or movement.kind
    winners = shape_for(
        kind, hints.winners or (movement.winners if kind == movement.kind else 2)
    ).winners
    if (kind, winners) == (movement.kind, movement.winners):
        return movement
    note = assumption(f"Read as {kind}, as asked, and not as the file says.")
    return replace(
        movement, kind=kind, winners=winners, entrants=(), remarks=(*movement.remarks, note)
    )
