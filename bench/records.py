"""Public records of real games, from the folder that PLYMETER_BENCH_DATA names.

It may hold JeffSackmann/tennis_atp's `atp_matches_YEAR.csv`, martj42/international_results'
`results.csv`, and TCEC's games as `tcec.pgn`. None of them is part of this project.
"""

import csv
import os
import re
from collections.abc import Iterable
from datetime import date
from pathlib import Path
from typing import NamedTuple

DATA = Path(os.environ.get("PLYMETER_BENCH_DATA", "."))


class Game(NamedTuple):
    day: date
    first: str
    second: str
    points: float
    neutral: bool


def tennis_files(first: int, last: int) -> list[Path]:
    files = [DATA / f"atp_matches_{year}.csv" for year in range(first, last + 1)]
    return [file for file in files if file.exists()]


def tennis(first: int, last: int) -> list[Game]:
    """The matches of those years, without walkovers."""
    games = []
    for file in tennis_files(first, last + 1):
        for row in csv.DictReader(file.read_text().splitlines()):
            day, names = date.fromisoformat(row["tourney_date"]), ("winner_name", "loser_name")
            winner, loser = (row[name] for name in names)
            if first <= day.year <= last and "W/O" not in row["score"] and winner != loser:
                games.append(Game(day, winner, loser, 1, True))
    return sorted(games)


def football(first: int, last: int) -> list[Game]:
    games = []
    file = DATA / "results.csv"
    for row in csv.DictReader(file.read_text().splitlines() if file.exists() else []):
        day = date.fromisoformat(row["date"])
        if first <= day.year <= last and row["home_score"].isdigit():
            lead = int(row["home_score"]) - int(row["away_score"])
            points = (lead > 0) + (lead == 0) / 2
            neutral = row["neutral"] == "TRUE"
            games.append(Game(day, row["home_team"], row["away_team"], points, neutral))
    return sorted(games)


def tcec() -> list[Game]:
    """The seasons' games. Season N is dated to the year 2000 + N, which gives their order."""
    games = []
    file = DATA / "tcec.pgn"
    for text in file.read_text().split("[Event ") if file.exists() else []:
        season = re.match(r'"TCEC Season (\d+)', text)
        tags = dict(re.findall(r'\[(\w+) "(.*)"\]', text))
        points = {"1-0": 1, "1/2-1/2": 0.5, "0-1": 0}.get(tags.get("Result", ""))
        if season and points is not None:
            day = date(2000 + int(season[1]), 6, 1)
            games.append(Game(day, tags["White"], tags["Black"], points, False))
    return sorted(games)


def write(games: Iterable[Game], path: Path) -> Path:
    with path.open("w", newline="") as file:
        table = csv.writer(file)
        table.writerow(["date", "home", "away", "result", "neutral"])
        for game in games:
            result = ["0-1", "1/2-1/2", "1-0"][round(2 * game.points)]
            table.writerow([game.day, game.first, game.second, result, game.neutral])
    return path
