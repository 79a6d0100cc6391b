"""From the entries of an evening to the beats of a story, without the dice."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaign.story.recap.reading import Reader
from campaign.table.models import Entry, Facts
from campaign.table.wording import plain

# The kinds of entry that are told, each with the theme that it is drawn in.
THEMES = {
    **dict.fromkeys(("demo_opening", "scene", "title_shown"), "scene"),
    **dict.fromkeys(("march", "hardships", "privation", "spoiled", "fall"), "travel"),
    **dict.fromkeys(("camp_made_at", "nightfall", "night_event", "outcome", "way"), "night"),
    **dict.fromkeys(("victim", "pounce", "sleepless", "harmed"), "night"),
    **dict.fromkeys(("died", "brought_down", "gear_destroyed", "duel", "fled"), "fight"),
    **dict.fromkeys(("loot_opened", "item_gained", "shop_opened", "money_split"), "loot"),
    **dict.fromkeys(("table_draw", "draw_shown", "clock_started", "clock_moved"), "story"),
    **dict.fromkeys(("spoke", "name_revealed", "side_changed"), "story"),
    **dict.fromkeys(("shown", "handout"), "handout"),
}
WITH_WORKING = {"march", "hardships", "way"}  # The others' working is arithmetic.
FIGHTING = {"fight_started", "initiative", "turn", "attack", "fight_ended"}
OUT = ("down", "dead")
APPEARING = {"appeared", "appeared_together"}
KINDS = {*THEMES, *FIGHTING, *APPEARING, "effect_felt", "item_moved", "arrived", "removed", "say"}


@dataclass
class Beat:
    """All in plain text. A `scene` opens a chapter."""

    theme: str
    title: str
    result: str = ""
    quotation: str = ""
    lines: list[str] = field(default_factory=list)


@dataclass
class Fight:
    """One beat, filled in as the blows are read."""

    beat: Beat
    party: Collection[str]
    foes: dict[str, None] = field(default_factory=dict)  # Ordered sets.
    fallen: dict[str, None] = field(default_factory=dict)
    rounds: int = 0
    best_damage: int = 0
    best_blow: str = ""

    def meet(self, *names: str | None) -> None:
        self.foes |= dict.fromkeys(name for name in names if name and name not in self.party)

    def read(self, facts: Facts) -> None:
        self.meet(facts.get("who"), facts.get("target"))
        self.meet(*(roll["who"] for roll in facts.get("rolls", ())))
        self.rounds = max(self.rounds, int(facts.get("round", 0)))

    def note_fall(self, hp: Facts | None) -> None:
        if hp and hp["health"] in OUT:
            self.fallen[hp["who"]] = None

    def close(self) -> None:
        if self.foes:
            self.beat.title = _("A fight against: %s") % ", ".join(self.foes)
        if self.rounds:
            self.beat.result = ngettext("%d round", "%d rounds", self.rounds) % self.rounds
        if self.best_blow:
            self.beat.lines.append(_("The hardest blow: %s") % self.best_blow)
        if self.fallen:
            self.beat.lines.append(_("Fallen: %s") % ", ".join(self.fallen))


class Storyteller:
    def __init__(self, reader: Reader, party: Collection[str]) -> None:
        self.reader, self.party = reader, party
        self.beats: list[Beat] = []
        self.fight: Fight | None = None
        self.loot: Beat | None = None
        self.handouts: set[str] = set()

    def tell(self, entries: Iterable[Entry]) -> list[Beat]:
        for entry in entries:
            self._read(entry)
        self._end_fight()
        return self.beats

    def _read(self, entry: Entry) -> None:
        kind, facts = entry.kind, self.reader.facts(entry)
        if kind in FIGHTING and facts.get("manner") != "trap":
            self._fight(entry)
        elif kind in APPEARING and self.fight:
            self.fight.meet(facts.get("who"), *facts.get("names", ()))
        elif kind == "effect_felt":
            if self.fight:
                self.fight.note_fall(facts.get("hp"))
        elif kind == "item_moved":
            if self.loot and facts["pile"] != "ground" and not facts["by"]:
                self.loot.lines.append(plain(self.reader.card(entry).title))
        elif kind in ("shown", "title_shown"):
            self._add_page(entry)
        elif self._matters(kind, facts):
            self._add(entry)

    def _matters(self, kind: str, facts: Facts) -> bool:
        if kind == "handout":
            is_new = facts["note"] not in self.handouts
            self.handouts.add(facts["note"])
            return is_new and facts["note"] in self.reader.titles
        if kind == "say":
            return facts["who"] is None  # The GM's narration, and not the table's chatter.
        return kind != "removed" or facts["who"] in self.party

    def _add_page(self, entry: Entry) -> None:
        """What has been taken back has no words left, and what is shown again is told once."""
        card, facts = self.reader.card(entry), self.reader.facts(entry)
        if not card.body or card.body in self.handouts:
            return
        if entry.kind == "title_shown":
            self.beats.append(Beat("scene", card.body))
            return
        self.handouts.add(card.body)
        title = _("Shown to all") if entry.public else _("Shown to you in private")
        title = plain(card.title) if facts.get("by") else title
        self.beats.append(Beat("handout", title, quotation=card.body))

    def _add(self, entry: Entry) -> None:
        card = self.reader.card(entry)
        beat = Beat(THEMES.get(entry.kind, "story"), plain(card.title), plain(card.result))
        beat.quotation = plain(card.body)
        if entry.kind in WITH_WORKING:
            beat.lines = [plain(line) for line in card.working]
        if entry.kind in ("loot_opened", "march", "nightfall"):
            self.loot = beat if entry.kind == "loot_opened" else None
        if beat.theme in ("travel", "night") and self.fight and not self.fight.rounds:
            self._end_fight()  # Blows outside a fight have no entry to end them.
        self.beats.append(beat)

    def _fight(self, entry: Entry) -> None:
        """An evening may begin in the middle of one, and blows be struck outside any."""
        if entry.kind in ("fight_started", "fight_ended"):
            self._end_fight()
        if entry.kind == "fight_ended":
            return
        if self.fight is None:
            self.fight = Fight(Beat("fight", _("A fight")), self.party)
            self.beats.append(self.fight.beat)
        self.fight.read(self.reader.facts(entry))
        if entry.kind == "attack":
            self._weigh_blow(self.fight, entry)

    def _weigh_blow(self, fight: Fight, entry: Entry) -> None:
        fight.note_fall(self.reader.facts(entry)["hp"])
        if (damage := entry.facts.get("damage") or 0) > fight.best_damage:
            card = self.reader.card(entry)
            fight.best_damage = damage
            fight.best_blow = f"{plain(card.title)} ({plain(card.result)})"

    def _end_fight(self) -> None:
        if self.fight:
            self.fight.close()
        self.fight = None
