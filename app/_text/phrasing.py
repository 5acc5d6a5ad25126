"""The one place where the records of a design are put into words."""

from collections.abc import Iterable, Iterator

from movesmith._text.layout import page, wrapped
from movesmith.models.check.findings import versus, where
from movesmith.models.check.warnings import split_field
from movesmith.models.criteria import CRITERIA
from movesmith.models.limits import LIMITS, wishes_of
from movesmith.models.messages import Either, Mention, as_sentence, joined, say
from movesmith.models.options import as_typed, mentions
from movesmith.models.request import REQUEST_LIMITS, Demand, Request, blamable, shape_asked
from movesmith.models.results import Advice, Alternative, Answer, Assumption, Claim, Outcome
from movesmith.models.revision import Revision
from movesmith.models.shape import shape_of
from movesmith.models.words import count, listed, span

ASSUMPTIONS = {
    "full tables": "nobody sits out",
    "half table": "nobody sits out, except at a half table",
    "one left over": "only an odd number leaves a team over",
    "equal parts": "sessions, or a pivot's stanzas, are as equal as can be",
    "players left over": "only those who cannot make up a table sit out",
    "in turn": "nobody sits out twice",
    "home tables": "NS stay at tables {}{stationary:aside}",
    "whole sets": "each set of boards stays together",
    "equal rounds": "rounds are equally long{boards_per_round:aside}",
    "longer first": "rounds are equally long, or a board longer before one break"
    "{boards_per_round:aside}",
    "longer either": "rounds are equally long, or differ by a board across one break"
    "{boards_per_round:aside}",
    "comparison": "some boards are played at two tables, so that results can be compared",
    "one field": "a chain of meetings links everybody",
}
ADVICE = {
    "crowded sets": "As many as {} tables must pass one set of boards round, which is slow. "
    "Nothing better was found for these boards.",
    "long rounds": "The rounds are few and long. Nothing better was found within these limits.",
    "single boards": "Rounds of one board mean a move after every board. A larger box"
    "{max_boards:aside}, another copy{copies:aside} or some sharing may allow longer ones.",
    "late": "At the usual pace, with time for each move and break, play runs {} minutes past the "
    "finish.",
    "short evening": "This is a short evening, of {} boards. A larger box{max_boards:aside} or "
    "another copy{copies:aside} may allow more.",
    "long evening": "This is a long evening, of {} boards. Nothing shorter was found.",
    "rematches": "After round {}, pairs meet opponents for a second time. To check this movement "
    "in a format that does not name it, such as CSV, allow rematches{allow:aside}.",
    "barometer": "Copies of the boards that this barometer takes: {}. With {}, no table shares. "
    "With tables passing boards, as few as {} would do{copies:aside}.",
    "meetings": "Pairs meet up to {} times. To check this movement in a format that does not say "
    "so, such as CSV, allow {} meetings{meetings:aside}.",
    "partners again": "This field has new partners for {} rounds, so some are partners again.",
    "uneven rests": "Some players sit out {} rounds more than others, so rank by percentages.",
    "lone sets": "Some boards are played only once, and so cannot be matchpointed.",
    "one table": "At one table, no board is played twice. Score by total points, or against par.",
    "no break": "This movement has no place for a score break. Ask for one{break_after:aside}.",
    "swiss": "Above 18 teams, a Swiss is the usual alternative: say five matches of five boards, "
    "each drawn from the scores so far{}. Two sections{sections:aside} are another.",
    "faulty library": "Movements of this size in the library that were passed over, since they "
    "have faults, several sections or sets that overlap: {}. Check the file to see which.",
    "unused library": "Nothing in the library suits this evening as well as these do.",
}
ORDINALS = {2: "a second copy", 3: "a third copy"}
CLAIMS = {
    Claim("rank", False): "Not proved best: it ranks first among the movements that were found.",
    Claim("sections", False): "Not proved best: of the evenings found to suit every section, "
    "it ranks first.",
}


def outcome_of(answer: Answer) -> Outcome:
    request, others = answer.request, answer.alternatives
    split = [each.message for each in split_field(answer.movement)] if answer.movement else []
    warnings = (
        *split,
        *_absences(answer),
        *(_advice(answer, each) for each in answer.advice if each.urgent),
    )
    return Outcome(
        request=request,
        status=answer.status,
        movement=answer.movement,
        source=answer.source,
        alternatives=tuple(each.movement for each in others),
        trades=tuple(trade(request, each) for each in others),
        requests=tuple(each.request for each in others),
        commands=tuple(command(each.request, each.source) for each in others),
        optimality=_optimality(answer.claims),
        advice=(*warnings, *(_advice(answer, each) for each in answer.advice if not each.urgent)),
        warnings=warnings,
        reason=answer.reason,
        conflict=tuple(_limit(request, name) for name in answer.conflict),
        assumed=tuple(map(_assumption, answer.assumed)),
        _alternatives=others,
        _in_full=answer.in_full,
    )


