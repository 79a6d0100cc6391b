"""What a frame holds and what it costs: rows, closed tabs, long lists and followed fragments."""

import json
import random
from collections import Counter
from dataclasses import replace

import pytest
from django.template.base import Template
from django.utils.safestring import SafeString

from campaign.models import Creature
from campaign.table import frames
from campaign.table.drawing import Sketch
from campaign.table.frames import Cursor
from campaign.table.panels import FRAGMENTS, PANELS, draw_panel, tabs_by_panel
from campaign.table.state import storage
from campaign.table.state.rows import current
from campaign.table.view import SECTIONS, latest_work
from campaign.table.watching import reads_alike, watched
from tests.cast import Table, soup
from tests.snapshots import built_once
from tests.table.watchers import OpenPage, freshly_loaded

KB = 1000


def start_a_fight(table, extras):
    table.gm.does("edit_sheet", creature=table.id("Prowler 1"), hp_max=900)
    table.gm.does("adjust_hp", creature=table.id("Prowler 1"), way="set", amount=900)
    for first in range(0, extras, 20):
        table.gm.does("add_enemy", name="Rat", hp_max=5, copies=min(20, extras - first))
    Creature.objects.filter(campaign=table.campaign, name__startswith="Rat").update(hidden=False)
    table.gm.does("start_fight")
    return table


@built_once
def crowded_table():
    return start_a_fight(Table(), extras=292)


@pytest.fixture
def crowd(db):
    return crowded_table()


def strike(table, target="Prowler 1", bonus=20):
    fields = {"attacker": table.id("Maëlle"), "target": [table.id(target)], "bonus": bonus}
    table.gm.does("attack", **fields, weapon=table.id("Hatchet"))


def size(frame):
    return len(json.dumps(frame, ensure_ascii=False).encode())


@pytest.fixture
def drawn(monkeypatch):
    """How many times each template has been drawn, and under "pieces", pieces of any."""
    counts, render, drawn_by = Counter(), Template._render, Sketch.drawn_by

    def counted(template, context):
        counts[template.name] += 1
        return render(template, context)

    def counted_piece(*arguments):
        counts["pieces"] += 1
        return drawn_by(*arguments)

    monkeypatch.setattr(Template, "_render", counted)
    monkeypatch.setattr(Sketch, "drawn_by", counted_piece)
    return counts


ROWS = [{"name": "Rat", "hp": 5, "tags": ["small"]}, {"name": "Bat", "hp": 2, "tags": []}]


@pytest.mark.parametrize(
    ("read", "other", "holds"),
    [
        (lambda rows: [it["name"] for it in rows], [ROWS[0] | {"hp": 1}, ROWS[1]], True),
        (lambda rows: [it["hp"] for it in rows], [ROWS[0] | {"hp": 1}, ROWS[1]], False),
        (lambda rows: [it["name"] for it in rows], ROWS[::-1], False),
        (lambda rows: rows[0]["name"], [ROWS[0], {"name": "Cat"}], True),
        (lambda rows: rows[-1]["name"], [ROWS[0], {"name": "Cat"}], False),
        (len, ROWS[:1], False),
        (lambda rows: list(rows[0]), [dict(reversed(ROWS[0].items())), ROWS[1]], False),
        (lambda rows: rows[0]["name"], [ROWS[0] | {"name": SafeString("Rat")}, ROWS[1]], False),
        (lambda rows: rows[0].get("hidden"), [ROWS[0] | {"hidden": True}, ROWS[1]], False),
        (lambda rows: list(rows[0]), [ROWS[0] | {"hidden": True}, ROWS[1]], False),
        (lambda rows: bool(rows[0]), [{}, ROWS[1]], False),
        (lambda rows: rows[0]["tags"], [ROWS[0] | {"tags": ["big"]}, ROWS[1]], False),
    ],
)
def test_a_drawing_holds_while_the_parts_that_it_read_are_the_same(read, other, holds):
    seen = watched(ROWS)
    read(seen)
    assert reads_alike(seen, other) is holds


def test_templates_read_sections_and_never_a_row(table):
    """A form that read the state by itself would not be drawn again when that changed."""
    start_a_fight(table, extras=0)
    allowed = {latest_work.__wrapped__, *(each.read.__wrapped__ for each in SECTIONS.values())}
    for person in (table.gm, table.maelle, table.screen):
        with freshly_loaded(person) as view:
            for panel in tabs_by_panel(view.seat.role):
                draw_panel(view, panel, False)
                result = current.state.checked[draw_panel.__wrapped__, view, panel, False]
                assert result.reads.keys() <= {view.seat}, panel.name
                assert {key[0] for key in result.calls} <= allowed, panel.name


