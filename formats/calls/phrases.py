"""Every phrase of our set-outs, calls and routes is here, as the one template for it.

Calling a phrase writes it. A sentence is some phrases joined by commas, "and", "but" or "then".
Files that users have saved hold these words, so keep reading a phrase that is no longer written.
"""

from movesmith.formats.calls import slots
from movesmith.formats.calls.grammar import Phrase, Slot
from movesmith.formats.calls.slots import choice, numbered
from movesmith.models.check.checker import ALLOWED_BY_FAMILY
from movesmith.models.shape import COMPASS, DIRECTIONS

MOVING_PAIRS, THE_MOVING_PAIR = "moving pairs", "the moving pair"
THE_STATIONARY_PAIR = "the stationary pair"
BELOW, ON_THE_CARDS = "as shown below", "as the cards say"
TEAMS_OF_EIGHT = "teams of eight"

_SLOTS: dict[str, Slot] = {
    **dict.fromkeys(("table", "start", "end", "first", "last", "copy", "number"), slots.NUMBER),
    **dict.fromkeys(("span", "circuit"), slots.SPAN),
    **dict.fromkeys(("ns", "ew", "numbers"), slots.NUMBER_LIST),
    "tables": numbered("table"),
    "teams": numbered("team"),
    "rounds": numbered("round"),
    "sections": numbered("section"),
    "boards": numbered("board", 2),
    "after": slots.ROUNDS_CALLED,
    "any_rounds": slots.ROUNDS_FROM_ZERO,
    "times": slots.TIMES,
    "up": slots.STEP,
    "who": slots.NAME,
    "stand": slots.LETTERS,
    "pile": slots.PILE,
    "placings": slots.PLACINGS,
    "groups": slots.GROUPS,
    "matches": slots.MATCHES,
    "passes": slots.PASSES,
    "cells": slots.CELLS,
    "columns": slots.ROW_OF_NUMBERS,
    "markers": slots.MARKERS,
    "people": slots.ROW_OF_PEOPLE,
    "direction": choice(*DIRECTIONS, *COMPASS),
    "line": choice(*DIRECTIONS, *COMPASS, MOVING_PAIRS, THE_MOVING_PAIR, THE_STATIONARY_PAIR),
    "entrants": choice("pairs", "players", "teams", TEAMS_OF_EIGHT),
    "word": choice(*DIRECTIONS, "pairs", "players"),
    "units": choice("pairs", "players"),
    "family": choice(*(each.capitalize() for each in ALLOWED_BY_FAMILY)),
    "elsewhere": choice(BELOW, ON_THE_CARDS),
    "how_long": choice("all evening", "from now on", "between the breaks"),
    **dict.fromkeys(("north", "south", "east", "west"), choice(*"ABCD")),
    # A pair go, but a player goes.
    "go": choice("go", "goes"),
    "stay": choice("stay", "stays"),
    "sit": choice("sit", "sits"),
    "begin": choice("start", "starts"),
    "are": choice("are", "is"),
    "stands": choice("stand", "stands"),
    "rovers_move": choice("rover moves", "rovers move"),
    "pairs": choice("pair", "pairs"),
}


def _phrase(template: str) -> Phrase:
    return Phrase(template, _SLOTS)


# These phrases say nothing that the reader needs, and have no number that could be wrong.
REMARKS: list[Phrase] = []


def _remark(template: str) -> Phrase:
    REMARKS.append(_phrase(template))
    return REMARKS[-1]


# The heading of a file of calls.
CALLS_FOR = _phrase("these are the calls for {number} {entrants}")
TWO_WINNERS = _phrase("NS and EW are ranked separately")
IN_SECTIONS = _phrase("they play in {sections}")
IN_SESSIONS = _phrase("there are {number} sessions")
CROSSOVER = _phrase("it is a crossover, in which each pair keeps one number in every section")
MEETINGS = _phrase("pairs may meet up to {times}")
REMATCHES = _phrase("as in any {family}, some pairs may meet again")
LAST_BREAKS = _phrase("counting through the whole event, there is also a break after {rounds}")

# The titles.
SESSION = _phrase("For session {number}, whose rounds are counted from 1")
SECTION = _phrase("For section {number}")
SET_OUT = _phrase("Set-out")
CALLS = _phrase("Calls")
AFTER = _phrase("After {after}:")
ROUNDS_PLAYED = "Rounds already played"

