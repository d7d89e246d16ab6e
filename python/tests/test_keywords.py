"""Every keyword, with the samples that the command line and TOML are tested with."""

import tomllib

import plymeter
import pytest
from plymeter import _core, pathology
from support import JOB_NAMES, ROOT

PLURALS = {"engines": "engine", "options": "option", "challengers": "challenger"}
SAMPLES = [
    line.split("\t") for line in (ROOT / "tests/settings/samples.tsv").read_text().splitlines()
]


def refusal(job, keywords):
    """Why a call is refused. Every call here has a last keyword that makes sure of that."""
    function = getattr(plymeter, job, None) or getattr(pathology, job)
    operands = ["a"] if job in ("rate", "predict", "resume", "paths") else []
    operands = ["a", "b", "a.pgn"] if job == "compare" else operands
    with pytest.raises(plymeter.UsageError) as caught:
        function(*operands, **keywords)
    return str(caught.value)


@pytest.mark.parametrize("job", JOB_NAMES)
def test_every_keyword_reaches_its_setting(job):
    for keyword, _ in _core.describe(job):
        wrong = {"a": {"b": [{}]}}
        assert refusal(job, {keyword: [wrong]}).startswith(f"`{keyword}` ")
        flag = PLURALS.get(keyword, keyword).replace("_", "-")
        samples = [tomllib.loads(f"x = {toml}")["x"] for name, _, toml in SAMPLES if name == flag]
        # Values are read in order, so the last one is blamed only if the sample was accepted.
        last = "report" if keyword == "plot" else "plot"
        blamed = [refusal(job, {keyword: sample, last: wrong}) for sample in samples]
        assert any(text.startswith(f"`{last}` ") for text in blamed), blamed
