"""Pages that the release binary writes, opened in the Chromium found on PATH."""

import csv
import shutil
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

ROOT = Path(__file__).resolve().parents[2]


@pytest.fixture(scope="session")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    assert chromium, "these tests need chromium on PATH"
    with sync_playwright() as playwright:
        flags = ["--disable-gpu", "--disable-quic"]
        yield playwright.chromium.launch(executable_path=chromium, args=flags)


@pytest.fixture
def binary():
    found = shutil.which("plymeter", path=ROOT / "target" / "release")
    assert found, "run `cargo build --release` first"
    return found


@pytest.fixture
def engine():
    found = shutil.which("test-engine", path=ROOT / "target" / "release" / "examples")
    assert found, "run `cargo build --release --example test-engine` first"
    return found


@pytest.fixture
def plymeter(binary, tmp_path):
    def run(*words, status=0):
        done = subprocess.run([binary, *words], cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == status, done.stderr
        return done.stdout

    return run


@pytest.fixture
def games(tmp_path):
    """Writes rows of two names, wins, draws and losses, and returns the file's name."""

    def write(rows):
        with open(tmp_path / "games.csv", "w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([("first", "second", "wins", "draws", "losses"), *rows])
        return "games.csv"

    return write


@pytest.fixture
def visit(browser, tmp_path):
    """Opens a file. Any error, dialog or request on it fails the test."""
    faults, contexts = [], []

    def open_file(name, width=1100, fragment="", **options):
        url = (tmp_path / name).as_uri()
        contexts.append(browser.new_context(viewport={"width": width, "height": 800}, **options))
        page = contexts[-1].new_page()
        page.on("console", lambda message: faults.append(f"console: {message.text}"))
        page.on("pageerror", lambda error: faults.append(f"error: {error}"))
        page.on("dialog", lambda dialog: (faults.append("dialog"), dialog.dismiss()))
        page.on("request", lambda request: request.url == url or faults.append(request.url))
        page.goto(url + fragment)
        return page

    yield open_file
    for context in contexts:
        context.close()
    assert faults == []
