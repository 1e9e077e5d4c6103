"""Updates the files that name a file which is being changed, or asks the user if their meaning would change."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import count
from pathlib import Path
from typing import Literal, NamedTuple

from simulator.common.mistakes import InputError
from simulator.files.kinds import Kind, kind_of
from simulator.files.links import STOCK_WORD, blocks_of, is_stock, links_in, named_from
from simulator.files.roster import stock_fleet
from simulator.files.toml_file import Keys, toml_data
from simulator.files.writing.toml_editing import Edit, rewritten
from simulator.model.fields import same_name
from simulator.workbench.editing.merging import is_akin
from simulator.workbench.editing.references import edited_with_references, rename_in_brief
from simulator.workbench.editing.switching import switched
from simulator.workbench.editing.transaction import Transaction
from simulator.workbench.folder import title_of

Choice = Literal["keep", "change"]  # whether the other fights keep the ships that they have


class NeedsChoice(Exception):
    """An edit would change what other files mean, so the user must say whether it should."""

    def __init__(self, sentences: list[str], can_keep: bool) -> None:
        self.sentences, self.can_keep = sentences, can_keep


class _Upset(NamedTuple):
    sentence: str
    mend: list[Edit] | None  # the edits that keep the file's meaning, if any can


class Dependents:
    def __init__(self, transaction: Transaction, edited: list[str]) -> None:
        """Finds the files that name a changed file, less those that the user has `edited`, which are as meant."""
        self.transaction, self.folder, changed = transaction, transaction.folder, set(transaction.rewritten)
        self.names = [
            file["name"]
            for file in self.folder.listing()
            if changed & set(file["links"]) and file["name"] not in edited
        ]
        self._parsed: dict[bytes | None, Keys] = {}

    def follow_file(self, old: str, new: str) -> None:
        def repoint(name: str, keys: Keys) -> None:
            for block, key in links_in(keys):
                if self.folder.linked(name, block[key]) == old:
                    block[key] = named_from(Path(name).parent, Path(new))

        for name in self.names:
            self.transaction.amend(name, partial(rewritten, path=Path(name), change=partial(repoint, name)))
        self.names = []

    def follow(self) -> None:
        """Updates the fights and briefs for each ship that was renamed, and for a ruleset whose base has changed."""
        for changed in self.transaction.rewritten:
            before, after = self._keys(changed, is_before=True), self._keys(changed)
            old_base, new_base = (str(keys.get("base", "")).lower() for keys in (before, after))
            for name in self.names:
                for old, new in _renamed_ships(before, after):
                    self.transaction.amend(name, partial(self._with_ship_renamed, name, changed, old, new))
                is_its_ruleset = self.folder.linked(name, self._keys(name).get("ruleset")) == changed
                if is_its_ruleset and old_base != new_base and new_base and "combatant" in self._keys(name):
                    self.transaction.switched[name] = f"{changed} on {old_base}"
                    redraw = partial(switched, self.transaction, name, f"{changed} on {new_base}", new_base, None)
                    self.transaction.amend(name, redraw)

    def _with_ship_renamed(self, name: str, home: str, old: str, new: str, text: str) -> str:
        keys = toml_data(text, Path(name))
        if kind_of(keys) is Kind.BRIEF and self.folder.linked(name, keys.get("roster")) == home:
            return rewritten(text, Path(name), partial(rename_in_brief, old, new))
        edits = [
            Edit(("combatant", at, "ship"), new)
            for at, block in enumerate(blocks_of(keys, "combatant"))
            if same_name(str(block.get("ship")), old) and self._home(name, keys, block, is_before=True) == home
        ]
        return edited_with_references(text, Path(name), edits)

    def check(self, choice: Choice | None) -> list[str]:
        """Returns the files whose meaning changes, or raises NeedsChoice if the user has not chosen yet."""
        upsets = {name: own for name in self.names if (own := list(self._upsets(name, self._keys(name))))}
        found = [upset for own in upsets.values() for upset in own]
        can_keep = all(upset.mend is not None for upset in found)
        if found and (choice is None or (choice == "keep" and not can_keep)):
            raise NeedsChoice(list(dict.fromkeys(upset.sentence for upset in found)), can_keep)
        for name in upsets if choice == "keep" else ():
            self.transaction.amend(name, partial(self._mended, name))
        return list(upsets)

    def _mended(self, name: str, text: str) -> str:
        edits = [edit for upset in self._upsets(name, toml_data(text, Path(name))) for edit in upset.mend or ()]
        return edited_with_references(text, Path(name), edits)

    def _upsets(self, name: str, keys: Keys) -> Iterator[_Upset]:
        earlier, ships = self._keys(name, is_before=True), list(blocks_of(keys, "ship"))
        olds, blocks = blocks_of(earlier, "combatant"), blocks_of(keys, "combatant")
        for at, (old, block) in enumerate(zip(olds if len(olds) == len(blocks) else blocks, blocks, strict=True)):
            was, now = self._home(name, earlier, old, is_before=True), self._home(name, keys, block)
            if was and was != now:
                ship = str(block.get("ship"))
                change = f"sail {_whose(now, ship)} in place of" if now else "lose"
                yield _Upset(
                    f"“{title_of(name)}” would {change} {_whose(was, ship)}.", self._keeping(name, at, ship, was, ships)
                )
        for block, key in links_in(keys):
            link = self.folder.linked(name, block[key])
            if link in self.transaction.rewritten and self.transaction.content(link) is None and key != "from":
                sentence = f"“{title_of(name)}” could not be played without its {key}, “{title_of(link)}”."
                can_do_without = key == "roster" and kind_of(keys) is not Kind.BRIEF
                yield _Upset(sentence, [Edit(("roster",), None)] if can_do_without else None)

    def _keeping(self, name: str, at: int, ship: str, home: str, own_ships: list[Keys]) -> list[Edit]:
        """Returns edits that keep a combatant's ship: by naming her file or, if she is leaving it, by a copy."""
        if home == name:
            return [Edit(("combatant", at, "from"), None)]
        if home == STOCK_WORD or _ship_named(self._keys(home), ship):
            return [
                Edit(
                    ("combatant", at, "from"), home if home == STOCK_WORD else named_from(Path(name).parent, Path(home))
                )
            ]
        block = _ship_named(self._keys(home, is_before=True), ship) or {}
        copies = (block | {"name": f"{ship}{f' {number}' * (number > 1)}"} for number in count(1))
        copy = next(own for own in copies if _ship_named({"ship": own_ships}, own["name"]) in (None, own))
        edits = [] if copy in own_ships else [Edit(("ship", len(own_ships)), copy)]
        own_ships += [copy] * bool(edits)
        return [*edits, Edit(("combatant", at, "from"), None), Edit(("combatant", at, "ship"), copy["name"])]

    def _home(self, name: str, keys: Keys, block: Keys, is_before: bool = False) -> str | None:
        """Returns where a combatant's ship is found, as `load_scenario` seeks her: a file, the stock fleet or None."""
        ship = str(block.get("ship"))
        if "from" not in block and _ship_named(keys, ship):
            return name
        for place in [block["from"]] if "from" in block else filter(None, [keys.get("roster"), STOCK_WORD]):
            if is_stock(place):
                return STOCK_WORD if ship in stock_fleet() else None
            if not (file := self.folder.linked(name, place) or "").lower().endswith(".toml"):
                return str(place)  # of a kind that the workbench never changes
            if _ship_named(self._keys(file, is_before), ship):
                return file
        return None

    def _keys(self, name: str, is_before: bool = False) -> Keys:
        """Returns a file's values, or none if it is missing or is not TOML."""
        with suppress(InputError):
            if (content := self.transaction.content(name, is_before)) not in self._parsed:
                self._parsed[content] = toml_data(self.transaction.saved_text(name, is_before) or "", Path(name))
            return self._parsed[content]
        return {}


def _ship_named(keys: Keys, name: str) -> Keys | None:
    return next((block for block in blocks_of(keys, "ship") if same_name(str(block.get("name")), name)), None)


def _renamed_ships(before: Keys, after: Keys) -> list[tuple[str, str]]:
    """Returns each renamed ship's old and new name, by comparing the files, since a draft may save many edits."""
    gone, new = (
        [ship for ship in blocks_of(one, "ship") if not _ship_named(other, str(ship.get("name")))]
        for one, other in ((before, after), (after, before))
    )
    pairs = zip(gone, new, strict=False) if len(gone) == len(new) else ()
    return [(str(old.get("name")), str(now.get("name"))) for old, now in pairs if is_akin(old, now)]


def _whose(home: str, ship: str) -> str:
    return f"the stock {ship}" if home == STOCK_WORD else f"the {ship} from “{title_of(home)}”"
