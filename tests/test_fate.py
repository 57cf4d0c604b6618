"""Each row of the FATE tables and each ruling. Everyone is Good and in a sedan by default."""

import pytest
from rig import GUN, GUN2, P2, P, Q, Rig

from narrate.content.ladder import rung
from narrate.engine import events as ev

AT_PERSON = {(P, "fire"): ["fire-at-person"]}


def rig(*arguments, **keys):
    return Rig("fate", *arguments, **keys)


def win_by(chase, margin, **keys):
    """Play an exchange in which the pursuer's dice are this much better."""
    return chase.play(-(margin // 2), margin - margin // 2, **keys)


def rows(chase, actor, track="chase"):
    return [mark.row for mark in chase.found(ev.Mark, actor=actor, track=track)]


def chart_bonus(chase):
    return sum(modifier.amount for modifier in chase.found(ev.Contest)[0].modifiers)


def gunner(**keys):
    return {"passengers": [{"guns": "Good"} | keys]}


def shoot(chase, margin, picks=None):
    """A shot from the pursuer's Superb gunner, which this margin would have at an unhurt target."""
    dice = {(GUN, "attack"): [margin - margin // 2], (Q, "defense"): [-(margin // 2)]}
    return chase.play(0, 0, dice=dice, picks=picks)


def under_fire(**keys):
    # The terrain suits, so that nobody is defensive without choosing it.
    return rig(pursuers=[gunner(guns="Superb")], stunt={"suits": ("low",)}, **keys)


def penalty(chase):
    return sum(chase.modifiers(Q).values()) - 1


@pytest.mark.parametrize(
    ("skill", "value"), [(5, -1), (7, 0), (8, 0), (9, 1), (11, 2), (13, 3), (15, 4)]
)
def test_a_skill_becomes_a_rung(skill, value):
    assert rung(skill) == value


@pytest.mark.parametrize(
    ("margin", "row", "next_roll", "roll_after"),
    [(1, 1, 1, 0), (2, 2, 1, 1), (4, 2, 1, 1), (5, 5, 2, 2), (6, 5, 2, 2)],
)
def test_each_row_of_the_chase_track(margin, row, next_roll, roll_after):
    chase = win_by(rig(), margin)
    assert (rows(chase, P), rows(chase, Q)) == ([row], [])
    assert chart_bonus(win_by(chase, -next_roll)) == next_roll
    assert chart_bonus(win_by(chase, -roll_after)) == roll_after


def test_ruling_2_a_tie_marks_row_0_on_both_charts_to_no_effect():
    chase = rig().play()
    assert (rows(chase, P), rows(chase, Q)) == ([0], [0])
    assert chart_bonus(chase.play()) == 0


@pytest.mark.parametrize(("margin", "outcome"), [(7, "caught"), (-7, "escaped")])
def test_the_x_ends_the_chase(margin, outcome):
    assert win_by(rig(), margin).state.end.outcome == outcome


def test_a_mark_on_a_full_row_moves_up_as_far_as_the_x():
    chase, marked = rig(), []
    while not chase.state.end:
        marked += rows(chase.play(), P)
    assert marked == [0, 0, 0, 1, 1, 1, 2, 2, 5, 5, 7]
    assert chase.state.end.outcome == "escaped"


def test_ruling_1_the_quarry_rolls_once_and_each_pair_has_its_own_charts():
    chase = rig(pursuers=[{}, {}]).play(0, -2, 3)
    assert len(chase.found(ev.Roll, actor=Q)) == 1
    assert [contest.margin for contest in chase.play().found(ev.Contest)] == [-1, 1]


def test_ruling_3_bonus_rows_count_once_each_and_add_up():
    chase = rig()
    for margin in (2, 1, 4, 2):
        win_by(chase, margin)
    assert chase[P].chart == (0, 0, 2, 2, 0)
    assert chart_bonus(win_by(chase, -3)) == 3


def test_ruling_4_the_quarrys_x_shakes_off_only_that_pursuer():
    chase = rig(pursuers=[{}, {}]).play(3, -4, 3)
    assert (chase[P].out, chase[P2].out, chase.state.end) == (True, False, None)
    assert chase.play(-3, 4).state.end.by == P2


def test_ruling_5_terrain_gives_one_to_the_vehicles_that_it_suits():
    chase = rig(
        {"vehicle": "sports car"}, stunt={"suits": ("fast",), "hinders": ("everyday",)}
    ).play()
    assert (chase.roll(Q).result, chase.roll(P).result) == (3, 2)


@pytest.mark.parametrize(
    ("margin", "row"), [(0, None), (1, 1), (2, 2), (4, 2), (5, 5), (6, 5), (7, 7)]
)
def test_each_row_of_the_damage_track(margin, row):
    chase = shoot(under_fire(), margin)
    assert rows(chase, Q, "vehicle") == ([row] if row else [])
    assert chase[Q].crashed == (row == 7)


def test_ruling_6_a_vehicle_attacks_once_with_its_best_shot():
    aboard = {"guns": "Fair", "passengers": [{"guns": "Average"}, {"guns": "Great"}]}
    assert [strike.actor for strike in rig(pursuers=[aboard]).play().found(ev.Strike)] == [GUN2]


@pytest.mark.parametrize(
    ("vehicle", "tight", "cover"),
    [
        ("sedan", False, -2),
        ("sedan", True, -3),
        ("armored car", False, -3),
        ("motorcycle", False, -1),
    ],
)
def test_ruling_7_position_and_armor(vehicle, tight, cover):
    stunt = {"tight": tight, "suits": ("low", "heavy", "fast")}
    chase = rig({"vehicle": vehicle}, [gunner()], stunt=stunt).play()
    assert sum(chase.modifiers(GUN, "attack").values()) == cover


def test_ruling_7_defensive_driving_gives_up_the_terrain():
    chase = under_fire().play(picks={(Q, "defense"): ["defensive"]})
    assert chase.modifiers(Q) == {}
    assert chase.modifiers(GUN, "attack")["defensive driving"] == -1


@pytest.mark.parametrize(("guns", "defender", "skill"), [("Fair", Q, 2), ("Superb", GUN, 4)])
def test_ruling_8_an_occupant_defends_with_the_better_skill(guns, defender, skill):
    picks = {(Q, "fire"): ["hold-fire"], (P, "fire"): [f"fire-at-person@{GUN}"]}
    chase = rig(gunner(guns=guns), [gunner()]).play(picks=picks)
    assert chase.roll(defender, "defense").skill == skill
    assert chase.modifiers(GUN2, "attack") == {"a moving target": -1, "armor": -1}


def test_ruling_8_people_have_the_same_track():
    assert rows(shoot(under_fire(), 5, AT_PERSON), Q, "person") == [5]
    assert shoot(under_fire(), 7, AT_PERSON).state.end.how == "shot"


@pytest.mark.parametrize(
    ("margin", "weapon", "far"),
    [(1, "pistol", None), (0, "pistol", None), (-1, "pistol", -1), (-1, "rifle", None)],
)
def test_ruling_9_range(margin, weapon, far):
    chase = win_by(rig(pursuers=[gunner(weapon=weapon)]), margin)
    assert chase.modifiers(GUN, "attack").get("far") == far


def test_ruling_10_clipped_costs_one_action_and_clears():
    chase = shoot(under_fire(), 1)
    assert penalty(shoot(chase, -2)) == -1
    assert penalty(shoot(chase, -2)) == 0


def test_ruling_10_hurt_counts_once_and_injured_a_box_and_they_add_up():
    chase, seen = under_fire(), []
    for margin in (2, 2, 4, 3, -4):
        seen.append(penalty(shoot(chase, margin)))
        chase[P].chart = chase[P].quarry_chart = (0,) * 5
    assert seen == [0, -1, -1, -2, -3]


def test_ruling_10_only_injured_outlasts_the_chase():
    hurt, injured = shoot(under_fire(), 2, AT_PERSON), shoot(under_fire(), 5)
    assert hurt.rules.carried_over(hurt[Q]) == {"wounds": 0, "damage": 0}
    next_chase = rig(injured.rules.carried_over(injured[Q])).play()
    assert next_chase.modifiers(Q) == {"vehicle Injured": -1}


def test_ruling_11_on_foot():
    runner = {"knack": "climber"}
    chase = rig(
        runner,
        [{"knack": "bruiser", "guns": 11}],
        setting="rooftops",
        stunt={"suits": ("climber",)},
    )
    chase.play(0, 1)
    assert (chase.roll(Q).result, chase.roll(P).result) == (3, 3)
    assert [option.kind for option in chase.offered(P, "fire")[0]] == [
        "fire-at-person",
        "hold-fire",
    ]
    assert chase.modifiers(P, "attack") == {"a moving target": -1}


@pytest.mark.parametrize(("lead", "margin"), [(1, 2), (0, 0), (-1, -3)])
def test_cutting_off_widens_the_margin(lead, margin):
    chase = win_by(rig(extras=True), lead, picks={(P, "maneuver"): ["cut-off"]})
    assert chase.found(ev.Contest)[0].margin == margin


@pytest.mark.parametrize(("lead", "margin"), [(1, 2), (0, 0), (-1, -2)])
def test_daring_widens_the_margin(lead, margin):
    chase = win_by(rig(extras=True, stunt={"difficulty": 13}), lead)
    assert chase.found(ev.Contest)[0].margin == margin


def test_luck_is_spent_after_the_roll_and_pursuers_decide_first():
    picks = {(Q, "luck"): ["spend-luck"], (P, "luck"): ["spend-luck"]}
    chase = rig({"luck": 1}, [{"luck": 1}], extras=True).play(picks=picks)
    assert [event.actor for event in chase.found(ev.Luck)] == [P, Q]
    assert (chase.roll(Q).dice, chase.roll(Q).result) == (0, 3)


@pytest.mark.parametrize(("dice", "result"), [(0, 3), (-1, 2)])
def test_a_helper_rolls_against_fair(dice, result):
    assert (
        rig({"passengers": [{}]}, extras=True).play(dice={(GUN, "help"): [dice]}).roll(Q).result
        == result
    )


def test_evasion_covers_the_occupants_too():
    chase = under_fire(extras=True).play(picks=AT_PERSON | {(Q, "defense"): ["defensive"]})
    assert chase.modifiers(GUN, "attack")["evasion"] == -1
