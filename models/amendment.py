"""What a repair or a re-plan changed, which the revised movement carries with it.

A saved movement can therefore announce its changes, and print only the cards that differ.
"""

from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from movesmith.models.shape import Unit

CardKind = Literal["table", "stand", "half-table", "guide"]


class CardId(NamedTuple):
    """A CardId names one card of a pack. A half table that has a number has a table's card."""

    kind: CardKind
    section: int = 1
    session: int = 1
    table: int = 0  # of a table's card
    stand: str = ""  # the letter of a stand
    # A guide card belongs to a unit, whose fields these are.
    line: str = ""
    number: int = 0
    member: int = 0

    @classmethod
    def for_guide(cls, section: int, unit: Unit) -> "CardId":
        return cls("guide", section, line=unit.line, number=unit.number, member=unit.member)


class TableInRound(NamedTuple):
    """This names a seating by its place. The round is counted through the whole event."""

    section: int
    round: int
    table: int


@dataclass(frozen=True, kw_only=True)
class Amendment:
    """An amendment says how a movement differs from the one that it was made from."""

    changes: tuple[str, ...] = ()  # sentences that can be read out to the room
    # These two have sentences for the director alone.
    for_the_director: tuple[str, ...] = ()
    limits_given_up: tuple[str, ...] = ()
    has_moved: bool = False  # the room had made its move for the next round, and needs no other
    new_cards: tuple[CardId, ...] = ()
    old_cards: tuple[CardId, ...] = ()  # that no longer apply, and must be taken back
    # These halves of matches are to be played the wrong way round, as their other halves were.
    to_turn: tuple[TableInRound, ...] = ()

    def for_session(self, session: int) -> "Amendment":
        """Return the amendment of one session, taken as a movement of its own."""

        def in_session(cards: tuple[CardId, ...]) -> tuple[CardId, ...]:
            return tuple(each._replace(session=1) for each in cards if each.session == session)

        new_cards, old_cards = in_session(self.new_cards), in_session(self.old_cards)
        return replace(self, new_cards=new_cards, old_cards=old_cards, to_turn=())
