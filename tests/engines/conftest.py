"""Real matches. They need `cargo build --release`, and the engines on PATH."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

PLYMETER = Path(__file__).parents[2] / "target" / "release" / "plymeter"


@pytest.fixture
def plymeter(tmp_path):
    """Runs a command line in an empty folder, and gives its JSON."""
    for engine in ["stockfish", "fairy-stockfish"]:
        assert shutil.which(engine), f"{engine} is not on PATH"

    def run(line):
        command = [PLYMETER, *line.split(), "--format", "json"]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=600)
        if done.returncode:
            raise RuntimeError(done.stderr)
        return json.loads(done.stdout)

    return run
