"""Pages, tables and the replay viewer, in a real browser."""

import base64
import csv
import re
import shutil
from pathlib import Path
from xml.etree import ElementTree

import pytest

import simulator as sim
from tests.terminal import navalsim

EXAMPLES = Path(__file__).parent.parent / "examples"
NAMES = ["</script><script>alert(1)</script>", "=1+1", "[bold]x[/bold] :ship:", "$x^$ _y"]
GUN = 'weapon = [{ name = "Gun", damage = "2d8", range = 4, facing = ["port", "starboard"], count = 3 }]'
STUDIES = {
    "run": [],
    "compare": [],
    "sweep": ["--vary", "rules.arc=45,90"],
    "worth": [],
    "balance": ["--vary", "hull"],
    "audit": [],
    "league": [],
    "train": ["--generations", 1],
}


@pytest.fixture(scope="module")
def roster(tmp_path_factory):
    path = tmp_path_factory.mktemp("pages") / "odd names.toml"
    blocks = (
        f"[[ship]]\nname = '{name}'\nac = 13\nhull = {30 + 9 * n}\nspeed = 3\ncost = {n + 1}\n{GUN}\n"
        for n, name in enumerate(NAMES)
    )
    path.write_text("".join(blocks))
    return path


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.skip("the viewer is tested in Chromium, and none is on the PATH")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(
            executable_path=chromium, args=["--disable-background-networking", "--disable-quic"]
        )


@pytest.fixture
def opened(browser):
    """Opens a page offline on a phone's screen. Any error, dialog or request fails the test."""
    page, trouble = browser.new_page(viewport={"width": 390, "height": 800}, offline=True), []
    page.on("pageerror", lambda error: trouble.append(error))
    page.on("dialog", lambda dialog: (trouble.append(dialog), dialog.dismiss()))
    page.on("request", lambda request: request.url.startswith(("file:", "data:", "about:")) or trouble.append(request))
    yield lambda path: page.goto(path.as_uri()) and page
    page.close()
    assert trouble == []


def chart_texts(html):
    charts = [base64.b64decode(data) for data in re.findall(r'src="data:image/svg\+xml;base64,([^"]+)"', html)]
    return ["".join(ElementTree.fromstring(chart).itertext()) for chart in charts]


@pytest.mark.parametrize("study", STUDIES)
def test_names_stay_text_in_the_terminal_the_table_the_page_and_its_charts(study, roster, tmp_path):
    names = NAMES if study == "league" else NAMES[:2] if study in ("run", "worth", "audit", "train") else NAMES[:1:-1]
    page, table = tmp_path / "page.html", tmp_path / "table.csv"
    done = navalsim(
        study, *names, "--roster", roster, *STUDIES[study], "-n", 200, "--seed", 1, "--report", page, "--out", table
    )
    assert done.status == 0, done.err
    assert names[0] in done.out or study == "audit"
    html = page.read_text(encoding="utf-8")
    assert "<script>alert" not in html
    assert html.index('class="verdict"') < html.index("<img") < html.index("<table") < html.index("Seed 1.")
    assert names[0] in "".join(chart_texts(html)) or study in ("audit", "train")
    cells = [cell for row in csv.reader(table.read_text(encoding="utf-8-sig").splitlines()) for cell in row]
    assert len(cells) > 10
    assert "=1+1" not in cells
    assert "'=1+1" in cells or study not in ("run", "league")


def test_a_notebook_shows_names_as_text(roster):
    result = sim.run(sim.duel(*NAMES[:2], roster=roster), n=50, seed=1)
    for html in (result._repr_html_(), result.replay(0)._repr_html_()):
        assert "<script" not in html
    assert "tex2jax_ignore" in result._repr_html_()


def test_a_runs_table_has_a_row_for_each_ship_and_engagement(tmp_path):
    result = sim.run(sim.duel("Sloop", "Brig"), n=50_010, seed=1)
    result.to_csv(tmp_path / "rows.csv")
    rows = list(csv.DictReader((tmp_path / "rows.csv").read_text(encoding="utf-8-sig").splitlines()))
    assert (len(rows), rows[-1]["engagement"]) == (100_020, "50009")
    assert sum(row["winner"] == row["side"] == "Sloop" for row in rows) == result.sides.wins[0]


def test_a_runs_page_fits_a_phone_and_has_a_map_and_three_fights(opened, roster, tmp_path):
    sim.run(sim.duel(*NAMES[:2], roster=roster), n=500, seed=1).report(tmp_path / "run.html")
    page = opened(tmp_path / "run.html")
    assert page.locator(".viewer h2").all_inner_texts() == ["A typical fight", "A close fight", "A lopsided fight"]
    assert page.evaluate("[...document.images].map(image => image.naturalWidth > 0)") == [True] * 4
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    assert NAMES[0] in page.locator(".hulls").first.inner_text()


@pytest.mark.parametrize("ruleset", ["station", "momentum"])
def test_the_viewer_steps_scrubs_and_plays_by_keyboard(ruleset, opened, tmp_path):
    replay = sim.replay(sim.load_scenario(EXAMPLES / "convoy_in_a_reef.toml", ruleset=ruleset), seed=1)
    replay.report(tmp_path / "replay.html")
    page = opened(tmp_path / "replay.html")
    slider, kinds = page.locator("input"), [event["event"] for event in replay.log]
    counts = [page.locator(f".sea .{shape}").count() for shape in ("hull", "track", "rock", "wind")]
    assert counts == [5, 5, 13, int(ruleset == "station")]

    page.locator(".viewer").focus()
    for key, moment in (("ArrowRight", 5), ("ArrowLeft", 4), ("ArrowLeft", 4), ("ArrowDown", kinds.index("turn"))):
        page.keyboard.press(key)
        assert int(slider.input_value()) == moment
    slider.fill(str(kinds.index("attack")))
    assert (page.locator(".shot").count(), page.locator(".arc").count() > 0) == (1, True)
    assert f"= {replay.log[kinds.index('attack')]['total']} against AC" in page.locator(".log li").last.inner_text()

    page.keyboard.press("End")
    shown = re.findall(r": ([\d.]+) of", page.locator(".hulls").inner_text())
    assert list(map(float, shown)) == pytest.approx(list(replay.ships.hull))
    page.keyboard.press("Home")
    page.keyboard.press(" ")
    page.wait_for_function("document.querySelector('input').value > 6")
    page.get_by_role("button", name="Pause").click()
    paused = slider.input_value()
    page.wait_for_timeout(1000)
    assert slider.input_value() == paused


def test_the_viewer_runs_inside_a_notebooks_output(opened, tmp_path):
    (tmp_path / "cell.html").write_text(
        sim.replay(sim.duel("Galleon", "Leviathan"), seed=1)._repr_html_(), encoding="utf-8"
    )
    frame = opened(tmp_path / "cell.html").frame_locator("iframe")
    frame.get_by_role("button", name="Step forward").click()
    assert (frame.locator(".hull").count(), frame.locator("output").inner_text()) == (2, "Round 1")
