"""The standing cast: a GM, two players, a TV and a stranger, who act over HTTP as people do.

The demo's sheets, from which the tests work out their figures:

    Maëlle     STR 3, AGI 2, 18 HP, RES 1, Hatchet +1 (melee), Sling (ranged), Survival CON +2
    Ilan       STR 1, AGI 3, 15 HP, RES 0, Rivet gun +1 (ranged)
    Sacha, Noé 16 and 12 HP, played by the GM
    Prowler 1, 2 and 3 (hidden)   STR 2, AGI 2, CON 1, 12 HP, RES 2, Claws +1 (melee)
    Hollow (hidden)   WIL 4, 20 HP, a boss with the psychic power
"""

import base64
import io
import json
from contextlib import contextmanager
from functools import cached_property, lru_cache

from bs4 import BeautifulSoup
from django.apps import apps
from django.db import connection
from django.test import Client
from PIL import Image

from campaign.archive.demo import create_demo
from campaign.models import Account, Affliction, Campaign, Creature, Item, Leg, Seat, Skill
from campaign.people.shared_screen.link import new_code
from campaign.table import auth, journal
from campaign.table.frames import Cursor, next_frame
from campaign.table.models import GameRow
from campaign.table.panels import FRAGMENTS, GM_TABS
from campaign.table.play import Play
from campaign.table.state import storage
from campaign.table.view import View
from combat.fights.models import Encounter
from combat.loot.actions import stock
from combat.loot.models import Loot
from tests.snapshots import built_once


def picture(size=(300, 400), format="PNG", mode="RGB", colour="teal", **options):  # noqa: A002
    output = io.BytesIO()
    Image.new(mode, size, colour).save(output, format, **options)
    return output.getvalue()


PICTURE = base64.b64encode(picture()).decode()
BOOKKEEPING = {"id", "campaign_id", "serial", "created_at"}


def soup(html):
    return BeautifulSoup(html, "html.parser")


def game_state(table):
    """Every live row. Who holds a character is a matter of seats, outside undo.

    A row of defaults, such as a fight that is not on, is the same as none.
    """
    state = {}
    with connection.cursor() as cursor:
        key = Campaign._meta.pk.get_db_prep_value(table.campaign.pk, connection)
        for model in apps.get_models():
            if issubclass(model, GameRow):
                # Plain SQL is ten times cheaper than the ORM, which most tables then do not need.
                cursor.execute(
                    f"SELECT * FROM {model._meta.db_table} WHERE campaign_id = %s", [key]
                )
                if stored := cursor.fetchall():
                    state |= _live_rows(model, table.campaign.pk, tuple(stored))
    return {key: dict(row) for key, row in state.items()}


@lru_cache(maxsize=256)
def _live_rows(model, campaign_id, _as_stored):
    blank, live = model(), {}
    for row in model.objects.filter(campaign=campaign_id, archived=False).values():
        row.pop("holder_id", None)
        own = row.keys() - BOOKKEEPING
        if any(row[name] != getattr(blank, name) for name in own):
            live[row["id"]] = row
    return live


def sole(model, table):
    """The stored row of a model that has one per campaign, or else its defaults."""
    return model.objects.filter(campaign=table.campaign).first() or model(campaign=table.campaign)


def _stored(model):
    return property(lambda creature: list(model.objects.filter(creature=creature, archived=False)))


# Reads what hangs on it from the database as well, so that tests check what was stored.
StoredCreature = type.__new__(
    type(Creature),
    "Creature",
    (Creature,),
    {
        "gear": _stored(Item),
        "known_skills": _stored(Skill),
        "current_afflictions": _stored(Affliction),
    },
)


@contextmanager
def playing(seat, **options):
    """An action of the test's own, for what no registered one does."""
    with storage.editing(seat.campaign_id):
        play = Play(storage.held_seat(seat), **options)
        yield play
        play.finish()


