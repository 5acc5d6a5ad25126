"""An entrants sheet, however it was saved or typed, is read rightly or is refused with its line."""

import re

import pytest
from layouts import as_workbook
from openpyxl import Workbook
from openpyxl.styles import Font

from movesmith import InputError
from movesmith.formats.entry_sheet import entry_list_in, read_entry_list

FIELD = [
    ("Ann & Bob", 54.3, "Ash", True),
    ("Cy & Zoë", 61.0, "Bath", False),
    ("Ed & Flo", 48.5, "Ash", False),
    ("Guy & Hal", 50.0, "Bath", False),
]
PLAIN = """name,strength,side,stationary
Ann & Bob,54.3,Ash,yes
Cy & Zoë,61,Bath,no
Ed & Flo,48.5,Ash,
Guy & Hal,50,Bath,
"""
FOUR = "Ann & Bob\nCy & Di\nEd & Flo\nGuy & Hal\n"


def details(entries):
    return [(each.name, each.strength, each.side, each.stationary) for each in entries.rows]


def column(text, name):
    return [getattr(each, name) for each in entry_list_in(text).rows]


def under(heading, cells):
    """Return a sheet with a column of names, and another with these cells."""
    rows = map("\t".join, zip(["Aces", "Bees", "Cats", "Dogs"], cells, strict=False))
    return "\n".join([f"Name\t{heading}", *rows])


@pytest.mark.parametrize(
    "content",
    [
        PLAIN,
        PLAIN.encode("utf-8-sig"),
        PLAIN.encode("cp1252"),
        PLAIN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
        PLAIN.replace("\n", "\r"),
        "sep=;\n" + PLAIN.replace(",", ";").replace(".", ","),
        "Pairs,,,\nSpring Cup, 3 March,,\n,,,\n" + PLAIN.replace("\nEd", "\n,,,\nEd") + ",,,\n",
        PLAIN + "name,strength,side,stationary\n",
        PLAIN.replace(",", " | ").replace("\nAnn", "\n---|---|---|---\nAnn"),
        PLAIN.replace(",", "    "),
        PLAIN.replace("48.5,Ash", "48.5%, ASH ").replace("yes", "✓").replace(",no", ",-"),
        PLAIN.replace("name,strength,side,stationary", "Pair,NGS (%),Side,Cannot move?"),
        ",No.,Player 1,Player 2,Grade,Side,Static (Y/N)\n"
        ",1,Ann,Bob,54.3,Ash,X\n,2,Cy,Zoë,61,Bath,0\n"
        ",3,Ed,Flo,48.5,Ash,FALSE\n,4,Guy,Hal,50,Bath,n\n,5,,,,,FALSE\n",
        as_workbook([["Spring Cup"], [], ["Names", "Rating", "Side", "Fixed"], *map(list, FIELD)]),
    ],
    ids=range(14),
)
def test_one_field_saved_in_many_ways(saved, content):
    entries = read_entry_list(saved(content))
    assert (details(entries), entries.kind, entries.notes) == (FIELD, "pairs", ())


