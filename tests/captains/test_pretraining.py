"""The hypernetwork, the matches that it is trained on, and the command that trains it."""

import subprocess
import sys
from random import Random

import numpy as np
import pytest

import simulator as sim
from simulator.core.cancellation import Cancellation
from simulator.core.limits import PANEL
from simulator.core.protocol.luck import Luck
from simulator.engine.arena import Arena
from simulator.training import policies
from simulator.training.pretraining import shift
from simulator.training.pretraining.__main__ import meaning, save
from simulator.training.pretraining.matches import Rivals, drawn_match
from simulator.training.self_play import Executor, play_fights
from strategies.policy.description import describe, description_of
from strategies.policy.hypernetwork import Hypernetwork, weights_file
from strategies.policy.training import WEIGHTS, judge
from tests.staging import both_rulesets, gun


def facts_of(*ships, ruleset="station"):
    return describe(Arena(sim.duel(*ships, ruleset=ruleset, captains="hold")).plans)


def test_a_description_depends_on_the_ships_and_not_on_their_order():
    sloop, galleon = facts_of("Sloop", "Galleon")
    assert facts_of("Galleon", "Sloop") == [galleon, sloop]
    assert sloop["lead in speed"] == -galleon["lead in speed"] > 0
    assert all(-1 <= value <= 1.5 for value in sloop.values())


@both_rulesets
def test_drawn_matches_are_of_every_kind(ruleset):
    lots = Random(1)
    matches = [drawn_match(lots, ruleset).scenario() for _ in range(200)]
    assert {goal.kind for match in matches for goal in match.goals} == {"reach", "survive", "escape", "sink", "capture"}
    assert max(len(match.combatants) for match in matches) >= 32
    assert any(match.obstacles for match in matches)
    assert any(match.has_effects for match in matches)
    assert any(crew.player for match in matches for design in match.designs for crew in design.crew)


def test_the_gradient_is_the_slope_of_the_offsets():
    rng = np.random.default_rng(1)
    blank = Hypernetwork.untrained(np.zeros(6), 1)
    network = Hypernetwork(*(part + rng.normal(0, 0.1, part.shape) for part in blank))
    facts, pull = rng.normal(size=(2, 6)), rng.normal(size=(2, WEIGHTS))

    def height(each):
        return sum(each.offsets(row) @ own for row, own in zip(facts, pull, strict=True))

    for name, gradient in list(network.gradient(facts, pull)._asdict().items())[1:]:
        step = rng.normal(0, 1e-7, gradient.shape)
        moved = network._replace(**{name: getattr(network, name) + step})
        assert height(moved) - height(network) == pytest.approx((gradient * step).sum(), rel=1e-3), name


@both_rulesets
def test_the_kept_weights_are_not_stale(ruleset):
    plans = Arena(sim.duel("Cutter", "Cutter", ruleset=ruleset)).plans
    for member in range(PANEL):
        with np.load(weights_file(ruleset, member)) as kept:
            assert kept["meaning"].tolist() == meaning(ruleset)
    starts = [network.offsets_for(description_of(plans)) for network in policies.trained(ruleset)]
    assert all(np.array_equal(*start) for start in starts)
    assert len({start.tobytes() for start in starts}) == PANEL


@pytest.mark.slow
def test_training_stops_and_goes_on(tmp_path):
    file = tmp_path / "weights.npz"
    small = "from simulator.training.pretraining import __main__ as m, shift; shift.POOL, shift.VISITS = 2, 6; m.main()"
    saved = []
    for _ in range(2):
        subprocess.run([sys.executable, "-c", small, "station", "1", "--file", file, "--minutes", "0"], check=True)
        with np.load(file) as kept:
            saved.append((int(kept["rounds"]), kept["shared"]))
    assert [rounds for rounds, _ in saved] == [1, 2]
    assert 0 < np.abs(saved[1][1] - saved[0][1]).max() < 0.1


@pytest.mark.slow
def test_an_exploiter_takes_the_second_side_and_only_the_first_learns(monkeypatch):
    monkeypatch.setattr(shift, "EXPLOITED_SHARE", 1)
    monkeypatch.setattr(shift, "EXPLOITED_AT", 2)
    monkeypatch.setattr(shift, "PAST_SHARE", 0)
    designs = [
        [{"name": name, "ac": 12 + len(name), "hull": 30, "speed": 3, "weapon": [gun(range=2)]}] for name in ("A", "BB")
    ]
    live, network = (
        shift._Live(Rivals({"ruleset": "station"}, designs, ["best"] * 2), Random(1)),
        policies.trained("station")[0],
    )
    before, after = (len(live.visit(network, network)) for _ in range(2))
    assert 0 < after < before


def test_a_named_captain_who_is_told_to_learn_leaves_the_samples_alone():
    arena = Arena(sim.duel("Sloop", "Brig", captains=("best", "ram")))

    def samples(learners):
        for number in learners:
            arena.set_learners([number], arena.untrained()[number], 0)
        return play_fights(arena, 1, 0, 20, Executor(Cancellation()))[0]["luck"]

    alone = samples([0])
    assert alone.any() and np.array_equal(samples([0, 1]), alone)


def test_weights_that_are_not_finite_replace_no_file(tmp_path):
    network, file = policies.trained("station")[0], tmp_path / "weights.npz"
    file.write_bytes(b"earlier")
    with pytest.raises(FloatingPointError, match="left as it was"):
        save(file, network._replace(shared=network.shared * np.nan), "station", 1)
    assert file.read_bytes() == b"earlier"


@both_rulesets
@pytest.mark.parametrize("ships", [("Corsair", "Galleon"), ("Cutter", "Leviathan")])
def test_luck_has_a_mean_of_zero_and_explains_much_of_what_follows(ruleset, ships):
    arena, fights = Arena(sim.duel(*ships, ruleset=ruleset, captains="best")), 1000
    offsets = policies.trained(ruleset)[0].offsets_for(description_of(arena.plans))
    for number, weights in enumerate(arena.untrained() + offsets):
        arena.set_learners([number], weights, 0)
    samples, rewards = play_fights(arena, 1, 0, fights, Executor(Cancellation()))
    own = samples[samples["combatant"] == 0]
    by_fight = np.array([np.bincount(own["engagement"], kind) for kind in own["luck"].T])
    assert by_fight[Luck.HULL].any()
    assert (np.abs(by_fight.mean(axis=1)) <= 4 * by_fight.std(axis=1) / fights**0.5).all()
    judge(samples, rewards, 0)
    without_luck, samples["luck"] = samples["advantage"].var(), 0
    judge(samples, rewards, 0)
    assert without_luck < samples["advantage"].var()
