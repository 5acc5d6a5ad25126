"""Say what a plan costs, by itself and beside the first plan, in sentences for the director."""

from collections.abc import Iterator, Mapping, Sequence

from movesmith._text.changes.turnout import with_name
from movesmith.models.limits import wishes_of
from movesmith.models.movement import Movement, entrants_still_here, field_of, itineraries, units_of
from movesmith.models.plan_measures import PlanDifference, PlanMeasures
from movesmith.models.round_names import Nouns, rounds_named
from movesmith.models.wishes import is_away
from movesmith.models.words import count, listed, sentence

NO_COSTS = "nobody sits out, and no play is lost"


def costs_of_plan(measures: Mapping[int, PlanMeasures], nouns: Nouns) -> tuple[str, ...]:
    """Return a sentence for each cost in each section, or one to say that there is none."""
    sentences = []
    for number, plan in measures.items():
        place = f"in section {number}, " if len(measures) > 1 else ""
        sentences += [
            sentence(place + clause) for clause in list(_costs(plan, nouns)) or [NO_COSTS]
        ]
    return tuple(sentences)


def costs_of_fresh_start(sit_outs: int) -> tuple[str, ...]:
    """Return the costs of playing the usual movement for a new turnout."""
    idleness = _there_are(sit_outs, "sit-out") if sit_outs else "nobody sits out"
    return "The room must be checked against the new set-out.", sentence(idleness)


def sit_outs_of_the_stationary(movement: Movement) -> Iterator[str]:
    """Yield a sentence for each who cannot move and has a sit-out to come, unless it is a team."""
    if movement.shape.has_matches:
        return
    absences = wishes_of(movement.limits, "away")
    for entrant in (each for each in entrants_still_here(movement) if each.stationary):
        (unit,) = units_of(movement, entrant)
        seated = {each.round for each in itineraries(movement).get(unit, ())}
        last = max(s.round for s in movement.seatings if field_of(movement, s) == unit.section)
        to_come = range(movement.history + 1, last + 1)
        if idle := [n for n in to_come if n not in seated and not is_away(absences, unit, n)]:
            when = rounds_named(movement, idle, in_full=True)
            yield sentence(f"{with_name(movement, entrant)}, who cannot move, must sit out {when}")


def _there_are(number: int, noun: str, plural: str = "") -> str:
    """Return a clause such as 'there are 2 sit-outs', or 'there is no sit-out'."""
    if not number:
        return f"there is no {noun}"
    return f"there {'is' if number == 1 else 'are'} {count(number, noun, plural)}"


def _costs(plan: PlanMeasures, nouns: Nouns) -> Iterator[str]:
    if plan.sit_outs:
        most = f", and nobody has more than {plan.most_sit_outs}" if plan.most_sit_outs else ""
        yield f"{_there_are(nouns.idle(plan.sit_outs), nouns.sit_out)} still to come{most}"
    if plan.void:
        yield f"{count(plan.void, 'half-match', 'half-matches')} cannot be scored"
    if plan.replayed:
        yield f"replayed boards need adjusted scores at {count(plan.replayed, 'table')}"
    if plan.rematches:
        yield _there_are(plan.rematches, "rematch", "rematches")
    if plan.repeated_partnerships:
        yield _there_are(plan.repeated_partnerships, "repeated partnership")
    if plan.boards < plan.boards_as_printed:
        yield f"play is cut from {plan.boards_as_printed} boards to {plan.boards}"
    if plan.tables_told:
        yield f"{count(plan.tables_told, 'table')} must be told of changes"
    if plan.effort.shares > plan.effort_as_printed.shares:
        yield _sharing(plan)
    if plan.newly_needs_cards:
        yield "the moves become too long to call, so everybody must follow the cards"
    elif plan.more_odd_calls:
        yield _there_are(plan.more_odd_calls, "more odd call")


