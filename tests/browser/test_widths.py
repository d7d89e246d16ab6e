"""Tables on a phone and on paper, in the widest usual font."""

import subprocess

import pytest

WIDE_FONT = "body { font-family: 'DejaVu Sans' !important }"
LONG = "Stockfish development build 20270101-abcdef12 x86-64-avx512"

# The titles of the columns that are whole on the screen, and of those that its edge cuts.
COLUMNS = """table => {
  const frame = table.parentNode.getBoundingClientRect().left + table.parentNode.clientWidth;
  const edge = Math.min(frame, innerWidth);
  const heads = [...table.rows[0].cells];
  const titles = test =>
    heads.filter(it => test(it.getBoundingClientRect())).map(it => it.textContent);
  const isCut = box => box.left < edge - 2 && box.right > edge + 1;
  return [titles(box => box.right <= edge + 1), titles(isCut)];
}"""


@pytest.fixture
def phone(visit):
    def open_file(name, **options):
        page = visit(name, width=360, **options)
        page.add_style_tag(content=WIDE_FONT)
        page.evaluate("dispatchEvent(new Event('resize'))")
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        return page

    return open_file


@pytest.fixture
def wide_list(plymeter, games):
    met = [(f"{LONG} {n + 1}", f"{LONG} {n}", 1200, 10_000, 900) for n in range(120)]
    met += [("newcomer", f"{LONG} 120", 2, 0, 1), ("apart", "alone", 1, 0, 1)]
    columns = "wins,draws,losses,draw-rate,opponent"
    plymeter("rate", games(met), "--columns", columns, "--report", "list.html")
    return "list.html"


def test_a_phone_shows_the_interval_and_cuts_no_number(phone, wide_list):
    whole, cut = phone(wide_list).locator("table").first.evaluate(COLUMNS)
    assert "95% interval" in whole and cut == []


def test_the_head_and_the_names_stay_in_sight(phone, visit, wide_list):
    page = phone(wide_list)
    for frame, name in (".list .frame", "td:nth-child(3)"), (".frame:has(.matrix)", "tbody th"):
        frame = page.locator(frame).first
        frame.evaluate("frame => frame.scrollTo(400, 300)")
        box = frame.bounding_box()
        assert frame.evaluate("frame => Math.min(frame.scrollLeft, frame.scrollTop)") > 100
        assert abs(frame.locator("thead").bounding_box()["y"] - box["y"]) < 1
        assert abs(frame.locator(name).last.bounding_box()["x"] - box["x"]) < 1
    page = visit(wide_list, width=1300)
    page.get_by_role("button", name="Show more").click()
    page.evaluate("scrollTo(0, 1500); document.querySelector('.frame').scrollTo(0, 1500)")
    assert page.locator("thead").first.bounding_box()["y"] < 400


def test_a_phone_shows_a_ladder_s_gains_and_verdicts(plymeter, engine, phone):
    words = ["--game", "chess", "--engine", f"{engine},name={LONG}", "--max-plies", "40"]
    plymeter("ladder", *words, "--node-counts", "1024,65536", "--games", "4", "--out", "run")
    whole, _ = phone("run/report.html").locator("table").first.evaluate(COLUMNS)
    assert whole == ["Step", "Gain", "95% interval", "Verdict"]


def test_a_phone_shows_every_figure_of_a_comparison(plymeter, games, phone):
    names = [LONG, LONG.replace(" ", "_")]
    plymeter("compare", *names, games([(*names, 60, 10, 30)]), "--report", "a.html")
    boxes = [figure.bounding_box() for figure in phone("a.html").locator(".figures div").all()]
    assert len(boxes) == 3
    assert all(box["x"] + box["width"] <= 360 and box["y"] + box["height"] < 640 for box in boxes)


def printed_pages(page, tmp_path):
    page.add_style_tag(content=WIDE_FONT)
    page.pdf(path=tmp_path / "page.pdf", format="A4")
    text = subprocess.check_output(["pdftotext", "-layout", tmp_path / "page.pdf", "-"], text=True)
    return [sheet.strip().splitlines() for sheet in text.split("\f") if sheet.strip()]


def test_paper_has_every_row_under_a_head_and_no_heading_alone(visit, wide_list, tmp_path):
    page = visit(wide_list)
    headings = page.locator("h2").all_text_contents()
    sheets = printed_pages(page, tmp_path)
    with_rows = ["\n".join(sheet) for sheet in sheets if any("24,200" in line for line in sheet)]
    assert len(with_rows) > 2 and sum(sheet.count("24,200") for sheet in with_rows) == 119
    assert all("Opponent" in sheet and "(LOS)" in sheet for sheet in with_rows)
    assert not any(sheet[-1].strip() in headings for sheet in sheets)


@pytest.mark.parametrize("job", ["list", "matrix", "ladder", "trees"])
def test_no_table_is_wider_than_a4(plymeter, engine, visit, wide_list, job):
    words = {
        "matrix": ["rate", "games.csv", "--top", "50"],
        "ladder": [
            "ladder",
            "--game",
            "chess",
            "--engine",
            engine,
            "--depths",
            "1-3",
            "--games",
            "8",
        ],
        "trees": [
            "pathology",
            "trees",
            "-b2,3",
            "-s0.5",
            "--height=8",
            "--depths=1-8",
            "--trees=50",
        ],
    }
    if job in words:
        plymeter(*words[job], "--report", wide_list)
    # A4 is 794 pixels wide, less the margins.
    page = visit(wide_list, width=688)
    page.add_style_tag(content=WIDE_FONT)
    page.emulate_media(media="print")
    assert page.evaluate("document.documentElement.scrollWidth") <= 688
    assert all(table.bounding_box()["width"] <= 688 for table in page.locator("table").all())
