"""The state in memory: it follows the database, and the database stays the truth."""

import random
import tracemalloc

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import OperationalError, connection
from django.test.utils import CaptureQueriesContext

from campaign.models import Campaign, Creature, Entry, Item
from campaign.table import actions, live
from campaign.table.cards import Told
from campaign.table.frames import next_frame
from campaign.table.play import GM_ALONE
from campaign.table.state import history, loading, saving, storage, writing
from campaign.table.state.state import ENTRIES_HELD
from tests.board.maps import lay_map
from tests.cast import playing
from tests.story.notebook.showing import show
from tests.table.memory import expect_memory_to_equal_the_database


def hurt(table, name="Ilan", amount=1):
    return table.gm.does("adjust_hp", creature=table.id(name), amount=amount, way="lose")


def hp_shown(table, name="Ilan"):
    return next(each["hp"] for each in table.ilan.section("party") if each["name"] == name)


def in_another_process(table, work):
    """This one keeps the state that it had."""
    kept = storage.state_of(table.campaign.pk)
    storage.evict(table.campaign.pk)
    work()
    storage._states[table.campaign.pk] = kept


def test_play_in_another_process_is_caught_up_from_the_journal(table, monkeypatch):
    def play():
        table.gm.does("undo", entry=hurt(table, amount=5)["seq"])
        hurt(table, amount=2)
        table.afflict("Ilan", "poisoned")
        table.gm.does("remove_creature", creature=table.id("Prowler 2"))
        table.gm.does("skip_time", amount=1, unit="hour")

    assert hp_shown(table) == 15
    in_another_process(table, play)
    with monkeypatch.context() as patched:
        patched.setattr(loading, "load", lambda _id: pytest.fail("It was loaded afresh."))
        assert hp_shown(table) == table.hp("Ilan") < 15
    expect_memory_to_equal_the_database(table)


def test_a_change_of_seats_in_another_process_is_seen(table):
    in_another_process(table, lambda: table.ilan.does("name_myself", name="Camille"))
    assert table.ilan.section("seat")["name"] == "Camille"


WRITES = {
    "update": lambda t: Creature.objects.filter(pk=t.id("Ilan")).update(hp=4),
    "delete": lambda t: Item.objects.filter(campaign=t.campaign, name="Sling").delete(),
    "save": lambda t: Campaign.objects.get().save(),
    "bulk_create": lambda t: Item.objects.bulk_create([Item(campaign=t.campaign, pile="bag")]),
    "journal": lambda t: Entry.objects.update(quiet=True),
}


@pytest.mark.parametrize("write", WRITES.values(), ids=WRITES)
def test_a_write_outside_any_action_is_seen(table, write):
    former = storage.state_of(table.campaign.pk)
    write(table)
    assert storage.state_of(table.campaign.pk) is not former
    expect_memory_to_equal_the_database(table)


def test_a_failed_write_leaves_memory_and_the_database_as_they_were(table):
    def failing(execute, sql, *more):
        if sql.startswith('INSERT INTO "campaign_entry"'):  # After the rows were written.
            raise OperationalError("disk I/O error")
        return execute(sql, *more)

    with connection.execute_wrapper(failing):
        fields = actions.as_data({"creature": table.id("Ilan"), "amount": 5, "way": "lose"})
        with pytest.raises(OperationalError):
            actions.perform(table.gm.seat, "adjust_hp", fields)
    assert (hp_shown(table), table.hp("Ilan")) == (15, 15)
    hurt(table)
    assert (hp_shown(table), table.hp("Ilan")) == (14, 14)


def test_an_action_that_another_writer_overtakes_is_played_again_on_what_it_wrote(
    table, monkeypatch
):
    save, plays = saving.save, []

    def overtaken_once(state):
        plays.append(state)
        if len(plays) == 1:
            Creature.objects.filter(pk=table.id("Ilan")).update(hp=10)
        return save(state)

    monkeypatch.setattr(saving, "save", overtaken_once)
    before = table.campaign.entries.count()
    hurt(table, amount=3)
    assert (hp_shown(table), table.hp("Ilan"), len(plays)) == (7, 7, 2)
    assert table.campaign.entries.count() == before + 1


