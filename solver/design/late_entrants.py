"""Rank candidates by how they take late entrants, trying only those that might come next.

Until a candidate has been tried, its merits assume the least upset, and so are a bound.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from heapq import heappop, heappush

from movesmith.models.criteria import Criterion, Shortfall, score
from movesmith.models.late_entrants import Upset
from movesmith.models.movement import Movement
from movesmith.solver.design.candidates import Candidate
from movesmith.solver.tuning import TUNING

# This is the re-planner's verdict. It is handed in, since the re-planner itself designs.
LateTrial = Callable[[Movement], Upset]


def ranked_with_late_entrants(
    untried: Iterable[Candidate],
    tried: Callable[[Candidate], Candidate],
    criteria: Sequence[Criterion],
) -> Iterator[Candidate]:
    """Yield the candidates, which come in order of their bounds, as `tried` and in order of merit.

    Where none has the least upset, only so many are tried before the best of them is yielded.
    """
    waiting: list[tuple[tuple[Shortfall, ...], int, Candidate]] = []
    for index, candidate in enumerate(untried):
        bound = score(candidate.merits, criteria)
        while waiting and waiting[0][0] <= bound:
            yield heappop(waiting)[-1]
        measured = tried(candidate)
        heappush(waiting, (score(measured.merits, criteria), index, measured))
        if waiting[0][0] <= bound or len(waiting) >= TUNING.most_tried_for_late_entrants:
            yield heappop(waiting)[-1]
    while waiting:
        yield heappop(waiting)[-1]
