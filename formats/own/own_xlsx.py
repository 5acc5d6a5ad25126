"""Our workbook has the rows of our CSV on one sheet, and names and breaks on another."""

from movesmith.formats import workbook
from movesmith.formats.entry_cells import is_ticked
from movesmith.formats.own import own_csv
from movesmith.formats.sheet import Sheet, heading_key, records, whole_number
from movesmith.models.entrants import Entrant
from movesmith.models.errors import InputError, place
from movesmith.models.movement import Movement, with_changes
from movesmith.models.shape import DIRECTIONS

_HEADINGS = ("detail", "value", "section", "direction", "number")
_KNOWN_OF_ENTRANTS = ("strength", "side", "stationary")  # more headings, if any of these is known


def write(movement: Movement) -> bytes:
    """Return a workbook with the sheets Seatings and Details."""
    details: list[list[float | str]] = [list(_HEADINGS), ["name", movement.name]]
    details += [["break after round", after] for after in movement.breaks]
    if movement.meetings > 1:
        details.append(["meetings", movement.meetings])
    if movement.pivot:
        details.append(["pivot", "yes"])
    details += [
        ["entrant", each.name, each.section, each.direction or "", each.number, *_known_of(each)]
        for each in movement.entrants
    ]
    if any(map(_known_of, movement.entrants)):
        details[0] += _KNOWN_OF_ENTRANTS
    return workbook.write_workbook({"Seatings": own_csv.rows(movement), "Details": details})


def _known_of(entrant: Entrant) -> list[float | str]:
    if entrant.strength is None and not entrant.side and not entrant.stationary:
        return []
    strength = "" if entrant.strength is None else entrant.strength
    return [strength, entrant.side, "yes" if entrant.stationary else ""]


def is_details(sheet: Sheet) -> bool:
    """Say whether a sheet is the one that has our names and breaks."""
    return tuple(map(heading_key, sheet[0].cells[: len(_HEADINGS)])) == _HEADINGS


def with_details(movement: Movement, sheet: Sheet) -> Movement:
    """Return the movement with what the sheet of details says of it."""
    name = movement.name
    seen = set()
    breaks = []
    entrants = []
    columns = {each: each for each in (*_HEADINGS, *_KNOWN_OF_ENTRANTS)}
    for row, record in records(sheet, columns, _HEADINGS):
        with place(f"line {row.line}"):
            detail = heading_key(record["detail"])
            if detail in seen and detail in ("meetings", "pivot"):
                raise InputError(f"{detail} is given twice. Remove one.")
            seen.add(detail)
            match detail:
                case "name":
                    name = record["value"]
                case "breakafterround":
                    breaks.append(whole_number("the round", record["value"]))
                case "meetings":
                    movement = with_changes(
                        movement, meetings=whole_number("meetings", record["value"])
                    )
                case "pivot":
                    answer = heading_key(record["value"])
                    if answer not in ("yes", "no"):
                        raise InputError(f"pivot must be yes or no, not {record['value']!r:.40}.")
                    movement = with_changes(movement, pivot=answer == "yes")
                case "entrant":
                    entrants.append(_entrant(record))
                case _:
                    raise InputError(
                        "a detail must be name, break after round, meetings, pivot or entrant."
                    )
    # --kind and --winners can change who the entrants are.
    entrants = [each for each in entrants if bool(each.direction) == (movement.winners == 2)]
    return with_changes(movement, name=name, breaks=tuple(breaks), entrants=tuple(entrants))


def _entrant(record: dict[str, str]) -> Entrant:
    direction = next((way for way in DIRECTIONS if way == record["direction"].upper()), None)
    if record["direction"] and not direction:
        raise InputError(f"direction must be NS, EW or empty, not {record['direction']!r:.40}.")
    return Entrant(
        section=whole_number("section", record["section"]),
        number=whole_number("number", record["number"]),
        direction=direction,
        name=record["value"],
        strength=_strength(record.get("strength", "")),
        side=record.get("side", ""),
        stationary=is_ticked(record.get("stationary", "")),
    )


def _strength(cell: str) -> float | str | None:
    try:
        return float(cell)
    except ValueError:  # `Entrant` refuses whatever is not a stratum's letter.
        return cell.upper() or None
