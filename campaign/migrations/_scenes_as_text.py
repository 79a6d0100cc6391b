"""The demo's prepared scenes as Markdown, for migration 0029.

It reads rows as plain values and spells every step itself, so no later change can reach it.
"""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

Row = dict[str, Any]

FRENCH = {
    "Day": "Jour",
    "everyone": "tous",
    "hidden": "caché",
    "if": "si",
    "unless": "sauf",
    "end fight": "fin du combat",
    "fight": "combat",
    "exit": "sortie",
    "loot": "butin",
    "check": "test",
    "disease": "maladie",
    "give": "donner",
    "travel": "voyage",
    "to the end": "jusqu’au bout",
    "no air": "sans air",
    "light": "lumière",
    "dawn": "aube",
    "night": "nuit",
    "weather": "météo",
    "trap": "piège",
    "torch": "torche",
    "fall": "chute",
    "time": "temps",
    "supplies": "provisions",
    "in all": "en tout",
    "route": "étape",
    "radiation": "radiations",
    "fact": "fait",
    "status": "état",
    "for the fight": "pour le combat",
}
# The keys that cues name, in English and in French.
NAMES = {
    "agi": ("Agility", "Agilité"),
    "str": ("Strength", "Force"),
    "int": ("Intelligence", "Intelligence"),
    "cha": ("Charisma", "Charisme"),
    "reed_fever": ("Reed fever", "Fièvre des roseaux"),
    "glass_lung": ("Glass lung", "Poumon de verre"),
    "none": ("no contact", "aucun contact"),
    "brief": ("brief contact", "contact bref"),
    "prolonged": ("prolonged contact", "contact prolongé"),
    "dark": ("darkness", "ténèbres"),
    "sky": ("sky", "ciel"),
    "quiet": ("quiet", "calme"),
    "roll": ("", ""),
    "anemone_hive": ("The anemone hive", "La ruche-anémone"),
    "hermit_crabs": ("The giant hermit crabs", "Les pagures géants"),
    "echo_echo": ("The echo-echo hunts", "L’écho-écho traque"),
    "clear": ("clear sky", "ciel clair"),
    "poor": ("poor weather", "climat pauvre"),
    "terrible": ("terrible weather", "climat terrible"),
    "piercing": ("piercing", "perçant"),
    "thirst": ("water", "eau"),
    "desert": ("desert", "désert"),
    "reactor_room": ("A running reactor’s room", "Salle d’un réacteur en marche"),
    "deafened": ("Deafened", "Assourdi"),
    "hour": ("h", "h"),
    "round": ("rounds", "rounds"),
}
# A cue that was optional on one side of the branch is a passage for the other side.
BRANCHES = {"met echo_echo": "unless", "not met echo_echo": "if"}
# Sentences about the screen that the scenes had.
OUTDATED = re.compile(
    r"[^.]*(?:Story tab|onglet Histoire|orange button|bouton orange|light up|en orange)[^.]*\.\s?"
)
NOT_IN_A_NAME = re.compile(r"[\[\]|,:;/]")


class Paragraph(NamedTuple):
    text: str
    role: str | int  # "heading", "aloud", "note", or the number of a cue.
    button: str = "step"


