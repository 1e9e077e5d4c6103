"""A character's turn, slots, boons and reactions; recharge; and surprise: P10 to P14 and E7."""

import pytest

import simulator as sim
from tests.random_characters import BLESS, DODGE, SECOND_WIND, SHIELD, WORD
from tests.staging import (
    HOPELESS,
    SEED,
    SURE,
    actions,
    blow,
    both_rulesets,
    creature,
    dice,
    events,
    faces,
    gun,
    hand,
    hero,
    logs,
    pick,
    player,
    sequels,
    ship,
    some,
    stage,
    turns,
    values,
)

DART = blow("1", to_hit="always", name="Dart", range=300)
JAB = blow("1", name="Jab", range=300)


def still(name, at, *crew, **keys):
    """A ship that cannot move or be hurt, so that her people fight each other's."""
    plain = {"captain": "broadside", "speed": 0, "damage_threshold": 1000}
    return ship(name, at, crew=list(crew), **plain | keys)


def red(*attacks, **keys):
    """One hand, who acts first."""
    return still("Red", (0, 0), hand("Rex", **{"hp": 1000, "initiative": SURE, "attack": list(attacks)} | keys))


def blue(*crew, **keys):
    return still("Blue", (2, 0), *crew or [hand(hp=1000)], **keys)


def names(log, *kinds):
    return [event.get("name", event["event"]) for event in log if event["event"] in kinds]


@both_rulesets
def test_p10_a_turn_has_an_action_a_surge_and_a_bonus_action(ruleset):
    fighter = red(JAB, JAB | {"name": "Kick", "action": "bonus"}, attacks=2, surges=2)
    taken = [
        names(turn, "strike", "surge", "bonus_action")
        for turn in turns(events(stage(ruleset, fighter, blue(), rounds=5), 1), "Red")
    ]
    plain, surging = (
        ["Jab", "Jab", "bonus_action", "Kick"],
        ["Jab", "Jab", "surge", "Jab", "Jab", "bonus_action", "Kick"],
    )
    assert taken == [plain, plain, surging, surging, plain]


@both_rulesets
@pytest.mark.parametrize(("level", "cast"), [(1, ["Jab"]), (0, ["Jab", "Kick"])])
def test_p10_a_levelled_bonus_spell_shares_its_turn_only_with_a_cantrip(ruleset, level, cast):
    caster = red(JAB | {"level": level}, JAB | {"name": "Kick", "action": "bonus", "level": 1}, slots=[9])
    assert names(events(stage(ruleset, caster, blue()), 1), "strike") == cast


@both_rulesets
def test_p10_a_surge_works_no_second_gun(ruleset):
    gunboat = still("Red", (0, 0), hand(surges=9, attack=[JAB]), weapon=[gun("2000", count=2)])
    log = events(stage(ruleset, gunboat, blue(hull=1_000_000), rounds=4), 3)
    assert {len(pick(turn, "attack")) for turn in turns(log, "Red")} == {1}
    assert {turn[1]["event"] for turn in sequels(log, "surge")} == {"strike"}


def test_p10_one_who_acts_alone_is_offered_a_surge_only_after_the_action():
    crew = still("Red", (0, 0), hand(), hero(attack=[JAB], surges=1))
    for acts in (True, False):
        fight, moments = sim.Fight(stage("momentum", crew, blue()), SEED, "Red"), set()
        while not fight.is_over:
            moments.add(fight.moment)
            fight.choose(fight.options()[0 if acts and fight.moment == "use_hand" else -1])
        assert ("surge" in moments) == acts


@both_rulesets
def test_p10_once_a_turn_dice_join_only_the_first_hit(ruleset):
    rogue = red(JAB | {"to_hit": 0}, attacks=3, surges=9, once_a_turn="2d6")
    hits = [pick(turn, "strike", hit=True) for turn in turns(events(stage(ruleset, rogue, blue(), rounds=4)), "Red")]
    assert values([own[0] | {"once": dice(own[0], "once_a_turn")} for own in hits if own], "once") == {"2d6", "4d6"}
    assert {dice(later, "once_a_turn") for own in hits for later in own[1:]} == {""}


