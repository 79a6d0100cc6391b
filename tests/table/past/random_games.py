"""Random games: one of the demo's castaways, and one of the Fantasy kit's heroes."""

import json
from dataclasses import dataclass, replace

from campaign.models import Creature, Item, Prompt
from campaign.story.shops.models import Shop, Ware
from campaign.table import actions
from campaign.table.refusals import RefusalError
from combat.fights.models import Fight
from tests.kits import KitTable
from tests.snapshots import built_once
from tests.table.past.rewrites import give

PARTY = ("Maëlle", "Ilan", "Sacha", "Noé")
EVERYONE = (*PARTY, "Prowler 1", "Prowler 2", "Prowler 3")
TYPES = ("flame", "frost", "poison", "lightning")
STATUSES = ("burning", "dazed", "blinded", "poisoned", "prone")
GOLD = 1000
RESISTS_FLAME = {"damage_type": "flame", "tolerance": "resistances"}
FIGURES = ("amount", "quantity", "hp", "difficulty")
CORRECTED = ("target", "creature", "creatures", "to", *FIGURES)
HEROES = ("wizard", "cleric", "fighter", "ranger")
FOES = ("Goblin 1", "Goblin 2", "Goblin 3", "Spider")


@dataclass(frozen=True)
class Played:
    seat: object
    name: str
    fields: dict
    turn: tuple  # The one under way.
    stack: tuple | None = None  # The owner and the name of what it sells or uses.
    place: int = 0
    made: tuple = ()  # The rows that it made, as `made_by` gives them.
    objections: frozenset = frozenset()


def turn_under_way():
    """That of a group, whichever of its members stands for it."""
    order = Fight.current().order
    return order.round, order.active and (order[order.active].group or order.active)


def made_by(headline):
    """The prompts and items that an action made: how a player would know each, and its id."""
    made = (it for it in headline.changes if it["fields"] == {"archived": [True, False]})
    prompts = (Prompt.fetch(it["id"]) for it in made if it["model"] == "campaign.prompt")
    known = [((str(it.creature_id), it.kind), str(it.pk)) for it in prompts]
    items = (it["id"] for it in headline.changes if it["fields"].get("archived") == [True, False])
    return (*known, *(("item", pk) for pk in items if Item.find(pk)))


def objections_of(headline):
    return frozenset(json.loads(headline.recording).get("objections", ()))


class Game:
    everyone, length = EVERYONE, 24

    def __init__(self, table, chance):
        self.table, self.chance, self.played, self.gifts = table, chance, [], []
        self.ids = {name: table.id(name) for name in self.everyone}
        self.players = {self.ids["Maëlle"]: table.maelle, self.ids["Ilan"]: table.ilan}
        self.prepare()

    def prepare(self):
        self.purses = [give(self.table, name, "Gold", GOLD) for name in PARTY]

    def anyone(self, among=()):
        return self.ids[self.chance.choice(among or self.everyone)]

    def actor(self, creature):
        return self.players.get(creature, self.table.gm)

    def attack(self):
        who = Fight.current().active or self.anyone()
        weapons = [str(it.pk) for it in Creature.find(who).gear if it.is_weapon]
        fields = {"attacker": who, "target": self.anyone(), "weapon": (*weapons, "melee")[0]}
        return self.actor(who), "attack", fields

    def trap(self):
        fields = {"damage_type": self.chance.choice(TYPES), "rank": 1, "power": 3}
        return self.table.gm, "spring_trap", {"target": self.anyone(), **fields}

    def wound(self):
        fields = {"amount": self.chance.randint(2, 14), "way": self.chance.choice(["lose", "gain"])}
        return self.table.gm, "adjust_hp", {"creature": self.anyone(), **fields}

    def afflict(self):
        fields = {"status": self.chance.choice(STATUSES), "turns": 2}
        return self.table.gm, "give_status", {"creature": self.anyone(), **fields}

    def gift(self):
        is_passed_on = self.gifts and self.chance.random() < 0.4
        item = self.chance.choice(self.gifts if is_passed_on else self.purses)
        quantity = 1 if is_passed_on else self.chance.randint(20, 40)
        return (
            self.table.gm,
            "move_item",
            {"item": item, "to": self.anyone(PARTY), "quantity": quantity},
        )

    def skip(self):
        return self.table.gm, "skip_time", {"amount": self.chance.randint(4, 20), "unit": "hour"}

    def go_on(self):
        fight = Fight.current()
        if not fight.is_on:
            return self.skip() if self.chance.random() < 0.5 else (self.table.gm, "start_fight", {})
        if self.chance.random() < 0.1:
            return self.table.gm, "end_fight", {}
        return self.actor(fight.active), "next_turn", {"moment": fight.moment}

    def answer(self):
        prompt = Prompt.where().first()
        if prompt is None:
            return self.go_on()
        if prompt.kind == "proposal":
            return self.table.gm, "decide", {"prompt": str(prompt.pk), "decision": "confirm"}
        return self.actor(str(prompt.creature_id)), "answer_prompt", {"prompt": str(prompt.pk)}

    def play(self, *choices):
        choices = choices or (*self.usual, *self.mistakes)
        while True:
            with self.table.reading():
                (person, name, fields), turn = self.chance.choice(choices)(), turn_under_way()
                item = Item.find(fields["item"]) if name in ("sell_item", "use_item") else None
                stack = item and (item.creature_id, item.name)
            try:
                told = actions.perform(person.seat, name, actions.as_data(fields))
            except RefusalError:
                continue
            with self.table.reading() as state:
                headline = state.entries[state.entries[state.last_seq].step]
                made = made_by(headline)
            if fields.get("quantity", 0) > 1:
                self.gifts += [pk for what, pk in made if what == "item"]
            played = Played(person.seat, name, fields, turn, stack, headline.seq, made)
            self.played.append(replace(played, objections=objections_of(headline)))
            return told

    @property
    def usual(self):
        return *[self.go_on, self.answer] * 2, self.attack

    @property
    def mistakes(self):
        return self.attack, self.trap, self.wound, self.afflict, self.gift, self.skip

    def put_right(self, wrong):
        """Gives the fields that it should have had, or None if it should not have been played."""
        names = [it for it in CORRECTED if it in wrong.fields]
        if names and self.chance.random() < 0.7:
            name = self.chance.choice(names)
            value = self.chance.randint(1, 30) if name in FIGURES else self.anyone(PARTY)
            value = [value] if isinstance(wrong.fields[name], list) else value
            answer = self.table.gm.tries("correct", entry=wrong.place, **{name: value})
            if answer.status_code == 200:
                return wrong.fields | {name: value}
        self.table.gm.does("undo", entry=wrong.place, alone="prompt" in wrong.fields)
        return None


