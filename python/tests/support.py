import json
import re
import subprocess
import sys
import sysconfig
import time
from pathlib import Path

import psutil

ROOT = Path(__file__).parents[2]
COMMAND = Path(sysconfig.get_path("scripts"), "plymeter")
# Quick, repeatable, and stronger with depth.
ENGINE = str(ROOT / "target" / "release" / "examples" / "test-engine")
JOB_NAMES = [
    "rate",
    "compare",
    "sprt",
    "match",
    "ladder",
    "paths",
    "mcts",
    "game",
    "predict",
    "tune",
    "resume",
    "trees",
    "threshold",
    "puzzle",
    "thesis",
    "engine",
]
# A cluster that only this machine can reach.
LOOPBACK = {
    "host": "127.0.0.1",
    "scheduler_port": 0,
    "dashboard_address": None,
    "scheduler_kwargs": {"dashboard": False, "dashboard_address": "127.0.0.1:0"},
    "threads_per_worker": 1,
}


def command(line, format="json"):
    done = subprocess.run([COMMAND, *line.split(), "--format", format], capture_output=True)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout) if format == "json" else done.stdout.decode()


def duel(pids=None, **settings):
    """The keywords of a match, whose engines append their process ids to the file `pids`."""
    engine = {"cmd": ENGINE, "args": ["--pids", str(Path(pids).resolve())] if pids else []}
    engines = [{**engine, "name": "new", "depth": 4}, {**engine, "name": "old", "depth": 2}]
    return {"game": "chess", "engines": engines, "max_plies": 60, **settings}


def saved_games(folder):
    """Each game's round, players, result and moves, without its times."""
    path = Path(folder, "games.pgn")
    games = (path.read_text() if path.exists() else "").split("[Event ")[1:]

    def essence(game):
        tags, _, moves = game.partition("\n\n")
        moves = re.sub(r"\{[^}]*\}|^[%;].*", "", moves, flags=re.MULTILINE)
        return (*re.findall(r'\[(?:Round|White|Black|Result) "(.*)"', tags), *moves.split())

    return sorted(map(essence, games))


def start(script, **options):
    return subprocess.Popen([sys.executable, "-c", script], text=True, **options)


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)


def running(pids):
    """The processes in the file `pids` that have not ended."""

    def is_running(pid):
        try:
            return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    return list(filter(is_running, map(int, Path(pids).read_text().split())))