# The set-out: the people. Its first sentence is how these words are told from any others.
USE_TABLES = _phrase("use {tables}")
NUMBERS_MOVED = _remark(
    "the table numbers are not in their usual order, and every call goes by the numbers"
)
NUMBERS_IN_LINE = _phrase(
    "from the end of the line that is usually numbered first, put them out as {markers}"
)
NUMBERS_IN_TURN = _phrase(
    "go to the tables in the order in which they are usually numbered, and put out {markers}"
)
NUMBERS_BY_ROWS = _remark(
    "begin at the corner that is usually numbered first, and start every row from that same end"
)
NUMBERS_IN_ROW = _phrase("along row {number}, put out {markers}")
SPARE_TABLES = _remark("where it says none, leave that table without a number")
NUMBER_OF_HALF_TABLE = _phrase("the table with the number {number} is for those who sit out")
FOR_ROUND = _phrase("this is how the room must be for round {number}")
ALL_AS_USUAL = _remark("the room gets there simply by making the usual move")
PEOPLE_AS_USUAL = _remark("those who have just played get there by making the usual move")
BOARDS_AS_USUAL = _remark("the boards get there by making their usual move")
EIGHTS = _remark("a pair's number is its team's, and then its own: 23 is team 2's third pair")
HOMES = _phrase("for {teams}, the home table is the one with the team's number")
OTHER_HOME = _phrase("team {number}'s home is table {table}")
DEAL_AT_HOME = _phrase("in round 0, each team shuffles and deals any boards on its home table")
WAIT_AT_HOME = _phrase("in round 0, each team waits at its home table")
PRE_DEALT = _phrase("the boards come dealt")
NS_AT_HOME = _phrase("NS start at their home tables")
EW_FROM_HOME = _phrase("EW start {up} from theirs")
OWN_NUMBERS = _phrase(
    "each pair takes the number of the table at which it starts: NS {ns} and EW {ew}"
)
IN_ORDER = _phrase("{word} {span} start[ {direction}] at tables {circuit}, in order")
STARTS = _phrase("{who} {begin} at table {table}[ {direction}]")
STARTS_OUT = _phrase("{who} {begin} by sitting out")
NOT_DRAWN = _phrase("{who} {are} not in the draw for the first round")
LATECOMERS_WAIT = _remark(
    "whoever joins late is shown in a seat here, though not in the draw for the first round"
)
GIVES_WAY = _phrase("a rover takes a seat at table {table} at once, so {who} {sit} out first")
START_ELSEWHERE = _remark("{word} start {elsewhere}")
NS_STAY = _remark("NS stay at their own tables {how_long}")
STATIONARY = _phrase("the stationary {pairs} are at {tables}")
USUAL_SEATS = _remark("stationary pairs sit NS and moving pairs sit EW, unless told otherwise")
HALF_TABLE = _phrase("table {table} is a half table: whoever reaches it sits out")
NO_OPPONENTS = _remark("a pair with no opponents sit out that round")
CIRCLE = _phrase("tables {first}-{last} form a circle, so up from table {last} is table {first}")
BOARDS_CIRCLE = _phrase(
    "the boards go round tables {first}-{last}, so down from table {first} is table {last}"
)
PIVOT = _phrase("in each team, call the players A, B, C and D. A is the pivot, and stays NS")
PARTNERS = _remark("{north} and {south} sit NS, {east} and {west} sit EW")
TO_BEGIN = _remark("to begin with")

# The set-out: the boards.
DEAL_AFRESH = _remark("the boards must be dealt afresh for this session")
COPIES = _phrase("beforehand, make {number} identical copies of {boards}")
PUT = _phrase("[from copy {copy}, ]put boards {placings}")
STAND_BETWEEN = _phrase(
    "on stand {stand}, between tables {start} and {end}, put boards {pile}[ of copy {copy}]"
)
STAND_FEEDING = _phrase(
    "on stand {stand}, which takes the boards from table {start} and feeds table {end}, "
    "put boards {pile}[ of copy {copy}]"
)
PILE_ORDER = _remark(
    "the first set named goes on top. Sets leave a stand from the top, and join it at the bottom"
)
DEAL_FOR_STANDS = _remark("no team deals the boards on a stand, so have those dealt beforehand")
ASIDE = _phrase("have {boards}[ of copy {copy}] dealt too, to be kept aside until needed")
OLD_ASIDE = _phrase("have {boards}[ of copy {copy}] dealt too, and aside until they are needed")
KEEP_ASIDE = _phrase("keep {boards}[ of copy {copy}] aside, as they are, until they are needed")
LASTING_SHARES = _phrase("these tables share boards {how_long}: {groups}")

# How to share.
SWAP_HALF_WAY = _remark(
    "when the two tables of a match share, they start on different halves of the boards, "
    "and swap them half way"
)
SHARE_TWO_BOARDS = _remark("to share a set of two boards, take one board each, and then swap")
SHARE_BETWEEN_TWO = _remark(
    "to share, the table with the lower number plays the boards in order, and the other plays "
    "the last board first. Pass each board across as soon as you have played it"
)
SHARE_AMONG_MORE = _remark(
    "where three or more tables share, each starts on a different board. Play on in order from "
    "there, going round to the first board, and pass each one on as soon as you have played it"
)

