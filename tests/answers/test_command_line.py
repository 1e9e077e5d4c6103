import os
import re
import select
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path

import pytest

import simulator as sim
from simulator.model.rules.house_rules import RULINGS
from tests.terminal import answer, navalsim

CASES = Path(__file__).parents[1] / "cases"


def test_run_gives_the_documented_json():
    result = answer("run", "Sloop", "Galleon", "-n", 500, "--seed", 7)
    assert (result["ruleset"], result["seed"], result["engagements"]) == ("station", 7, 500)
    assert [side["name"] for side in result["sides"]] == ["Sloop", "Galleon"]
    assert sum(side["wins"] for side in result["sides"]) + result["draws"] == sum(result["endings"].values()) == 500
    for side in result["sides"]:
        assert side["win_rate_ci"][0] < side["win_rate"] == side["wins"] / 500 < side["win_rate_ci"][1]
    assert 1 <= result["rounds"]["median"] <= result["rounds"]["p90"]
    assert isinstance(result["notes"], list)


def test_run_shows_its_figures_and_what_lies_behind_them():
    done = navalsim(
        "run", "Sloop", "Brig", "--captains", "kite", "ram", "--rule", "arc=60", "-n", 300, "--seed", 5, "--details"
    )
    wins = sim.run(sim.duel("Sloop", "Brig", captains=("kite", "ram")).set({"rules.arc": 60}), 300, 5).sides.wins[0]
    assert re.search(rf"Sloop +{wins / 3:.0f}% \([\d.]+ to [\d.]+\)", done.out)
    for words in ("Median", "90th percentile", "Dealt", "Taken", "Seed 5", "kite for Sloop", "station: arc=60."):
        assert words in done.out
    assert "Ramming, which the station rules do not have" in done.out


def test_a_drawn_seed_is_shown_and_gives_the_same_run_again():
    first = answer("run", "Sloop", "Galleon", "-n", 200)
    assert answer("run", "Sloop", "Galleon", "-n", 200, "--seed", first["seed"]) == first


def test_an_option_overrides_a_file_only_when_given():
    plain = answer("run", CASES / "gun_duel.toml", "-n", 10)
    assert (plain["ruleset"], plain["captains"]["Anvil"]) == ("station", "hold")
    changed = answer("run", CASES / "gun_duel.toml", "-n", 10, "--ruleset", "momentum", "--captains", "ram", "kite")
    assert (changed["ruleset"], changed["captains"]) == ("momentum", {"Anvil": "ram", "Hammer": "kite"})


def test_captains_may_come_before_the_match_and_be_one_for_each_of_three_sides():
    assert answer("run", "--captains", "kite", "ram", "Sloop", "Brig", "-n", 5)["captains"]["Brig"] == "ram"
    three = Path(__file__).parents[2] / "examples" / "three_sides.toml"
    captains = answer("run", "--captains", "hold", "random", "hold", three, "-n", 5)["captains"]
    assert list(captains.values()) == ["hold", "random", "random", "hold"]


def test_fights_that_carpenters_make_endless_are_said_to_stall():
    out = navalsim("run", "SRD Galley", "SRD Warship", "--roster", CASES / "srd_ships.toml", "-n", 100).out
    assert re.match("Fights stall: .* repairs keep up with the damage: .*SRD Galley's crew of 80", out)


def test_a_replay_shows_dice_that_add_up():
    out = navalsim("replay", CASES / "gun_duel.toml", "--seed", 3, "--engagement", 4).out
    attacks = re.findall(r"d20 \[(\d+)\] \+ (\d+) = (\d+) against AC", out)
    hits = re.findall(r"Damage \dd\d+ \[([\d, ]+)\]: (\d+), leaving", out)
    assert len(attacks) > len(hits) > 3
    assert all(int(roll) + int(bonus) == int(total) for roll, bonus, total in attacks)
    assert all(sum(map(int, faces.split(","))) == int(damage) for faces, damage in hits)


@pytest.mark.parametrize("ruleset", ["station", "momentum"])
@pytest.mark.parametrize("captains", [("boarder", "ram"), ("random", "random")])
def test_every_event_has_a_line_of_its_own(ruleset, captains):
    for enemy in ("Stormcaller", "Leviathan"):
        for engagement in range(15):
            replay = sim.replay(sim.duel("Corsair", enemy, ruleset=ruleset, captains=captains), 1, engagement)
            assert len([line for line in str(replay).splitlines() if line.startswith("  ")]) == len(replay.log)


def test_compare_sets_the_two_runs_side_by_side():
    options = ("Sloop", "Galleon", "-n", 300, "--seed", 2, "--set", "Sloop.station.hull=90", "--set", "Sloop.ac=+1")
    both = answer("compare", *options)
    for ruleset, hull in (("momentum", 200), ("station", 90)):
        assert both[ruleset]["sides"] == answer("run", *options, "--ruleset", ruleset)["sides"]
        assert both[ruleset]["ships"][0]["full_hull"] == hull


@pytest.mark.slow
@pytest.mark.parametrize("command", ["run", "league", "compare", "audit"])
def test_an_answer_says_what_was_changed(command):
    arguments = (command, "Sloop", "Brig", "-n", 20, "--set", "Sloop.ac=19", "--set", "distance=3", "--rule", "arc=60")
    assert "Changed: Sloop.ac=19, distance=3." in navalsim(*arguments).out
    assert answer(*arguments)["set"] == {"Sloop.ac": "19", "distance": "3"}


