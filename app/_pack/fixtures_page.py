"""Gathers the page of fixtures, as the data that `fixtures.typ` prints."""

from movesmith._text.fixture_list import Who, fixture_list
from movesmith.models.fixtures import is_a_league
from movesmith.models.movement import Movement


def fixtures_page(event: Movement) -> dict[str, object]:
    """Return the fixtures of the whole event, by name and by number. The template chooses."""
    fixtures = fixture_list(event)
    has_names = any(each.name for each in fixtures.entrants)
    noun = event.shape.entrant.capitalize()

    def named(who: Who) -> str:
        return who.name or f"{noun} {who.number}"

    rounds = [
        {
            "session": each.session,
            "label": each.label,
            "numbers": [f"{_bare(home)} v {_bare(away)}" for home, away in each.meetings],
            "resting_numbers": ", ".join(who.number for who in each.resting),
            "names": [(named(home), named(away)) for home, away in each.meetings],
            "resting_names": ", ".join(map(named, each.resting)),
        }
        for each in fixtures.rounds
    ]
    return {
        "is_league": fixtures.is_league,
        "has_names": has_names,
        "has_sessions": event.sessions > 1,
        "note": _note(event),
        "resting": fixtures.resting_heading,
        "rounds": rounds,
        # A league without names has blanks in which to write them.
        "key": fixtures.entrants if has_names or fixtures.is_league else [],
    }


def _bare(who: Who) -> str:
    """Return a number without its direction, which its place in a meeting shows."""
    return who.number.removeprefix("NS ").removeprefix("EW ")


def _note(event: Movement) -> str:
    if is_a_league(event):
        return "The home team is named first."
    return "" if event.shape.has_matches else "NS are named first."
