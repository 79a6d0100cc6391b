"""What players learn of a person, and when."""

import json
import sys

from campaign.models import Creature
from campaign.story.adventures.models import Adventure, Part
from campaign.story.cast.introducing import is_about_a_person
from campaign.story.cast.people import ADDED, make_person
from campaign.table.frames import Cursor, Opened
from campaign.table.play import GM_ALONE
from tests.archive.archives import exported, imported
from tests.board.maps import add_token, add_walls, centre, lay_map, put
from tests.cast import PICTURE, playing, soup
from tests.combat import fights
from tests.story.playing.column import Column

ALIAS = "The man in grey"


def aldric(table, **details):
    details = {"alias": ALIAS, "known": "He drinks alone.", "secret": "Has the key", **details}
    table.gm.does("add_person", name="Aldric", **details)
    return table.id(ALIAS)


def met(person):
    return [each["name"] for each in person.section("people_met")]


def found(person, *words):
    received = person.everything() + str([person.section(it) for it in ("on_stage", "people_met")])
    return [word for word in words if word in received]


def test_players_know_nothing_and_then_only_the_alias_until_the_name_is_revealed(table):
    grey = aldric(table, side="foe")
    everything = (ALIAS, "drinks alone", grey, "Aldric", "Has the key")
    assert found(table.ilan, *everything) == []

    table.gm.does("put_on_stage", creature=grey, text="Go home. %%He is afraid.%%")
    add_token(table, lay_map(table), ALIAS, centre(1, 1))
    table.gm.does("show_enemy", creature=grey, hidden=False)
    table.gm.does("start_fight")
    blow = table.gm.does("attack", attacker=grey, target=table.id("Ilan"))["entries"][0]["seq"]
    table.gm.does("undo", entry=blow)
    assert ALIAS in fights.order(table.ilan)
    assert found(table.ilan, *everything, "afraid") == [ALIAS, "drinks alone", grey]
    assert found(table.screen, ALIAS, "Aldric", "Has the key", "afraid") == [ALIAS]
    assert (ALIAS in (recap := table.ilan.get("recap")), "Aldric" in recap) == (True, False)
    assert (table.ilan.finds("aldric"), len(table.gm.finds("aldric home"))) == ([], 1)

    revealed = table.gm.does("reveal_name", creature=grey)["seq"]
    assert table.ilan.heard == f"{ALIAS} has a name · Aldric"
    assert (met(table.ilan), "Aldric" in fights.order(table.ilan)) == (["Aldric"], True)
    table.gm.does("undo", entry=revealed)
    assert (found(table.ilan, "Aldric"), table.ilan.finds("aldric")) == ([], [])


def test_one_who_speaks_to_some_is_met_by_them_alone(table):
    grey = aldric(table)
    table.gm.does("set_portrait", creature=grey, picture=PICTURE)
    address = f"portrait/{table.creature(ALIAS).portrait}"

    def can_fetch_it():
        people = (table.maelle, table.ilan, table.screen)
        return [each.client.get(each.home + address).status_code == 200 for each in people]

    assert can_fetch_it() == [False, False, False]
    table.gm.does("put_on_stage", creature=grey, to=table.id("Maëlle"))
    table.gm.does("chat", text="Midnight.", speaker=grey, to=table.maelle.id)
    assert table.maelle.heard == f"{ALIAS}, to Maëlle · “Midnight.”"
    assert table.maelle.section("on_stage")["words"] == "“Midnight.”"
    table.gm.does("reveal_name", creature=grey)
    assert (met(table.maelle), can_fetch_it()) == (["Aldric"], [True, False, False])
    for other in (table.ilan, table.screen):
        assert found(other, ALIAS, "Aldric", "Midnight", grey) == []

    table.gm.does("set_portrait", creature=grey)
    assert can_fetch_it() == [True, False, False]  # Her cards still have it.


