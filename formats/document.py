"""A club's document: prose, with movements somewhere in it."""

import re
from functools import partial

from movesmith.formats import cards
from movesmith.formats.hints import Hints, kind_in_words, settle
from movesmith.formats.lines import Line, plain_lines
from movesmith.formats.reconcile import reconcile, same_movement
from movesmith.models.movement import Movement

_TITLE = re.compile(
    r"\b(movement|whist|thurner|stagger|patton|mitchell|howell|\d+ teams)\b", re.IGNORECASE
)
LONGEST_TITLE = 70


def read(text: str, hints: Hints) -> list[Movement]:
    lines = plain_lines(text)
    groups: list[list[cards.Version]] = []
    for version in cards.versions(lines, hints.boards_per_round):
        if groups and same_movement(groups[-1][0], version):
            groups[-1].append(version)
        else:
            groups.append([version])
    movements: list[Movement] = []
    start = 0
    for group in groups:
        above = [line for line in lines if start < line.number < group[0].first_line]
        title = _title(above, opening=not movements)
        nearest_words = (title, "\n".join(line.text for line in above))
        words = next(filter(kind_in_words, nearest_words), "\n".join(line.text for line in lines))
        movements.append(reconcile(group, partial(settle, hints=hints, name=title, words=words)))
        start = group[-1].last_line
    return movements


def _title(above: list[Line], *, opening: bool) -> str:
    """A short line that names a movement: the document's first, or else the nearest."""
    texts = (line.text.strip(" ,;") for line in (*above[:opening], *reversed(above)))
    titles = (text for text in texts if len(text) <= LONGEST_TITLE and _TITLE.search(text))
    return next((text for text in titles if not text.endswith((".", ":"))), "")
