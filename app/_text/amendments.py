"""The one place where the records of a repair or a re-plan are put into words."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from movesmith._text.sharing import sharers_in_words
from movesmith.models import changes as news
from movesmith.models import words
from movesmith.models.amendment import Amendment
from movesmith.models.changes import Change, Mending
from movesmith.models.check.findings import versus, where
from movesmith.models.movement import Finding, Movement, Seating, entrant_name, numbers_at
from movesmith.models.results import Claim
from movesmith.models.revision import OtherPlan, Revision
from movesmith.models.sections import section_alone
from movesmith.models.shape import shape_of
from movesmith.models.words import capital, count, listed, numbered, sentence, step

MOST_TOLD = 24  # changed seatings; beyond that, the cards must tell them
MOST_FOR_A_TABLE = 3  # that can be said in one breath
CLAIMS = {
    Claim("valid"): "It is valid as it stands.",
    Claim("reading"): "The document disagrees with itself, and one of its readings is valid.",
    Claim("repair"): "Proved smallest, counting each changed call, heading, pair, set or place as "
    "one.",
    Claim("repair", False): "Not proved smallest.",
    Claim("unchanged"): "Nothing needs changing.",
    Claim("unchanged", False): "No better plan was found.",
    Claim("plan"): "Counting shows that no plan for these rounds has fewer sit-outs. In other "
    "ways it is not proved best.",
    Claim("plan", False): "Not proved best.",
}


def revision_of(mending: Mending, *, is_plan: bool) -> Revision:
    movement, claim = mending.movement, mending.claim
    if not movement:
        return Revision(status=mending.status, reason=mending.reason, _is_plan=is_plan)
    changes = tuple(_told(movement, mending.changes, brief=is_plan))
    if changes:
        movement = replace(movement, amendment=Amendment(changes=changes))
    return Revision(
        status=mending.status,
        movement=movement,
        changes=changes,
        equally_small=tuple(" ".join(_told(movement, each)) for each in mending.rivals),
        optimality=CLAIMS[claim] if claim else "",
        scoring=tuple(_for_the_scorer(movement, mending.changes)) if is_plan else (),
        _other_plans=tuple(map(_other_plan, mending.alternatives)),
        _is_plan=is_plan,
    )


def _other_plan(other: Mending) -> OtherPlan:
    """All that it does, though not what has happened."""
    known = news.Leaving | news.Joining | news.WrongBoards | news.SittingOut | news.StillToPlay
    own = [each for each in other.changes if not isinstance(_bare(each), known)]
    said = list(_told(other.movement, own, brief=True)) if other.movement else []
    return OtherPlan(
        revision_of(other, is_plan=True),
        " ".join(said) or "Carry on as the cards say.",
        tuple(each.in_words() for each in other.gains),
        tuple(each.in_words() for each in other.costs),
    )


def _bare(change: Change) -> Change:
    return change.change if isinstance(change, news.InSection) else change


def _by_section(
    movement: Movement, changes: Iterable[Change]
) -> Iterator[tuple[str, Movement, list[Change]]]:
    """What to put before each section's sentences, that section alone, and its changes."""
    runs = groupby(changes, lambda each: each.section if isinstance(each, news.InSection) else 0)
    for number, run in runs:
        part = section_alone(movement, number) if number else movement
        yield f"Section {number}: " * bool(number), part, list(map(_bare, run))


def _told(movement: Movement, changes: Iterable[Change], *, brief: bool = False) -> Iterator[str]:
    for label, part, own in _by_section(movement, changes):
        for many, run in groupby(own, lambda each: brief and isinstance(each, news.NewSeating)):
            group = list(run)
            edits = [each for each in group if isinstance(each, news.NewSeating)]
            said = _by_table(part, edits) if many else (_change(part, each) for each in group)
            yield from (label + each for each in said)


def _by_table(movement: Movement, edits: list[news.NewSeating]) -> Iterator[str]:
    spots = [next(filter(None, each)) for each in edits]
    if len(edits) > MOST_TOLD:
        tables = numbered("table", (each.table for each in spots))
        yield f"From round {min(each.round for each in spots)}, follow the new cards at {tables}."
        return
    for table, run in groupby(zip(spots, edits, strict=True), lambda each: each[0].table):
        own = list(run)
        rounds = [f"in round {s.round}, {_difference(movement, *edit)}" for s, edit in own]
        if len(own) > MOST_FOR_A_TABLE:
            later = numbered("round", (s.round for s, _ in own[1:]))
            rounds[1:] = [f"in {later}, follow the new card"]
        yield f"Tell table {table}: {'; '.join(rounds)}."