def test_an_overtaken_import_reads_its_file_again(table, monkeypatch):
    save, tries = saving.save, []

    def overtaken_once(state):
        tries.append(state)
        if len(tries) == 1:
            table.gm.seat.issue_token()
        return save(state)

    monkeypatch.setattr(saving, "save", overtaken_once)
    file = SimpleUploadedFile("winds.md", b"# Winds\n\n1. North\n2. South\n")
    answer = table.gm.client.post(f"{table.gm.home}act/import_content", {"file": file})
    assert (answer.status_code, len(tries)) == (200, 2), answer.json()


def test_a_socket_is_never_taken_back_by_a_late_nudge(table):
    class Socket:
        last_seq = 0

        def read(self, _seating):
            return Creature.where(name="Ilan")[0].hp

    socket, old = Socket(), storage.state_of(table.campaign.pk)
    hurt(table, amount=5)
    assert live.read(table.campaign.pk, None, [socket]) == [10]
    storage._states[table.campaign.pk] = old
    assert live.read(table.campaign.pk, old.version, [socket]) == [10]


def test_an_eviction_in_mid_action_loses_nothing(table):
    with playing(table.gm.seat) as play:
        [ilan] = Creature.where(name="Ilan")
        play.change(ilan, hp=9)
        storage.evict(table.campaign.pk)
        play.change(ilan, hp=ilan.hp - 2)
        play.tell(Told("renamed", {"name": "A table"}), GM_ALONE)
    assert (hp_shown(table), table.hp("Ilan")) == (7, 7)


def test_a_reader_keeps_the_moment_that_it_began_at(table):
    with table.reading():
        [ilan] = Creature.where(name="Ilan")
        hurt(table, amount=5)
        assert ilan.hp == 15
    with table.reading():
        assert ilan.hp == 10


def test_a_held_row_cannot_be_altered_in_place(table):
    with table.reading():
        [ilan] = Creature.where(name="Ilan")
        with pytest.raises(TypeError):
            ilan.hp = 1
        with pytest.raises(TypeError):
            ilan.immunities.append("type-frost")


def test_another_campaigns_row_is_never_found(table):
    theirs = Creature.objects.filter(campaign=table.stranger().seat.campaign)[0].pk
    with table.reading():
        assert (Creature.find(theirs), Creature.fetch(theirs)) == (None, None)


def bytes_to_copy_and_change(state, creature_id):
    tracemalloc.start()
    with state.copy().as_current():
        writing.assign(Creature.find(creature_id), hp=3)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def test_a_copy_costs_by_what_is_changed_and_not_by_what_is_held(table):
    def cost():
        state = storage.state_of(table.campaign.pk)
        return min(bytes_to_copy_and_change(state, table.id("Ilan")) for _ in range(3))

    small = cost()
    Creature.objects.bulk_create(Creature(campaign=table.campaign) for _ in range(1000))
    assert cost() <= small * 1.1


def test_the_journal_reads_the_same_from_memory_and_beyond_it(table):
    """Undone entries far back are held again, out of order."""
    luck, seqs = random.Random(1), []
    for step in range(5 * ENTRIES_HELD):
        if step % 9 == 8:
            table.gm.does("undo", entry=seqs.pop(luck.randrange(len(seqs))))
        else:
            seqs.append(chat(table, luck))
        if step % 20 == 19:
            for equal in ({}, {"undone": True}, {"kind": "roll", "undone": False}):
                stored = table.campaign.entries.filter(**equal).order_by("-seq")
                with table.reading():
                    read = [(each.seq, each.undone) for each in history.newest_first(**equal)]
                assert read == list(stored.values_list("seq", "undone"))
    assert len(storage.state_of(table.campaign.pk).entries) <= 2 * ENTRIES_HELD


def chat(table, luck):
    if luck.random() < 0.5:
        return table.gm.does("roll", expression="d6")["seq"]
    return table.gm.does("say", text="Well")["seq"]


def test_frames_make_no_query_however_long_the_journal(table):
    lay_map(table)
    show(table, "Come quickly")
    for _ in range(2 * ENTRIES_HELD + 4):
        table.ilan.does("say", text="Chatter, which the undo button looks past")
    cursors = {person: person.cursor() for person in (table.gm, table.ilan, table.screen)}
    table.ilan.does("say", text="More")
    with table.reading(), CaptureQueriesContext(connection) as queries:
        for person, cursor in cursors.items():
            next_frame(storage.held_seat(person.seat), cursor)
    assert [query["sql"] for query in queries] == []
