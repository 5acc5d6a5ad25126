"""What is proved of a movement's merit, and what is not."""

from movesmith._designing.candidates import Candidate
from movesmith.solver.bounds import fewest_shares
from movesmith.solver.problem import Problem


def optimality(best: Candidate, problems: list[Problem]) -> str:
    facts = best.facts
    problem = next(each for each in problems if each.evening == best.draft.evening)
    claims = []
    if facts.complete and facts.winners == 1:
        claims.append("none meets more opponents")
    if facts.max_shares and facts.max_shares == fewest_shares(problem):
        claims.append("by counting, none for these rounds and boards has fewer shares")
    if best.draft.plainest:
        claims.append(
            "none has fewer odd calls, among movements for these rounds that the whole room "
            "follows by the American Whist's usual call, on sets in groups of one size"
        )
    if facts.qf == 100:
        claims.append("none is better balanced")
    if not claims:
        return "Not proved best: it ranks first among the movements that were found."
    return f"Proved: {'; '.join(claims)}. Otherwise not proved best."