def _change(movement: Movement, change: Change) -> str:
    match change:
        case news.NewCall():
            return sentence(_call(change, movement.history))
        case news.NewSeating(old, new):
            return sentence(_seating(movement, old, new))
        case news.NewHeading(of, old, new, first):
            what = "card" if of == "table" else "listing"
            return (
                f"The {what} that begins with {_who(movement, first)} is for {of} {new}, "
                f"not {of} {old}."
            )
        case Finding(message=message):
            return f"{message} The mended movement has one version."
        case news.Leaving(entrants):
            return f"Leaving: {listed(entrant_name(movement, each) for each in entrants)}."
        case news.Joining(entrant):
            return f"A newcomer is {entrant_name(movement, entrant)}."
        case news.WrongBoards(due, actual, replaying):
            boards = f"{words.boards(actual.boards)}, not {words.boards(due.boards)}"
            again = f" {capital(listed(replaying))} had met them before, so check the numbers."
            return sentence(f"{where(movement, due)} played {boards}") + again * bool(replaying)
        case news.PlayingTheIdle(pair, table):
            return (
                f"{capital(str(pair))} stay at table {table}. Whoever would sit out plays them "
                "there instead, sharing the boards that they would have missed."
            )
        case news.NewShares(groups):
            when = defaultdict(list)
            for number, tables in groups.items():
                when[sharers_in_words(tuple(tables))].append(number)
            shares = (f"in {numbered('round', numbers)}, {who}" for who, numbers in when.items())
            return f"These tables now share boards: {'; '.join(shares)}."
        case news.TakingOver(entrant, leaver):
            whose = entrant_name(movement, leaver) if leaver else "the phantom"
            return sentence(f"{entrant_name(movement, entrant)} take the place of {whose}")
        case news.Roving(pair, way, tables):
            return (
                f"{capital(str(pair))} are a rover, and sit {way} {_route(tables)}. The pair whose "
                "seats they take sit out that round. The rest, and the boards, go on as before."
            )
        case news.Appendix():
            return _appendix(change)
        case news.NewRounds(old, new, renumbered=True):
            return f"Play ends after round {new}, not {old}."
        case news.NewRounds(old, new, as_usual=as_usual):
            rounds = range(min(old, new) + 1, max(old, new) + 1)
            fate = "added" + ", with the usual move" * as_usual if new > old else "dropped"
            verb = "is" if len(rounds) == 1 else "are"
            ends = f"play ends after round {new}, not {old}"
            return sentence(f"{numbered('round', rounds)} {verb} {fate}: {ends}")
        case news.OtherRounds(kept):
            now = range(movement.history + 1, movement.history + 1 + len(kept))
            return (
                f"Go straight on to {numbered('round', kept)} of the old cards, to finish the "
                f"matches, and count that as {numbered('round', now)}."
            )
        case news.Phantom():
            return (
                "Whoever is due to meet them sits out. The rest, and the boards, go on as before."
            )
        case news.ShorterRounds():
            return _shorter(change)
        case news.NewBoards(boards):
            return f"Deal {words.boards(boards)}, which are new."
        case news.PutOut(seatings):
            places = (f"{words.boards(each.boards)} at table {each.table}" for each in seatings)
            return f"Round {seatings[0].round} needs {listed(places)}."
        case news.Unplayable(seatings):
            lost = (f"{where(movement, each)}, {_who(movement, each)}" for each in seatings)
            return f"Carry on as the cards say, but these cannot be played: {'; '.join(lost)}."
        case news.Void(number, half):
            what = f"{_who(movement, half)} ({where(movement, half)})" if half else ""
            return f"Void, with no other half: {what or f'all of round {number}'}."
        case news.SittingOut(idle):
            turns = (f"{listed(pairs)} in round {number}" for number, pairs in idle)
            return f"Sitting out: {'; '.join(turns)}."
        case news.PartnersAgain(times):
            return f"This brings {count(times, 'repeated partnership')}."
        case news.StillToPlay(left, sit_outs):
            idleness = count(sit_outs, "sit-out") if sit_outs else "no sit-out"
            return f"{count(left, 'round')} to play, with {idleness}." if left else "Play is over."
        case news.InSection():
            return " ".join(_told(movement, [change]))


