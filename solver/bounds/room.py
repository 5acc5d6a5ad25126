"""What the room's graph alone rules out, for teams, whose NS pairs stay at their tables."""

from functools import lru_cache

from movesmith.models.room import Room
from movesmith.models.words import count, distance, numbered


@lru_cache(maxsize=64)
def stuck_pairs(room: Room, walk: float) -> str | None:
    """Every EW pair must change table, so the moves are a perfect matching (Hall's theorem)."""
    import networkx

    graph, tables = room.graph(walk), len(room.points)
    moves: networkx.Graph[int] = networkx.empty_graph(2 * tables)
    moves.add_edges_from((t, tables + u) for t in graph for u in graph[t])
    matching = networkx.bipartite.maximum_matching(moves, top_nodes=range(tables))
    crowd = [t for t in graph if t not in matching][:1]
    for table in crowd:  # grows, by whoever has taken a table that the crowd could use
        crowd += sorted({matching[tables + u] for u in graph[table]}.difference(crowd))
    if not crowd:
        return None
    reach, near = {u + 1 for t in crowd for u in graph[t]}, f"within {distance(walk)}"
    if not reach:
        return f"EW must change table every round, but table {crowd[0] + 1} has no other {near}."
    return (
        f"EW must change table every round, but the {len(crowd)} pairs leaving "
        f"{numbered('table', (t + 1 for t in crowd))} have only {count(len(reach), 'table')} "
        f"{near} to go to ({numbered('table', reach)})."
    )


@lru_cache(maxsize=64)
def smallest_island(room: Room, walk: float) -> set[int]:
    """The fewest tables, counting from 1, that no short walk joins to the rest."""
    import networkx

    graph = room.graph(walk)
    return {table + 1 for table in min(networkx.connected_components(graph), key=len)}


@lru_cache(maxsize=64)
def most_shares_in(room: Room, apart: float) -> int:
    """Tables that are all out of each other's reach need a set each."""
    import networkx

    graph = room.graph(apart)
    colours = networkx.greedy_color(graph, "independent_set")
    return len(graph) - list(colours.values()).count(0)
