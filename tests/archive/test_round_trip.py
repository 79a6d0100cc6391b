"""Export, import and export again give the same campaign, in which play goes on."""

import json
import random
import re
from collections import Counter
from contextlib import suppress
from datetime import UTC, datetime

import pytest
from django.apps import apps
from django.core.exceptions import MultipleObjectsReturned, ObjectDoesNotExist
from django.utils import translation

from campaign.models import Campaign, Creature, Entry, Seat, SeatKey
from campaign.table import dice
from campaign.table.models import GameRow
from campaign.table.state import storage
from campaign.table.view import View
from rules.dice import RandomDice
from tests.archive.archives import (
    ID,
    but_for_ids,
    comes_back,
    contents,
    exported,
    imported,
    unzipped,
)
from tests.cast import game_state, soup
from tests.table.examples import EXAMPLES

MOVES = [(name, example) for name in sorted(EXAMPLES) for example in EXAMPLES[name]]
# An example expects a fresh table, so its scene may well not fit this one.
OUT_OF_PLACE = (AssertionError, LookupError, TypeError, ValueError, AttributeError, StopIteration)
NOT_CARRIED_OVER = ("invitation", "screen_link", "claims", "owed_throws", "online")


def play(table, moves):
    for name, example in moves:
        with suppress(*OUT_OF_PLACE, ObjectDoesNotExist, MultipleObjectsReturned):
            actor, fields = example(table)
            actor.tries(name, **fields)


def as_stored(campaign_id):
    """Read from the database, apart from the exporter."""
    stored = {}
    for model in apps.get_models():
        if issubclass(model, GameRow):
            stored[model.__name__] = list(model.objects.filter(campaign=campaign_id).values())
    entries = Entry.objects.filter(campaign=campaign_id).order_by("seq").values()
    stored["Entry"] = [entry | {"id": 0} for entry in entries]
    for seat in Seat.objects.filter(campaign=campaign_id, role__in=["gm", "player"]):
        with translation.override("en"), storage.at_table(seat) as held:
            shown = View(held).as_json()
        stored[seat.created_at] = shown | dict.fromkeys(NOT_CARRIED_OVER)
    return but_for_ids({name: json.dumps(rows, default=str) for name, rows in stored.items()})


def expect_the_same_after_a_round_trip(table):
    first = exported(table.gm)
    copy = imported(first)
    second = exported(copy)
    assert contents(second) == contents(first)
    assert as_stored(copy.seat.campaign_id) == as_stored(table.campaign.pk)
    assert copy.section("screen_link") is None
    ids = [set(re.findall(ID, str(unzipped(each)))) for each in (first, second)]
    assert ids[0] & ids[1] == set()


@pytest.mark.sweep
@pytest.mark.parametrize("seed", range(4))
def test_after_random_play(table, seed, monkeypatch):
    chance = random.Random(seed)
    monkeypatch.setattr(dice, "SERVERS_DICE", RandomDice(chance))
    play(table, chance.sample(MOVES, 30))
    assert table.campaign.entries.count() > 15
    expect_the_same_after_a_round_trip(table)


def test_with_pictures_and_a_pause(table, archive):
    table.ilan.does("ask_pause")
    kinds = Counter(path.split("-")[0] for path in unzipped(archive) if path.endswith(".webp"))
    assert kinds == {"pictures/portrait": 1, "pictures/notepicture": 2}
    expect_the_same_after_a_round_trip(table)


def test_rows_of_one_instant_keep_their_order(table):
    Creature.objects.update(created_at=datetime(2024, 2, 29, 21, 0, 0, 123456, UTC))
    copy = imported(exported(table.gm)).seat.campaign
    original, copied = (
        list(Creature.objects.filter(campaign=each).values_list("name", "created_at"))
        for each in (table.campaign, copy)
    )
    assert (copied, copy.created_at) == (original, table.campaign.created_at)


def test_an_id_in_a_pasted_link_is_left_alone(table):
    link = "https://maps.example/123e4567-e89b-42d3-a456-426614174000"
    table.gm.does("say", text=link)
    assert imported(exported(table.gm)).heard.endswith(link)