@pytest.mark.parametrize(
    ("text", "names", "kind"),
    [
        ("Aces\n3 No Trumps\nSmith, Bob", "Aces/3 No Trumps/Smith, Bob", None),
        ("Name\nSmith, Ann\nLee, Bo", "Smith, Ann/Lee, Bo", None),
        ("* Aces\n* Bees", "Aces/Bees", None),
        ("Player 1\nPlayer 2\nNorth", "Player 1/Player 2/North", None),
        ("A 1 & B 1\nA 2 & B 2\nA 3 & B 3", "A 1 & B 1/A 2 & B 2/A 3 & B 3", "pairs"),
        ("Name,Stationary\nPair 10\nPair 11,yes", "Pair 10/Pair 11", None),
        ("Name\nLee, N\nDay, B", "Lee, N/Day, B", None),
        ("Player\nAnn\nBo", "Ann/Bo", None),
        ("Team name\nFish & Chips\nUp and Down", "Fish & Chips/Up and Down", "teams"),
        ("Pair 1\nPair 2\nPair 3", "Pair 1/Pair 2/Pair 3", None),
        ("Ash 1\nAsh 2\nBath 1", "Ash 1/Ash 2/Bath 1", None),
        ('Name,NGS\n"Lee, A & Day, B",5\nCy and Di,4', "Lee, A & Day, B/Cy and Di", "pairs"),
        ('Name,NGS\n"Ace" Lee,5\nBo,4', '"Ace" Lee/Bo', None),
        ("Surname,First name\nLee,Ann\nDay,Bo", "Ann Lee/Bo Day", None),
        ("First name,Surname,First name,Surname\nAnn,Lee,Bo,Day", "Ann Lee & Bo Day", "pairs"),
        ("Name,Partner\nAnn,Bo\nCy,Di", "Ann & Bo/Cy & Di", "pairs"),
        ("Team,Captain\nAces,Ann\nBees,Bo", "Aces/Bees", "teams"),
        ("Team,Name\n1,Aces\n2,Bees", "Aces/Bees", "teams"),
        ("North,South,East,West\nAl,Bo,Cy,Di", "Al, Bo, Cy, Di", "teams"),
        ("Naam\nAzen\nBoeren", "Azen/Boeren", None),
        ("Équipe\nAs\nRois", "As/Rois", "teams"),
        ("Attendees\nAnn Lee\nBo Day", "Ann Lee/Bo Day", None),
        ("Who's playing?\nAces\nBees", "Aces/Bees", None),
        ("Team captain\nLee\nDay", "Lee/Day", "teams"),
        ("Your name,Partner's name\nAnn,Bo\nCy,Di", "Ann & Bo/Cy & Di", "pairs"),
        ("Name,Name of partner\nAnn,Bo\nCy,Di", "Ann & Bo/Cy & Di", "pairs"),
        ("Al & Bo\tCy & Di\nEd & Flo\tGuy & Hal", "Al & Bo, Cy & Di/Ed & Flo, Guy & Hal", "teams"),
        ("Name,Playing\nAces,yes\nBees,y", "Aces/Bees", None),
        (
            "Sitting Ducks\nAces (Ashby)",
            "Sitting Ducks/Aces (Ashby)",
            None,
        ),
        ("Name,NGS\nAverage Joes,5\nTotal Recall,4", "Average Joes/Total Recall", None),
    ],
)
def test_names_and_what_they_show(text, names, kind):
    assert ("/".join(column(text, "name")), entry_list_in(text).kind) == (names, kind)


@pytest.mark.parametrize(
    "text",
    [
        "3, Aces\n1, Bees",
        "Team 3: Aces\nTeam 1: Bees",
        "3 Aces\n1 Bees",
        "3 - Aces\n1.Bees",
        "Name\n3. Aces\n1) Bees",
        "3\tAces\n1\tBees\n2\t",
        "#;Name\n3;Aces\n1;Bees",
    ],
)
def test_numbered_lines(text):
    assert (column(text, "number"), column(text, "name")) == ([3, 1], ["Aces", "Bees"])


@pytest.mark.parametrize(
    "text", ["section 2, EW 3, Al and Bo", "Section,Dir,Pair,Names\nB,E/W,3,Al and Bo"]
)
def test_a_whole_place(text):
    (row,) = entry_list_in(text).rows
    assert (row.section, row.direction, row.number, row.name) == (2, "EW", 3, "Al and Bo")


@pytest.mark.parametrize(
    ("heading", "cells", "strengths"),
    [
        ("Strat", ["a", "C", "b"], ["A", "C", "B"]),
        ("Strength", ["54,333", "-2,5", "0"], [54.333, -2.5, 0]),
        ("Master points", ["1,234", "12,345.5", "80"], [1234, 12345.5, 80]),
        ("NGS", ["54.333", "55", "n/a"], [54.333, 55, None]),
        ("Seed", ["1", "", "2"], [2, 0, 1]),
        ("Strength (1 = best)", ["1", "3", "2"], [3, 1, 2]),
        ("NGS 1\tNGS 2", ["50\t60", "40\t"], [55, 40]),
        ("Stratum\tStrength", ["A\t3", "B\t2"], [3, 2]),
        ("Strenght", ["3", "2"], [3, 2]),
        ("Handicap", ["3", "2"], [None, None]),
    ],
)
def test_strengths(heading, cells, strengths):
    assert column(under(heading, cells), "strength") == strengths


@pytest.mark.parametrize("heading", ["Wheelchair", "Do you need a stationary seat?"])
def test_other_ways_to_ask_who_cannot_move(heading):
    entries = entry_list_in(under(heading, ["Yes", "No"]))
    assert [row.stationary for row in entries.rows] == [True, False]


