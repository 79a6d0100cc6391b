"""After an undo or a correction, the table is what it would have been.

Noé and Ilan have no defence, and 12 and 15 hit points. Sacha has 1, and 16.
"""

import pytest

from campaign.table.past import rewriting
from tests.archive.archives import exported, imported
from tests.cast import game_state, soup
from tests.combat import fights
from tests.combat.fights import prompt, statuses
from tests.story.playing.column import Column
from tests.table.past.rewrites import (
    Preview,
    as_the_first_release_stored,
    blow,
    cards_after,
    give,
    held,
    lose,
    posts,
    seq,
    stack,
)
from tests.table.replays import as_a_browser_posts


def test_a_later_blow_lands_on_the_hit_points_that_were_really_there(table):
    wrong = blow(table, "Noé", 7)
    blow(table, "Noé", 9)
    assert table.hp("Noé") == 0
    table.gm.does("correct", entry=wrong, target=table.id("Sacha"))
    assert (table.hp("Noé"), table.hp("Sacha")) == (3, 10)


def test_a_burn_goes_with_the_blow_that_lit_it(table):
    fights.start(table)
    fights.go_to(table, "Prowler 2")
    wrong = blow(table, "Noé", 2, damage_type="flame", rank=2, more=[1, 3, 9, 9])
    fights.next_turn(table)
    assert (table.hp("Noé"), statuses(table, "Noé")[0][0]) == (12 - 2 - 4 - 1, "burning")
    table.gm.does("correct", entry=wrong, target=table.id("Sacha"))
    assert (table.hp("Noé"), statuses(table, "Noé"), table.hp("Sacha")) == (12, [], 16 - 1 - 4)
    assert [each["undone"] for each in table.ilan.journal() if each["kind"] == "tick"] == [True]


def downed_by_mistake(table):
    """Noé's turn, which comes after Prowler 2's, is skipped."""
    fights.start(table)
    fights.go_to(table, "Prowler 2")
    lose(table, 4, "Noé")
    wrong = blow(table, "Noé", 8)
    assert fights.following(table, 1) == ["Sacha"]
    return wrong


def test_a_turn_lost_by_mistake_is_given_back(table):
    table.gm.does("correct", entry=downed_by_mistake(table), target=table.id("Ilan"))
    assert (fights.turn(table), table.hp("Noé"), table.hp("Ilan")) == (("Noé", 1), 8, 7)


@pytest.mark.parametrize(("kept", "turn"), [((), ("Noé", 1)), ((0,), ("Ilan", 2))])
def test_the_turns_played_meanwhile_are_listed_to_keep_or_to_drop(table, kept, turn):
    wrong = downed_by_mistake(table)
    fights.next_turn(table)
    preview = Preview(table, "correct", entry=wrong, target=table.id("Ilan"))
    assert preview.failures == ["Round 2 · Ilan’s turn Noé has a turn to play first. Keep"]
    assert "It is now Noé’s turn" in preview.lines
    preview.keep(*kept)
    assert preview.confirm()
    assert fights.turn(table) == turn


def test_real_dice_stay_and_the_sheets_are_those_of_then(table):
    fields = {"target": table.id("Prowler 1"), "weapon": table.id("Hatchet"), "faces": [8, 7]}
    wrong = seq(table.maelle.does("attack", **fields))
    table.afflict("Maëlle", "blinded")
    start = table.gm.last_seq
    table.gm.does("correct", entry=wrong, target=table.id("Prowler 2"), faces=[])
    assert (table.hp("Prowler 1"), table.hp("Prowler 2")) == (12, 12 - (15 + 3 + 1 - 2 - 10))
    [card] = cards_after(table.ilan, start)
    assert all(words in card for words in ("Prowler 2", "8 7", "Real dice"))


def test_a_spell_still_ends_when_its_caster_later_falls(table):
    fields = {"item": table.id("Lullaby"), "target": table.id("Prowler 1"), "faces": [1, 2]}
    cast = seq(table.gm.does("use_item", **fields))
    lose(table, 12, "Noé")
    table.gm.does("correct", entry=cast, target=table.id("Prowler 2"), faces=[1, 2])
    assert (table.hp("Noé"), table.creature("Noé").concentrating_id) == (0, None)
    assert statuses(table, "Prowler 1") == statuses(table, "Prowler 2") == []


