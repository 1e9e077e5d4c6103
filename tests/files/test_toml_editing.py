"""An edit to TOML text changes that value and nothing else."""

import re
from functools import reduce
from operator import getitem
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from simulator.common.mistakes import InputError
from simulator.files.toml_file import toml_data
from simulator.files.writing import toml_editing
from simulator.files.writing.toml_editing import Edit

ROOT = Path(__file__).parents[2]
SAMPLES = [path.read_text("utf-8") for path in sorted((ROOT / "examples").rglob("*.toml"))]
TEXT = """# About the file.
[[ship]]  # first
name = "A"
hull = 10  # by eye
# cost = 5

# The flagship.
[[combatant]]
ship = "A"

# About B.
[[ship]]
name = "B"
weapon = [
    { name = "Gun", count = 2 },  # two
]
"""


def edited(text, edits):
    return toml_editing.edited(text, Path("my.toml"), edits)


@pytest.mark.parametrize(
    ("path", "value", "old", "new"),
    [
        (("ship", 0, "hull"), 12, "hull = 10", "hull = 12"),
        (("ship", 0, "hull"), None, "hull = 10  # by", "# by"),
        (
            ("ship", 0, "hull"),
            [{"a": 1}],
            "hull = 10  # by eye\n# cost = 5\n",
            "# by eye\n\n[[ship.hull]]\na = 1\n# cost = 5\n",
        ),
        (("ship", 0, "ac"), 12, "# cost = 5\n", "ac = 12\n# cost = 5\n"),
        (("ship", 1, "weapon", 0, "count"), 3, "count = 2", "count = 3"),
        (("ship", 0, "momentum", "hull"), 50, "# cost = 5\n", "\n[ship.momentum]\nhull = 50\n# cost = 5\n"),
        (("combatant", 1), {"ship": "B"}, 'ship = "A"\n', 'ship = "A"\n\n[[combatant]]\nship = "B"\n'),
        (("ship", 0), None, '[[ship]]  # first\nname = "A"\nhull = 10  # by eye\n', ""),
        (
            ("ship", 1, "weapon"),
            [{"name": "Bow"}, {"name": "Gun"}],
            '{ name = "Gun", count = 2 }',
            '{ name = "Bow" },\n    { name = "Gun" }',
        ),
        (("ruleset",), "station", "file.\n", 'file.\nruleset = "station"\n\n'),
        (("ship", 1), None, TEXT[TEXT.index("\n# About B") :], ""),
    ],
)
def test_every_other_line_stays_where_it_is(path, value, old, new):
    assert edited(TEXT, [Edit(path, value)]) == TEXT.replace(old, new)


def test_a_path_that_leads_nowhere_is_refused():
    with pytest.raises(InputError, match=r"ship\.7\.ac: cannot be changed"):
        edited(TEXT, [Edit(("ship", 7, "ac"), 1)])


def paths_in(data, path=()):
    for key, value in data.items() if isinstance(data, dict) else enumerate(data) if isinstance(data, list) else ():
        yield (*path, key)
        yield from paths_in(value, (*path, key))


BLOCK = {"name": 'The "Ω" #1', "effect": [{"on": "hit", "if": ["fire"]}]}


@settings(max_examples=150)
@given(st.sampled_from(SAMPLES), st.data())
def test_any_edit_that_a_form_can_make_is_made(text, data):
    for _ in range(3):
        path = data.draw(st.sampled_from(list(paths_in(before := toml_data(text, Path("my.toml"))))))
        old = reduce(getitem, path, before)
        if isinstance(old, dict):
            key, value = data.draw(st.sampled_from([("new", 1), ("shot", [BLOCK]), ("station", {"weapon": [BLOCK]})]))
            path = (*path, key)
        elif isinstance(old, list) and old and isinstance(old[0], dict):
            path, value = (*path, len(old)), BLOCK
        else:
            value = data.draw(st.sampled_from([7, "a\nb", [1, 2], *[[BLOCK]] * (path[-1] == "crew")]))
        comments, text = re.findall(r"# [A-Za-z].*", text), edited(text, [Edit(path, value)])
        assert reduce(getitem, path, toml_data(text, Path("my.toml"))) == value
        assert re.findall(r"# [A-Za-z].*", text) == comments
