"""The catalogue as a list to choose from."""

from collections import defaultdict

from movesmith._answer import command_for
from movesmith._design import from_catalogue, problems_of
from movesmith._layout import labelled, page, wrapped
from movesmith._ranking import Candidate, ranked
from movesmith._summary import summary
from movesmith.catalogue.families import FAMILIES, Family
from movesmith.catalogue.scorebridge import NAMES, scorebridge_name
from movesmith.models.movement import HIGHEST_NUMBER
from movesmith.models.request import USUAL_BOX, Request
from movesmith.models.words import listed


def catalogue_text(teams: int | None) -> str:
    if teams is None:
        hint = "`movesmith catalogue --teams N` lists the movements for one turnout."
        return page(*map(_family, FAMILIES), [hint])
    entries = [_entry(each, teams) for family in FAMILIES for each in _examples(family, teams)]
    return page(*entries)


def _family(family: Family) -> list[str]:
    sizes = defaultdict(list)
    for (key, teams, _, _), name in NAMES.items():
        if key == family.key:
            sizes[name].append(teams)
    names = "; ".join(f'"{name}" for {listed(teams)} teams' for name, teams in sizes.items())
    rows = [("For", family.sizes), *([("Scorebridge", names)] if names else [])]
    return [f"{family.title} (--movement {family.key})", *wrapped(family.summary), *labelled(rows)]


def _examples(family: Family, teams: int) -> list[Candidate]:
    """The family's usual evening, in the usual box if it fits, and any that Scorebridge has."""

    def fitting(**limits: int) -> list[Candidate]:
        request = Request(teams=teams, **limits)  # type: ignore[arg-type]
        return ranked(from_catalogue(request, [family], problems_of(request, family)), request)

    found = fitting() or fitting(max_boards=HIGHEST_NUMBER)
    examples = found[:1]
    if examples and not scorebridge_name(examples[0].movement):
        examples += [each for each in found if scorebridge_name(each.movement)][:1]
    return examples


def _entry(example: Candidate, teams: int) -> list[str]:
    movement, facts = example.movement, example.facts
    rows = summary(movement, facts)[1:]
    if not facts.complete:
        rows[2] = ("Opponents", f"each team meets {facts.opponents} of the {teams - 1}")
    if name := scorebridge_name(movement):
        rows.append(("Scorebridge", f'select "{name}"'))
    box = facts.highest_board if facts.highest_board > USUAL_BOX else None
    command = command_for(movement, Request(teams=teams, max_boards=box))
    return [movement.name, *labelled(rows), f"  {command}"]
