"""Say what each change of a plan calls for in the scoring program."""

from movesmith.models import changes as records
from movesmith.models import words
from movesmith.models.changes import Change
from movesmith.models.check.findings import versus, where
from movesmith.models.movement import Movement, entrant_name, session_rounds
from movesmith.models.words import listed, numbered

CHANGE_THE_ROUNDS = "change the rounds to come to match the new schedule, before they are played"


def scorers_task(movement: Movement, change: Change) -> str:
    """Return what a change calls for, with no capital or full stop. That may be nothing."""
    next_round = movement.history + 1
    match change:
        case records.FreshStart():
            return "set the event up again, with the movement and the numbers below"
        case records.Leaving(entrants):
            who = listed(entrant_name(movement, each) for each in entrants)
            return f"mark {who} as missing from round {next_round}"
        case records.Joining(entrants):
            who = listed(entrant_name(movement, each) for each in entrants)
            return f"add {who}, from round {next_round}"
        case records.WrongBoards(due, actual, _, is_void) if not is_void:
            return f"enter the results of {where(movement, due)} on {words.boards(actual.boards)}"
        case records.WrongSeats(due, actual, _, is_void) if not is_void:
            who = versus(movement, actual)
            return f"let the results of {where(movement, due)} stand, and enter them for {who}"
        case records.MissedCall(after, played, is_only_a_switch) if played > after:
            if is_only_a_switch:
                return f"enter round {after + 1} as it was played, with no arrow-switch"
            rounds = numbered("round", range(after + 1, played + 1), 2)
            return f"enter {rounds} with the seats and boards in the new schedule"
        case records.Replayed():
            return _replayed(movement, change)
        case records.FewResults():
            return _few_results(movement, change)
        case records.SessionLength(session, old, new):
            return f"set session {session}'s number of rounds to {new}, not {old}"
        case records.NewRounds(old, new):
            in_all = " in the whole event" if len(session_rounds(movement)) > 1 else ""
            return f"set the number of rounds{in_all} to {new}, not {old}"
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
            return CHANGE_THE_ROUNDS
    return ""


def _replayed(movement: Movement, replayed: records.Replayed) -> str:
    seatings, is_everywhere = replayed
    tables = "every table" if is_everywhere else numbered("table", (s.table for s in seatings))
    average = "average plus to a side that was not at fault, and average minus to one that was"
    if movement.shape.has_matches:
        average = "3 IMPs to a team that was not at fault, and minus 3 to one that was"
    return (
        f"in round {seatings[0].round}, somebody at {tables} had played the boards before. Keep "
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