def test_a_blow_draws_only_what_shows_its_target(table, drawn):
    start_a_fight(table, extras=0)
    pages = [OpenPage(each) for each in (table.gm, table.maelle, table.ilan)]
    table.gm.does("adjust_hp", creature=table.id("Noé"), way="lose", amount=1)
    drawn.clear()
    for page in pages:
        page.catch_up()
    rows = ("combat/fighter.html", "creatures/sheets/member.html", "creatures/sheets/other.html")
    assert [drawn[each] for each in rows] == [1, 1, 1]
    assert not drawn["veillee/field.html"]


def test_a_roll_draws_nothing_but_its_card_and_the_undo_button(table, drawn):
    pages = [OpenPage(each) for each in (table.gm, table.maelle, table.ilan)]
    table.ilan.does("roll", expression="d20")
    drawn.clear()
    for page in pages:
        page.catch_up()
    assert drawn.keys() - {"pieces"} <= {"table/entry.html", "table/die.html", "table/undo.html"}
    assert drawn["pieces"] <= 1


@pytest.mark.parametrize("polling", [False, True])
def test_among_300_creatures_an_attack_sends_and_draws_little(crowd, polling, drawn):
    sheet = f"sheet?creature={crowd.id('Prowler 1')}"
    page = OpenPage(crowd.gm, polling=polling, fragments=["attack?", sheet], tabs=["combat"])
    page.whole = [panel.name for panel in PANELS]
    page.say_what_is_open()
    page.catch_up()
    for target in ("Prowler 1", "Rat 200"):  # The second falls.
        strike(crowd, target)
        drawn.clear()
        assert size(page.catch_up()) <= 20 * KB
        assert drawn["pieces"] < 30
    page.expect_same_as_a_fresh_load()


def test_among_300_creatures_the_page_is_light_and_its_lists_come_on_demand(crowd):
    assert len(crowd.gm.client.get(crowd.gm.home).content) <= 300 * KB
    page = OpenPage(crowd.gm, tabs=["combat"], fragments=[])
    fighters = len(crowd.gm.section("fight")["order"])
    order = soup(page.panels.inside("panel-order"))
    assert len(order.select(".fighter")) == 40
    assert order.select_one("[data-more]").text == f"and {fighters - 40} others"
    page.whole = ["order"]
    page.say_what_is_open()
    page.expect_same_as_a_fresh_load()
    order = soup(page.panels.inside("panel-order"))
    assert (len(order.select(".fighter")), order.select("[data-more]")) == (fighters, [])


def test_whoever_plays_is_listed_even_beyond_the_first_page(crowd):
    fight = crowd.gm.section("fight")
    crowd.gm.does("reorder_fight", creature=fight["active"], before=fight["order"][99]["id"])
    page = soup(crowd.gm.client.get(crowd.gm.home, {"tab": "combat"}).content)
    active = crowd.gm.section("fight")["active"]
    assert page.select_one("#order [aria-current]")["id"] == f"fighter-{active}"


@pytest.mark.parametrize("polling", [False, True])
def test_rows_added_removed_and_reordered_arrive_right(table, polling):
    start_a_fight(table, extras=6)
    pages = [OpenPage(it, polling=polling, tabs=["combat"]) for it in (table.gm, table.ilan)]
    chance = random.Random(4)
    for step in range(4):
        rats = [it["id"] for it in table.gm.section("fight")["order"] if it["name"][:3] == "Rat"]
        moved, before, removed, hurt = chance.sample(rats, 4)
        table.gm.does("reorder_fight", creature=moved, before=before)
        table.gm.does("adjust_hp", creature=hurt, way="lose", amount=1)
        table.gm.does("remove_creature" if step % 2 else "copy_enemy", creature=removed)
        sent = [page.catch_up()["panels"] for page in pages]
        assert "<!--keep fighter-" in sent[0]
    for page in pages:
        page.expect_same_as_a_fresh_load()


def test_a_closed_tab_is_neither_built_nor_sent_until_it_is_opened(table, drawn):
    html = table.gm.client.get(table.gm.home).content.decode()
    assert soup(html).select_one("#panel-bag > [data-unbuilt]")
    page = OpenPage(table.gm, tabs=["combat"], fragments=[])
    table.gm.does("add_item", name="Brass lamp")
    assert "#panel-bag" not in page.catch_up().get("panels", "")
    assert not drawn["creatures/gear/bag.html"]
    page.tabs = ["loot"]
    page.say_what_is_open()
    page.expect_same_as_a_fresh_load()
    assert "Brass lamp" in page.panels.inside("panel-bag")


