"""Says which tables share boards in a round, for the summary, the calls and the cards."""

from movesmith.models.check.sharing import pools
from movesmith.models.movement import Movement
from movesmith.models.words import listed

Groups = tuple[tuple[int, ...], ...]  # each is the tables that share one set


def shared_tables(movement: Movement, number: int) -> Groups:
    """Return the groups of tables that share boards as that round starts."""
    at_the_start = (each for each in movement.in_round(number) if each.part < 2)
    return tuple(pool.tables for pool in pools(at_the_start) if len(pool.tables) > 1)


def without_table(groups: Groups, table: int) -> Groups:
    """Return the groups that still share when that table is left out."""
    rest = (tuple(each for each in group if each != table) for group in groups)
    return tuple(group for group in rest if len(group) > 1)


def sharers_in_words(groups: Groups) -> str:
    """Return a phrase such as '1 with 7, 2 with 8 and 9'."""
    return ", ".join(f"{first} with {listed(rest)}" for first, *rest in groups)
