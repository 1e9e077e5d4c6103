"""A field that is added to a ship, a fight or a plan cannot be forgotten in its packing, its reset or a cache key."""

import ast
import copy
from functools import reduce
from operator import getitem

import numpy as np
import pytest

from simulator.common.mistakes import keys_of
from simulator.core.cancellation import Cancellation
from simulator.core.jit.records import allot, array, blank
from simulator.core.protocol.summary import RulesSummary, Vessel
from simulator.engine.arena import Arena
from simulator.engine.play.start import begin_engagement
from simulator.engine.setup.packing import pack_world
from simulator.engine.setup.summarising import summarise
from simulator.model.people.crew import Crew, Saves
from simulator.model.people.skills import Attack, Boon, Heal, Reaction, Technique
from simulator.model.ship import Design
from simulator.model.weapon import Shot, Weapon
from simulator.runs.stored_sums import fights_key
from strategies.memory_pool import sized_for
from strategies.planning import fingerprints, planner
from strategies.planning.matchup import Matchup
from strategies.planning.plans import Plan, Plans
from strategies.planning.value_iteration import Duel, PositionCosts, Resolution, Rewards
from tests.machinery.test_snapshots import first_of_each
from tests.staging import RULESETS, both_rulesets, effect, goal, gun, player, rock, ship, stage
from tests.terminal import ROOT

SHARP = effect("attack", to_hit="+1", name="Sharp")
PARTS = {
    Design: (),
    Weapon: ("weapon", 0),
    Shot: ("weapon", 0, "shot", 0),
    Crew: ("crew", 0),
    Attack: ("crew", 0, "attack", 0),
    Technique: ("crew", 0, "technique", 0),
    Heal: ("crew", 0, "heal", 0),
    Boon: ("crew", 0, "boon", 0),
    Reaction: ("crew", 0, "reaction", 0),
    Saves: ("crew", 0, "saves"),
}
ADEPT = {
    "count": 3,
    "energy": 5,
    "attack": [{"damage": "1d6", "save_dc": 12, "range": 30}, {"name": "Axe"}],
    "heal": [{"amount": "1d4"}],
    "boon": [{"dice": "1d4"}],
    "reaction": [{"ac": 2}],
    "slots": [2],
    "saves": {},
}
# A key whose next whole number will not do has another value here.
OTHER = {
    "size": "large", "kind": "creature", "scale": "ship", "damage": "3d8", "facing": "bow", "damage_type": "psychic",
    "station": "gunner", "haki": "1d4", "traits": ["devil fruit"], "save": "con", "amount": "2d4", "absorbs": "1d6",
    "rank": "new world", "effect": [SHARP], "weapon": [], "crew": [{}], "shot": [], "attack": [], "technique": [],
    "heal": [], "range": 9, (Weapon, "kind"): "cannon", (Technique, "kind"): "wind",
    "min_range": 2, (Shot, "facing"): "port", "recharge": 5, "saves": {"wis": 7}, "resists": ["fire"],
    "slots": [3], "slots_rest": "short", "rest": "short", "level": 1, "action": "bonus", "boon": [], "reaction": [],
    "hit_dice": "2d8",
}  # fmt: skip
# A key that is allowed only with other changes has them here: those to both ships, and those to the second.
BESIDE = {
    (Weapon, "save"): ({"save_dc": 12}, {}),
    (Attack, "rolls"): ({"save_dc": None}, {}),
    (Reaction, "halves"): ({}, {"ac": 0}),
}
# No fight depends on these. A load has its weapon's number of guns, and only the weapon's own kind launches people.
UNPLAYED = {"name", "about", "cost", (Shot, "count"), (Shot, "kind")}


def packed(ruleset, block):
    """All that the engine and the captains are told of a ship, and the key under which its fights are stored."""
    scenario = stage(ruleset, ship("Red", **block), ship("Blue", (3, 0), weapon=[gun()]))
    world, summary = pack_world(scenario), blank(RulesSummary)
    summarise(summary, scenario)
    return world.fixed.designs[:1].tobytes() + summary.vessels[:1].tobytes(), fights_key(scenario)


def variants(model, key):
    """Pairs of ships that differ only in this key."""
    for technique in ({"kind": "infuse", "damage": "1d6"}, {"kind": "barrier"}, {"kind": "wind"}):
        for more in ({}, {"kind": "creature", "crew": None}) if model is Design else ({},):
            mounted = {"to_hit": 3} if more else {"facing": ["port", "starboard"], "shot": [{"name": "Chain"}]}
            weapon = {"name": "Gun", "damage": "1d6", "range": 4, "count": 2} | mounted
            before = {"weapon": [weapon], "crew": [ADEPT | {"technique": [technique | {"name": "Art"}]}]} | more
            before, (to_both, to_the_second) = copy.deepcopy(before), BESIDE.get((model, key), ({}, {}))
            reduce(getitem, PARTS[model], before).update(to_both)
            part = reduce(getitem, PARTS[model], after := copy.deepcopy(before))
            part.update(to_the_second)
            now = part.get(key, model.model_fields[keys_of(model)[key]].default)
            number = (
                not now
                if isinstance(now, bool)
                else 11 + now * (key != "length") - 9 * (key == "length")
                if isinstance(now, int)
                else 7
            )
            part[key] = OTHER.get((model, key), OTHER.get(key, number))
            if (model, key) == (Design, "kind") and more:
                before |= {"kind": "ship", "weapon": [gun()]}
            yield ({key: value for key, value in block.items() if value is not None} for block in (before, after))


