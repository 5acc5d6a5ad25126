"""The catalogue as a list to choose from."""

from collections import defaultdict
from dataclasses import replace

from movesmith._designing.candidates import Candidate, catalogue_drafts, passed
from movesmith._designing.problems import Brief
from movesmith._designing.ranking import ranked, request_for
from movesmith._layout import labelled, page, wrapped
from movesmith._summary import summary
from movesmith.catalogue.families import FAMILIES, Family, families_of
from movesmith.catalogue.scorebridge import NAMES, scorebridge_name
from movesmith.models.limits import USUAL_BOX
from movesmith.models.messages import joined
from movesmith.models.movement import HIGHEST_NUMBER
from movesmith.models.options import mentions
from movesmith.models.request import Request, kind_of
from movesmith.models.words import listed


def families_text() -> str:
    hint = "`movesmith catalogue --teams N`, or `--pairs N`, lists the movements for one turnout."
    return page(*map(_family, FAMILIES), [hint])


def turnout_text(request: Request) -> str:
    families = families_of(kind_of(request))
    return page(*(_entry(*each) for family in families for each in _examples(family, request)))


def _family(family: Family) -> list[str]:
    sizes = defaultdict(list)
    for (key, teams, _, _), name in NAMES.items():
        if key == family.key:
            sizes[name].append(teams)
    names = "; ".join(f'"{name}" for {listed(teams)} teams' for name, teams in sizes.items())
    rows = [("For", family.sizes), *([("Scorebridge", names)] if names else [])]
    title = f"{family.title}, for {family.kind} (--movement {family.key})"
    return [title, *wrapped(family.summary), *labelled(rows)]


def _examples(family: Family, turnout: Request) -> list[tuple[Candidate, Request]]:
    """The family's usual evening, in the usual box if it fits, and any that Scorebridge has."""
    request = replace(turnout, movement=family.key, copies=2 if family.key == "web" else None)

    def fitting(box: int | None) -> list[Candidate]:
        brief = Brief(replace(request, max_boards=box))
        return ranked(passed(catalogue_drafts(brief, brief.problems()), brief), brief)

    found = fitting(None) or fitting(HIGHEST_NUMBER)
    examples = found[:1]
    if examples and not scorebridge_name(examples[0].movement):
        examples += [each for each in found if scorebridge_name(each.movement)][:1]
    return [(each, request_for(each, request)) for each in examples]


def _entry(example: Candidate, request: Request) -> list[str]:
    movement, facts = example.movement, example.facts
    rows = summary(movement, facts)
    if not facts.complete:
        rows[3] = ("Opponents", f"each meets {facts.opponents}")
    if name := scorebridge_name(movement):
        rows.append(("Scorebridge", f'select "{name}"'))
    if facts.highest_board > USUAL_BOX:
        request = replace(request, max_boards=facts.highest_board)
    return [
        movement.name,
        *labelled(rows),
        f"  movesmith design {joined(mentions(request).values())}",
    ]
