"""Swiss pairs, the entrants and a late entrant, on the page."""

from visiting import here, problem, words

import movesmith

SHEET = "name\tstrength\tstationary\n<b>Zed\t50\t\nYves\t60\tyes\nXan\t40\t\nWyn\t70\t\nVi\t55\t\n"


def saved(visitor, page):
    content = visitor.post(here(page), do="save").data
    return movesmith.read_entries("swiss.json", content=content)[0].movement


def test_pairs_are_drawn_from_a_pasted_sheet_and_take_late_entrants(visitor):
    first = visitor.post("/swiss", pairs="5", names=SHEET)
    assert "Starting list by name" in words(first) and "<b>Zed" not in first.text
    assert "needs 1 copy" in words(first)
    assert {frozenset((s.ns, s.ew)) for s in saved(visitor, first).seatings} == {
        frozenset((4, 5)),
        frozenset((2, 1)),
    }
    again = visitor.post(here(first), do="redraw", join="Una")
    assert {3, 6} in [{s.ns, s.ew} for s in saved(visitor, again).seatings]

    totals = {f"score_{pair}": f"{40 + pair}%" for pair in range(1, 7)}
    late = {"names": "name,stationary\nTom,yes", "late_total": "20"}
    assert "“How many join: 1”" in problem(visitor.post(here(again), do="next", **totals, **late))
    event = saved(visitor, visitor.post(here(again), do="next", join="1", **totals, **late))
    assert (event.entrants[6].name, event.entrants[6].stationary) == ("Tom", True)
    assert dict(event.swiss.totals)[7] == 20
    assert any(7 in (s.ns, s.ew) for s in event.in_round(2))


def test_the_turnout_comes_from_the_list_or_is_asked_for(visitor):
    assert "“Number of pairs”" in problem(visitor.post("/swiss"))
    assert "Entrants: line 6" in problem(visitor.post("/swiss", pairs="4", names=SHEET))
    assumed = words(visitor.post("/swiss", names=SHEET))
    assert "Swiss for 5 teams" in assumed and "taken to be teams" in assumed
