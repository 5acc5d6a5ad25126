"""A club's document: prose, with movements somewhere in it, as schedules or in words."""

import re
from dataclasses import replace
from itertools import takewhile

from movesmith.formats.documents import grids, listings, outline
from movesmith.formats.documents.outline import LONGEST_TITLE, Part
from movesmith.formats.documents.prose.audit import audit
from movesmith.formats.documents.prose.enact import enact
from movesmith.formats.documents.prose.grammar import script_of
from movesmith.formats.documents.prose.statements import EVERY, Move, Put, Said, Script, SetOut
from movesmith.formats.documents.prose.wording import bare, families, plain
from movesmith.formats.documents.reconcile import reconcile, same_movement
from movesmith.formats.entries import Held, Unread
from movesmith.formats.hints import Hints, assumed, kind_in_words, settle, sitting_both_ways
from movesmith.formats.lines import Line, plain_lines
from movesmith.formats.sheet import section_number
from movesmith.models.check.checker import BY_DESIGN
from movesmith.models.errors import InputError, told
from movesmith.models.messages import say
from movesmith.models.movement import Finding, Movement, Seating
from movesmith.models.sections import apart
from movesmith.models.shape import Kind, kind_named, shape_for, shape_of
from movesmith.models.words import count

MOST_SEATINGS = 200_000  # a few words can describe very many

_TITLE = re.compile(
    r"\b(movement|whist|thurner|stagger|patton|mitchell|howell|\d+ teams)\b", re.IGNORECASE
)
# Our own text says what it is.
_FIELD = re.compile(
    r"field \d+ (teams|pairs) at \d+(?: 1/2)? tables?.{0,20}?(?: ([12]) winners?.{0,20})?", re.I
)
# Its changes, other plans and list of who never meets are no part of the movement.
_ASIDES = re.compile(
    r"^(?:Say this now|In the scoring program|Other plans|If play stops early"
    r"|Details(?=\s*^\s*Opponents\s+(?:each|every) ))[ \t]*(?:\n.*\S.*)+",
    re.MULTILINE,
)
_PAIRS_CARD = re.compile(r"\b(?:vs?|versus|opp\w*|against)\b.{0,20}\b(?:bds?|boards?)$", re.I)


def read(text: str, hints: Hints) -> list[Held]:
    lines = plain_lines(grids.columns_in_order(_ASIDES.sub(_line_ends, text)))
    whole = kind_in_words("\n".join(line.text for line in lines))
    entries: list[Held] = []
    seatings = 0
    for part in outline.parts(lines, _schedules(lines, hints)):
        if part.versions:
            entry: Held | None = _scheduled(part, hints, whole)
        else:
            entry = _in_words(part, hints, whole, is_title=part.heading in lines[:1])
        entries += [entry] if entry else []
        seatings += len(entry.seatings) if isinstance(entry, Movement) else 0
        if seatings > MOST_SEATINGS:
            raise InputError(f"it describes over {MOST_SEATINGS:,} seatings. Split the file.")
    if not entries and (card := next((e for e in lines if _PAIRS_CARD.search(e.cells)), None)):
        raise InputError(
            f"line {card.number}: this is a team's or a pair's own card, so the tables and the "
            "other entrants' seatings are missing. Give every table's card, or put it in words: "
            "'5 teams', then 'Set out 6 boards per table. For each round, EW go down 2 tables, "
            "boards go down 1 table.'"
        )
    return entries


def _line_ends(match: re.Match[str]) -> str:
    return "\n" * match[0].count("\n")


def _schedules(lines: list[Line], hints: Hints) -> list[list[listings.Version]]:
    """Each schedule, in all its versions."""
    found = list(grids.versions(lines, hints))
    in_grids = {number for each in found for number in each.lines}
    others = listings.versions(
        [e for e in lines if e.number not in in_grids], hints.boards_per_round
    )
    groups: list[list[listings.Version]] = []
    for version in sorted([*found, *others], key=lambda each: each.first_line):
        if groups and same_movement(groups[-1][0], version):
            groups[-1].append(version)
        elif version.entries:
            groups.append([version])
    return groups


