"""Turns a question from the page into one call of the public function, and its answer into edits to offer."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple, Self

from pydantic import ConfigDict, Field, model_validator

import simulator as sim
from simulator.common.mistakes import InputError
from simulator.common.questions import QUESTIONS, WRITE, About
from simulator.common.words import listed
from simulator.files.voyage import is_voyage
from simulator.model.combatant import DEFAULT_CAPTAIN, named
from simulator.model.fields import Block
from simulator.model.scenario import Scenario
from simulator.results.answer import Answer
from simulator.studies.balance.fleet_search import FleetEdits
from simulator.studies.balance.study import Balance
from simulator.studies.encounter.study import Encounters
from simulator.studies.notable_fights import notable_fight
from simulator.studies.search.knobs import COUNT
from simulator.studies.sweep.values import values_around
from simulator.studies.tune.study import Tuning
from simulator.studies.tune.wording import edits_in_words
from simulator.studies.voyage.variants import VoyageBalance
from simulator.studies.yard.study import Shipyard
from simulator.workbench.commands import command_line

MOST_FIGHTS = 1_000_000


class Options(Block):
    """These are the options that all questions have. A question's own keys are checked by its function."""

    model_config = ConfigDict(extra="allow")

    roster: str | None = None
    ruleset: str | None = None
    captains: str | None = None
    n: Annotated[int, Field(ge=1, le=MOST_FIGHTS)] | None = None
    seed: int = 1


class Pick(Block):
    """A pick asks for a fight to watch by its kind, in place of its number."""

    kind: Literal["typical", "close", "win", "death"]
    side: str | None = None
    rank: Annotated[int, Field(ge=0)] = 0


class Question(Block):
    title: Annotated[str, Field(max_length=200)]
    about: str  # the file on whose screen it was asked
    command: str
    file: str | None = None  # a fight, a voyage, a yard or a brief; with none, it is about a fleet
    party: list[str] = Field([], max_length=64)  # or the file of a table's results
    options: Options = Options()
    pick: Pick | None = None

    @model_validator(mode="after")
    def _is_on_offer(self) -> Self:
        """Refuses a question that has no form and is no replay, and any unknown option or file to write."""
        question = QUESTIONS.get(self.command)
        if question is None or not (question.forms or self.command == "replay"):
            raise ValueError(f'"{self.command}" is no question of the workbench.')
        own = {key.name for key in question.keys if key != WRITE}
        if others := sorted(self.keywords.keys() - own - Options.model_fields.keys()):
            raise ValueError(f'{self.command} has no option "{others[0]}".')
        return self

    @property
    def keywords(self) -> dict[str, Any]:
        return {key: value for key, value in self.options.model_dump().items() if value not in (None, "", [], {})}

    @property
    def command_line(self) -> str:
        return command_line(self.command, [self.file] if self.file else self.party, self.keywords)

    def made_definite(self) -> "Question":
        """Returns the question with what the user left open filled in: the fight to watch, or values to sweep."""
        if self.file and isinstance(vary := self.keywords.get("vary"), dict):
            vary = {
                address: values or values_around(_fight_with(self.file, address), address)
                for address, values in vary.items()
            }
            return self.model_copy(update={"options": self.options.model_copy(update={"vary": vary})})
        if not (self.pick and self.file):
            return self
        engagement, title = notable_fight(sim.load_scenario(self.file), self.options.seed, **self.pick.model_dump())
        options = self.options.model_copy(update={"engagement": engagement})
        return self.model_copy(update={"title": title, "options": options})

    def caution_on(self, answer: Answer) -> str:
        """Returns a warning if the answer's edits were found under other captains than those who will sail."""
        if isinstance(answer, Encounters):  # its fight names the captains that it was tried under
            return ""
        used, own, whose = set(answer.to_dict()["captains"].values()), {DEFAULT_CAPTAIN}, "the usual"
        with suppress(InputError):
            own, whose = {c.captain.name for c in sim.load_scenario(self.about).combatants}, "this fight's"
        found, sailing = (listed(sorted(names)) for names in (used, own))
        return f"Found under the captain {found}, and may not hold under {whose} {sailing}." * (used != own)

    def answer(self) -> Answer:
        function, keywords, about = getattr(sim, self.command), self.keywords, QUESTIONS[self.command].about
        if self.file and QUESTIONS[self.command].takes_a_voyage and (about == About.VOYAGE or is_voyage(self.file)):
            return function(sim.load_voyage(self.file, captains=keywords.pop("captains", None)), **keywords)
        if self.file and about in (About.MATCH, About.MATCH_OR_FLEET):
            return function(sim.load_scenario(self.file, captains=keywords.pop("captains", None)), **keywords)
        if self.file and about in (About.YARD, About.BRIEF):
            return function(self.file, **keywords)
        if about == About.RESULTS and len(self.party) == 1:
            return function(self.party[0], **keywords)
        if not self.file and about in (About.SHIPS, About.MATCH_OR_FLEET):
            return function(self.party, **keywords) if about == About.SHIPS else function(**keywords)
        raise InputError("Choose the file that this question is about.")


