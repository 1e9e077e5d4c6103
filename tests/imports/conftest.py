import json

import pytest

from simulator.files.imports import read_ships


@pytest.fixture
def one(file):
    """The one ship of a text, or of an export."""

    def read(content, name=None):
        is_text = isinstance(content, str)
        path = file(name or ("block.md" if is_text else "export.json"), content if is_text else json.dumps(content))
        (ship,) = read_ships(path).ships
        return ship

    return read
