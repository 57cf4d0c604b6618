"""Each ruling of Road Rage, and each extra. Everyone has skill 11 and a sedan unless it is said."""

import json

import pytest
from rig import GUN, GUN2, P2, P, Q, Rig

from narrate.engine import events as ev

UNNAMED = {"name": None, "skill": 11}
BOXCARS = (6, 6)


def rig(*arguments, **keys):
    return Rig("road-rage", *arguments, **keys)


def gunner(**keys):
    return {"passengers": [{"guns": 11} | keys]}


def test_the_worked_example(cli):
    told = cli("run", "worked-example", "--explain").stdout
    first, second = (told.split(f"Exchange {n}:")[1].split("\n\n")[0] for n in (1, 2))
    assert [line.partition("= ")[2] for line in first.splitlines() if "| = " in line] == [
        "The rider in red: gap 20 m",
        "The rider in black: gap 30 m, damage 4/9",
        "Sammy: gap 10 m",
    ]
    assert [line.partition("= ")[2] for line in second.splitlines() if "| = " in line] == [
        "Natasha: damage 1/10",
        "The rider in red: gap 30 m, damage 3/9",
        "The rider in black: gap 40 m, damage 7/9",
        "Sammy: gap 0 m",
    ]
    assert second.count("takes 3 damage") == 2
    assert ", combat" in told.split("Exchange 3:")[1].splitlines()[0]


def test_the_eight_vehicles(cli):
    listed = json.loads(cli("list", "vehicles", "--format", "json").stdout)
    assert [(v["toughness"], v["size"], v["speed"]) for v in listed] == [
        *((4, 4, 6), (6, 8, 4), (7, 10, 3), (5, 7, 5)),
        *((9, 10, 3), (8, 11, 4), (10, 14, 2), (12, 13, 2)),
    ]


def test_sixes_are_rolled_again_and_added():
    roll = rig().play(dice={(Q, "stunt"): [(6, 2), (6,), (3,)]}).roll(Q)
    assert (roll.dice, roll.result) == (13, 24)


def test_boxcars_are_thrown_afresh_and_make_a_success_spectacular():
    chase = rig().play(dice={(Q, "stunt"): [BOXCARS, 1]})
    assert chase.roll(Q).dice == 1
    assert chase.found(ev.Attempt, actor=Q)[0].grade == "spectacular"


@pytest.mark.parametrize(("dice", "gap"), [(1, 10), (0, 20), (-1, 30)])
def test_ruling_1_the_higher_outcome_moves_the_gap_and_a_tie_holds_it(dice, gap):
    assert rig().play(0, dice)[P].gap == gap


def test_ruling_1_a_pursuer_is_lost_at_60_meters():
    chase = rig(pursuers=[{"gap": 50}]).play(1, 0)
    assert chase.found(ev.Out, actor=P, how="lost")
    assert chase.state.end.outcome == "escaped"


@pytest.mark.parametrize(
    ("dice", "damage"),
    [
        ((0, -6), (0, 4)),
        ((-3, -6), (1, 3)),
        ((-6, -3), (4, 1)),
        ((-4, -4), (2, 1)),
        ((-4, -2), (2, 0)),
    ],
)
def test_ruling_2_failure_damage(dice, damage):
    chase = rig().play(*dice)
    assert (chase[Q].damage, chase[P].damage) == damage


@pytest.mark.parametrize(("damage", "crashes"), [(8, False), (9, True)])
def test_ruling_3_a_car_crashes_at_toughness_plus_five(damage, crashes):
    assert rig(pursuers=[{"damage": damage}]).play(0, -4)[P].crashed == crashes


@pytest.mark.parametrize("dice", [[BOXCARS, -3], [-12]])
def test_ruling_3_a_dramatic_failure_crashes_any_car(dice):
    assert rig(pursuers=[{"vehicle": "armored car"}]).play(dice={(P, "stunt"): dice})[P].crashed


def test_ruling_3_only_named_occupants_are_wounded_by_a_crash():
    aboard = {"passengers": [{"name": "Cy", "toughness": 7}, {}]}
    chase = rig(pursuers=[aboard]).play(0, -14)
    assert [chase[id].wounds for id in (P, GUN, GUN2)] == [7, 5, 0]


@pytest.mark.parametrize(
    ("weapon", "damage"),
    [("pistol", 10), ("magnum", 11), ("shotgun", 13), ("rifle", 13), ("Blast", 9)],
)
def test_ruling_4_a_hit_does_outcome_plus_weapon_less_toughness(weapon, damage):
    chase = rig(pursuers=[gunner(weapon=weapon)]).play(dice={(GUN, "attack"): [1]})
    assert chase[Q].damage == 1 + damage - 6


