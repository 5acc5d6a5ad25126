"""Word the calls that the director makes between rounds."""

from itertools import groupby
from typing import NamedTuple

from movesmith._text.briefing import MOST_EXCEPTIONS, Briefing, Form, passes_between_tables
from movesmith._text.event_words import pivot_partners
from movesmith._text.move_words import (
    carrying_in_words,
    directors_part,
    exceptions_in_words,
    joined,
    resizes_in_words,
    send_in_words,
    steps_in_words,
)
from movesmith._text.sharing import groups_of
from movesmith.formats.calls import phrases
from movesmith.models.instructions.record import DIRECTOR, BoardMove, Seat, Share
from movesmith.models.words import listed, sentence

MOST_EXCEPTIONS_ANNOUNCED = 2  # as at the table where a Hesitation Mitchell hesitates


class SpokenCall(NamedTuple):
    """A SpokenCall is one call in words, with the run of rounds after which it is made."""

    after: range
    move: str
    sharing: str = ""  # in the next round, where that varies
    odd: bool = False  # it is not the usual call, or it does more than move the room

    @property
    def text(self) -> str:
        return f"{self.move} {self.sharing}".strip()

    @property
    def when(self) -> str:
        return phrases.AFTER(after=self.after).removesuffix(":")


def spoken_calls(briefing: Briefing) -> list[SpokenCall]:
    """Return every call to the end of play. Rounds running that have the same call share one."""
    said = {i: (_in_full(briefing, i), _sharing_next(briefing, i)) for i in briefing.called}
    usual_people, usual_boards = briefing.given.usual_people, briefing.given.usual_boards
    found = []
    for (move, sharing), run in groupby(said, key=said.__getitem__):
        indexes = list(run)
        first, last = briefing.moments[indexes[0]], briefing.moments[indexes[-1]]
        is_switch = bool(first.switched and _switch(briefing, indexes[0]))
        does_more = is_switch or first.after_break or bool(first.resizes or first.triangle)
        given = briefing.given.moments[indexes[0]]
        is_usual = usual_people in (None, given.people) and usual_boards in (None, given.boards)
        is_odd = does_more or not is_usual
        found.append(SpokenCall(range(first.round - 1, last.round), move, sharing, is_odd))
    last_round = briefing.moments[-1].round
    return [*found, SpokenCall(range(last_round, last_round + 1), last_call(briefing))]


def call_within(briefing: Briefing, number: int) -> str:
    """Return what happens half way through a round, if that has a triangle."""
    starts = (
        i for i, each in enumerate(briefing.moments) if (each.round, each.part) == (number, 1)
    )
    return " ".join(sentence(said) for index in starts for said in _triangle(briefing, index))


def last_call(briefing: Briefing) -> str:
    end = phrases.END()
    if briefing.shape.has_matches:
        end += f": {compare_scores(briefing)}"
    return sentence(end)


def call_in_brief(briefing: Briefing, index: int) -> str:
    """Return the call for a moment as it is announced beforehand, leaving the detail to cards."""
    moment = briefing.moments[index]
    said = _move(briefing, index, in_brief=True)
    if moment.boards.collect_all:
        said.append("I will collect the boards, and bring you the next ones")
    elif moment.boards.deliveries or _goes_to_the_director(moment.boards):
        said.append("I will change the boards at some tables")
    if moment.after_break:
        said = _with_the_break(briefing, index, said, in_brief=True)
    if not is_left_to_the_cards(briefing, index):
        said += _switch(briefing, index)
    if moment.resizes:
        lengths = listed(sorted({len(each.new.numbers) for each in moment.resizes}), "or")
        said.append(f"I will change the number of boards in each set to {lengths}")
    return " ".join(map(sentence, said))


def is_left_to_the_cards(briefing: Briefing, index: int) -> bool:
    """Say whether a move has more exceptions than anybody would remember from the announcement."""
    move = briefing.moments[index].people
    exceptions = len(move.turns) + len(move.sends)
    is_repeated = [moment.people for moment in briefing.moments].count(move) > 1
    return exceptions > (MOST_EXCEPTIONS_ANNOUNCED if is_repeated and move.steps else 0)


def _in_full(briefing: Briefing, index: int) -> str:
    moment = briefing.moments[index]
    said = _move(briefing, index, in_brief=False) + directors_part(briefing, moment.boards)
    if moment.after_break:
        said = _with_the_break(briefing, index, said, in_brief=False)
    said += _switch(briefing, index)
    said += resizes_in_words(briefing, moment.resizes)
    if peculiar := _peculiar_to(briefing, index):
        said.append(f"{phrases.NEXT_ROUND()}, {joined(peculiar)}")
    if moment.part:  # who share at first must be said before what happens half way
        said += _sharing_in_next_round(briefing, index)
    return " ".join(map(sentence, said + _triangle(briefing, index)))


