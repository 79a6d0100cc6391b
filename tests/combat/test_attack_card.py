"""The attack card is drawn again from what it holds, as a browser would send it."""

from tests.cast import soup
from tests.combat.playing import gear, set_hp, skirmish


class Card:
    def __init__(self, table, person):
        self.table, self.person, self.fields = table, person, {}
        self.draw()

    def draw(self, **taps):
        self.page = soup(self.person.get("part/attack", **self.fields | taps))
        self.fields = {"several": "on"} if "several" in self.fields | taps else {}
        for field in self.page.select("input[type=hidden], input[checked], option[selected]"):
            name = field.get("name", "attacker")
            self.fields.setdefault(name, []).append(field["value"])
        return self

    def aim_at(self, *names, **taps):
        return self.draw(target=[self.table.id(name) for name in names], **taps)

    def ticked(self, name):
        boxes = self.page.select(f"[name={name}][checked]")
        return [next(box.parent.stripped_strings) for box in boxes]


def test_a_weapon_that_nobody_chose_follows_the_gear(table):
    def give(name, kind):
        table.gm.does("add_item", creature=table.id("Ilan"), name=name, kind=kind)
        return table.id(name)

    for item in gear(table, "Ilan").values():
        table.gm.does("edit_item", item=str(item.pk), archived=True)
    card = Card(table, table.ilan)
    assert card.ticked("weapon") == ["Bare hands"]
    sword = give("Sword", "melee")
    assert card.draw().ticked("weapon") == ["Sword"]
    bow = give("Bow", "ranged")
    assert card.draw(weapon=bow).draw().ticked("weapon") == ["Bow"]
    table.gm.does("edit_item", item=bow, destroyed=True)
    assert card.draw().fields["weapon"] == [sword]


def test_a_target_that_falls_is_dropped_unless_it_was_chosen_so(table):
    card = Card(table, table.ilan).aim_at("Prowler 2")
    assert card.draw().ticked("target") == ["Prowler 2"]
    set_hp(table, "Prowler 2", 0)
    assert card.draw().ticked("target") == ["Prowler 1"]
    assert card.aim_at("Prowler 2").draw().ticked("target") == ["Prowler 2"]


def test_a_target_that_nobody_chose_follows_the_enemies(table):
    set_hp(table, "Prowler 1", 0)
    set_hp(table, "Prowler 2", 0)
    card = Card(table, table.ilan).draw(several="on")
    assert card.ticked("target") == []
    table.gm.does("show_enemy", creature=table.id("Prowler 3"), hidden=False)
    assert card.draw().ticked("target") == ["Prowler 3"]
    set_hp(table, "Prowler 1", 5)
    assert card.draw().ticked("target") == ["Prowler 1"]


def test_of_several_targets_only_those_who_drop_out_go(table):
    card = Card(table, table.gm).draw(attacker=table.id("Prowler 1"))
    card.aim_at("Maëlle", "Ilan", "Sacha", several="on")
    table.gm.does("set_absent", creature=table.id("Maëlle"), absent=True)
    assert card.draw().ticked("target") == ["Ilan", "Sacha"]
    assert card.aim_at().draw().ticked("target") == []


def test_one_who_has_fled_is_no_longer_the_target(table):
    skirmish(table)
    card = Card(table, table.maelle).aim_at("Prowler 1", aimed="true")
    table.gm.does("leave_fight", creature=table.id("Prowler 1"))
    assert card.draw().ticked("target") == []


def test_the_gms_attacker_gives_way_when_it_falls(table):
    card = Card(table, table.gm).draw(attacker=table.id("Prowler 1"))
    set_hp(table, "Prowler 1", 0)
    set_hp(table, "Maëlle", 0)
    assert card.draw().fields["attacker"] == [table.id("Ilan")]


def test_a_box_is_drawn_anew_when_its_creature_falls(table):
    def boxes():
        found = soup(table.gm.get()).select(f"label.choice > input[value='{table.id('Ilan')}']")
        forms = ("trapped-", "afflict-", "ask")
        return {box.parent["id"] for box in found if box.parent.get("id", "").startswith(forms)}

    before = boxes()
    set_hp(table, "Ilan", 0)
    assert len(before) >= 3
    assert not before & boxes()