@pytest.mark.parametrize("rest", [{}, {"quantity": 70}])
def test_gold_given_after_an_undone_gift(table, rest):
    gold = give(table, "Maëlle", "Gold", 100)
    first = seq(table.maelle.does("move_item", item=gold, to=table.id("Sacha"), quantity=30))
    table.maelle.does("move_item", item=gold, to=table.id("Ilan"), **rest)
    table.ilan.does("move_item", item=gold, to=table.id("Noé"), quantity=5)
    table.gm.does("undo", entry=first)
    assert held(table, "Gold", "Maëlle", "Sacha", "Ilan", "Noé") == [30, 0, 65, 5]


def test_stacks_that_the_first_release_gave_or_removed_whole_still_add_up(table):
    gold, potions = give(table, "Maëlle", "Gold", 100), give(table, "Maëlle", "Potion", 5)
    gifts = [
        seq(table.maelle.does("move_item", item=item, to=table.id(to), quantity=count))
        for item, to, count in ((gold, "Sacha", 30), (potions, "Sacha", 1), (potions, "Noé", 2))
    ]
    table.maelle.does("move_item", item=gold, to=table.id("Ilan"))
    table.maelle.does("edit_item", item=potions, archived=True)
    as_the_first_release_stored(table)
    for gift in gifts:
        table.gm.does("undo", entry=gift)
    assert held(table, "Gold", "Maëlle", "Sacha", "Ilan") == [30, 0, 70]
    assert held(table, "Potion", "Maëlle", "Sacha", "Noé") == [3, 0, 0]
    imported(exported(table.gm))


@pytest.mark.parametrize("stored", [lambda table: None, as_the_first_release_stored])
def test_gold_stays_with_its_giver_if_there_is_nobody_to_get_it(table, stored):
    gold, lou = give(table, "Maëlle", "Gold", 100), seq(table.gm.does("add_character", name="Lou"))
    table.maelle.does("move_item", item=gold, to=table.id("Lou"), quantity=30)
    stored(table)
    table.gm.does("undo", entry=lou, keep=["all"])
    assert held(table, "Gold", "Maëlle") == [100]


@pytest.mark.parametrize("removal", [{"archived": True}, {"quantity": 0}])
def test_a_potion_given_comes_back_although_the_other_was_removed(table, removal):
    potions = give(table, "Maëlle", "Potion", 2)
    gift = seq(table.maelle.does("move_item", item=potions, to=table.id("Ilan"), quantity=1))
    table.maelle.does("edit_item", item=potions, **removal)
    table.gm.does("undo", entry=gift)
    assert held(table, "Potion", "Maëlle", "Ilan") == [1, 0]


@pytest.mark.parametrize("stored", [lambda table: None, as_the_first_release_stored])
def test_arrows_passed_on_go_back_with_the_gift(table, stored):
    arrows = give(table, "Maëlle", "Arrow", 10)
    gift = seq(table.maelle.does("move_item", item=arrows, to=table.id("Ilan"), quantity=4))
    table.ilan.does("move_item", item=stack(table, "Ilan", "Arrow"), to=table.id("Noé"), quantity=3)
    stored(table)
    preview = Preview(table, "undo", entry=gift)
    assert [each.split(" to Noé")[0] for each in preview.failures] == ["Ilan gives Arrow × 3"]
    assert "Maëlle · Arrow: 6 → 10" in preview.lines
    preview.confirm()
    assert held(table, "Arrow", "Maëlle", "Ilan", "Noé") == [10, 0, 0]


@pytest.mark.parametrize("stored", [lambda table: None, as_the_first_release_stored])
def test_an_edit_is_undone_in_the_core_that_it_was_made_in(table, stored):
    table.plays_on("d20")
    edit = seq(table.gm.does("edit_sheet", creature=table.id("Maëlle"), strength=17))
    table.gm.does("change_core", core="2d10")
    stored(table)
    table.gm.does("undo", entry=edit)
    assert table.creature("Maëlle").strength == 3