class Writer:
    """`rows` has a campaign's rows by id, and `finds` the items of each loot."""

    def __init__(self, language: str, rows: dict[str, Row], finds: dict[str, list[Row]]) -> None:
        self.language, self.rows, self.finds = language, rows, finds
        self.creatures: list[Row] = []  # Those that it has named, and likewise for items.
        self.items: list[Row] = []

    def text(self, written: Any) -> str:
        if isinstance(written, dict):
            return str(written.get(self.language) or next(iter(written.values()), ""))
        return str(written)

    def word(self, english: str) -> str:
        return FRENCH.get(english, english) if self.language == "fr" else english

    def name(self, key: str) -> str:
        return NAMES[key][self.language == "fr"] if key in NAMES else key

    def paragraphs(self, scene: Row) -> Iterator[Paragraph]:
        yield Paragraph(f"### {self.text(scene['title'])}", "heading")
        if aloud := self.text(scene["aloud"]):
            yield Paragraph(f"> *{aloud}*", "aloud")
        for line in self.text(scene["notes"]).splitlines():
            if note := OUTDATED.sub("", line).strip():
                yield Paragraph(note, "note")
        for number, cue in enumerate(scene["cues"]):
            yield self._cue(number, cue)

    def _cue(self, number: int, cue: Row) -> Paragraph:
        label, hint = self.text(cue["label"]), OUTDATED.sub("", self.text(cue.get("hint", "")))
        if cue["action"] == "show_note":
            title = self._row(cue["fields"]["note"]).get("title", "")
            return Paragraph(f"[[{title}|{label}]]", number, "link")
        steps = [self._step(each["action"], each["fields"]) for each in (*cue["first"], cue)]
        leaving = [self._row(pk) for model, pk in cue.get("exits", ()) if "creature" in model]
        if leaving:
            names = dict.fromkeys(map(self._creature, leaving))
            place = len(steps) if cue["action"] == "end_fight" else -1
            steps.insert(place, self._written("exit", *names))
        text = f"[[{'; '.join(steps)}|{label}]] {hint}".strip()
        condition = BRANCHES.get(cue.get("optional", ""))
        if condition and cue["action"] == "start_fight":
            text = f"[[{self._written(condition, self.name('echo_echo'))}]] {text}"
        # A check that stands alone and names nobody is read as one in prose is.
        is_roll = cue["action"] == "request_roll" and not re.search("[,;]", "; ".join(steps))
        return Paragraph(text, number, "roll" if is_roll else "step")

    def _written(self, step: str, *arguments: object) -> str:
        return f"/{self.word(step)} {', '.join(str(it) for it in arguments if it)}".strip()

    def _row(self, named: Any) -> Row:
        return self.rows.get(str(named[0] if isinstance(named, list) else named), {})

    def _creature(self, row: Row) -> str:
        self.creatures.append(row)
        return plain_name(re.sub(r" \d+$", "", row["name"]))

    def _step(self, action: str, fields: Row) -> str:
        def name(field: str) -> str:
            return self.name(fields.get(field, ""))

        who = self.word("everyone") if fields.get("creatures") == "@party" else ""
        lasting = f"{fields.get('amount')} {name('unit')}"
        spelt: dict[str, Any] = {
            "add_item": lambda: ("give", self.text(fields["name"])),
            "call_night": lambda: ("night", name("script")),
            "cut_air": lambda: ("air" if fields.get("breathes") else "no air", who),
            "dawn": lambda: ("dawn",),
            "edit_leg": lambda: ("route", *self._leg(fields["leg"]), f"{fields['km']} km"),
            "end_fight": lambda: ("end fight",),
            "fall": lambda: ("fall", f"{fields['metres']} m", who),
            "give_status": lambda: (
                *("status", name("status"), self._creature(self._row(fields["creature"]))),
                self.word("for the fight"),
            ),
            "irradiate": lambda: ("radiation", name("source"), lasting, who),
            "light_torch": lambda: ("torch",),
            "make_camp": lambda: ("camp",),
            "note_fact": lambda: ("fact", self.text(fields["text"])),
            "open_loot": lambda: ("loot", self._loot(self._row(fields["loot"]))),
            "request_roll": lambda: ("check", name("test"), who),
            "risk_contagion": lambda: ("disease", name("disease"), name("contact"), who),
            "set_journey": lambda: ("weather", name("weather")),
            "set_light": lambda: ("light", name("light") or self.name("sky")),
            "set_stock": lambda: (
                "supplies",
                fields["quantity"],
                name("need"),
                self.word("in all"),
            ),
            "skip_time": lambda: ("time", lasting),
            "spring_trap": lambda: (
                *("trap", self.text(fields["name"])),
                *(fields["power"], name("damage_type")),
            ),
            "start_duel": lambda: ("duel", self._creature(self._row(fields["attacker"])), "secret"),
            "start_fight": lambda: ("fight", *self._foes(self._row(fields["encounter"]))),
            "travel": lambda: ("travel",),
            "travel_far": lambda: ("travel", self.word("to the end")),
        }
        return self._written(*spelt[action]())

    def _leg(self, named: Any) -> tuple[str, str]:
        return plain_name(self.text(self._row(named)["name"])), self.name("desert")

    def _foes(self, encounter: Row) -> Iterator[str]:
        foes = ((self._row(pk), pk in encounter["lurking"]) for pk in encounter["enemies"])
        counts = Counter((self._creature(row), lurks) for row, lurks in foes)
        for (name, lurks), count in counts.items():
            yield _counted(count, name) + (f" ({self.word('hidden')})" if lurks else "")

    def _loot(self, loot: Row) -> str:
        items = self.finds.get(str(loot["id"]), [])
        self.items += items
        listed = ", ".join(_counted(each["quantity"], plain_name(each["name"])) for each in items)
        colon = "\u00a0:" if self.language == "fr" else ":"
        return f"{plain_name(loot['name'])}{colon} {listed}"


def plain_name(name: str) -> str:
    return " ".join(NOT_IN_A_NAME.sub(" ", name).split())


def _counted(count: int, name: str) -> str:
    return f"{count} × {name}" if count > 1 else name
