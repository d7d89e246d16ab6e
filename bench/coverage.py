"""How often the 95% intervals hold the true rating, in simulated designs."""

import subprocess

from bench.timing import ROOT


def main() -> None:
    study = ["cargo", "bench", "--quiet", "--package", "plymeter-rating", "--bench", "coverage"]
    subprocess.run(study, cwd=ROOT, check=True)
