"""The exact and fast methods of `plymeter pathology`, beside the thesis' literal procedure."""

import csv
import json
import math
import subprocess
from collections.abc import Iterator

from bench.timing import PLYMETER, SCRATCH, measure, print_table

TREES = 30_000
# The literal method is timed on about this many leaves, and scaled to all its trees.
TIMED_LEAVES = 40_000_000
THESIS = SCRATCH / "thesis"


def command(words: str) -> list[str]:
    return [str(PLYMETER), "pathology", *words.split()]


def seconds(words: str, runs: int = 5) -> float:
    return measure(command(f"trees {words} --threads 1"), runs=runs).cpu_seconds


def literal_seconds(words: str, leaves: int) -> float:
    trees = min(TREES, TIMED_LEAVES // leaves)
    return seconds(f"{words} --method sample --trees {trees}", runs=3) * TREES / trees


def shown(time: float) -> str:
    return f"{time * 1000:.1f} ms" if time < 1 else f"{time:,.1f} s"


def speed_rows() -> Iterator[list[str]]:
    # What is asked, the leaves of a tree, and the granularities.
    jobs: list[tuple[str, int, range | list[int]]] = [
        ("-b 10", 10**5, [40]),
        ("-b 8 -s 0.5", 8**5, range(2, 41)),
        ("-b 10 -s 0.2 --mix random", 10**5, range(2, 41)),
        ("-b 8 -s 0.5 --backup minimax", 8**5, range(2, 41)),
        ("-b 8 -s 0.5", 8**5, [30]),
        ("-b 8 -s 0.1", 8**5, [2]),
        ("-b 6 --model walk", 6**5, [30]),
        ("-b 6 -s 0.5 --backup minimax", 6**5, [30]),
        ("-b 2 -s 0.5", 2**5, [10]),
        ("-b 2 -s 0.5", 2**5, [1000]),
    ]
    for words, leaves, granularities in jobs:
        first, last = granularities[0], granularities[-1]
        asked = f"{words} -g {first}" + (f"-{last}" if last > first else "")
        # A literal cell takes as long at one granularity as at another.
        cell = literal_seconds(f"{words} -g {granularities[len(granularities) // 2]}", leaves)
        literal, auto = cell * len(granularities), seconds(asked, runs=5 if last == first else 1)
        leaf = cell / TREES / leaves * 1e9
        ratio = f"{literal / auto:,.{int(literal < 100 * auto)}f}×"
        yield [f"`{asked}`", shown(auto), shown(literal), f"{leaf:.0f} ns", ratio]
    tall = "-b 35 --height 20 --depths 1,20 -g 40"
    yield [f"`{tall}`", shown(seconds(tall)), "–", "–", "–"]


def precision_row() -> list[str]:
    """The standard errors of p that the timed thesis left, over those of 30,000 literal trees."""
    with (THESIS / "figure-4.7.csv").open(newline="") as file:
        ours = {
            (row["series"], int(row["granularity"]), float(row["similarity"])): float(
                row["standard_error"]
            )
            for row in csv.DictReader(file)
        }
    words = "trees -b 2-4 -g 2,3,5,10,20,40 -s 0.1,0.5,0.9,1 --method sample --format json"
    cells = json.loads(subprocess.check_output(command(words)))["cells"]
    ratios = [
        ours[f"b = {cell['branching']}", cell["granularity"], cell["similarity"]]
        / cell["standard_error"]
        for cell in cells
        if cell["standard_error"]
    ]
    typical = math.exp(sum(map(math.log, ratios)) / len(ratios))
    return [str(len(ratios)), f"{typical:.2f}", f"{max(ratios):.2f}"]


def whole_rows() -> Iterator[list[str]]:
    for words in ["thesis", "threshold", "puzzle", "puzzle --all-variants --heuristic manhattan"]:
        out = ["--out", str(THESIS)] if words == "thesis" else []
        cost = measure([*command(f"{words} --threads 2"), *out], runs=1)
        yield [
            f"`{words}`",
            shown(cost.seconds),
            shown(cost.cpu_seconds),
            f"{cost.megabytes:.0f} MB",
        ]


def main() -> None:
    print("`pathology trees` in CPU time of the whole process, at the precision of 30,000 trees.")
    print(
        f"The literal method is timed on one cell of at most {TIMED_LEAVES:,} leaves, and scaled.\n"
    )
    print_table(
        ["Options", "Default", "`--method sample`", "A literal leaf", "Ratio"], speed_rows()
    )
    print("\nWhole commands on two threads.\n")
    print_table(["`pathology`", "Time", "CPU time", "Memory"], whole_rows())
    print("\nThe thesis' standard errors of p over those of 30,000 literal trees, at b = 2 to 4.\n")
    print_table(["Cells", "Geometric mean", "Greatest"], [precision_row()])
