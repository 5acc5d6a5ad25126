"""Reads entrants from lines that have no columns, and tells entrants from titles and totals."""

import re
from dataclasses import replace

from movesmith.formats.entry_cells import WHO, direction_in, is_a_value, section_in
from movesmith.formats.sheet import Row, Sheet
from movesmith.models.entry_list import Listed
from movesmith.models.errors import InputError
from movesmith.models.maximums import HIGHEST_NUMBER
from movesmith.models.shape import Kind

# This matches '3, Aces', 'Team 3: Aces', '3 EW, Ann and Bob' and 'section 2, NS 3, Ann and Bob'.
_NUMBERED = re.compile(rf"{WHO} *(?:[,;:=)]|\. |$)(?P<name>.*)", re.IGNORECASE)
# This also matches '3 Smith', '3 - Smith' and '3.Smith', but so it does '3 No Trumps'.
_LOOSELY_NUMBERED = re.compile(
    rf"\(?{WHO}(?: *[,;:=).\u2013\u2014-]| |$)(?P<name>.*)", re.IGNORECASE
)
# For example '4 Aces' or '3 No Trumps', in which the number is more likely part of a team's name.
_BID_OR_HOLDING = re.compile(
    r"\d+ (?:no ?trumps?|nt|(?:club|diamond|heart|spade|ace|king|queen|jack|knave|trick)s?)\b.*",
    re.IGNORECASE,
)
_ENTRANTS = "(?:pairs|teams|players|entries|entrants|tables|rows|records)"
# For example 'Total', 'Average: 52.1', 'Number of pairs', '12 pairs' or 'Printed on 3 March'.
_FOOTER = re.compile(
    rf"(?:(?:grand |sub-?)?totals?|sum|count|average|mean|(?:number|no\.?) of|{_ENTRANTS}(?=:))"
    rf"(?: {_ENTRANTS}| strength| ngs)?(?:[ :=,(]+[\d.,]*%?(?: {_ENTRANTS})?\)?)?"
    rf"|\d+ {_ENTRANTS}(?:,.*| in all| in total| entered| so far)?|end(?: of \w+)?"
    r"|(?:last )?(?:printed|updated|generated|exported|created|prepared)(?::| on | by | at | \d).*"
    rf"|all {_ENTRANTS}|totals? (?:for|of) .*|total (?:number|entry|fees?|paid)\b.*"
    r"|page \d+(?: of \d+)?|(?:notes?|nb|n\.b\.|key|source) ?:.*|[#*] .*",
    re.IGNORECASE,
)
# For example 'Reserves', 'Section B' or 'Ashby:', which say something of the rows below them.
_SUBHEADING = re.compile(
    r"reserves?|wait(?:ing)? ?list|withdrawn|cancelled|late entries|(?:section|flight) \w"
    r"|(?:n\W?s|e\W?w|north\Wsouth|east\Wwest)(?: pairs)?|.*:",
    re.IGNORECASE,
)
# For example 'Phantom', 'TBC' or '#REF!', in place of a name.
_NOBODY = re.compile(r"phantom(?: pair)?|bye|sit.?out|tb[acd]|vacant|#\w+[!?]", re.IGNORECASE)
_NOT_PLAYING = ("withdrawn", "withdrew", "cancelled", "reserve", "waiting list")
# For example '- Aces'.
_BULLET = re.compile(r"[-*\u2022\u2013] +")
# For example 'Spring Cup entries', 'Ashby, 3/4/2026' or a spreadsheet's own 'Column1'.
_TITLE = re.compile(
    rf"\b(?:{_ENTRANTS}(?<!players)|entry|list|tonight|today|championships?|cup|trophy"
    r"|bridge club|20\d\d|(?:mon|tues|wednes|thurs|fri|satur|sun)day|\d+/\d+/\d+"
    r"|^column ?[1a]$)\b",
    re.IGNORECASE,
)
# For example ' & ' in 'Ann & Bob'.
_AND = re.compile(r" *[&/+] *| and ", re.IGNORECASE)
_KINDS: dict[str, Kind] = {"team": "teams", "pair": "pairs"}
_LONGEST_TITLE = 3  # in lines, above a list that has no headings
_ADD_HEADINGS = "Put headings above the list, such as 'Name, Strength, Side, Stationary'."


def line_of(row: Row) -> str:
    """Return a row's cells as one line."""
    return ", ".join(filter(None, row.cells))


