"""Shows answers, as `runs.presenter.Presenter`. Each library is loaded only when something needs it."""

from typing import Any


class Reports:
    def text(self, answer: object, details: bool) -> str:
        from simulator.reports.show import as_text

        return as_text(answer, details)

    def notebook_html(self, answer: object) -> str:
        from simulator.reports.notebook import as_html

        return as_html(answer)

    def page(self, answer: object) -> str:
        from simulator.reports.page import as_page

        return as_page(answer)

    def chart(self, answer: object, name: str, axes: Any) -> Any:
        from simulator.reports.charts import CHARTS

        return CHARTS[type(answer), name](answer, axes)