def test_a_phone_has_all_of_its_tabs_from_the_start(table):
    page = soup(table.maelle.client.get(table.maelle.home).content)
    assert not page.select("[data-unbuilt]")
    assert "Hatchet" in page.select_one("#panel-my-sheet").text


def test_an_open_fragment_comes_with_the_frame_and_only_when_it_differs(table):
    address = f"sheet?creature={table.id('Noé')}"
    page = OpenPage(table.gm, tabs=["sheet"], fragments=[address])
    fetched = table.gm.client.get(f"{table.gm.home}part/{address}")
    assert page.fragments[address][0] == fetched.headers["Fragment-Digest"]
    table.gm.does("adjust_hp", creature=table.id("Prowler 1"), way="lose", amount=1)
    assert "fragments" not in page.catch_up()
    table.gm.does("adjust_hp", creature=table.id("Noé"), way="set", amount=7)
    [pushed] = page.catch_up()["fragments"]
    assert soup(pushed["html"]).select_one(".hp b").text == "7"
    assert size(pushed) < 3 * KB


def test_a_player_cannot_have_the_gms_fragments_followed(table):
    addresses = [f"sheet?creature={table.id('Hollow')}", "invitation?", "nothing?", "?", ""]
    page = OpenPage(table.ilan, fragments=[*addresses, "attack?" + "&" * 1001])
    assert [markup.text for _digest, markup in page.fragments.values()] == [""] * 6


def test_a_page_that_passes_to_another_seat_shows_that_seats_panels(table):
    page = OpenPage(table.ilan, fragments=["attack?"])
    page.person = table.maelle
    page.catch_up()
    assert "Maëlle" in page.panels.inside("panel-me")
    assert "Hatchet" in page.fragments["attack?"][1].text


def test_two_empty_fragments_are_not_taken_for_each_other(table):
    address = f"item?id={table.id('Hatchet')}"
    page = OpenPage(table.ilan, fragments=[address, "skill?"])
    assert [markup.text for _digest, markup in page.fragments.values()] == ["", ""]
    table.gm.does("reseat", creature=table.id("Maëlle"), player=table.ilan.id)
    page.catch_up()
    assert "Hatchet" in page.fragments[address][1].text


def test_a_fragment_that_fails_holds_back_nothing_else(table, monkeypatch, caplog):
    monkeypatch.setitem(FRAGMENTS, "pad", replace(FRAGMENTS["pad"], values=lambda *_: 1 / 0))
    page = OpenPage(table.ilan, fragments=["pad?", "attack?"])
    assert [bool(digest) for digest, _markup in page.fragments.values()] == [False, True]
    assert "ZeroDivisionError" in caplog.text


def test_what_a_page_has_followed_is_bounded_and_leaves_with_it(table):
    page = OpenPage(table.ilan, fragments=[f"attack?bonus={n}" for n in range(50)])
    assert sum(bool(digest) for digest, _markup in page.fragments.values()) == frames.MOST_FOLLOWED
    held = len(storage.held(table.campaign.pk).results)
    page.fragments = {f"attack?junk={n}": page.fragments["attack?bonus=0"] for n in range(9)}
    page.say_what_is_open()
    page.catch_up()
    assert len(page.cursor.fragments) == 9
    assert len(storage.held(table.campaign.pk).results) == held


def test_a_page_that_reconnects_is_sent_only_what_it_missed(crowd):
    cursor = soup(crowd.gm.client.get(crowd.gm.home).content).body["data-cursor"]
    assert len(cursor) < KB
    assert crowd.gm.next_frame(Cursor.parse(cursor)) is None
    crowd.gm.does("adjust_hp", creature=crowd.id("Noé"), way="lose", amount=1)
    sent = soup(crowd.gm.next_frame(Cursor.parse(cursor))["panels"]).select("hx-partial")
    assert {"#panel-party"} <= {each["hx-target"] for each in sent}
    assert {each["hx-target"] for each in sent} <= {"#panel-party", "#panel-order", "#panel-undo"}


def test_a_page_left_open_through_an_upgrade_is_told_to_load_itself_again(table):
    cursor = ".".join(["0-", *["0123456789ab"] * 63])  # One digest for each section.
    for person in (table.gm, table.ilan, table.screen):
        assert "Reload the page" in person.next_frame(Cursor.parse(cursor))["error"]
        assert person.client.get(f"{person.home}poll", {"cursor": cursor}).status_code == 401


def test_the_pickers_that_are_for_the_party_alone_offer_no_enemy(table):
    page = soup(table.gm.get())
    for form in ("time", "journey", "off-route", "backstage"):
        assert "Prowler" not in page.select_one(f"#panel-{form}").text
    assert "Prowler" in page.select_one("#panel-stealth").text
