"""Give each record of a change its sentence, after its section and any later session."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from movesmith._text.changes.lengths import new_rounds, other_rounds, shorter_rounds, still_to_play
from movesmith._text.changes.mistakes import (
    in_the_other_line,
    missed_call,
    turn_to_match,
    wrong_boards,
    wrong_seats,
    wrong_way_round,
)
from movesmith._text.changes.seats import (
    back_to_seats,
    boards_at_tables,
    edits_by_table,
    new_call,
    new_seating,
    new_shares,
    own_boards,
    two_pairs,
    who_and_boards,
)
from movesmith._text.changes.turnout import (
    AS_BEFORE,
    appendix_table,
    first_seats,
    new_lines,
    rovers_route,
    sides_joined,
    sitting_out,
    substituting,
    taking_over,
    units_named,
    with_name,
)
from movesmith._text.plan_scoring import scorers_task
from movesmith.models import changes as records
from movesmith.models import words
from movesmith.models.changes import Change, bare
from movesmith.models.clock import time_of
from movesmith.models.limits import LIMITS
from movesmith.models.messages import Mention, as_sentence, say
from movesmith.models.movement import Finding, Movement, entrant_name, has_sections
from movesmith.models.options import mentions
from movesmith.models.recounting import as_a_later_session
from movesmith.models.round_names import goes_by_sessions, place_named, round_named, rounds_named
from movesmith.models.sections import section_alone
from movesmith.models.wishes import Wish
from movesmith.models.words import capital, count, listed, numbered, sentence, step

LENGTHS_IN_WORDS = {
    "rounds": "the number of rounds",
    "boards": "the number of boards",
    "boards_per_round": "the number of boards in a round",
    "finish": "the finishing time",
}
MOST_REMATCHES_TOLD = 6
ONLY_FOR_THE_SCORER = (records.Replayed, records.FewResults)


def by_section(
    movement: Movement, changes: Iterable[Change]
) -> Iterator[tuple[str, Movement, list[Change]]]:
    """Yield what to put before each section's sentences, that section alone, and its changes."""

    def place_of(change: Change) -> tuple[int | None, int | None]:
        if isinstance(change, records.InSection):
            return change.section, change.session
        return None, None

    for (number, session), run in groupby(changes, place_of):
        if number is None:
            yield "", movement, list(run)
        elif session is None:
            yield f"Section {number}: ", section_alone(movement, number), list(map(bare, run))
        else:
            alone, own = as_a_later_session(movement, number, session, map(bare, run))
            section = f", section {number}" if has_sections(movement) else ""
            yield f"Session {session}{section}: ", alone, own


def sentences(
    movement: Movement, changes: Iterable[Change], *, by_table: bool = False
) -> Iterator[str]:
    """Yield the changes in words. In a plan, changed seatings are told table by table."""
    changes = [each for each in changes if not isinstance(bare(each), ONLY_FOR_THE_SCORER)]
    for label, section, own in by_section(movement, changes):
        for are_edits, run in groupby(own, lambda each: isinstance(each, records.NewSeating)):
            if are_edits and by_table:
                edits = [each for each in run if isinstance(each, records.NewSeating)]
                said = list(edits_by_table(section, edits))
            else:
                said = [_change(section, each) for each in run]
            yield from (say("{}{}", label, each) if label else each for each in said)


