"""The one place where the records of a repair or a re-plan are put into words."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from movesmith._text.plan_costs import costs_of_fresh_start, costs_of_plan, trade_in_words
from movesmith._text.plan_scoring import scorers_task
from movesmith._text.round_names import (
    goes_by_sessions,
    nouns_for,
    on_the_cards,
    place_named,
    round_named,
    rounds_named,
)
from movesmith._text.sharing import sharers_in_words
from movesmith.models import changes as records
from movesmith.models import words
from movesmith.models.amendment import Amendment
from movesmith.models.changes import Change, RevisionAnswer
from movesmith.models.check.findings import versus
from movesmith.models.clock import time_of
from movesmith.models.entrants import Entrant
from movesmith.models.limits import LIMITS
from movesmith.models.messages import Mention, as_sentence, say
from movesmith.models.movement import (
    Finding,
    Movement,
    Seating,
    entrant_name,
    has_sections,
    itineraries,
    units_at,
    units_of,
)
from movesmith.models.options import mentions
from movesmith.models.recounting import as_a_later_session, counted_from
from movesmith.models.results import Claim
from movesmith.models.revision import OtherPlan, Revision
from movesmith.models.sections import section_alone
from movesmith.models.shape import Unit
from movesmith.models.wishes import Wish
from movesmith.models.words import capital, count, listed, numbered, sentence, step

MOST_TOLD = 24  # changed seatings; beyond that, the cards must tell them
MOST_FOR_A_TABLE = 3  # that can be said in one breath
MOST_SENT = 12  # pairs or players who are sent to their seats by name
OVER = "Play is over."
LENGTHS_IN_WORDS = {
    "rounds": "the number of rounds",
    "boards": "the number of boards",
    "boards_per_round": "the number of boards in a round",
    "finish": "the finishing time",
}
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
    records.MissedCall,
    records.TooFewToShare,
    records.Void,
    records.NewBoards,
    records.PutOut,
    records.PartnersAgain,
)
ONLY_FOR_THE_SCORER = (records.Replayed, records.FewResults)
# The summary of another plan leaves these out, since the first plan or the trade has told them.
NOT_IN_A_SUMMARY = (
    records.Leaving,
    records.Joining,
    records.WrongBoards,
    records.WrongSeats,
    records.MissedCall,
    records.SittingOut,
    records.PartnersAgain,
    records.PutOut,
    records.StillToPlay,
    records.LimitGivenUp,
)


def _sides_joined(movement: Movement, newcomers: Sequence[Entrant]) -> Iterator[str]:
    """Yield a sentence on each newcomer's side, if this is a match between sides."""
    if not any(each.side for each in movement.entrants):
        return
    for each in newcomers:
        who = entrant_name(movement, each) if len(newcomers) > 1 else "they"
        if each.side:
            yield sentence(f"{who} play for {each.side}")
        else:
            yield sentence(f"{who} meet every side, and so play for none")


def revision_in_words(
    answer: RevisionAnswer, *, is_plan: bool, session: int | None = None
) -> Revision:
    """Return the public answer, whose movement carries the sentences but not yet the cards.

    With a `session`, the sentences count rounds from the start of that session.
    """
    whole_event = answer.movement
    answer = counted_from(answer, session)
    movement = answer.movement
    if not (whole_event and movement):
        return Revision(status=answer.status, reason=answer.reason, _is_plan=is_plan)
    of_limits = [each for each in answer.changes if isinstance(each, records.LimitGivenUp)]
    of_play = [each for each in answer.changes if not isinstance(each, records.LimitGivenUp)]
    aloud = [each for each in of_play if _is_said_now(each)]
    not_aloud = [each for each in of_play if not _is_said_now(each)]
    missed = [each for each in map(_bare, of_play) if isinstance(each, records.MissedCall)]
    amendment = Amendment(
        changes=(*_stops(movement, of_play), *_sentences(movement, aloud, by_table=is_plan)),
        for_the_director=tuple(_sentences(movement, not_aloud)),
        limits_given_up=tuple(_sentences(movement, of_limits)),
        has_moved=any(each.after == each.played for each in missed),
    )
    for_the_director = (*amendment.for_the_director, *amendment.limits_given_up)
    return Revision(
        status=answer.status,
        movement=replace(whole_event, amendment=amendment) if answer.changes else whole_event,
        changes=(*amendment.changes, *for_the_director),
        equally_small=tuple(" ".join(_sentences(movement, each)) for each in answer.rivals),
        optimality=CLAIMS[answer.claim] if answer.claim else "",
        scoring=tuple(_for_the_scorer(movement, answer.changes)) if is_plan else (),
        costs=_costs(answer),
        _for_the_director=for_the_director,
        _other_plans=tuple(_other_plan(each, session) for each in answer.alternatives),
        _rounds_before=whole_event.rounds - movement.rounds,
        _is_plan=is_plan,
    )