def _absences(answer: Answer) -> Iterator[str]:
    """What is left out for those who are away."""
    full, played = answer.in_full, answer.movement
    for wish in wishes_of(answer.request, "away"):
        if played and wish.rounds[0] > played.rounds:
            yield say(
                "Play ends after round {}, so {} changes nothing.", played.rounds, wish.mention()
            )
    if not (full and played and (lost := sorted(set(full.seatings) - set(played.seatings)))):
        return
    away = (each.told(shape_of(full).entrant) for each in wishes_of(answer.request, "away"))
    seats = (f"{versus(full, each)} ({where(full, each)})" for each in lost)
    yield (
        f"With {listed(away)}, these are not played: {'; '.join(seats)}. "
        f"{shape_of(full).unit.title()}s and boards move on as if they had been."
    )


def _advice(answer: Answer, advice: Advice) -> str:
    if advice.about != "more copies":
        swiss = Either(" by `movesmith swiss`", " on the Swiss page")
        return say(ADVICE[advice.about], *advice.numbers or [swiss])
    (copies,), ours, other = advice.numbers, answer.merits, answer.alternatives[0]
    more = ORDINALS.get(copies) if copies == (answer.request.copies or 1) + 1 else None
    theirs = next(each.ours for each in other.costs if each.criterion == "copies")
    left = count(theirs.shares, "share") + " a round" if theirs.shares else "no sharing"
    return say(
        "Deal {} of the boards if you can, and play the first alternative: the {}, with {}. "
        "Without that, the best found is the one here, with {} a round.",
        more or f"{copies} copies",
        other.movement.name.rpartition(", on ")[0],
        left,
        count(ours.shares if ours else 0, "share"),
    )


def refusal_text(refusal: Outcome | Revision) -> str:
    return page(wrapped(f"{refusal.status.capitalize()}. {refusal.reason}", indent=""))


def command(request: Request, source: str = "any") -> str:
    looking = [] if source == "any" else [Mention("source", source)]
    return " ".join(map(str, ["movesmith design", *as_typed(request), *looking]))


def trade(request: Request, other: Alternative) -> str:
    if other.gains:
        return " ".join(f"{side}: {what}" for side, what in gains_and_costs(other))
    return as_sentence(limits_changed(request, other.request))


def gains_and_costs(other: Alternative) -> list[tuple[str, str]]:
    return [
        (side, "; ".join(CRITERIA[name].phrase(*merits) for name, *merits in differences) + ".")
        for side, differences in (("Gains", other.gains), ("Costs", other.costs))
        if differences
    ]


def limits_changed(request: Request, other: Request) -> str:
    """'with 8 rounds (--rounds 8)'."""
    old, new = mentions(request), mentions(other)
    parts = [
        say("with {}", _limit(other, name)) if name in new else say("without {}", old[name])
        for name in dict.fromkeys(blamable(request) + blamable(other))
        if isinstance(name, str) and old.get(name) != new.get(name)
    ]
    before, after = wishes_of(request), wishes_of(other)
    parts += [say("with {}", _limit(other, each)) for each in after if each not in before]
    eased = {(each.kind, each.who) for each in after if each not in before}
    gone = (each for each in before if each not in after and each[:2] not in eased)
    return joined([*parts, *(say("without {}", _limit(request, each)) for each in gone)], " and ")


def _limit(request: Request, name: Demand) -> str:
    if not isinstance(name, str):
        return say("{}{}", name.told(shape_asked(request).entrant), name.mention(aside=True))
    phrase, typed = REQUEST_LIMITS[name].phrase, mentions(request, aside=True)[name]
    return say("{}{}", phrase and phrase(getattr(request, name), request), typed)


def _assumption(assumption: Assumption) -> str:
    about, numbers = assumption
    if about in LIMITS:
        return say("{}{}", LIMITS[about].assumed, Mention(about, aside=True))
    return say(ASSUMPTIONS[about], numbers and span(*numbers))


def _optimality(claims: Iterable[Claim]) -> str:
    if proved := [CRITERIA[each.about].claim for each in claims if each.proved]:
        return f"Proved: {'; '.join(proved)}. Otherwise not proved best."
    return " ".join(CLAIMS[each] for each in claims)
