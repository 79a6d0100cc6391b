"""Random tables as pure rules: what is rolled, what is left alone, limits and circles."""

import random
from collections import Counter

import pytest

from rules.dice import DiceError, EnteredDice, FacesNeeded, RandomDice
from rules.messages import RuleError
from rules.packs import RandomTable, TableRow
from rules.table_links import Tables, circles_through
from rules.tables import CircleError, Drawer, Pick


def table(key, *rows, name=None, **more):
    pairs = (row if isinstance(row, tuple) else (row, 1) for row in rows)
    listed = tuple(TableRow(text=text, weight=weight) for text, weight in pairs)
    return RandomTable(key=key, name=name or key, rows=listed, **more)


def by_key(*tables):
    keyed = {each.key: each for each in tables}
    return Tables({key: each.name for key, each in keyed.items()}, keyed.__getitem__)


def circles(tables):
    return circles_through(tables, tables.names)


def drawer(*tables, faces=None, **options):
    dice = RandomDice(random.Random(5)) if faces is None else EnteredDice(faces)
    return Drawer(by_key(*tables), dice, **options)


def texts(drawing, key="a", times=1):
    return [result.text for result in drawing.draw(key, times)]


def test_each_row_holds_as_many_faces_as_its_weight():
    weighted = table("a", ("x", 3), ("y", 1), ("z", 2))
    results = drawer(weighted, faces=[1, 2, 3, 4, 5, 6]).draw("a", 6)
    assert "".join(result.text for result in results) == "xxxyzz"
    assert results[4].pick == Pick(0, "a", sides=6, face=5, low=5, high=6)


def test_a_table_may_weigh_more_than_any_die():
    heavy = table("a", *((f"row {number}", 1_000_000) for number in range(1, 10_001)))
    assert texts(drawer(heavy, faces=[9_999_000_001, 1_000_000]), times=2) == ["row 10000", "row 1"]


@pytest.mark.parametrize(
    ("written", "faces", "expected"),
    [
        ("2d6 wolves", [3, 4], "7 (2d6) wolves"),
        ("[[2d6]] wolves", [3, 4], "7 wolves"),
        ("[[d6]], [[ 4d6kh3 ]]", [2, 1, 4, 5, 6], "2, 15"),
        ("[[/r 1d4 # days]] days", [2], "2 days"),
        ("dans 1D6+6h", [2], "dans 8 (1D6+6)h"),
        ("Heals 1d4.", [2], "Heals 2 (1d4)."),
        ("1d4-1 rats, 1d6 + 2 bats", [1, 3], "0 (1d4-1) rats, 5 (1d6 + 2) bats"),
        ("2d6 x 10 gp", [1, 2], "30 (2d6 x 10) gp"),
        ("1d6x6 gp", [6], "36 (1d6x6) gp"),
        ("1d6 × 1,000 gp", [2], "2000 (1d6 × 1,000) gp"),
        ("1d6×1 000 po", [2], "2000 (1d6×1 000) po"),
        ("10+1d6 men", [2], "12 (10+1d6) men"),
        ("Torch × 1d4", [2], "Torch × 2 (1d4)"),
        ("Torch x1d4", [2], "Torch x2 (1d4)"),
        ("Wolves - 1d4", [2], "Wolves - 2 (1d4)"),
        ("1d4 daggers (1d4)", [3], "3 (1d4) daggers (1d4)"),
        ("Wolves ([[1d4]], bite 1d6)", [3], "Wolves (3, bite 1d6)"),
        ("(1d4) wolves", [3], "(3 (1d4)) wolves"),
        ("1d4 men and 1d4 dogs", [1, 2], "1 (1d4) men and 2 (1d4) dogs"),
    ],
)
def test_dice_in_a_result(written, faces, expected):
    assert texts(drawer(table("a", written), faces=faces)) == [expected]


@pytest.mark.parametrize(
    "written",
    [
        *("durant 1d4° jours", "the d20 system", "one die type (min d4)", "costs 2s 6d", "2s6d8"),
        *("R2D2", "0x1d6f", "https://example.org/1d20-objets", "@UUID[Item.1d8]", "1d6/1d8"),
        *("4d6kh3", "4d6 kh3", "4d6 drop lowest", "3d6!", "1d6/2", "1d6+STR", "STR-1d6+2"),
        *("1d4 - 2 are hurt", "10 - 1d4", "1d6 x level", "1d6 × 1.5", "1.5d6", "5d10>=8"),
        *("Sword (1d8)", "Dague (1d4 dégâts)", "Axe(heavy, 1d10+1)"),
        *("7 (2d6) damage", "5000d6 ants", "1d0", "1d2000000", "1d6+9999999999", "[[]]", "[[1d"),
    ],
)
def test_what_is_not_plainly_a_roll_stays_as_written(written):
    assert texts(drawer(table("a", written), faces=[])) == [written]


def test_a_total_past_the_limits_of_dice_stays_as_written():
    written = "2d6 × 999999999 stars"
    assert texts(drawer(table("a", written))) == [written]


def test_real_dice_are_still_asked_for_and_checked():
    with pytest.raises(FacesNeeded):
        drawer(table("a", "2d6 wolves"), faces=[3]).draw("a")
    with pytest.raises(DiceError, match="cannot show 7"):
        drawer(table("a", "2d6 wolves"), faces=[7, 1]).draw("a")


