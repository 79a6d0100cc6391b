"""Whatever valid content a GM writes can be played, rewritten and taken away, at any moment."""

import pytest
from django.db import transaction
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from campaign.content import shelf
from campaign.library.checking import check_entry
from campaign.library.reference.contents import pages_for
from campaign.library.reference.readers import reader_of
from campaign.models import Item, OwnContent
from campaign.table.cards import Told
from campaign.table.play import GM_ALONE
from rules.dice import RandomDice
from rules.packs import KINDS
from tests.cast import playing
from tests.library.inventing import KEYS, Inventor

SECRET = "Unsaid"
OWN_KEYS = {key for keys in KEYS.values() for key in keys}


class Evening:
    """A refusal is a fair answer to odd content. A crash raises."""

    def __init__(self, table, random):
        self.table, self.gm, self.random, self.done = table, table.gm, random, set()

    def tries(self, action, by=None, **fields):
        status = (by or self.gm).tries(action, **fields).status_code
        self.done |= {action} if status == 200 else set()

    def write(self):
        with playing(self.gm.seat, undoable=True) as play:
            for kind, keys in KEYS.items():
                drafts = [Inventor(self.random).content(KINDS[kind]) | {"key": key} for key in keys]
                if kind == "items":
                    drafts[0]["kind"] = self.random.choice(("melee", "ranged", "attack_spell"))
                    drafts[1]["kind"] = self.random.choice(("kit", "consumable", "spell", "light"))
                notes = {"notes": SECRET} if "notes" in KINDS[kind].model_fields else {}
                checked = [check_entry(kind, draft | notes) for draft in drafts]
                assert [mistakes for _entry, mistakes in checked if mistakes] == []
                shelf.store(play, kind, [entry for entry, _mistakes in checked])
            play.tell(Told("content_saved", {"name": "All"}), GM_ALONE)
        return play.entries[-1].seq

    def begin(self):
        ilan, noe = self.table.id("Ilan"), self.table.id("Noé")
        self.tries("place_creature", key="grue")
        for key in KEYS["items"]:
            self.tries("give_item", key=key, creature=ilan)
        self.tries("add_leg", terrain="secret", km=90)
        self.tries("travel", hours=1, ask=True)
        for _interrupted in range(2):
            self.tries("call_night", script="event:roll")
        self.tries("reveal_event")
        self.tries("offer_ways", offered=True)
        self.tries("risk_contagion", creatures=[noe], disease="pox", certain=True, daily=True)
        self.tries("irradiate", creatures=[noe], source="core")
        self.tries("start_fight")

    def play(self):
        table, pick = self.table, self.random.choice
        ilan, maelle, foe = (table.id(name) for name in ("Ilan", "Maëlle", "Prowler 1"))
        for waiting in self.gm.section("prompts")[:3]:
            self.tries("answer_prompt", prompt=waiting["id"])
            self.tries("decide", prompt=waiting["id"], decision=pick(("confirm", "soften")))
        self.tries("take_way", by=table.ilan, way=pick(("part_0", "part_1")))
        self.tries("mark_noise", creature=maelle, at_once=pick((True, False)))
        self.tries("apply_outcome", outcome=pick(("part_0", "part_1")))
        self.tries("give_status", creature=maelle, status="light", source=foe, degree="part_0")
        self.tries("give_status", creature=ilan, status="light", source=maelle)
        self.tries("check", creature=ilan, ability="str", sense="sight")
        self.tries("adjust_counter", by=table.ilan, creature=ilan, counter="value", value=0)
        for item in Item.objects.filter(creature=ilan, archived=False)[2:4]:
            fields = (
                {"attacker": ilan, "weapon": str(item.pk)}
                if item.is_weapon
                else {"item": str(item.pk)}
            )
            self.tries("attack" if item.is_weapon else "use_item", target=foe, **fields)
        trap = {"target": [maelle, foe], "damage_type": "brine", "rank": 2, "power": 30}
        faces = {"2d10": [5, 5], "d20": [9], "2d6": []}[self.gm.section("rules")["core"]]
        faces += [1, pick((1, 2, 6))]
        while (
            self.gm.tries("spring_trap", **trap, faces=faces).json().get("needs")
            and len(faces) < 16
        ):
            faces = [*faces, 1]
        self.tries("fall", creatures=[maelle], metres=3)
        self.tries("cut_air", creatures=[table.id("Sacha")])
        for _turn in range(2):
            self.tries("next_turn", moment=self.gm.section("fight")["moment"])

    def end(self):
        self.tries("end_fight")
        self.tries("dawn", with_rest=True)
        self.tries("skip_time", amount=1, unit="day")
        self.tries("travel", hours=1)
        self.tries("end_exposure", exposures=self.gm.section("ailments")["exposures"])

    def look(self):
        language = self.random.choice(("en", "fr"))
        seen = {}
        for person in (self.gm, self.table.ilan):
            with person.looking() as view:
                topics = list(pages_for(reader_of(view)))
            own = [topic for topic in topics if topic.split("-")[-1] in OWN_KEYS]
            paths = ["", "part/attack", "part/rules?search=e"]  # A search writes every page.
            paths += [f"part/rules?topic={topic}" for topic in own]
            if person is self.gm:
                paths.append(f"part/sheet?creature={self.table.id('Ilan')}")
            pages = [
                person.client.get(person.home + path, headers={"Accept-Language": language})
                for path in paths
            ]
            assert {page.status_code for page in pages} == {200}
            seen[person] = "".join(page.content.decode() for page in pages)
            assert "<i id=inject" not in seen[person]
        assert SECRET not in seen[self.table.ilan]
        return seen[self.gm]


@pytest.mark.slow
@settings(
    max_examples=3,
    derandomize=True,
    deadline=None,
    database=None,
    phases=[Phase.generate],
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(random=st.randoms(use_true_random=True), core=st.sampled_from(["2d10", "2d6", "d20"]))
def test_any_content_is_safe_in_play(table, monkeypatch, random, core):
    monkeypatch.setattr("campaign.table.dice.SERVERS_DICE", RandomDice(random))
    with transaction.atomic():
        table.plays_on(core)
        evening = Evening(table, random)
        written = [evening.write()]
        evening.begin()
        evening.play()
        assert SECRET in evening.look()
        written.append(evening.write())
        evening.look()
        evening.play()
        if random.random() < 0.3:
            evening.end()
        for entry in reversed(written):
            table.gm.does("undo", entry=entry)
        assert not OwnContent.objects.filter(kind__in=KEYS, archived=False)
        evening.look()
        evening.play()
        evening.end()
        assert {
            "place_creature",
            "give_item",
            "give_status",
            "check",
            "reveal_event",
        } <= evening.done
        transaction.set_rollback(True)