def _sharing(plan: PlanMeasures) -> str:
    if not plan.effort.shares:
        return "no table shares boards"
    return f"{count(plan.effort.shares, 'table')} must borrow boards in the busiest round"


def trade_in_words(
    gains: Sequence[PlanDifference], costs: Sequence[PlanDifference], nouns: Nouns
) -> str:
    """Return a sentence for what a plan gains on the first, and another for what it costs."""
    sentences = []
    for noun, differences in ("gain", gains), ("cost", costs):
        if clauses := [_difference(each, nouns) for each in differences if _is_worth_saying(each)]:
            sentences.append(f"The {noun} is {listed(f'that {each}' for each in clauses)}.")
    return " ".join(sentences)


def _is_worth_saying(difference: PlanDifference) -> bool:
    """Say whether a difference is news, and is not one that another criterion tells better."""
    criterion, ours, theirs = difference
    if criterion == "unplayed":  # nobody sits out a round that is dropped
        return (ours.unplayed - theirs.unplayed) * (ours.sit_outs - theirs.sit_outs) > 0
    return criterion != "same sharers" or ours.effort.shares > 0


def _difference(difference: PlanDifference, nouns: Nouns) -> str:
    """Return a clause that says how our plan stands by one criterion."""
    criterion, ours, theirs = difference
    match criterion:
        case "unplayed":
            if not ours.sit_outs:
                return "nobody sits out"
            more = "more" if ours.sit_outs > theirs.sit_outs else "fewer"
            return _there_are(
                nouns.idle(abs(ours.sit_outs - theirs.sit_outs)), f"{more} {nouns.sit_out}"
            )
        case "void":
            halves = _there_are(ours.void, "void half-match", "void half-matches")
            return _instead_of(halves, ours.void, theirs.void)
        case "rests":
            if not ours.most_sit_outs:
                return "everybody plays every round"
            if ours.most_sit_outs > theirs.most_sit_outs:
                return f"one player sits out {count(ours.most_sit_outs, 'round')}"
            return f"nobody sits out more than {count(ours.most_sit_outs, 'round')}"
        case "rematches":
            return _there_are(ours.rematches, "rematch", "rematches")
        case "partners":
            repeats = _there_are(ours.repeated_partnerships, "repeated partnership")
            return _instead_of(repeats, ours.repeated_partnerships, theirs.repeated_partnerships)
        case "tables told":
            if not ours.tables_told:
                return "no table has changes of its own"
            told = f"{count(ours.tables_told, 'table')} must be told of changes"
            return _instead_of(told, ours.tables_told, theirs.tables_told)
        case "boards":
            return f"play lasts {count(ours.boards, 'board')} instead of {theirs.boards}"
        case "opponents":
            return _opponents(ours, theirs, nouns.round)
        case "cards":
            if ours.newly_needs_cards:
                return "the moves are too long to call"
            return "the moves can still be called aloud"
        case "shares":
            return _instead_of(_sharing(ours), ours.effort.shares, theirs.effort.shares)
        case "same sharers":
            if ours.effort.sharers_change:
                return "the tables that share change from round to round"
            return "no table shares with more than one other"
        case "limits":
            return "it does not keep to all that was asked"
        case "crowding":
            return "three tables must pass one set round"
        case "odd calls":
            return _there_are(ours.more_odd_calls - theirs.more_odd_calls, "more odd call")
    return "there is more to announce"


def _instead_of(clause: str, ours: int, theirs: int) -> str:
    return f"{clause} instead of {theirs}" if theirs and ours else clause


def _opponents(ours: PlanMeasures, theirs: PlanMeasures, noun: str) -> str:
    if ours.opponents is None:
        return f"{_there_are(ours.rounds, noun)} instead of {theirs.rounds}"
    if ours.is_round_robin and ours.rounds > theirs.rounds:
        return f"there are {noun}s enough for everybody to meet"
    return f"each meets {count(ours.opponents, 'opponent')} instead of {theirs.opponents}"
