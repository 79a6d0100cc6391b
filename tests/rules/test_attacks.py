import pytest

from tests.rules.rolls import blow, core


@pytest.mark.parametrize(
    ("terms", "faces", "expected"),
    [
        ({"ability": 2, "defence": 1}, [7, 6], (14, "hit", False, 4, None)),
        ({"ability": 2, "defence": 1}, [7, 7], (15, "hit", True, 10, None)),
        ({"dodge": 3}, [5, 6], (11, "hit", False, 1, None)),  # Only d20 reads the target's agility.
        ({}, [5, 5], (10, "parry", False, 0, None)),
        ({"bonus": -1, "attacker_defence": 2}, [2, 3], (4, "miss", False, 0, 4)),
        ({}, [2, 2], (4, "miss", False, 0, 6)),  # A riposte is never doubled.
        ({"attacker_defence": 3}, [4, 5], (9, "miss", False, 0, 0)),
        ({"defence": 5}, [1, 2], (-2, "miss", False, 0, 12)),
        ({"draws_riposte": False}, [1, 2], (3, "miss", False, 0, None)),
        ({"edges": [1]}, [6, 6, 9], (15, "hit", False, 5, None)),  # Only kept dice make a double.
        ({"edges": [-1]}, [6, 6, 9], (12, "hit", True, 4, None)),
    ],
)
def test_2d10(terms, faces, expected):
    struck = blow(core(), faces, **terms)
    aim = struck.aim
    assert (aim.total, aim.outcome, aim.critical, struck.damage, struck.riposte) == expected


@pytest.mark.parametrize(
    ("option", "damage"),
    [
        ("double", [16, 8, 9, 20]),
        ("double_ten", [8, 8, 9, 20]),
        ("nineteen", [8, 8, 18, 20]),
        ("gm", [8, 8, 9, 10]),
    ],
)
def test_what_makes_a_2d10_critical(option, damage):
    throws = [[9, 9], [10, 8], [9, 10], [10, 10]]
    assert [blow(core(critical=option), faces).damage for faces in throws] == damage


def test_the_gm_toggles_a_critical_but_only_on_a_hit():
    assert blow(core(critical="gm"), [7, 6], critical=True).damage == 6
    assert blow(core(), [7, 7], critical=False).damage == 4
    missed = blow(core(), [3, 4], critical=True)
    assert (missed.aim.critical, missed.damage, missed.riposte) == (False, 0, 3)


@pytest.mark.parametrize(
    ("terms", "faces", "outcome", "damage"),
    [
        ({}, [2, 3, 5], "hit", 5),
        ({}, [1, 1, 5], "hit", 5),  # A critical adds no damage.
        ({}, [2, 4, 5], "partial", 3),
        ({}, [2, 4, 4], "partial", 2),
        ({"defence": 2}, [2, 3, 5], "hit", 3),
        ({"defence": 2}, [6, 3, 5], "partial", 1),  # Halved first.
        ({"defence": 9}, [2, 3, 5], "hit", 0),
        ({"weapon": "2d4+1"}, [3, 3, 4, 2], "hit", 7),
        ({"bonus": 2}, [6, 3, 2, 4], "hit", 4),
        ({}, [4, 5], "miss", 0),
        ({}, [6, 6], "miss", 0),
    ],
)
def test_2d6_with_a_value_of_3(terms, faces, outcome, damage):
    struck = blow(core("2d6"), faces, ability=1, **terms)
    assert (struck.aim.outcome, struck.damage, struck.riposte) == (outcome, damage, None)


