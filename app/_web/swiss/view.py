"""Read a Swiss's state as its screens and its draws need it."""

from dataclasses import dataclass
from typing import NamedTuple

from werkzeug.utils import cached_property  # functools' takes a lock, and can deadlock

from movesmith._pack.names import printable, with_names
from movesmith._web.addresses import find_job
from movesmith._web.answers import original_view
from movesmith._web.fields import Values
from movesmith._web.server_state import state
from movesmith._web.swiss.record import (
    ENTRANT_BOXES,
    OPTION_BOXES,
    SCORES,
    START_BOXES,
    SwissGame,
    total_box,
    typing_box,
)
from movesmith._web.swiss.totals import (
    Place,
    doubts_about,
    figure,
    standings,
    totals_after,
    typed_after,
)
from movesmith.models.movement import Movement
from movesmith.models.swiss_entrants import rules_of, still_playing
from movesmith.models.swiss_options import USUAL_MATCH
from movesmith.models.words import capital

FROM_THE_CLUB = "max_boards", "members"


class TotalRow(NamedTuple):
    """A TotalRow is one entrant's line on the form for a round's totals."""

    entrant: int
    box: str
    last: str  # the total before that round
    is_needed: bool
    is_unreadable: bool
    remark: str
    is_doubtful: bool