def _fight_with(file: str, address: str) -> Scenario:
    """Returns a file's fight or, of a voyage, the first fight that has what the address names."""
    if not is_voyage(file):
        return sim.load_scenario(file)
    voyage = sim.load_voyage(file)
    return voyage.fights[voyage.place_of(address)]


class Offer(NamedTuple):
    """An offer is an edit that an answer proposes. `write` makes it in a file, as `--write` would."""

    words: str
    file: Path
    write: Callable[[Path, bool], None]
    is_new: bool = False  # and then `file` only suggests a name


def offers_in(answer: Answer) -> Iterator[Offer]:
    match answer:
        case Balance():
            for number, edit in enumerate(answer.proposed, 1):
                home = _home_of(answer.base.scenario, answer.ship, list(edit.changes))
                yield Offer(f"Change {edit.words_for(answer.ship)}", home, partial(answer.write, number=number))
        case VoyageBalance():
            for number, edit in enumerate(answer.proposed, 1):
                home = _home_of(answer.fight, answer.name, list(edit.changes))
                yield Offer(f"Change {edit.words_for(answer.name)}", home, partial(answer.write, number=number))
        case FleetEdits() if answer.edits:
            roster = answer.start.combatants[0].ship.origin.path
            yield Offer("Make these edits", roster or Path("balanced fleet.toml"), answer.write, roster is None)
        case Encounters() if answer.is_found:
            for number, enemies in enumerate(answer.encounters.name, 1):
                file = Path(f"{answer.wanted} encounter.toml")
                yield Offer(f"Make a fight against {enemies}", file, partial(answer.write, number=number), True)
        case Tuning():
            yield from _solutions_in(answer)
        case Shipyard():
            yield Offer("Set the fair prices", answer.yard.path, answer.write)


def _solutions_in(tuning: Tuning) -> Iterator[Offer]:
    for number, solution in enumerate(tuning.solutions if len(tuning.edits) else (), 1):
        home = tuning.brief.ships[solution.edits.ship[0]].origin.path
        roster = home if home and home.suffix.lower() == ".toml" else None
        words = f"Solution {number}" if tuning.solutions[1:] else "These edits" if tuning.met else "The nearest fleet"
        write = partial(tuning.write, number=number)
        yield Offer(f"{words}: {edits_in_words(solution.edits)}", roster or Path("tuned fleet.toml"), write, not roster)


def _home_of(scenario: Scenario, ship: str, stats: list[str]) -> Path:
    """Returns the file to edit: the ship's own, or the fight's for a stock ship, a count or one of twins."""
    assert scenario.file
    edited = named(scenario.combatants, ship)
    roster = edited[0].ship.origin.path
    has_twins = len(edited) < sum(
        other.ship.origin.path == roster and other.ship.name == edited[0].ship.name for other in scenario.combatants
    )
    is_editable = roster and roster.suffix.lower() == ".toml" and not has_twins and COUNT not in stats
    return roster if roster and is_editable else scenario.file
