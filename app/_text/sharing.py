"""Say which tables share boards, and how, for the summary, the calls and the cards."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from math import ceil

from movesmith.formats.calls import phrases, slots
from movesmith.models.check.sharing import pools
from movesmith.models.movement import Movement
from movesmith.models.words import listed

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


def starting_boards(boards: Sequence[int], tables: int, *, is_a_match: bool = False) -> list[int]:
    """Return the board that each of so many tables plays first, from the lowest table up.

    The second of two tables starts with the last board, unless they are the tables of one match,
    which swap half way. Three or more start evenly spaced.
    """
    if tables == 2 and not is_a_match:
        return [boards[0], boards[-1]]
    return [boards[ceil(place * len(boards) / tables) % len(boards)] for place in range(tables)]


def where_sharers_start(movement: Movement, number: int, *, fewest: int) -> list[str]:
    """Say which board each table starts on, where at least so many share and all play one set."""
    seatings = movement.in_round(number)
    if len({each.boards for each in seatings}) != 1 or any(each.part for each in seatings):
        return []
    sizes = {len(group) for group in shared_tables(movement, number) if len(group) >= fewest}
    return [
        f"Where {size} tables share, they start on boards "
        f"{listed(map(str, starting_boards(seatings[0].boards, size)))}, lowest table first."
        for size in sorted(sizes, reverse=True)
    ]


def how_to_share(tables: int, boards: int, *, is_a_match: bool = False) -> str:
    """Say how so many tables share so many boards. Two of them may be the tables of one match."""
    if tables > 2:
        return phrases.SHARE_AMONG_MORE()
    if boards == 2:
        return phrases.SHARE_TWO_BOARDS()
    return phrases.SWAP_HALF_WAY() if is_a_match else phrases.SHARE_BETWEEN_TWO()
