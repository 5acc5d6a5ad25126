"""Valid movements drawn at random, without the solver, and the limits that each just meets."""

from collections import Counter
from dataclasses import replace
from itertools import combinations

from builders import seating

from movesmith import Limits, Movement, verify


def movement_drawn(random, most=6):
    """Of up to so many tables. It makes one field, compares some boards, and rests nobody twice."""
    while True:
        kind, winners = random.choice([("teams", 1), ("teams", 1), ("pairs", 1), ("pairs", 2)])
        entrants = random.randint(3, most) if kind == "teams" else random.randint(4, 2 * most - 2)
        rounds = _meetings(random, kind, winners, entrants, random.randint(2, most))
        if rounds and (movement := _dealt(random, kind, winners, rounds)):
            report = verify(movement)
            plays = Counter(each.first_board for each in movement.seatings)
            is_split = any(each.rule == "split-field" for each in report.warnings)
            if len(movement.entrants) == entrants and max(plays.values()) > 1 and not is_split:
                return movement


def _meetings(random, kind, winners, entrants, rounds):
    """(NS, EW) by round and table; with an odd number of pairs, 0 is the phantom."""
    if kind == "teams":
        ns = ew = list(range(1, entrants + 1))
    else:
        everybody = list(range(1 - entrants % 2, entrants + 1))
        ns, ew = everybody[::2], everybody[1::2]
    for _ in range(30):
        met, played = set(), []
        for _ in range(40 * rounds):
            if kind == "pairs" and winners == 1:
                random.shuffle(everybody)
                ns, ew = everybody[::2], everybody[1::2]
            row = list(zip(ns, random.sample(ew, len(ew)), strict=True))
            keys = {two if kind == "teams" else frozenset(two) for two in row}
            if len(played) < rounds and met.isdisjoint(keys) and all(a != b for a, b in row):
                met |= keys
                played.append([two for two in row if 0 not in two])
        if len(played) == rounds and (kind == "pairs" or all(two[::-1] in met for two in met)):
            return played
    return None


def _dealt(random, kind, winners, rounds):
    size, on_set, played, seatings = random.randint(1, 4), {}, set(), []
    spare, reseated = random.randint(0, 3), random.random() < 0.4
    for number, row in enumerate(rounds, 1):
        for table, (ns, ew) in enumerate(random.sample(row, len(row)) if reseated else row, 1):
            if (key := frozenset((ns, ew))) not in on_set:
                free = (s for s in range(1, 99) if not {(ns, s), (ew, s)} & played)
                on_set[key] = random.choice([next(free) for _ in range(1 + spare)])
                played |= {(ns, on_set[key]), (ew, on_set[key])}
            seatings.append(seating(number, table, ns, ew, on_set[key], size))
    if winners == 2:
        seatings = [replace(s, ns=(s.ns + 1) // 2, ew=(s.ew + 1) // 2) for s in seatings]
    movement = Movement(kind=kind, winners=winners, seatings=tuple(seatings))
    return movement if verify(movement, limits=Limits(copies=2)).valid else None


def limits_of(movement, random):
    """Any may be left out, but for those whose usual value is the director's own supply."""
    copies = 1 if verify(movement, limits=Limits(copies=1)).valid and random.random() < 0.7 else 2
    room = random.choice(("line", "circle", "horseshoe"))
    facts = verify(movement, limits=Limits(copies=copies, room=room)).facts
    asked = {movement.kind: facts.entrants, "max_boards": facts.highest_board, "copies": copies}
    optional = {
        "rounds": facts.rounds,
        "boards": facts.boards_played,
        "boards_per_round": facts.boards_per_round[0],
        "max_shares": facts.max_shares,
        "max_sit_out": facts.longest_sit_out,
        "stationary": facts.stationary_pairs,
    }
    optional |= {"winners": movement.winners} if movement.kind == "pairs" else {}
    optional |= {"break_after": facts.compare_after[0]} if facts.compare_after[1:] else {}
    if random.random() < 0.5:
        asked |= {"room": room, "stationary": facts.stationary_pairs}
        reached = facts.longest_walk, facts.longest_carry, facts.widest_share
        for name, far in zip(("max_walk", "max_carry", "share_within"), reached, strict=True):
            optional[name] = far + 0.001
    if random.random() < 0.5:
        optional |= true_wishes(movement, random)
    return asked | {name: value for name, value in optional.items() if random.random() < 0.8}


def true_wishes(movement, random):
    """Some wishes of each kind that the movement meets."""
    names = [f"{each.direction or ''}{each.number}" for each in movement.entrants]
    ns, ew = ("NS", "EW") if movement.winners == 2 else ("", "")
    met, tables = {}, {name: set() for name in names}
    for each in movement.seatings:
        here = [f"{ns}{each.ns}", f"{ew}{each.ew}"]
        if each.south:
            here += [str(each.south), str(each.west)]
        met |= {frozenset(two): each.round for two in combinations(here, 2)}
        for name in here[:1] if movement.kind == "teams" else here:
            tables[name].add(each.table)
    true = {
        "apart": [f"{a},{b}" for a, b in combinations(names, 2) if frozenset((a, b)) not in met],
        "meet": [",".join(sorted(two)) + random.choice(("", f"@{r}")) for two, r in met.items()],
        "stay": [f"{name}@{min(at)}" for name, at in tables.items() if len(at) == 1],
    }
    return {
        kind: random.sample(wishes, min(random.randint(1, 4), len(wishes)))
        for kind, wishes in true.items()
    }