def first_round_sentences(briefing: Briefing) -> list[str]:
    """Return what a call would say of the first round, for a set-out that no call follows."""
    peculiar = _peculiar_to(briefing, 0) + _shares(briefing, 0)
    said = [f"{phrases.TO_BEGIN()}, {each}" for each in peculiar]
    return said + _triangle(briefing, 0)


def _move(briefing: Briefing, index: int, *, in_brief: bool) -> list[str]:
    """Say where everybody goes, and where they pass the boards: in one sentence if it is short."""
    people, is_short = _people(briefing, index, in_brief)
    move = briefing.moments[index].boards
    passes = passes_between_tables(move)
    if in_brief and passes and is_short and is_left_to_the_cards(briefing, index):
        return [f"{briefing.units} and boards move {briefing.elsewhere}"]
    if len(passes) > (0 if in_brief else MOST_EXCEPTIONS):
        boards = [phrases.BOARDS_ELSEWHERE(elsewhere=briefing.elsewhere)]
    elif move == BoardMove():
        boards = [phrases.BOARDS_STEP(up=0)]
    else:
        boards = carrying_in_words(briefing, move)
        is_short = is_short and not passes
    said = [", ".join([people, *boards])] if is_short else [people, *boards]
    if _is_a_skip(briefing, index):
        said[0] = f"{phrases.SKIP()}: {said[0]}"
    if briefing.set_out.rovers and not in_brief:
        rovers_move = "rover moves" if len(briefing.set_out.rovers) == 1 else "rovers move"
        said.append(phrases.ROVERS_MOVE(rovers_move=rovers_move, elsewhere=briefing.elsewhere))
    return said


def _people(briefing: Briefing, index: int, in_brief: bool) -> tuple[str, bool]:
    """Say where the people go, and whether that is short enough to share a sentence."""
    move = briefing.moments[index].people
    if briefing.forms[index] is Form.MATCHES:
        if in_brief:
            return "EW go to their opponents' table, as the cards say", False
        return _matches(briefing, index), False
    if briefing.is_routed(index) or (in_brief and is_left_to_the_cards(briefing, index)):
        return phrases.MOVE_ELSEWHERE(units=briefing.units, elsewhere=briefing.elsewhere), True
    by_role = briefing.is_beside_a_switch(index)
    steps = ", ".join(steps_in_words(briefing, move, by_role=by_role))
    exceptions = joined(exceptions_in_words(briefing, move, by_role=by_role))
    if steps and exceptions:
        return f"{steps}, but {exceptions}", False
    return steps or exceptions or phrases.ALL_STAY(), not exceptions


def _matches(briefing: Briefing, index: int) -> str:
    matches = briefing.matches(index)
    in_a_match = {team for match in matches for team in match}
    others = [
        send_in_words(briefing, unit, seat)
        for unit, seat in briefing.seats[index].items()
        if unit.line == "EW" and unit.number not in in_a_match
    ]
    return "; ".join(filter(None, [phrases.MATCHES(matches=matches), joined(others)]))


def _is_a_skip(briefing: Briefing, index: int) -> bool:
    """Say whether the move is the usual one of EW up 1, but for going a table further."""
    usual = briefing.instructions.usual_people or briefing.moments[briefing.called[0]].people
    move = briefing.moments[index].people
    if move.from_home or move.turns or move.sends or briefing.shape.has_matches:
        return False
    return [[each.step.up for each in one.steps] for one in (usual, move)] == [[1], [2]]


def _switch(briefing: Briefing, index: int) -> list[str]:
    """Say who sit which way. Those who go by their cards are told only if most tables turn."""
    if not briefing.is_beside_a_switch(index):
        return []
    tables = briefing.moments[index].switched
    if briefing.is_routed(index):
        turning = set(tables) ^ set(briefing.moments[index - 1].switched)
        is_most = 2 * len(turning) > len(briefing.tables_seated)
        return [phrases.CHECK_THE_DIRECTION()] if is_most else []
    if not tables:
        return [phrases.SWITCH_IS_OVER()]
    is_everywhere = tables == briefing.stationary and briefing.tables_seated == set(tables)
    return [phrases.SWITCH(tables=None if is_everywhere else tables)]


