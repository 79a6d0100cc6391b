"""The GM sees it first, players get one card, and any rewrite can itself be undone."""

from campaign.table import journal, moves
from tests.archive.archives import edited, exported, imported, refusal
from tests.cast import game_state
from tests.table.bookmark_examples import marked
from tests.table.past.rewrites import (
    Preview,
    as_the_first_release_stored,
    blow,
    cards_after,
    feed,
    give,
    held,
    lose,
    posts,
    seq,
)


def test_a_preview_changes_nothing_and_is_shown_again_if_play_moves_on(table):
    first = lose(table, 7)
    lose(table, 4)
    before = game_state(table), table.gm.last_seq
    preview = Preview(table, "undo", entry=first)
    assert (preview.lines, preview.failures) == (["Maëlle: 7 → 14 HP"], [])
    assert (game_state(table), table.gm.last_seq) == before
    lose(table, 1)
    assert not preview.confirm()
    assert (preview.lines, table.hp("Maëlle")) == (["Maëlle: 6 → 13 HP"], 6)
    table.ilan.does("say", text="Hurry up")
    assert preview.confirm()
    assert table.hp("Maëlle") == 13


def test_no_preview_where_nothing_later_is_affected(table):
    first = lose(table, 7)
    lose(table, 4, "Ilan")
    assert "error" not in posts(table, "undo", entry=first, preview="true")
    assert (table.hp("Maëlle"), table.hp("Ilan")) == (18, 11)


def test_the_servers_new_dice_are_those_of_the_preview(table):
    fall = seq(table.gm.does("fall", creatures=[table.id("Maëlle")], metres=3))
    lose(table, 1)
    preview = Preview(table, "correct", entry=fall, metres=9)
    assert preview.confirm()
    assert preview.lines[0].endswith(f"→ {table.hp('Maëlle')} HP")


def test_each_player_gets_one_card_with_what_they_may_know(table):
    potions = give(table, "Maëlle", "Potion", 2)
    wrong = blow(table, "Maëlle", 9)
    lose(table, 10)
    table.gm.does("edit_item", item=potions, quantity=1)
    lose(table, 1, "Prowler 3")
    start = table.gm.last_seq
    targets = [table.id("Prowler 1"), table.id("Prowler 3")]
    table.gm.does("correct", entry=wrong, target=targets)
    [card] = cards_after(table.ilan, start)
    assert all(it in card for it in ("Maëlle: 0 → 8 HP", "Prowler 1: unhurt → badly hurt"))
    [whole] = cards_after(table.gm, start)
    assert all(it in whole for it in ("Prowler 1: 12 → 5 HP", "Prowler 3: 11 → 4 HP"))
    told = table.ilan.journal()[-1]["seq"]
    assert "Prowler 3" not in table.ilan.everything() + table.ilan.get("part/retold", entry=told)
    assert "Prowler 3" in table.gm.get("part/retold", entry=told)


def test_those_who_come_back_take_one_line(table):
    bookmark = marked(table)
    for name in ("Eel", "Crab"):
        table.gm.does("add_enemy", name=name)
        table.gm.does("show_enemy", creature=table.id(name), hidden=False)
    returned = table.gm.does("return_to_bookmark", bookmark=bookmark)["seq"]
    table.gm.does("undo", entry=returned)
    for person in (table.gm, table.ilan):
        _heading, *lines = feed(person)[-1].select(".changed li")
        assert [each.text for each in lines] == ["Eel and Crab are there"]


def test_a_players_gear_is_on_their_own_card_alone(table):
    gift = seq(table.maelle.does("move_item", item=give(table, "Maëlle", "Ruby", 5), pile="bag"))
    start = table.gm.last_seq
    table.gm.does("correct", entry=gift, quantity=2)
    own, other = (cards_after(each, start)[0] for each in (table.maelle, table.ilan))
    assert ("Maëlle · Ruby: 0 → 3" in own, "Maëlle · Ruby" in other) == (True, False)
    assert held(table, "Ruby", "Maëlle") == [3]


def test_players_learn_nothing_of_a_secret_correction(table):
    secret = seq(table.gm.does("edit_sheet", creature=table.id("Prowler 1"), own_defence=5))
    table.maelle.does("attack", target=table.id("Prowler 1"), faces=[9, 8])
    heard = table.ilan.journal()
    table.gm.does("correct", entry=secret, own_defence=3)
    assert (table.hp("Prowler 1"), table.ilan.journal()) == (12 - (17 + 3 - 3 - 10), heard)


