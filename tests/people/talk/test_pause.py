from django.apps import apps

from campaign.models import Entry, Receipt
from tests.cast import soup


def sees_banner(person):
    return bool(soup(person.get()).select(".banners #paused"))


def rows():
    return {str(row) for model in apps.get_models() for row in model.objects.values()}


def test_every_screen_shows_it_until_the_gm_resumes(table):
    people, stranger = (table.gm, table.maelle, table.ilan), table.stranger()
    table.maelle.does("ask_pause")
    assert all(map(sees_banner, people))
    assert not sees_banner(stranger)
    table.ilan.does("roll", expression="d6")
    assert table.maelle.tries("end_pause").status_code == 403
    table.gm.does("end_pause")
    assert not any(map(sees_banner, people))
    assert table.ilan.heard == "Play resumes"


def test_nothing_stored_or_answered_points_at_who_asked(table, caplog):
    table.maelle.does("say", text="Only her seq counts this", audience="gm")
    before = rows()
    headers = {"Idempotency-Key": "maelles-key", "Accept-Language": "fr"}
    answer = table.maelle.client.post(f"{table.maelle.home}act/ask_pause", headers=headers).json()
    written = "".join(rows() - before) + caplog.text
    assert [clue for clue in (table.maelle.id, "Maëlle", "maelle") if clue in written] == []
    entry = Entry.objects.get(kind="pause")
    assert (entry.author, entry.facts, entry.gm_facts) == (table.gm.seat, {}, {})
    assert Receipt.objects.get().seat == table.gm.seat
    assert answer == {"seq": entry.seq, "entries": [], "warnings": []}


def test_asking_again_tells_nothing_and_counts_no_secret(table):
    first = table.maelle.does("ask_pause")
    table.gm.does("say", text="For Ilan", to=table.ilan.id)
    assert table.ilan.does("ask_pause") == table.gm.does("ask_pause") == first
    table.gm.does("end_pause")
    table.gm.does("end_pause")
    assert Entry.objects.filter(kind__startswith="pause").count() == 2


def test_a_late_retry_does_not_pause_again_but_another_seats_key_does(table):
    table.maelle.does("ask_pause", once="1")
    table.gm.does("end_pause", once="1")
    table.maelle.does("ask_pause", once="1")
    assert not table.gm.section("paused")
    table.ilan.does("ask_pause", once="1")
    assert table.gm.section("paused")


def test_undo_passes_it_by(table):
    rolled = table.gm.does("roll", expression="d6")["seq"]
    table.maelle.does("ask_pause")
    assert table.gm.section("undo")["seq"] == rolled
    table.gm.does("undo", entry=rolled)
    assert table.gm.section("paused")