@dataclass
class SwissView:
    """A SwissView is one Swiss at one moment. Make another after changing its state."""

    key: str  # of its evening
    game: SwissGame
    is_open: bool  # it is today's, and so can be changed without asking

    @cached_property
    def drawn(self) -> Movement | None:
        """This is the draw in force, with the names that it was made with."""
        job = self.game.state.job
        return original_view(find_job(job), 0).movement if job else None

    @cached_property
    def event(self) -> Movement:
        """This is the draw in force, with the names as they are now."""
        assert self.drawn
        return with_names(self.drawn, [self.name(each.number) for each in self.drawn.entrants])

    @property
    def round(self) -> int:
        return self.drawn.rounds if self.drawn else 0

    @property
    def numbers(self) -> range:
        return range(1, self.game.state.size + 1)

    @cached_property
    def settings(self) -> Values:
        """These are the boxes as typed, over what a new Swiss starts from."""
        club = state().club.settings()
        usual = {"entrants": "teams", "boards_per_round": str(USUAL_MATCH), "odd_team": "bye"}
        return usual | {n: club[n] for n in FROM_THE_CLUB if n in club} | self.game.state.boxes

    @cached_property
    def labels(self) -> Values:
        """These are all the boxes that the Swiss has now, each with what a message calls it."""
        labels = dict.fromkeys(OPTION_BOXES, "") | {"odd_team": "With an odd team"}
        if not self.drawn:
            return labels | dict.fromkeys(START_BOXES, "")
        for entrant in self.numbers:
            who = self.who(entrant)
            labels |= {f"{box}_{entrant}": f"{who}, {box}" for box in ENTRANT_BOXES}
            labels[f"out_{entrant}"] = f"{who}, withdrawn"
            for round in range(1, self.round + 1):
                labels[total_box(round, entrant)] = f"{who} after round {round}"
        for round in range(1, self.round + 1):
            labels[typing_box(round)] = f"What is typed for round {round}"
        return labels

    @cached_property
    def values(self) -> Values:
        typing = {typing_box(round): "totals" for round in range(1, self.round + 1)}
        return {name: self.settings.get(name, typing.get(name, "")) for name in self.labels}

    def who(self, entrant: int) -> str:
        assert self.drawn
        return f"{capital(self.drawn.shape.entrant)} {entrant}"

    def name(self, entrant: int) -> str:
        return printable(self.settings.get(f"name_{entrant}", ""))

    def is_out(self, entrant: int) -> bool:
        return bool(self.settings.get(f"out_{entrant}"))

    def types_scores(self, round: int) -> bool:
        return self.settings.get(typing_box(round)) == SCORES

    def totals_after(self, round: int) -> dict[int, float]:
        return totals_after(self.settings, round, len(self.numbers))

    def doubts_about(self, round: int) -> dict[int, str]:
        return doubts_about(self.settings, round, len(self.numbers), self.event)

    @property
    def rounds_planned(self) -> int:
        """This is 0 if no number of rounds has been given."""
        planned = self.settings.get("rounds", "")
        return int(planned) if planned.isdecimal() and len(planned) < 9 else 0

    @property
    def is_last_round(self) -> bool:
        return 0 < self.rounds_planned <= self.round

    @cached_property
    def is_finished(self) -> bool:
        """This says whether there are final standings. They go if a total is rubbed out."""
        return self.game.state.is_finished and not self.lacking(self.round)

    def rows_after(self, round: int) -> list[TotalRow]:
        """Return the lines of the form for that round's totals."""
        typed = typed_after(self.settings, round, len(self.numbers))
        before, after = self.totals_after(round - 1), self.totals_after(round)
        doubts, gone = self.doubts_about(round), dict(rules_of(self.event).withdrawn)
        seated = {n for each in self.event.in_round(round) for n in (each.ns, each.ew)}
        rows = []
        for entrant in self.numbers:
            if self.is_out(entrant) and gone.get(entrant, round) < round:
                continue
            box, is_late = total_box(round, entrant), self._joins_after(entrant, round)
            is_unreadable = bool(self.settings.get(box)) and entrant not in typed
            if is_unreadable:
                remark = "not a number"
            elif entrant in doubts:
                remark = doubts[entrant]
            elif entrant in typed:
                remark = f"total {figure(after[entrant])}" if self.types_scores(round) else ""
            elif self.is_out(entrant) or is_late:
                remark = f"{'late' if is_late else 'withdrawn'}: may be left empty"
            else:
                remark = "" if entrant in seated else "did not play"
            last = figure(before[entrant]) if entrant in before else ""
            is_needed = not (is_late or self.is_out(entrant))
            rows.append(
                TotalRow(entrant, box, last, is_needed, is_unreadable, remark, entrant in doubts)
            )
        return rows

    def _joins_after(self, entrant: int, round: int) -> bool:
        """Say whether an entrant had not yet come when that round was played."""
        rules = rules_of(self.event)
        first = dict(rules.joined).get(entrant, 1)
        has_never_come = dict(rules.withdrawn).get(entrant, first) < first
        return entrant > len(self.event.entrants) or first > round or has_never_come

    def lacking(self, round: int) -> list[TotalRow]:
        """Return the lines that must be filled in or corrected before those totals can be used."""
        return [
            row
            for row in self.rows_after(round)
            if row.is_unreadable or (row.is_needed and not self.settings.get(row.box))
        ]

    @cached_property
    def comings_and_goings(self) -> tuple[list[int], list[int]]:
        """These are the entrants who are to play but are not in the draw, and the reverse."""
        in_the_draw = {each.number for each in still_playing(self.event)}
        wanted = {entrant for entrant in self.numbers if not self.is_out(entrant)}
        return sorted(wanted - in_the_draw), sorted(in_the_draw - wanted)

    @property
    def corrected(self) -> list[int]:
        """These are the entrants whose totals are no longer those that the draw was made from."""
        totals = self.totals_after(self.round - 1)
        used = rules_of(self.event).totals
        return [n for n, total in used if n not in totals or figure(totals[n]) != figure(total)]

    @property
    def rounds_scored(self) -> int:
        """This is the last round for which everybody has a total, or 0 if there is none yet."""
        return self.round - 1 if self.lacking(self.round) else self.round

    def places_after(self, round: int) -> list[Place]:
        """Return the standings. Those who withdrew come last, and have no place."""
        totals = self.totals_after(round)
        typed = typed_after(self.settings, round, len(self.numbers))
        gone = {n: total for n, total in totals.items() if self.is_out(n) and n not in typed}
        places = standings({n: total for n, total in totals.items() if n not in gone})
        return places + [each._replace(rank="Withdrew") for each in standings(gone)]

    def standings_table(self) -> list[list[str]]:
        """Return the headings and the rows of the final standings."""
        places = self.places_after(self.round)
        rows = ([rank, f"{n} {self.name(n)}".strip(), figure(total)] for rank, n, total in places)
        return [["Place", capital(self.event.shape.entrant), "Total"], *rows]
