"""Say which tables share boards, and how, for the summary, the calls and the cards."""

from collections import defaultdict
from collections.abc import Iterable

from movesmith.formats.calls import phrases, slots
from movesmith.models.check.sharing import pools
from movesmith.models.movement import Movement

Groups = tuple[tuple[int, ...], ...]  # each is the tables that share one set


def shared_tables(movement: Movement, number: int) -> Groups:
    """Return the groups of tables that share boards as that round starts."""
    at_the_start = (each for each in movement.in_round(number) if each.part < 2)
    return tuple(pool.tables for pool in pools(at_the_start) if len(pool.tables) > 1)


def sharers_in_words(groups: Groups) -> str:
    """Return a phrase such as '1 with 7, 2 with 8 and 9'."""
    return slots.GROUPS.write(groups)


def groups_of(shares: Iterable[tuple[int, int]]) -> Groups:
    """Gather shares, each a table and its holder, into groups that have the holder first."""
    sharers = defaultdict(list)
    for table, holder in sorted(shares):
        sharers[holder].append(table)
    return tuple((holder, *tables) for holder, tables in sorted(sharers.items()))


def how_to_share(tables: int, boards: int, *, is_a_match: bool = False) -> str:
    """Say how so many tables share so many boards. Two of them may be the tables of one match."""
    if tables > 2:
        return phrases.SHARE_AMONG_MORE()
    if boards == 2:
        return phrases.SHARE_TWO_BOARDS()
    return phrases.SWAP_HALF_WAY() if is_a_match else phrases.SHARE_BETWEEN_TWO()
