"""Make the answer to a repair or a re-plan, by sorting its changes by who is to hear of each."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from movesmith._text.changes.mistakes import is_only_turned, stop_replaying
from movesmith._text.changes.sentences import by_section, sentences
from movesmith._text.plan_costs import (
    costs_of_fresh_start,
    costs_of_plan,
    sit_outs_of_the_stationary,
    trade_in_words,
)
from movesmith._text.plan_scoring import scorers_task
from movesmith.models import changes as records
from movesmith.models.amendment import Amendment, TableInRound
from movesmith.models.changes import Change, RevisionAnswer, bare
from movesmith.models.movement import Movement
from movesmith.models.recounting import counted_from
from movesmith.models.results import Claim
from movesmith.models.revision import OtherPlan, Revision
from movesmith.models.round_names import nouns_for, on_the_cards
from movesmith.models.words import capital, numbered, sentence

CLAIMS = {
    Claim("valid"): "It is valid as it stands.",
    Claim("reading"): "The document disagrees with itself, and one of its readings is valid.",
    Claim("repair"): "Proved smallest, counting each changed call, heading, pair, set or place as "
    "one.",
    Claim("repair", False): "Not proved smallest.",
    Claim("back on course"): "No round is changed.",
    Claim("unchanged"): "Nothing needs changing.",
    Claim("unchanged", False): "No better plan was found.",
    Claim("plan"): "Counting shows that no plan for these rounds has fewer sit-outs. In other "
    "ways it is not proved best.",
    Claim("plan", False): "Not proved best.",
}
# These are not said to the room.
FOR_THE_DIRECTOR = (
    records.WrongBoards,
    records.WrongSeats,
    records.WrongWayRound,
    records.MissedCall,
    records.TooFewToShare,
    records.Void,
    records.NewBoards,
    records.PutOut,
    records.PartnersAgain,
)
# The summary of another plan leaves these out, since the first plan or the trade has told them.
NOT_IN_A_SUMMARY = (
    records.Leaving,
    records.Joining,
    records.Away,
    records.WrongBoards,
    records.WrongSeats,
    records.WrongWayRound,
    records.InTheOtherLine,
    records.TurnToMatch,
    records.MissedCall,
    records.SittingOut,
    records.PartnersAgain,
    records.PutOut,
    records.StillToPlay,
    records.LimitGivenUp,
)


def revision_in_words(
    answer: RevisionAnswer, *, is_plan: bool, session: int | None = None
) -> Revision:
    """Return the public answer, whose movement carries the sentences but not yet the cards.

    With a `session`, the sentences count rounds from the start of that session.
    """
    whole_event, to_turn = answer.movement, tuple(_to_turn(answer))
    answer = counted_from(answer, session)
    movement = answer.movement
    if not (whole_event and movement):
        return Revision(status=answer.status, reason=answer.reason, _is_plan=is_plan)
    of_limits = [each for each in answer.changes if isinstance(each, records.LimitGivenUp)]
    of_play = [each for each in answer.changes if not isinstance(each, records.LimitGivenUp)]
    aloud = [each for each in of_play if _is_said_now(each)]
    not_aloud = [each for each in of_play if not _is_said_now(each)]
    missed = [each for each in map(bare, of_play) if isinstance(each, records.MissedCall)]
    amendment = Amendment(
        changes=(*_stops(movement, of_play), *sentences(movement, aloud, by_table=is_plan)),
        for_the_director=tuple(sentences(movement, not_aloud)),
        limits_given_up=tuple(sentences(movement, of_limits)),
        has_moved=any(each.after == each.played for each in missed),
        to_turn=to_turn,
    )
    for_the_director = (*amendment.for_the_director, *amendment.limits_given_up)
    return Revision(
        status=answer.status,
        movement=replace(whole_event, amendment=amendment) if answer.changes else whole_event,
        changes=(*amendment.changes, *for_the_director),
        equally_small=tuple(" ".join(sentences(movement, each)) for each in answer.rivals),
        optimality=CLAIMS[answer.claim] if answer.claim else "",
        scoring=tuple(_for_the_scorer(movement, answer.changes)) if is_plan else (),
        costs=_costs(answer) if is_plan else (),
        _for_the_director=for_the_director,
        _other_plans=tuple(_other_plan(each, session) for each in answer.alternatives),
        _rounds_before=whole_event.rounds - movement.rounds,
        _is_plan=is_plan,
    )


def _to_turn(answer: RevisionAnswer) -> Iterator[TableInRound]:
    for change in answer.changes:
        if isinstance(record := bare(change), records.TurnToMatch):
            section = change.section if isinstance(change, records.InSection) else 1
            yield TableInRound(section, record.seating.round, record.seating.table)


def _is_said_now(change: Change) -> bool:
    """Say whether the room is to hear of a change. A later session's can wait for that session."""
    is_later = isinstance(change, records.InSection) and change.session is not None
    record = bare(change)
    if isinstance(record, records.InTheOtherLine):
        return record.takes_their_number
    return not (is_later or isinstance(record, FOR_THE_DIRECTOR))