@built_once
def fantasy_table():
    """Its heroes are hurt, so that they soon fall."""
    table = KitTable("fantasy")
    for name, key in zip(PARTY, HEROES, strict=True):
        table.has(key, name=name, is_enemy=False, hp=6, money=GOLD, levels_due=1)
    for name in FOES:
        table.has("giant_spider" if name == "Spider" else "goblin", name=name, hp_max=40, hp=20)
    table.maelle, table.ilan = table.joins("Maëlle"), table.joins("Ilan")
    table.gm.does("add_resource", creature=table.id("Maëlle"), name="Level 2", most=3)
    table.gm.does("set_resistance", creature=table.id("Sacha"), **RESISTS_FLAME)
    table.gm.does("open_shop", wares="Torch: 1 gp\nDagger (stock 5)\nHoly water: 2 gp")
    return table


class FantasyGame(Game):
    everyone, length = (*PARTY, *FOES), 30

    def prepare(self):
        with self.table.reading():
            self.shop, self.wares = str(Shop.where()[0].pk), [str(it.pk) for it in Ware.where()]

    def hero(self):
        """The one whose turn it is, if any."""
        active = Creature.find(Fight.current().active)
        return active if active and active.in_party else Creature.find(self.anyone(PARTY))

    def some(self, among=()):
        return sorted({self.anyone(among) for _ in range(3)})

    def cast(self):
        hero = self.hero()
        item = self.chance.choice([it for it in hero.gear if it.is_usable] or hero.gear)
        targets = [str(hero.pk)] if item.on_self else self.some()[: item.targets or 3]
        fields = {"item": str(item.pk), "target": targets, "reaction": True}
        is_higher = item.cost and self.chance.random() < 0.4
        return self.actor(str(hero.pk)), "use_item", fields | {"slot": "Level 2" * bool(is_higher)}

    def blast(self):
        fields = {"harm": "2d6", "harm_type": "flame", "saving": "agi", "half": True}
        fields |= {"difficulty": 12, "status": self.chance.choice(["", "burning"]), "turns": 2}
        return self.table.gm, "make_effect", {"target": self.some(), **fields}

    def shield(self):
        fields = {"amount": self.chance.randint(2, 8), "way": "temp"}
        return self.table.gm, "adjust_hp", {"creature": self.anyone(PARTY), **fields}

    def throw(self):
        foes = [it for it in Creature.among(Fight.current().order.acting) if it.is_enemy]
        standing = [name for name in PARTY if Creature.find(self.ids[name]).hp]
        if not (foes and standing):
            return self.go_on()
        fields = {
            "attackers": [str(it.pk) for it in foes],
            "targets": [self.anyone(standing) for _ in foes],
            "weapons": [str(it.gear[0].pk) for it in foes],
        }
        return self.table.gm, "attack_together", fields

    def rest(self):
        if Fight.current().is_on:
            return self.table.gm, "end_fight", {}
        return self.table.gm, self.chance.choice(["short_rest", "short_rest", "night_rest"]), {}

    def mend(self):
        [die] = (it for it in self.hero().resources if it.die)
        return self.actor(str(die.creature_id)), "spend_hit_die", {"resource": str(die.pk)}

    def reward(self):
        fields = {"creatures": self.some(PARTY), "amount": self.chance.choice([200, 900])}
        return self.table.gm, "give_experience", fields

    def level(self):
        who = self.anyone(PARTY)
        fields = {"creature": who, "roll": self.chance.random() < 0.5, "hp": 4}
        return self.actor(who), "gain_level", fields | {"abilities": ["con", "int"]}

    def buy(self):
        who, fields = self.anyone(PARTY), {"quantity": self.chance.randint(1, 3)}
        fields |= {"creature": who, "ware": self.chance.choice(self.wares)}
        return self.actor(who), "buy_item", fields

    def sell(self):
        hero = self.hero()
        item = self.chance.choice([it for it in hero.gear if it.is_object][-3:])
        fields = {"shop": self.shop, "item": str(item.pk), "quantity": 1}
        return self.actor(str(hero.pk)), "sell_item", fields

    def pay(self):
        who, fields = self.anyone(PARTY), {"amount": self.chance.randint(1, 7)}
        if self.chance.random() < 0.5:
            return self.actor(who), "split_money", {"creature": who, **fields}
        return self.actor(who), "pay_money", {"creature": who, "to": self.anyone(PARTY), **fields}

    @property
    def usual(self):
        return *[self.go_on, self.answer, self.answer, self.throw] * 3, self.cast, self.mend

    @property
    def mistakes(self):
        harm = self.attack, self.wound, self.cast, self.blast, self.shield, self.throw, self.answer
        return *harm, self.rest, self.mend, self.reward, self.level, self.buy, self.sell, self.pay
