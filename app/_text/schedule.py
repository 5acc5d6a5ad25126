"""List the schedule as plain text, with rounds side by side. `verify` can read it back."""

from collections.abc import Iterable

from movesmith._text.event_words import number_on_card
from movesmith._text.layout import WIDTH, stacked
from movesmith.formats.calls.listing import (
    BREAK_AFTER,
    PART_LETTERS,
    PLAYED_UP_TO,
    VOID_KEY,
    VOID_MARK,
)
from movesmith.models.check.sharing import copies_named
from movesmith.models.movement import Movement, Seating, numbers_at, once_per_movement
from movesmith.models.sessions import split_into_sessions
from movesmith.models.words import span

GAP = "    "


def schedule(event: Movement) -> list[str]:
    """Return the lines of the listing, session by session and section by section."""
    sessions = [_session_lines(each) for each in split_into_sessions(event)]
    if len(sessions) == 1:
        return sessions[0]
    return stacked([f"  Session {number}", "", *lines] for number, lines in enumerate(sessions, 1))


def table_label(seating: Seating) -> str:
    """Return the table's number, with 'a' or 'b' for the parts of a triangle."""
    return f"{seating.table}{PART_LETTERS[seating.part]}"


def _session_lines(movement: Movement) -> list[str]:
    sections = sorted({seating.section for seating in movement.seatings})
    blocks = []
    if movement.history:
        blocks.append([f"  {PLAYED_UP_TO} {movement.history}"])
    for section in sections:
        if sections != [1]:
            blocks.append([f"  Section {section}"])
        side_by_side: list[list[Seating]] = []
        for number in range(1, movement.rounds + 1):
            seatings = [each for each in movement.in_round(number) if each.section == section]
            if not seatings:
                continue
            if side_by_side and not _can_go_beside(movement, side_by_side, seatings):
                blocks.append(_block(movement, side_by_side))
                side_by_side = []
            side_by_side.append(seatings)
        blocks.append(_block(movement, side_by_side))
    if any(each.void for each in movement.seatings):
        blocks.append([f"  {VOID_KEY}"])
    return stacked(blocks)


def _numbers(seating: Seating) -> tuple[int, ...]:
    if seating.ns_pair:
        ns = number_on_card(seating.ns, seating.ns_pair)
        return ns, number_on_card(seating.ew, seating.ew_pair)
    return numbers_at(seating)


def _boards(seating: Seating) -> str:
    boards = span(seating.first_board, seating.last_board)
    return boards + VOID_MARK if seating.void else boards


def _can_go_beside(
    movement: Movement, rounds: list[list[Seating]], seatings: list[Seating]
) -> bool:
    """Return whether one more round has the same tables, fits the page and follows no break."""
    if list(map(table_label, seatings)) != list(map(table_label, rounds[0])):
        return False
    fits = max(map(len, _block(movement, [*rounds, seatings]))) <= WIDTH
    return fits and rounds[-1][0].round not in movement.breaks


@once_per_movement
def _widths(movement: Movement) -> tuple[int, int]:
    """Return the widths of a column of pairs and of a column of boards, headings included."""
    pairs = max(len(str(max(_numbers(each)))) for each in movement.seatings)
    boards = max(len(_boards(each)) for each in movement.seatings)
    return max(pairs, len("NS")), max(boards, len("Boards"))


def _block(movement: Movement, rounds: list[list[Seating]]) -> list[str]:
    """Return the lines of some rounds, side by side, that all have the same tables."""
    with_copy = copies_named(movement) > 1
    pair_width, boards_width = _widths(movement)

    def cell(seated: Iterable[object], boards: str, copy: object) -> str:
        seats = " ".join(f"{each:>{pair_width}}" for each in seated)
        text = f"{seats}  {boards:<{boards_width}}"
        return f"{text} {copy:<4}" if with_copy else text

    heading = cell(movement.shape.initials, "Boards", "Copy")
    rows = [
        ["     ", *(f"Round {each[0].round}".ljust(len(heading)) for each in rounds)],
        ["Table", *(heading for _ in rounds)],
    ]
    for at_table in zip(*rounds, strict=True):
        cells = [cell(_numbers(s), _boards(s), s.copy) for s in at_table]
        rows.append([f"{table_label(at_table[0]):>5}", *cells])
    lines = [f"  {GAP.join(row)}".rstrip() for row in rows]
    last = rounds[-1][0].round
    if last in movement.breaks:
        lines += ["", f"  {BREAK_AFTER} {last}"]
    return lines
