"""A club's document: prose, with movements somewhere in it, as schedules or in words."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import takewhile
from math import inf

from movesmith.formats.build import build_movement, kind_in_words, numbered_separately
from movesmith.formats.documents import our_own, outline, players
from movesmith.formats.documents.completing import missing_parts
from movesmith.formats.documents.outline import LONGEST_TITLE, Part
from movesmith.formats.documents.prose import shorthand
from movesmith.formats.documents.prose.audit import audit
from movesmith.formats.documents.prose.enact import enact
from movesmith.formats.documents.prose.grammar import script_of
from movesmith.formats.documents.prose.statements import BOARDS, Move, Said, Script, SetOut, Switch
from movesmith.formats.documents.prose.wording import SIZE, bare, families, plain
from movesmith.formats.documents.reconcile import reconcile, same_movement
from movesmith.formats.documents.schedules.finding import contents_of
from movesmith.formats.documents.schedules.guide_cards import OWN_CARD
from movesmith.formats.documents.schedules.labels import SECTION
from movesmith.formats.documents.schedules.versions import Going, OnCard, Seats, Version
from movesmith.formats.documents.titles import require_as_titled
from movesmith.formats.entries import Held, Unread, attempt
from movesmith.formats.hints import Hints
from movesmith.formats.lines import Line, lines_in_words
from movesmith.formats.remarks import assumption
from movesmith.formats.sheet import section_number
from movesmith.formats.slips import require_most_pairs_seated
from movesmith.formats.sources.extract import pages_of_text
from movesmith.formats.sources.pages import Page
from movesmith.models.check.checker import ALLOWED_BY_FAMILY
from movesmith.models.errors import InputError, message_of
from movesmith.models.messages import say
from movesmith.models.movement import Finding, Movement, Seating
from movesmith.models.sections import apart
from movesmith.models.shape import DIRECTIONS, Kind, kind_named, shape_for, shape_of
from movesmith.models.words import count

MOST_SEATINGS = 200_000  # a few words can describe very many

_TITLE = re.compile(
    r"\b(movement|whist|thurner|stagger|patton|mitchell|howell|\d+ teams)\b", re.IGNORECASE
)
_PAIRS_CARD = re.compile(r"\b(?:vs?|versus|opp\w*|against)\b.{0,20}\b(?:bds?|boards?)$", re.I)


def read_text(text: str, hints: Hints) -> list[Held]:
    return read(pages_of_text(our_own.without_asides(text)), hints)


def read(pages: Sequence[Page], hints: Hints) -> list[Held]:
    if individual := players.read(pages, hints):
        return [individual]
    event = our_own.as_its_event(pages)
    if cards := our_own.named_cards(pages):
        reason = "the cards have names on them, so the pack was read by its listing."
        rest = read([each for each in pages if each not in cards], hints)
        return [*rest, Unread("", f"{cards[0].name} on: {reason}", is_error=False)]
    lines, versions, strays = contents_of(list(our_own.with_routes_as_words(pages)), hints)
    whole = kind_in_words("\n".join(line.text for line in lines))
    entries: list[Held] = []
    seatings = 0
    unplaced = {line.number for line in strays}
    groups = _schedules(versions)
    # Beside a whole schedule, a scrap of one is only some other table of numbers.
    for scrap in [e for e in groups if _is_a_scrap(e)] if not all(map(_is_a_scrap, groups)) else ():
        groups.remove(scrap)
        unplaced |= {e.line for v in scrap for found in v.entries.values() for e in found}
    for part in outline.parts(lines, groups):
        if part.versions:
            name = part.heading.text if part.heading else ""
            entry: Held | None = attempt(name, partial(_scheduled, part, hints, whole))
        else:
            entry = _in_words(part, hints, whole, is_title=part.heading in lines[:1])
        if isinstance(entry, Movement):
            entry = replace(entry, **event) if event else entry
            seatings += len(entry.seatings)
            numbers = unplaced.intersection(line.number for line in part.lines)
            entry = _with_strays(entry, numbers - part.understood, is_own=_field(part) is not None)
            unplaced -= numbers
        entries += [entry] if entry else []
        if seatings > MOST_SEATINGS:
            raise InputError(f"it describes over {MOST_SEATINGS:,} seatings. Split the file.")
    if not entries and (card := next((e for e in lines if _PAIRS_CARD.search(e.cells)), None)):
        raise InputError(f"line {card.number}: {OWN_CARD}")
    if entries and unplaced:
        reason = (
            f"{lines_in_words(sorted(unplaced))}: these numbers are in no schedule that was found."
        )
        entries.append(Unread("", reason, is_error=False))
    return entries


def _with_strays(movement: Movement, lines: set[int], *, is_own: bool) -> Movement:
    """Our own text and pack have tables of routes, which only say again what the schedule does."""
    if not lines:
        return movement
    message = f"Not read, being in no schedule: the numbers on {lines_in_words(sorted(lines))}."
    remark = Finding(rule="assumed" if is_own else "not-checked", message=message)
    return replace(movement, remarks=(*movement.remarks, remark))


def _schedules(versions: list[Version]) -> list[list[Version]]:
    """Each schedule, in all its versions."""
    groups: list[list[Version]] = []
    for version in versions:
        if groups and any(same_movement(each, version) for each in groups[-1][:3]):
            groups[-1].append(version)
        else:
            groups.append([version])
    return groups


def _is_a_scrap(group: list[Version]) -> bool:
    is_small = len({where for each in group for where in each.entries}) < 6
    return is_small and any(all(each.lacks(part) for each in group) for part in Seats._fields)


def _above(part: Part) -> list[Line]:
    first = part.versions[0].first_line if part.versions else inf
    return [line for line in part.lines if line.number <= first]


def _field(part: Part) -> re.Match[str] | None:
    return next(filter(None, (our_own.FIELD.fullmatch(line.cells) for line in _above(part))), None)


def _scheduled(part: Part, hints: Hints, whole: Kind | None) -> Movement:
    above, field = _above(part), _field(part)
    title = _title(above, part.heading) or (above[0].text if field else "")
    kind = "teams" if any(each.lettered for each in part.versions) else _kind(title, above) or whole

    def build(seatings: list[Seating]) -> Movement:
        if field:
            winners = int(field[2]) if field[2] else None
            return build_movement(
                seatings, hints, name=title, kind=kind_named(field[1]), winners=winners
            )
        if not (kind or hints.kind or hints.winners or numbered_separately(seatings)):
            note = assumption("Read as pairs, since NS and EW do not share their numbers", "kind")
            return build_movement(seatings, hints, name=title, kind="pairs", remarks=[note])
        return build_movement(seatings, hints, name=title, worded=kind)

    scripts = _scripts(part, families(title) or part.family)
    text = "\n".join(line.text for line in part.lines)
    shape = shape_for(hints.kind or kind or "pairs")
    movement = reconcile(
        part.versions + missing_parts(part.versions, scripts[0], text, shape, hints), build
    )
    if field and (named := title.partition(" ")[0].lower()) in ALLOWED_BY_FAMILY:
        movement = replace(movement, family=named)
    if movement.rounds == 1 and not field and any(s.what.up for s in scripts[0].every(Move)):
        movement = _continued(movement, scripts[0])
    elif not field:
        require_as_titled(part, movement)
        require_most_pairs_seated(movement)
    return _with_words(movement, scripts[0], _audited(movement, part.versions, scripts))


def _scripts(part: Part, family: set[str]) -> dict[int, Script]:
    """The words beside a schedule, by section, with the cells of its "go to" columns."""
    # Our own answers end with other movements, mentioned in passing.
    own = list(takewhile(lambda line: line.text.lower() != "alternatives", part.lines))
    has_sections = any(where[2] > 1 for each in part.versions for where in each.entries)
    rows = {number for version in part.versions for number in version.lines}
    on_cards = {line: at for version in part.versions for line, at in version.on_cards.items()}
    scripts = {
        section: script_of([line for line in lines if line.number not in rows], on_cards, family)
        for section, lines in (_by_section(own, on_cards) if has_sections else {0: own}).items()
    }
    for going in (each for version in part.versions for each in version.goings):
        scripts.setdefault(going.where[2] * has_sections, Script()).said.append(_as_said(going))
    part.understood = {line for script in scripts.values() for line in script.understood}
    return scripts


def _as_said(going: Going) -> Said[Move]:
    who = going.who if going.who == BOARDS else going.who.upper()
    move = Move(who, to=(going.table,), seat="" if going.seat is None else DIRECTIONS[going.seat])
    return Said(move, frozenset({going.where[0]}), going.line, going.where[1])


def _audited(
    movement: Movement, versions: list[Version], scripts: dict[int, Script]
) -> list[Finding]:
    sections = {each.seatings[0].section: each for each in apart(movement)}
    findings = [
        f for n, script in scripts.items() for f in audit(script, sections.get(n, movement))
    ]
    said = [each for script in scripts.values() for each in script.said]
    switches = [each.line for each in said if isinstance(each.what, Switch)]
    if marked := [*switches, *(line for each in versions for line in each.switched)]:
        where = lines_in_words(marked)
        findings.append(
            assumption(f"The pairs are read as printed, whatever the switch on {where}.")
        )
    if said[len(switches) :] and all(each.rule == "assumed" for each in findings):
        message = (
            f"the schedule agrees with {count(len(said) - len(switches), 'statement')} in words"
        )
        findings.append(Finding(rule="agreement", message=message))
    return findings


def _by_section(lines: list[Line], on_cards: dict[int, OnCard]) -> dict[int, list[Line]]:
    """The lines under each section's headings. Those above them all are section 0."""
    sections: dict[int, list[Line]] = {0: []}
    current = sections[0]
    for line in lines:
        if heading := SECTION.fullmatch(line.text):
            current = sections.setdefault(section_number(heading[1]), [])
        elif line.number in on_cards:
            sections.setdefault(on_cards[line.number].section, []).append(line)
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
    part.understood = script.understood
    script.said += script.in_passing
    size = hints.boards_per_round or shorthand.stated_size(script)
    notes: list[Finding] = []
    if part.tables and (size or script.every(SetOut)) and (family := _plain_family(part, script)):
        notes += shorthand.add_usual_moves(script, family, part.tables, part.lines[0].number)
    if not script.every(Move):
        is_about_one = part.heading and part.lines[1:] and (script.unknown or not is_title)
        if not (is_about_one or script.every(SetOut)):
            return None
        if not script.unknown:
            reason = "no schedule or calls were found here. Give table cards, or the calls."
            return Unread(title, f"{where}: {reason}", is_error=False)
    notes += [assumption("Prose outside the grammar is not judged.")] if script.has_prose else []
    if part.heading and "1/2" in part.heading.text:
        notes.append(
            assumption(
                "It is checked with every table full. A half table only takes seatings away."
            )
        )
    kind = _kind(title, part.lines) or whole
    try:
        tables = part.tables or _tables(part, script)
        notes += shorthand.add_set_out(script, size, tables, part.lines[0].number)
        played = enact(script, tables, shape_for(hints.kind or kind or "pairs"))
        notes += played.remarks
        movement = build_movement(played.seatings, hints, name=title, worded=kind, remarks=notes)
    except InputError as error:
        reason = (
            message_of(error)
            if str(error).startswith("line")
            else say("{}: {}", where, message_of(error))
        )
        return Unread(title, reason, is_error=False)
    movement = replace(movement, set_out=tuple(played.set_out))
    return _with_words(movement, script, audit(script, movement))


def _plain_family(part: Part, script: Script) -> set[str]:
    """Its family, if that is named with no word that could make it some other movement."""
    named = [line for line in part.lines if families(line.text)]
    is_plain = all(line.number in script.understood for line in named)
    return {name for line in named for name in families(line.text)} if is_plain else set()


def _with_words(movement: Movement, script: Script, findings: list[Finding]) -> Movement:
    both = (*movement.breaks, *script.breaks(movement.rounds))
    return replace(movement, breaks=both, remarks=(*movement.remarks, *findings))


def _tables(part: Part, script: Script) -> int:
    """Where no heading gives the size, the text must give just one."""
    found = (m for line in part.lines for m in SIZE.finditer(bare(plain(line.text))))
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
    texts = (
        e.text.strip(" ,;") for e in (*above[:1], *above[::-1]) if not our_own.FIELD.match(e.text)
    )
    titles = (text for text in texts if len(text) <= LONGEST_TITLE and _TITLE.search(text))
    plain_titles = [text for text in titles if not text.endswith((".", ":"))]
    best = max(plain_titles, key=lambda text: bool(families(text)), default="")
    return heading.text.strip(" ,;.:") if heading else best
