"""Words the catalogue as a list to choose from, for the `catalogue` command."""

from collections import defaultdict
from collections.abc import Iterable

from movesmith._text.layout import labelled, page, wrapped
from movesmith._text.phrasing import command
from movesmith._text.summary import scorer_rows, summary
from movesmith.catalogue.families import FAMILIES, Family
from movesmith.catalogue.scoring_programs import SCOREBRIDGE
from movesmith.models.check.facts import facts_of
from movesmith.models.movement import Movement
from movesmith.models.request import Request
from movesmith.models.results import Outcome
from movesmith.models.shape import shape_for
from movesmith.models.words import count, listed

FAMILY_TITLES = {each.key: f"{each.title} ({each.kind})" for each in FAMILIES}
FAMILY_ENTRANTS = {each.key: shape_for(each.kind).plural for each in FAMILIES}  # such as "pairs"


def families_text() -> str:
    """Return a description of every family."""
    hint = (
        "`catalogue --teams N`, `--pairs N` or `--players N` lists the movements for one turnout."
    )
    return page(*map(_family_lines, FAMILIES), [hint])


def examples_text(examples: Iterable[Outcome]) -> str:
    """Return a summary of each example for one turnout, with the command that designs it."""
    entries = [_example_lines(each.movement, each.request) for each in examples if each.movement]
    if not entries:
        return page(["No family is for that turnout, but `movesmith design` can seat it."])
    return page(*entries)


def _family_lines(family: Family) -> list[str]:
    sizes = defaultdict(list)
    for (key, teams, _, _), name in SCOREBRIDGE.items():
        if key == family.key:
            sizes[name].append(teams)
    names = "; ".join(f'"{name}" for {listed(teams)} teams' for name, teams in sizes.items())
    rows = [("For", family.sizes)]
    if names:
        rows.append(("Scorebridge", names))
    title = f"{family.title}, for {shape_for(family.kind).plural} (--movement {family.key})"
    return [title, *wrapped(family.summary), *labelled(rows)]


def _example_lines(movement: Movement, request: Request) -> list[str]:
    facts = facts_of(movement, request.copies)
    rows = dict(summary(movement, facts))
    if not facts.complete:  # who never meets is too much for a list
        rows["Opponents"] = f"Each meets {count(facts.opponents, 'opponent')}."
    return [
        movement.name,
        *labelled([*rows.items(), *scorer_rows(movement)]),
        f"  {command(request)}",
    ]
