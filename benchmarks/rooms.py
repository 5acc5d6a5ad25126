"""Print random requests for teams in a tight room, as a CSV for `movesmith benchmark`.

python benchmarks/rooms.py SEED ROWS > rooms.csv
"""

import argparse
from random import Random


def random_row(random: Random) -> list[object]:
    teams = random.randint(7, 16)
    room = random.choice(["circle", random.choice(["horseshoe", f"grid:2x{(teams + 1) // 2}"])])
    walk = random.choice([1.5, 2.3])
    carry = random.choice([1.5, 2.3, ""])
    return [teams, room, walk, carry, random.randint(0, 1), "20-28"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seed", type=int)
    parser.add_argument("rows", type=int)
    options = parser.parse_args()
    random = Random(options.seed)
    print("teams,room,max_walk,max_carry,max_shares,boards")
    for _ in range(options.rows):
        print(*random_row(random), sep=",")


if __name__ == "__main__":
    main()
