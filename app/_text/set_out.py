"""Word the set-out: who and which boards start where, and what holds all evening."""

from movesmith._text.briefing import Briefing
from movesmith._text.call_words import first_round_sentences
from movesmith._text.event_words import pivot_partners
from movesmith._text.markers import where_numbers_go
from movesmith._text.move_words import placing_in_words
from movesmith._text.sharing import groups_of, how_to_share
from movesmith._text.starting_seats import boards_move_as_usual, people_move_as_usual, start_of
from movesmith.formats.calls import phrases, room_facts
from movesmith.models.instructions.record import OUT, Stand
from movesmith.models.words import sentence


def set_out_lines(briefing: Briefing, session: int) -> list[str]:
    """Return the sentences of the set-out, for the start or for the first round of a new plan."""
    said = [phrases.USE_TABLES(tables=room_facts.tables_in_use(briefing.states))]
    said += where_numbers_go(briefing.markers)
    if session > 1 and not briefing.is_under_way:
        said.append(phrases.DEAL_AFRESH())
    if briefing.is_under_way:
        said += _after_a_replan(briefing)
    elif len(briefing.copies) > 1:
        boards = room_facts.boards_in_use(briefing.instructions)
        said.append(phrases.COPIES(number=len(briefing.copies), boards=boards))
    if briefing.pre_dealt:
        said.append(phrases.PRE_DEALT())
    if any(unit.member for unit in briefing.set_out.seats):
        said.append(phrases.EIGHTS())
    said += start_of(briefing).sentences + _giving_way(briefing) + _latecomers(briefing)
    said += _boards(briefing)
    said += lasting_shares(briefing) + ways_to_share(briefing)
    said += pivot_sentences(briefing)
    said += who_stay(briefing) + stationary_pairs(briefing) + who_sit_out(briefing)
    said += circles(briefing)
    if not briefing.set_out.round_zero:
        said += first_round_sentences(briefing)
    return list(map(sentence, said))


def starting_seats(briefing: Briefing) -> str:
    """Say where everybody starts."""
    return " ".join(map(sentence, start_of(briefing).sentences))


def _after_a_replan(briefing: Briefing) -> list[str]:
    said = [phrases.FOR_ROUND(number=briefing.moments[0].round)]
    people, boards = people_move_as_usual(briefing), boards_move_as_usual(briefing)
    last_played = briefing.given.last_played
    all_played = bool(last_played and briefing.seats[0].keys() <= last_played.seats.keys())
    if people and boards and all_played:
        return [*said, phrases.ALL_AS_USUAL()]
    if people:
        said.append(phrases.PEOPLE_AS_USUAL())
    if boards:
        said.append(phrases.BOARDS_AS_USUAL())
    return said


def _giving_way(briefing: Briefing) -> list[str]:
    """Say who lose their starting seats to a rover before they have played in them."""
    if briefing.set_out.round_zero:
        return []
    return [
        phrases.GIVES_WAY(table=table, who=briefing.name(unit), **briefing.verbs)
        for unit, table in room_facts.displaced_at_once(briefing.instructions).items()
    ]


def _latecomers(briefing: Briefing) -> list[str]:
    """Explain any starting seat of somebody who joins a Swiss later."""
    if not briefing.latecomers:
        return []
    first = next(state for state in briefing.states if state.moment)
    in_play = {OUT.table, *(each.table for each in first.seatings)}
    tables = {
        seat.table for unit, seat in first.seats.items() if unit.number in briefing.latecomers
    }
    return [phrases.LATECOMERS_WAIT()] if tables - in_play else []


def _boards(briefing: Briefing) -> list[str]:
    """Say which boards go on the tables, which on the stands, and which are kept aside."""
    set_out = briefing.set_out
    said = placing_in_words(briefing, set_out.boards)
    said += [_stand_in_words(briefing, stand) for stand in set_out.stands]
    if any(len(stand.pile) > 1 for stand in set_out.stands):
        said.append(phrases.PILE_ORDER())
    if set_out.stands and set_out.round_zero and not briefing.duplicated:
        said.append(phrases.DEAL_FOR_STANDS())
    aside = phrases.KEEP_ASIDE if briefing.is_under_way else phrases.ASIDE
    for copy in sorted({each.copy for each in set_out.aside}):
        boards = [number for each in set_out.aside if each.copy == copy for number in each.numbers]
        said.append(aside(boards=boards, copy=briefing.copy_named(copy)))
    return said


