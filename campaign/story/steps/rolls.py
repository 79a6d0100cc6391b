"""Steps that roll: checks, saves, dice, tables, damage and healing.

Alone in its brackets and with no name, a check or damage is recognised as it is in prose.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from campaign.content.rulebook import rulebook
from campaign.creatures.sheets import access
from campaign.creatures.sheets.abilities import ALIASES
from campaign.creatures.sheets.models import ABILITY_FIELDS, PARTY, Creature
from campaign.creatures.sheets.skills import usual_name
from campaign.story.playing.rolls import roll_fields
from campaign.story.steps.arguments import Argument, Flag, Formula, Named, Number, library, named
from campaign.story.steps.naming import Who
from campaign.story.steps.registry import Call, Calls, call, step
from campaign.table.searching import folded
from campaign.table.wording import in_language
from rules.adventure import Roll, skill_named
from rules.packs import Text
from rules.table_text import versions

SECRET = Flag(pgettext_lazy("step", "secret"))
BARE = Roll(start=0, end=0, words="")


def _tests() -> Iterator[tuple[Roll, Text]]:
    """The kit's skills, the party's, then the abilities by all their names."""
    for known in rulebook().skills.values():
        for word in versions(known.name).values():
            yield replace(BARE, ability=known.ability, skill=word), word
    for skill in (it for each in access.on_sides(*PARTY) for it in each.known_skills):
        yield replace(BARE, ability=skill.ability, skill=skill.name), skill.name  # type: ignore[arg-type]
    renamed = {key: [each.name] for key, each in rulebook().abilities.items()}
    for key, aliases in ALIASES.items():
        for name in (*aliases, *renamed.get(key, ())):
            yield replace(BARE, ability=key), name  # type: ignore[arg-type]


class Tested(Argument):
    """An ability, or a skill that a sheet has or that games commonly have."""

    def read(self, words: str) -> Roll | None:
        roll: Roll | None = named(_tests, words)
        if roll is None and (skill := skill_named(words)):
            return replace(BARE, ability=skill.ability, skill=words)
        return roll

    def options(self) -> list[str]:
        fields = (Creature._meta.get_field(name) for name in ABILITY_FIELDS.values())
        skills = {usual_name(in_language(name)) for roll, name in _tests() if roll.skill}
        return [*(str(getattr(each, "verbose_name", "")) for each in fields), *sorted(skills)]


class Difficulty(Argument):
    """As for a d20. It is fitted to the table's core."""

    def read(self, words: str) -> int | None:
        match = re.fullmatch(r"(?:dc|dd|difficulty|difficulte)? ?([0-9]{1,2})", folded(words))
        return int(match[1]) if match else None

    def example(self) -> str:
        return "12"

    def template(self) -> str:
        return " " + gettext("DC %d").replace("%d", "{}")


TRIAL: dict[str, Any] = {
    "test": Tested(_("Ability or skill")),
    "difficulty": Difficulty(_("Difficulty"), optional=True),
    "who": Who(),
    "secret": SECRET,
}


def _request(roll: Roll, who: list[Creature], secret: bool | None) -> Call:
    return call("ask_roll", creatures=who, secrecy=secret and "unasked", **roll_fields(roll))


@step(pgettext_lazy("step", "check"), _("Ask for a check"), icon="dices", group="rolls", **TRIAL)
def check(test: Roll, difficulty: int | None, who: list[Creature], secret: bool | None) -> Calls:
    yield _request(replace(test, difficulty=difficulty), who, secret)


@step(pgettext_lazy("step", "save"), _("Ask for a save"), icon="shield", group="rolls", **TRIAL)
def save(test: Roll, difficulty: int | None, who: list[Creature], secret: bool | None) -> Calls:
    yield _request(replace(test, difficulty=difficulty, save=True), who, secret)


@step(
    pgettext_lazy("step", "roll"),
    _("Roll dice"),
    icon="dices",
    group="rolls",
    formula=Formula(_("Formula")),
    secret=SECRET,
)
def roll(formula: str, secret: bool | None) -> Calls:
    yield call("roll", expression=formula, audience=secret and "gm")


@step(
    pgettext_lazy("step", "table"),
    _("Draw from a table"),
    icon="table",
    group="rolls",
    key=Named(_("Random table"), among=library("tables")),
    times=Number(_("Draws"), optional=True, high=50),
    secret=SECRET,
)
def table(key: str, times: int | None, secret: bool | None) -> Calls:
    yield call("draw_in_text", table=key, times=times, shown=not secret)


@step(
    pgettext_lazy("step", "damage"),
    _("Deal damage"),
    icon="heart-crack",
    group="rolls",
    formula=Formula(_("Formula")),
    kind=Named(_("Damage type"), optional=True, among=library("damage_types")),
    who=Who(),
)
def damage(formula: str, kind: str | None, who: list[Creature]) -> Calls:
    yield call("deal_damage", creatures=who, formula=formula, type=kind)


@step(
    pgettext_lazy("step", "heal"),
    _("Heal"),
    icon="heart",
    group="rolls",
    formula=Formula(_("Formula")),
    who=Who(),
)
def heal(formula: str, who: list[Creature]) -> Calls:
    yield call("roll_healing", creatures=who, formula=formula)


@step(
    pgettext_lazy("step", "counter"),
    _("Change a counter"),
    icon="gauge",
    group="hazards",
    key=Named(_("Counter"), among=library("counters")),
    by=Number(_("Change"), low=-999, high=999),
    who=Who(),
)
def counter(key: str, by: int, who: list[Creature]) -> Calls:
    return (call("adjust_counter", creature=each, counter=key, by=by) for each in who)