def test_ruling_4_nobody_fires_beyond_20_meters():
    assert not rig(pursuers=[gunner()]).play(1, 0).found(ev.Strike)


@pytest.mark.parametrize(("guns", "dodge"), [(9, 11), (14, 14)])
def test_ruling_4_the_dodge_is_the_better_of_driving_and_a_gunner(guns, dodge):
    chase = rig(gunner(guns=guns), [gunner()]).play(dice={(GUN, "attack"): [-4]})
    assert chase.roll(GUN2, "attack").difficulty == dodge


def test_ruling_4_both_sides_fire_at_the_same_time():
    chase = rig(gunner(), [gunner()]).play(dice={(GUN, "attack"): [9], (GUN2, "attack"): [9]})
    assert (chase[Q].crashed, chase[P].crashed, chase.state.end.outcome) == (True, True, "escaped")


@pytest.mark.parametrize(("outcome", "out"), [(4, False), (5, True)])
def test_an_unnamed_driver_is_out_on_an_outcome_of_five(outcome, out):
    picks = {(Q, "fire"): ["fire-at-person"]}
    chase = rig(gunner(), [UNNAMED]).play(dice={(GUN, "attack"): [outcome]}, picks=picks)
    assert (chase[P].out, bool(chase[P].wounds)) == (out, out)


@pytest.mark.parametrize(("wounds", "penalty"), [(24, None), (25, -1), (29, -1), (30, -2)])
def test_wounds_impair(wounds, penalty):
    assert rig({"wounds": wounds}).play().modifiers(Q).get("wounds") == penalty


@pytest.mark.parametrize(("wounds", "out"), [(29, False), (30, True)])
def test_a_named_driver_is_out_at_35_wounds(wounds, out):
    chase = rig({"wounds": wounds, "skill": 14}, [gunner(guns=12 + (wounds < 30)) | {"skill": 16}])
    assert chase.play(picks={(P, "fire"): ["fire-at-person"]})[Q].down == out


def actions(chase):
    return [roll.actor for roll in chase.found(ev.Roll, purpose="ram")]


MISSES = {(id, "ram"): [-1] * 9 for id in (Q, P, P2)}


def test_ruling_5_initiative_counts_down_in_threes():
    dice = MISSES | {(Q, "initiative"): [2], (P, "initiative"): [3]}
    chase = rig(pursuers=[{"gap": 0}]).play(dice=dice)
    assert [roll.result for roll in chase.found(ev.Roll, purpose="initiative")] == [6, 7]
    assert actions(chase) == [P, Q, P, Q, P]


def test_ruling_5_ties_go_to_the_quarry_and_then_in_listed_order():
    assert actions(rig(pursuers=[{"gap": 0}] * 2).play(dice=MISSES)) == [Q, P, P2] * 2


def test_ruling_6_a_ram_does_outcome_plus_size_less_toughness():
    chase = rig({"vehicle": "van"}, [{"gap": 0}]).play(dice=MISSES | {(Q, "ram"): [1, -1]})
    assert chase[P].damage == 1 + 10 - 6


def test_ruling_6_a_dramatic_ram_crashes_the_attacker():
    chase = rig(pursuers=[{"gap": 0}]).play(dice={(Q, "ram"): [BOXCARS, -1]})
    assert (chase[Q].crashed, chase.state.end.outcome) == (True, "caught")


def test_ruling_6_fire_is_an_action():
    chase = rig(gunner(), [{"gap": 0}]).play(
        dice=MISSES, picks={(Q, "action"): ["fire-at-vehicle"]}
    )
    assert (chase[P].damage, actions(chase).count(Q)) == (4, 1)


def test_ruling_6_breaking_away_drops_only_the_cars_alongside():
    chase = rig(pursuers=[{"gap": 0}, {"gap": 30}])
    chase.play(1, 0, dice={(P2, "closing"): [-2]}, picks={(Q, "action"): ["break-away"]})
    assert (chase[P].gap, chase[P2].gap, actions(chase)) == (10, 30, [])


def test_ruling_6_the_quarry_breaks_away_once_an_exchange_and_pursuers_never():
    chase = rig(pursuers=[{"gap": 0} | gunner()])
    chase.play(0, 1, dice=MISSES, picks={(Q, "action"): ["break-away"]})
    assert chase[P].gap == 0
    assert len(chase.found(ev.StuntTaken)) == len(chase.offered(Q, "action")) == 1
    assert all(option.stunt is None for offer in chase.offered(P, "action") for option in offer)