@pytest.mark.parametrize("link", ["b", "L’Épée d’or", "l'epee D‘OR", " golden  sword "])
def test_a_link_goes_by_key_or_by_name_in_any_language(link):
    inner = table("b", "x", "y", name={"en": "Golden sword", "fr": "L’Épée d’or"})
    assert texts(drawer(table("a", f"<[[{link}]]>"), inner, faces=[2])) == ["<y>"]


def test_a_name_that_starts_with_dice_is_a_name():
    inner = table("b", "x", name="1d20 objets")
    assert texts(drawer(table("a", "[[1d20 objets]]"), inner, faces=[])) == ["x"]


def test_a_missing_table_stays_as_text_and_is_named_once():
    drawing = drawer(table("a", "[[Gems]] and [[Gems]], [[d1!]]"))
    assert (texts(drawing), drawing.missing) == (["Gems and Gems, d1!"], ["Gems", "d1!"])


def test_a_nested_result_is_not_read_again():
    tables = table("a", "[[1d4]]d6 [[b]]"), table("b", "1d4 rats")
    assert texts(drawer(*tables, faces=[2, 3])) == ["2d6 3 (1d4) rats"]


def test_every_language_reads_the_same_draw():
    outer = table("a", {"en": "1d6 [[Beasts]], [[1d4]]", "fr": "[[1d4]] : [[Bêtes]] × 1D6"})
    rows = {"en": "rats", "fr": "rats"}, {"en": "wolves", "fr": "loups"}
    inner = table("b", *rows, name={"en": "Beasts", "fr": "Bêtes"})
    assert texts(drawer(outer, inner, faces=[5, 2, 3])) == [
        {"en": "5 (1d6) wolves, 3", "fr": "3 : loups × 5 (1D6)"}
    ]


def test_without_repeats_each_row_comes_once_even_when_nested():
    rows = ("x", 9), "y", "y", "z"
    drawing = drawer(table("a", "[[b]]"), table("b", *rows, no_repeat=True))
    assert Counter(texts(drawing, times=5)) == {"x": 1, "y": 2, "z": 1, "b": 1}
    assert (drawing.emptied, len(set(drawing.taken))) == (["b"], 4)


def test_a_drawn_row_stays_out_when_the_table_is_edited():
    first = drawer(table("a", "x", "y", no_repeat=True), faces=[1])
    assert texts(first) == ["x"]
    edited = table("a", "new", "y", ("x", 50), no_repeat=True)
    later = drawer(edited, drawn=lambda key: [mark for _, mark in first.taken])
    assert sorted(texts(later, times=3)) == ["new", "y"]


def test_by_hand_a_table_keeps_its_die_and_rolls_again():
    drawing = drawer(table("a", *"wxyz", no_repeat=True), faces=[2, 2, 4], by_hand=True)
    assert texts(drawing, times=2) == ["x", "z"]


def test_by_hand_nobody_rolls_a_d100_for_its_last_rows():
    last = drawer(
        table("a", ("x", 94), ("y", 6)), faces=[6], by_hand=True, unwanted=lambda text: text == "x"
    )
    assert last.draw("a")[0].pick == Pick(0, "a", sides=6, face=6, low=1, high=6)


def chain(length, links=1):
    tables = [table(f"t{number}", f"[[t{number + 1}]]" * links) for number in range(1, length)]
    return [*tables, table(f"t{length}", "end")]


def test_twenty_tables_may_nest():
    assert texts(drawer(*chain(20)), "t1") == ["end"]


@pytest.mark.parametrize(
    ("tables", "cause"),
    [
        (chain(21), "at most 20 deep"),
        (chain(15, links=10), "more than 1000 draws"),
        ([table("t1", "1000d6 and " * 11)], "more than 10000 dice"),
        ([table("t1", "[[t2]]" * 21), table("t2", "x" * 10_000)], "more than 200000 characters"),
    ],
)
def test_a_draw_past_a_limit_is_refused(tables, cause):
    with pytest.raises(RuleError, match=cause):
        drawer(*tables).draw("t1")


def test_a_draw_stops_at_a_circle():
    with pytest.raises(CircleError) as caught:
        drawer(table("a", "[[b]]"), table("b", "[[c]]"), table("c", "[[B]]")).draw("a")
    assert caught.value.keys == ["b", "c"]


def test_two_ways_to_one_table_are_no_circle():
    diamond = table("a", "[[b]] [[c]]"), table("b", "[[d]]"), table("c", "[[d]]"), table("d", "x")
    assert circles(by_key(*diamond)) == []


def test_a_circle_of_five_thousand_tables():
    ring = by_key(*chain(5000), table("t5000", {"en": "end", "fr": "[[t1]]"}))
    assert circles(ring) == [[f"t{number}" for number in range(1, 5001)]]


@pytest.mark.parametrize("seed", range(60))
def test_circles_agree_with_plain_reachability(seed):
    chance, keys = random.Random(seed), "abcdefgh"
    edges = {key: {other for other in keys if chance.random() < 0.17} for key in keys}
    reach = dict(edges)
    for _ in keys:
        reach = {key: reach[key].union(*(reach[each] for each in reach[key])) for key in keys}
    knots = {frozenset(o for o in reach[key] if key in reach[o]) for key in keys} - {frozenset()}

    found = circles(by_key(*(table(k, "x", *(f"[[{o}]]" for o in edges[k])) for k in keys)))
    assert sorted(circle[0] for circle in found) == sorted(map(min, knots))
    for circle in found:
        assert all(key in edges[circle[place - 1]] for place, key in enumerate(circle))