def _is_said_now(change: Change) -> bool:
    """Say whether the room is to hear of a change. A later session's can wait for that session."""
    is_later = isinstance(change, records.InSection) and change.session is not None
    return not (is_later or isinstance(_bare(change), FOR_THE_DIRECTOR))


def _stops(movement: Movement, changes: Sequence[Change]) -> Iterator[str]:
    """Yield what must be said before all else, if a missed call has left play that cannot count."""
    for label, section, own in _by_section(movement, changes):
        missed = next((each for each in own if isinstance(each, records.MissedCall)), None)
        if not missed:
            continue
        if missed.after == missed.played:
            yield f"{label}Stop, please, and leave the cards in the boards."
        for each in own:
            if isinstance(each, records.Replayed) and each.seatings[0].round == missed.played:
                yield label + _stop_replaying(section, each)


def _stop_replaying(movement: Movement, replayed: records.Replayed) -> str:
    seatings, is_everywhere = replayed
    tables = "every table" if is_everywhere else numbered("table", (s.table for s in seatings))
    return (
        f"Stop play at {tables}, and put the cards back. Somebody there has played the boards of "
        f"{round_named(movement, seatings[0].round)} before, so they cannot count."
    )


def changes_in_words(movement: Movement, changes: Iterable[Change]) -> Iterator[str]:
    """Yield some of the changes of a plan in words, whoever they are for."""
    return _sentences(movement, changes, by_table=True)


def _costs(answer: RevisionAnswer) -> tuple[str, ...]:
    for change in answer.changes:
        if isinstance(change, records.FreshStart):
            return costs_of_fresh_start(change)
    assert answer.movement
    return costs_of_plan(answer.measures, nouns_for(answer.movement))


def _other_plan(answer: RevisionAnswer, session: int | None) -> OtherPlan:
    told = counted_from(answer, session)
    assert told.movement
    own = [each for each in told.changes if not isinstance(_bare(each), NOT_IN_A_SUMMARY)]
    summary = " ".join(_sentences(told.movement, own, by_table=True))
    return OtherPlan(
        plan=revision_in_words(answer, is_plan=True, session=session),
        summary=summary or "Carry on as the cards say.",
        gains_and_costs=trade_in_words(answer.gains, answer.costs, nouns_for(told.movement)),
    )


def _bare(change: Change) -> Change:
    return change.change if isinstance(change, records.InSection) else change