def _with_the_break(
    briefing: Briefing, index: int, move: list[str], *, in_brief: bool
) -> list[str]:
    """Call a break, and then the move. Teams have left their seats, so it says where it is from."""
    moment = briefing.moments[index]
    if briefing.shape.has_matches:
        opening = "we have a score break" if in_brief else phrases.SCORE_BREAK()
        said = [f"{opening}: {compare_scores(briefing)}"]
    else:
        said = ["we have a break" if in_brief else phrases.BREAK()]
    is_passed_on = moment.boards.steps or moment.boards.passes
    if is_passed_on and not _goes_to_the_director(moment.boards):
        said.append(phrases.LEAVE_THE_BOARDS())
    if briefing.pivot_stanza is not None:
        breaks = len([each for each in briefing.moments[1 : index + 1] if each.after_break])
        partners = pivot_partners(briefing.pivot_stanza + breaks)
        said.append(f"{phrases.CHANGE_PARTNERS()}: {partners}")
    start = phrases.AFTER_THE_BREAK()
    form = briefing.forms[index]
    is_counted = form is Form.CALL or (form is Form.SEAT_ROUTE and not briefing.has_cards)
    if in_brief and is_left_to_the_cards(briefing, index):
        is_counted = False
    if is_counted and moment.people.from_home:
        start += f", {phrases.FROM_HOME()}"
    elif is_counted and briefing.shape.has_matches:
        start += f", {phrases.FROM_OLD_SEATS()}"
    return [*said, f"{start}: {move[0]}", *move[1:]]


def compare_scores(briefing: Briefing) -> str:
    """Tell teams to compare their scores, and where."""
    return phrases.COMPARE_AT_HOME() if briefing.homes else phrases.COMPARE()


def _goes_to_the_director(move: BoardMove) -> bool:
    return any(each.end == DIRECTOR for each in move.passes)


def _peculiar_to(briefing: Briefing, index: int) -> list[str]:
    """Return clauses on the tables that do not play at that moment, or play only some boards."""
    said = []
    moment, seats = briefing.moments[index], briefing.seats[index]
    idle = set(moment.idle) if moment.part < 2 else set(moment.idle) & set(moment.triangle)
    for unit, seat in seats.items():
        if seat.table in idle and seat == Seat(briefing.homes.get(unit.number, 0), "EW"):
            said.append(phrases.BYE(number=unit.number))
            idle.remove(seat.table)
    if idle:
        said.append(phrases.IDLE(tables=idle))
    for table, first, last in moment.portions:
        if moment.part < 2 or table in moment.triangle:
            said.append(phrases.PORTION(table=table, boards=range(first, last + 1)))
    return said


def _sharing_next(briefing: Briefing, index: int) -> str:
    if briefing.moments[index].part:
        return ""
    return " ".join(map(sentence, _sharing_in_next_round(briefing, index)))


def _sharing_in_next_round(briefing: Briefing, index: int) -> list[str]:
    shares = _shares(briefing, index)
    return [f"{phrases.NEXT_ROUND()}, {joined(shares)}"] if shares else []


def _shares(briefing: Briefing, index: int) -> list[str]:
    """Say who share at that moment, but for those whom the set-out or the rover's route names."""
    moment = briefing.moments[index]
    shares = {each for each in moment.shares if moment.part < 2 or each.table in moment.triangle}
    if briefing.displaced_share:
        shares -= briefing.rovers_shares(moment)
    said = []
    if briefing.forms.get(index) is Form.MATCHES:
        tables = [[briefing.homes[team] for team in match] for match in briefing.matches(index)]
        of_matches = {Share(max(each), min(each)) for each in tables}
        if of_matches <= shares:
            said.append(phrases.MATCHES_SHARE())
            shares -= of_matches
    if shares:
        said.append(phrases.SHARES(groups=groups_of(shares)))
    return said


def _triangle(briefing: Briefing, index: int) -> list[str]:
    """Say which tables play in two parts, if any do in that round, and how they move half way."""
    if not briefing.moments[index].part:
        return []
    second = briefing.moments[index + 1]
    people = exceptions_in_words(briefing, second.people, by_role=False)
    said = [phrases.TRIANGLE(tables=second.triangle)]
    said.append(f"{phrases.HALF_WAY()}, {joined(people) or phrases.ALL_STAY()}")
    then = carrying_in_words(briefing, second.boards) + directors_part(briefing, second.boards)
    then += resizes_in_words(briefing, second.resizes)
    said += [f"then {each}" for each in then]
    if peculiar := _peculiar_to(briefing, index + 1) + _shares(briefing, index + 1):
        said.append(f"{phrases.SECOND_PART()}, {joined(peculiar)}")
    return said
