"""Put the records of a design into words, as the public `Outcome`."""

from collections.abc import Iterable, Iterator

from movesmith._text.comparisons import difference_in_words, why_first, with_article
from movesmith._text.layout import page, wrapped
from movesmith.models.check.findings import versus, where
from movesmith.models.check.warnings import split_field
from movesmith.models.limits import LIMITS, box_of, wishes_of
from movesmith.models.messages import Either, Mention, as_sentence, joined, say
from movesmith.models.options import as_flags, mentions
from movesmith.models.request import REQUEST_LIMITS, Demand, Request, demands_of, shape_asked
from movesmith.models.results import Advice, Alternative, Answer, Assumption, Claim, Outcome
from movesmith.models.revision import Revision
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
    "partners again": "Some players are partners again: up to {} times in all.",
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
# These are the faults that a larger box cures.
CURED_BY_A_BOX = {
    "box for single boards": "rounds of one board",
    "box for a short evening": "a short evening, of {} boards",
}
NEXT_COPY = {2: "a second copy", 3: "a third copy"}
PLACES = "first", "second"  # among the alternatives
PROVED = {
    "calls": "none has fewer odd calls, among movements for these rounds that the whole room "
    "follows by the American Whist's usual call, on sets in groups of one size",
    "opponents": "none meets more opponents",
    "balance": "none is better balanced",
    "shares": "by counting, none for these rounds and boards has fewer shares",
}
NOT_PROVED = {
    "rank": "Not proved best: it ranks first among the movements that were found.",
    "sections": "Not proved best: of the evenings found to suit every section, it ranks first.",
}


def outcome_of(answer: Answer) -> Outcome:
    """Return the solver's answer with everything about it in words."""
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
        why_first=why_first(answer) if answer.movement else "",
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
    """Yield what is left out for those who are away."""
    full, played, wishes = answer.in_full, answer.movement, wishes_of(answer.request, "away")
    if not (full and played):
        return
    for wish in wishes:
        if wish.rounds[0] > played.rounds:
            template = "Play ends after round {}, so {} changes nothing."
            yield say(template, played.rounds, wish.mention())
    lost = sorted(set(full.seatings) - set(played.seatings))
    if lost:
        away = (each.in_words(full.shape.entrant) for each in wishes)
        seats = (f"{versus(full, each)} ({where(full, each)})" for each in lost)
        yield (
            f"With {listed(away)}, these are not played: {'; '.join(seats)}. "
            f"{full.shape.unit.title()}s and boards move on as if they had been."
        )


def _advice(answer: Answer, advice: Advice) -> str:
    if advice.remedy:
        place = PLACES[answer.alternatives.index(advice.remedy)]
        if advice.about in CURED_BY_A_BOX:
            return _larger_box(answer, advice, advice.remedy, place)
        return _more_copies(answer, advice.remedy, place)
    if advice.about == "swiss":
        return say(ADVICE["swiss"], Either(" by `movesmith swiss`", " on the Swiss page"))
    return say(ADVICE[advice.about], *advice.numbers)


def _larger_box(answer: Answer, advice: Advice, remedy: Alternative, place: str) -> str:
    assert remedy.merits
    box = box_of(remedy.request)
    return say(
        "Use a box of {} boards if you can, which is {} more, and play the {} alternative: {}, in "
        "{}. Without that, the best found is the one here, with {}.",
        box,
        box - box_of(answer.request),
        place,
        with_article(remedy.movement.name, remedy.merits),
        remedy.merits.evening,
        CURED_BY_A_BOX[advice.about].format(*advice.numbers),
    )


def _more_copies(answer: Answer, remedy: Alternative, place: str) -> str:
    assert answer.merits and remedy.merits
    copies, shares = remedy.request.copies or 1, remedy.merits.shares
    to_deal = f"{copies} copies"
    if copies == (answer.request.copies or 1) + 1:
        to_deal = NEXT_COPY.get(copies, to_deal)
    return say(
        "Deal {} of the boards if you can, and play the {} alternative: {}, with {}. "
        "Without that, the best found is the one here, with {} a round.",
        to_deal,
        place,
        with_article(remedy.movement.name, remedy.merits),
        f"{count(shares, 'share')} a round" if shares else "no sharing",
        count(answer.merits.shares, "share"),
    )


def refusal_text(refusal: Outcome | Revision) -> str:
    """Return the verdict and its reason, as 'Impossible. With 26 boards, ...'."""
    return page(wrapped(f"{refusal.status.capitalize()}. {refusal.reason}", indent=""))


def command(request: Request, source: str = "any") -> str:
    """Return the command line that makes this request."""
    words = ["movesmith design", *map(str, as_flags(request))]
    if source != "any":
        words.append(str(Mention("source", source)))
    return " ".join(words)


def trade(request: Request, other: Alternative) -> str:
    """Return what an alternative gains and costs; or for a nearest request, what it changes."""
    if other.merits:
        return " ".join(f"{side}: {what}" for side, what in gains_and_costs(other))
    return as_sentence(limits_changed(request, other.request))


def gains_and_costs(other: Alternative) -> list[tuple[str, str]]:
    """Return a labelled row for an alternative's gains, and one for its costs if it has any."""
    rows = []
    for side, differences in ("Gains", other.gains), ("Costs", other.costs):
        if differences:
            rows.append((side, "; ".join(map(difference_in_words, differences)) + "."))
    return rows


def limits_changed(request: Request, other: Request) -> str:
    """Return how the other request differs, such as 'with 8 rounds (--rounds 8)'."""
    old, new = mentions(request), mentions(other)
    parts = []
    for name in dict.fromkeys(demands_of(request) + demands_of(other)):
        if not isinstance(name, str) or old.get(name) == new.get(name):
            continue
        if name in new:
            parts.append(say("with {}", _limit(other, name)))
        else:
            parts.append(say("without {}", old[name]))

    before, after = wishes_of(request), wishes_of(other)
    added = [each for each in after if each not in before]
    parts += [say("with {}", _limit(other, each)) for each in added]
    eased = {(each.kind, each.who) for each in added}
    for wish in before:
        if wish not in after and (wish.kind, wish.who) not in eased:
            parts.append(say("without {}", _limit(request, wish)))
    return joined(parts, " and ")


def _limit(request: Request, demand: Demand) -> str:
    """Return a limit or a wish in words, with its flag as an aside."""
    if not isinstance(demand, str):
        return say(
            "{}{}", demand.in_words(shape_asked(request).entrant), demand.mention(aside=True)
        )
    phrase = REQUEST_LIMITS[demand].phrase
    assert phrase  # or it could not be blamed
    typed = mentions(request, aside=True)[demand]
    return say("{}{}", phrase(getattr(request, demand), request), typed)


def _assumption(assumption: Assumption) -> str:
    about, numbers = assumption
    if about in LIMITS:
        return say("{}{}", LIMITS[about].assumed, Mention(about, aside=True))
    if numbers:
        return say(ASSUMPTIONS[about], span(*numbers))
    return say(ASSUMPTIONS[about])


def _optimality(claims: Iterable[Claim]) -> str:
    proved = [PROVED[each.about] for each in claims if each.proved]
    if proved:
        return f"Proved: {'; '.join(proved)}. Otherwise not proved best."
    return " ".join(NOT_PROVED[each.about] for each in claims)