# A call: the people.
STEP = _phrase("{line} {up}[ within tables {circuit}][ and sit {direction}]")
SKIP = _remark("this is the skip")
TURN = _phrase("{line} at table {start} {go} to table {table}[ {direction}]")
CHANGE_SEATS = _phrase("{line} at table {start} {stay} there and {sit} {direction}")
TURN_OUT = _phrase("{line} at table {start} {sit} out")
TURN_IN = _phrase("whoever is sitting out goes to table {table}[ {direction}]")
SEND = _phrase("{who} {go} to table {table}[ {direction}]")
SEND_OUT = _phrase("{who} {sit} out")
MATCHES = _phrase("EW go to their opponents' table, for the matches {matches}")
MOVE_ELSEWHERE = _phrase("{units} move {elsewhere}")
ROVERS_MOVE = _remark("the {rovers_move} {elsewhere}")
ALL_STAY = _remark("everybody stays")
SWITCH = _phrase(
    "the next round is arrow-switched[ at {tables} only]: "
    "stationary pairs sit EW, and moving pairs sit NS"
)
CHECK_THE_DIRECTION = _remark("stationary pairs change direction, as their cards show")
SWITCH_IS_OVER = _remark("stationary pairs sit NS again, and moving pairs sit EW")

# A call: the boards.
BOARDS_STEP = _phrase("boards {up}[ within tables {circuit}][ and within tables {span}]")
BY_STANDS = _phrase("by way of the {stands}")
SOME_BY_STANDS = _phrase("some go by way of a stand")
ONLY_BY_STANDS = _phrase("boards move by way of the {stands}")
PASSES = _phrase("boards go {passes}")
BOARDS_KEPT = _phrase("the boards at {tables} stay there")
BOARDS_ELSEWHERE = _phrase("boards move {elsewhere}")
COLLECT = _phrase("collect the boards from {tables}")
COLLECT_ALL = _phrase("collect all the boards")
REMOVE = _phrase("remove {boards}[ of copy {copy}]")
ADD = _phrase("add {boards}[ of copy {copy}], each to the set below it")

# A call: what holds for one round.
NEXT_ROUND = _phrase("in the next round")
SHARES = _phrase("these tables share boards: {groups}")
MATCHES_SHARE = _phrase("the two tables of each match share boards")
PORTION = _phrase("table {table} plays only {boards}")
IDLE = _phrase("nobody plays at {tables}")
BYE = _phrase("team {number} has a bye")
TRIANGLE = _phrase("{tables} play a triangle, in two parts")
HALF_WAY = _phrase("half way through the round")
SECOND_PART = _remark("in the second part")

# A call: a break, and the end.
BREAK = _phrase("we now have a break")
SCORE_BREAK = _phrase("score break")
COMPARE_AT_HOME = _remark("return to your own table and compare scores")
COMPARE = _remark("compare scores with your team-mates")
LEAVE_THE_BOARDS = _remark("do not move the boards yet")
CHANGE_PARTNERS = _remark("change partners")
AFTER_THE_BREAK = _remark("after the break")
FROM_HOME = _phrase("starting from your own table")
FROM_OLD_SEATS = _remark("counting from the seats that you left")
END = _phrase("end of play")

# The routes, which are titles, sentences and the rows of grids.
WHO_STARTS_WHERE = _remark("Who starts where")
TABLES_ROW = _phrase("At table {columns}")
SITTING_ROW = _phrase("Sitting {direction} {people}")
SEAT_ROUTE = _phrase("Where the {units} go after {rounds}")
FROM_ROW = _phrase("From {cells}")
TO_ROW = _phrase("To {cells}")
OTHERS_STAY = _remark("each seat is a table and a direction. Anybody who is not shown stays")
TABLE_ALONE = _remark("a table alone means the moving pair's seats there")
OWN_ROUTES = _remark("Where the moving {units} sit")
ROUNDS_ROW = _phrase("In round {columns}")
ROUTE_ROW = _phrase("{who} {cells}")
ROVER_ROUTES = _remark("The rover's route")
ROVER = _phrase("{who} {are} a rover[, taking the place of {line} at the table shown]")
DISPLACED_SIT_OUT = _remark(
    "whoever loses a seat to a rover sits out that round, and then carries on from that seat"
)
DISPLACED_PLAY = _phrase("the pair who lose their seats play EW at table {table} instead")
DISPLACED_SHARE = _phrase("share the rover's boards")
DISPLACED_CARRY_ON = _remark("they then move on from the seats that they lost")
SWITCHES = _remark("Arrow-switches, which any cards already show")
SWITCH_IN = _phrase(
    "in {rounds}, at {tables}, the stationary {pairs} sit EW and the moving {pairs} sit NS"
)
BOARD_ROUTES = _phrase("Where the boards go")
ROUTE_AFTER = _phrase("for the move after {any_rounds}")
