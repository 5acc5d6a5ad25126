"""Lay out a movement, or the whole answer to a request, as the text that the terminal shows."""

from typing import TYPE_CHECKING

from movesmith._text.calls_file import instruction_blocks
from movesmith._text.entrant_words import before_seeding
from movesmith._text.fixture_list import league_lines
from movesmith._text.layout import grid, labelled, page, paragraphs, section, stacked, wrapped
from movesmith._text.phrasing import refusal_text
from movesmith._text.schedule import schedule
from movesmith._text.starting_list import starting_list_lines, starting_tables
from movesmith._text.summary import arrangements, details, heading, rounds_in_words
from movesmith.models.check.checker import check
from movesmith.models.check.facts import facts_of
from movesmith.models.check.warnings import split_field
from movesmith.models.late_entrants import LateSlip
from movesmith.models.limits import Limits
from movesmith.models.messages import joined
from movesmith.models.movement import Movement
from movesmith.models.results import Outcome

if TYPE_CHECKING:
    from movesmith.models.revision import Revision

SOURCES = {"catalogue": "from the catalogue", "search": "found by search"}
LATE_SLIP = "If somebody comes late"
CLOSEST = "Closest movement found"
NOTHING_NEAR = "No nearby request was solved in the time allowed."


def text_of(
    answer: "Movement | Outcome | Revision", scorer: str | None = None, slip: LateSlip | None = None
) -> str:
    """Return the whole text for a movement, a design or a revision, for a club with that scorer."""
    if isinstance(answer, Movement):
        return _movement(answer, scorer, slip=slip)
    if not isinstance(answer, Outcome):
        from movesmith._text.revision import revision_text

        if not answer.movement:
            return revision_text(answer)
        return f"{revision_text(answer)}\n{_movement(answer.movement, scorer, slip=slip)}"
    if not answer.movement:
        return refusal_text(answer) + nearest_text(answer, scorer)
    return _movement(answer.movement, scorer, answer, slip)


def origin(outcome: Outcome) -> list[tuple[str, str]]:
    """Return labelled rows on where the movement is from, why it is first, and what is proved."""
    rows = []
    if outcome.unseeded and outcome.seeding:
        rows.append(("Unseeded", before_seeding(outcome.unseeded, outcome.seeding)))
    return [
        *rows,
        ("Source", f"{SOURCES[outcome.source or 'search']}; passed by the checker"),
        ("Why first?", outcome.why_first),
        ("Best?", outcome.optimality),
    ]


def grounds(outcome: Outcome) -> list[tuple[str, str]]:
    """Return labelled rows on what a refusal rests on."""
    rows = [
        ("In conflict", joined(outcome.conflict, ", ", " and ")),
        ("Assuming", joined(outcome.assumed, "; ")),
    ]
    return [(label, text) for label, text in rows if text]


def title_of(movement: Movement) -> str:
    """Return the movement's name, or else what kind it is."""
    if movement.name:
        return movement.name
    return "An individual" if movement.shape.changes_partners else f"A {movement.kind} movement"


def in_brief(movement: Movement) -> str:
    """Return the movement's name and its rounds, in one sentence."""
    return f"{movement.name}: {rounds_in_words(facts_of(movement))}."


def nearest_text(outcome: Outcome, scorer: str | None = None) -> str:
    """Return what follows a refusal: its grounds, any closest movement, and nearby requests."""
    lines = section("Nearest requests that work", _alternatives(outcome))
    text = "\n" + page(labelled(grounds(outcome)), _closest(outcome), lines or [NOTHING_NEAR])
    # No command is sure to give the closest movement again, so all of it follows.
    return f"{text}\n{_movement(outcome.closest, scorer)}" if outcome.closest else text


def _closest(outcome: Outcome) -> list[str]:
    """Return the lines on the closest movement, with everything that is over the limit."""
    if not outcome.closest:
        return []
    about = f"{in_brief(outcome.closest)} {outcome.trades[0]} It is given in full below."
    excesses = paragraphs((each.message for each in outcome.over_limit), "- ")
    return section(CLOSEST, [*wrapped(about), *excesses])


def _movement(
    movement: Movement,
    scorer: str | None,
    outcome: Outcome | None = None,
    slip: LateSlip | None = None,
) -> str:
    """Return a movement's text. What to put out and call comes first, and what can wait last."""
    facts = facts_of(movement)
    about = details(movement, facts)
    faults = []
    if outcome:  # whose movement the checker has already passed
        warnings, advice = outcome.warnings, outcome.advice[len(outcome.warnings) :]
        alternatives = _alternatives(outcome)
        about += origin(outcome)
    else:
        warnings, advice = tuple(each.message for each in split_field(movement)), ()
        alternatives = []
        faults = _fault_lines(movement)
    instructions = [] if faults else list(instruction_blocks(movement))
    fixtures = [] if faults else league_lines(movement)
    return page(
        [
            title_of(movement),
            *paragraphs(warnings, "! "),
            *labelled(heading(movement, facts, scorer)),
        ],
        section("Faults", faults),
        fixtures,
        *instructions,
        section("In the room", labelled(arrangements(movement, facts))),
        [] if fixtures else starting_list_lines(starting_tables(movement)),
        section(LATE_SLIP, _late_slip(slip) if slip else []),
        section("Alternatives", alternatives),
        section("Advice", paragraphs(advice)),
        section("Schedule", schedule(movement)),
        section("Details", labelled(about)),
    )


def _late_slip(slip: LateSlip) -> list[str]:
    blocks = [paragraphs(slip.notes)]
    for arrival in slip.arrivals:
        blocks.append([*wrapped(arrival.title), *paragraphs(arrival.steps, "- ")])
        blocks += ([f"  {route.title}", *grid(route.rows)] for route in arrival.routes)
    return stacked(blocks)


def _fault_lines(movement: Movement) -> list[str]:
    from movesmith._text.verdict import fault_lines

    return fault_lines(check(movement, Limits()).faults, movement.sessions)


def _alternatives(outcome: Outcome) -> list[str]:
    """Return the numbered alternatives, or nearest requests, each above its command."""
    lines = []
    offers = list(zip(outcome.alternatives, outcome.trades, outcome.commands, strict=True))
    if outcome.closest:  # which has a section of its own
        del offers[0]
    for number, (other, trade, command) in enumerate(offers, 1):
        what = f"{in_brief(other)} {trade}" if outcome.movement else f"{trade} {in_brief(other)}"
        lines += [*wrapped(what, label=f"{number}. "), f"     {command}"]
    return lines
