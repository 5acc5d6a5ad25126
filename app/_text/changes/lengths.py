"""Put into words the changes in the number and the length of the rounds."""

from movesmith.models import changes as records
from movesmith.models import words
from movesmith.models.movement import Movement, session_rounds
from movesmith.models.round_names import (
    goes_by_sessions,
    nouns_for,
    on_the_cards,
    round_in_full,
    rounds_named,
)
from movesmith.models.words import count, numbered, sentence

OVER = "There are no more rounds."


def still_to_play(movement: Movement, still: records.StillToPlay) -> str:
    left, sit_outs = still
    if not left:
        return OVER
    nouns = nouns_for(movement)
    idle = nouns.idle(sit_outs)
    idleness = count(idle, nouns.sit_out) if idle else f"no {nouns.sit_out}"
    if idle > 1 and nouns.units < movement.shape.units:
        idleness += ", counting each pair of a team"
    in_all = ""
    session, _ = on_the_cards(movement, movement.history + 1)
    if session < movement.sessions and not goes_by_sessions(movement):
        # A crossover's sections are told of one session at a time.
        is_past_it = movement.history + left > session_rounds(movement)[session][-1]
        in_all = " in the whole event" if is_past_it else " in this session"
    return f"We have {count(left, nouns.round)} to play{in_all}, with {idleness}."


def other_rounds(movement: Movement, other: records.OtherRounds) -> str:
    kept, first, are_others_spoilt = other
    go = "Go straight on to" if first == movement.history + 1 else "Later, play only"
    why = "to finish the matches" if movement.shape.has_matches else "to keep a meeting"
    before = first - on_the_cards(movement, first)[1]
    old_rounds = numbered("round", (each - before for each in kept))
    if goes_by_sessions(movement):
        old_rounds = rounds_named(movement, kept)
    if are_others_spoilt:
        go, why = "Play only", "since the others cannot be played"
    return (
        f"{go} {old_rounds} of the old cards, {why}, and count that as "
        f"{rounds_named(movement, range(first, first + len(kept)))}."
    )


def shorter_rounds(movement: Movement, shorter: records.ShorterRounds) -> str:
    rounds, length, left_out, still_needed, whole = shorter
    boards = words.boards(left_out)
    said = f"Play {count(length, 'board')} in {rounds_named(movement, rounds)}, in the same seats: "
    if not left_out:
        return f"{said}keep each set whole, and play its first {count(length, 'board')}."
    if not still_needed:
        return f"{said}take out {boards}."
    said += f"leave out {boards}, except in a match that was begun on them"
    return f"{said}, as in all of {rounds_named(movement, whole)}." if whole else f"{said}."


def new_rounds(movement: Movement, change: records.NewRounds) -> str:
    said = _new_end(movement, change)
    if not change.short_by:
        return said
    what = "no whole match" if movement.shape.has_matches else "nothing"
    unused = numbered("round", range(change.new + 1, change.new + change.short_by + 1))
    return f"{said} That is sooner than was asked, since this plan has {what} for {unused}."


def _new_end(movement: Movement, change: records.NewRounds) -> str:
    old, new, renumbered, as_usual, _ = change
    if movement.sessions > 1:  # in which the old last round may have no place to be named by
        noun = "session" if goes_by_sessions(movement) else "round"
        change_of_length = f"{count(abs(new - old), noun)} {'fewer' if new < old else 'more'}"
        last = round_in_full(movement, new)
        return f"The event has {change_of_length} than was planned, and ends after {last}."
    ends = f"play ends after round {new}, not {old}"
    if renumbered:
        return sentence(ends)
    if new < old:
        fate = "dropped"
    elif as_usual:
        fate = "added, with the usual move"
    else:
        fate = "added"
    rounds = range(min(old, new) + 1, max(old, new) + 1)
    verb = "is" if len(rounds) == 1 else "are"
    return sentence(f"{numbered('round', rounds)} {verb} {fate}: {ends}")
