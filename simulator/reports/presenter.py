"""Shows answers, as `results.presenter.Presenter`. Each library is loaded only when something needs it."""

from typing import Any


class Reports:
    def text(self, answer: object, details: bool) -> str:
        from simulator.reports.terminal import as_text

        return as_text(answer, details)

    def notebook_html(self, answer: object) -> str:
        from simulator.reports.notebook import as_html

        return as_html(answer)

    def page(self, answer: object) -> str:
        from simulator.reports.page import as_page

        return as_page(answer)

    def chart(self, answer: object, name: str, axes: Any) -> Any:
        from simulator.common.mistakes import InputError
        from simulator.reports.charts.registry import CHARTS
        from simulator.reports.discovery import import_all

        import_all("charts")
        for kind in type(answer).__mro__:
            if (kind, name) in CHARTS:
                return CHARTS[kind, name](answer, axes)
        raise InputError("this answer has no chart.")