def _by_section(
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
            yield f"Section {number}: ", section_alone(movement, number), list(map(_bare, run))
        else:
            alone, own = as_a_later_session(movement, number, session, map(_bare, run))
            section = f", section {number}" if has_sections(movement) else ""
            yield f"Session {session}{section}: ", alone, own


def _sentences(
    movement: Movement, changes: Iterable[Change], *, by_table: bool = False
) -> Iterator[str]:
    """Yield the changes in words. In a plan, changed seatings are told table by table."""
    changes = [each for each in changes if not isinstance(_bare(each), ONLY_FOR_THE_SCORER)]
    for label, section, own in _by_section(movement, changes):
        for are_edits, run in groupby(own, lambda each: isinstance(each, records.NewSeating)):
            if are_edits and by_table:
                edits = [each for each in run if isinstance(each, records.NewSeating)]
                said = list(_edits_by_table(section, edits))
            else:
                said = [_change(section, each) for each in run]
            yield from (say("{}{}", label, each) if label else each for each in said)


def _edits_by_table(movement: Movement, edits: list[records.NewSeating]) -> Iterator[str]:
    if len(edits) > MOST_TOLD:
        first_round = min(each.place.round for each in edits)
        tables = numbered("table", (each.place.table for each in edits))
        yield f"From {round_named(movement, first_round)}, follow the new cards at {tables}."
        return
    for table, run in groupby(edits, lambda each: each.place.table):
        own = list(run)
        clauses = [
            f"in {_when(movement, each.place)} {_for_its_table(movement, each)}" for each in own
        ]
        if len(own) > MOST_FOR_A_TABLE:
            later = rounds_named(movement, (each.place.round for each in own[1:]))
            clauses[1:] = [f"in {later}, follow your new card"]
        yield f"Table {table}: {'; '.join(clauses)}."


def _for_its_table(movement: Movement, edit: records.NewSeating) -> str:
    """Return a change as it is said to the table, such as 'you have EW 2, not EW 4'."""
    old, new = edit
    if not new:
        return f"you do not play {_who(movement, edit.place)}"
    if not old:
        *seats_and_boards, _ = _entries(movement, new)
        return f"you have {listed(seats_and_boards)}"
    return f"you have {_difference(movement, edit)}"


def _when(movement: Movement, seating: Seating) -> str:
    when = round_named(movement, seating.round)
    return f"{when}, part {seating.part}" if seating.part else when


def _change(movement: Movement, change: Change) -> str:
    match change:
        case records.NewCall():
            return sentence(_call(movement, change))
        case records.NewSeating():
            return sentence(_edit(movement, change))
        case records.NewHeading(of, old, new, first):
            what = "card" if of == "table" else "listing"
            return (
                f"The {what} that begins with {_who(movement, first)} is for {of} {new}, "
                f"not {of} {old}."
            )
        case Finding(message=message):
            return f"{message} The mended movement has one version."
        case records.Leaving(entrants):
            verb = "is" if len(entrants) == 1 and movement.shape.changes_partners else "are"
            return sentence(f"{listed(_named(movement, each) for each in entrants)} {verb} leaving")
        case records.Joining(entrants):
            is_one = len(entrants) == 1 and movement.shape.changes_partners
            numbers = listed(entrant_name(movement, each) for each in entrants)
            who = f"The {'newcomer is' if is_one else 'newcomers are'} {numbers}."
            return " ".join([who, *_sides_joined(movement, entrants)])
        case records.WrongBoards():
            return _wrong_boards(movement, change)
        case records.WrongSeats():
            return _wrong_seats(movement, change)
        case records.MissedCall():
            return _missed_call(movement, change)
        case records.FreshStart(name, _):
            return f"Nothing has been played, so we change to this movement: {name}."
        case records.Renumbered(entrants):
            verb = "is" if movement.shape.changes_partners else "are"
            moves = (
                f"{_named(movement, old)} {verb} now {entrant_name(movement, new)}"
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
            return _back_to_seats(movement, change)
        case records.OffTheCards():
            return "Go on from where you are, with the moves as called and with new cards."
        case records.RoutesExchanged(units):
            places = listed(f"{unit} in the place of {other}" for unit, other in units)
            return f"Keep your numbers, but go on from where you sat, with {places}."
        case records.SplitSets(seatings):
            return f"There are too few boards to share, so {_own_boards(movement, seatings)}."
        case records.TooFewToShare(length):
            return f"Tables that share need {count(length, 'board')}, so rounds are cut no shorter."
        case records.Rematches(seatings):
            again = (
                f"{_two_pairs(movement, s)} meet again in {round_named(movement, s.round)}"
                for s in seatings
            )
            return sentence("; ".join(again))
        case records.Timing(number, start, end):
            ends = "this session should end" if movement.sessions > 1 else "we should finish"
            what = capital(round_named(movement, number))
            return f"{what} starts at {time_of(start)}, and {ends} at about {time_of(end)}."
        case records.Replayed() | records.FewResults():
            return sentence(scorers_task(movement, change))
        case records.Phantom(_, causes_sit_outs):
            as_before = "Everybody else, and the boards, move as before."
            if not causes_sit_outs:
                return as_before
            if goes_by_sessions(movement):
                return "Whoever is due to meet them has a bye. The other fixtures stand."
            who = "Whoever is due to meet them sits out."
            if movement.shape.changes_partners:
                who = "The table at which they are due sits out."
            return f"{who} {as_before}"
        case records.TakingOver(entrant, leaver):
            take = "takes" if movement.shape.changes_partners else "take"
            whose = entrant_name(movement, leaver) if leaver else "the phantom"
            return sentence(f"{entrant_name(movement, entrant)} {take} the place of {whose}")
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
        case records.Roving(pair, direction, tables):
            route = _route(movement, tables)
            return (
                f"{capital(str(pair))} are a rover, and sit {direction} {route}. The pair "
                "whose seats they take sit out that round. Everybody else, and the boards, move "
                "as before."
            )
        case records.Appendix():
            return _appendix(movement, change)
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
            return _substituting(movement, entrant)
        case records.OtherRounds():
            return _other_rounds(movement, change)
        case records.ShorterRounds():
            return _shorter_rounds(movement, change)
        case records.SessionLength(session, old, new):
            return f"Session {session} has {count(new, 'round')}, not {old}."
        case records.NewRounds():
            return _new_rounds(movement, change)
        case records.NewShares():
            return _new_shares(movement, change)
        case records.NewBoards(boards, session):
            when = f" for session {session}" if movement.sessions > 1 else ""
            return f"Deal {words.boards(boards)}{when}, which are new."
        case records.PutOut(seatings):
            what = capital(round_named(movement, seatings[0].round))
            return f"{what} needs {_boards_at_tables(seatings)}."
        case records.Unplayable(seatings):
            lost = (f"{place_named(movement, each)}, {_who(movement, each)}" for each in seatings)
            return f"Carry on as the cards say, but these cannot be played: {'; '.join(lost)}."
        case records.Void(number, half):
            if not half:
                what = round_named(movement, number)
                return f"All of {what} is void, since its matches have no other halves."
            what = f"{_who(movement, half)} ({place_named(movement, half)})"
            return sentence(f"{what} is void, since it has no other half")
        case records.SittingOut(rounds):
            return _sitting_out(movement, rounds)
        case records.PartnersAgain(times):
            return f"The plan has {count(times, 'repeated partnership')}."
        case records.StillToPlay():
            return _still_to_play(movement, change)
        case records.LimitGivenUp():
            return _limit_given_up(movement, change)
        case records.InSection():
            return " ".join(_sentences(movement, [change]))


def _call(movement: Movement, call: records.NewCall) -> str:
    line, after, every_round, further, old, new, restores_the_cards = call
    if after == 0:
        when = "before round 1"
    elif after == movement.history:
        when = f"at the end of {round_named(movement, after)}"
    else:
        when = f"after {round_named(movement, after)}"
    if every_round:
        when += " and after every later round"
    if restores_the_cards and old is None:
        return f"make the usual move {when}, and then {line} go {step(further)} more"
    if old is None or new is None:
        return f"{line} go {step(further)} more than printed {when}"
    if line == "EW" and not every_round and abs(further) == 1 and old * further > 0:
        return f"EW skip a table {when}: they go {step(old + further)}, not {step(old)}"
    if old == 0:
        return f"{line} go {step(new)} {when}, and do not stay"
    if new == 0:
        return f"{line} stay {when}, and do not go {step(old)}"
    return f"{line} go {step(new)} {when}, not {step(old)}"


def _edit(movement: Movement, edit: records.NewSeating) -> str:
    old, new = edit
    place = place_named(movement, edit.place)
    if old and new and (new.round, new.table, new.part) != (old.round, old.table, old.part):
        return f"{place}: move {_who(movement, old)} to {place_named(movement, new)}"
    return f"{place}: {_difference(movement, edit, '; ')}"


def _difference(movement: Movement, edit: records.NewSeating, between: str = ", and ") -> str:
    """Return words such as 'EW 2, not EW 4' for a change at one table in one round."""
    old, new = edit
    if not (old and new):
        return f"{'add' if new else 'strike out'} {_who(movement, edit.place)}"
    entries = zip(_entries(movement, new), _entries(movement, old), strict=True)
    return between.join(f"{now}, not {before}" for now, before in entries if now != before)


def _entries(movement: Movement, seating: Seating) -> Iterator[str]:
    for seat, unit in zip(movement.shape.seats, units_at(movement, seating), strict=True):
        yield f"{seat} {unit}" if unit.member else f"{seat} {unit.number}"
    yield words.boards(seating.boards)
    yield f"copy {seating.copy}"


def _who(movement: Movement, seating: Seating) -> str:
    return f"{versus(movement, seating)} on {words.boards(seating.boards)}"


def _named(movement: Movement, entrant: Entrant) -> str:
    number = entrant_name(movement, entrant)
    return f"{number} ({entrant.name})" if entrant.name else number


def _two_pairs(movement: Movement, seating: Seating) -> str:
    return listed(units_at(movement, seating))


def _sitting_out(movement: Movement, rounds: Sequence[tuple[int, Sequence[Unit]]]) -> str:
    rounds_of = defaultdict(list)
    for number, units in rounds:
        rounds_of[_idle(movement, units)].append(number)
    (who, numbers), *later = rounds_of.items()
    if goes_by_sessions(movement):
        byes = (f"{who} in {rounds_named(movement, each)}" for who, each in rounds_of.items())
        return f"There is a bye for {'; '.join(byes)}."
    is_one_player = movement.shape.changes_partners and len(rounds[0][1]) == 1
    first = f"{who} {'sits' if is_one_player else 'sit'} out in {rounds_named(movement, numbers)}"
    others = (f"{who} in {rounds_named(movement, numbers)}" for who, numbers in later)
    return sentence("; ".join([first, *others]))


def _still_to_play(movement: Movement, still: records.StillToPlay) -> str:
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
        in_all = " in the whole event"
    return f"We have {count(left, nouns.round)} to play{in_all}, with {idleness}."


def _idle(movement: Movement, units: Sequence[Unit]) -> str:
    """Name those who sit out. A team that sits out whole is named once."""
    shape = movement.shape
    if shape.units == 1 and shape.sits_either_way:
        return numbered(shape.unit, (unit.number for unit in units))
    if shape.units == 1:
        return listed(units)
    names: list[object] = []
    for number, run in groupby(units, lambda unit: unit.number):
        pairs = list(run)
        names += [f"team {number}"] if len(pairs) == shape.units else pairs
    return listed(names)


def _missed_call(movement: Movement, missed: records.MissedCall) -> str:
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


def _wrong_seats(movement: Movement, wrong: records.WrongSeats) -> str:
    due, actual, is_inferred, _ = wrong
    difference = _difference(movement, records.NewSeating(due.on_boards(actual.boards), actual))
    if not is_inferred:
        return sentence(f"{place_named(movement, due)} had {difference}")
    template = "{} is taken to have had {}. If that is wrong, give that table in {sat} too."
    return say(template, capital(place_named(movement, due)), difference)


def _back_to_seats(movement: Movement, back: records.BackToSeats) -> str:
    number, seats = back
    when = round_named(movement, number)
    if len(seats) > MOST_SENT:
        return f"For {when}, do not go by the call: take the seat that the cards give you."
    ending = "s" if movement.shape.changes_partners else ""
    places = []
    for unit, seat in seats:
        is_in_play = any(each.table == seat.table for each in movement.in_round(number))
        if is_in_play and unit.line:
            places.append(f"{unit} go to table {seat.table}")
        elif is_in_play:
            places.append(f"{unit} sit{ending} {seat.direction} at table {seat.table}")
        elif seat.table:
            places.append(f"{unit} wait{ending} at table {seat.table}")
        else:
            places.append(f"{unit} sit{ending} out")
    return f"For {when}, {listed(places)}."


def _own_boards(movement: Movement, seatings: Sequence[Seating]) -> str:
    """Return words such as 'table 8 plays board 17 in round 6 and board 20 in round 7'."""
    turns = defaultdict(list)
    for each in seatings:
        turns[each.table].append(
            f"{words.boards(each.boards)} in {round_named(movement, each.round)}"
        )
    return "; ".join(f"table {table} plays {listed(own)}" for table, own in sorted(turns.items()))


def _wrong_boards(movement: Movement, wrong: records.WrongBoards) -> str:
    due, actual, replaying, _ = wrong
    boards = f"{words.boards(actual.boards)}, not {words.boards(due.boards)}"
    said = sentence(f"{place_named(movement, due)} played {boards}")
    if replaying:
        said += f" {capital(listed(replaying))} had met them before, so check the numbers."
    return said


def _boards_at_tables(seatings: Sequence[Seating]) -> str:
    tables = defaultdict(list)
    for each in seatings:
        tables[each.boards].append(each.table)
    return listed(f"{words.boards(each)} at {numbered('table', at)}" for each, at in tables.items())


def _route(movement: Movement, tables: dict[int, int]) -> str:
    if len(set(tables.values())) == 1:
        return f"at table {min(tables.values())} in {rounds_named(movement, tables)}"
    return f"at tables {listed(tables.values())} in turn, in {rounds_named(movement, tables)}"


def _substituting(movement: Movement, rover: Entrant) -> str:
    routes = []
    for unit in units_of(movement, rover):
        tables = {each.round: each.table for each in itineraries(movement).get(unit, ())}
        if tables:
            routes.append(
                _route(movement, tables)
                if movement.shape.units == 1
                else f"{unit} {_route(movement, tables)}"
            )
    name = capital(entrant_name(movement, rover))
    as_before = "Everybody else, and the boards, move as before."
    if movement.shape.changes_partners:
        displaced = "The player whose seat it is sits out."
        return f"{name} is a rover, {listed(routes)}. {displaced} {as_before}"
    return (
        f"{name} are a rover, with {'; '.join(routes)}. The team whose seats they take miss that "
        f"match. {as_before}"
    )


def _appendix(movement: Movement, appendix: records.Appendix) -> str:
    table, ns, ew, hosts, beside, up = appendix
    opening = f"Table {table} is an appendix table, with {ns} as its NS."
    if beside:
        return (
            f"{opening} It shares boards with table {beside}. Make the usual move now, and {ew} "
            f"start there; after that, EW go {step(up)} round tables 1-{table}, and never skip."
        )
    route = _route(movement, hosts)
    return (
        f"{opening} {capital(str(ew))} sit EW {route}. The pair whose seats they take play "
        f"the same boards at table {table}, sharing them, and then move on as their card says."
    )


def _other_rounds(movement: Movement, other: records.OtherRounds) -> str:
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


def _shorter_rounds(movement: Movement, shorter: records.ShorterRounds) -> str:
    rounds, length, left_out, still_needed, whole = shorter
    boards = words.boards(left_out)
    said = f"Play {count(length, 'board')} in {rounds_named(movement, rounds)}, in the same seats: "
    if not left_out:
        return f"{said}keep each set whole, and play its first {count(length, 'board')}."
    if not still_needed:
        return f"{said}take out {boards}."
    said += f"leave out {boards}, except in a match that was begun on them"
    return f"{said}, as in all of {rounds_named(movement, whole)}." if whole else f"{said}."


def _new_rounds(movement: Movement, change: records.NewRounds) -> str:
    old, new, renumbered, as_usual = change
    if movement.sessions > 1:  # in which the old last round may have no place to be named by
        noun = "session" if goes_by_sessions(movement) else "round"
        change_of_length = f"{count(abs(new - old), noun)} {'fewer' if new < old else 'more'}"
        last = round_named(movement, new, in_full=True)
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


def _new_shares(movement: Movement, change: records.NewShares) -> str:
    rounds_of = defaultdict(list)
    for number, groups in change.rounds.items():
        rounds_of[sharers_in_words(tuple(groups))].append(number)
    shares = (f"in {rounds_named(movement, rounds)}, {who}" for who, rounds in rounds_of.items())
    return f"These tables now share boards: {'; '.join(shares)}."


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


def _for_the_scorer(movement: Movement, changes: Sequence[Change]) -> Iterator[str]:
    # Setting the event up again takes in every other change.
    changes = [each for each in changes if isinstance(each, records.FreshStart)] or changes
    for label, section, own in _by_section(movement, changes):
        tasks = dict.fromkeys(scorers_task(section, each) for each in own)
        yield from (label + sentence(task) for task in tasks if task)
