"""The geometry of a room plan, in units of the distance between the two nearest tables."""

import cmath
from collections.abc import Collection, Iterable, Iterator
from itertools import combinations, product
from math import ceil, pi

Spot = complex  # x across, y down
Controls = tuple[Spot, Spot]  # of a cubic Bezier curve

TABLE = 0.27  # half a table's side
STAND = 0.17  # a stand's radius
GAP = 0.05  # between a line's end and what it points at
ELBOW_ROOM = 0.79  # between a stand and anything else
BENDS, WIDE_BENDS = (0, 0.3, 0.5, 0.7), (1, 1.4, 2)
TWO_ROWS = 12  # tables; more stand round the walls
WIDEST = 30  # units, unless there are more tables than that
AISLE = 1.6


def circuit(tables: int, *, two_rows: bool = False) -> list[Spot]:
    """Clockwise round the room, so that the last table is near the first."""
    half = ceil(tables / 2)
    if two_rows or tables <= TWO_ROWS:
        return [
            complex(t, 0) if t < half else complex(2 * half - 1 - t, AISLE) for t in range(tables)
        ]
    deep = half // 3
    wide = half - deep
    walls = [complex(t, 0) for t in range(wide)] + [complex(wide, t) for t in range(deep)]
    return [*walls, *(complex(wide, deep) - spot for spot in walls)][:tables]


def table_spacing(spots: Collection[Spot]) -> float:
    """In a very uneven room some tables overlap, rather than all shrink to dots."""
    apart = [abs(one - other) for one, other in combinations(spots, 2) if one != other]
    return max(min(apart), max(apart) / max(len(spots), WIDEST)) if apart else 1


def bounds(spots: Collection[Spot], margin: Spot) -> tuple[Spot, Spot]:
    """The top left and bottom right corners of a frame round them."""
    xs, ys = [spot.real for spot in spots], [spot.imag for spot in spots]
    return complex(min(xs), min(ys)) - margin, complex(max(xs), max(ys)) + margin


def free_spot(near: Spot, taken: Collection[Spot], clearance: float = ELBOW_ROOM) -> Spot:
    """The nearest with room round it; the walls are better than the middle of the room."""
    middle = sum(taken) / len(taken)
    reach = 0.0
    while True:
        ring = (near + cmath.rect(reach, turn * pi / 4) for turn in range(8))
        if free := [spot for spot in ring if all(abs(spot - each) >= clearance for each in taken)]:
            return max(free, key=lambda spot: round(abs(spot.imag - middle.imag), 6))
        reach += 0.2


class Router:
    """Draws lines that keep clear of the furniture, and of each other's tracks."""

    def __init__(self, sizes: dict[Spot, float], *, may_go_wide: bool = True) -> None:
        self.sizes = sizes
        self.wide_bends = WIDE_BENDS if may_go_wide else ()
        self.middle = sum(sizes) / len(sizes)
        self.tracks: set[frozenset[tuple[Spot, ...]]] = set()

    def line(self, start: Spot, end: Spot) -> list[Spot]:
        """No points, where the two are too close for a line between them."""
        if start == end:
            return []
        others = [spot for spot in self.sizes if spot not in (start, end)]
        best: tuple[int, Controls] | None = None
        for controls in self._controls(start, end):
            if _track(start, controls, end) not in self.tracks:
                curve = _curve(start, controls, end)
                hits = sum(self._touches(curve, spot) for spot in _beside(curve, others))
                best = (hits, controls) if not best or hits < best[0] else best
                if not hits:
                    break
        controls = best[1] if best else (start, end)
        self.tracks.add(_track(start, controls, end))
        points = [
            point
            for point in _curve(start, controls, end, steps=ceil(30 + 12 * abs(end - start)))
            if all(_square_distance(point, spot) > self.sizes[spot] + GAP for spot in (start, end))
        ]
        return points if len(points) > 1 else []

    def _controls(self, start: Spot, end: Spot) -> Iterator[Controls]:
        """From straight to well bent; a short line bends to the wall first, a long one inwards."""
        way = end - start
        across = way / abs(way) * 1j
        sides = sorted(
            (across, -across),
            key=lambda side: abs(start + way / 2 + side - self.middle),
            reverse=abs(way) < 2.5,
        )

        def bowed(bends: Iterable[float], inset: Spot) -> Iterator[Controls]:
            for bend, side in product(bends, sides):
                yield start + inset + 4 / 3 * bend * side, end - inset + 4 / 3 * bend * side

        yield from bowed(BENDS, way / 3)
        for step in 1j * way.imag, way.real:  # out into the aisle, along it, and in again
            if 0 < abs(step) < abs(way):
                yield start + 0.65 * step, end - 0.65 * step
        yield from bowed(BENDS[2:], 0)
        yield from bowed(self.wide_bends, way / 3)

    def _touches(self, curve: Iterable[Spot], spot: Spot) -> bool:
        return any(_square_distance(point, spot) < self.sizes[spot] + GAP for point in curve)


def _track(start: Spot, controls: Controls, end: Spot) -> frozenset[tuple[Spot, ...]]:
    """The same in either direction."""
    points = tuple(complex(round(p.real, 6), round(p.imag, 6)) for p in (start, *controls, end))
    return frozenset((points, points[::-1]))


def _curve(start: Spot, controls: Controls, end: Spot, steps: int = 0) -> list[Spot]:
    steps = steps or ceil(8 + 4 * min(abs(end - start), 20))
    first, second = controls
    return [
        (1 - t) ** 3 * start + 3 * t * (1 - t) * ((1 - t) * first + t * second) + t**3 * end
        for t in (step / steps for step in range(steps + 1))
    ]


def _beside(curve: list[Spot], spots: Iterable[Spot]) -> Iterator[Spot]:
    """Those that are worth a closer look."""
    low, high = bounds(curve, 1 + 1j)
    return (s for s in spots if low.real < s.real < high.real and low.imag < s.imag < high.imag)


def _square_distance(one: Spot, other: Spot) -> float:
    return max(abs(one.real - other.real), abs(one.imag - other.imag))
