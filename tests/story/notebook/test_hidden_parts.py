"""What a writer hid reaches the GM, set off, and no player."""

import pytest

from campaign.models import Item
from campaign.table import journal
from campaign.table.cards import Told
from campaign.table.play import EVERYONE
from tests.cast import playing, soup
from tests.library.drafts import save
from tests.story.notebook.showing import show, uploaded

LETTER = """---
forged_by: Canary master
---
# A letter from the mill

Come at dusk, and alone. %%Canary: it is a **trap**%%

> [!quote] On the back
> Ask for [[Canary the Traitor|a friend]] at the [[Salt Gate]].

<!-- Canary: the seal is false -->
"""


def words(element):
    return " ".join(element.get_text().split())


def all_that_players_get(table, *pages):
    pages = ("recap", "recap.md", "journal.md", "journal.csv", "sheets", *pages)
    answers = [table.ilan.client.get(table.ilan.home + page) for page in pages]
    assert {answer.status_code for answer in answers} == {200}
    fetched = "".join(answer.getvalue().decode() for answer in answers)
    return fetched + table.ilan.everything() + table.screen.everything()


def test_players_read_a_handout_as_its_writers_editor_shows_it(table):
    page = show(table, LETTER, title="Letter %%Canary%%")
    assert words(soup(table.ilan.get("part/page", id=page)).select_one(".prose")) == (
        "A letter from the mill Come at dusk, and alone. "
        "On the back Ask for a friend at the Salt Gate."
    )
    assert "Canary" not in all_that_players_get(table, f"part/page?id={page}")
    assert "Canary" not in table.gm.get("recap")
    assert "mill" not in table.ilan.get("part/notebook", search="canary")
    assert table.ilan.finds("canary") == []


def test_a_hidden_picture_is_served_to_no_player(table):
    key = uploaded(table)
    page = show(table, f"Look. `![](picture-{key})`\n\n%%\n![map](picture-{key})\n%%")
    for each in (table.ilan, table.screen):
        assert each.client.get(f"{each.home}shown/{page}/{key}").status_code == 404


def test_text_read_aloud_or_sent_by_the_gm(table):
    with playing(table.gm.seat, undoable=True) as play:
        aloud = {"en": "A ford. <!-- Canary -->", "fr": "Un gué. %%Canary"}
        play.tell(Told("scene", {"title": "Ford %%Canary%%", "aloud": aloud}), EVERYONE)
    table.gm.does("say", text="Meet [[Canary|a friend]].")
    assert [entry["text"] for entry in table.ilan.journal("fr")[-2:]] == [
        "Ford · Un gué.",
        "Le MJ écrit · Meet a friend.",
    ]
    assert "Canary" not in all_that_players_get(table)
    marked = soup(table.gm.get()).select("#feed .hidden-part")
    assert [words(part) for part in marked] == ["Hidden from players Canary"] * 2


def test_a_player_finds_no_entry_by_its_hidden_words(table, monkeypatch):
    monkeypatch.setattr(journal, "FEED_PAGE", 2)
    table.gm.does("say", text="A canary sings %%off key%%")
    for _ in range(7):
        table.gm.does("say", text="The well %%canary%%")
    page = soup(table.ilan.get("history", search="canary"))
    assert [each.text for each in page.select(".said, .older")] == ["A canary sings"]
    assert len(table.ilan.finds("well")) == len(table.gm.finds("canary")) == 2


def test_own_content_on_a_sheet_and_in_the_reference(table):
    save(table, "statuses", key="marked", name="Marked %%Canary%%", text="It itches. <!--Canary-->")
    table.afflict("Ilan", "marked")
    table.gm.does("edit_item", item=table.id("Rivet gun"), text="Warm. %%Canary%%")
    table.gm.does("edit_sheet", creature=table.id("Noé"), concept="Cook %%Canary%%")
    table.gm.does("edit_sheet", creature=table.id("Prowler 1"), name="Dog %%Canary%%")
    table.ilan.does("attack", target=table.id("Dog %%Canary%%"), faces=[9, 8])
    table.gm.does("start_fight")
    got = all_that_players_get(table, "part/rules?topic=status-marked")
    assert "It itches." in got
    assert "Canary" not in got + str(table.visitor().page)
    assert "rules?topic=status-marked" not in table.ilan.get("part/rules", search="canary")
    assert "Canary" in table.gm.get("part/rules", topic="status-marked")


def test_names_hide_their_parts_in_messages_refusals_working_and_files(table):
    ilan = table.id("Ilan")
    table.gm.does("rename_campaign", name="Shores %%Canary%%")
    table.gm.does("edit_item", item=table.id("Rivet gun"), name="Gun %%Canary%%")
    table.gm.does("edit_sheet", creature=ilan, name="Ilan %%Canary%%")
    table.ilan.does("say", text="100%% sure")
    assert table.maelle.heard == "Ilan writes · 100%% sure"
    assert "Gun" in soup(table.ilan.get("part/attack")).select_one("p.sum").text
    assert "Canary" not in all_that_players_get(table) + str(table.visitor().page)
    for page in ("recap.md", "journal.csv"):
        download = table.ilan.client.get(table.ilan.home + page)
        assert "canary" not in download["Content-Disposition"].lower()
    table.gm.does("start_fight")
    table.gm.does("leave_fight", creature=ilan)
    assert table.ilan.is_refused("leave_fight", creature=ilan) == "Ilan is not in the fight."


@pytest.mark.parametrize("typed", ["Cold.", "Cold. %%", "Warm."])
def test_a_players_edit_neither_erases_nor_reveals_a_hidden_part(table, typed):
    gun = table.id("Rivet gun")
    table.gm.does("edit_item", item=gun, text="Warm. <!-- 100%% Canary -->")
    table.ilan.does("edit_item", item=gun, text=typed)
    assert "Canary" in Item.objects.get(pk=gun).text
    gear = table.ilan.section("playing")["gear"]
    assert [each["text"] for each in gear if each["id"] == gun] == [typed[:5]]


def test_an_edit_that_leaves_no_room_for_a_hidden_part_is_refused(table):
    gun, written = table.id("Rivet gun"), "Warm. %%Canary, at 50% of its power%%"
    longest = Item._meta.get_field("text").max_length
    table.gm.does("edit_item", item=gun, text=written)
    refusal = table.ilan.is_refused("edit_item", item=gun, text="a" * (longest - 10))
    assert refusal == "This text is too long. Shorten it, or ask the GM."
    assert Item.objects.get(pk=gun).text == written
    for typed in ("Cold.", "Hot."):
        table.ilan.does("edit_item", item=gun, text=typed)
    assert Item.objects.get(pk=gun).text == "%%Canary, at 50% of its power%% Hot."


def test_a_players_own_words_stay_as_typed(table):
    typed = "I am 100%% sure <!-- of it"
    table.ilan.does("edit_sheet", creature=table.id("Ilan"), notes=typed)
    assert table.ilan.section("playing")["notes"] == typed
    table.ilan.does("say", text=typed)
    assert table.maelle.heard == f"Ilan writes · {typed}"
