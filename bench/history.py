"""The time of ratings over time, on the ATP tour."""

import time
from collections.abc import Iterator

from bench import records, rivals
from bench.timing import PLYMETER, measure, print_table

# As plymeter estimates them.
SETTINGS = {"drift": 65, "advantage": 0}


def rows() -> Iterator[list[str]]:
    costs = []
    for first, last in [(2000, 2013), (1968, 2024)]:
        files = records.tennis_files(first, last)
        costs.append(measure([PLYMETER, "rate", "--over-time", *files]).cpu_seconds)
        job = f"plymeter, {first}–{last}, with intervals and settings estimated"
        yield [job, f"{costs[-1]:.2f} s", f"{costs[-1] / costs[0]:.1f}"]
    if rivals.whr in rivals.installed():
        games, start = records.tennis(2000, 2013), time.process_time()
        rivals.whr(games, SETTINGS)
        seconds = time.process_time() - start
        yield [
            "whr, 2000–2013, with its setting given",
            f"{seconds:.1f} s",
            f"{seconds / costs[0]:.0f}",
        ]


def main() -> None:
    if records.tennis_files(2000, 2013):
        print_table(["Fit", "CPU time", "Ratio to the first"], rows())
