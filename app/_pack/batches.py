"""Divides a large pack's contents into batches, which are typeset one after another.

Typst holds tens of kilobytes for each cell of a table until it has finished a document, so the
size of a batch decides the memory that is needed. Most packs for a club are one batch.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple, TypeVar

Contents = dict[str, Any]  # as `contents.py` gives it, or any record within that
Item = TypeVar("Item")

MOST_CELLS = 5000  # in a batch; benchmarks/pack_size.py shows the memory that this takes
CELLS_IN_A_NAME = 5  # what a name costs, since it is measured on each card and may wrap
_KEYS_OF_PIECES = ("fixtures", "sections", "late_slips", "announcement", "starting_lists", "cards")


class _Piece(NamedTuple):
    """A _Piece is some whole pages, which belong under one key of the contents."""

    key: str
    value: Any
    cells: int


def batches_of(contents: Contents) -> Iterator[Contents]:
    """Yield contents of the same form which, printed in turn, make the whole pack."""
    for pieces in _runs(_pieces_of(contents), lambda piece: piece.cells):
        batch: Contents = contents | {key: [] for key in _KEYS_OF_PIECES}
        for piece in pieces:
            batch[piece.key].append(piece.value)
        yield batch


def _pieces_of(contents: Contents) -> Iterator[_Piece]:
    """Yield the pieces in the order in which `pack.typ` prints them."""

    def pages(section: Contents, **part: Any) -> _Piece:
        empty: Contents = {"sheet": None, "plan": None, "listing": [], "matrix": []}
        return _Piece("sections", section | empty | part, _cells_in(part))

    for each in contents["fixtures"]:
        yield _Piece("fixtures", each, _cells_in(each))
    for section in contents["sections"]:
        if section["sheet"]:
            yield from (pages(section, sheet=each) for each in _sheets(section["sheet"]))
        if section["plan"]:
            yield pages(section, plan=section["plan"])._replace(cells=0)  # it is only drawn
    for each in contents["late_slips"]:
        yield _Piece("late_slips", each, _cells_in(each))
    for paragraph in contents["announcement"]:
        yield _Piece("announcement", paragraph, 0)
    for each in contents["starting_lists"]:
        yield _Piece("starting_lists", each, CELLS_IN_A_NAME * _cells_in(each))
    for section in contents["sections"]:
        yield from (pages(section, listing=each) for each in _runs(section["listing"], _cells_in))
        yield from (pages(section, matrix=[each]) for each in section["matrix"])
    for pile in contents["cards"]:
        for start in range(0, len(pile["cards"]), pile["per_page"]):
            cards = pile["cards"][start : start + pile["per_page"]]
            yield _Piece("cards", pile | {"cards": cards}, sum(map(_cells_on_card, cards)))


def _sheets(sheet: Contents) -> Iterator[Contents]:
    """Yield the director's sheet, in several parts if its tables of routes are very large."""
    if _cells_in(sheet["guides"]) <= MOST_CELLS:
        yield sheet
        return
    guides = []
    for guide in sheet["guides"]:
        guides.append(guide | {"grids": guide["grids"][:1]})
        guides += [{"title": "", "sentences": [], "grids": [grid]} for grid in guide["grids"][1:]]
    parts = list(_runs(guides, _cells_in))
    for index, part in enumerate(parts):
        names = sheet["names"] if part is parts[-1] else []
        yield sheet | {"guides": part, "names": names, "continued": index > 0}


def _runs(items: Iterable[Item], cells_in: Callable[[Item], int]) -> Iterator[list[Item]]:
    """Yield the items in order, in runs that have no more cells than a batch may."""
    run: list[Item] = []
    cells = 0
    for item in items:
        more = cells_in(item)
        if more and run and cells + more > MOST_CELLS:
            yield run
            run, cells = [], 0
        run.append(item)
        cells += more
    if run:
        yield run


def _cells_in(data: object) -> int:
    if isinstance(data, dict):
        return sum(map(_cells_in, data.values()))
    if isinstance(data, list | tuple):
        return sum(map(_cells_in, data))
    return 1


def _cells_on_card(card: Contents) -> int:
    cells = 0
    for row in card["rows"]:
        cells += len(row["cells"])
        cells += CELLS_IN_A_NAME * len([small for _, small in row["cells"] if small])
        if row["then"]:
            cells += CELLS_IN_A_NAME
    return cells
