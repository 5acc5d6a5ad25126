"""`movesmith catalogue`, which lists the families of movement, or their members for a turnout."""

import click

import movesmith
from movesmith._cli.printing import show
from movesmith._text.family_list import examples_text, families_text


@click.command()
@click.option("--teams", type=int, metavar="N", help="Only the movements for this many teams.")
@click.option("--pairs", type=int, metavar="N", help="Or this many pairs.")
@click.option("--players", type=int, metavar="N", help="Or this many players.")
def catalogue(teams: int | None, pairs: int | None, players: int | None) -> int:
    """List the named movements."""
    if teams is None and pairs is None and players is None:
        show(families_text())
    else:
        examples = movesmith.examples(movesmith.Request(teams=teams, pairs=pairs, players=players))
        show(examples_text(examples))
    return 0
