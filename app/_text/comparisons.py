"""This module says why the first answer came first.

There is a clause here for each criterion in models/criteria.py.
"""

from collections.abc import Callable

from movesmith.models import criteria
from movesmith.models.criteria import Criterion, RoundsFault
from movesmith.models.evenings import MOST_ROUNDS
from movesmith.models.late_entrants import Upset
from movesmith.models.merits import Merits
from movesmith.models.results import Answer, RunnerUp
from movesmith.models.words import count, distance

Words = Callable[[Merits, Merits], str]  # of our movement, beside theirs
PLACES = "first", "second"  # among the alternatives
UPSETS = {
    Upset.NO_EMPTY_PLACE: "there is no half table to fill",
    Upset.LOST_PLAY: "there would be more sitting out",
    Upset.CROWDED_SETS: "three tables would have to pass one set of boards round",
    Upset.LIMIT_GIVEN_UP: "a limit or a wish would have to give way",
    Upset.NEW_CARDS: "no seat was found that leaves the other cards as they are",
}


def why_first(answer: Answer) -> str:
    """Return one sentence on why the first answer came first."""
    runner_up = answer.runner_up
    if not runner_up:
        if (answer.request.sections or 1) > 1:
            return "No other evening was found that suits every section."
        return "Nothing of another kind or length was found within these limits."
    ours, theirs = runner_up.winner, runner_up.merits
    place = _place_among_alternatives(answer, runner_up)
    introduction = f"Another possibility was {_rival(runner_up)}"
    if runner_up.beaten_by:
        reason = REASONS[runner_up.beaten_by](ours, theirs)
        if place:
            return f"It comes before the {place} alternative because {reason}."
        return f"{introduction}, but this one comes first because {reason}."
    is_by_family = ours.family and ours.evening == theirs.evening
    earlier = "comes earlier in the catalogue" if is_by_family else "was found first"
    if place:
        return f"The {place} alternative is just as good, but this one {earlier}."
    return f"{introduction}, which is just as good, but this one {earlier}."


def _place_among_alternatives(answer: Answer, runner_up: RunnerUp) -> str:
    """Return 'first' or 'second' if the runner-up is one of the alternatives, or else nothing."""

    def identity(merits: Merits) -> tuple[object, ...]:
        return merits.evening, merits.family, merits.own, merits.winners

    remedies = [each.remedy for each in answer.advice]  # which need more boards than it had
    for place, other in zip(PLACES, answer.alternatives, strict=False):
        if not other.merits or other in remedies:
            continue
        has_its_name = runner_up.name in (None, other.movement.name)
        if has_its_name and identity(other.merits) == identity(runner_up.merits):
            return place
    return ""


def _rival(runner_up: RunnerUp) -> str:
    """Describe the runner-up to a reader who has not seen it."""
    name, merits = runner_up.name, runner_up.merits
    if not name:
        return f"to play {merits.evening}"
    # A club's own movement may be called anything, and a pivot's name has a heading.
    if merits.own or merits.request.pivot:
        return f'"{name}" ({merits.evening})'
    return f"the {name} ({merits.evening})"


def _comparable_results(ours: Merits, theirs: Merits) -> str:
    if theirs.split:
        return "that one splits the field into groups that never meet"
    return "that one has boards that are played only once"


def _proper_rounds(ours: Merits, theirs: Merits) -> str:
    fault = criteria.proper_rounds(theirs)
    if fault is RoundsFault.SINGLE_BOARDS:
        return "that one has rounds of a single board"
    if fault is RoundsFault.PART_OF_A_LAP:
        return f"that one repeats some {'partnerships' if ours.request.players else 'meetings'}"
    return "that one has too few rounds"


def _full_evening(ours: Merits, theirs: Merits) -> str:
    if theirs.minutes_late:
        return f"that one ends {count(theirs.minutes_late, 'minute')} late"
    length = "short" if theirs.evening.total < ours.evening.total else "long"
    return f"that one makes too {length} an evening"


def _takes_late_entrants(ours: Merits, theirs: Merits) -> str:
    who = ours.request.event.shape.entrant
    return f"it takes a late {who} with less upset: in that one {UPSETS[theirs.late_upset]}"


