"""What a captain learns depends on the match alone, and answers allow for its noise. Learning is brief here."""

import html

import numpy as np
import pytest

import simulator as sim
from simulator.core import store
from simulator.core.cancellation import Cancellation
from simulator.core.jit.records import blank, layout
from simulator.engine.arena import Arena
from simulator.engine.play.rows import Outcome
from simulator.engine.state.endings import End
from simulator.files.roster import stock_fleet
from simulator.model.combatant import DEFAULT_CAPTAIN
from simulator.results.statistics import paired
from simulator.runs import policy_learning, workers
from simulator.training import policies
from simulator.training.match import as_learned, roles_in
from simulator.training.self_play import side_by_side
from simulator.training.stance_trials import OF_A_FLEET, with_best_stances
from strategies.levers import LESS, MORE, SETTINGS, USUAL, Lever
from strategies.network import Activity, Network, activate, output
from strategies.planning.plans import between
from strategies.policy.training import Trainee, judge, leaning, untrained
from strategies.rollout_buffer import Sample
from tests.terminal import answer, navalsim

pytestmark = pytest.mark.usefixtures("brief_learning")


@pytest.fixture
def forget(tmp_path, monkeypatch):
    """Gives the test an empty store of its own, and a way to empty it again."""
    monkeypatch.setattr(store, "cache_folder", lambda: tmp_path)

    def clear(disk_too=True):
        policies.learned.in_memory.clear()
        workers.arena_for.cache_clear()
        for path in tmp_path.rglob("*.npz") if disk_too else ():
            path.unlink()

    clear()
    return clear


def duel(first="Sloop", second="Galleon", **setting):
    return sim.duel(first, second, **{"captains": "best"} | setting)


def learned(scenario, threads=1):
    with side_by_side(Cancellation(), threads) as executor:
        return policies.policies_for(scenario, executor).swapaxes(0, 1)


@pytest.mark.slow
def test_it_is_the_default_in_every_command(monkeypatch, file):
    monkeypatch.setattr("simulator.files.scenario.DEFAULT_CAPTAIN", DEFAULT_CAPTAIN)
    match = file("match.toml", "".join(f'[[combatant]]\nside = "{s}"\nship = "{s}"\n' for s in ("Sloop", "Galleon")))
    for arguments in (("run", match, "-n", 10), ("replay", "Sloop", "Galleon")):
        assert answer(*arguments)["captains"] == {"Sloop": "best", "Galleon": "best"}
    assert answer("league", "Sloop", "Galleon", "-n", 10)["captains"] == "best"


def test_the_rows_are_the_same_on_any_number_of_workers(forget):
    one = sim.run(duel(), n=300, seed=1, jobs=1).ships
    forget()
    assert one.equals(sim.run(duel(), n=300, seed=1, jobs=3).ships)


def test_names_order_and_the_enemys_captain_change_nothing_that_is_learned(forget):
    sloop, galleon = learned(duel())
    forget()
    renamed = duel("Galleon", "Sloop", captains=("kite", "best")).set({"Sloop.cost": 1, "Sloop.name": "Ark"})
    assert np.array_equal(learned(renamed), [galleon, sloop])
    assert not np.array_equal(sloop, galleon)


def test_twins_learn_one_policy():
    first, second = learned(duel("Sloop", "Sloop"))
    assert np.array_equal(first, second)
    assert not np.array_equal(first, first[::-1])


def test_like_ships_are_alike_whatever_they_and_their_parts_are_called():
    sloop = stock_fleet()["Sloop"]
    ships = [sloop.changed({"name": f"S{n}", "cost": n, "momentum": {}, "station": {}}) for n in range(6)]
    cast = [{"name": s.name, "side": "AB"[n % 2], "ship": s, "captain": "best"} for n, s in enumerate(ships)]
    fleets = duel().changed({"combatant": cast}).set({"S0.Chaser.name": "Long Tom", "S1.Sailor.name": "Tar"})
    assert roles_in(as_learned(fleets).match) == [list(range(6))]
    stances = [workers.arena_for(s, Cancellation()).plans.captain_plans[0].stances for s in (fleets, duel())]
    assert stances[0] == stances[1]


def test_a_study_of_twins_does_not_depend_on_which_is_changed():
    twins = duel("Sloop", "Sloop")
    one, other = (as_learned(twins.learned_from(twins).set({f"Sloop {n}.ac": 16})) for n in (1, 2))
    assert (one.base, one.match, one.order) == (other.base, other.match, other.order[::-1])


def test_nothing_is_carried_over_from_the_other_ruleset():
    assert as_learned(duel().learned_from(duel()).set({"ruleset": "momentum"})) == as_learned(duel(ruleset="momentum"))