def test_a_whisper_never_becomes_the_words_on_stage_nor_a_public_line(table):
    grey = aldric(table)
    table.gm.does("put_on_stage", creature=grey, text="Good evening.")
    table.gm.does("chat", text="/w Ilan Midnight.", speaker=grey)
    assert "Midnight" in table.ilan.heard
    assert table.maelle.section("on_stage")["words"] == "“Good evening.”"
    table.ilan.does("release_character", creature=table.id("Ilan"))
    fields = {"text": "Midnight.", "speaker": grey}
    assert "has a character" in table.gm.is_refused("chat", to=table.ilan.id, **fields)
    assert "no field" in table.maelle.is_refused("chat", **fields)


def test_emptying_an_alias_does_not_give_the_name_away(table):
    grey = aldric(table)
    table.gm.does("edit_person", creature=grey, alias="")
    table.gm.does("edit_person", creature=grey, alias="The stranger")
    table.gm.does("speak_as", creature=grey, text="Hm.")
    assert "reveal the name" in table.gm.is_refused("edit_person", creature=grey, alias="")
    table.gm.does("edit_person", creature=grey, name="Aldric the Old")
    table.gm.does("copy_enemy", creature=grey)
    assert (met(table.ilan), found(table.ilan, "Aldric")) == (["The stranger"], [])
    assert "already in the cast" in table.gm.is_refused("add_person", name="aldric the öld")


def test_undoing_an_alias_does_not_retell_what_followed_under_the_name(table):
    table.gm.does("add_person", name="Aldric")
    grey = table.id("Aldric")
    masked = table.gm.does("edit_person", creature=grey, alias=ALIAS)["seq"]
    table.gm.does("put_on_stage", creature=grey, text="Go home.")
    table.gm.does("show_enemy", creature=grey, hidden=False)
    table.gm.does("undo", entry=masked)
    assert (table.creature("Aldric").met, found(table.ilan, "Aldric")) == (False, [])


def test_two_gms_do_not_overwrite_each_others_notes(table):
    grey = aldric(table)
    table.gm.does("edit_person", creature=grey, secret="Lost the key", was="Has the key")
    late = {"creature": grey, "secret": "Sold the key", "was": "Has the key"}
    assert "now read: Lost the key" in table.gm.is_refused("edit_person", **late)
    table.gm.does("edit_person", anyway=True, **late)
    assert table.creature(ALIAS).gm_notes == "Sold the key"


def test_the_gm_finds_everyone_by_side(table):
    aldric(table)
    table.gm.does("add_person", name="Éloi", side="ally")

    def listed(search):
        groups = soup(table.gm.get("part/cast", search=search)).select("section")
        return {it["id"]: [name.text for name in it.select(".cover")] for it in groups}

    assert listed("")["cast-hero"] == ["Ilan", "Maëlle", "Noé", "Sacha"]
    assert listed("eloi") == {"cast-ally": ["Éloi"]}
    assert listed("GREY") == listed("key") == {"cast-neutral": ["Aldric"]}
    assert "no longer in the cast" in table.gm.get("part/person_card", id="nobody")


def test_a_person_named_by_a_link_joins_in_a_tap_under_the_alias_that_it_gives(table):
    author = Column(table)
    author.pastes(
        "# The inn\n[[Perrine]] eyes [[Aldric|the man in grey]]. [[Aldric|He]] is [[Aldric|old"
        " Aldric]]. See [[Crypt]] and [[Odile]].\n# Crypt\nFour pillars.\n# Odile\nShe sews.\n"
        "# NPCs\n## Perrine\nHer son is gone.\n## Aldric\nRings the bell.\n# Epilogue\nDawn.\n"
    )
    with table.gm.looking():
        parts = {it.title: str(it.pk) for it in Part.where() if is_about_a_person(it)}
    assert list(parts) == ["Odile", "Perrine", "Aldric"]
    for name in ("man in grey", "Perrine"):
        author.presses(name)
    for name in (ALIAS, "Perrine"):
        table.gm.does("put_on_stage", creature=table.id(name))
    assert (met(table.ilan), table.creature(ALIAS).part) == ([ALIAS, "Perrine"], parts["Aldric"])
    assert found(table.ilan, "Aldric", "Rings the bell", "son is gone") == []


