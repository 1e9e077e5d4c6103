"""An answer as one HTML page, with its charts and fights inside it."""

import base64
import io
import warnings
from typing import Any

from matplotlib import rc_context
from matplotlib.figure import Figure

from simulator.reports.sheet import Chart, sheet_of
from simulator.reports.show import templates
from simulator.reports.viewer import fight_data


def as_page(answer: object) -> str:
    sheet = sheet_of(answer)
    charts = [(chart.title, _drawn(chart)) for chart in sheet.charts]
    fights = [fight_data(title, replay) for title, replay in sheet.fights().items()]
    return templates().get_template("page.html").render(sheet=sheet, charts=charts, fights=fights)


def _drawn(chart: Chart) -> str:
    """An SVG image as a data address. Its letters stay text, so the browser supplies any that matplotlib lacks."""
    figure, image = Figure(figsize=(6, chart.height), layout="constrained"), io.BytesIO()
    fonts: Any = {"svg.fonttype": "none", "svg.hashsalt": "navalsim", "font.size": 10.5}
    with rc_context(fonts), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|constrained_layout not applied")
        chart.draw(figure.add_subplot(polar=chart.polar))
        figure.savefig(image, format="svg", metadata={"Date": None, "Creator": None, "Type": None, "Format": None})
    return "data:image/svg+xml;base64," + base64.b64encode(image.getvalue()).decode()
