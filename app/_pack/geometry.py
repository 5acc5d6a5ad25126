"""Does the geometry of a room plan, in units of the distance between the two nearest tables.

A spot is a complex number, so that spots can be added, scaled and turned.
"""

import cmath
from collections.abc import Collection, Iterable, Iterator
from itertools import combinations, product
from math import ceil, inf, pi

Spot = complex  # x across, y down
Controls = tuple[Spot, Spot]  # of a cubic Bezier curve

TABLE = 0.27  # half a table's side
STAND = 0.17  # a stand's radius
GAP = 0.05  # between a line's end and what it points at
ELBOW_ROOM = 0.79  # between a stand and anything else
BENDS = (0, 0.3, 0.5, 0.7)  # how far the middle of a line may be pushed to one side
WIDE_BENDS = (1, 1.4, 2)
SHORT_LINE = 2.5
TWO_ROWS = 12  # tables; more stand round the walls
WIDEST = 30  # units, unless there are more tables than that
AISLE = 1.6  # between two rows of tables


def circuit(tables: int, *, two_rows: bool = False) -> list[Spot]:
    """Return spots for the tables, clockwise round the room, so that the last is near the first."""
    half = ceil(tables / 2)
    if two_rows or tables <= TWO_ROWS:
        along = [complex(x, 0) for x in range(half)]
        back = [complex(x, AISLE) for x in reversed(range(half))]
        return [*along, *back][:tables]
    deep = half // 3
    wide = half - deep
    two_walls = [complex(x, 0) for x in range(wide)] + [complex(wide, y) for y in range(deep)]
    opposite = [complex(wide, deep) - spot for spot in two_walls]
    return [*two_walls, *opposite][:tables]


def table_spacing(spots: Collection[Spot]) -> float:
    """Return the distance between the two nearest spots, which is a plan's unit.

    In a very uneven room it is longer, so that some tables overlap rather than all shrink to dots.
    """
    apart = [abs(one - other) for one, other in combinations(spots, 2) if one != other]
    return max(min(apart), max(apart) / max(len(spots), WIDEST)) if apart else 1


def bounds(spots: Collection[Spot], margin: Spot) -> tuple[Spot, Spot]:
    """Return the top left and bottom right corners of a frame round the spots."""
    xs = [spot.real for spot in spots]
    ys = [spot.imag for spot in spots]
    return complex(min(xs), min(ys)) - margin, complex(max(xs), max(ys)) + margin


def free_spot(near: Spot, taken: Collection[Spot], clearance: float = ELBOW_ROOM) -> Spot:
    """Return the nearest spot with room round it, preferring the walls to the middle."""
    middle = sum(taken) / len(taken)
    reach = 0.0
    while True:
        ring = (near + cmath.rect(reach, turn * pi / 4) for turn in range(8))
        free = [spot for spot in ring if all(abs(spot - each) >= clearance for each in taken)]
        if free:
            return max(free, key=lambda spot: round(abs(spot.imag - middle.imag), 6))
        reach += 0.2


class Router:
    """A Router draws lines that keep clear of the furniture, and of each other's tracks.

    `sizes` gives half the width of what stands on each spot.
    """

    def __init__(self, sizes: dict[Spot, float], *, may_go_wide: bool = True) -> None:
        self.sizes = sizes
        self.wide_bends = WIDE_BENDS if may_go_wide else ()
        self.middle = sum(sizes) / len(sizes)
        self.tracks: set[frozenset[tuple[Spot, ...]]] = set()

    def line(self, start: Spot, end: Spot) -> list[Spot]:
        """Return the points of a line, or none if the two are too close for a line between them."""
        if start == end:
            return []
        controls = self._clearest_curve(start, end)
        self.tracks.add(_track(start, controls, end))
        points = [
            point
            for point in _curve(start, controls, end, steps=ceil(30 + 12 * abs(end - start)))
            if all(_square_distance(point, spot) > self.sizes[spot] + GAP for spot in (start, end))
        ]
        return points if len(points) > 1 else []

    def _clearest_curve(self, start: Spot, end: Spot) -> Controls:
        """Return the straightest of the unused curves that touch the least furniture."""
        others = [spot for spot in self.sizes if spot not in (start, end)]
        best = start, end
        fewest_touched = inf
        for controls in self._curves_to_try(start, end):
            if _track(start, controls, end) in self.tracks:
                continue
            curve = _curve(start, controls, end)
            touched = sum(self._touches(curve, spot) for spot in _near(curve, others))
            if touched == 0:
                return controls
            if touched < fewest_touched:
                best, fewest_touched = controls, touched
        return best

    def _curves_to_try(self, start: Spot, end: Spot) -> Iterator[Controls]:
        """Yield curves, from straight to well bent.

        A short line bends towards the wall first, and a long one towards the middle.
        """
        way = end - start
        across = way / abs(way) * 1j
        sides = sorted(
            (across, -across),
            key=lambda side: abs(start + way / 2 + side - self.middle),
            reverse=abs(way) < SHORT_LINE,
        )

        def bowed(bends: Iterable[float], inset: Spot) -> Iterator[Controls]:
            # A cubic's middle moves three quarters as far as its two controls do.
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
    """Return a key for a curve that is the same in either direction."""
    points = tuple(complex(round(p.real, 6), round(p.imag, 6)) for p in (start, *controls, end))
    return frozenset((points, points[::-1]))


def _curve(start: Spot, controls: Controls, end: Spot, steps: int = 0) -> list[Spot]:
    """Return points along a cubic Bezier curve."""
    steps = steps or ceil(8 + 4 * min(abs(end - start), 20))
    first, second = controls
    return [
        (1 - t) ** 3 * start + 3 * t * (1 - t) * ((1 - t) * first + t * second) + t**3 * end
        for t in (step / steps for step in range(steps + 1))
    ]


def _near(curve: list[Spot], spots: Iterable[Spot]) -> Iterator[Spot]:
    """Return the spots that are near enough to a curve to be worth a closer look."""
    low, high = bounds(curve, 1 + 1j)
    return (s for s in spots if low.real < s.real < high.real and low.imag < s.imag < high.imag)


def _square_distance(one: Spot, other: Spot) -> float:
    """Return the distance along the longer axis, which suits square tables."""
    return max(abs(one.real - other.real), abs(one.imag - other.imag))