def test_a_person_keeps_their_passage_and_their_secrets_through_an_export(table):
    with playing(table.gm.seat) as play:
        adventure = play.create(Adventure, title="The bell")
        play.create(Part, adventure=adventure, title="Aldric", source="# Aldric\nHe rings it.\n")
        play.tell(ADDED(who="The bell"), GM_ALONE)
    grey = aldric(table)
    assert "No heading" in table.gm.is_refused("edit_person", creature=grey, passage="The crypt")
    table.gm.does("put_on_stage", creature=grey, to=table.id("Ilan"))
    table.gm.does("add_timed_event", when="22:00", text="He leaves", passage="aldric")
    table.gm.does("add_clock", name="The ritual", size=4)
    assert found(table.ilan, "rings it") == []

    gm = imported(exported(table.gm))
    here = {"campaign": gm.seat.campaign}
    copy, part = Creature.objects.get(name=ALIAS, **here), str(Part.objects.get(**here).pk)
    assert (copy.true_name, copy.side, copy.part) == ("Aldric", "neutral", part)
    assert gm.section("on_stage")["shown_to"] == "Ilan"
    assert [(it["when"], it["part"]) for it in gm.section("timed_events")] == [("22:00", part)]
    assert [it["count"] for it in gm.section("progress_clocks")] == ["0 of 4"]


def test_three_hundred_people_cost_an_attack_nothing(table):
    def calls_of_an_attack():
        opened = Opened(tabs=("cast", "combat"), fragments=["attack?", "cast?"], digests=["", ""])
        cursors = {table.gm: Cursor(opened=opened), table.maelle: Cursor()}
        fields, calls = {"target": table.id("Prowler 1"), "weapon": table.id("Hatchet")}, []
        for counted in (False, False, True):
            table.gm.does("adjust_hp", creature=fields["target"], amount=12, way="set")
            for person, cursor in cursors.items():
                person.next_frame(cursor)
            sys.setprofile(lambda *_frame: calls.append(1) if counted else None)  # noqa: B023
            table.maelle.does("attack", **fields, faces=[7, 6])
            frames = [person.next_frame(cursor) for person, cursor in cursors.items()]
            sys.setprofile(None)
        assert "Prowler 1" in json.dumps(frames, default=str)
        return len(calls)

    without = calls_of_an_attack()
    with playing(table.gm.seat) as play:
        for number in range(300):
            play.change(make_person(play, f"Villager {number}"), met=True)
        play.tell(ADDED(who="The village"), GM_ALONE)
    assert calls_of_an_attack() < without * 1.05


def test_one_who_is_revealed_out_of_sight_is_met_by_whoever_then_sees_them(table):
    grey, laid = aldric(table), lay_map(table, fog="sight", light="bright", shared_sight=False)
    add_walls(table, laid, (500, 0, 500, 500))
    add_token(table, laid, "Ilan", centre(1, 1))
    add_token(table, laid, ALIAS, centre(8, 1))
    scout = add_token(table, laid, "Maëlle", centre(2, 1))
    table.gm.does("show_enemy", creature=grey, hidden=False)
    assert (met(table.maelle), met(table.ilan)) == ([], [])
    put(table, scout, centre(7, 1))
    put(table, scout, centre(2, 1))
    assert (met(table.maelle), met(table.ilan)) == ([ALIAS], [])
    table.gm.does("hide_map", map=str(laid.pk))
    assert (met(table.maelle), met(table.ilan)) == ([ALIAS], [])
    table.gm.does("show_enemy", creature=grey, hidden=False)
    assert met(table.ilan) == [ALIAS]