def test_clubs_are_sides_only_if_they_could_play_a_match():
    match, open_event = under("Club", ["Ash", "Bath"] * 2), under("Club", ["Ash", "Ash", "Bath"])
    assert (column(match, "side"), column(open_event, "side")) == (["Ash", "Bath"] * 2, [""] * 3)


@pytest.mark.parametrize(
    ("text", "rows", "words"),
    [
        (PLAIN + "Total,213.8,,\n", 4, "Line 6, 'Total, 213.8', was not taken for an entrant"),
        (FOUR + "\n4 pairs\nPrinted on 3 March", 4, "Line 6, '4 pairs'"),
        ("Spring Cup\n\n" + FOUR, 4, "Line 1, 'Spring Cup', was taken for a title"),
        ("Aces\nPlayers\nCats", 1, "Line 1, 'Aces', was taken for a title"),
        (under("Phone\tPaid", ["01 23\ty"]), 1, "not used: 'Phone' and 'Paid'"),
        (FOUR + "Bring cash", 5, "Line 5, 'Bring cash', was taken for a pair"),
        (under("Rank", "12"), 2, "'Rank' was not used, since it is not clear which end"),
        (under("Seed", "12"), 2, "the lowest number was taken as strongest"),
        (under("Strenght", "12"), 2, "'Strenght' was read as strength"),
        (under("NGS", ["50", ""]), 2, "No strength is given for 'Bees'"),
        (under("NGS", ["50", "0"]), 2, "No strength is given for 'Bees'"),
        ("Al Lee & Bo Day\nCy Fox & Al Lee", 2, "'Al Lee' is on line 1 and also on line 2"),
        (under("County", "ABAB"), 4, "'County' was read as sides"),
        (under("Club", "ABC"), 3, "'Club' was not used"),
        (under("Side", ["NS", "EW"]), 2, "'Side' was read as directions"),
    ],
)
def test_whatever_is_doubtful_has_a_note(text, rows, words):
    entries = entry_list_in(text)
    assert len(entries.rows) == rows and words in " ".join(entries.notes)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "it lists nobody"),
        ("Name,Side\n", "it lists nobody"),
        (PLAIN + "ann  &  bob,3,Ash,", "line 6: 'ann & bob' is listed already, as line 2"),
        (PLAIN.replace("yes", "maybe"), "line 2: stationary must be yes, no or blank"),
        (PLAIN.replace("61", "good"), "line 3: strength must be a number"),
        (PLAIN.replace("61", "nan"), "line 3: strength must be a number"),
        (PLAIN.replace("61", "B"), "line 3: its strength is B"),
        (PLAIN.replace("61", "0.61"), "line 3: its strength is 0.61"),
        (PLAIN.replace("Ed & Flo", ""), "line 4: this row has no name"),
        (PLAIN.replace("54.3", "54,3"), "line 2: there are more cells than headings"),
        (PLAIN.replace("Ash,\n", '",\n'), "line 4: a cell has only a ditto"),
        (PLAIN.replace("Ed", "Reserves\nEd"), "line 4: 'Reserves' does not look like an entrant"),
        (PLAIN.replace("Ed", "Total,3\nEd"), "line 4: 'Total, 3' does not look like an entrant"),
        (PLAIN + "\nBring cash", "line 7: 'Bring cash' stands apart"),
        ("Ashby\n" + FOUR, "line 1: 'Ashby' could be a title or an entrant"),
        ("Tuesday teams\nAces\nBees", "line 1: 'Tuesday teams' could be a title"),
        ("Aces,55\nBees,44", "line 1: 'Aces, 55' seems to hold more than a name"),
        ("Aces 55\nBees 44\nCats 40", "line 1: 'Aces 55' seems to hold more than a name"),
        ("Al,Ash\nBo,Bath\nCy,Ash\nDi,Bath", "line 1: 'Al, Ash' seems to hold more"),
        ("1, Aces\nBees", "line 2 has no number"),
        ("Name,NGS,Name,NGS\nAl,1,Bo,2", "line 1: the columns 'Name' and 'Name'"),
        ("Table,NS,EW\n1,Al & Bo,Cy & Di", "line 1: the column 'NS' lists only one direction"),
        ("Strength,Side\n1,Ash\n2,Bath", "line 1: no column of names"),
        (under("Team", "ABAB"), "line 1: several rows have the same entry under 'Team'"),
        (under("NGS", "AKQ"), "line 3: it is not clear how the strength K ranks"),
        (under("Stratum", "12"), "line 2: it is not clear how 1 ranks"),
        (under("Strength", ["1,234", "900"]), "line 2: the strength 1,234 could mean 1234"),
        (under("Side", [*["Ashby"] * 3, "Ashbey"]), "line 5: nobody else is on the side 'Ashbey'"),
        ("name strength\nAces 5", "line 1: put commas between the columns"),
        ("Name;NGS\nAces;5\nBees,4", "line 3: 'Bees,4' is all in one cell"),
        ("Team,Name\n1,Al\n1,Bo", "line 3: line 2 has the number 1 too"),
        (PLAIN + "Everybody,213.8,Ash,", "line 6: its strength is the sum of the others"),
        (FOUR + "Phantom", "line 5: 'Phantom' does not look like an entrant"),
        (under("Status", ["", "Withdrawn"]), "line 3: 'Bees, Withdrawn' does not look like"),
        (under("Status", ["", "Apologies"]), "line 3: 'Bees' is marked 'Apologies'"),
        (under("Playing", ["yes", "no"]), "line 3: 'Bees' is not ticked under 'Playing'"),
        (under("Here", ["x", ""]), "line 3: 'Bees' is not ticked under 'Here'"),
        (FOUR + "Ivy & Jo (withdrawn)", "line 5: 'Ivy & Jo (withdrawn)' is marked 'withdrawn'"),
        (FOUR + "Ivy & Jo (sitting)", "line 5: 'sitting' may mean that somebody cannot move"),
        (FOUR + "Ivy & Jo (N/S)", "line 5: 'N/S' may mean"),
        (FOUR + "Ivy & Jo *\n* = stationary", "line 6: '* = stationary' may mean"),
        (under("Stationary\tNotes", ["y\t", "no\tis stationary"]), "line 3: 'is stationary' may"),
        (under("Notes", ["", "cancelled 3/1"]), "line 3: 'Bees' is marked 'cancelled 3/1'"),
        (under("Status", ["", "WD"]), "line 3: 'Bees' is marked 'WD'"),
        ("Al Lee & Bo Day\nBo Day and Al Lee", "line 2: 'Bo Day and Al Lee' is listed already"),
        (under("NGS", ["55", "5420", "50", "51"]), "line 3: the grade 5420 is far from the others"),
        (under("Side", ["Kent", "Surrey", "Surrey", "Surey"]), "line 5: nobody else is on the"),
        (under("Notes", ["", "needs a stationary seat"]), "line 3: 'needs a stationary seat' may"),
        (
            "Ash\nA & B\nC & D\n\nBath\nE & F\nG & H",
            "line 1: 'Ash' could be a subheading",
        ),
        ("Ash,Bath\nA & B,C & D\nE & F,G & H\nI & J,K & L", "line 1: 'Ash, Bath' could be a title"),
        ("A & B v C & D\nE & F v G & H", "line 1: 'A & B v C & D' has two pairs who meet"),
        ("Column1\nAces\nBees", "line 1: 'Column1' could be a title"),
        ("Tonight\nAces\nBees", "line 1: 'Tonight' could be a title"),
        ("Aces\n" * 2000, "over 1,000 rows"),
    ],
    ids=range(54),
)
def test_what_is_refused(text, words):
    with pytest.raises(InputError, match=re.escape(words)):
        entry_list_in(text)


def test_what_a_workbook_hides_or_strikes_out_is_left_out_with_a_note(tmp_path):
    book = Workbook()
    for row in [("Name", "Strength"), *(each[:2] for each in FIELD), ("Ian & Jo", 52)]:
        book.active.append(row)
    book.active.row_dimensions[3].hidden = True
    for cell in book.active[4]:
        cell.font = Font(strike=True)
    book.create_sheet("Reserves").append(["Kit & Lou"])
    book.save(tmp_path / "list.xlsx")
    entries = read_entry_list(tmp_path / "list.xlsx")
    assert [each.name for each in entries.rows] == ["Ann & Bob", "Guy & Hal", "Ian & Jo"]
    assert "hidden or struck out" in entries.notes[0]
    assert "Only the first" in entries.notes[1]


def test_a_stray_nul_does_not_turn_a_list_into_one_garbled_name(saved):
    with pytest.raises(InputError, match="not a text file"):
        read_entry_list(saved(FOUR.encode() + b"\0"))