class Person:
    def __init__(self, seat, token, client, door):
        self.seat, self.token, self.client = seat, token, client
        self.id = str(seat.pk)
        self.home = f"/{door}/{seat.campaign_id}/"

    def api(self, route, **headers):
        headers["Authorization"] = f"Bearer {self.token}"
        return Client().get(f"/api/v1/{route}", headers=headers)

    def reads(self, route):
        return self.api(route).json()

    def tries(self, action, once=None, **fields):
        headers = {"Authorization": f"Bearer {self.token}", "Idempotency-Key": once or ""}
        url = f"/api/v1/actions/{action}"
        return Client().post(url, fields, content_type="application/json", headers=headers)

    def does(self, action, **fields):
        response = self.tries(action, **fields)
        assert response.status_code == 200, response.json()
        return response.json()

    def is_refused(self, action, **fields):
        response = self.tries(action, **fields)
        assert 400 <= response.status_code < 500, response.json()
        return response.json()["error"]

    def get(self, path="", **query):
        if not path:  # With every tab open.
            query.setdefault("tab", [tab.name for tab in GM_TABS])
        response = self.client.get(self.home + path, query)
        assert response.status_code == 200
        return response.content.decode()

    @property
    def view(self):
        return self.api("table").json()

    def section(self, name):
        """One part of `view`, at a fraction of its cost."""
        with self.looking() as view:
            return view[name]

    @contextmanager
    def looking(self):
        with storage.at_table(self.seat_now()) as seat:
            yield View(seat)

    def cursor(self):
        """That of a page loaded now."""
        with self.looking() as view:
            return Cursor.of(view)

    def next_frame(self, cursor):
        with self.looking() as view:
            return next_frame(view.seat, cursor)

    @property
    def last_seq(self):
        with self.looking() as view:
            return journal.latest_seq(view.seat)

    def seat_now(self):
        return Seat.objects.select_related("campaign").get(pk=self.id)

    def journal(self, language="en"):
        return self.api("journal", **{"Accept-Language": language}).json()["entries"]

    @property
    def heard(self):
        return self.journal()[-1]["text"].replace("\u00a0", " ")

    def finds(self, search, **query):
        entries = soup(self.get("history", search=search, **query)).select(".entry")
        return [entry.get_text(" ", strip=True) for entry in entries]

    def everything(self):
        """Every byte that this seat can fetch, even when it names rows that it should not know."""
        parts = [self.get(), self.get("poll"), self.get("history", edits=1)]
        answers = [self.api(route).json() for route in ("table", "journal", "actions")]
        for name, query in self._guesses():
            parts.append(self.client.get(f"{self.home}part/{name}", query).content.decode())
        return "\n".join([*parts, json.dumps(answers, ensure_ascii=False)])

    def _guesses(self):
        """Each fragment that its role may fetch, asked about the rows that it could draw."""
        seat = Seat.objects.get(pk=self.id)
        here = {"campaign": seat.campaign_id}
        enemies = Creature.objects.filter(**here, name__regex="r [13]$")
        ids = [each.pk for each in enemies]
        items = Item.objects.filter(**here)
        rolled = seat.campaign.entries.exclude(replay={}).order_by("-seq")
        queries = {
            "attack": [
                {"target": pk, "attacker": pk, "drawn_for": seat.playing or ""} for pk in ids
            ],
            "correction": [{"entry": entry.seq} for entry in rolled[:2]],
            "item": [
                {"id": item.pk}
                for item in (
                    items.filter(creature__hidden=True).last(),
                    items.filter(creature__hidden=False, creature__is_enemy=True).last(),
                    items.filter(pile="loot").last(),
                    items.filter(creature=seat.playing).first(),
                )
                if item
            ],
            "leg": [{"id": leg.pk} for leg in Leg.objects.filter(**here)[:1]],
            "found": [{"search": words} for words in ("canary", "prowler", "o")],
            "rules": [{}, *({"topic": t} for t in ("duel", "event-echo_echo", "status-anosmic"))],
            "sheet": [{"creature": pk} for pk in ids],
            "skill": [{"id": each.pk} for each in Skill.objects.filter(creature__in=enemies)],
        }
        for name, fragment in FRAGMENTS.items():
            if seat.role in fragment.roles:
                yield from ((name, query) for query in queries.get(name, [{}]))


