"""Build the movement of a part of a document that has rows, and hold its words against them."""

from dataclasses import replace
from itertools import takewhile

from movesmith.formats.build import build_movement, numbered_separately
from movesmith.formats.documents import own_output
from movesmith.formats.documents.missing_parts import supply_missing_parts
from movesmith.formats.documents.outline import Part
from movesmith.formats.documents.prose.audit import audit
from movesmith.formats.documents.prose.parser import parse_script
from movesmith.formats.documents.prose.play_out import play_out
from movesmith.formats.documents.prose.script import Clause, Script
from movesmith.formats.documents.prose.spelling import families_named
from movesmith.formats.documents.prose.statements import BOARDS, ArrowSwitch, Move
from movesmith.formats.documents.reconcile import reconcile
from movesmith.formats.documents.schedules.labels import SECTION
from movesmith.formats.documents.schedules.versions import Destination, PlaceOnCard, Version
from movesmith.formats.documents.titles import find_title, kind_named_in, require_as_titled
from movesmith.formats.hints import Hints
from movesmith.formats.lines import Line, lines_in_words
from movesmith.formats.remarks import assumption
from movesmith.formats.sheet import section_number
from movesmith.formats.slips import require_most_pairs_seated
from movesmith.models.check.checker import ALLOWED_BY_FAMILY
from movesmith.models.errors import InputError
from movesmith.models.movement import Finding, Movement, Seating
from movesmith.models.sections import split_into_sections
from movesmith.models.shape import DIRECTIONS, Kind, shape_for, shape_of
from movesmith.models.words import count

WHOLE_EVENT = 0  # as the section of the words that are under no section's heading


def movement_from_schedule(part: Part, hints: Hints, document_kind: Kind | None) -> Movement:
    """Return the part's movement. `document_kind` is what the whole document's words suggest."""
    above = part.lines_above_schedule
    own_field = own_output.field_line(above)
    title = find_title(above, part.heading)
    if own_field and not title:
        title = above[0].text
    kind: Kind | None = "teams"
    if not any(version.has_lettered_teams for version in part.versions):
        kind = kind_named_in(title, above) or document_kind

    def build(seatings: list[Seating]) -> Movement:
        if own_field:
            stated_kind, winners = own_field
            return build_movement(seatings, hints, name=title, kind=stated_kind, winners=winners)
        if not (kind or hints.kind or hints.winners or numbered_separately(seatings)):
            note = assumption("Read as pairs, since NS and EW do not share their numbers", "kind")
            return build_movement(seatings, hints, name=title, kind="pairs", remarks=[note])
        return build_movement(seatings, hints, name=title, worded=kind)

    scripts = _scripts_by_section(part, families_named(title) or part.families)
    part.understood_lines = {line for each in scripts.values() for line in each.understood_lines}
    script = scripts[WHOLE_EVENT]
    text = "\n".join(line.text for line in part.lines)
    shape = shape_for(hints.kind or kind or "pairs")
    supplied = supply_missing_parts(part.versions, script, text, shape, hints)
    movement = reconcile(part.versions + supplied, build)

    if own_field:
        # Only the title of our own text shows a family that is allowed to break a rule.
        first_word = title.partition(" ")[0].lower()
        if first_word in ALLOWED_BY_FAMILY:
            movement = replace(movement, family=first_word)
    elif movement.rounds == 1 and any(each.what.up for each in script.every(Move)):
        movement = _play_on_from(movement, script)
    else:
        require_as_titled(part, movement)
        require_most_pairs_seated(movement)

    findings = _audit_sections(movement, part.versions, scripts)
    breaks = (*movement.breaks, *script.breaks(movement.rounds))
    return replace(movement, breaks=breaks, remarks=(*movement.remarks, *findings))


def _scripts_by_section(part: Part, families: set[str]) -> dict[int, Script]:
    """Parse the words beside a schedule, and add the cells of its "go to" columns as moves."""
    # Our own answers end with other movements, mentioned in passing.
    lines = list(takewhile(lambda line: line.text.lower() != "alternatives", part.lines))
    versions = part.versions
    has_sections = any(where.section > 1 for version in versions for where in version.rows)
    rows = {number for version in versions for number in version.lines}
    on_cards = {line: place for version in versions for line, place in version.on_cards.items()}

    by_section = _lines_by_section(lines, on_cards) if has_sections else {WHOLE_EVENT: lines}
    scripts = {}
    for section, its_lines in by_section.items():
        prose = [line for line in its_lines if line.number not in rows]
        scripts[section] = parse_script(prose, on_cards, families)
    for version in versions:
        for destination in version.destinations:
            section = destination.origin.section if has_sections else WHOLE_EVENT
            scripts.setdefault(section, Script()).clauses.append(_as_clause(destination))
    return scripts


def _lines_by_section(lines: list[Line], on_cards: dict[int, PlaceOnCard]) -> dict[int, list[Line]]:
    """Put each line with the section whose card it is on, or whose heading it is under."""
    sections: dict[int, list[Line]] = {WHOLE_EVENT: []}
    current = sections[WHOLE_EVENT]
    for line in lines:
        if heading := SECTION.fullmatch(line.text):
            current = sections.setdefault(section_number(heading[1]), [])
        elif line.number in on_cards:
            sections.setdefault(on_cards[line.number].section, []).append(line)
        else:
            current.append(line)
    return sections


def _as_clause(destination: Destination) -> Clause[Move]:
    who = BOARDS if destination.who == BOARDS else destination.who.upper()
    seat = "" if destination.seat is None else DIRECTIONS[destination.seat]
    move = Move(who, to=(destination.table,), seat=seat)
    origin = destination.origin
    return Clause(move, frozenset({origin.round}), destination.line, card=origin.table)


def _play_on_from(first_round: Movement, script: Script) -> Movement:
    """Return the whole movement, where the rows give only round 1 and calls give the rest."""
    script.clauses += script.totals_in_prose
    if len(split_into_sections(first_round)) > 1:
        raise InputError("calls are played out for one section only. Give each a file of its own.")
    played = play_out(script, first_round.tables, shape_of(first_round), first_round.seatings)
    remarks = (*first_round.remarks, *played.remarks)
    return replace(first_round, seatings=tuple(played.seatings), remarks=remarks)


def _audit_sections(
    movement: Movement, versions: list[Version], scripts: dict[int, Script]
) -> list[Finding]:
    """Hold each script against its section, and say so if they all agree."""
    sections = {each.seatings[0].section: each for each in split_into_sections(movement)}
    findings: list[Finding] = []
    for number, script in scripts.items():
        findings += audit(script, sections.get(number, movement))

    clauses = [clause for script in scripts.values() for clause in script.clauses]
    switches = [clause.line for clause in clauses if isinstance(clause.what, ArrowSwitch)]
    switched_rows = [line for version in versions for line in version.switched_lines]
    if switches or switched_rows:
        where = lines_in_words(switches + switched_rows)
        note = f"The pairs are read as printed, whatever the switch on {where}."
        findings.append(assumption(note))
    checked = len(clauses) - len(switches)
    if checked and all(each.rule == "assumed" for each in findings):
        message = f"the schedule agrees with {count(checked, 'statement')} in words"
        findings.append(Finding(rule="agreement", message=message))
    return findings
