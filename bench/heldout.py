"""How well ratings predict games that they have not seen, beside Ordo's and BayesElo's.

Run it on real games: `python3 -m bench.heldout FILE… [FLAGS]`, with the input flags of `rate`.
"""

import csv
import json
import math
import random
import re
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from bench.timing import PLYMETER, print_table

FOLDS = 10
# Two players, and the first one's points.
Game = tuple[str, str, float]
Ratings = dict[str, float]


def rate(arguments: Sequence[str | Path]) -> Any:
    command = [PLYMETER, "rate", *arguments, "--samples=0", "--format=json"]
    return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)


def shuffled_games(arguments: Sequence[str]) -> list[Game]:
    """With plain names and random sides, so that no tool gains from a model of moving first."""
    result, rng = rate([*arguments, "--advantage=0"]), random.Random(1)
    names = sorted(player["name"] for player in result["players"])
    plain = {name: f"P{number}" for number, name in enumerate(names)}
    games: list[Game] = []
    for matchup in sorted(result["matchups"], key=lambda one: (one["first"], one["second"])):
        a, b = plain[matchup["first"]], plain[matchup["second"]]
        for kind, points in (("wins", 1.0), ("draws", 0.5), ("losses", 0.0)):
            games += (
                rng.choice([(a, b, points), (b, a, 1 - points)]) for _ in range(matchup[kind])
            )
    rng.shuffle(games)
    return games


def write(games: list[Game], among: Ratings | None, path: Path) -> Path:
    with path.open("w") as out:
        for a, b, points in games:
            if among is None or (a in among and b in among):
                result = {1.0: "1-0", 0.5: "1/2-1/2", 0.0: "0-1"}[points]
                out.write(f'[White "{a}"]\n[Black "{b}"]\n[Result "{result}"]\n\n{result}\n\n')
    return path


def ours(games: Path, *flags: str) -> Ratings:
    """The rated players of the largest pool."""
    players = rate([games, *flags])["players"]
    return {one["name"]: one["elo"] for one in players if one["pool"] == 1 and one["rank"]}


def ordo(games: Path) -> Ratings:
    table = games.with_suffix(".csv")
    command = ["ordo", "-q", "-z", "200.24", "-N", "2", "-p", str(games), "-c", str(table)]
    subprocess.run(command, capture_output=True, check=True)
    with table.open() as rows:
        return {row["PLAYER"]: float(row["RATING"]) for row in csv.DictReader(rows)}


def bayeselo(games: Path) -> Ratings:
    script = f"readpgn {games}\nelo\nadvantage 0\nmm 0 1\nratings\nx\nx\n"
    done = subprocess.run(["bayeselo"], input=script, capture_output=True, check=True, text=True)
    return {name: float(elo) for name, elo in re.findall(r"\d+ (P\d+) +(-?\d+)", done.stdout)}


def log_loss(ratings: Ratings, game: Game) -> float:
    a, b, points = game
    lead = (ratings[a] - ratings[b]) * math.log(10) / 400
    return math.log1p(math.exp(lead)) - points * lead


def main() -> None:
    games = shuffled_games(sys.argv[1:])
    # Ordo needs a well-connected pool, so it is compared on the games within the main group.
    in_group: list[list[float]] = []
    in_pool: list[list[float]] = []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "games.pgn")
        for fold in range(FOLDS):
            seen = [game for number, game in enumerate(games) if number % FOLDS != fold]
            pool, group = ours(write(seen, None, path)), ours(path, "--estimate=ml")
            tools = [pool, bayeselo(write(seen, pool, path)), ordo(write(seen, group, path))]
            for game in games[fold::FOLDS]:
                if game[0] in group and game[1] in group:
                    in_group.append([log_loss(ratings, game) for ratings in tools])
                if game[0] in pool and game[1] in pool:
                    in_pool.append([log_loss(ratings, game) for ratings in tools[:2]])
    rows = []
    for name, losses in (("In the main group", in_group), ("In the largest pool", in_pool)):
        means = [f"{sum(tool) / len(losses):.3f}" for tool in zip(*losses, strict=True)]
        rows.append([name, f"{len(losses):,}", *means, ""][:5])
    print_table(["Held-out games", "Number", "plymeter", "BayesElo", "Ordo"], rows)


if __name__ == "__main__":
    main()
