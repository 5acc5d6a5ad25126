"""Advise more boards, or another copy of them, and say what the director gets for it."""

from movesmith._text.comparisons import PLACES
from movesmith._text.sharing import shared_tables
from movesmith.models.limits import box_of
from movesmith.models.merits import Merits
from movesmith.models.movement import Movement, session_rounds
from movesmith.models.results import Advice, Alternative, Answer
from movesmith.models.trade_offs import has_byes
from movesmith.models.troubles import OF_SHARING, Trouble, troubles_of
from movesmith.models.words import count, listed, numbered, times

NEXT_COPY = {2: "a second copy", 3: "a third copy"}
IN_WORDS = "no one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
# Each completes "a movement with ...", where that trouble is ended.
CURES = {
    Trouble.SINGLE_BOARDS: "longer rounds",
    Trouble.FEW_ROUNDS: "more rounds",
    Trouble.SHORT_EVENING: "a full evening",
    Trouble.CARDS: "no need for cards",
}


def remedy_in_words(answer: Answer, advice: Advice) -> str:
    """Return a piece of advice that recommends one of the alternatives."""
    remedy = advice.remedy
    assert answer.merits and remedy and remedy.merits
    place = PLACES[answer.alternatives.index(remedy)]
    # A name goes in brackets, since it may have commas or a colon of its own.
    alternative = f"the {place} alternative ({remedy.movement.name})"
    is_first = remedy is next(each.remedy for each in answer.advice if each.remedy)
    when_shared = _when_shared(answer.movement) if is_first and answer.movement else ""
    if advice.about == "more copies":
        return _more_copies(answer.merits, remedy, alternative, is_first) + when_shared
    if advice.about == "meet again":
        event = remedy.request.event
        when, complete = "in every session", "in each"
        if event.meetings < event.sessions:
            when, complete = times(event.meetings), "in every two sessions"
        return (
            f"If {event.shape.plural} may meet {when}, play {alternative}, which is complete "
            f"{complete}. {_otherwise(answer.merits)}"
        )
    if advice.about == "no byes":
        return (
            f"Use a box of {box_of(remedy.request)} boards if you can, and play {alternative}, in "
            f"which nobody sits out. {_otherwise(answer.merits)}"
        )
    return _larger_box(answer.merits, remedy.merits, alternative, is_first) + when_shared


def _when_shared(movement: Movement) -> str:
    """Return a sentence, after a space, if only some of the sessions have any sharing."""
    sessions = [
        number
        for number, rounds in session_rounds(movement).items()
        if any(shared_tables(movement, each) for each in rounds)
    ]
    if len(sessions) in (0, movement.sessions):
        return ""
    return f" Boards are shared only in {numbered('session', sessions)}."


def _otherwise(ours: Merits) -> str:
    if not has_byes(ours):
        return "Otherwise play this movement."
    boards = count(max(ours.evening.lengths), "board")
    return f"Otherwise play this movement, in which each pair sits out once, for {boards}."


def _larger_box(ours: Merits, theirs: Merits, alternative: str, is_first: bool) -> str:
    box = box_of(theirs.request)
    more = box - box_of(ours.request)
    number = IN_WORDS[more] if more < len(IN_WORDS) else str(more)
    boards_give = f"{number} more board gives" if more == 1 else f"{number} more boards give"
    ended = [each for each in troubles_of(ours) if each not in troubles_of(theirs)]
    movement = "a standard movement" if theirs.staple else "a movement"
    offer = (
        f"{boards_give} {movement} with {listed(_cures(ended, ours, theirs))}. "
        f"That is {alternative}, which has {theirs.evening}."
    )
    if not is_first:
        return f"Better still, use a box of {box} boards: {offer}"
    return (
        f"Use a box of {box} boards if you can: {offer} "
        f"Otherwise play this movement, {', and '.join(_complaints(ended, ours))}."
    )


def _cures(ended: list[Trouble], ours: Merits, theirs: Merits) -> list[str]:
    """Return what their movement has in place of these troubles, with the sharing first."""
    cures = [CURES[each] for each in ended if each in CURES]
    if not OF_SHARING.intersection(ended):
        return cures
    if not theirs.shares:
        sharing = "no sharing"
    elif Trouble.SHARING in ended and theirs.on_a_copy <= 2:
        sharing = f"only {2 * theirs.shares} tables sharing"
    elif Trouble.CROWDED_SETS in ended:
        sharing = "no more than two tables on a set of boards"
    elif Trouble.CHANGING_SHARERS in ended and not theirs.effort.sharers_change:
        sharing = "fixed partners for the tables that share"
    else:
        sharing = "easier sharing"
    return [sharing, *cures]


def _complaints(troubles: list[Trouble], ours: Merits) -> list[str]:
    """Return clauses that each complete 'Otherwise play this movement, ...'."""
    clauses = {
        Trouble.SINGLE_BOARDS: "in which everybody moves after every board",
        Trouble.FEW_ROUNDS: f"which has only {count(ours.evening.rounds, 'round')}",
        Trouble.SHORT_EVENING: f"which makes a short evening, of {ours.evening.total} boards",
        Trouble.CARDS: "which needs cards",
    }
    complaints = [clauses[each] for each in troubles if each in clauses]
    if Trouble.CHANGING_SHARERS in troubles:
        complaints.append(f"{_who_share(ours)}, not always with the same table")
    elif OF_SHARING.intersection(troubles):
        complaints.append(_who_share(ours))
    return complaints


def _who_share(ours: Merits) -> str:
    sharers = f"{2 * ours.shares} tables" if ours.on_a_copy <= 2 else "many tables"
    return f"in which {sharers} have to share boards"


def _more_copies(ours: Merits, remedy: Alternative, alternative: str, is_first: bool) -> str:
    theirs, copies = remedy.merits, remedy.request.copies or 1
    assert theirs
    to_deal = f"{copies} copies"
    if copies == (ours.request.copies or 1) + 1:
        to_deal = NEXT_COPY.get(copies, to_deal)
    if not theirs.shares:
        result = "no table has to share"
    elif theirs.on_a_copy <= 2 and ours.on_a_copy <= 2:
        result = f"only {2 * theirs.shares} tables share"
    else:
        result = "the sharing is easier"
    if not is_first:
        return f"Or deal {to_deal} of the boards, and play {alternative}, in which {result}."
    return (
        f"Deal {to_deal} of the boards if you can, and play {alternative}, in which {result}. "
        f"Otherwise play this movement, {_who_share(ours)}."
    )