def _route(tables: dict[int, int]) -> str:
    if len(set(tables.values())) == 1:
        return f"at table {min(tables.values())} in {numbered('round', tables)}"
    return f"at tables {listed(tables.values())} in turn, in {numbered('round', tables)}"


def _appendix(appendix: news.Appendix) -> str:
    table, ns, ew, hosts, beside, up = appendix
    opening = f"Table {table} is an appendix table, with {ns} as its NS."
    if beside:
        return (
            f"{opening} It shares boards with table {beside}. Make the usual move now, and {ew} "
            f"start there; after that, EW go {step(up)} round tables 1-{table}, and never skip."
        )
    return (
        f"{opening} {capital(str(ew))} sit EW {_route(hosts)}. The pair whose seats they take play "
        f"the same boards at table {table}, sharing them, and then move on as their card says."
    )


def _shorter(shorter: news.ShorterRounds) -> str:
    rounds, length, left_out, still_needed, whole = shorter
    boards = words.boards(left_out)
    said = f"Play {count(length, 'board')} in {numbered('round', rounds)}, in the same seats: "
    if not still_needed:
        return f"{said}take out {boards}."
    exception = f", as in all of {numbered('round', whole)}" * bool(whole)
    return f"{said}leave out {boards}, except in a match that was begun on them{exception}."


def _call(call: news.NewCall, played: int) -> str:
    line, after, every_round, further, old, new = call
    when = f"after round {after}" if after else "before round 1"
    when = f"now, {when}" if 0 < after == played else when
    when = f"{when} and after every later round" if every_round else when
    if old is None or new is None:
        return f"{line} go {step(further)} more than printed {when}"
    if line == "EW" and not every_round and abs(further) == 1 and old * further > 0:
        return f"EW skip a table {when}: they go {step(old + further)}, not {step(old)}"
    return f"{line} go {step(new)} {when}, not {step(old)}"


def _for_the_scorer(movement: Movement, changes: Sequence[Change]) -> Iterator[str]:
    for label, part, own in _by_section(movement, changes):
        said = filter(None, (_in_the_scorer(part, each) for each in own))
        yield from (label + sentence(each) for each in dict.fromkeys(said))


def _in_the_scorer(movement: Movement, change: Change) -> str:
    following = movement.history + 1
    match change:
        case news.Leaving(entrants):
            who = listed(entrant_name(movement, each) for each in entrants)
            return f"mark {who} as missing from round {following}"
        case news.Joining(entrant):
            return f"add {entrant_name(movement, entrant)}, from round {following}"
        case news.WrongBoards(due, actual, replaying):
            unseen = ", but only on those that were new to both pairs" * bool(replaying)
            boards = words.boards(actual.boards)
            return f"enter the results of {where(movement, due)} on {boards}{unseen}"
        case news.NewRounds(old, new):
            return f"set the number of rounds to {new}, not {old}"
        case news.ShorterRounds() | news.Unplayable():
            return "mark the boards that are left out as not played"
        case news.Void():
            return "leave the void halves unscored"
        case (
            news.NewCall()
            | news.NewSeating()
            | news.Roving()
            | news.Appendix()
            | news.OtherRounds()
            | news.PlayingTheIdle()
        ):
            return "change the rounds to come to match the schedule below, before they are played"
    return ""


def _seating(movement: Movement, old: Seating | None, new: Seating | None) -> str:
    at = where(movement, next(filter(None, (old, new))))
    if old and new and (new.round, new.table) != (old.round, old.table):
        return f"{at}: move {_who(movement, old)} to {where(movement, new)}"
    return f"{at}: {_difference(movement, old, new, '; ')}"


def _difference(
    movement: Movement, old: Seating | None, new: Seating | None, between: str = ", and "
) -> str:
    if not (old and new):
        (only,) = filter(None, (old, new))
        return f"{'add' if new else 'strike out'} {_who(movement, only)}"
    entries = (
        (
            *map("{} {}".format, shape_of(movement).seats, numbers_at(s)),
            words.boards(s.boards),
            f"copy {s.copy}",
        )
        for s in (new, old)
    )
    return between.join(f"{a}, not {b}" for a, b in zip(*entries, strict=True) if a != b)


def _who(movement: Movement, seating: Seating) -> str:
    return f"{versus(movement, seating)} on {words.boards(seating.boards)}"