def test_play_goes_on_and_the_original_does_not_move(table, archive):
    before, gm = game_state(table), imported(archive)
    maelle, ilan = comes_back(gm, "Maëlle"), comes_back(gm, "Ilan")

    rolled = maelle.does("answer_prompt", prompt=maelle.view["prompts"][0]["id"], faces=[3, 4])
    assert (rolled["entries"][0]["total"], gm.view["prompts"]) == (3 + 4 + 2, [])

    ilan.does("next_turn", moment=ilan.view["fight"]["moment"])
    assert gm.view["fight"]["active_name"] == "Prowler 1"

    entries = gm.seat.campaign.entries.order_by("seq")
    check = entries.filter(replay__action="check").first()
    assert gm.does("correct", entry=check.seq, bonus=2)["entries"][-1]["total"] == 4 + 5 + 3 + 2

    prowler = Creature.objects.filter(campaign=gm.seat.campaign, name="Prowler 1")
    assert prowler.get().hp == 7
    gm.does("undo", entry=entries.get(changes__0__fields__hp=[12, 7]).seq)
    assert prowler.get().hp == 12
    assert game_state(table) == before


def test_each_player_gets_back_their_own_secrets_and_no_other(archive):
    gm = imported(archive)
    maelle, ilan = comes_back(gm, "Maëlle"), comes_back(gm, "Ilan")
    secrets = ("Psst, I took the compass", "Chart", "Canary", "Prowler 3")
    received = [person.everything() for person in (gm, maelle, ilan)]
    known = [[each for each in secrets if each in text] for text in received]
    assert known == [list(secrets), ["Psst, I took the compass", "Chart"], []]
    portrait = soup(maelle.get()).select_one("img.face")["src"]
    assert maelle.client.get(maelle.home + portrait).content.startswith(b"RIFF")


def test_no_key_to_the_table_is_in_the_file(table):
    account = table.gm.seat.account
    account.set_password("correct horse")
    account.save()
    table.gm.client.force_login(account)
    headers = {"Idempotency-Key": "a-retry-key"}
    assert table.gm.client.post(f"{table.gm.home}act/say", {"text": "Hi"}, headers=headers).json()[
        "seq"
    ]
    table.visitor().taps("Maëlle")  # A guest, with a claim.
    keys = [
        *(table.gm.token, table.ilan.token, *SeatKey.objects.values_list("digest", flat=True)),
        *(table.campaign.invite_token, table.campaign.join_code, "a-retry-key"),
        *(account.username, account.password, table.gm.client.session.session_key),
    ]
    content = exported(table.gm)
    written = b"".join(unzipped(content).values()).decode()
    assert [key for key in keys if key in written] == []

    copy = imported(content).seat.campaign
    assert copy.invite_token != table.campaign.invite_token
    assert copy.join_code != table.campaign.join_code
    assert Counter(seat.role for seat in copy.seats.all()) == {"gm": 1, "player": 2, "gone": 1}
    assert table.gm.client.get(f"/gm/{copy.pk}/").status_code == 403
    assert table.ilan.view["campaign"]["id"] == str(table.campaign.pk)


def test_only_its_gm_exports_a_campaign(table):
    address = f"/campaigns/{table.campaign.pk}/export"
    assert table.stranger().client.get(address).status_code == 404
    assert table.ilan.client.get(address).url.startswith("/sign-in")
    assert table.ilan.client.post("/campaigns/import").url.startswith("/sign-in")
    Campaign.objects.update(name='L’été "rouge"\r\n../..')
    disposition = table.gm.client.get(address)["Content-Disposition"]
    assert re.fullmatch(r'attachment; filename="l-ete-rouge-[\d-]{10}\.veillee\.zip"', disposition)
    assert address in table.gm.get()


def test_a_player_who_had_no_character_gets_their_private_history_back(table):
    table.ilan.does("say", text="I buried the compass", audience="gm")
    table.gm.does("reseat", creature=table.id("Ilan"))
    gm = imported(exported(table.gm))
    assert comes_back(gm, "Ilan").finds("buried the compass")
    assert comes_back(gm, "Maëlle").finds("buried the compass") == []
