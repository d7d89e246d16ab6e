"""The tuner's model beside SPSA, on made-up engines whose best values are known."""

import subprocess

from bench.timing import ROOT


def main() -> None:
    study = ["--release", "--quiet", "--package", "plymeter-tuning", "--example", "study"]
    subprocess.run(["cargo", "run", *study], cwd=ROOT, check=True)