def test_p10_once_a_turn_dice_can_break_a_stalemate():
    eel = creature("Blue", (2, 0), speed=0, damage_threshold=5)
    for once, is_stalemate in (("0", True), ("2d6", False)):
        (log,) = logs(stage("station", red(JAB, once_a_turn=once), eel), 1)
        assert (log[-1]["name"] == "stalemate") == is_stalemate


def test_p10_the_dice_of_a_swing_wait_for_a_hit_in_the_bonus_action():
    attacks = [blow("5", to_hit=HOPELESS), blow("1", name="Kick", action="bonus")]
    boarder = still("Red", (0, 0), hand(), hero(hp=1000, athletics=SURE, attack=attacks))
    fight = sim.Fight(stage("momentum", boarder, still("Blue", (1, 0), hand(hp=1000))), SEED, "Red")
    fight.play(lambda fight: fight.options()[0])
    assert names(fight.log, "swing", "strike")[:3] == ["swing", "Blow", "Kick"]
    assert [dice(each, "swing") for each in pick(fight.log, "strike", actor="Red")] == ["", "1d4"]


@both_rulesets
def test_p10_second_wind_heals_only_its_owner(ruleset):
    crew = player("Ann", hp=30, heal=[SECOND_WIND]), player("Ben", hp=4)
    fights = logs(stage(ruleset, red(DART | {"damage": "4"}), blue(*crew), rounds=8))
    log = [event for own in fights for event in own]
    assert some(log, "fall", hand="Ben")
    assert values(some(log, "heal"), "hand", "target_hand") == {("Ann", "Ann")}
    assert max(len(pick(own, "heal")) for own in fights) == 1


@both_rulesets
def test_p10_a_healer_raises_a_friend_with_a_bonus_action_and_still_fires(ruleset):
    crew = player("Ann", hp=1000, slots=[4], heal=[WORD], attack=[JAB]), player("Ben", hp=4)
    log = events(stage(ruleset, red(DART | {"damage": "4"}), blue(*crew), rounds=3))
    rescues = [turn for turn in turns(log, "Blue") if pick(turn, "rise")]
    assert {tuple(names(turn, "bonus_action", "heal", "strike")) for turn in rescues} == {
        ("bonus_action", "Word", "Jab")
    }


@both_rulesets
def test_p11_a_spell_spends_the_lowest_slot_that_fits_and_gains_nothing_by_it(ruleset):
    mage = red(DART | {"level": 2, "damage": "7"}, slots=[4, 1, 0, 2])
    log = events(stage(ruleset, mage, blue(), rounds=6), 1)
    assert [event["slot"] for event in pick(log, "strike")] == [2, 4, 4]
    assert values(pick(log, "wound"), "wound") == {7}


@both_rulesets
@pytest.mark.parametrize(("keys", "slots"), [({}, [1]), ({"rolls": 3}, [1, None, None])])
def test_p11_a_spell_makes_its_own_rolls_for_one_slot(ruleset, keys, slots):
    log = events(stage(ruleset, red(JAB | {"level": 1} | keys, attacks=2, slots=[1]), blue(), rounds=2), 1)
    assert [event.get("slot") for event in pick(log, "strike")] == slots


def blessed(ruleset, attack, *, rounds, hp=1000, con=0, lasts=2):
    """Blue has a priest with one boon, for the whole crew, and two gunners."""
    priest = hand("Priest", hp=hp, saves={"con": con}, slots=[1], boon=[BLESS | {"rounds": lasts, "targets": 4}])
    crew = hand("Captain", hp=1000, initiative=SURE), priest, hand(count=2, hp=1000, station="gunner")
    armed = blue(*crew, weapon=[gun("2000", count=2)])
    archers = hand(count=2, initiative=HOPELESS, attack=[attack])
    target = still("Red", (0, 0), archers, hero(initiative=HOPELESS, attack=[attack]), hull=1_000_000)
    return stage(ruleset, target, armed, rounds=rounds, rules={"repairs": False})


