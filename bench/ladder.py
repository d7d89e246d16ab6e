"""The games that simulated ladders take, and how often their intervals and verdicts hold."""

import subprocess

from bench.timing import ROOT


def main() -> None:
    study = ["cargo", "bench", "--quiet", "--package", "plymeter-rating", "--bench", "ladder"]
    subprocess.run(study, cwd=ROOT, check=True)
