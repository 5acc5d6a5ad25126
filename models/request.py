"""What a director asks for."""

from dataclasses import dataclass, fields
from typing import Any

from movesmith.models.errors import InputError, require_whole
from movesmith.models.movement import HIGHEST_NUMBER, HIGHEST_ROUND, LONGEST_ROUND
from movesmith.models.words import span

FEWEST_TEAMS, MOST_TEAMS = 3, 60
MOST_COPIES = 30
USUAL_BOX = 36


def _numbers(value: Any) -> tuple[int, ...]:
    if value is None:
        return ()
    return tuple(value) if isinstance(value, list | tuple) else (value,)


@dataclass(frozen=True, kw_only=True)
class Limits:
    """Limits on a movement, named as on the command line. None means "not given"."""

    rounds: int | None = None
    boards: int | tuple[int, int] | None = None  # that each pair plays: exactly, or (fewest, most)
    boards_per_round: int | tuple[int, int] | None = None  # or (before, after) the one break
    max_boards: int | None = None
    copies: int | None = None
    max_shares: int | None = None
    break_after: int | tuple[int, ...] = ()

    def __post_init__(self) -> None:
        for name, low, high, most_values in (
            ("rounds", 1, HIGHEST_ROUND, 0),
            ("boards", 1, HIGHEST_NUMBER, 2),
            ("boards_per_round", 1, LONGEST_ROUND, 2),
            ("max_boards", 1, HIGHEST_NUMBER, 0),
            ("copies", 1, MOST_COPIES, 0),
            ("max_shares", 0, HIGHEST_NUMBER, 0),
            ("break_after", 1, HIGHEST_ROUND, HIGHEST_ROUND),
        ):
            value = getattr(self, name)
            values = _numbers(value) if most_values or value is None else (value,)
            for number in values:
                require_whole(_flag(name), number, low, high)
            if len(values) > max(most_values, 1):
                raise InputError(f"{_flag(name)} takes at most {most_values} numbers, not {value}.")
            if isinstance(value, list):
                object.__setattr__(self, name, values)
        self._require_agreement()

    def _require_agreement(self) -> None:
        totals, breaks = _numbers(self.boards), breaks_of(self)
        if totals and totals[0] > totals[-1]:
            raise InputError(
                f"--boards {totals[0]}-{totals[1]} runs backwards: "
                f"put the smaller number first, as in --boards {totals[1]}-{totals[0]}."
            )
        if len(lengths_of(self)) == 2 and len(breaks) != 1:
            raise InputError(
                f"{flags(self)['boards_per_round']} gives the lengths before and after a break: "
                "name exactly one break with --break-after."
            )
        if self.rounds and breaks and breaks[-1] >= self.rounds:
            raise InputError(
                f"--break-after {breaks[-1]} leaves no round to play after the break: "
                f"choose a round before {self.rounds}, the last."
            )


@dataclass(frozen=True, kw_only=True)
class Request(Limits):
    """The turnout, the limits, and optionally the family of movement to use."""

    teams: int
    movement: str | None = None

    def __post_init__(self) -> None:
        require_whole("--teams", self.teams, FEWEST_TEAMS, MOST_TEAMS)
        super().__post_init__()


def box_of(limits: Limits) -> int:
    return limits.max_boards or USUAL_BOX


def totals_of(limits: Limits) -> range | None:
    """How many boards each pair may play."""
    totals = _numbers(limits.boards)
    return range(totals[0], totals[-1] + 1) if totals else None


def lengths_of(limits: Limits) -> tuple[int, ...]:
    """No round length, one, or two different ones."""
    return tuple(dict.fromkeys(_numbers(limits.boards_per_round)))


def breaks_of(limits: Limits) -> tuple[int, ...]:
    return tuple(sorted(set(_numbers(limits.break_after))))


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def flags(limits: Limits) -> dict[str, str]:
    """Each limit that is given, as it is typed: {"rounds": "--rounds 11"}."""
    typed = {}
    for limit in sorted(fields(limits), key=lambda f: (f.name != "teams", f.name != "movement")):
        values = _numbers(getattr(limits, limit.name))
        if values:
            text = ",".join(map(str, values))
            text = span(values[0], values[-1]) if limit.name == "boards" else text
            typed[limit.name] = f"{_flag(limit.name)} {text}"
    return typed