def _scheduled(part: Part, hints: Hints, whole: Kind | None) -> Movement:
    above = [line for line in part.lines if line.number < part.versions[0].first_line]
    title = _title(above, part.heading)
    kind = "teams" if any(each.lettered for each in part.versions) else _kind(title, above) or whole
    in_grid = all(each.form == "grid" for each in part.versions)
    field = next(filter(None, (_FIELD.fullmatch(line.cells) for line in above)), None)
    title = title or (above[0].text if field else "")

    def build(seatings: list[Seating]) -> Movement:
        if field:
            winners = int(field[2]) if field[2] else None
            return settle(seatings, hints, name=title, kind=kind_named(field[1]), winners=winners)
        if in_grid and not (kind or hints.kind or sitting_both_ways(seatings)):
            note = assumed("Read as pairs, since no number sits both NS and EW in a round.")
            return settle(seatings, hints, name=title, kind="pairs", remarks=[note])
        return settle(seatings, hints, name=title, worded=kind)

    movement = reconcile(part.versions, build)
    if field and (named := title.partition(" ")[0].lower()) in BY_DESIGN:
        movement = replace(movement, family=named)
    family = families(title) or part.family
    sections = {each.seatings[0].section: each for each in apart(movement)}
    # Our own answers end with other movements, mentioned in passing.
    own = list(takewhile(lambda line: line.text.lower() != "alternatives", part.lines))
    headed = _by_section(own) if len(sections) > 1 else {0: own}
    rows = {number for version in part.versions for number in version.lines}
    on_cards = {line: at for version in part.versions for line, at in version.on_cards.items()}
    scripts = {
        section: script_of([line for line in lines if line.number not in rows], on_cards, family)
        for section, lines in headed.items()
    }
    if movement.rounds == 1 and not field and any(s.what.up for s in scripts[0].every(Move)):
        movement = _continued(movement, scripts[0])
    findings = [
        f for n, script in scripts.items() for f in audit(script, sections.get(n, movement))
    ]
    said = sum(len(script.said) for script in scripts.values())
    if said and all(each.rule == "assumed" for each in findings):
        message = f"the schedule agrees with {count(said, 'statement')} in words"
        findings.append(Finding(rule="agreement", message=message))
    return _with_words(movement, scripts[0], findings)


def _by_section(lines: list[Line]) -> dict[int, list[Line]]:
    """The lines under each section's headings. Those above them all are section 0."""
    sections: dict[int, list[Line]] = {0: []}
    current = sections[0]
    for line in lines:
        if heading := listings.SECTION.fullmatch(line.text):
            current = sections.setdefault(section_number(heading[1]), [])
        else:
            current.append(line)
    return sections


def _continued(first_round: Movement, script: Script) -> Movement:
    """The first round is given, and calls for the rest."""
    script.said += script.in_passing
    if len(apart(first_round)) > 1:
        raise InputError("calls are played out for one section only. Give each a file of its own.")
    played = enact(script, first_round.tables, shape_of(first_round), start=first_round.seatings)
    remarks = (*first_round.remarks, *played.remarks)
    return replace(first_round, seatings=tuple(played.seatings), remarks=remarks)


def _in_words(part: Part, hints: Hints, whole: Kind | None, *, is_title: bool) -> Held | None:
    script = script_of(part.lines, {}, part.family)
    title = _title(part.lines, part.heading)
    where = f"line {part.lines[0].number}" if part.lines else ""
    if not script.every(Move):
        is_about_one = part.heading and part.lines[1:] and (script.unknown or not is_title)
        if not (is_about_one or script.every(SetOut)):
            return None
        if not script.unknown:
            reason = "no schedule or calls were found here. Give table cards, or the calls."
            return Unread(title, f"{where}: {reason}", is_error=False)
    script.said += script.in_passing
    notes = [assumed("Prose outside the grammar is not judged.")] if script.has_prose else []
    size = hints.boards_per_round or next(iter(script.lengths()), None)
    if size and not any(isinstance(said.what, SetOut | Put) for said in script.said):
        script.said.append(Said(SetOut(size, None), EVERY, part.lines[0].number))
        notes.append(assumed("No set-out is given, so the sets run in order from table 1."))
    kind = _kind(title, part.lines) or whole
    try:
        tables = part.tables or _tables(part, script)
        played = enact(script, tables, shape_for(hints.kind or kind or "pairs"))
        notes += played.remarks
        movement = settle(played.seatings, hints, name=title, worded=kind, remarks=notes)
    except InputError as error:
        reason = told(error) if str(error).startswith("line") else say("{}: {}", where, told(error))
        return Unread(title, reason, is_error=False)
    movement = replace(movement, set_out=tuple(played.set_out))
    return _with_words(movement, script, audit(script, movement))


def _with_words(movement: Movement, script: Script, findings: list[Finding]) -> Movement:
    both = (*movement.breaks, *script.breaks(movement.rounds))
    return replace(movement, breaks=both, remarks=(*movement.remarks, *findings))


def _tables(part: Part, script: Script) -> int:
    """Where no heading gives the size, the text must give just one."""
    found = (m for line in part.lines for m in outline.SIZE.finditer(bare(plain(line.text))))
    sizes = {outline.tables_in(size) for size in found if int(size[1]) > 2}
    if len(sizes) != 1 and not script.unknown:
        raise InputError(
            "these calls do not say how many tables there are. "
            "Put a heading above them, such as '7 teams'."
        )
    return min(sizes, default=0)


def _kind(title: str, lines: list[Line]) -> Kind | None:
    return kind_in_words(title) or kind_in_words("\n".join(line.text for line in lines))


def _title(above: list[Line], heading: Line | None) -> str:
    """A short line that names a movement: its heading, or the first line, or else the nearest."""
    texts = (e.text.strip(" ,;") for e in (*above[:1], *above[::-1]) if not _FIELD.match(e.text))
    titles = (text for text in texts if len(text) <= LONGEST_TITLE and _TITLE.search(text))
    plain_titles = (text for text in titles if not text.endswith((".", ":")))
    return heading.text.strip(" ,;.:") if heading else next(plain_titles, "")
