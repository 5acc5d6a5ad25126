"""Bring a record of JSON format 1 or 2 up to format 3, which keeps every key of theirs."""

import re

import msgspec

from movesmith.formats.own.format_1 import Finding1, Movement1
from movesmith.formats.own.format_3 import Amendment3, Card3, Movement3

# The older formats keep what a repair or a re-plan changed in remarks, under these rules.
CHANGE, NEW_CARD, OLD_CARD = "revised", "new-card", "old-card"


def migrated(record: Movement1) -> Movement3:
    """Return the record in the newest format."""
    if isinstance(record, Movement3):
        return record
    newest = msgspec.convert(msgspec.to_builtins(record) | {"format_version": 3}, Movement3)
    remarks = [each for each in newest.remarks if each.rule not in (CHANGE, NEW_CARD, OLD_CARD)]
    if len(remarks) < len(newest.remarks):
        newest.amendment = Amendment3(
            changes=tuple(each.message for each in newest.remarks if each.rule == CHANGE),
            new_cards=_cards_under(NEW_CARD, newest.remarks),
            old_cards=_cards_under(OLD_CARD, newest.remarks),
        )
        newest.remarks = remarks
    return newest


def _cards_under(rule: str, remarks: list[Finding1]) -> tuple[Card3, ...]:
    cards = (_card_named_by(each) for each in remarks if each.rule == rule)
    return tuple(each for each in cards if each is not None)


def _card_named_by(remark: Finding1) -> Card3 | None:
    """Return the card that has the remark's message as its title, as those releases wrote it."""
    section, title = remark.section or 1, remark.message
    if remark.table:
        return Card3(kind="table", section=section, table=remark.table)
    if title == "Half table":
        return Card3(kind="half-table", section=section)
    if stand := re.fullmatch(r"Stand ([A-Z]+)", title):  # such as "Stand B"
        return Card3(kind="stand", section=section, stand=stand[1])
    if guide := re.fullmatch(r"(?:(NS|EW)|Pair|Player) (\d{1,3})", title):  # "EW 7" or "Pair 7"
        return Card3(kind="guide", section=section, line=guide[1] or "", number=int(guide[2]))
    return None  # No release wrote any other title, and such a remark never selected a card.