def _usual_form(ours: Merits, theirs: Merits) -> str:
    if not ours.request.pairs:
        return "that one has no place for the break"
    return (
        f"a field of this size usually has {'one winner' if ours.winners == 1 else 'two winners'}"
    )


def _little_effort(ours: Merits, theirs: Merits) -> str:
    our_effort, their_effort = criteria.little_effort(ours), criteria.little_effort(theirs)
    if our_effort.needs_cards != their_effort.needs_cards:
        if ours.effort.needs_cards:
            return "both need cards, and it is better known"
        return "it can be called aloud, and that one needs cards"
    if our_effort._replace(odd_calls=0) != their_effort._replace(odd_calls=0):
        return _little_sharing(ours, theirs)
    if ours.effort.odd_calls < theirs.effort.odd_calls:
        return "it is simpler to call"
    return "it is better known"


def _little_sharing(ours: Merits, theirs: Merits) -> str:
    if not ours.shares:
        return "no table has to share boards"
    if ours.shares < theirs.shares:
        return "fewer tables have to share boards"
    if theirs.effort.sharers_change and not ours.effort.sharers_change:
        return "each table that shares boards does so with the same table all evening"
    if ours.complete and not theirs.complete:
        return "in that one many tables share boards, and still not everybody meets"
    return "tables that share will wait less for their boards"


def _equal_sit_outs(ours: Merits, theirs: Merits) -> str:
    if ours.request.players:
        return "the sit-outs are shared more equally"
    return "a team is left over in fewer rounds"


def _right_length(ours: Merits, theirs: Merits) -> str:
    if theirs.evening.longest.rounds > max(MOST_ROUNDS, ours.evening.longest.rounds):
        return "that one has too many moves for one evening"
    if ours.complete and not theirs.complete:
        return "it is a complete movement, and of a good length"
    return f"{ours.evening.total} boards make a better evening than {theirs.evening.total}"


def _same_boards(ours: Merits, theirs: Merits) -> str:
    if not criteria.same_boards(ours):
        return "everybody plays the same boards"
    return "everybody plays more of the boards that are in use"


def _many_opponents(ours: Merits, theirs: Merits) -> str:
    if ours.request.players:
        return "players meet more different people, as partners and as opponents"
    return f"everybody meets at least {count(ours.opponents, 'opponent')}, not {theirs.opponents}"


def _short_distances(ours: Merits, theirs: Merits) -> str:
    """Name the distance on which it gains most."""
    clauses = (
        "tables that share are at most {} apart, not {}",
        "its longest walk is {}, not {}",
        "its longest carry is {}, not {}",
    )
    measures = zip(clauses, ours.distances, theirs.distances, strict=True)
    clause, near, far = max(measures, key=lambda each: each[2] - each[1])
    if clause == clauses[0] and not ours.shares:
        return "no table has to share boards"
    return f"in this room {clause.format(distance(near), distance(far))}"


# Each completes "This comes first because ...".
REASONS: dict[Criterion, Words] = {
    criteria.comparable_results: _comparable_results,
    criteria.proper_rounds: _proper_rounds,
    criteria.two_tables_to_a_set: lambda ours, theirs: (
        f"in that one {theirs.on_a_copy} tables must pass one set of boards round"
    ),
    criteria.full_evening: _full_evening,
    criteria.takes_late_entrants: _takes_late_entrants,
    criteria.usual_form: _usual_form,
    criteria.own_movement: lambda ours, theirs: "it is from your library",
    criteria.fixed_partners: lambda ours, theirs: (
        "in that one the tables that share boards keep changing partners"
    ),
    criteria.little_effort: _little_effort,
    criteria.familiar: lambda ours, theirs: "it is better known",
    criteria.equal_sit_outs: _equal_sit_outs,
    criteria.right_length: _right_length,
    criteria.same_boards: _same_boards,
    criteria.many_opponents: _many_opponents,
    criteria.good_balance: lambda ours, theirs: (
        f"it is better balanced (Qf {ours.qf}, not {theirs.qf})"
    ),
    criteria.little_play_lost: lambda ours, theirs: "fewer sit out for those who are away",
    criteria.in_the_scoring_program: lambda ours, theirs: "a scoring program already has it",
    criteria.short_distances: _short_distances,
}
