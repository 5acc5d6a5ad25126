"""Put the records of a design into words, as the public `Outcome`."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from movesmith._text import markers
from movesmith._text.comparisons import why_first
from movesmith._text.layout import page, wrapped
from movesmith._text.remedies import remedy_in_words
from movesmith._text.trades import trade_in_words
from movesmith.models.check.findings import versus
from movesmith.models.check.warnings import split_field
from movesmith.models.limits import LIMITS, wishes_of
from movesmith.models.messages import Either, Mention, as_sentence, joined, say
from movesmith.models.options import as_flags, mentions
from movesmith.models.request import REQUEST_LIMITS, Demand, Request, demands_of, shape_asked
from movesmith.models.results import Advice, Alternative, Answer, Assumption, Claim, Outcome
from movesmith.models.round_names import place_named, round_in_full
from movesmith.models.seeding import seeding_of
from movesmith.models.words import count, listed, span, times

if TYPE_CHECKING:
    from movesmith.models.revision import Revision

ASSUMPTIONS = {
    "full tables": "nobody sits out",
    "half table": "nobody sits out, except at a half table",
    "one left over": "only an odd number leaves a team over",
    "equal parts": "sessions, or a pivot's stanzas, are as equal as can be",
    "players left over": "only those who cannot make up a table sit out",
    "absences": "an absence costs only the meetings that the absent were drawn for",
    "own copies": "each section has its copies of the boards to itself",
    "same rounds": "all sections play as many rounds, of the same lengths",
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
    "crowded sets": "As many as {} tables must pass one set of boards round, so expect some "
    "waiting. Nothing better was found for these boards.",
    "league": "This is a league, and its whole pack has cards for every session. {}",
    "league in one room": "Matches that are played apart each use their own boards. If they are "
    "all in one room, as many as {} tables pass one set of boards round, unless you deal more "
    "copies{copies:aside}. There are {} matches in a session.",
    "long rounds": "There are only a few rounds, and each is long. Nothing better was found within "
    "these limits.",
    "single boards": "Everybody must move after every board. A larger box{max_boards:aside}, "
    "another copy of the boards{copies:aside} or some sharing may allow longer rounds.",
    "late": "At the usual pace, with time for each move and break, we should finish about {} late.",
    "short evening": "This is a short evening, of {} boards. A larger box{max_boards:aside} or "
    "another copy of the boards{copies:aside} may allow more.",
    "out of time": "Time ran out while a better movement was being sought. A longer {time_limit} "
    "may find one.",
    "long evening": "This is a long evening, of {} boards. Nothing shorter was found.",
    "rematches": "After round {}, pairs meet opponents for a second time. If you save this "
    "movement as CSV, allow rematches{allow:aside} when you check it.",
    "meetings": "Pairs meet up to {}. If you save this movement as CSV, allow {} "
    "meetings{meetings:aside} when you check it.",
    "partners again": "Some players are partners again, and play together {} in all.",
    "uneven rests": "Some players sit out {} rounds more than others, so rank the players by their "
    "percentages.",
    "lone sets": "Some boards are played only once, so they cannot be matchpointed.",
    "one table": "With only one table, no board is played twice. Score by total points, or against "
    "par.",
    "no break": "This movement has no place for a score break. If you want one, say after which "
    "round it should come{break_after:aside}.",
    "swiss": "With more than 18 teams, most clubs would run a Swiss, such as five matches of five "
    "boards. {} draws each round from the scores so far. You could also play in two "
    "sections{sections:aside}.",
    "crossover": "To rank everybody as one field, let the lines change sections between "
    "sessions{crossover:aside}. Every session is then an ordinary Mitchell against a new line.",
    "faulty library": "Your library has {} of this size that had to be passed over, because of "
    "faults, several sections or sets that overlap. Check the file to see which.",
    "unused library": "Nothing in the library suits this evening as well as these do.",
}
# Each completes "It is proved that ...".
PROVED = {
    "calls": "no movement has fewer odd calls, among those for these rounds that the whole room "
    "follows by the American Whist's usual call, on sets in groups of one size",
    "opponents": "no movement gives more opponents",
    "balance": "no movement is better balanced",
    "shares": "no movement for these rounds and boards has fewer shares",
    "markers": markers.PROVED,
}
NOT_PROVED = {
    "rank": "It ranks first among the movements that were found, but is not proved best.",
    "sections": "It ranks first among the evenings that were found to suit every section, but is "
    "not proved best.",
}


def outcome_of(answer: Answer) -> Outcome:
    """Return the solver's answer with everything about it in words."""
    request, others = answer.request, answer.alternatives
    closest = next((each for each in others if each.excesses), None)
    split = [each.message for each in split_field(answer.movement)] if answer.movement else []
    warnings = (
        *split,
        *_absences(answer),
        *(_advice(answer, each) for each in answer.advice if each.urgent),
    )
    remedies = (each for each in answer.advice if each.remedy in others[:1])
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
        seeding=seeding_of(answer.movement) if answer.movement else None,
        unseeded=answer.unseeded,
        optimality=_optimality(answer.claims),
        advice=(*warnings, *(_advice(answer, each) for each in answer.advice if not each.urgent)),
        warnings=warnings,
        reason=answer.reason,
        conflict=tuple(_limit(request, name) for name in answer.conflict),
        assumed=tuple(map(_assumption, answer.assumed)),
        closest=closest.movement if closest else None,
        over_limit=closest.excesses if closest else (),
        _alternatives=others,
        _first_remedy=next((_advice(answer, each) for each in remedies), ""),
    )


