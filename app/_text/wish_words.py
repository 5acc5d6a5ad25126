"""Word a wish as the sentence that a director would say, for the page."""

from collections.abc import Sequence

from movesmith.models.words import numbered


def wish_as_demand(kind: str, people: Sequence[str], rounds: range, table: int) -> str:
    """Return a sentence such as 'NS 3 must stay at table 1'. Table 0 is any table."""
    when = numbered("round", rounds, 2) if rounds else ""
    if kind == "stay":
        return f"{people[0]} must stay at {f'table {table}' if table else 'one table'}"
    if kind == "away":
        return f"{people[0]} will miss {when}"
    if kind == "apart":
        return f"{people[0]} must not meet {people[1]}"
    return f"{people[0]} must meet {people[1]}" + (f" in {when}" if when else "")
