"""How well later games are predicted, beside other packages."""

import json
import math
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from pathlib import Path
from typing import Any

from bench import records, rivals
from bench.records import Game
from bench.timing import PLYMETER, print_table

TRAINING_YEARS = 14
HALF_YEAR = 183
# TCEC's 11th to 29th.
SEASONS = range(2011, 2030)


def ours(file: Path, year: int, *flags: str) -> Any:
    command = [str(PLYMETER), "predict", str(file), f"--test-from={year}", f"--until={year}"]
    done = subprocess.run([*command, "--format=json", *flags], check=True, capture_output=True)
    return json.loads(done.stdout)


def theirs(
    fit: rivals.Fit, games: Sequence[Game], year: int, training: Any, measure: str
) -> list[float]:
    """Frozen for the year, and trained again in its middle."""
    start = date(year, 1, 1)
    middle = start + timedelta(HALF_YEAR)
    early, late = (fit([it for it in games if it.day < day], training) for day in (start, middle))
    tested = [game for game in games if game.day >= start]
    frozen = [early(game) for game in tested]
    walking = [(early if game.day < middle else late)(game) for game in tested]

    def loss(game: Game, expected: float) -> float:
        return (game.points - expected) ** 2 if measure == "brier" else -math.log(expected)

    return [sum(map(loss, tested, each)) / len(tested) for each in (frozen, walking)]


def sport_rows(file: Path) -> Iterator[list[str]]:
    seasons = [("ATP", records.tennis, "log_loss", year) for year in (2014, 2011, 2019, 2023)]
    for name, read, measure, year in [*seasons, ("Football", records.football, "brier", 2022)]:
        if not (games := read(year - TRAINING_YEARS, year)):
            continue
        records.write(games, file)
        frozen = ours(file, year, "--over-time")
        walking = ours(file, year, "--over-time", f"--refit-every={HALF_YEAR}")
        figures = [[ours(file, year)[measure]], [frozen[measure], walking[measure]]]
        for fit in rivals.installed():
            figures.append(theirs(fit, games, year, frozen["training"], measure))
        cells = [" / ".join(f"{figure:.4f}" for figure in cell) for cell in figures]
        yield [f"{name} {year}", f"{frozen['games']:,}", *cells]


def version_rows(file: Path) -> Iterator[list[str]]:
    if not (games := records.tcec()):
        return
    records.write(games, file)
    runs = [[ours(file, year, *flags) for flags in ([], ["--link-versions"])] for year in SEASONS]
    tested = sum(plain["games"] for plain, _ in runs)
    for name, index, key in [
        ("No ratings", 0, "baseline_log_loss"),
        ("One rating for each version", 0, "log_loss"),
        ("`--link-versions`", 1, "log_loss"),
    ]:
        loss = sum(run[index][key] * run[index]["games"] for run in runs) / tested
        wins = sum(run[index][key] < run[0]["log_loss"] for run in runs)
        yield [name, f"{loss:.3f}", f"{wins} of {len(runs)}" if wins else ""]


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "games.csv"
        print_table(["Model", "Log loss", "Seasons better than the second"], version_rows(file))
        print()
        names = [fit.__name__ for fit in rivals.installed()]
        print_table(["Season", "Games", "One rating", "Over time", *names], sport_rows(file))
