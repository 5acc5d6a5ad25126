"""The schedule as a listing, with rounds side by side. `verify` reads it back."""

from collections.abc import Iterable

from movesmith._text.layout import WIDTH, stacked
from movesmith.models.check.sharing import copies_named
from movesmith.models.movement import Movement, Seating, derived, numbers_at
from movesmith.models.sections import as_pairs, sessions_apart
from movesmith.models.shape import shape_of
from movesmith.models.words import span

GAP = "    "


def schedule(event: Movement) -> list[str]:
    sessions = [_session(each) for each in sessions_apart(as_pairs(event))]
    titled = ([f"  Session {number}", "", *lines] for number, lines in enumerate(sessions, 1))
    return stacked(titled) if sessions[1:] else sessions[0]


def _session(movement: Movement) -> list[str]:
    sections = sorted({seating.section for seating in movement.seatings})
    blocks = []
    for section in sections:
        blocks += [[f"  Section {section}"]] if len(sections) > 1 else []
        rounds: list[list[Seating]] = []
        for number in range(1, movement.rounds + 1):
            seatings = [each for each in movement.in_round(number) if each.section == section]
            if seatings and rounds and not _beside(movement, rounds, seatings):
                blocks.append(_block(movement, rounds))
                rounds = []
            rounds += [seatings] if seatings else []
        blocks += [_block(movement, rounds)] if rounds else []
    return stacked(blocks)


def table_label(seating: Seating) -> str:
    """A triangle's tables have parts a and b."""
    return f"{seating.table}{('', 'a', 'b')[seating.part]}"


def _beside(movement: Movement, rounds: list[list[Seating]], seatings: list[Seating]) -> bool:
    if list(map(table_label, seatings)) != list(map(table_label, rounds[0])):
        return False
    fits = max(map(len, _block(movement, [*rounds, seatings]))) <= WIDTH
    return fits and rounds[-1][0].round not in movement.breaks


@derived
def _widths(movement: Movement) -> tuple[int, int]:
    """Of a pair's number, and of a set's boards."""
    digits = max(len(str(max(numbers_at(each)))) for each in movement.seatings)
    return digits, max(len(span(each.first_board, each.last_board)) for each in movement.seatings)


def _block(movement: Movement, rounds: list[list[Seating]]) -> list[str]:
    copies = copies_named(movement) > 1
    digits, wide = _widths(movement)

    def cell(seated: Iterable[object], boards: str, copy: object) -> str:
        seats = " ".join(f"{each:>{max(digits, 2)}}" for each in seated)
        text = f"{seats}  {boards:<{max(wide, 6)}}"
        return f"{text} {copy:<4}" if copies else text

    heading = cell(shape_of(movement).initials, "Boards", "Copy")
    rows = [
        ["     ", *(f"Round {each[0].round}".ljust(len(heading)) for each in rounds)],
        ["Table", *[heading] * len(rounds)],
        *(
            [
                f"{table_label(at_table[0]):>5}",
                *(cell(numbers_at(s), span(s.first_board, s.last_board), s.copy) for s in at_table),
            ]
            for at_table in zip(*rounds, strict=True)
        ),
    ]
    lines = [f"  {GAP.join(row)}".rstrip() for row in rows]
    last = rounds[-1][0].round
    return [*lines, *(["", f"  Score break after round {last}"] if last in movement.breaks else [])]
