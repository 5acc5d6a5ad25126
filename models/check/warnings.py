"""This module finds what breaks no rule, but is worth a warning to the director."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from movesmith.models import words
from movesmith.models.balance import has_balance
from movesmith.models.check.comparison import boards_without_comparison
from movesmith.models.check.facts import Facts, times_met
from movesmith.models.check.field import fields, is_split
from movesmith.models.check.findings import finding_at
from movesmith.models.check.sharing import copies_to_part_sections
from movesmith.models.entrants import Entrant
from movesmith.models.limits import Limits
from movesmith.models.messages import say
from movesmith.models.movement import Finding, Movement, itineraries, numbers_by_section
from movesmith.models.round_names import rounds_named

# This is the rule of a remark on one session, whose groups meet each other in other sessions.
LINKED_ELSEWHERE = "linked-elsewhere"
PART_OF_AN_EVENT = "one-session"  # the rule of the remark that marks a session taken by itself


def split_field(movement: Movement) -> Iterator[Finding]:
    """Warn if the entrants fall into groups that never meet, as sections always do.

    A Swiss is one field however few rounds it has had, since its later draws are open to all.
    """
    groups = fields(movement)
    if len(groups) < 2 or movement.swiss:
        return
    if is_split(movement) and any(each.rule == LINKED_ELSEWHERE for each in movement.remarks):
        return
    message = f"The field is split into {len(groups)} separate groups"
    if is_split(movement):
        smallest = _group_in_words(movement, min(groups, key=len))
        message += (
            f", since {smallest} meet only each other. "
            "The groups never meet, so rank each of them by itself."
        )
    else:
        message += f", since each {movement.shape.entrant} meets only those in its own section."
    yield Finding(rule="split-field", message=message)


def _group_in_words(movement: Movement, group: list[Entrant]) -> str:
    """Return a phrase such as 'teams 1, 3 and 5', or 'NS pairs 1-4 and EW pairs 1-4'."""
    lines: dict[str, list[int]] = {}
    for each in group:
        noun = f"{each.direction or ''} {movement.shape.entrant}".strip()
        lines.setdefault(noun, []).append(each.number)
    who = " and ".join(words.numbered(noun, numbers) for noun, numbers in lines.items())
    return f"in section {group[0].section}, {who}" if numbers_by_section(movement) else who


def other_warnings(movement: Movement, limits: Limits, facts: Facts) -> Iterator[Finding]:
    """Yield every warning but `split_field`'s, which a report puts first."""
    yield from _idle(movement)
    yield from _strays_from_their_sections(movement)
    yield from _no_comparison(movement)
    yield from _sections_share(movement, limits)
    yield from _approximate_balance(movement)
    yield from _uneven_rematches(movement, limits, facts)
    if movement.pivot and len(movement.breaks) != 2 * movement.sessions:
        message = (
            "A pivot needs two score breaks in a session, so that every player can partner all "
            "three team-mates."
        )
        yield Finding(rule="warning", message=message)


def _idle(movement: Movement) -> Iterator[Finding]:
    """Warn of an empty round or table, which is more often a page left out than a design."""
    if rounds := set(range(1, movement.rounds + 1)) - {each.round for each in movement.seatings}:
        which = rounds_named(movement, rounds, in_full=True)
        yield Finding(rule="idle", message=f"Nothing is played in {which}.")
    tables = set(range(1, movement.tables + 1)) - {each.table for each in movement.seatings}
    is_the_half_table = len(tables) == 1 and len(movement.entrants) == 2 * movement.tables - 1
    # A bye or a leaver may empty a table for one session. The whole event shows any that is lost.
    is_one_session = any(each.rule == PART_OF_AN_EVENT for each in movement.remarks)
    if tables and not (is_the_half_table or is_one_session):
        which = words.numbered("table", tables)
        yield Finding(rule="idle", message=f"Nothing is played at {which}.")


def _strays_from_their_sections(movement: Movement) -> Iterator[Finding]:
    """Warn of pairs in a crossover who change section during a session, as no card says to."""
    if not movement.event.crossover:
        return
    for pair, route in itineraries(movement).items():
        for one, other in pairwise(route):
            if one.session == other.session and one.section != other.section:
                what = f"{pair} comes from section {one.section}, in the middle of a session"
                yield finding_at(movement, other, "warning", what, pair=pair)
                break


def _no_comparison(movement: Movement) -> Iterator[Finding]:
    """Warn of boards that cannot be matchpointed."""
    for session, boards in boards_without_comparison(movement).items():
        which = words.capital(words.boards(boards))
        if movement.sessions > 1:
            which += f" of session {session}"
        verb = "is" if len(boards) == 1 else "are"
        message = f"{which} {verb} scored at only one table, with no other result for comparison."
        yield Finding(rule="no-comparison", message=message, boards=tuple(boards))


def _sections_share(movement: Movement, limits: Limits) -> Iterator[Finding]:
    """Warn where sections must pass boards between them, which is legal but is not printed."""
    if needed := copies_to_part_sections(movement, limits.copies):
        template = (
            "The sections must pass boards between them. To print the pack you need {} "
            "copies{copies:aside}, so that each section has its own."
        )
        yield Finding(rule="sections-share", message=say(template, needed, copies=needed))


def _approximate_balance(movement: Movement) -> Iterator[Finding]:
    """Warn where the figures for balance are not exact."""
    if movement.winners != 1 or not has_balance(movement):
        return
    plays = Counter((each.session, each.first_board) for each in movement.seatings if not each.void)
    if len(set(plays.values())) > 1:
        message = "Some boards are played more often than others, so the balance is approximate."
        yield Finding(rule="balance", message=message)


def _uneven_rematches(movement: Movement, limits: Limits, facts: Facts) -> Iterator[Finding]:
    """Warn where rematches are meant, but some pairs meet twice more than others do."""
    if (limits.meetings or movement.meetings) == 1:
        return
    fewest = min(times_met(movement).values(), default=0) if facts.complete else 0
    if facts.meetings > fewest + 1:
        rarely = f"others only {words.times(fewest)}" if fewest else "others never"
        message = f"Some pairs meet {words.times(facts.meetings)}, and {rarely}."
        yield Finding(rule="warning", message=message)