def test_worth_gives_no_rate_of_exchange_that_its_interval_does_not_bear_out():
    worth = sim.worth(duel(captains="broadside"), n=4000, seed=1)
    assert "AC is worth" in worth.verdict
    worth.changes["in_hull_low"] = -1.0
    assert "AC is worth" not in worth.verdict


@pytest.mark.slow
def test_a_long_wait_is_announced_at_once(forget, monkeypatch):
    monkeypatch.setattr(policy_learning, "A_LONG_WAIT", 1)

    def stop(warning):
        raise InterruptedError(warning)

    with sim.Context(warn=stop), pytest.raises(InterruptedError, match="120 matches to learn"):
        sim.sweep(duel(), {"Sloop.hull": "1:120"}, n=1, seed=1, jobs=2)


def test_what_is_stored_is_used_and_a_damaged_store_changes_nothing(forget, tmp_path, monkeypatch):
    first = learned(duel())
    forget(disk_too=False)
    with monkeypatch.context() as patch:
        patch.setattr(policies, "teach", None)
        assert np.array_equal(learned(duel()), first)
    for damage in (
        lambda data: data[: len(data) // 2],
        lambda data: data[:5000] + bytes(40) + data[5040:],
        lambda _: b"",
    ):
        for path in tmp_path.rglob("*.npz"):
            path.write_bytes(damage(path.read_bytes()))
        forget(disk_too=False)
        assert np.array_equal(learned(duel()), first)


def test_a_studys_base_is_a_plain_run_and_no_change_makes_no_difference():
    sweep = sim.sweep(duel(), {"Sloop.tier": [0, 3], "Sloop.hull": [60, 66]}, n=400, seed=1)
    assert sweep.points.win_rate[0] == sim.run(duel(), n=400, seed=1).sides.win_rate[0]
    assert sweep.points.loc[2, ["delta", "delta_low", "delta_high"]].tolist() == [0, 0, 0]
    dice = paired(sweep.trials[1].points(0) - sweep.trials[0].points(0))
    assert sweep.points.delta_low[1] <= dice.low < dice.high <= sweep.points.delta_high[1]


def test_a_variant_in_a_study_adapts_only_if_it_is_far_from_the_base(forget, monkeypatch):
    base = duel().learned_from(duel())
    learned(base)
    near, far = base.set({"Sloop.ac": "+1"}), base.set({"Sloop.hull": 300, "Sloop.speed": 2})
    monkeypatch.setattr(policies, "teach", None)
    assert np.array_equal(learned(near), learned(base))
    assert learned(far.learned_from(base, adapts=False)).shape == learned(duel("Brig").learned_from(None, False)).shape
    for variant in (far, base.set({"Sloop.Chaser.count": "+1"}), base.set({"Sloop.Chaser.range": "+1"})):
        with pytest.raises(TypeError):
            learned(variant)


@pytest.mark.slow
def test_a_fleet_takes_a_stance_that_does_better_than_its_own_and_twins_stay_alike():
    def after_running_away(*ships):
        arena = Arena(duel(*ships).set({f"{c.name}.count": 5 for c in duel(*ships).combatants}))
        running = leaning(arena.untrained(), [6] * 10)
        with side_by_side(Cancellation(), 1) as executor:
            return arena, running, with_best_stances(arena, running, OF_A_FLEET, 1, executor)

    arena, running, chosen = after_running_away("Galleon", "Bomb Ketch")
    arena.set_policies(np.r_[chosen[:5], running[5:]])
    wins = (arena.play(1, 0, 100).outcomes[:, 0] == 0).sum()
    arena.set_policies(running)
    assert wins > (arena.play(1, 0, 100).outcomes[:, 0] == 0).sum() + 20
    _, running, chosen = after_running_away("Galleon", "Galleon")
    assert (chosen == chosen[0]).all() and not np.array_equal(chosen, running)


def test_an_adaptation_that_does_worse_is_not_kept(forget, monkeypatch):
    def never_steers(arena, start, *_):
        spoiled = start.copy()
        spoiled.view(layout(Network))["bias"][..., Lever.HELM * SETTINGS + LESS] = 100
        return spoiled

    monkeypatch.setattr(policies, "teach", never_steers)
    assert np.array_equal(learned(duel()), learned(duel().learned_from(None, adapts=False)))


@pytest.mark.parametrize("level", ["novice", "veteran"])
def test_each_level_uses_what_best_learned_and_has_a_file(level, file):
    assert np.array_equal(learned(duel(captains=level)), learned(duel()))
    written = sim.load_doctrine(file(f"{level}.toml", navalsim("captains", level).out))
    assert written == duel(captains=level).combatants[0].captain == duel().combatants[0].captain.at_level(level)


def test_a_run_gives_each_level_as_a_run_at_that_level_would():
    result = sim.run(duel(), 300, 1)
    assert result.levels.level.unique().tolist() == ["novice", "veteran", "best"]
    for level, rows in result.levels.groupby("level"):
        assert rows.wins.tolist() == sim.run(duel(captains=level), 300, 1).sides.wins.tolist()
    assert [row["wins"] for row in result.to_dict()["levels"]] == result.levels.wins.tolist()
    assert sim.run(duel(captains="kite"), 10, 1).to_dict()["levels"] == []


@pytest.mark.parametrize("captain", ["best", "boarder", "random"])
def test_it_goes_without_boarding_when_told_to(captain):
    match = duel("Corsair", captains=(captain, "hold"), changes={"distance": 3})
    for without, crosses in (("push", True), ("boarding", False)):
        orders = sim.run(match.set({"Corsair.captain.without": without}), 300, 1).orders
        assert ("cross" in set(orders.query("name == 'Corsair'").order)) == crosses


def test_it_goes_without_breaking_off_when_told_to():
    stances = [phase.name for phase in duel().combatants[0].captain.course]
    plans = workers.arena_for(duel().set({"Sloop.captain.without": "breaking off"}), Cancellation()).plans
    assert [plans.captain_plans[ship].stances >> stances.index("breaking off") & 1 for ship in (0, 1)] == [0, 1]
    runner = duel(captains="kite").set({"Sloop.captain.range": "away"})
    assert sim.run(runner, 200, 1).draw_rate.low > 0.5
    assert sim.run(runner.set({"Sloop.captain.without": "breaking off"}), 200, 1).draw_rate.high < 0.5


@pytest.mark.parametrize(
    ("ruleset", "has_ram", "rams"), [("station", False, False), ("station", True, True), ("momentum", False, True)]
)
def test_under_station_it_seeks_a_ram_only_in_a_ship_built_for_it(ruleset, has_ram, rams):
    unarmed = {"Ironbeak.ram": has_ram, "Ironbeak.Bow Gun.count": 0}
    arena = workers.arena_for(duel("Ironbeak", "Galleon", ruleset=ruleset).set(unarmed), Cancellation())
    assert bool(between(arena.plans, 0, 1).ram) == rams
    assert stock_fleet()["Ironbeak"].under(ruleset).ram


def test_setting_a_weight_gives_broadside_that_weight():
    captain = duel().set({"Sloop.captain.without": "push", "Sloop.captain.caution": 2}).combatants[0].captain
    assert (captain.manner, captain.caution, captain.without) == ("plan", 2, ("push",))
    assert captain.name == "broadside (caution = 2)"


def test_it_goes_without_a_station_when_told_to():
    result = sim.run(duel().set({"Sloop.captain.without": "carpenter, lookout, push, anchor"}), 300, 1)
    for orders in (result.orders, result.by_level["novice"].orders):
        given = orders.groupby("name").order.agg(set)
        assert {"repair", "lookout", "push"} <= given["Galleon"]
        assert not {"repair", "lookout", "push", "winch"} & given["Sloop"]


def test_a_learning_doctrine_of_ones_own_keeps_its_keys_and_its_bans(file):
    own = file("own.toml", 'manner = "learn"\nrange = "close"\nboarding_odds = "never"')
    match = duel("Corsair", captains=(own, "best")).set({"Corsair.captain.patience": 15})
    assert match.combatants[0].captain.learns
    assert "cross" not in set(sim.run(match, 1000, 1).orders.query("name == 'Corsair'").order)


def test_its_doctrine_file_plays_as_it_does_and_takes_no_until(file):
    text = navalsim("captains", "best").out
    assert np.array_equal(learned(duel(captains=file("mine.toml", text))), learned(duel()))
    with pytest.raises(sim.InputError, match="chooses among its phases itself"):
        sim.load_doctrine(file("bad.toml", text + 'until = "round 3"\n'))


@pytest.mark.slow
@pytest.mark.parametrize(
    "command",
    [
        "run Sloop Galleon --all-captains",
        "balance Sloop Galleon --vary hull",
        "train Sloop Galleon --generations 1",
        "balance --roster ROSTER",
        "compare --roster ROSTER",
        "worth S20 S30 --roster ROSTER",
        "audit S20 S30 --roster ROSTER",
        "encounter S30 --roster ROSTER --count 1",
        "yard YARD --finalists 2",
    ],
)
def test_every_study_answers_under_it_and_makes_its_page(command, file, tmp_path):
    gun = 'weapon = [{ name = "Gun", damage = "2d8", range = 2, facing = ["port", "starboard"] }]'
    roster = "".join(f'[[ship]]\nname = "S{hull}"\nac = 12\nhull = {hull}\nspeed = 2\n{gun}\n' for hull in (20, 30))
    yard = 'budget = 20\n[[ship]]\nname = "Punt"\ncost = 10\nac = 12\nhull = 20\nspeed = 2\nmounts = { side = 1 }\n'
    for dice in ("2d6", "2d8"):
        yard += f'[[part]]\nname = "Gun {dice}"\ncost = 10\nweapon = {{ damage = "{dice}", range = 2 }}\n'
    files = {"ROSTER": file("two.toml", roster), "YARD": file("yard.toml", yard)}
    words = [files.get(word, word) for word in command.split()]
    found = answer(*words, "--captains", "best", "-n", 200, "--seed", 1, "--report", tmp_path / "page.html")
    assert found["verdict"] in html.unescape((tmp_path / "page.html").read_text(encoding="utf-8"))


def test_in_company_a_stance_plays_alike_wherever_it_stands_in_the_doctrine():
    first, *_, last = sim.captains("best").doctrines[0].phases

    def winners(*phases):
        captain = sim.captains("best").doctrines[0].model_copy(update={"phases": phases})
        fleets = duel("Brig", "Frigate").set({"Brig.count": 2, "Frigate.count": 2, "distance": 30})
        arena = Arena(fleets.with_captains(dict.fromkeys(fleets.sides, captain)))
        arena.set_policies(leaning(arena.untrained(), [phases.index(last)] * 4))
        return arena.play(1, 0, 200).outcomes[:, 0]

    assert (winners(first, last) == winners(last, first)).mean() > 0.9


def test_its_last_stance_boards_where_admiral_would_and_is_open_to_a_ship_that_cannot():
    last, arena = len(duel().combatants[0].captain.course) - 1, Arena(duel("Corsair", captains=("best", "admiral")))
    arena.set_policies(leaning(arena.untrained(), [last] * 2))
    assert (arena.play(1, 0, 400).outcomes[:, Outcome.ENDING] == End.CAPTURED).mean() > 0.5
    assert Arena(duel().set({"rules.boarding": False})).plans.captain_plans[0].stances >> last & 1


def test_a_stalemate_needs_no_learning():
    unarmed = {f"Leviathan.{weapon}.damage": "0" for weapon in ("Jaws", "Flukes")}
    assert sim.run(duel("Leviathan", "Leviathan").set(unarmed), 10, 1).verdict.startswith("Stalemate")


def test_learning_reports_its_progress_and_can_be_cancelled(forget):
    labels = []
    with sim.Context(lambda progress: (labels.append(progress.label), context.cancel())) as context:
        workers.warm_up.cache_clear()
        with sim.Context(lambda _: None):
            workers.warm_up()
        with pytest.raises(sim.Cancelled):
            sim.run(duel(), 10, 1)
    assert labels[0] == "Learning the match"
    assert policies.iterations_left([duel()]) > 0 and policies.policies_key(duel()) not in policies.learned


def test_a_network_learns_a_rule_that_is_planted_in_its_rewards():
    """One look a fight. The anchor pays when the second input is 1, and costs as much when it is -1."""
    rng, trainee, count = np.random.default_rng(1), Trainee(untrained([0])[0], [0], 1), 4000
    for _ in range(15):
        samples, signs = np.zeros(count, layout(Sample)), rng.choice([-1, 1], count)
        samples["inputs"][:, 0], samples["inputs"][:, 1], samples["engagement"] = 1, signs, np.arange(count)
        chances = np.array([_chances(trainee.weights, sign) for sign in (-1, 1)])[(signs + 1) // 2]
        chosen = (rng.random((count, 1)) > chances.cumsum(axis=1)[:, :-1]).sum(axis=1)
        samples["levers"], samples["value"], samples["discount"] = 1 << Lever.ANCHOR, 0.5, 1
        samples["chosen"][:, 0], samples["chances"][:, 0] = chosen, chances[range(count), chosen]
        judge(samples, (rng.random(count) < 0.5 + 0.2 * signs * (chosen == MORE))[:, None] * 1.0, 0)
        trainee.learn(samples, 5e-3, 0.01)
    assert _chances(trainee.weights, 1)[MORE] > 0.9 and _chances(trainee.weights, -1)[USUAL] > 0.5


def _chances(weights, sign):
    network, activity, look = weights.view(layout(Network)).view(np.recarray)[0], blank(Activity), blank(Sample)
    look.inputs[:2] = 1, sign
    activate(network, look.inputs, activity)
    odds = np.exp([output(network, activity.hidden, Lever.ANCHOR * SETTINGS + setting) for setting in range(SETTINGS)])
    return odds / odds.sum()
