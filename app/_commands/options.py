"""The options that state limits and steer a search."""

import re
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

import click

from movesmith.models.errors import InputError
from movesmith.models.outcome import SOURCES
from movesmith.models.room import LAYOUTS

Command = TypeVar("Command", bound=Callable[..., Any])


class Numbers(click.ParamType):  # type: ignore[type-arg]
    """One whole number, or several with a separator between."""

    name = "numbers"

    def __init__(self, separator: str, example: str) -> None:
        self.separator, self.example = separator, example

    def convert(
        self, value: Any, param: click.Parameter | None, ctx: click.Context | None
    ) -> int | tuple[int, ...]:
        parts = str(value).replace("\N{EN DASH}", "-").split(self.separator)
        if not all(re.fullmatch(r"\s*\d{1,9}\s*", part) for part in parts):
            self.fail(f"{value!r:.40} is not in the form {self.example}.", param, ctx)
        return int(parts[0]) if len(parts) == 1 else tuple(map(int, parts))


def played_boards(texts: Iterable[str]) -> dict[tuple[int, int], tuple[int, int]]:
    """From 'ROUND:TABLE:A-B' to what `replan` takes."""
    actual = {}
    for text in texts:
        if not (
            match := re.fullmatch(r"(\d{1,4}):(\d{1,4}):(\d{1,4})(?:-(\d{1,4}))?", text.strip())
        ):
            raise InputError(f"--played-boards must be like 2:5:7-8, not {text!r:.40}.")
        actual[int(match[1]), int(match[2])] = int(match[3]), int(match[4] or match[3])
    return actual


def group(*options: Callable[[Any], Any]) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def limits(*, defaults: bool) -> Callable[[Command], Command]:
    def default(text: str) -> str:
        return f"  [default: {text}]" if defaults else ""

    return group(
        click.option("--rounds", type=int, metavar="R", help="The number of rounds."),
        click.option(
            "--boards",
            type=Numbers("-", "24 or 22-28"),
            metavar="A[-B]",
            help="Boards that each pair plays." + default("22-28"),
        ),
        click.option(
            "--boards-per-round",
            type=Numbers(",", "2 or 3,2"),
            metavar="K[,K]",
            help="Boards in a round; 3,2 is 3 before the break and 2 after it.",
        ),
        click.option(
            "--max-boards",
            type=int,
            metavar="M",
            help="The highest board number in the box." + default("36"),
        ),
        click.option(
            "--copies", type=int, metavar="C", help="Identical copies of the boards." + default("1")
        ),
        click.option(
            "--max-shares",
            type=int,
            metavar="S",
            help="The most shares in any round; 0 for no sharing.",
        ),
        click.option(
            "--break-after",
            type=Numbers(",", "5 or 4,8"),
            metavar="R[,R]",
            help="Rounds after which every match begun is complete, so that teams can score.",
        ),
        click.option("--fresh-boards", is_flag=True, help="No board on both sides of a break."),
        click.option("--start", metavar="HH:MM", help="With --finish, in place of --boards."),
        click.option("--finish", metavar="HH:MM", help="When play must end."),
        click.option(
            "--minutes-per-board", type=float, metavar="M", help="The pace.  [default: 7.5]"
        ),
        click.option(
            "--sections", type=int, metavar="N", help="Separate fields on the same boards."
        ),
        click.option(
            "--stationary", type=int, metavar="N", help="At least N pairs never change table."
        ),
        click.option("--spare-stationary", is_flag=True, help="And those pairs never sit out."),
        click.option(
            "--room",
            metavar="ROOM",
            help=f"{LAYOUTS}; or a CSV of table,x,y. Neighbours are 1 apart.",
        ),
        click.option(
            "--share-within", type=float, metavar="D", help="Tables that share are within D."
        ),
        click.option(
            "--max-walk", type=float, metavar="D", help="No pair goes further between rounds."
        ),
        click.option("--max-carry", type=float, metavar="D", help="Nor does a board."),
    )


def search(*, seconds: int) -> Callable[[Command], Command]:
    return group(
        click.option(
            "--source",
            type=click.Choice(SOURCES),
            default="any",
            help="Where `design` looks.  [default: the catalogue, then search]",
        ),
        click.option(
            "--time-limit",
            type=float,
            default=seconds,
            metavar="SECONDS",
            show_default=True,
            help="When to stop searching.",
        ),
        click.option("--seed", type=int, default=0, metavar="N", help="Varies the search."),
        click.option(
            "--workers",
            type=int,
            metavar="N",
            help="Cores to search on; with 1, a seed repeats exactly.  [default: all]",
        ),
    )
