"""Compare Qf with the best published, for each size in individual_records.csv, in Markdown.

python benchmarks/individual_records.py
"""

import csv
from pathlib import Path

import movesmith

if __name__ == "__main__":
    print("| Players | Rounds | Shares | Best published | Catalogue |\n|---:|---:|---:|---:|---:|")
    with Path(__file__).with_suffix(".csv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file):
            players, rounds, shares = (int(row[each]) for each in ("players", "rounds", "shares"))
            request = movesmith.Request(
                players=players,
                rounds=rounds,
                boards_per_round=2,
                max_boards=2 * rounds,
                max_shares=shares,
                prefer="fair",
            )
            movement = movesmith.design(request, source="catalogue").movement
            qf = f"{movesmith.verify(movement).facts.qf:.2f}" if movement else "none"
            print(f"| {players} | {rounds} | {shares} | {row['best_known_qf']} | {qf} |")
