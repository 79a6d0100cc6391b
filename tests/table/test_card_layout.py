"""How the journal lays an entry out: a result with its working beside it, or one line."""

from campaign.table.cards import ENTRY_KINDS, Card
from campaign.table.entry_icons import USUAL, WORDS, icon_of
from campaign.table.icons import icon
from tests.cast import soup

TWO_DICE = [{"sides": 10, "face": 4, "kept": True}] * 2


def latest(person):
    return soup(person.get("history")).select_one(".entry")


def test_a_short_working_is_beside_the_result_and_a_long_one_under_it():
    short = Card("", dice=TWO_DICE, result="8", working=["4 + 4 = 8", "and more"])
    assert (short.lines_beside, short.lines_below) == (["4 + 4 = 8"], ["and more"])
    long = Card("", dice=TWO_DICE, result="8", working=["4 + 4" * 12])
    assert (long.lines_beside, long.lines_below) == ((), long.working)


def test_a_result_is_a_card_and_a_small_event_a_line_with_its_icon(table):
    table.gm.does("roll", expression="2d6+3", faces=[1, 6])
    card = latest(table.ilan)
    assert "line" not in card["class"]
    assert card.select_one(".outcome .result").text == "10"
    assert card.select_one(".outcome .sum").text.split() == ["(1", "+", "6)", "+", "3", "=", "10"]

    table.gm.does("add_enemy", name="Eel")
    line = latest(table.gm)
    assert {"line", "secret"} <= set(line["class"])
    assert line.select_one(".top > svg") == soup(icon("swords")).svg
    assert line.select_one(".unseen").text == "Secret"


def test_each_icon_has_its_file_and_a_kind_that_uses_it():
    assert all("<path" in icon(name) or "<rect" in icon(name) for name in (*WORDS, USUAL))
    assert {*WORDS} <= {icon_of(kind) for kind in ENTRY_KINDS}


def test_the_gms_strip_gives_defence_and_passive_perception(table):
    table.gm.does("edit_sheet", creature=table.id("Maëlle"), willpower=4)
    guard = soup(table.gm.get()).select_one(f"#member-{table.id('Maëlle')} .guard")
    assert guard.text.split() == ["RES", "1", "Passive", "Perception", "15"]  # 10 + 4 + 1 skill
