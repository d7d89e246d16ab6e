"""Tuning a real engine back from wrong values, with both methods."""

import json
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from typing import Any

from bench.timing import PLYMETER, print_table

# The newest Stockfish has no such options. These are 100 by default, and run from 0 to 200.
ENGINE = "stockfish-2.3.1"
DETUNED = {
    "Mobility (Middle Game)": 40,
    "Mobility (Endgame)": 160,
    "Passed Pawns (Middle Game)": 170,
    "Passed Pawns (Endgame)": 30,
    "Space": 160,
    "Aggressiveness": 170,
    "Cowardice": 170,
}
CONDITIONS = [
    *["--game=chess", "--nodes=1000", "--option=Threads=1", "--option=Hash=4", "--format=json"],
    *["--resign=movecount=3,score=600", "--draw=movenumber=40,movecount=8,score=10"],
]
GAMES = 4_000


def run(folder: str, *words: str) -> Any:
    command = [str(PLYMETER), *words, *CONDITIONS]
    return json.loads(subprocess.run(command, cwd=folder, check=True, capture_output=True).stdout)


def engine(name: str, values: dict[str, int]) -> str:
    options = "".join(f",option.{option}={value}" for option, value in values.items())
    return f"--engine=cmd={ENGINE},name={name}{options}"


def interval(estimate: Any) -> str:
    return "{elo:+.0f} ({low:+.0f} to {high:+.0f})".format(**estimate)


def measured(folder: str, values: dict[str, int]) -> str:
    """The lead over the wrong values, on openings that the tuning has not seen."""
    players = [engine("tuned", values), engine("detuned", DETUNED)]
    return interval(run(folder, "match", *players, f"--games={GAMES}", "--seed=99")["difference"])


def rows(folder: str) -> Iterator[list[str]]:
    params = [f"--param={name},{start},0,200" for name, start in DETUNED.items()]
    for method in ["model", "spsa"]:
        result = run(
            folder, "tune", f"--engine={ENGINE}", *params, f"--method={method}", f"--games={GAMES}"
        )
        values = {each["name"]: int(each["value"]) for each in result["parameters"]}
        yield [method, interval(result["gain"]), measured(folder, values)]
    yield ["The author's", "", measured(folder, {})]


def main() -> None:
    if shutil.which(ENGINE):
        with tempfile.TemporaryDirectory() as folder:
            print_table(["Values", "Expected gain", "Measured gain"], rows(folder))
