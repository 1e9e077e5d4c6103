"""Where an answer goes."""

import json
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from simulator.runs.answer import Answer


def deliver(answer: "Answer", as_json: bool) -> None:
    if as_json:
        print(json.dumps(answer.to_dict(), indent=2, allow_nan=False))
    else:
        from simulator.reports.show import print_answer

        print_answer(answer)
