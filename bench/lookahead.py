"""Monte Carlo tree search, maps, and a problem in Python."""

import importlib
import importlib.util
import time
from collections.abc import Iterator

from bench.records import DATA
from bench.timing import PLYMETER, measure, print_table

ITERATIONS, TREES = 1000, 20_000
SIDE = 1000


def uct_rows() -> Iterator[list[str]]:
    for flags in [
        "-b 2 --critical 1 --exploration 10",
        "-b 2 --critical 1 --exploration 0.1",
        "-b 5 --critical 0.9 --exploration 1",
    ]:
        sizes = [f"--iterations={ITERATIONS}", f"--trees={TREES}", "--threads=1"]
        cost = measure([PLYMETER, "pathology", "mcts", *flags.split(), *sizes])
        yield [
            f"An iteration of `mcts {flags}`",
            f"{1e9 * cost.seconds / ITERATIONS / TREES:.0f} ns",
        ]


def map_rows() -> Iterator[list[str]]:
    for path in sorted(DATA.glob("*.map")):
        cost = measure([PLYMETER, "pathology", "paths", path], runs=1)
        yield [f"`paths {path.name}`", f"{cost.seconds:.1f} s"]


def moves(at: tuple[int, int]) -> list[tuple[int, int]]:
    x, y = at
    near = [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]
    return [(x, y) for x, y in near if 0 <= x < SIDE and 0 <= y < SIDE]


def is_goal(at: tuple[int, int]) -> bool:
    return at == (0, 0)


def distance(at: tuple[int, int]) -> float:
    return float((at[0] ** 2 + at[1] ** 2) ** 0.5)


def python_rows() -> Iterator[list[str]]:
    if not importlib.util.find_spec("plymeter"):
        return
    pathology = importlib.import_module("plymeter.pathology")
    states, start = [(x, y) for x in range(SIDE) for y in range(SIDE)], time.perf_counter()
    for state in states:
        moves(state)
        is_goal(state)
        distance(state)
    own, start = time.perf_counter() - start, time.perf_counter()
    pathology.problem([(0, 0)], moves=moves, goals=is_goal, heuristics=distance)
    whole = time.perf_counter() - start
    yield [
        "A grid of a million states in Python",
        f"{whole:.2f} s, {whole / own:.1f}× its functions",
    ]


def main() -> None:
    print_table(["Job", "Time"], [*uct_rows(), *map_rows(), *python_rows()])
