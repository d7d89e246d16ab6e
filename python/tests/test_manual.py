"""The manual's Python runs as it is written, and prints what it shows."""

import re
from pathlib import Path
from subprocess import PIPE, Popen
from sys import executable

import pytest
from support import ROOT

# A block of Python, and the block of text that may follow it.
EXAMPLE = re.compile(r"```python\n(.*?)```(?:\s*```text\n(.*?)```)?", re.DOTALL)


@pytest.mark.parametrize("page", ["python.md", "clusters.md", "lookahead.md"])
def test_examples(page):
    examples = EXAMPLE.findall((ROOT / "docs" / page).read_text())
    for code, _ in examples:
        compile(code, page, "exec")
    examples = [(code, shown) for code, shown in examples if "SLURMCluster" not in code]
    Path("examples.py").write_text("\n".join(code for code, _ in examples))
    with Popen([executable, "examples.py"], stdout=PIPE, text=True) as python:
        printed = python.communicate()[0]
    assert examples and python.returncode == 0
    for line in (line for _, shown in examples for line in shown.splitlines()):
        assert line in printed
