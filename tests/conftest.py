import matplotlib
import pytest
from hypothesis import HealthCheck, settings

from simulator.files import scenario
from simulator.runs import playbook, stored_sums, workers
from simulator.runs.foresight import chances, choices
from simulator.studies.compare import sharing
from simulator.studies.points import correction, placing, scale
from simulator.training import policies
from strategies.planning import tables
from tests.browsing import browser, new_page  # noqa: F401  (fixtures)

matplotlib.use("Agg")

# `best` takes seconds to learn each match, so a test that names no captain gets a quick one.
scenario.DEFAULT_CAPTAIN = "broadside"

# A league of priced ships rates them, which takes a minute in full. `full_ratings` is for the tests of that.
FULL_WAVES, ALL_OPPONENTS = {scale: scale.WAVES, placing: placing.WAVES}, correction.OPPONENTS
scale.WAVES, placing.WAVES, correction.OPPONENTS = (4, 4), (2, 2, 2), 3

# Between the two texts `compare` plays some 150 matches. `all_orders` is for the tests of how it shares a shift out.
PAIRS, sharing.PAIRS = sharing.PAIRS, 1

# Every replay's page has its chances, and every run's its playbook. `full_foresight` is for the tests of those.
FULL_FORESIGHT = {(chances, "BUDGET"): 4000, (chances, "FEWEST"): 20, (chances, "THROWS"): 4}
FULL_FORESIGHT |= {(playbook, "WATCHED"): 0, (playbook, "TRIED"): 0, (choices, "BUDGET"): 100_000}
for (module, name), brief in FULL_FORESIGHT.items():
    FULL_FORESIGHT[module, name] = getattr(module, name)
    setattr(module, name, brief)

# A fight that is read from the store would show nothing, and each test's ships have tables of their own.
stored_sums.sums.uses_disk = tables.solved.uses_disk = False

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--update-seeded", action="store_true", help="write the answers in tests/seeded/expected anew")


def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.suffix == ".ipynb":
            item.add_marker(pytest.mark.slow)


@pytest.fixture
def brief_learning(monkeypatch):
    """For tests of how learning works, and not of how well."""
    monkeypatch.setattr(policies, "ADAPTATION", policies.ADAPTATION._replace(iterations=2))
    monkeypatch.setattr(policies, "READAPTATION", policies.READAPTATION._replace(iterations=1))
    monkeypatch.setattr(policies, "BRIEF_ADAPTATION", policies.BRIEF_ADAPTATION._replace(iterations=1))
    for name in ("OF_A_FEW", "OF_A_FLEET"):  # so few fights must not be enough to change a stance
        monkeypatch.setattr(policies, name, getattr(policies, name)._replace(heat=1, final=2, check=16, clearly=10))
    workers.arena_for.cache_clear()
    yield
    workers.arena_for.cache_clear()


@pytest.fixture
def full_foresight(monkeypatch):
    for (module, name), value in FULL_FORESIGHT.items():
        monkeypatch.setattr(module, name, value)


@pytest.fixture
def all_orders(monkeypatch):
    monkeypatch.setattr(sharing, "PAIRS", PAIRS)


@pytest.fixture
def full_ratings(monkeypatch):
    monkeypatch.setattr(correction, "OPPONENTS", ALL_OPPONENTS)
    for module, waves in FULL_WAVES.items():
        monkeypatch.setattr(module, "WAVES", waves)


@pytest.fixture
def file(tmp_path):
    def save(name, content):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / name

    return save
