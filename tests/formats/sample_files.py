"""These are small files in several formats, which more than one test module reads."""

from builders import cards, seats, whist

WHIST_3 = "Three teams\n5,3,6,2,2\n1,3,2,1,2,3\n2,1,3,2,3,1\n3,2,1,3,1,2\n"
ASC = "4 2 3 3 0\n1-2 A 3-4 A\n1-3 B 4-2 B\n1-4 C 2-3 C\n"
WHIST = "7 teams\n\n6 rounds of 2 boards. 14 boards in circulation.\nSet out 2 boards per table.\n"
USUAL = "For each round, EW go down 2 tables, boards go down one table.\n"
CALLS = [(2, 4), (-1, -2), (-2, -4), (-1, -2), (-1, -3), *[(-1, -2)] * 5]


def jeanie(movement, type_=11, switched=0):
    """Return a Jeanie file, in which one round may be marked as arrow-switched."""
    head = f'0000\t"A name"\t{type_}\t"Some ","words"\t{movement.tables}\t{movement.rounds}\t1\t2'
    rows = [
        f"{r:02}{t:02}\t{r}\t{t}\t{ns}\t{ew}\t{last // 2}\t{'T' if r == switched else 'F'}\t"
        for r, t, ns, ew, _, last in seats(movement)
    ]
    return "\r\n".join([head, '0001\t1\t"N-S stay"', "0100\t1\t5\t", *rows])


def call_table(remove="3, 6, 9, 12, 15, 18, 21, 24, 27, 30, 33 and 36", calls=CALLS):
    """Return an Incomplete American Whist for 12 teams, as a table of calls."""

    def step(up):
        return f"{'Up' if up > 0 else 'Down'} {abs(up)} tables"

    rows = [f"{n}\t{step(boards)}\t{step(ew)}" for n, (boards, ew) in enumerate(calls)]
    rows[4] += f" and remove boards {remove}"
    return (
        "12 teams\n\n4 rounds of 3 boards, then 6 rounds of 2 boards.\n"
        "Set out 3 boards per table.\n\n"
        "After round\tBoards\tEW\n" + "\n".join(rows) + "\n10\t\tGo home and score\n"
    )


def with_footer(footer, table=3):
    """Return the cards for 7 teams, with these words at the foot of one."""
    before, after = cards(whist(7)).split(f"\nTable {table + 1}\n")
    return f"7 teams\n{before}{footer}\n\nTable {table + 1}\n{after}"
