"""A table with the whole scenario, and a GM who has read nothing but the Story tab."""

from django.test import Client
from django.utils import translation

from campaign.archive.demo import create_demo
from campaign.models import Account, Creature, Item, Leg
from tests.cast import Person, Table

MOST_TAPS = 40


class Speaker(Person):
    language = "en"

    def tries(self, action, once=None, **fields):
        headers = {"Authorization": f"Bearer {self.token}", "Accept-Language": self.language}
        url = f"/api/v1/actions/{action}"
        return Client().post(url, fields, content_type="application/json", headers=headers)

    def section(self, name):
        with translation.override(self.language):
            return super().section(name)


class Story(Table):
    def __init__(self, language="en"):
        account = Account.objects.create_user("Dominique")
        self.campaign = create_demo(language, account)
        seat, client = self.campaign.seats.get(), Client()
        client.force_login(account)
        self.gm = Speaker(seat, seat.issue_token(), client, "gm")
        self.gm.language = language
        self.maelle = self.joins("Maëlle")

    @property
    def scene(self):
        return self.gm.section("scenes")["current"]

    @property
    def party(self):
        here = Creature.objects.filter(campaign=self.campaign, archived=False)
        return here.filter(is_enemy=False, absent=False, dead=False)

    @property
    def legs(self):
        return Leg.objects.filter(campaign=self.campaign)

    def cue(self, label):
        return next(each for each in self.scene["cues"] if each["label"] == label)

    @property
    def urged(self):
        """What the orange button says."""
        scene = self.scene
        due = scene["next"]
        return due if isinstance(due, str) else scene["cues"][due]["label"]

    def fields(self, label, who=None):
        chosen = {"creature": self.id(who)} if who else {}
        return {"scene": self.scene["id"], "cue": self.cue(label)["number"], **chosen}

    def taps(self, label, who=None, **more):
        return self.gm.does("play_cue", **self.fields(label, who), **more)

    def skips_to(self, title):
        for scene in self.gm.section("scenes")["all"]:
            if scene["title"] == title:
                return
            if not scene["done"]:
                self.gm.does("finish_scene", scene=scene["id"], done=True)
        raise LookupError(title)

    def plays_to_the_end(self):
        while self.scene:
            self.plays_the_scene()

    def plays_the_scene(self):
        """By the orange button alone."""
        for _tap in range(MOST_TAPS):
            scene = self.scene
            if scene["next"] == "finish":
                self.gm.does("finish_scene", scene=scene["id"], done=True)
                return
            if scene["next"] == "read":
                self.gm.does("read_scene", scene=scene["id"])
                continue
            cue = scene["cues"][0 if scene["next"] == "choice" else scene["next"]]
            lit = self.party.filter(name__in=cue["awaited"]) or self.party.order_by("-hp")
            who = {"creature": str(lit[0].pk)} if cue["asks_who"] else {}
            self.gm.does("play_cue", scene=scene["id"], cue=cue["number"], **who)
            self.settles()
            {"combat": self.fights, "loot": self.loots, "camp": self.keeps_watch}.get(
                cue["tab"], self.mends
            )()
        raise AssertionError(f"The orange button never leaves “{scene['title']}”.")

    def settles(self):
        """Roll what is awaited, and spare whoever would die."""
        while prompts := self.gm.section("prompts"):
            if prompts[0]["kind"] == "proposal":
                self.gm.does("decide", prompt=prompts[0]["id"], decision="soften")
            else:
                self.gm.does("answer_prompt", prompt=prompts[0]["id"])

    def fights(self):
        """Everyone strikes the weakest foe in sight, until one of them falls or two rounds pass."""
        for _turn in range(MOST_TAPS):
            fight = self.gm.section("fight")
            rows = Creature.objects.filter(pk__in=[each["id"] for each in fight["order"]])
            foes = rows.filter(is_enemy=True)
            if fight["round"] > 2 or not fight["active"] or not foes.filter(hp__gt=0).exists():
                return
            if foes.filter(hp=0, hp_max__gt=5).exists():
                return
            actor = rows.get(pk=fight["active"])
            targets = rows.filter(is_enemy=not actor.is_enemy, hidden=False, hp__gt=0)
            target = targets.order_by("-hp" if actor.is_enemy else "hp").first()
            if target and not (actor.hidden and fight["round"] == 1):
                weapon = next(
                    (str(it.pk) for it in self.creature(actor.name).gear if it.is_weapon), "melee"
                )
                self.gm.does("attack", attacker=str(actor.pk), target=str(target.pk), weapon=weapon)
                self.settles()
            self.gm.does("next_turn", moment=self.gm.section("fight")["moment"])
            self.settles()

    def loots(self):
        hoard = [each for each in self.gm.section("loot") if each["open"]][-1]
        answer = self.gm.does("roll_loot", loot=hoard["id"], faces=[3])
        assert answer["entries"][0]["kind"] == "loot_rolled"
        for find in hoard["finds"][:2]:
            self.gm.does("take_loot", find=find["id"], creature=str(self.party[0].pk))
        for food in Item.objects.filter(creature__in=self.party, kind="food", archived=False):
            self.gm.does("move_item", item=str(food.pk), pile="bag")
        self.mends()

    def keeps_watch(self):
        """An event is revealed, and left open."""
        if self.gm.section("camp").get("event"):
            self.gm.does("reveal_event")
            self.settles()

    def mends(self):
        """Whoever is at half their hit points gets a kit or a balm, while there are some."""
        at_hand = Item.objects.filter(campaign=self.campaign, archived=False, quantity__gt=0)
        cures = at_hand.filter(kind__in=("kit", "consumable")).exclude(pile="loot")
        for creature in self.party:
            if creature.hp * 2 <= creature.hp_max and (cure := cures.first()):
                who = str(creature.pk)
                self.gm.does("use_item", item=str(cure.pk), creature=who, target=who)
