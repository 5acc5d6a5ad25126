"""Takes a mishap whose rounds are counted within one session, and counts them through the event."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TypeVar

from movesmith.models.errors import InputError, require_whole
from movesmith.models.limits import Limits, breaks_of, wishes_as_limits, wishes_of
from movesmith.models.messages import Mention, say
from movesmith.models.movement import Movement
from movesmith.models.one_session import rounds_of_session
from movesmith.solver.revise.replan.history import Spot
from movesmith.solver.revise.replan.mishap import Mishap

Told = TypeVar("Told")


def through_the_event(
    event: Movement, session: int, mishap: Mishap, given: Limits
) -> tuple[Mishap, Limits]:
    """Return the mishap and the limits with every round renumbered, once it is seen to exist."""
    rounds = rounds_of_session(event, session)
    before = rounds.start - 1
    if event.history > rounds[-1]:
        template = "{session} is over, since a later one has been re-planned. Check the number."
        raise InputError(say(template, session=session))
    require_whole(Mention("played"), mishap.played, max(event.history - before, 0), len(rounds))
    if given.rounds is not None and given.rounds < mishap.played:
        template = "{rounds} is fewer than the {} played."
        raise InputError(say(template, mishap.played, rounds=given.rounds))
    is_over = mishap.played == len(rounds) and rounds[-1] < event.rounds
    if is_over and (given.rounds or 0) > len(rounds):
        raise InputError(
            f"no round can be added to session {session} once its last round has begun, since "
            "another session follows. Finish it as it stands."
        )

    def later(option: str, number: int) -> int:
        first = 1 if before else 0  # only the first session has a call after round 0 to miss
        if type(number) is not int or not first <= number <= mishap.played:
            template = "{} names round {!r:.10}, which has not been played in session {}."
            raise InputError(say(template, Mention(option), number, session))
        return number + before

    def at_later_spots(option: str, told: Mapping[Spot, Told]) -> dict[Spot, Told]:
        moved = {}
        for spot, value in told.items():
            if len(spot) >= 2:  # any other is refused in its turn
                spot = (*spot[:-2], later(option, spot[-2]), spot[-1])
            moved[spot] = value
        return moved

    missed_call = mishap.missed_call
    if isinstance(missed_call, tuple) and missed_call:
        missed_call = (*missed_call[:-1], later("missed_call", missed_call[-1]))
    elif isinstance(missed_call, int):
        missed_call = later("missed_call", missed_call)
    mishap = mishap._replace(
        played=mishap.played + before,
        played_boards=at_later_spots("played_boards", mishap.played_boards),
        sat=at_later_spots("sat", mishap.sat),
        missed_call=missed_call,
        rounds_before=before,
    )
    return mishap, _with_later_rounds(given, before)


def _with_later_rounds(given: Limits, before: int) -> Limits:
    wishes = []
    for wish in wishes_of(given):
        if wish.rounds:
            wish = wish._replace(
                rounds=range(wish.rounds.start + before, wish.rounds.stop + before)
            )
        wishes.append(wish)
    return replace(
        given,
        rounds=given.rounds + before if given.rounds else None,
        break_after=tuple(after + before for after in breaks_of(given)),
        **wishes_as_limits(wishes),
    )
