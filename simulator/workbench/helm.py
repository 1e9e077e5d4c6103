"""Holds the games in which a player takes the helm of one side. Each is kept in the folder, as a list of orders."""

from contextlib import suppress
from threading import Lock
from typing import Annotated, Any, Literal

from pydantic import Field, ValidationError

import simulator as sim
from simulator.common.mistakes import InputError
from simulator.model.combatant import built_in_captain
from simulator.model.fields import Block
from simulator.model.scenario import Scenario
from simulator.reports.page import as_article
from simulator.reports.viewer.fight_data import scene_of
from simulator.runs.stepping.helm import Helm, Order
from simulator.runs.stored_sums import fights_key
from simulator.runs.workers import chosen_seed
from simulator.workbench.folder import Folder, digest
from simulator.workbench.jobs import Job, quietly
from simulator.workbench.plain_words import article_in_plain_words

MOST_OPEN = 4  # games that are held in memory
Json = dict[str, Any]


class Terms(Block):
    side: str
    level: Literal["novice", "veteran", "best"] = "veteran"
    by_hand: bool = False
    seed: Annotated[int, Field(ge=0, lt=2**53)] | None = None


class _Record(Block):
    terms: Terms
    key: str = ""  # of the fight as it is played, which an edit or another version of navalsim changes
    orders: tuple[Order, ...] = ()


def _as_played(scenario: Scenario, terms: Terms) -> Scenario:
    """Returns the fight with `best` as the player's mate, and the chosen level against them. `without` still holds."""
    own = scenario.sides[scenario.side_of(terms.side)]
    cast = []
    for combatant in scenario.combatants:
        captain = built_in_captain("best" if combatant.side == own else terms.level)
        cast.append(combatant.changed({"captain": captain.model_copy(update={"without": combatant.captain.without})}))
    return scenario.model_copy(update={"combatants": tuple(cast)})


class _Game:
    def __init__(self, record: _Record, scenario: Scenario, engine: Job) -> None:
        self.terms, self.scenario, self.lock, self.engine = record.terms, scenario, Lock(), engine
        self.helm: Helm | None = None
        self.review: tuple[int, str] | None = None  # after so many orders
        self.job = Job(lambda: self._prepare(record.orders), engine).start()

    def _prepare(self, orders: tuple[Order, ...]) -> None:
        helm = Helm(self.scenario, self.terms.seed, self.terms.side, self.terms.by_hand)
        for order in orders:
            helm.give(order)
        self.helm = helm
        self._review()

    def _review(self) -> None:
        if (helm := self.helm) and helm.fight.is_over:
            self.review = len(helm.orders), article_in_plain_words(as_article(helm.fight.replay())[1])

    def after_an_order(self) -> None:
        self.job.cancel()
        self.review = None
        if self.helm and self.helm.fight.is_over:
            self.job = Job(self._review, self.engine).start()

    def for_page(self) -> Json:
        shown: Json = {"terms": self.terms.model_dump()}
        if not (helm := self.helm):
            return shown | {"job": self.job.for_page()}
        fight, is_reviewed = helm.fight, self.review and self.review[0] == len(helm.orders)
        shown |= {"orders": len(helm.orders), "round": fight.round, "scene": scene_of(fight.so_far())}
        shown["chances"] = [chance._asdict() for chance in fight.chances().values()]
        if not fight.is_over:
            return shown | {"asked": helm.asked()}
        end = {"winner": fight.winner, "review": self.review and is_reviewed and self.review[1]}
        return shown | {"end": end} | ({} if is_reviewed else {"job": self.job.for_page()})


class Games:
    def __init__(self, folder: Folder, engine: Job) -> None:
        self.folder, self.engine, self.lock, self.open = folder, engine, Lock(), dict[str, _Game]()

    def state(self, name: str) -> Json:
        """Returns the file's game, or nothing if it has none."""
        if not (record := self._recall(name)):
            return {}
        try:
            game = self._game(name, record)
        except InputError as mistake:
            return {"terms": record.terms.model_dump(), "halted": str(mistake)}
        with game.lock, quietly():
            return game.for_page()

    def start(self, name: str, terms: Terms) -> Json:
        terms = terms.model_copy(update={"seed": chosen_seed(terms.seed)})
        self._keep(name, _Record(terms=terms, key=fights_key(self._scenario(name, terms))))
        self._drop(name)
        return self.state(name)

    def end(self, name: str) -> Json:
        self._drop(name)
        self.folder.keep(self._place(name), None)
        return {}

    def order(self, name: str, after: int, order: Order | None) -> Json:
        """Gives an order, or with None takes the last one back. One from a page that is behind is passed over."""
        record = self._recall(name)
        if record and (game := self._game(name, record)).helm:
            with game.lock, quietly():
                if after == len(game.helm.orders):
                    game.helm.give(order) if order else game.helm.take_back()
                    game.after_an_order()
                    self._keep(name, record.model_copy(update={"orders": tuple(game.helm.orders)}))
        return self.state(name)

    def position(self, name: str) -> Scenario:
        """Returns the game's position, under the captains that the file names."""
        record = self._recall(name)
        if not record or not (helm := self._game(name, record).helm):
            raise InputError("No game is under way.")
        with self.folder.confined():
            own = sim.load_scenario(self.folder.path(name)).combatants
        position = helm.fight.position()
        cast = (c.changed({"captain": was.captain}) for c, was in zip(position.combatants, own, strict=True))
        return position.model_copy(update={"combatants": tuple(cast)})

    def follow(self, moved: dict[str, str]) -> None:
        for old, new in moved.items():
            if record := self._recall(old):
                self._keep(new, record)
                self.end(old)

    def close(self) -> None:
        for name in list(self.open):
            self._drop(name)

    def _game(self, name: str, record: _Record) -> _Game:
        scenario = self._scenario(name, record.terms)
        if fights_key(scenario) != record.key:
            raise InputError("The fight, or navalsim, has changed since this game began. Undo that, or start again.")
        with self.lock:
            game = self.open.pop(name) if name in self.open else _Game(record, scenario, self.engine)
            self.open[name] = game
            oldest = list(self.open)[:-MOST_OPEN]
        for each in oldest:
            self._drop(each)
        return game

    def _scenario(self, name: str, terms: Terms) -> Scenario:
        with self.folder.confined():
            return _as_played(sim.load_scenario(self.folder.path(name)), terms)

    def _drop(self, name: str) -> None:
        with suppress(KeyError):
            self.open.pop(name).job.cancel()

    def _place(self, name: str) -> str:
        return f"games/{digest(self.folder.path(name).as_posix().encode())}"

    def _recall(self, name: str) -> _Record | None:
        with suppress(ValidationError):
            return _Record.model_validate(self.folder.recall(self._place(name)))
        return None

    def _keep(self, name: str, record: _Record) -> None:
        self.folder.keep(self._place(name), record.model_dump(mode="json"))