def is_two_people(name: str) -> bool:
    """Say whether a name is plainly a pair's, as 'Ann & Bob' is and 'Ann, Bob, Cy & Di' is not."""
    halves = _AND.split(name)
    return len(halves) == 2 and all(halves) and halves[0].count(",") == halves[1].count(",")


def players_in(name: str) -> list[str]:
    """Return the two names that make a pair's, or none if it is not plainly a pair's."""
    return _AND.split(name) if is_two_people(name) else []


def pairs_in(name: str) -> int:
    """Return how many pairs a line joins, which is two in 'Ann & Bob, Cy & Di'."""
    return sum(map(is_two_people, re.split(r"[,;]| vs?\.? | versus ", name)))


def without_bullets(rows: Sheet) -> Sheet:
    """Return the rows without the mark that begins every one, if they were typed so."""
    if not all(_BULLET.match(row.cells[0]) for row in rows):
        return rows
    return [Row(line, [_BULLET.sub("", cells[0], 1), *cells[1:]]) for line, cells in rows]


def without_footer(rows: Sheet, notes: list[str]) -> Sheet:
    """Return the rows without the totals and remarks that end them, of which a note tells."""
    end = len(rows)
    while end and _FOOTER.fullmatch(_first_cell(rows[end - 1])):
        end -= 1
    for row in rows[end:]:
        notes.append(f"Line {row.line}, {line_of(row)!r:.60}, was not taken for an entrant.")
    return rows[:end]


def _first_cell(row: Row) -> str:
    return next(filter(None, row.cells))


def require_only_entrants(rows: Sheet) -> None:
    """Refuse a row that may be a subheading, a total or a remark, though it may be an entrant."""
    for row in rows:
        is_nobody = _NOBODY.fullmatch(_first_cell(row)) or any(
            cell.lower() in _NOT_PLAYING for cell in row.cells
        )
        if is_nobody or _FOOTER.fullmatch(_first_cell(row)) or _SUBHEADING.fullmatch(line_of(row)):
            raise InputError(
                f"line {row.line}: {line_of(row)!r:.60} does not look like an entrant. Keep one "
                "list of those who are playing, with any side or section in a column. "
                "If it is a name, add a word to it."
            )
    gaps = [at for at in range(1, len(rows)) if rows[at].line > rows[at - 1].line + 1]
    if len(gaps) == 1 and len(rows) - gaps[0] <= 2 < gaps[0]:
        above, row = rows[: gaps[0]], rows[gaps[0]]
        has_columns = all(sum(map(bool, each.cells)) > 1 for each in above)
        is_like_the_rest = has_columns and sum(map(bool, row.cells)) > 1
        if not (is_like_the_rest or is_two_people(_first_cell(row))):
            raise InputError(
                f"line {row.line}: {line_of(row)!r:.60} stands apart from the list. If it is an "
                "entrant, remove the blank line above it. If not, remove it."
            )


def without_title(rows: Sheet, notes: list[str]) -> Sheet:
    """Return a list that has no headings without its title. Refuse what only may be a title."""
    for size in range(min(_LONGEST_TITLE, len(rows) - 3), 0, -1):
        if _stands_apart(rows[:size], rows[size:]):
            if not any(_TITLE.search(line_of(row)) for row in rows[:size]):
                raise _may_be_a_title(rows[0])
            note_title(rows[:size], notes)
            return rows[size:]
    if rows and [row for row in rows if _TITLE.search(line_of(row))] == rows[:1]:
        raise _may_be_a_title(rows[0])
    return rows


def _stands_apart(top: Sheet, rest: Sheet) -> bool:
    if rest[0].line > top[-1].line + 1 and rest[-1].line - rest[0].line < len(rest) > len(top):
        return True
    for is_entrant in _LOOSELY_NUMBERED.fullmatch, is_two_people, pairs_in:
        if all(is_entrant(line_of(row)) for row in rest):
            return not any(is_entrant(line_of(row)) for row in top)
    return False


def _may_be_a_title(row: Row) -> InputError:
    return InputError(
        f"line {row.line}: {line_of(row)!r:.60} could be a title or an entrant. "
        "Put the heading Name on a line of its own, just above the first entrant."
    )


def note_title(title: Sheet, notes: list[str]) -> None:
    """Add a note for each line that was left out as a title, where it might have been a name."""
    notes += [f"Line {row.line}, {line_of(row)!r:.60}, was taken for a title." for row in title]


def has_numbered_lines(rows: Sheet) -> bool:
    """Say whether any line plainly has a number and then a name."""
    matches = (_NUMBERED.fullmatch(line_of(row)) for row in rows)
    return any(match and match["name"].strip() for match in matches)