@pytest.mark.parametrize("stored", [lambda table: None, as_the_first_release_stored])
def test_a_night_whose_camp_is_undone_can_still_end(table, stored):
    camp = seq(table.gm.does("make_camp"))
    table.gm.does("call_night", script="quiet")
    stored(table)
    table.gm.does("undo", entry=camp)
    table.gm.does("dawn", with_rest=True)
    table.gm.does("call_night", script="quiet")


def test_each_sleeper_keeps_their_own_die(table):
    party = "Maëlle", "Ilan", "Sacha", "Noé"
    for name in party:
        lose(table, 5, name)
    table.gm.does("make_camp")
    table.gm.does("call_night", script="quiet")
    rested = seq(table.gm.does("rest", faces=[6, 1, 3, 5]))  # Each regains half, rounded up.
    table.gm.does("correct", entry=rested, denied=[table.id("Maëlle")])
    assert [table.hp(name) for name in party] == [18 - 5, 15 - 5 + 1, 16 - 5 + 2, 12 - 5 + 3]


def test_undoing_an_edit_of_the_adventure_shows_the_players_nothing_new(table):
    column = Column(table, "# Inn\n\nThe butler, who did it, bows low.\n")
    edit = seq(column.edits("Inn", ", who did it,", ""))
    column.shows("bows low")
    table.gm.does("undo", entry=edit)
    seen = table.ilan.everything()
    assert ("who did it" in column.text, "bows low" in seen) == (True, True)
    assert "who did it" not in seen


def test_one_tap_passes_over_a_newcomer(table):
    entry, visitor = lose(table, 7), table.visitor()
    visitor.taps(name="Zed")
    assert table.gm.section("undo")["seq"] == entry
    assert "error" not in posts(table, "undo", entry=entry, preview="true")
    assert (table.hp("Maëlle"), table.creature("Zed").holder_id) == (18, visitor.person.seat.pk)


def test_only_the_actions_that_depend_on_it_count_towards_the_limit(table, monkeypatch):
    monkeypatch.setattr(rewriting, "MOST_REPLAYED", 2)
    monkeypatch.setattr(rewriting, "COUNTED_AFTER", 1)
    eel, first = seq(table.gm.does("add_enemy", name="Eel")), lose(table, 1)
    others = [lose(table, 1, "Ilan") for _loss in range(4)]
    table.ilan.does("roll", expression="2d10 + STR")
    lose(table, 1)
    table.gm.does("undo", entry=eel)
    table.gm.does("undo", entry=first)
    before = game_state(table)
    assert "More than 2 later actions" in table.gm.is_refused("undo", entry=others[0])
    assert (game_state(table), table.hp("Maëlle"), table.hp("Ilan")) == (before, 17, 11)


def test_a_save_that_a_new_target_owes_goes_to_their_phone(table):
    wrong = blow(table, "Maëlle", 5, damage_type="frost", rank=0, more=[1, 1])
    table.maelle.does("answer_prompt", prompt=prompt(table.maelle), faces=[1, 2, 3])
    lose(table, 1, "Ilan")
    moved = table.gm.does("correct", entry=wrong, target=table.id("Ilan"), faces=[])["seq"]
    assert (statuses(table, "Maëlle"), len(table.ilan.section("prompts"))) == ([], 1)
    assert table.hp("Ilan") == 15 - 5 - 1
    table.gm.does("correct", entry=moved, target=table.id("Maëlle"), faces=[])
    assert (statuses(table, "Maëlle"), table.gm.section("prompts")) == ([("immobilised", 0)], [])


def undo_that_owes_damage(table):
    """Gives the forms that the GM is offered: to enter the die, and to ask for it."""
    table.plays_on("d20")
    weakened = seq(table.gm.does("edit_sheet", creature=table.id("Maëlle"), strength=10))
    fields = {"target": table.id("Prowler 1"), "weapon": table.id("Hatchet")}
    table.maelle.does("attack", faces=[10], **fields)  # With STR 16, 10 + 3 + 1 reaches 14.
    offer = Preview(table, "undo", entry=weakened).page
    assert "This now calls for 1d6, and Maëlle was rolling real dice" in offer.text
    return [as_a_browser_posts(form) for form in offer.select("form")]