def _stand_in_words(briefing: Briefing, stand: Stand) -> str:
    phrase = phrases.STAND_BETWEEN if briefing.is_on_the_way(stand) else phrases.STAND_FEEDING
    where = {"stand": stand.letter, "start": stand.start, "end": stand.end}
    copy, *others = {each.copy for each in stand.pile}
    if others:
        return phrase(**where, pile=stand.pile)
    pile = [(first, last, 0) for first, last, _ in stand.pile]
    return phrase(**where, pile=pile, copy=briefing.copy_named(copy))


def _how_long(briefing: Briefing) -> str:
    return "from now on" if briefing.is_under_way else "all evening"


def lasting_shares(briefing: Briefing) -> list[str]:
    """Say which tables share boards throughout."""
    groups = groups_of(briefing.set_out.shares)
    return [phrases.LASTING_SHARES(how_long=_how_long(briefing), groups=groups)] if groups else []


def ways_to_share(briefing: Briefing) -> list[str]:
    """Say how the tables that ever share boards are to do it."""
    ways = []
    for state in briefing.states:
        playing = {each.table: each for each in state.seatings}
        for group in groups_of(state.holders.items()):
            seatings = [playing[table] for table in group if table in playing]
            if len(seatings) > 1:
                one, other = seatings[:2]
                is_a_match = briefing.shape.has_matches and (one.ns, one.ew) == (other.ew, other.ns)
                ways.append(how_to_share(len(seatings), len(one.boards), is_a_match=is_a_match))
    return list(dict.fromkeys(ways))


def pivot_sentences(briefing: Briefing) -> list[str]:
    """Say who partner whom at first, if it is a pivot."""
    if briefing.pivot_stanza is None:
        return []
    return [phrases.PIVOT(), f"{phrases.TO_BEGIN()}, {pivot_partners(briefing.pivot_stanza)}"]


def who_stay(briefing: Briefing) -> list[str]:
    """Say that NS never move, if they do not."""
    how_long = _how_long(briefing) if briefing.pivot_stanza is None else "between the breaks"
    return [phrases.NS_STAY(how_long=how_long)] if briefing.ns_stay else []


def stationary_pairs(briefing: Briefing) -> list[str]:
    """Say who the stationary pairs are, if an arrow-switch will be told in terms of them."""
    tables = briefing.stationary
    if not tables:
        return []
    pairs = "pairs" if len(tables) > 1 else "pair"
    return [phrases.STATIONARY(pairs=pairs, tables=tables), phrases.USUAL_SEATS()]


def who_sit_out(briefing: Briefing) -> list[str]:
    """Say where people will find that they have no opponents."""
    half_tables = room_facts.half_tables(briefing.states)
    said = [phrases.HALF_TABLE(table=table) for table in half_tables]
    if not briefing.shape.changes_partners and _some_wait_alone(briefing, half_tables):
        said.append(phrases.NO_OPPONENTS())
    return said


def circles(briefing: Briefing) -> list[str]:
    """Say what "up" and "down" mean at the ends of the room."""
    said = []
    if briefing.circle:
        said.append(phrases.CIRCLE(first=briefing.circle[0], last=briefing.circle[1]))
    if briefing.boards_circle and briefing.boards_circle != briefing.circle:
        first, last = briefing.boards_circle
        said.append(phrases.BOARDS_CIRCLE(first=first, last=last))
    return said


def _some_wait_alone(briefing: Briefing, half_tables: tuple[int, ...]) -> bool:
    """Say whether a pair are ever by themselves at a table that is not a half table."""
    for state in briefing.states:
        tables = [seat.table for seat in state.seats.values() if seat.table]
        if any(tables.count(table) == 1 for table in set(tables).difference(half_tables)):
            return True
    return False
