"""The record that every counting argument gives."""

from typing import NamedTuple

# These are groups of limits that proofs often rest on.
TOTAL = ("rounds", "boards")
BOX = ("max_boards",)
SUPPLY = (*BOX, "copies")
COMPARISON = "comparison"  # no limit, but the assumption that results must be compared


class Proof(NamedTuple):
    """A proof says why a problem has no movement, in words that a director can check."""

    reason: str
    # It rests on these, of the limits that apply even where the director does not give them.
    limits: tuple[str, ...] = ()