@pytest.mark.parametrize(("dice", "gap"), [(-1, 0), (-2, 10)])
def test_ruling_7_cars_still_closing_roll_against_10(dice, gap):
    chase = rig(pursuers=[{"gap": 0}, {"gap": 10} | gunner()])
    chase.play(dice=MISSES | {(P2, "closing"): [dice]})
    assert (chase[P2].gap, chase[P2].damage) == (gap, 0)
    assert P2 not in actions(chase)
    assert chase.found(ev.Strike, actor=GUN)


@pytest.mark.parametrize(("fit", "bonus"), [("suits", 3), ("hinders", -3)])
def test_fit(fit, bonus):
    assert rig(extras=True, stunt={fit: ("low",)}).play().roll(Q).result == 11 + bonus
    assert rig(stunt={fit: ("low",)}).play().roll(Q).result == 11


@pytest.mark.parametrize(("dice", "gap"), [(3, 30), (4, 20), (5, 10)])
def test_nerve_counts_for_the_quarry(dice, gap):
    assert rig(extras=True, stunt={"difficulty": 11}).play(0, dice)[P].gap == gap


@pytest.mark.parametrize(
    ("dice", "gap", "damage"), [((0, 3), 10, 0), ((0, 2), 40, 0), ((-3, -5), 50, 3)]
)
def test_cutting_off(dice, gap, damage):
    chase = rig(pursuers=[{"gap": 40}], extras=True).play(
        *dice, picks={(P, "maneuver"): ["cut-off"]}
    )
    assert (chase[P].gap, chase[P].damage) == (gap, damage)


def test_hanging_back_trades_ground_for_one_better_roll():
    chase = rig(extras=True).play(picks={(P, "maneuver"): ["hang-back"]})
    assert (chase[P].gap, chase.found(ev.Roll, actor=P)) == (30, [])
    assert chase.play().modifiers(P) == {"hung back": 3}
    assert chase.play().modifiers(P) == {}


def test_an_attack_stunt_trades_around_size_less_four():
    chase = rig({"vehicle": "truck"}, [{"gap": 0, "vehicle": "armored car"}], extras=True)
    chase.play(dice=MISSES | {(Q, "ram"): [7], (P, "ram"): [-3] * 3})
    attack = chase.table.attacks[chase.found(ev.Strike)[0].attack]
    assert chase[P].damage == 7 + attack.accuracy + (14 - 4 + attack.damage) - 12
    assert chase[Q].damage == attack.recoil


def test_a_named_driver_has_one_close_call():
    chase = rig(pursuers=[{"gap": 10}, UNNAMED], extras=True).play(0, -12, -12)
    assert (chase[P].damage, chase[P].out, chase[P2].crashed) == (10, False, True)
    assert chase.play(0, -3)[P].crashed


@pytest.mark.parametrize(("gap", "how"), [(30, "crashed"), (40, "afoot")])
def test_walking_away(gap, how):
    chase = rig(pursuers=[{"gap": gap}], extras=True)
    chase[Q].had_close_call = True
    assert chase.play(-12, 0).state.end.how == how


@pytest.mark.parametrize(("exchange", "damage"), [(5, 2), (6, 4), (9, 6)])
def test_wear(exchange, damage):
    chase = rig(extras=True)
    chase.table.exchange = exchange - 1
    assert chase.play(-4, 0)[Q].damage == damage


def test_a_driver_fires_at_minus_two_and_only_with_the_extras():
    assert rig({"guns": 11}, extras=True).play(0, 2).roll(Q, "attack").result == 9
    assert not rig({"guns": 11}).play().found(ev.Strike)


def test_luck_is_one_more_die_and_is_spent():
    chase = rig({"luck": 1}, extras=True)
    chase.play(dice={(Q, "fortune"): [6]}, picks={(Q, "luck"): ["spend-luck"]})
    assert (chase.roll(Q).dice, chase.roll(Q).result, chase[Q].luck) == (0, 17, 0)


@pytest.mark.parametrize(("dice", "result"), [(1, 13), (0, 11)])
def test_a_helper_rolls_against_10_and_does_not_fire(dice, result):
    chase = rig(gunner(), extras=True)
    chase.play(0, 4, dice={(GUN, "help"): [dice]}, picks={(Q, "help"): ["help"]})
    assert (chase.roll(Q).result, chase.found(ev.Strike)) == (result, [])


def test_by_the_book_a_pursuer_has_no_choice_but_targets():
    chase = rig({"luck": 2, "passengers": [{}]}, [{"luck": 2}]).play()
    assert [decision.kind for decision in chase.asked] == ["stunt"]