@pytest.mark.parametrize(
    ("terms", "faces", "outcome", "damage"),
    [
        ({"ability": 2, "bonus": 1, "dodge": 1, "defence": 3}, [11, 4], "hit", 6),
        ({"ability": 2, "bonus": 1, "dodge": 1, "defence": 3}, [10], "miss", 0),
        ({"dodge": -2}, [8, 4], "hit", 4),
        ({"ability": -3}, [15, 2], "hit", 0),
        ({"ability": 2, "defence": 30}, [20, 3, 5], "hit", 10),
        ({"ability": 2, "weapon": "2d4+1"}, [20, 1, 2, 3, 4], "hit", 13),
        ({"ability": 5, "bonus": 20}, [1], "miss", 0),
        ({"edges": [-1]}, [20, 12, 6], "hit", 6),
    ],
)
def test_d20(terms, faces, outcome, damage):
    struck = blow(core("d20"), faces, **terms)
    assert (struck.aim.outcome, struck.damage, struck.riposte) == (outcome, damage, None)


@pytest.mark.parametrize(
    ("key", "faces", "total", "damage", "riposte"),
    [
        ("2d10", [6, 7, 1, 1], 13, 3, None),
        ("2d10", [6, 7, 1, 3], 12, 2, None),
        ("2d10", [7, 8, 1, 5], 12, 2, None),
        ("2d10", [6, 7, 1, 5], 9, 0, 1),  # A parry is no hit, so the full defence stands.
        ("2d10", [4, 6, 1, 1], 6, 0, 4),
        ("d20", [10, 1, 1, 5], 10, 5, None),
        ("d20", [11, 1, 2, 5], 11, 5, None),
        ("d20", [12, 1, 4], 12, 0, None),
        ("2d6", [1, 1, 6], None, 6, None),
        ("2d6", [1, 2, 6], None, 5, None),
        ("2d6", [1, 5, 6], None, 0, None),
    ],
)
def test_piercing_a_defence_of_4(key, faces, total, damage, riposte):
    struck = blow(core(key), faces, defence=4, types={"piercing": 2})
    assert (struck.aim.total, struck.damage, struck.riposte) == (total, damage, riposte)


@pytest.mark.parametrize(("defence", "total"), [(1, 13), (0, 13), (-1, 14)])
def test_piercing_ignores_no_more_defence_than_there_is(defence, total):
    assert blow(core(), [6, 7, 1, 2], defence=defence, types={"piercing": 1}).aim.total == total


def test_the_order_is_piercing_metal_flame_then_the_critical():
    types = {"flame": 0, "lightning": 0, "piercing": 0}
    struck = blow(core(), [7, 7, 1, 1], defence=3, types=types, metal_armour=True)
    assert struck.damage == ((14 - 10) * 2 + 6) * 2


def test_lightning_doubles_only_on_a_line_and_on_metal():
    def damage(effect_dice, metal):
        return blow(core(), [6, 7, *effect_dice], types={"lightning": 2}, metal_armour=metal).damage

    assert [damage([1, 6], True), damage([1, 6], False), damage([2, 2], True)] == [6, 3, 3]


def test_flames_extra_damage_ignores_defence():
    assert blow(core("2d6"), [1, 2, 3], defence=9, types={"flame": 1}).damage == 4


@pytest.mark.parametrize(("ability", "line"), [(2, "plus_plus"), (3, "plus")])
def test_effect_dice_are_read_against_4_from_a_modifier_of_3(ability, line):
    struck = blow(core(), [8, 9, 2, 1, 4], ability=ability, bonus=3, edges=[1], types={"frost": 2})
    assert (struck.effect_dice, [each.key for each in struck.lines]) == ((1, 4), [line])


@pytest.mark.parametrize("faces", [[4, 6], [2, 3]])
def test_no_line_fires_without_a_hit(faces):
    struck = blow(core(), [*faces, 1, 1], types={"flame": 2})
    assert (struck.lines, struck.damage) == ((), 0)


def test_immunity_stops_a_types_lines_and_all_damage_if_no_other_type_is_left():
    immune = {"immune_to": frozenset({"flame"})}
    alone = blow(core(), [6, 7, 1, 1], types={"flame": 0}, **immune)
    mixed = blow(core(), [6, 7, 1, 1], types={"flame": 0, "slashing": 0}, **immune)
    assert (alone.damage, alone.lines) == (0, ())
    assert (mixed.damage, [each.type.key for each in mixed.lines]) == (3, ["slashing"])
