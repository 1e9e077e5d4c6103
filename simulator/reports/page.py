"""Turns an answer into an HTML page, with its charts and fights inside it."""

import re
from functools import cache
from pathlib import Path

from markupsafe import Markup

from simulator.reports.charts.drawing import drawn
from simulator.reports.colours import side_colours
from simulator.reports.sheets.sheet import sheet_of
from simulator.reports.terminal import templates
from simulator.reports.viewer.fight_data import fight_data

WEB = Path(__file__).with_name("web")
_STYLES = ("theme.css", "answer.css", "viewer.css")
_MODULES = (
    "shapes.js",
    "grid.js",
    "camera.js",
    "labels.js",
    "marks.js",
    "sea.js",
    "panel.js",
    "keys.js",
    "chances.js",
    "viewer.js",
)


def as_page(answer: object) -> str:
    return page_around(*as_article(answer))


def as_article(answer: object) -> tuple[str, str]:
    """Returns an answer's title, and the HTML of its part of a page."""
    sheet = sheet_of(answer)
    sheet.tables += sheet.costly()
    fights = [fight_data(title, replay) for title, replay in sheet.fights().items()]
    parts = {"charts": list(map(drawn, sheet.charts)), "fights": fights, "key": side_colours(sheet.key)}
    return sheet.title, templates().get_template("article.html").render(sheet=sheet, **parts)


def page_around(title: str, article: str, command: str = "") -> str:
    """Returns a whole page, which needs no network. It ends with the `command` that repeats it, if one is given."""
    script = _script() if 'class="viewer"' in article else ""
    styles = "".join((WEB / name).read_text("utf-8") for name in _STYLES)
    parts = {"article": Markup(article), "styles": Markup(styles), "script": Markup(script)}
    return templates().get_template("page.html").render(title=title, command=command, **parts)


@cache
def _script() -> str:
    """Returns the viewer's modules joined into one script, since a page on disk may not import."""
    source = "".join((WEB / name).read_text("utf-8") for name in _MODULES)
    return re.sub(r"^import [^;]*;\n|^export ", "", source, flags=re.MULTILINE) + "startViewers(document);"
