"""Say what each change of a plan calls for in the scoring program."""

from movesmith.models import changes as records
from movesmith.models import words
from movesmith.models.changes import Change
from movesmith.models.check.findings import versus
from movesmith.models.movement import Movement, entrant_name
from movesmith.models.round_names import goes_by_sessions, place_named, round_named, rounds_named
from movesmith.models.words import listed, numbered

CHANGE_THE_ROUNDS = "change the rounds to come to match the new schedule, before they are played"
CHANGE_THE_FIXTURES = "change the sessions to come to match the new fixtures"


def scorers_task(movement: Movement, change: Change) -> str:
    """Return what a change calls for, with no capital or full stop. That may be nothing."""
    next_round = round_named(movement, movement.history + 1, in_full=True)
    match change:
        case records.FreshStart():
            return "set the event up again, with the movement and the numbers below"
        case records.Leaving(entrants):
            who = listed(entrant_name(movement, each) for each in entrants)
            return f"mark {who} as missing from {next_round}"
        case records.Joining(entrants):
            who = listed(entrant_name(movement, each) for each in entrants)
            return f"add {who}, from {next_round}"
        case records.WrongBoards(due, actual, _, is_void) if not is_void:
            place = place_named(movement, due)
            return f"enter the results of {place} on {words.boards(actual.boards)}"
        case records.WrongSeats(due, actual, _, is_void) if not is_void:
            who = versus(movement, actual)
            place = place_named(movement, due)
            return f"let the results of {place} stand, and enter them for {who}"
        case records.MissedCall(after, played, is_only_a_switch) if played > after:
            if is_only_a_switch:
                switched = round_named(movement, after + 1, in_full=True)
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
                return f"end the event after {round_named(movement, new, in_full=True)}"
            return f"set the number of rounds to {new}, not {old}"
        case records.ShorterRounds() | records.Unplayable():
            return "mark the boards that are left out as not played"
        case records.Void():
            return "leave the void halves unscored"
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


def _replayed(movement: Movement, replayed: records.Replayed) -> str:
    seatings, is_everywhere = replayed
    tables = "every table" if is_everywhere else numbered("table", (s.table for s in seatings))
    average = "average plus to a side that was not at fault, and average minus to one that was"
    if movement.shape.has_matches:
        average = "3 IMPs to a team that was not at fault, and minus 3 to one that was"
    when = round_named(movement, seatings[0].round, in_full=True)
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