class SharedScreen(Person):
    """A TV, which has the link and nothing else."""

    def __init__(self, code):
        super().__init__(auth.screen_behind(code), "", Client(), "tv")
        self.code, self.home = code, f"/tv/{code}/en/"

    def seat_now(self):
        return auth.screen_behind(self.code)

    def everything(self):
        return self.get() + self.get("poll")


class Visitor:
    """A browser on the invitation page."""

    def __init__(self, campaign):
        campaign.refresh_from_db()
        self.campaign, self.client = campaign, Client()
        self.page = soup(self.client.get(campaign.invite_path).content)

    def taps(self, character=None, **typed):
        fields = {"ticket": self.page.select_one("[name=ticket]")["value"], **typed}
        if character:
            fields["creature"] = self.page.find("b", string=character).find_parent("button")[
                "value"
            ]
        return self.client.post(self.campaign.invite_path, fields)

    @property
    def person(self):
        token = self.client.cookies[auth.cookie_name(self.campaign.pk)].value
        return Person(auth.seat_of_token(token), token, self.client, "play")


def prepare_the_ford(seat):
    """What the demo's text prepares, with no library and no entry in the journal."""
    finds = [
        {"name": "Medical kit", "kind": "kit"},
        {"name": "Harpoon", "kind": "melee", "bonus": 2, "damage_types": {"piercing": 1}},
        {"name": "Diver’s cuirass", "kind": "armour", "bonus": 2, "metal": True},
    ]
    with storage.editing(seat.campaign_id):
        play = Play(storage.held_seat(seat), undoable=False)
        ids = [str(each.pk) for each in Creature.where() if each.name.startswith("Prowler")]
        play.create(Encounter, name="Ambush at the ford", enemies=ids, lurking=ids[-1:])
        stock(play, play.create(Loot, name="The prowlers’ nest"), finds)


def game_master(name):
    account = Account.objects.create_user(name)
    seat = create_demo("en", account, scenario=False).seats.get()
    prepare_the_ford(seat)
    client = Client()
    client.force_login(account)
    return Person(seat, seat.issue_token(), client, "gm")


class Table:
    def __init__(self):
        self.gm = game_master("Dominique")
        self.campaign = self.gm.seat.campaign
        # Plain weapons throw no effect dice. A test that wants a damage type gives one.
        Item.objects.filter(campaign=self.campaign).update(damage_types={})
        self.maelle = self.joins("Maëlle")
        self.ilan = self.joins("Ilan")

    @cached_property
    def screen(self):
        """Switched on without an action, so that asking for it leaves the journal as it is."""
        here = Campaign.objects.filter(pk=self.campaign.pk)
        here.filter(screen_code=None).update(screen_code=new_code())
        return SharedScreen(here.get().screen_code)

    def reading(self):
        return storage.state_of(self.campaign.pk).copy().as_current()

    def stranger(self):
        """The GM of another table."""
        return game_master("Stranger")

    def visitor(self):
        return Visitor(self.campaign)

    def joins(self, character):
        visitor = self.visitor()
        visitor.taps(character)
        return visitor.person

    def creature(self, name):
        creature = Creature.objects.get(campaign=self.campaign, name=name)
        creature.__class__ = StoredCreature
        return creature

    def id(self, name):
        for model in (Creature, Item, Skill):
            if row := model.objects.filter(campaign=self.campaign, name=name).first():
                return str(row.pk)
        raise LookupError(name)

    def hp(self, name):
        return self.creature(name).hp

    def afflict(self, name, status, **fields):
        self.gm.does("give_status", creature=self.id(name), status=status, **fields)
        return str(self.creature(name).current_afflictions[-1].pk)

    def plays_on(self, core):
        if core != "2d10":
            self.gm.does("change_core", core=core)


standing_table = built_once(Table)
