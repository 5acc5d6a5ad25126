"""Say why a pairs family has no member for a turnout and rounds that it seems to be for.

Each function yields whole sentences, which follow the list of the rounds that the family does have.
"""

from collections.abc import Iterator

from movesmith.catalogue import pairs
from movesmith.catalogue.turnouts import FEWEST_ROVER_ROUNDS, FullTables
from movesmith.models.words import count


def mitchell(entrants: int, rounds: int) -> Iterator[str]:
    tables = (entrants + 1) // 2
    if tables % 2 == 0 and rounds <= tables:
        where = f"On {tables} tables"
        if entrants % 2:
            where = f"With a phantom they take {tables} tables, where"
        yield (
            f"{where} EW would meet their first boards again in round {tables // 2 + 1}. "
            "A Skip Mitchell or a Share-and-relay Mitchell avoids that."
        )
    if entrants == 2 * rounds + 1 and rounds % 6 == 3:
        # A route is a placing of queens on a torus, which falls two short where 3 divides its side.
        yield (
            f"With a rover they take {rounds} tables, and the rover would have to meet the same "
            "opponents or boards twice, sit out twice, or make another pair sit out twice."
        )
    else:
        yield from _rover(pairs.mitchell, entrants, rounds)


def skip_mitchell(entrants: int, rounds: int) -> Iterator[str]:
    if any(pairs.mitchell((entrants + 1) // 2, rounds)):
        yield f"For {count(rounds, 'round')} a plain Mitchell will do."


def share_mitchell(entrants: int, rounds: int) -> Iterator[str]:
    yield from skip_mitchell(entrants, rounds)
    yield from _rover(pairs.share_mitchell, entrants, rounds)


def bowman(entrants: int, rounds: int) -> Iterator[str]:
    tables = (entrants + 1) // 2
    if tables % 2 and rounds == tables - 3 and rounds >= 3:
        yield _extra_table(tables, rounds)
    yield from _rover(pairs.bowman, entrants, rounds)


def web(entrants: int, rounds: int) -> Iterator[str]:
    tables = (entrants + 1) // 2
    if pairs.needs_extra_table(tables, rounds) and 3 <= rounds < tables:
        yield _extra_table(tables, rounds)
    yield from _rover(pairs.web, entrants, rounds)


def _extra_table(tables: int, rounds: int) -> str:
    return (
        f"On {tables} tables, {rounds} rounds need an extra table and an EW pair who rove, "
        "and the catalogue has no way to arrange that."
    )


def _rover(full_tables: FullTables, entrants: int, rounds: int) -> Iterator[str]:
    """Say so if the family would serve one pair fewer, and lacks only the rover's route."""
    tables = entrants // 2
    if entrants % 2 == 0 or not any(full_tables(tables, rounds)):
        return
    if rounds < FEWEST_ROVER_ROUNDS:
        yield f"A rover on {tables} tables needs {FEWEST_ROVER_ROUNDS} rounds or more."
    else:
        yield f"The catalogue has no route for a rover on {tables} tables in {rounds} rounds."