def test_a_real_die_that_a_player_now_owes_is_asked_on_their_phone(table):
    posts(table, "ask_for_owed_dice", **undo_that_owes_damage(table)[1])
    [throw] = table.maelle.section("owed_throws")
    assert (throw["dice"], table.ilan.section("owed_throws")) == ("1d6", [])
    assert "not yours" in table.ilan.is_refused("throw_owed_dice", throw=throw["id"], faces=[6])
    assert "Still to roll: 1d6" in table.maelle.is_refused("throw_owed_dice", throw=throw["id"])
    table.maelle.does("throw_owed_dice", throw=throw["id"], faces=[4])
    assert (table.hp("Prowler 1"), table.maelle.section("owed_throws")) == (12, [])

    sent = as_a_browser_posts(soup(table.gm.get()).select_one(f"#owed-{throw['id']} form"))
    del sent["preview"]
    assert Preview(table, "undo", **sent).confirm()
    assert (table.hp("Prowler 1"), table.gm.section("owed_throws")) == (12 - 4 - 3, [])


def test_the_gm_may_enter_that_die_for_them(table):
    sent = undo_that_owes_damage(table)[0] | {"keypad": "true"}
    asked = posts(table, "undo", **sent)
    assert (asked["needs"], asked["asking"]) == ({"count": 1, "sides": 6}, "Maëlle")
    del sent["preview"]
    assert Preview(table, "undo", **sent, faces=4).confirm()
    assert table.hp("Prowler 1") == 12 - 4 - 3


@pytest.mark.parametrize(
    ("early", "late", "left"),
    [
        (("gain", 2), ("lose", 30), 16),  # Both games reach 0, and only the undo tells them apart.
        (("lose", 3), ("gain", 4), 16),  # Without the loss, it is cut short at 18.
    ],
)
def test_what_the_first_release_undid_stays_without_effect(table, early, late, left):
    def adjusts(way, amount):
        return seq(table.gm.does("adjust_hp", creature=table.id("Maëlle"), amount=amount, way=way))

    lose(table, 2)
    wrong = adjusts(*early)
    table.gm.does("undo", entry=adjusts(*late))
    before = game_state(table)
    as_the_first_release_stored(table)
    undone = seq(table.gm.does("undo", entry=wrong))
    assert table.hp("Maëlle") == left
    table.gm.does("undo", entry=undone)
    assert game_state(table) == before


def test_a_player_who_has_left_is_replayed_as_they_sat(table):
    wrong = lose(table, 5, "Prowler 1")
    table.maelle.does("attack", target=table.id("Prowler 1"), faces=[5, 7])  # 12 + 3 − 2.
    table.gm.does("remove_player", player=table.maelle.id)
    table.gm.does("reseat", creature=table.id("Maëlle"), player=table.ilan.id)
    table.gm.does("undo", entry=wrong)
    assert (table.hp("Prowler 1"), str(table.creature("Maëlle").holder_id)) == (9, table.ilan.id)


def test_a_skip_of_time_is_corrected_after_another(table):
    first = seq(table.gm.does("skip_time", amount=3, unit="hour"))
    table.gm.does("skip_time", amount=1, unit="hour")
    table.gm.does("correct", entry=first, amount=1)
    assert table.gm.section("clock")["date"] == "Day 1 · 10:00"


def test_a_blow_is_corrected_to_another_attacker_with_their_own_weapon(table):
    fields = {"target": table.id("Noé"), "weapon": table.id("Hatchet"), "faces": [5, 7]}
    wrong = seq(table.gm.does("attack", attacker=table.id("Maëlle"), **fields))
    table.gm.does("correct", entry=wrong, attacker=table.id("Prowler 1"))
    assert table.hp("Noé") == 12 - (12 + 2 + 1 - 10)