def listed_on_lines(rows: Sheet, highest: int = HIGHEST_NUMBER) -> tuple[list[Listed], Kind | None]:
    """Return an entrant for each line, with its number if all have one, and any kind they name."""
    matches = [_NUMBERED.fullmatch(line_of(row)) for row in rows]
    loose = [_LOOSELY_NUMBERED.fullmatch(line_of(row)) for row in rows]
    if has_numbered_lines(rows):
        matches = [strict or other for strict, other in zip(matches, loose, strict=True)]
        if not all(matches):
            numbered = next(row for row, match in zip(rows, matches, strict=True) if match)
            raise InputError(
                f"line {rows[matches.index(None)].line} has no number, but line {numbered.line} "
                "has. Number every line, as in '3, Aces', or none."
            )
    elif _are_places(loose, highest):
        matches = loose
    else:
        return [Listed(name=line_of(row), line=row.line) for row in rows], None
    listed, nouns = [], set()
    for row, match in zip(rows, filter(None, matches), strict=True):
        listed.append(with_number(Listed(name=match["name"].strip(" ,"), line=row.line), match))
        nouns.add((match["noun"] or "").lower())
    return listed, _KINDS.get(nouns.pop()) if len(nouns) == 1 else None


def listed_as_typed(rows: Sheet, notes: list[str]) -> list[Listed]:
    """Return an entrant for each line, with a number wherever a line begins with one."""
    lines = {row.line: line_of(row) for row in rows}
    matches = {
        line: match
        for line, text in lines.items()
        if (match := _NUMBERED.fullmatch(text) or _LOOSELY_NUMBERED.fullmatch(text))
        and (match["name"].strip() or not match["noun"])  # 'Team 3' alone is a name
    }
    if len(matches) < len(lines) and all(_BID_OR_HOLDING.fullmatch(lines[n]) for n in matches):
        matches = {}
    listed = []
    for line, text in lines.items():
        row = Listed(name=text, line=line)
        if match := matches.get(line):
            row = with_number(replace(row, name=match["name"].strip(" ,.-\u2013\u2014")), match)
        if row.name and row.number and 2 * len(matches) < len(lines):
            notes.append(f"Line {line} gives the number {row.number} to {row.name!r:.60}.")
        listed.append(row)
    return listed


def _are_places(matches: list[re.Match[str] | None], highest: int) -> bool:
    """Say whether every line begins with a number of its own, and is not just called '4 Aces'."""
    named = [each for each in matches if each and each["name"].strip()]
    places = {each.group("section", "way", "number", "way_last") for each in named}
    return len(places) == len(matches) and all(int(each["number"]) <= highest for each in named)


def with_number(row: Listed, who: re.Match[str]) -> Listed:
    """Return the row with the number, and any direction and section, that `WHO` has matched."""
    return replace(
        row,
        number=int(who["number"]),
        direction=direction_in(who["way"] or who["way_last"] or "") or row.direction,
        section=section_in(who["section"] or "") or row.section,
    )


def require_only_names(listed: list[Listed], *, is_headed: bool) -> None:
    """Refuse lines that seem to hold strengths, sides or ticks, with no heading to say which."""
    parts = [re.split(r" *[,;|] *| [-\u2013] | ?\(", row.name.rstrip(")")) for row in listed]
    ends = [each[-1].casefold() for each in parts if len(each) > 1]
    has_sides = 2 * len(ends) > len(listed) and 2 * len(set(ends)) <= len(ends)
    has_letters = 2 * sum(len(each) == 1 for each in ends) > len(listed)
    # 'Ann & Bob 55' has a strength, but 'Ashby 1' and 'Ashby 2' are names.
    last_words = [row.name.rpartition(" ") for row in listed]
    stems = {
        stem for stem, _, word in last_words if is_a_value(word) and not re.search(r"\d", stem)
    }
    has_numbers = len(stems) == len(listed) > 2
    for row, (_, *rest) in zip(listed, parts, strict=True):
        # Under the heading Name, 'Lee, N' has an initial.
        has_value = any(is_a_value(each) for each in rest if len(each) > 1 or each.isdigit())
        is_doubtful = has_numbers or (rest and (has_sides or has_letters or is_a_value(rest[-1])))
        if has_value or (is_doubtful and not is_headed):
            raise InputError(
                f"line {row.line}: {row.name!r:.60} seems to hold more than a name. {_ADD_HEADINGS}"
            )