@pytest.mark.parametrize(
    ("model", "key"), [(model, key) for model in PARTS for key in keys_of(model) if not {key, (model, key)} & UNPLAYED]
)
def test_each_key_of_a_ship_reaches_the_engine_and_the_key_of_stored_fights(model, key):
    for ruleset in RULESETS:
        for pair in variants(model, key):
            try:
                (records, stored), (other_records, other_stored) = (packed(ruleset, block) for block in pair)
            except ValueError:
                continue
            if records != other_records and stored != other_stored:
                return
    pytest.fail("no value of it changes both what is packed and that key")


# These are packed once, count on across engagements, or are written before they are read.
NOT_RESET = """
clock turn order initiative next_free idle held index side entry player disturbed lost_as struck_in acted helped
inspired load loaded newly_readied hangs_back owner caster technique successes failures busy_in
bonus_in bonus_job cast_in was_quick hit_in reacted_in boon_rounds
"""


def test_each_field_of_a_fight_is_reset_as_an_engagement_begins():
    crew = [player(heal=[{"amount": "1"}])]
    ships = ship("Red", weapon=[gun()], crew=crew), ship("Blue", (3, 0), weapon=[gun()])
    arena = Arena(stage("station", *ships, obstacles=[rock((0, 9))], goal=[goal("Red", "survive", round=1)]))

    def begun(stale):
        world = pack_world(arena.scenario)
        fight = [*first_of_each(world.base["fight"], "fight"), *first_of_each(world.fight.ships[:1], "ship")]
        fields = {p: v for p, v in fight if not {*p.split(".")} & {"ships", *NOT_RESET.split()}}
        for value in fields.values():
            value[:] = stale
        with np.errstate(over="ignore"):
            begin_engagement(world, arena.plans, sized_for(arena.plans), 1, 0)
        return {path: value.item() for path, value in fields.items()}

    assert len(clean := begun(0)) > 70
    assert begun(1) == clean


@both_rulesets
def test_a_table_is_solved_from_its_fingerprint_alone(ruleset):
    raking = effect("attack", "into stern", damage="x2", name="Raking")
    ships = ship("Red", weapon=[gun(facing="port")], effect=[raking], ram=True), ship("Blue", (3, 0), weapon=[gun()])
    plans, bare = Arena(stage(ruleset, *ships)).plans, blank(Plans)
    allot(bare, matchups=2, vantages=len(plans.vantages))
    allot(bare.summary, vessels=2)
    bare.vantages[:] = plans.vantages
    # These follow from the grid and the list of moves, or say where the rest is.
    for name in (*fingerprints.OF_THE_RULES, "grid", "frame", "spin", "moves", "first_move", "moves_end"):
        bare.summary[name] = plans.summary[name]
    for name in (*fingerprints.OF_A_HULL, "design"):
        array(bare.summary.vessels)[name][:2] = array(plans.summary.vessels)[name][:2]
    for name in (*fingerprints.OF_GUNS, "first_vantage", "distances"):
        array(bare.matchups)[name][:2] = array(plans.matchups)[name][:2]
    rewards, costs = Rewards(1, 0.5, 0.2, 0.1), PositionCosts(3, 0.1, 0.1, 0.1)
    whole, solved = (
        Duel(each, 0, 1, Resolution(8, 3), Cancellation()).solve((rewards, rewards), costs, 3) for each in (plans, bare)
    )
    assert whole.std() > 0
    assert np.array_equal(whole, solved)


# These follow from fields that are in a key, or are read only for a choice that is not cached.
BESIDE_THE_KEYS = """
combatants vessels side wind grid frame moves move_count first_move moves_end move_ends number pairing table
goals goal_count rocks rock_count grounding stopped_by
"""


def test_each_field_that_a_choice_of_move_reads_is_in_its_key():
    keyed = {*fingerprints.OF_THE_RULES, *fingerprints.OF_A_HULL, *fingerprints.OF_GUNS, *fingerprints.OF_A_CHOICE}
    fields = {name for record in (RulesSummary, Vessel, Matchup, Plan) for name in record.__annotations__}
    trees = (ast.parse(path.read_text("utf-8")) for path in (ROOT / "strategies" / "movement").glob("*.py"))
    read = {node.attr for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Attribute)}
    assert (read & fields) - keyed - set(planner.OF_A_MOVE) == set(BESIDE_THE_KEYS.split())
