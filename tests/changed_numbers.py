"""Change the numbers in our own calls one at a time, to see that each of them is checked."""

import re

from movesmith import InputError, export, read_entries, verify


def numbers_in_the_calls(text, format):
    """Return each number of a text's instructions, or of a file of calls but its title."""
    start, end = text.index("\n"), len(text.partition("Rounds already played")[0])
    if format == "text":
        start = re.search("^(For se|Set-out)", text, re.MULTILINE).start()
        end = text.index("\nIn the room\n")
    return list(re.compile(r"\d+").finditer(text, start, end))


def unnoticed_changes(movement, format, chance, most=None):
    """Yield the line of each change after which the file still reads as the same valid movement."""
    text = export(movement, format).content.decode()
    numbers = numbers_in_the_calls(text, format)
    for number in chance.sample(numbers, min(most or len(numbers), len(numbers))):
        other = abs(int(number[0]) + chance.choice([-1, 1, 1, 2]))
        changed = f"{text[: number.start()]}{other}{text[number.end() :]}"
        try:
            (entry,) = read_entries("calls.txt", content=changed.encode())
        except InputError:
            continue
        read = entry.movement
        is_the_same = (read.seatings, read.meetings) == (movement.seatings, movement.meetings)
        if is_the_same and read.breaks == movement.breaks and verify(read).valid:
            line = changed.splitlines()[changed.count("\n", 0, number.start())]
            yield f"{number[0]} to {other}: {line}"
