"""The reports of matches, ladders and tuning: while they play, and however they end."""

import subprocess
import time

import pytest

CLEAN = "No faults"


@pytest.fixture
def duel(engine):
    def words(*flags, new="depth=4", old="depth=1"):
        engines = ["--engine", f"{engine},name=new,{new}", "--engine", f"{engine},name=old,{old}"]
        return ["match", "--game", "chess", *engines, "--max-plies", "80", "--out", "run", *flags]

    return words


def top(visit, name="run/report.html"):
    """What a phone shows before the first section, which must all be above any picture."""
    page = visit(name, width=360)
    assert page.locator("header svg").count() == 0
    return page.locator("header").inner_text()


def test_a_clean_match_opens_with_its_verdict(plymeter, duel, visit):
    plymeter(*duel("--sprt", "0,100"))
    page = visit("run/report.html", width=360)
    assert page.locator(".verdict").text_content() == "Pass"
    assert page.locator(".figures dt").all_text_contents() == ["Elo", "Games", "LOS", "LLR"]
    box = page.get_by_text(CLEAN).bounding_box()
    assert box["y"] + box["height"] < 640


def test_a_pass_on_forfeits_does_not_look_clean(plymeter, duel, visit):
    plymeter(*duel("--sprt", "0,100", "--allow-forfeits", old="depth=1,option.Fault=illegal"))
    plymeter("sprt", "run", "--report", "test.html")
    for name in "run/report.html", "test.html":
        text = top(visit, name)
        assert "Pass, with" in text and "old forfeited" in text and CLEAN not in text
        assert visit(name).locator(".good").count() == 0


@pytest.mark.parametrize(
    ("fault", "cause"), [("crash", "the king is on the board"), ("silence", "--move-timeout")]
)
def test_a_fault_replaces_an_older_clean_report(plymeter, duel, visit, tmp_path, fault, cause):
    faulty = f"depth=1,option.Fault={fault},option.FaultFile={tmp_path / 'broken'}"
    words = duel("--move-timeout", "1", "--report", "own.html", old=faulty)
    plymeter(*words, "--games", "4")
    assert CLEAN in top(visit)
    (tmp_path / "broken").mkdir()
    plymeter(*words, "--games", "40", status=1)
    for name in "run/report.html", "own.html":
        text = top(visit, name)
        assert "has stopped with an error" in text and cause in text and CLEAN not in text
        assert "Games" in text


@pytest.mark.parametrize("job", ["match", "ladder", "tune"])
def test_a_report_follows_its_run_until_ctrl_c(binary, duel, engine, visit, tmp_path, job):
    alone = ["--game", "chess", "--max-plies", "20", "--out", "run", "--engine"]
    slow = f"{engine},option.Delay=1"
    words = {
        "match": duel(new="depth=2,option.Delay=1"),
        "ladder": ["ladder", *alone, slow, "--depths", "1,2"],
        "tune": ["tune", *alone, f"{slow},args=--tunable,depth=1", "--param", "Aim"],
    }[job]
    with subprocess.Popen([binary, *words, "--games", "100000"], cwd=tmp_path) as run:
        try:
            while not (tmp_path / "run/report.html").exists():
                assert run.poll() is None
                time.sleep(0.1)
            page = visit("run/report.html")
            first = page.locator("#running").get_attribute("data-time")
            page.locator(f"#running:not([data-time='{first}'])").wait_for()
        finally:
            run.terminate()
    page.get_by_text("Stopped early.").wait_for()
    assert [path.name for path in (tmp_path / "run").glob("*.html")] == ["report.html"]


def test_a_ladder_says_which_plies_pay(plymeter, engine, visit):
    words = ["--game", "chess", "--engine", engine, "--depths", "1,6,7", "--max-plies", "120"]
    plymeter("ladder", *words, "--games", "200", "--out", "run")
    assert "Deeper search pays from depth 1 to 6" in top(visit)
    columns = visit("run/report.html").locator(".matrix thead th").all_text_contents()
    assert [name[-2:] for name in columns] == ["d1", "d6", "d7"] * 2  # scores, then superiority


def test_a_duel_shows_its_anchored_ratings_and_each_doubt_once(plymeter, duel, visit):
    plymeter(*duel("--games", "8", "--anchor", "old=2500", new="depth=1"))
    page = visit("run/report.html")
    assert page.get_by_role("row").filter(has_text="fixed").filter(has_text="2500").count() == 1
    assert page.locator("body").inner_text().count("played the same moves") == 1
