"""These functions set one movement out as many publishers would, and save it in many kinds of file.

A layout returns rows of cells, in which every number is one that matters. Add a new one to
`LAYOUTS`, and the tests read it from each kind of file, and with one cell changed.
"""

import io
from itertools import groupby, zip_longest


def by_table(movement):
    """Return each table's number, with its seatings."""
    seatings = sorted(movement.seatings, key=lambda each: each.table)
    return [(table, list(its)) for table, its in groupby(seatings, lambda each: each.table)]


def by_round(movement):
    """Return each round's number, with its seatings."""
    return [(number, movement.in_round(number)) for number in range(1, movement.rounds + 1)]


def boards(seating, to="-"):
    return f"{seating.first_board}{to}{seating.last_board}"


def set_letter(seating):
    return "ABCDEFGHIJKLM"[(seating.first_board - 1) // len(seating.boards)]


def table_cards(movement):
    """Yield each table's card, as a label, the headings and then the rows."""
    for table, seatings in by_table(movement):
        rows = [[s.round, s.ns, s.ew, boards(s)] for s in seatings]
        yield [[f"Table {table}"], ["Round", "NS", "EW", "Boards"], *rows]


def two_abreast(cards):
    """Return the rows of cards that are four cells wide, in twos with an empty column between."""
    rows = []
    for start in range(0, len(cards), 2):
        for halves in zip_longest(*cards[start : start + 2], fillvalue=[]):
            rows.append([cell for half in halves for cell in padded(half, 5)])
    return rows


def padded(row, width):
    return [*row, *[""] * (width - len(row))]


def routes(movement):
    """Yield each pair, with its seating, its seat and its opponents in each round."""
    for pair in sorted(each.number for each in movement.entrants):
        seatings = [s for s in movement.seatings if pair in (s.ns, s.ew)]
        yield pair, [(s, "NS", s.ew) if s.ns == pair else (s, "EW", s.ns) for s in seatings]


def cards_side_by_side(movement):
    return two_abreast(list(table_cards(movement)))


def headings_in_another_order(movement):
    rows = []
    for table, seatings in by_table(movement):
        rows += [[f"Howell - Table No. {table}"], ["Bds", "Vul", "East/West", "North/South", "Rd"]]
        rows += [[boards(s, " thru "), "Love", s.ew, s.ns, s.round] for s in seatings]
    return rows


def labels_at_the_foot(movement):
    return [row for label, *rest in table_cards(movement) for row in (*rest, label)]


def no_headings(movement):
    return [row for label, _, *rest in table_cards(movement) for row in (label, *rest)]


def no_headings_or_labels(movement):
    seatings = sorted(movement.seatings, key=lambda each: each.table)
    return [[s.table, s.round, s.ns, s.ew, boards(s)] for s in seatings]


def blanks_repeat(movement):
    rows = [["Round", "Table", "NS", "EW", "Boards"]]
    for s in movement.seatings:
        rows.append([s.round if s.table == 1 else "", s.table, s.ns, s.ew, boards(s)])
    return rows


def row_for_each_board(movement):
    rows = [["Round", "Table", "NS", "EW", "Board", "Result"]]
    for s in movement.seatings:
        rows.append([s.round, s.table, s.ns, s.ew, s.first_board, ""])
        rows += [["", "", "", "", board, ""] for board in s.boards[1:]]
    return rows


def stacked_headings(movement):
    return [
        ["", "", "Pair", "Pair", "Boards", "Boards"],
        ["Rd", "Tbl", "NS", "EW", "From", "To"],
        *([s.round, s.table, s.ns, s.ew, s.first_board, s.last_board] for s in movement.seatings),
    ]


def guide_cards(movement):
    cards = []
    for pair, route in routes(movement):
        rows = [[s.round, f"{s.table}{seat}", opponents, boards(s)] for s, seat, opponents in route]
        cards.append([[f"Pair {pair}"], ["Round", "Table", "Opponents", "Boards"], *rows])
    return two_abreast(cards)


def guide_cards_without_opponents(movement):
    rows = []
    for pair, route in routes(movement):
        rows += [[f"Pair {pair}"], ["Round", "Table", "Seat", "Boards"]]
        rows += [[s.round, s.table, seat[0], boards(s)] for s, seat, _ in route]
    return rows


def grid(movement):
    rows = [["Round", *(f"Table {table}" for table, _ in by_table(movement))]]
    for number, seatings in by_round(movement):
        rows.append([number, *(f"{s.ns}v{s.ew} ({boards(s)})" for s in seatings)])
    return rows


def grid_with_a_key(movement):
    rows = [["Table \\ Round", *range(1, movement.rounds + 1)]]
    for table, seatings in by_table(movement):
        rows.append([table, *(f"{s.ns}-{s.ew} {set_letter(s)}" for s in seatings)])
    key = sorted({f"{set_letter(s)} = {boards(s)}" for s in movement.seatings})
    return [*rows, [], key]


def grid_of_stacked_lines(movement):
    rows = [["", *(f"Round {number}" for number, _ in by_round(movement))]]
    for table, seatings in by_table(movement):
        rows.append([f"Table {table} NS", *(s.ns for s in seatings)])
        rows.append(["EW", *(s.ew for s in seatings)])
        rows.append(["Boards", *map(boards, seatings)])
    return rows


def cards_on_their_sides(movement):
    rows = []
    for label, *rest in table_cards(movement):
        rows += [label, *map(list, zip(*rest, strict=True))]
    return rows


def a_grid_for_each_part(movement):
    parts = {"NS pairs": lambda s: s.ns, "EW pairs": lambda s: s.ew, "Boards": boards}
    rows = []
    for title, cell in parts.items():
        rows += [[], [title], ["Round", *(f"T{table}" for table, _ in by_table(movement))]]
        rows += [[number, *map(cell, seatings)] for number, seatings in by_round(movement)]
    return rows


def rounds_inline(movement):
    rows = []
    for number, seatings in by_round(movement):
        tables = "; ".join(f"{s.ns} v {s.ew} (boards {boards(s)})" for s in seatings)
        rows.append([f"Round {number}: {tables}"])
    return rows


def typed_cards(movement, template):
    """Return table cards on which each row is one line, made from the template."""
    rows = []
    for table, seatings in by_table(movement):
        rows.append([f"Table {table}"])
        rows += [[template.format(s=s, boards=boards(s))] for s in seatings]
    return rows


def typed_in_full(movement):
    return typed_cards(movement, "Round {s.round}: NS {s.ns} v EW {s.ew}, boards {boards}")


def typed_in_short(movement):
    return typed_cards(movement, "Rd {s.round} N/S {s.ns} E/W {s.ew} Bds {boards}")


LAYOUTS = {
    layout.__name__: layout
    for layout in (
        cards_side_by_side,
        headings_in_another_order,
        labels_at_the_foot,
        no_headings,
        no_headings_or_labels,
        blanks_repeat,
        row_for_each_board,
        stacked_headings,
        guide_cards,
        guide_cards_without_opponents,
        grid,
        grid_with_a_key,
        grid_of_stacked_lines,
        cards_on_their_sides,
        a_grid_for_each_part,
        rounds_inline,
        typed_in_full,
        typed_in_short,
    )
}


def as_tabs(rows):
    return "\n".join("\t".join(map(str, row)) for row in rows).encode()


def as_spaces(rows):
    width = max((len(str(cell)) for row in rows if len(row) > 1 for cell in row), default=0)
    return "\n".join("".join(f"{cell:<{width + 2}}" for cell in row) for row in rows).encode()


def as_html(rows):
    body = "".join("<tr>" + "".join(f"<td>{cell}</td>" for cell in row) + "</tr>\n" for row in rows)
    return f"<html><body><table>{body}</table></body></html>".encode()


def as_workbook(rows):
    import openpyxl

    book = openpyxl.Workbook()
    for row in rows:
        book.active.append([None, *row])
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


def as_word(rows):
    import docx

    document = docx.Document()
    table = document.add_table(0, max(map(len, rows)))
    for row in rows:
        for cell, value in zip(table.add_row().cells, row, strict=False):
            cell.text = str(value)
    content = io.BytesIO()
    document.save(content)
    return content.getvalue()


def as_pdf(rows):
    import typst

    width = max(map(len, rows))
    cells = "".join(f'"{cell}",' for row in rows for cell in padded(row, width))
    cells = cells.replace("\\", "\\\\")
    page = "#set page(width: auto, height: auto, footer: context counter(page).display())"
    return typst.compile(f"{page}\n#table(columns: {width}, stroke: none, {cells})".encode())


TEXT_FILES = (as_tabs, as_spaces, as_html)
PACKED_FILES = (as_workbook, as_word, as_pdf)
