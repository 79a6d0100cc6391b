"""A table with the demo's adventure, and a GM who presses what its text offers."""

from contextlib import contextmanager

from django.test import Client
from django.utils import translation

from campaign.archive.demo import create_demo
from campaign.models import Account, Creature, Item
from campaign.story.adventures.models import Adventure
from campaign.story.adventures.outline import outline
from campaign.story.playing.passages import passages_of
from campaign.story.playing.rolls import roll_fields
from campaign.story.steps.conditions import holds
from campaign.story.steps.reading import parse
from tests.cast import Person, Table
from tests.snapshots import built_once


class Speaker(Person):
    language = "en"

    def tries(self, action, once=None, **fields):
        headers = {"Authorization": f"Bearer {self.token}", "Accept-Language": self.language}
        url = f"/api/v1/actions/{action}"
        return Client().post(url, fields, content_type="application/json", headers=headers)


class Story(Table):
    def __init__(self, language="en"):
        account = Account.objects.create_user(f"Dominique {language}")
        self.campaign = create_demo(language, account)
        seat, client = self.campaign.seats.get(), Client()
        client.force_login(account)
        self.gm = Speaker(seat, seat.issue_token(), client, "gm")
        self.gm.language = language
        self.maelle = self.joins("Maëlle")

    @classmethod
    def of(cls, gm):
        """For a demo that is already there."""
        story = object.__new__(cls)
        story.gm, story.campaign = gm, gm.seat.campaign
        return story

    @contextmanager
    def scenes(self):
        """Their passages, by title."""
        with self.reading(), translation.override(self.campaign.demo_language):
            adventure = Adventure.where(title=self.campaign.name)[0]
            yield {it.title: passages_of(it) for it in outline(adventure).scenes if not it.is_bare}

    @property
    def party(self):
        here = Creature.objects.filter(campaign=self.campaign, archived=False, bond="hero")
        return here.filter(is_enemy=False, absent=False, dead=False)

    def fields(self, button, who):
        """The action that a button's card sends, with its fields."""
        phrase, place = button.phrase, {"button": str(button.spot)}
        match button.spot.kind:
            case "step":
                chosen = who if parse(phrase.text).asks_who else []
                return "play_step", {"step": phrase.text, "creatures": chosen, **place}
            case "roll":
                return "ask_roll", {"creatures": who, **roll_fields(phrase), **place}
            case "foes":
                return "fight_foes", {"foes": [phrase.known], "counts": [phrase.count], **place}
            case "damage":
                return "deal_damage", {"creatures": who, "formula": phrase.formula, **place}
        return None

    def taps(self, title, words, *who, **more):
        ids = [self.id(name) for name in who]
        with self.scenes() as scenes:
            buttons = (each for passage in scenes[title] for each in passage.buttons)
            action, fields = self.fields(
                next(it for it in buttons if words in it.phrase.words), ids
            )
        return self.gm.does(action, **fields, **more)

    def applying(self, title):
        """The text of the passages that depend on a fact, and apply."""
        with self.scenes() as scenes:
            blocks = [each.block for each in scenes[title]]
            return [each.text for each in blocks if each.condition and holds(each.condition)]

    def plays_to_the_end(self):
        with self.scenes() as scenes:
            titles = list(scenes)
        for title in titles:
            self.plays(title)

    def plays(self, title):
        """From its first line to its last, but for a second way to spend a night, and detours."""
        with self.scenes() as scenes:
            passages = [(str(each.part.pk), each) for each in scenes[title]]
        for part, passage in passages:
            with self.reading():
                if not holds(passage.block.condition):
                    continue
            if passage.block.kind == "aloud":
                self.gm.tries("show_block", part=part, block=passage.id, everyone=True)
            for button in passage.buttons:
                self.presses(button)

    def presses(self, button):
        who = [str(self.party.order_by("-hp")[0].pk)]
        with self.reading():
            sent = self.fields(button, who)
        is_detour = sent and sent[1].get("step", "").startswith(("/route", "/étape"))
        if sent and not (button.uses or is_detour or self.is_in_an_event(*sent)):
            answer = self.gm.tries(sent[0], **sent[1])
            assert answer.status_code == 200 or answer.json()["error"] in DONE, answer.json()
            self.settles()
            self.goes_on(*sent)

    def is_in_an_event(self, action, fields):
        is_night = fields.get("step", "").startswith(("/night", "/nuit"))
        return is_night and self.gm.section("camp").get("event")

    def goes_on(self, action, fields):
        """What the text asks of the GM after a button."""
        if self.is_in_an_event(action, fields):
            self.gm.does("reveal_event")
        for hoard in (each for each in self.gm.section("loot") if each["open"]):
            self.gm.does("bag_loot", loot=hoard["id"])
        self.mends()
        is_far = any(words in fields.get("step", "") for words in ("to the end", "jusqu’au bout"))
        for _halt in range(10 if is_far else 0):
            if self.gm.tries(action, step=fields["step"]).status_code != 200:
                break
            self.settles()
            self.mends()

    def settles(self):
        """Roll what is awaited, and spare whoever would die."""
        while prompts := self.gm.section("prompts"):
            if prompts[0]["kind"] == "proposal":
                self.gm.does("decide", prompt=prompts[0]["id"], decision="soften")
            else:
                self.gm.does("answer_prompt", prompt=prompts[0]["id"])

    def mends(self):
        """Whoever is at half their hit points gets a kit or a balm, while there are some."""
        at_hand = Item.objects.filter(campaign=self.campaign, archived=False, quantity__gt=0)
        cures = at_hand.filter(kind__in=("kit", "consumable")).exclude(pile="loot")
        for creature in self.party:
            if creature.hp * 2 <= creature.hp_max and (cure := cures.first()):
                who = str(creature.pk)
                self.gm.tries("use_item", item=str(cure.pk), creature=who, target=who)


DONE = ("This is already done.", "C’est déjà fait.")
standing_story = built_once(Story)