def _stops(movement: Movement, changes: Sequence[Change]) -> Iterator[str]:
    """Yield what must be said before all else, to those who may still be playing."""
    for label, section, own in by_section(movement, changes):
        turned = [each.seating for each in own if isinstance(each, records.WrongWayRound)]
        wrong = [each for each in own if isinstance(each, records.WrongSeats)]
        turned += [each.actual for each in wrong if is_only_turned(section, each)]
        if tables := [each.table for each in turned if each.round == section.history]:
            where = capital(numbered("table", tables))
            yield f"{label}{where}: finish the round as you are sitting."
        missed = next((each for each in own if isinstance(each, records.MissedCall)), None)
        if missed and missed.after == missed.played:
            yield f"{label}Stop, please, and leave the cards in the boards."
        elif missed and missed.is_only_a_switch and missed.played == missed.after + 1:
            yield f"{label}Finish the round as you are sitting."
        if not (missed or wrong or any(isinstance(each, records.WrongBoards) for each in own)):
            continue  # since nothing says that the round is still being played
        for each in own:
            if isinstance(each, records.Replayed) and each.seatings[0].round == section.history:
                yield label + stop_replaying(section, each)


def _costs(answer: RevisionAnswer) -> tuple[str, ...]:
    assert answer.movement
    stationary = tuple(sit_outs_of_the_stationary(answer.movement))
    for change in answer.changes:
        if isinstance(change, records.FreshStart | records.NewLines):
            return costs_of_fresh_start(change.sit_outs) + stationary
    return costs_of_plan(answer.measures, nouns_for(answer.movement)) + stationary


def _other_plan(answer: RevisionAnswer, session: int | None) -> OtherPlan:
    told = counted_from(answer, session)
    assert told.movement
    own = [each for each in told.changes if not isinstance(bare(each), NOT_IN_A_SUMMARY)]
    summary = " ".join(sentences(told.movement, own, by_table=True))
    return OtherPlan(
        plan=revision_in_words(answer, is_plan=True, session=session),
        summary=summary or "Carry on as the cards say.",
        gains_and_costs=trade_in_words(answer.gains, answer.costs, nouns_for(told.movement)),
    )


def _for_the_scorer(movement: Movement, changes: Sequence[Change]) -> Iterator[str]:
    # Setting the event up again takes in every other change.
    changes = [each for each in changes if isinstance(each, records.FreshStart)] or changes
    next_session, _ = on_the_cards(movement, movement.history + 1)
    if any(isinstance(e, records.NewLines) and e.session == next_session for e in changes):
        # The new movement has no place for the leavers, so there is nobody to mark as missing.
        changes = [each for each in changes if not isinstance(each, records.Leaving)]
    for label, section, own in by_section(movement, changes):
        tasks = dict.fromkeys(scorers_task(section, each) for each in own)
        yield from (label + sentence(task) for task in tasks if task)
