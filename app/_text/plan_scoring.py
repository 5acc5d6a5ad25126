"""Say what each change of a plan calls for in the scoring program."""

from movesmith._text.changes.mistakes import is_only_turned
from movesmith._text.changes.turnout import units_named
from movesmith.models import changes as records
from movesmith.models import words
from movesmith.models.changes import Change
from movesmith.models.check.findings import versus
from movesmith.models.movement import Movement, entrant_name, units_at
from movesmith.models.round_names import goes_by_sessions, place_named, round_in_full, rounds_named
from movesmith.models.words import listed, numbered

CHANGE_THE_ROUNDS = "change the rounds to come to match the new schedule, before they are played"
CHANGE_THE_FIXTURES = "change the sessions to come to match the new fixtures"


def scorers_task(movement: Movement, change: Change) -> str:
    """Return what a change calls for, with no capital or full stop. That may be nothing."""
    next_round = round_in_full(movement, movement.history + 1)
    match change:
        case records.FreshStart():
            return "set the event up again, with the new movement and its numbers"
        case records.NewLines(session):
            return f"set session {session} up again, with the new movement and its numbers"
        case records.Leaving(entrants):
            who = listed(entrant_name(movement, each) for each in entrants)
            return f"mark {who} as missing from {next_round}"
        case records.Away(units, missed):
            when = rounds_named(movement, missed, in_full=True)
            return f"mark the boards of {units_named(movement, units)} in {when} as not played"
        case records.Joining(entrants):
            who = listed(entrant_name(movement, each) for each in entrants)
            return f"add {who}, from {next_round}"
        case records.WrongBoards(due, actual, _, is_void) if not is_void:
            place = place_named(movement, due)
            return f"enter the results of {place} on {words.boards(actual.boards)}"
        case records.WrongSeats(due, actual, _, is_void) if not is_void:
            who = versus(movement, actual)
            place = place_named(movement, due)
            if is_only_turned(movement, change):
                ns, ew = units_at(movement, actual)
                return f"enter the results of {place} with {ns} as NS, and {ew} as EW"
            return f"enter the results of {place} for {who}"
        case records.WrongWayRound():
            return _wrong_way_round(movement, change)
        case records.InTheOtherLine():
            return _in_the_other_line(movement, change)
        case records.MissedCall(after, played, is_only_a_switch) if played > after:
            if is_only_a_switch:
                switched = round_in_full(movement, after + 1)
                return f"enter {switched} as it was played, with no arrow-switch"
            rounds = rounds_named(movement, range(after + 1, played + 1), 2, in_full=True)
            return f"enter {rounds} with the seats and boards in the new schedule"
        case records.Replayed():
            return _replayed(movement, change)
        case records.FewResults():
            return _few_results(movement, change)
        case records.SessionLength(session, old, new):
            return f"set session {session}'s number of rounds to {new}, not {old}"
        case records.NewRounds(old, new):
            if movement.sessions > 1:
                return f"end the event after {round_in_full(movement, new)}"
            return f"set the number of rounds to {new}, not {old}"
        case records.ShorterRounds() | records.Unplayable():
            return "mark the boards that are left out as not played"
        case records.Void():
            return "leave the void halves unscored"
        case records.TakingOver(_, None) if movement.shape.has_matches:
            return CHANGE_THE_FIXTURES if goes_by_sessions(movement) else CHANGE_THE_ROUNDS
        case records.NewCall() if not change.restores_the_cards:
            return CHANGE_THE_ROUNDS
        case (
            records.NewSeating()
            | records.WholeMatch()
            | records.NoTriangle()
            | records.NewSet()
            | records.Roving()
            | records.RoverSettles()
            | records.Appendix()
            | records.OtherRounds()
            | records.PlayingTheIdle()
            | records.PlayingTheBye()
            | records.Substituting()
            | records.OffTheCards()
            | records.RoutesExchanged()
            | records.SplitSets()
        ):
            return CHANGE_THE_FIXTURES if goes_by_sessions(movement) else CHANGE_THE_ROUNDS
    return ""


def _wrong_way_round(movement: Movement, turned: records.WrongWayRound) -> str:
    seating, other_half = turned
    ns, ew = units_at(movement, seating)
    where = f"{place_named(movement, seating)} ({words.boards(seating.boards)})"
    if not movement.shape.has_matches:
        return (
            f"let the results of {where} stand, and mark those boards as arrow-switched, so that "
            f"{ew} get the NS score and {ns} the EW score. If the program cannot do that, enter "
            "the scores as they were made, and exchange the two pairs' matchpoints on those boards"
        )
    task = f"mark {where} as arrow-switched"
    if not other_half:
        return task
    task += f", and {place_named(movement, other_half)} too"
    if other_half.round > movement.history:
        return task
    return (
        f"{task} on any board that it played the wrong way round. Cancel its other boards, and "
        "have them dealt and played again if there is time. Both teams were at fault, so neither "
        "gets IMPs for them"
    )


def _in_the_other_line(movement: Movement, stray: records.InTheOtherLine) -> str:
    seating, pair, in_place_of, takes_their_number, same_boards = stray
    if takes_their_number:
        return f"exchange the names of {listed(sorted((pair, in_place_of)))}"
    task = (
        f"enter the results of {place_named(movement, seating)} for {versus(movement, seating)}, "
        f"since two {pair.line} pairs cannot be entered at one table. Then adjust the totals, so "
        f"that the matchpoints for that seat go to {pair} and not to {in_place_of}"
    )
    if not same_boards:
        return task
    second = place_named(movement, max(seating, same_boards))
    return (
        f"{task}. Cancel the results of {second}, where {pair} had seen the boards before, and "
        "give them average minus and their opponents average plus"
    )


def _replayed(movement: Movement, replayed: records.Replayed) -> str:
    seatings, is_everywhere = replayed
    tables = "every table" if is_everywhere else numbered("table", (s.table for s in seatings))
    average = "average plus to a side that was not at fault, and average minus to one that was"
    if movement.shape.has_matches:
        average = "3 IMPs to a team that was not at fault, and minus 3 to one that was"
    when = round_in_full(movement, seatings[0].round)
    return (
        f"in {when}, somebody at {tables} had played the boards before. Keep "
        f"the first result on each such board, and cancel the second. In its place give {average}"
    )


def _few_results(movement: Movement, few: records.FewResults) -> str:
    boards, session, times = few
    which = words.boards(boards)
    if movement.sessions > 1:
        which += f" of session {session}"
    if times == 1:
        return (
            f"only one table plays {which}, so there is nothing to compare. Give both sides an "
            "average there"
        )
    return (
        f"only two tables play {which}. Compare those two results with each other, and have the "
        "program factor the matchpoints (the Neuberg formula), so that every board counts the same"
    )
