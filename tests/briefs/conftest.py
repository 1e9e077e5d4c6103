import pytest

from tests.briefs.fleets import FIGHT, roster


@pytest.fixture
def brief(file):
    """Writes a brief beside a roster and a fight, and returns its path."""

    def write(text, **ships):
        file("ships.toml", roster(**ships or {"Wren": 30, "Tern": 45, "Eagle": 40}))
        file("escort.toml", FIGHT)
        return file("brief.toml", text)

    return write