def _change(movement: Movement, change: Change) -> str:
    match change:
        case records.NewCall():
            return sentence(new_call(movement, change))
        case records.NewSeating():
            return sentence(new_seating(movement, change))
        case records.NewHeading(of, old, new, first):
            what = "card" if of == "table" else "listing"
            return (
                f"The {what} that begins with {who_and_boards(movement, first)} is for {of} {new}, "
                f"not {of} {old}."
            )
        case Finding(message=message):
            return f"{message} The mended movement has one version."
        case records.Leaving(entrants):
            verb = "is" if len(entrants) == 1 and movement.shape.changes_partners else "are"
            return sentence(
                f"{listed(with_name(movement, each) for each in entrants)} {verb} leaving"
            )
        case records.Joining(entrants):
            is_one = len(entrants) == 1 and movement.shape.changes_partners
            numbers = listed(entrant_name(movement, each) for each in entrants)
            who = f"The {'newcomer is' if is_one else 'newcomers are'} {numbers}."
            return " ".join([who, *sides_joined(movement, entrants)])
        case records.Away(units, rounds):
            verb = "is" if movement.shape.changes_partners else "are"
            when = rounds_named(movement, rounds)
            return sentence(f"{units_named(movement, units)} {verb} away in {when}")
        case records.WrongBoards():
            return wrong_boards(movement, change)
        case records.WrongSeats():
            return wrong_seats(movement, change)
        case records.WrongWayRound():
            return wrong_way_round(movement, change)
        case records.TurnToMatch(half):
            return turn_to_match(movement, half)
        case records.InTheOtherLine():
            return in_the_other_line(movement, change)
        case records.MissedCall():
            return missed_call(movement, change)
        case records.FreshStart(name, _):
            return f"Nothing has been played, so we change to this movement: {name}."
        case records.FirstSeats():
            return first_seats(movement, change)
        case records.NewLines():
            return new_lines(change)
        case records.Renumbered(entrants):
            verb = "is" if movement.shape.changes_partners else "are"
            moves = (
                f"{with_name(movement, old)} {verb} now {entrant_name(movement, new)}"
                for old, new in entrants
            )
            return sentence(listed(moves))
        case records.FurtherMove(line, further, is_a_skip):
            if line == "boards":
                return f"Before you play, pass the boards that you now have {step(further)}."
            skip = "EW skip a table now. " if is_a_skip else ""
            return f"{skip}Before you play, EW go {step(further)} from where you now are."
        case records.SwitchNow(tables):
            which = numbered("table", tables) if tables else "every table"
            return f"Before you play, arrow-switch at {which}: NS play the EW cards in this round."
        case records.BackToSeats():
            return back_to_seats(movement, change)
        case records.BackOnTheCards(number):
            return (
                "For this one move, go by the call and not by your card. You are then back on your "
                f"cards for {round_named(movement, number)}."
            )
        case records.OffTheCards():
            return "Go on from where you are, with the moves as called and with new cards."
        case records.RoutesExchanged(units):
            places = listed(f"{unit} in the place of {other}" for unit, other in units)
            return f"Keep your numbers, but go on from where you sat, with {places}."
        case records.SplitSets(seatings):
            return f"There are too few boards to share, so {own_boards(movement, seatings)}."
        case records.TooFewToShare(length):
            return f"Tables that share need {count(length, 'board')}, so rounds are cut no shorter."
        case records.Rematches(seatings) if len(seatings) > MOST_REMATCHES_TOLD:
            return "Some pairs meet again, as the new cards show."
        case records.Rematches(seatings):
            again = (
                f"{two_pairs(movement, s)} meet again in {round_named(movement, s.round)}"
                for s in seatings
            )
            return sentence("; ".join(again))
        case records.Timing(number, start, end):
            ends = "this session should end" if movement.sessions > 1 else "we should finish"
            what = capital(round_named(movement, number))
            return f"{what} starts at {time_of(start)}, and {ends} at about {time_of(end)}."
        case records.Replayed() | records.FewResults():
            return sentence(scorers_task(movement, change))
        case records.Phantom(causes_sit_outs):
            as_before = AS_BEFORE
            if movement.event.odd_team == "triangle":  # whose boards may take another way round
                as_before = "Everybody else plays the same matches as before."
            if not causes_sit_outs:
                return as_before
            if goes_by_sessions(movement):
                return "Whoever is due to meet them has a bye. The other fixtures stand."
            who = "Whoever is due to meet them sits out."
            if movement.shape.changes_partners:
                who = "The table at which they are due sits out."
            return f"{who} {as_before}"
        case records.TakingOver(team, None) if goes_by_sessions(movement):
            return f"Team {team.number} play whoever would have had the bye."
        case records.TakingOver(team, None) if movement.shape.has_matches:
            return (
                f"Team {team.number} take the place of the phantom, so whoever would have sat out "
                "plays them instead."
            )
        case records.TakingOver():
            return taking_over(movement, change)
        case records.RoverSettles(rover, leaver):
            return sentence(f"{rover} stop roving, and take the place of {leaver}")
        case records.WholeMatch(one, other):
            return (
                f"{capital(round_named(movement, one.round))} has no triangle. "
                f"Teams {one.ns} and {other.ns} play each other "
                f"for the whole round, at tables {one.table} and {other.table}, sharing "
                f"{words.boards(one.boards)}."
            )
        case records.NoTriangle(number):
            return f"{capital(round_named(movement, number))} has no triangle."
        case records.NewSet(number, old, new):
            boards = f"{words.boards(new)}, not {words.boards(old)}"
            return f"In {round_named(movement, number)} every table plays {boards}."
        case records.Roving():
            return rovers_route(movement, change)
        case records.Appendix():
            return appendix_table(movement, change)
        case records.PlayingTheIdle(pair, table):
            return (
                f"{capital(str(pair))} stay at table {table}. Whoever would sit out plays them "
                "there instead, sharing the boards that they would have missed."
            )
        case records.PlayingTheBye(team, opponents):
            met = listed(
                f"team {other} in {round_named(movement, number)}"
                for number, other in opponents.items()
            )
            return f"Team {team.number} play whoever would have been left over: {met}."
        case records.Substituting(entrant):
            return substituting(movement, entrant)
        case records.OtherRounds():
            return other_rounds(movement, change)
        case records.ShorterRounds():
            return shorter_rounds(movement, change)
        case records.SessionLength(session, old, new):
            return f"Session {session} has {count(new, 'round')}, not {old}."
        case records.NewRounds():
            return new_rounds(movement, change)
        case records.NewShares():
            return new_shares(movement, change)
        case records.NewBoards(boards, session):
            when = f" for session {session}" if movement.sessions > 1 else ""
            return f"Deal {words.boards(boards)}{when}, which are new."
        case records.PutOut(seatings):
            what = capital(round_named(movement, seatings[0].round))
            return f"{what} needs {boards_at_tables(seatings)}."
        case records.Unplayable(seatings):
            lost = (
                f"{place_named(movement, each)}, {who_and_boards(movement, each)}"
                for each in seatings
            )
            return f"Carry on as before, but these cannot be played: {'; '.join(lost)}."
        case records.Void(number, half):
            if not half:
                what = round_named(movement, number)
                return f"All of {what} is void, since its matches have no other halves."
            what = f"{who_and_boards(movement, half)} ({place_named(movement, half)})"
            return sentence(f"{what} is void, since it has no other half")
        case records.SittingOut(rounds):
            return sitting_out(movement, rounds)
        case records.PartnersAgain(times):
            return f"The plan has {count(times, 'repeated partnership')}."
        case records.StillToPlay():
            return still_to_play(movement, change)
        case records.LimitGivenUp():
            return _limit_given_up(movement, change)
        case records.InSection():
            return " ".join(sentences(movement, [change]))


def _limit_given_up(movement: Movement, change: records.LimitGivenUp) -> str:
    limit, limits, overruled_by = change
    if isinstance(limit, Wish):
        kind = "wish for"
        what = say("{}{}", limit.in_words(movement.shape.entrant), limit.mention(aside=True))
    else:
        kind = "limit of"
        phrase = LIMITS[limit].phrase
        assert phrase
        typed = mentions(limits, aside=True)[limit]
        what = say("{}{}", phrase(getattr(limits, limit), limits), typed)
    if overruled_by:
        template = "the {} {} no longer applies, because you have changed {}{}"
        changed = LENGTHS_IN_WORDS[overruled_by]
        return as_sentence(say(template, kind, what, changed, Mention(overruled_by, aside=True)))
    return as_sentence(
        say("the {} {} gives way, since no plan was found that keeps it", kind, what)
    )
