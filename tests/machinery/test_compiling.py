"""The compiler changes no result, and a Numba that is not as expected does not stop the product."""

import importlib
import sys

import numba
import numpy as np
import pytest

from simulator.core.jit import helper
from simulator.core.jit.backend import chosen_backend
from simulator.core.jit.kernels import kernel
from simulator.core.jit.records import Constant, allot, blank
from simulator.core.jit.vectors import WIDTH, add_product, dot, filled, load, load_from, maximum, store, store_at, zeros
from simulator.engine.state.log import Log, log_values
from tests.terminal import printed

# Small enough for plain Python to plan.
PLANNED = """
from strategies.planning.tables import solved
solved.uses_disk, tables = False, solved.in_memory
changes = {"distance": 3, "max_rounds": 4}
for name in ("Sloop", "Brig"):
    changes |= {f"{name}.speed": 1, f"{name}.captain.foresight": 1}
result = sim.run(sim.duel("Sloop", "Brig", ruleset="station").set(changes), n=4, seed=1, jobs=1)
assert result.summary.shots.sum() > 0 and len(tables) > 0
print(result.ships.to_csv(), sorted(round(float(abs(table).mean()), 4) for table in tables.values()))
"""
UNPLANNED = """
scenario = sim.duel("Corsair", "Stormcaller", ruleset="momentum", captains=("random", "hold"))
print(sim.run(scenario.set({"distance": 2, "max_rounds": 5}), n=3, seed=1, jobs=1).ships.to_csv())
"""

# Three ways in which a new Numba may differ: a name is gone, a call has changed, and a call does something else.
DIFFERENT_NUMBAS = {
    "ImportError": "import numba.core.codegen\ndel numba.core.codegen.JITCodeLibrary",
    "AttributeError": "import numba.core.base\ndel numba.core.base.BaseContext.call_internal_no_propagate",
    "ArithmeticError": (
        "import numba.core.base\nnumba.core.base.BaseContext.call_internal_no_propagate = "
        "lambda self, builder, function, signature, arguments: (None, self.get_constant_null(signature.return_type))"
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize("script", [PLANNED, UNPLANNED], ids=["planned", "unplanned"])
def test_the_engine_gives_the_same_rows_with_the_compiler_off(script):
    assert printed(script, NUMBA_DISABLE_JIT="0") == printed(script, NUMBA_DISABLE_JIT="1") != ""


def test_the_installed_numba_is_as_expected():
    assert chosen_backend().failure == ""


def test_a_kernel_may_not_write_to_a_constant_record():
    class Fixed(Constant):
        only_here: int

    @kernel
    def change(record):
        record.only_here = 1

    with pytest.raises(Exception, match="may not write to a Constant"):
        numba.njit(**chosen_backend().options)(lambda record: change(record))(blank(Fixed))


@pytest.mark.slow
@pytest.mark.parametrize("failure", DIFFERENT_NUMBAS)
def test_a_numba_that_differs_is_noticed_and_kernels_are_compiled_by_ordinary_means(failure, tmp_path):
    script = """
from simulator.core.jit.backend import chosen_backend
from simulator.core.jit.kernels import entry
from simulator.core.jit.records import blank
from simulator.core.random_numbers import Stream, randrange, seed_stream
import numba
def roll(stream):
    seed_stream(stream, 1)
    return randrange(stream, 10**9)
print(chosen_backend().failure or "none", numba.njit(**chosen_backend().options)(roll)(blank(Stream)))
"""
    roll = printed(script).split()[1]
    assert printed(script, DIFFERENT_NUMBAS[failure], NUMBA_CACHE_DIR=str(tmp_path)).split() == [failure, roll]


def test_a_kernel_can_log_numbers_of_unlike_widths():
    log = blank(Log)
    allot(log, entries=1)
    log.on = True
    numba.njit(**chosen_backend().options)(lambda log: log_values(log, 1, 0, 0, 0, (300, np.int8(6))))(log)
    assert log.entries[0].values[:3].tolist() == [300, 6, 0]


def test_vectors_round_alike_compiled_and_plain():
    def weighed(rows, into):
        total = add_product(zeros(), rows[0, 0], load(rows[1]))
        store(into, add_product(total, rows[0, 1], load(rows[2])))
        return dot(load(into), load(rows[3]))

    compiled = numba.njit(weighed)
    for rows in np.random.default_rng(1).normal(size=(200, 4, WIDTH)).astype(np.float32):
        ours, theirs = np.zeros((2, WIDTH), np.float32)
        assert compiled(rows, ours) == weighed(rows, theirs) == pytest.approx(theirs @ rows[3], abs=1e-4)
        assert np.array_equal(ours, theirs)


def test_vectors_are_read_from_and_written_to_any_part_of_a_row():
    def raised(row, into):
        store_at(into, 3, maximum(load_from(row, 5), filled(np.float32(0))))

    row, (ours, theirs) = np.random.default_rng(1).normal(size=60).astype(np.float32), np.zeros((2, 60), np.float32)
    numba.njit(raised)(row, ours), raised(row, theirs)
    assert ours.tolist() == theirs.tolist() == [0] * 3 + row[5 : 5 + WIDTH].clip(0).tolist() + [0] * 9


@pytest.mark.parametrize(
    ("cached", "python", "processes"), [(0, sys.executable, 2), (1, sys.executable, 1), (0, "", 1)]
)
def test_a_second_process_helps_only_where_nothing_is_cached(cached, python, processes, tmp_path, monkeypatch):
    (tmp_path / "noting.py").write_text(
        "import os\ndef note():\n    open(os.path.join(os.path.dirname(__file__), f'{os.getpid()}.pid'), 'w').close()"
    )
    (tmp_path / ("entry.nbc" if cached else "other")).touch()
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "noting", raising=False)
    monkeypatch.setattr(sys, "executable", python)
    monkeypatch.setattr(helper.os, "cpu_count", lambda: 2)
    monkeypatch.setattr(helper, "chosen_backend", lambda: chosen_backend()._replace(cache=tmp_path))
    with helper.compiling_elsewhere(importlib.import_module("noting").note):
        pass
    assert len(list(tmp_path.glob("*.pid"))) == processes