@both_rulesets
def test_p12_a_boon_joins_shots_and_saves_until_its_rounds_are_up(ruleset):
    spell = {"name": "Gust", "damage": "1", "save_dc": 30, "targets": 4, "range": 300}
    for log in logs(blessed(ruleset, spell, rounds=4, con=SURE), 3):
        start, end = log.index(*some(log, "boon")), log.index(*some(log, "boon_ends", cause="time"))
        assert log[end]["round"] == log[start]["round"] + 2
        assert len(pick(log, "boon_on")) == 4
        for part, due in ((log[start:end], "1d4"), (log[end:], "")):
            assert {dice(event, "boon") for event in some(part, "attack") + some(part, "check", name="spell_save")} == {
                due
            }


@both_rulesets
@pytest.mark.parametrize(("damage", "dc"), [("3", 10), ("45", 22)])
def test_p12_a_wounded_caster_saves_to_keep_the_boon(ruleset, damage, dc):
    log = events(blessed(ruleset, DART | {"damage": damage}, rounds=6, con=dc - 12, lasts=10))
    checks = sequels(log, "check", name="concentration")
    assert values([own[0] for own in checks], "dc", "hand") == {(dc, "Priest")}
    ends = {(own[0]["success"], bool(pick(own[1:2], "boon_ends", cause="concentration"))) for own in checks}
    assert ends == {(True, False), (False, True)}


@both_rulesets
def test_p12_a_boon_ends_when_its_caster_falls(ruleset):
    log = events(blessed(ruleset, DART, rounds=6, hp=1, lasts=10))
    assert values([own[1] for own in sequels(log, "fall")], "event", "cause") == {("boon_ends", "fall")}


@both_rulesets
def test_p12_a_boon_runs_out_before_any_shipmate_takes_a_bonus_action(ruleset):
    kicker = hand("Kicker", attack=[JAB | {"action": "bonus"}])
    priest = hand("Priest", slots=[1], boon=[BLESS | {"rounds": 1}])
    fight = sim.Fight(stage(ruleset, red(JAB), blue(kicker, priest), rounds=2), SEED, "Blue")
    fight.play(
        lambda fight: next(
            (
                o
                for o in fight.options()
                if o.kind in ("boon", "strike") and (o.kind == "boon" or fight.moment == "bonus_action")
            ),
            fight.options()[-1],
        )
    )
    assert names(turns(fight.log, "Blue")[1], "boon_ends", "bonus_action") == ["Bless", "bonus_action"]


@both_rulesets
def test_p12_a_reaction_raises_ac_only_to_make_a_miss_and_until_the_next_turn(ruleset):
    mage = hand(hp=1000, ac=10, slots=[9], reaction=[SHIELD])
    log = events(stage(ruleset, red(JAB | {"to_hit": 0}, attacks=3), blue(mage), rounds=3))
    assert values(some(log, "reaction"), "slot") == {1}
    for turn in turns(log, "Red"):
        is_up = False
        for strike in pick(turn, "strike"):
            is_up |= 10 <= strike["total"] < 15
            assert (strike["ac"], strike["hit"]) == (15 if is_up else 10, strike["total"] >= 15)
        assert len(pick(turn, "reaction")) == is_up


@both_rulesets
def test_p12_one_blow_a_round_is_halved_and_resistance_halves_again(ruleset):
    rogue = hand(hp=1000, resists=["fire"], reaction=[SHIELD | {"level": 0}, DODGE])
    flames = DART | {"damage": "11", "damage_type": "fire", "rolls": 2}
    log = events(stage(ruleset, red(flames), blue(rogue), rounds=2), 1)
    assert [event["wound"] for event in pick(log, "wound")] == [2, 5, 2, 5]
    assert names(log, "reaction") == ["Dodge", "Dodge"]


@both_rulesets
def test_p12_no_reaction_answers_a_spell_that_is_saved_against(ruleset):
    spell = {"name": "Gust", "damage": "8", "save_dc": 30, "range": 300}
    log = events(stage(ruleset, red(spell), blue(hand(hp=1000, reaction=[DODGE]))), 1)
    assert (values(pick(log, "wound"), "wound"), pick(log, "reaction")) == ({8}, [])