def _absences(answer: Answer) -> Iterator[str]:
    """Yield what is left out for those who are away."""
    full, played, wishes = answer.in_full, answer.movement, wishes_of(answer.request, "away")
    if not (full and played):
        return
    for wish in wishes:
        if wish.rounds[0] > played.rounds:
            template = "Play ends after {}, so {} changes nothing."
            yield say(template, round_in_full(played, played.rounds), wish.mention())
    lost = sorted(set(full.seatings) - set(played.seatings))
    if lost:
        away = (each.in_words(full.shape.entrant) for each in wishes)
        seats = (f"{versus(full, each)} ({place_named(full, each)})" for each in lost)
        yield (
            f"With {listed(away)}, there is no play for {listed(seats)}. "
            f"The {full.shape.unit}s and the boards still move on as usual."
        )


def _advice(answer: Answer, advice: Advice) -> str:
    """Return one piece of advice, or one warning, in whole sentences."""
    about, numbers = advice.about, advice.numbers
    if advice.remedy:
        return remedy_in_words(answer, advice)
    match about:
        case "barometer":
            return _barometer(*numbers)
        case "league":
            way = Either(
                "Save it as JSON, and `cards --parts fixtures` prints the season on one page. "
                "`cards --session N` prints the cards for one session.",
                "Its fixtures can be downloaded by themselves, on one page.",
            )
            return say(ADVICE[about], way)
        case "swiss":
            return say(ADVICE[about], Either("`movesmith swiss`", "The Swiss page"))
        case "late":
            return say(ADVICE[about], count(numbers[0], "minute"))
        case "meetings" | "partners again":
            return say(ADVICE[about], times(numbers[0]), numbers[0])
        case "faulty library":
            return say(ADVICE[about], count(numbers[0], "movement"))
    return say(ADVICE[about], *numbers)


def _barometer(used: int, tables: int, fewest: int) -> str:
    """Say how many copies a barometer uses, and what more or fewer would do."""
    sentences = [f"This barometer uses {count(used, 'copy', 'copies')} of the boards."]
    if used >= tables:
        sentences.append("No table has to share.")
    else:
        sentences.append(say("With {} copies{copies:aside}, no table would have to share.", tables))
    if fewest < used:
        template = "If tables share boards, you could manage with {}{copies:aside}."
        sentences.append(say(template, count(fewest, "copy", "copies")))
    return joined(sentences)


def refusal_text(refusal: "Outcome | Revision") -> str:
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
    if other.excesses:
        return _over_the_limit(request, other)
    if other.distances:
        return _moved_markers(other)
    if other.merits:
        return trade_in_words(other)
    return as_sentence(limits_changed(request, other.request))


def _over_the_limit(request: Request, closest: Alternative) -> str:
    places = count(len(closest.excesses), "place")
    template = "It is over the limit in {}, and keeps every other limit. It would pass {}."
    return say(template, places, limits_changed(request, closest.request))


def _moved_markers(other: Alternative) -> str:
    assert other.distances
    change = markers.distances_changed(*other.distances)
    said = f"With {markers.MOVED}, {change}." if change else f"It has {markers.MOVED}."
    return f"{said} {trade_in_words(other)}" if other.gains or other.costs else said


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

    if other.move_markers and not request.move_markers:
        parts.append(say("with {}{move_markers:aside}", markers.MOVED))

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
    """Say in what ways the answer is proved best, if any."""
    proved = [PROVED[each.about] for each in claims if each.proved]
    if proved:
        facts = listed(f"that {each}" for each in proved)
        return f"It is proved {facts}. In other ways it is not proved best."
    return " ".join(NOT_PROVED[each.about] for each in claims)
