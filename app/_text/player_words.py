"""Word who partners whom in an individual, for its summary."""

from movesmith.models import words
from movesmith.models.check.facts import Facts, times_met, times_partnered
from movesmith.models.movement import Movement
from movesmith.models.words import count


def partners_and_opponents(movement: Movement, facts: Facts) -> list[tuple[str, str]]:
    """Return the summary's rows on whom each player partners and opposes."""
    if facts.partners == facts.entrants - 1:
        partners = "every other as a partner"
    else:
        partners = f"at least {count(facts.partners, 'partner')}"
    most = max(times_partnered(movement).values(), default=1)
    repeats = "none twice" if most == 1 else f"none more than {words.times(most)}"
    if facts.complete and len(set(times_met(movement).values())) == 1:
        against = f"every player opposes every other {words.times(facts.meetings)}"
    else:
        others = "every other" if facts.complete else f"at least {facts.opponents}"
        against = f"each player opposes {others}, and none more than {words.times(facts.meetings)}"
    return [("Partners", f"each player has {partners}, and {repeats}"), ("Opponents", against)]
