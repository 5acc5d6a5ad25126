"""Say where the lines of a crossover go between its sessions."""

from collections import defaultdict

from movesmith.models.crossover import Line, lines_by_session
from movesmith.models.movement import Movement, itineraries, session_rounds
from movesmith.models.shape import Unit
from movesmith.models.words import numbered, sentence


def changes_of_line(event: Movement, session: int) -> list[str]:
    """Return sentences on who go where after that session. There are none after the last."""
    if not event.event.crossover or session == event.sessions:
        return []
    before, after = (lines_by_session(event).get(each, {}) for each in (session, session + 1))
    groups: dict[tuple[Line, Line, str], list[int]] = defaultdict(list)
    for pair in before.keys() & after.keys():
        if before[pair] != after[pair]:
            groups[before[pair], after[pair], pair.line].append(pair.number)
    said = []
    for (old, new, line), numbers in sorted(groups.items()):
        who = numbered(f"{line} pair".strip(), numbers)
        stay, go, sit = ("stays", "goes", "sits") if len(numbers) == 1 else ("stay", "go", "sit")
        if old.section == new.section:
            said.append(f"{who} {stay} in section {old.section}, but {sit} {new.direction}")
        else:
            where = f"from section {old.section} to section {new.section}"
            said.append(f"{who} {go} {where}" + ("" if line else f", and {sit} {new.direction}"))
    if not said:
        return []
    said[0] = f"after session {session}, {said[0]}"
    if any(before[pair] == after[pair] for pair in before.keys() & after.keys()):
        said.append("the others keep their section and their direction")
    return [sentence(each) for each in (*said, "everybody keeps their number")]


def next_seats(event: Movement, session: int) -> dict[Unit, str]:
    """Return a note for each pair who start the next session of a crossover in another line."""
    if not event.event.crossover or session == event.sessions:
        return {}
    before, after = (lines_by_session(event).get(each, {}) for each in (session, session + 1))
    first_round = session_rounds(event).get(session + 1, range(0)).start
    notes = {}
    for pair, line in after.items():
        if before.get(pair) == line:
            continue
        first = next(each for each in itineraries(event)[pair] if each.round >= first_round)
        seat = f"table {first.table} {line.direction}"
        if first.round > first_round:
            seat += f" in round {first.round - first_round + 1}, after sitting out"
        notes[pair] = (
            f"In session {session + 1} you play in section {line.section}, starting at {seat}. "
            "Keep your number."
        )
    return notes
