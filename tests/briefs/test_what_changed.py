"""`league --against` lists the edits between two rosters, and what each match-up gains by them."""

import pytest

import simulator as sim
from tests.briefs.fleets import roster
from tests.staging import SEED
from tests.terminal import answer, navalsim

OLD = {"Wren": 30, "Tern": 40, "Eagle": 45}


def test_an_edit_shifts_its_own_duels_by_the_difference_of_two_leagues(file):
    old, new = (
        file("old.toml", roster(**OLD)),
        file("new.toml", roster(**OLD | {"Wren": {"hull": 50, "damage": "3d10"}})),
    )
    found, before, after = (
        answer("league", "--roster", *files, "-n", 2000, "--seed", SEED)
        for files in ((new, "--against", old), [old], [new])
    )
    assert found["edits"] == [
        {"ship": "Wren", "key": "hull", "before": 30, "after": 50},
        {"ship": "Wren", "key": "Gun.damage", "before": "3d8", "after": "3d10"},
    ]
    assert found["matchups"] == after["matchups"]
    assert [ship["name"] for ship in found["ships"]] == list(OLD) != [ship["name"] for ship in after["ships"]]
    for shift, was, now in zip(found["shifts"], before["matchups"], after["matchups"], strict=True):
        assert (shift["ship"], shift["opponent"]) == (now["ship"], now["opponent"])
        assert shift["delta"] == pytest.approx(now["score"] - was["score"])
        assert shift["rounds_delta"] == pytest.approx(now["rounds"] - was["rounds"])
        is_touched = "Wren" in (shift["ship"], shift["opponent"])
        assert (shift["delta_ci"][0] * shift["delta_ci"][1] > 0) if is_touched else shift["delta_ci"] == [0, 0]
    assert "Wren's hull went from 30 to 50" in found["verdict"]


def test_ships_that_came_and_went_and_values_that_are_not_played_are_listed(file):
    old = sim.load_roster(file("old.toml", roster(**OLD)))
    changes = {"Tern.cost": 900, "Tern.crew": 7, "Wren.momentum.hull": 99, "Wren.weapon": []}
    new = sim.load_roster(file("new.toml", roster(Tern=40, Wren=30, Skua=20))).set(changes)
    found = sim.league(roster=new, against=old, n=100, seed=SEED)
    assert found.edits.to_numpy().tolist() == [
        ["Tern", "cost", None, 900],
        ["Tern", "crew", 5, 7],
        ["Wren", "Gun", "present", None],
        ["Wren", "momentum.hull", 30, 99],
    ]
    assert "Skua is new; Eagle is gone" in found.verdict
    assert set(found.shifts.ship) == {"Tern", "Wren"}
    assert "Tern against Wren" in str(found)


def test_no_change_is_said_and_strangers_are_refused(file):
    old = file("old.toml", roster(**OLD))
    assert "Nothing has changed" in navalsim("league", "--roster", old, "--against", old, "-n", 100).out
    assert "fewer than two of these ships" in navalsim("league", "--against", old).err
    with pytest.raises(sim.InputError, match="not played against"):
        sim.league(roster=old, n=10).shifts.head()


def test_learning_captains_give_a_paired_shift(file, brief_learning):
    old, new = (file(f"{hull}.toml", roster(Wren=hull, Tern=40)) for hull in (40, 46))
    shift = sim.league(roster=new, against=old, captains="best", n=2000, seed=SEED).shifts.iloc[0]
    assert 0 < shift.delta_low < shift.delta_high < shift.delta_low + 0.06
