"""Our JSON, which loses nothing. movement.schema.json describes it."""

import json
from dataclasses import MISSING, fields, is_dataclass, replace
from functools import cache
from types import UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from movesmith.formats.hints import Hints, assumed, place
from movesmith.models.checker import Report
from movesmith.models.errors import InputError
from movesmith.models.movement import Finding, Movement
from movesmith.models.outcome import Outcome
from movesmith.models.revision import Revision

FORMAT_VERSION = 1


def write(movement: Movement) -> bytes:
    return dumps(_movement(movement)).encode("ascii")


def outcome_data(outcome: Outcome) -> dict[str, object]:
    return {
        "format_version": FORMAT_VERSION,
        "status": outcome.status,
        "source": outcome.source,
        "movement": outcome.movement and _movement(outcome.movement),
        "alternatives": [_movement(each) for each in outcome.alternatives],
        "trades": outcome.trades,
        "commands": outcome.commands,
        "optimality": outcome.optimality,
        "advice": outcome.advice,
        "reason": outcome.reason,
        "conflict": outcome.conflict,
        "assumed": outcome.assumed,
    }


def revision_data(revision: Revision) -> dict[str, object]:
    """An answer like `design`'s, so that it is read back in the same way."""
    return {
        "format_version": FORMAT_VERSION,
        **_plain(replace(revision, movement=None)),
        "movement": revision.movement and _movement(revision.movement),
        "alternatives": [],
        "conflict": [],
    }


def report_data(report: Report) -> dict[str, object]:
    return {"name": report.name, "valid": report.valid} | _plain(report)  # type: ignore[no-any-return]


def dumps(data: object, indent: str = "") -> str:
    """Indented, but with each seating, or other flat record, on one line."""
    inner = indent + "  "
    if isinstance(data, dict) and any(isinstance(v, dict | list | tuple) for v in data.values()):
        lines = [f"{inner}{json.dumps(key)}: {dumps(value, inner)}" for key, value in data.items()]
        text = "{\n" + ",\n".join(lines) + f"\n{indent}}}"
    elif isinstance(data, list | tuple) and any(isinstance(each, dict | str) for each in data):
        text = "[\n" + ",\n".join(inner + dumps(each, inner) for each in data) + f"\n{indent}]"
    else:
        text = json.dumps(data)
    return text if indent else text + "\n"


def _movement(movement: Movement) -> dict[str, object]:
    return {"format_version": FORMAT_VERSION, **_plain(movement)}


def _plain(value: Any) -> Any:
    """Records in lists leave out what is at its default; a finding keeps its own place."""
    if isinstance(value, tuple):
        return [_plain(each) for each in value]
    if not is_dataclass(value):
        return value
    terse = not isinstance(value, Movement | Finding)
    return {
        field.name: _plain(getattr(value, field.name))
        for field in fields(value)
        if getattr(value, field.name) != field.default
        or not (terse or field.name.startswith("other_"))
    }


def read(text: str, hints: Hints) -> list[Movement]:
    """One movement, or the answer to a design: its movement, then its alternatives."""
    try:
        data = json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        raise InputError(
            f"line {error.lineno}, column {error.colno}: this is not valid JSON ({error.msg}). "
            "Mend it there, or save the movement again."
        ) from None
    except (RecursionError, ValueError) as error:
        if isinstance(error, InputError):
            raise
        raise InputError("this JSON is not a movement. Save the movement again.") from None
    if not isinstance(data, dict) or not {"seatings", "status"} & data.keys():
        raise InputError("this JSON holds no movement. Give a file that `design -o` wrote.")
    if "status" not in data:
        return [_read_movement(data, "movement", hints)]
    _require_version(data.get("format_version", FORMAT_VERSION))
    if not data.get("movement"):
        raise InputError(
            f"this answer is {data['status']!r:.40} and holds no movement. Loosen a limit."
        )
    others = data.get("alternatives", [])
    if not isinstance(others, list):
        raise InputError("alternatives must be a list of movements.")
    return [
        _read_movement(data["movement"], "movement", hints),
        *(_read_movement(each, f"alternatives[{i}]", hints) for i, each in enumerate(others)),
    ]


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    data: dict[str, object] = {}
    for key, value in pairs:
        if key in data:
            raise InputError(f"{key!r:.40} is given twice in one object. Remove one.")
        data[key] = value
    return data


def _require_version(version: object) -> None:
    if type(version) is int and version > FORMAT_VERSION:
        raise InputError(
            f"this file is in format {version}, and this movesmith reads up to {FORMAT_VERSION}. "
            "Upgrade movesmith."
        )
    if type(version) is not int or version < 1:
        raise InputError(f'a movement must have "format_version": {FORMAT_VERSION}.')


def _read_movement(data: object, path: str, hints: Hints) -> Movement:
    if isinstance(data, dict):
        data = dict(data)
        _require_version(data.pop("format_version", None))
    movement: Movement = _typed(data, Movement, path)
    kind = hints.kind or movement.kind
    winners = (
        1
        if kind == "teams"
        else hints.winners or (2 if kind != movement.kind else movement.winners)
    )
    if (kind, winners) == (movement.kind, movement.winners):
        return movement
    note = assumed(f"Read as {kind}, as asked, and not as the file says.")
    return replace(
        movement, kind=kind, winners=winners, entrants=(), remarks=(*movement.remarks, note)
    )


def _typed(data: Any, wanted: Any, path: str) -> Any:
    """`data` as the type that a dataclass's annotation asks for."""
    origin, options = get_origin(wanted), get_args(wanted)
    if origin in (Union, UnionType):
        return None if data is None else _typed(data, options[0], path)
    if origin is tuple and isinstance(data, list):
        return tuple(_typed(each, options[0], f"{path}[{i}]") for i, each in enumerate(data))
    if is_dataclass(wanted) and isinstance(data, dict):
        return _record(data, wanted, path)
    if (origin is Literal and data in options) or type(data) is wanted:
        return data
    if (
        wanted in (int, float)
        and type(data) in (int, float)
        and abs(data) < 1e9
        and wanted(data) == data
    ):
        return wanted(data)
    names = {int: "a whole number", float: "a number", str: "text", bool: "true or false"}
    what = " or ".join(options) if origin is Literal else "a list" if origin else "an object"
    raise InputError(f"{path} must be {names.get(wanted, what)}, not {json.dumps(data):.40}.")


def _record(data: dict[str, object], wanted: Any, path: str) -> Any:
    types = _annotations(wanted)
    if unknown := data.keys() - types.keys():
        raise InputError(
            f"{path} has {min(unknown)!r:.40}, which is not one of {', '.join(types)}."
        )
    for field in fields(wanted):
        if field.default is MISSING and field.name not in data:
            raise InputError(f'{path} has no "{field.name}". Add it.')
    values = {name: _typed(value, types[name], f"{path}.{name}") for name, value in data.items()}
    with place(path):
        return wanted(**values)


_annotations = cache(get_type_hints)
