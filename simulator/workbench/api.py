"""Defines what the page can ask for. Each method is one address, and its parameters are the request's JSON."""

from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

import simulator as sim
from simulator.common.mistakes import InputError
from simulator.core import limits
from simulator.files.fight_terms import captains_files
from simulator.files.imports.characters import read_characters
from simulator.files.roster import Roster
from simulator.files.writing.crew_editing import take_aboard
from simulator.files.writing.saved_text import SavedText
from simulator.files.writing.scenario_writing import write_scenario
from simulator.files.writing.toml_editing import Edit
from simulator.model.fields import RULESETS
from simulator.runs.stepping.helm import Order
from simulator.workbench.answers import Answers
from simulator.workbench.catalogue import catalogue
from simulator.workbench.editing.dependents import Choice
from simulator.workbench.editing.editor import Editor
from simulator.workbench.folder import Folder, title_of
from simulator.workbench.helm import Games, Terms
from simulator.workbench.jobs import compiling, quietly
from simulator.workbench.odds import OddsBoard
from simulator.workbench.plain_words import in_plain_words
from simulator.workbench.questions import Question
from simulator.workbench.shown import deleted_files, document, history_in_words, next_steps, version_of
from simulator.workbench.views import ship_card

Edits = Annotated[list[Edit], Field(max_length=2000)]
Json = dict[str, Any]


class Api:
    def __init__(self) -> None:
        self.folder, engine = Folder(), compiling()
        self.editor = Editor(self.folder)
        self.games = Games(self.folder, engine)
        self.board, self.answers = OddsBoard(self.folder, engine), Answers(self.folder, self.editor, engine)

    def catalogue(self) -> Json:
        return catalogue() | {"folder": self.folder.root.name}

    def state(self, about: str | None, shown: dict[str, str]) -> Json:
        """Returns the folder's files, the answers on one file's screen, and each shown file that has a new version."""
        with self.editor.transaction() as now:
            files, history = self.folder.listing(), self.editor.history
            versions = {name: version_of(now, name, files) for name in shown}
            docs = [document(now, name, version) for name, version in versions.items() if version != shown[name]]
            of_history = next_steps(history) | {"deleted": deleted_files(history)}
            conflicts, self.editor.conflicts = self.editor.conflicts, []
        answers = self.answers.listing(about) if about else []
        return {"files": files, "docs": docs, "history": of_history, "conflicts": conflicts, "answers": answers}

    def history(self) -> list[Json]:
        with self.editor.lock:
            return history_in_words(self.editor.history)

    def create(self, title: str, text: str, edits: Edits) -> Json:
        return self.editor.create(title, text, edits)

    def edit(
        self, name: str, base: str, edits: Edits, text: str | None = None, words: str = "", choice: Choice | None = None
    ) -> Json:
        return self.editor.edit(name, base, text, edits, words, choice)

    def delete(self, name: str, choice: Choice | None = None) -> Json:
        return self.editor.delete(name, choice)

    def rename(self, name: str, title: str) -> Json:
        return self._with_answers_following(self.editor.rename(name, title))

    def step(self, is_back: bool, choice: Choice | None = None) -> Json:
        return self._with_answers_following(self.editor.step(is_back, choice))

    def repeat(self, number: int, is_back: bool, choice: Choice | None = None) -> Json:
        return self._with_answers_following(self.editor.repeat(number, is_back, choice))

    def drop_draft(self, name: str) -> Json:
        return self.editor.drop_draft(name)

    def _with_answers_following(self, reply: Json) -> Json:
        self.answers.follow(reply.get("moved", {}))
        self.games.follow(reply.get("moved", {}))
        return reply

    def odds(self, name: str, seed: int) -> Json:
        return self.board.odds(name, seed)

    def ask(self, question: Question) -> Json:
        return {"number": self.answers.ask(question)}

    def article(self, number: str) -> Json:
        return self.answers.article(number)

    def apply(self, number: str, position: int, choice: Choice | None = None) -> Json:
        return self.answers.apply(number, position, choice)

    def cancel(self, number: str) -> None:
        self.answers.cancel(number)

    def forget(self, number: str) -> None:
        self.answers.forget(number)

    def game(self, name: str) -> Json:
        return self.games.state(name)

    def start_game(self, name: str, terms: Terms) -> Json:
        return self.games.start(name, terms)

    def give_order(self, name: str, after: int, order: Order | None) -> Json:
        return self.games.order(name, after, order)

    def end_game(self, name: str) -> Json:
        return self.games.end(name)

    def fork(self, name: str, seed: int | None = None, engagement: int = 0, round: int = 1) -> Json:
        """Saves a position as a new fight: as a round of a replay begins or, with no seed, that of the file's game."""
        with self.folder.confined() as confinement, quietly():
            path = self.folder.path(name)
            replay = None if seed is None else sim.replay(sim.load_scenario(path), seed, engagement)
            position = replay.position(round) if replay else self.games.position(name)
            new = self.folder.path(self.folder.free_name(f"{title_of(name)}, round {position.round}"))
            write_scenario(position, new, True, files=captains_files(path, position))
            text = SavedText(confinement.written.popitem()[1], new).text
        return self.editor.create(title_of(new.as_posix()), text)

    def ships_read_from(self, name: str, content: bytes) -> Json:
        """Returns the ships, or else the characters, in a dropped or pasted file, which is never put on disk."""
        name = "".join(filter(str.isprintable, Path(name.replace("\\", "/")).name))[-100:]
        if not Path(name).suffix:
            raise InputError(f"{name}: its name has no ending, such as .csv or .txt, to say what it holds.")
        with self.folder.confined({name: content}):
            try:
                return _offered(sim.import_ships(name).roster)
            except InputError:
                if not (characters := read_characters(Path(name))):
                    raise
        return {"characters": [{"block": each.keys, "remark": each.remark} for each in characters]}

    def enlist(self, ship: Json, entries: Annotated[list[Json], Field(max_length=limits.PLAYERS)]) -> list[Json]:
        """Returns the edits, from the ship's own block, that put these crew entries aboard her."""
        take_aboard(ship, entries)
        tables = [([], ship), *(([ruleset], ship.get(ruleset, {})) for ruleset in RULESETS)]
        return [{"path": [*path, "crew"], "value": table["crew"]} for path, table in tables if "crew" in table]

    def close(self) -> None:
        self.board.close()
        self.answers.close()
        self.games.close()


def _offered(roster: Roster) -> Json:
    ships = [ship_card(ship) | {"lines": ship.origin.lines} for ship in roster.values()]
    return {"ships": ships, "remarks": list(map(in_plain_words, roster.remarks))}


# These calls take JSON. An upload and a saved page have addresses of their own.
CALLS = (
    Api.catalogue, Api.state, Api.history, Api.create, Api.edit, Api.delete, Api.rename, Api.step, Api.repeat,
    Api.drop_draft, Api.odds, Api.ask, Api.article, Api.apply, Api.cancel, Api.forget,
    Api.game, Api.start_game, Api.give_order, Api.end_game, Api.fork, Api.enlist,
)  # fmt: skip
