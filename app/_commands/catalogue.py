import click

from movesmith._catalogue import catalogue_text


@click.command()
@click.option("--teams", type=int, metavar="N", help="Only the movements for this many teams.")
def catalogue(teams: int | None) -> int:
    """List the named movements."""
    click.echo(catalogue_text(teams), nl=False)
    return 0
