"""A design has the numbers that an entry list gives, where a half table leaves it a choice."""

import pytest

from movesmith import Listed, Request, design


@pytest.mark.parametrize("sections", [{}, {"sections": 2, "copies": 2}], ids=str)
def test_a_half_table_has_the_pair_that_the_list_numbers(sections):
    pairs, last = (37, 10) if sections else (17, 9)
    late = Listed(name="Late", section=1, direction="NS", number=last)
    movement = design(Request(pairs=pairs, entrants=[late], **sections), workers=1).movement
    (named,) = [each for each in movement.entrants if each.name]
    assert (named.section, named.direction, named.number) == (1, "NS", last)
    assert not movement.limits.stay