@pytest.mark.parametrize(("boards", "caught"), [(False, 5), (True, 3)])
def test_p13_a_spell_in_a_melee_catches_half_and_no_friend(boards, caught):
    blast = {"name": "Blast", "damage": "1", "save_dc": 30, "targets": 5, "range": 300}
    crew = hand("Mage", hp=1000, attack=[blast]), hero(hp=1000, athletics=SURE)
    fight = sim.Fight(stage("momentum", still("Red", (0, 0), *crew), still("Blue", (1, 0), hand(count=8))), SEED, "Red")
    wanted = ("strike", "swing") if boards else ("strike",)
    fight.play(lambda fight: next((o for o in fight.options() if o.kind in wanted), fight.options()[-1]))
    assert [check["actor"] for check in pick(fight.log, "check", name="spell_save")] == ["Blue"] * caught


@both_rulesets
def test_p14_a_spent_weapon_waits_for_its_die(ruleset):
    wyrm = creature(
        "Red",
        siege=True,
        captain="broadside",
        weapon=[{"name": "Breath", "damage": "3", "range": 9, "to_hit": 5, "recharge": 5}],
    )
    for log in logs(stage(ruleset, wyrm, blue(damage_threshold=0), rounds=8), 5):
        first, *later = turns(log, "Red")
        assert names(first, "recharge", "attack") == ["attack"]
        for turn in later:
            (roll,) = pick(turn, "recharge")
            assert roll["success"] == (faces(roll, "chance")[0] >= 5) == bool(pick(turn, "attack"))


@both_rulesets
def test_p14_a_hull_fails_the_save_and_a_creature_saves_for_half(ruleset):
    breath = {"name": "Breath", "damage": "11", "range": 9, "save_dc": 11}
    wyrm = creature("Red", siege=True, captain="broadside", weapon=[breath])
    at_hull = events(stage(ruleset, wyrm, blue(damage_threshold=0, ac=30, dex_mod=SURE)))
    assert (values(some(at_hull, "attack"), "damage", "roll"), pick(at_hull, "check", hand=None)) == ({(11, None)}, [])
    saves = sequels(events(stage(ruleset, wyrm, creature("Blue", (2, 0)))), "check", name="weapon_save")
    assert {(save["success"], shot["damage"]) for save, shot, *_ in saves} == {(True, 5), (False, 11)}


@both_rulesets
def test_e7_a_surprised_ship_only_drifts_or_coasts_in_the_first_round(ruleset):
    crew = [
        hand(count=4, station="lookout"),
        hand(count=4),
        hero(attack=[JAB, JAB | {"name": "Kick", "action": "bonus"}]),
    ]
    caught = ship("Red", captain="broadside", crew=crew, weapon=[gun(range=9)], anchored=False, momentum=3)
    for log in logs(stage(ruleset, caught | {"surprised": True}, blue(damage_threshold=0), rounds=2), 3):
        first, second = ([event for event in log if event["round"] == number] for number in (1, 2))
        assert actions(first, "Red") == pick(first, "push", actor="Red") == []
        assert values(some(first, "step", actor="Red"), "cause") == {"drift" if ruleset == "station" else "coast"}
        assert some(second, "attack", actor="Red") and not pick(second, "surprised")


@both_rulesets
def test_e7_a_surprised_creature_lies_still_and_a_latecomer_loses_its_own_first_turn(ruleset):
    eel = creature("Red", captain="broadside", weapon=[blow(range=1)], siege=True, arrives=2) | {"surprised": True}
    (log,) = logs(stage(ruleset, eel, blue(damage_threshold=0), rounds=3), 1)
    lost, following = turns(log, "Red")
    assert [event["event"] for event in lost] == ["turn", "surprised"]
    assert some(following, "attack") and some(following, "step")


@both_rulesets
@pytest.mark.parametrize(("initiative", "wound"), [(SURE, 8), (HOPELESS, 4)])
def test_e7_the_surprised_react_only_once_their_lost_turn_has_passed(ruleset, initiative, wound):
    caught = blue(hand(hp=1000, reaction=[DODGE])) | {"surprised": True}
    log = events(stage(ruleset, red(DART | {"damage": "8"}, initiative=initiative), caught, rounds=2), 1)
    assert [event["wound"] for event in pick(log, "wound")] == [wound, 4]
