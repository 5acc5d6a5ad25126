"""Put into words what went wrong in the rounds that have been played."""

from movesmith._text.changes.seats import what_differs
from movesmith.models import changes as records
from movesmith.models import words
from movesmith.models.messages import say
from movesmith.models.movement import Movement, Seating, units_at
from movesmith.models.round_names import place_named, round_named, rounds_named
from movesmith.models.words import capital, listed, numbered, sentence


def stop_replaying(movement: Movement, replayed: records.Replayed) -> str:
    seatings, is_everywhere = replayed
    tables = "every table" if is_everywhere else numbered("table", (s.table for s in seatings))
    return (
        f"Stop play at {tables}, and put the cards back. Somebody there has played the boards of "
        f"{round_named(movement, seatings[0].round)} before, so they cannot count."
    )


def missed_call(movement: Movement, missed: records.MissedCall) -> str:
    after, played, is_only_a_switch = missed
    what = "arrow-switch" if is_only_a_switch else "odd move"
    said = f"The {what} after {round_named(movement, after)} was not made."
    if not is_only_a_switch:
        said += " The usual move is taken to have been made instead."
    if played == after:
        return f"{said} Nothing has been played since, so it can be put right at once."
    if is_only_a_switch:
        return (
            f"{said} The results of {round_named(movement, after + 1)} stand as they were played."
        )
    rounds = rounds_named(movement, range(after + 1, played + 1), 2)
    return f"{said} The schedule now shows what was really played in {rounds}."


def is_only_turned(movement: Movement, wrong: records.WrongSeats) -> bool:
    """Say whether two pairs who may sit either way were at the right table, in the wrong seats."""
    return units_at(movement, wrong.due) == units_at(movement, wrong.actual)[::-1] and (
        not movement.shape.changes_partners
    )


def _sat_the_wrong_way(movement: Movement, due: Seating) -> str:
    ns, ew = units_at(movement, due)
    return sentence(
        f"{place_named(movement, due)} sat the wrong way round: {ew} played the NS cards, and "
        f"{ns} the EW cards"
    )


def wrong_seats(movement: Movement, wrong: records.WrongSeats) -> str:
    due, actual, is_inferred, _ = wrong
    if is_only_turned(movement, wrong):
        return _sat_the_wrong_way(movement, due)
    difference = what_differs(movement, records.NewSeating(due.on_boards(actual.boards), actual))
    if not is_inferred:
        return sentence(f"{place_named(movement, due)} had {difference}")
    template = "{} is taken to have had {}. If that is wrong, give that table in {sat} too."
    return say(template, capital(place_named(movement, due)), difference)


def wrong_boards(movement: Movement, wrong: records.WrongBoards) -> str:
    due, actual, replaying, _ = wrong
    boards = f"{words.boards(actual.boards)}, not {words.boards(due.boards)}"
    said = sentence(f"{place_named(movement, due)} played {boards}")
    if replaying:
        said += f" {capital(listed(replaying))} had met them before, so check the numbers."
    return said


def wrong_way_round(movement: Movement, turned: records.WrongWayRound) -> str:
    seating, other_half = turned
    said = _sat_the_wrong_way(movement, seating)
    if not other_half:
        return f"{said} The results stand."
    if other_half.round > movement.history:
        when = round_named(movement, other_half.round)
        return f"{said} The results stand, but remind table {other_half.table} before {when}."
    return (
        f"{said} A board that {place_named(movement, other_half)} has played the usual way cannot "
        "be scored, since one team held the same cards at both tables."
    )


def turn_to_match(movement: Movement, half: Seating) -> str:
    ns, ew = units_at(movement, half)
    when = f"in {round_named(movement, half.round)}"
    if half.round == movement.history:
        when = "for any board that you have not begun"
    return (
        f"Table {half.table}: {when}, sit the wrong way round too, so that the match can be "
        f"scored. {ew} play the NS cards, and {ns} the EW cards."
    )


def in_the_other_line(movement: Movement, stray: records.InTheOtherLine) -> str:
    seating, pair, in_place_of, takes_their_number, same_boards = stray
    if takes_their_number:
        return (
            f"The pair who were to be {pair} are now {in_place_of}, and go on from where they sat, "
            f"at table {seating.table}."
        )
    said = sentence(f"{place_named(movement, seating)} had {pair} in the place of {in_place_of}")
    boards = words.boards(seating.boards)
    if same_boards:
        when = round_named(movement, same_boards.round)
        return f"{said} {pair} played {boards} in {when} too, so only their first results count."
    return f"{said} The results stand, and {pair} must not play {boards} again."