@pytest.mark.parametrize(
    ("change", "only"),
    [("Sloop.turn_circle=0", "momentum"), ("rules.pivot_at_rest=false", "momentum"), ("wind=60", "station")],
)
@pytest.mark.parametrize("ruleset", ["station", "momentum"])
def test_a_change_that_the_ruleset_ignores_is_pointed_out(change, only, ruleset):
    done = navalsim("run", "Sloop", "Brig", "-n", 20, "--set", change, "--ruleset", ruleset)
    assert ("changes nothing" in done.err) == (ruleset != only)


def test_the_lists_name_all_that_there_is_to_choose():
    assert all(name in navalsim("rules").out for name in RULINGS)
    assert all(name in navalsim("captains").out for name in ("broadside", "ram", "kite", "random", "hold"))
    assert "Galleon" in navalsim("ships").out
    assert "Heavy Cannon" in navalsim("ships", "galleon").out
    assert answer("ships", "--roster", CASES / "srd_ships.toml")["ships"][-1]["hands"] == 80


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["run", "Slop", "Galleon"], 'Did you mean "Sloop"'),
        (["run", "Sloop"], "two ship names"),
        (["run", "Bomb", "Ketch", "Sloop"], "in quotes"),
        (["run", "absent.toml"], "absent.toml"),
        (["run", "Sloop", "Galleon", "-n", "0"], "n = 0"),
        (["run", "Sloop", "Galleon", "--seed", "-1"], "seed = -1"),
        (["run", "Sloop", "Galleon", "--jobs", "0"], "jobs = 0"),
        (["run", "Sloop", "Galleon", "--precision", "5"], "0.005"),
        (["run", "Sloop", "Galleon", "--rule", "arc"], "--rule arc=60"),
        (["run", "Sloop", "Galleon", "--rule", "arc=wide"], "whole number"),
        (["run", "Sloop", "Galleon", "--ruleset", "moment"], "momentum"),
        (["run", "Sloop", "Galleon", "--captains", "kyte", "ram"], 'Did you mean "kite"'),
        (["replay", "Sloop", "Galleon", "--engagement", "-1"], "engagement = -1"),
        (["run", "Sloop", "Galleon", "--roster", "a.csv", "--roster=b.csv"], "navalsim import"),
        (["run", "Sloop", "Galleon", "--set", "Sloop.count=0"], "no ship"),
        (["league", "Sloop"], "at least 2 ships"),
        (["ships", "Galeon"], 'Did you mean "Galleon"'),
    ],
)
def test_bad_input_exits_2_with_one_message(arguments, words):
    done = navalsim(*arguments)
    assert (done.status, done.out, done.err.count("\n")) == (2, "", 1)
    assert words in done.err


@pytest.mark.parametrize(
    ("command", "words", "unneeded"),
    [
        ("--help", "replay", "numba|pandas"),
        ("run Sloop Galleon --captains kite", "wins", "matplotlib|scipy.stats|distributed"),
    ],
)
def test_a_command_loads_no_heavy_library_that_it_does_not_need(command, words, unneeded):
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "simulator", *command.split()], capture_output=True, text=True
    )
    assert words in done.stdout
    assert not re.search(rf"\| +({unneeded})$", done.stderr, re.MULTILINE)


@contextmanager
def endless_run(stderr):
    sim.run(sim.duel("Sloop", "Galleon"), n=1, seed=1)
    command = [sys.executable, "-m", "simulator", "run", "Sloop", "Galleon", "-n", "10000000000", "--captains", "ram"]

    def hear_ctrl_c():
        signal.signal(signal.SIGINT, signal.default_int_handler)

    with subprocess.Popen(command, stderr=stderr, preexec_fn=hear_ctrl_c) as process:
        try:
            yield process
        finally:
            process.kill()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl-C to one process")
def test_a_long_run_shows_progress_on_a_terminal_and_ctrl_c_stops_it():
    import termios

    screen, terminal = os.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    with endless_run(terminal) as process:
        shown, deadline = b"", time.monotonic() + 90
        while b"Fighting" not in shown and time.monotonic() < deadline:
            shown += os.read(screen, 4096) if select.select([screen], [], [], 1)[0] else b""
        assert b"Fighting" in shown
        process.send_signal(signal.SIGINT)
        assert process.wait(timeout=30) == 130
        assert b"Traceback" not in os.read(screen, 65536)
    os.close(screen)
    os.close(terminal)


def test_no_progress_is_drawn_into_a_file(monkeypatch):
    sim.run(sim.duel("Sloop", "Brig"), n=1)
    monkeypatch.setattr("simulator.runs.progress_bar.QUIET_SECONDS", 0)
    for command in ("run", "audit"):
        assert navalsim(command, "Sloop", "Brig", "-n", 300_000 if command == "run" else 100).err == ""


def test_files_are_written_even_when_nobody_reads_the_terminal(tmp_path):
    """As with `navalsim ... | head`."""
    command = [sys.executable, "-m", "simulator", "ships", "--out", tmp_path / "fleet.csv"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        process.stdout.close()
    assert len(sim.load_roster(tmp_path / "fleet.csv")) == 12


def test_the_version_is_given():
    assert navalsim("--version").out == f"navalsim {version('navalsim')}\n"