def test_rewrites_are_undone_in_any_order(table):
    first, second = blow(table, "Noé", 7), blow(table, "Noé", 9)
    played = game_state(table)
    moved = table.gm.does("correct", entry=first, target=table.id("Sacha"))["seq"]
    assert table.gm.section("undo")["title"].startswith("Corrected: ")
    restored = table.gm.does("undo", entry=moved)
    assert (game_state(table), restored["entries"][-1]["restores"]) == (played, first)
    assert table.gm.section("undo")["seq"] == second

    moved = table.gm.does("correct", entry=first, target=table.id("Sacha"))["seq"]
    table.gm.does("correct", entry=second, dice=[10, 2])
    lose(table, 1, "Noé")
    assert (table.hp("Noé"), table.hp("Sacha")) == (9, 10)
    table.gm.does("undo", entry=moved)
    assert (table.hp("Noé"), table.hp("Sacha")) == (12 - 7 - 2 - 1, 16)
    assert [it["undone"] for it in table.gm.journal() if it["seq"] == first] == [False]


def test_a_later_blow_stays_as_told_and_the_recap_has_it_as_played_right(table):
    first = lose(table, 7, "Prowler 1")
    blow = table.maelle.does("attack", target=table.id("Prowler 1"), faces=[9, 8])  # For 8.
    assert "Prowler 1: out" in table.ilan.heard
    undone = table.gm.does("undo", entry=first)
    assert [each["undoes"] for each in undone["entries"]] == [first]
    told = table.ilan.journal()[-2:]
    assert [(it["seq"], it["undone"]) for it in told] == [
        (seq(blow), False),
        (undone["seq"], False),
    ]
    with table.ilan.looking() as view:
        right = journal.as_played_right(journal.readable(view.seat)).get(kind="attack")
    assert right.facts["hp"]["health"] == "badly_hurt"
    assert "badly hurt" in table.ilan.get("part/retold", entry=undone["seq"])


def test_a_corrected_action_can_be_undone_whole(table):
    corrected = table.gm.does("correct", entry=lose(table, 7), amount=2)["seq"]
    table.gm.does("undo", entry=corrected, wholly=True)
    assert (table.hp("Maëlle"), table.gm.section("undo")) == (18, None)


def test_an_entry_of_the_first_release_makes_the_same_change_and_the_preview_says_so(table):
    first = lose(table, 7)
    lose(table, 4)
    as_the_first_release_stored(table)
    preview = Preview(table, "undo", entry=first)
    assert "1 later action cannot be played again" in preview.page.text
    preview.confirm()
    assert table.hp("Maëlle") == 14
    table.gm.does("undo", entry=table.gm.last_seq)
    assert table.hp("Maëlle") == 7


def test_under_other_rules_only_what_still_gives_its_result_is_played_again(table, monkeypatch):
    first = lose(table, 10, "Noé")
    blow(table, "Noé", 1, name="Under other rules")
    blow(table, "Noé", 4)
    changed = table.campaign.entries.get(recording__contains="Under other rules")
    changed.recording = changed.recording.replace('"power":"0"', '"power":"5"')
    changed.save()
    monkeypatch.setattr(moves, "edition", lambda: "another")
    preview = Preview(table, "undo", entry=first)
    assert "1 later action cannot be played again" in preview.page.text
    assert preview.lines == [f"Noé: 0 → {12 - 1 - 4} HP"]


def test_an_installed_wheel_tells_its_rules_from_another_releases(settings, tmp_path):
    in_a_checkout = moves.edition()
    settings.BASE_DIR = tmp_path  # A wheel's holds only templates, static files and translations.
    assert moves.edition.__wrapped__() == in_a_checkout != "0"


def test_an_imported_campaign_is_corrected_like_its_original(table):
    first = blow(table, "Prowler 1", 9)
    table.maelle.does("attack", target=table.id("Prowler 1"), faces=[9, 8])  # For 8.
    moved = table.gm.does("correct", entry=first, target=table.id("Prowler 2"))["seq"]
    archive = exported(table.gm)
    gm = imported(archive)
    gm.does("undo", entry=moved)
    gm.does("correct", entry=first, dice=[10, 3])
    assert [it["hp"] for it in gm.view["enemies"][:2]] == [12 - 1 - 8, 12]

    def forged(entries):
        [rewrite] = [each for each in entries if each["recording"].startswith(moves.REWRITE)]
        rewrite["recording"] = rewrite["recording"].replace("campaign.creature", "campaign.seat")

    assert "no part of the game" in refusal(edited(archive, "entry", forged))
