"""Hit points and wounds change here, whatever the cause. Players read an enemy's only as words."""

from functools import partial
from typing import NamedTuple, NotRequired, TypedDict, cast

from django import forms
from django.utils.safestring import SafeString
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from campaign.content.rulebook import rulebook
from campaign.creatures.prompts.asking import NO_HP, propose
from campaign.creatures.sheets import access, dying
from campaign.creatures.sheets.models import SEVERITY_LABELS, WOUND_FIELDS, Creature
from campaign.creatures.statuses.conditions import in_force
from campaign.creatures.statuses.lifetime import stop_concentrating
from campaign.table.actions import SEATED, action
from campaign.table.cards import Card, entry_kind, presents_sentence
from campaign.table.forms import ActionForm, RowField
from campaign.table.models import Facts
from campaign.table.play import GM_ALONE, Play
from campaign.table.refusals import stale
from campaign.table.wording import bold, in_language, phrase, signed
from rules.growth import DECISIVE, Tally, after_blow
from rules.health import health
from rules.packs import Severity, Status, Text
from rules.statuses import forbidding
from rules.wounds import wound_modifier

MAX_HP = 9999


class HpFacts(TypedDict):
    who: str
    enemy: bool  # Or anyone else outside the party.
    health: str
    before: NotRequired[int]  # Players get no figures for an enemy.
    after: NotRequired[int]
    temporary: NotRequired[list[int]]  # Before and after, where they took some of a blow.
    tally: NotRequired[list[int]]  # Its death saves, after a blow taken at 0.


class HpChange(NamedTuple):
    shown: HpFacts  # To the creature's onlookers. A hidden one has only the GM.
    for_gm: HpFacts


def health_of(creature: Creature) -> str:
    return "dead" if creature.dead else health(creature.hp, creature.hp_max)


def health_word(state: str, *, is_enemy: bool) -> str:
    return {
        "unhurt": gettext("unhurt"),
        "hurt": gettext("hurt"),
        "badly_hurt": gettext("badly hurt"),
        "down": gettext("out") if is_enemy else gettext("down"),
        "dead": gettext("dead"),
    }[state]


def change_hp(
    play: Play,
    creature: Creature,
    by: int,
    *,
    dead: bool = False,
    spared: bool = False,
    direct: bool = False,
    severity: Severity | None = None,
) -> HpChange:
    """Healing the dead brings them back: see `why_not_healed` first.

    A loss is a blow: it takes temporary hit points first, and at 0 it fails a death save. It is
    none if it is `direct`, nor if it leaves the creature `dead` or `spared`.
    """
    before, wounds = creature.hp, {}
    in_figures: Facts = {}
    is_blow = by < 0 and not (dead or spared or direct)
    if is_blow and (temporary := creature.temp_hp):
        play.change(creature, temp_hp=temporary + by)
        by, in_figures["temporary"] = min(0, by + temporary), [temporary, creature.temp_hp]
    if severity:
        wounds[WOUND_FIELDS[severity]] = creature.wounds[severity] + min(-by, before)
    play.change(creature, hp=before + by, dead=dead or (creature.dead and by <= 0), **wounds)
    if before and not creature.hp:
        play.afterwards(partial(_fall, play, creature, spared=spared))
    if (before or is_blow or spared) and dying.keeps_a_tally(creature):
        tally = Tally(0, 0) if before else after_blow(creature.death_saves)
        dying.set_tally(play, creature, dying.STEADY if spared else tally)
        in_figures |= {} if before or spared else {"tally": list(tally)}
    in_words = HpFacts(who=creature.name, enemy=not creature.in_party, health=health_of(creature))
    whole = cast(HpFacts, {**in_words, "before": before, "after": creature.hp, **in_figures})
    is_seen_outsider = not (creature.in_party or creature.hidden)
    return HpChange(in_words if is_seen_outsider else whole, whole)


def give_temp_hp(play: Play, creature: Creature, amount: int) -> int:
    """They do not add up: the greater amount stays, and is returned."""
    if not creature.dead:
        play.change(creature, temp_hp=min(MAX_HP, max(creature.temp_hp, amount)))
    return creature.temp_hp


def _fall(play: Play, creature: Creature, *, spared: bool) -> None:
    stop_concentrating(play, creature)
    is_lethal = rulebook().options.at_zero == "dead"
    if is_lethal and creature.in_party and not (creature.dead or spared):
        propose(play, creature, {"effect": "dead", "while": [NO_HP]})


def why_not_healed(creature: Creature) -> str:
    if creature.dead:
        return gettext("%s is dead, and cannot be healed.") % creature
    if not creature.hp and forbidding(in_force(creature), "breathing"):
        return gettext("%s regains no hit points without air.") % creature
    return ""


def hp_line(change: HpFacts) -> SafeString:
    state = health_word(change["health"], is_enemy=change["enemy"])
    if "after" not in change:
        return phrase(gettext("%(who)s: %(state)s"), who=change["who"], state=bold(state))
    after = gettext("%d HP") % change["after"] + ("" if change["after"] else f", {state}")
    sentence = gettext("%(who)s: %(before)s → %(after)s")
    line = phrase(sentence, who=change["who"], before=change["before"], after=bold(after))
    if temporary := change.get("temporary"):
        sentence = gettext("%(line)s (temporary HP: %(before)s → %(after)s)")
        line = phrase(sentence, line=line, before=temporary[0], after=temporary[1])
    if tally := change.get("tally"):
        sentence = gettext("%(line)s. The blow counts as a failed death save. %(tally)s")
        line = phrase(sentence, line=line, tally=tally_words(Tally(*tally)))
    return line


def tally_words(tally: Tally) -> str:
    if tally.is_steady:
        return gettext("Steady")
    words = {**tally._asdict(), "needed": DECISIVE}
    return gettext("Passed: %(passes)d/%(needed)d · Failed: %(failures)d/%(needed)d") % words


class HpForm(ActionForm):
    creature = RowField(access.controlled, label=_("Character"))
    amount = forms.IntegerField(label=_("Hit points"), min_value=0, max_value=MAX_HP)
    way = forms.ChoiceField(
        label=_("Change"),
        choices={"lose": _("Lose"), "gain": _("Heal"), "set": _("Set"), "temp": _("Temporary HP")},
    )
    severity = forms.ChoiceField(
        label=_("Severity"), choices={"": "—", **SEVERITY_LABELS}, required=False
    )


@action(HpForm, by=SEATED)
def adjust_hp(
    play: Play, *, creature: Creature, amount: int, way: str, severity: Severity | None
) -> None:
    if way == "temp":
        _grant_temp_hp(play, creature, amount)
        return
    by = {"lose": -amount, "gain": amount, "set": amount - creature.hp}[way]
    if by > 0:
        play.refuse_or_warn(why_not_healed(creature))
    change = change_hp(play, creature, by, direct=way == "set", severity=severity)
    told = partial(hp_adjusted, by=access.speaker(play.seat))
    play.tell(told(hp=change.shown), access.onlookers(creature), for_gm=told(hp=change.for_gm))


def _grant_temp_hp(play: Play, creature: Creature, amount: int) -> None:
    if creature.dead:
        raise stale(why_not_healed(creature))
    if amount <= creature.temp_hp:
        cause = gettext("Temporary hit points do not add up, and %(who)s already has %(amount)d.")
        raise stale(cause % {"who": creature.name, "amount": creature.temp_hp})
    told = TEMP_HP(who=creature.name, amount=give_temp_hp(play, creature, amount))
    play.tell(told, access.onlookers(creature) if creature.in_party else GM_ALONE)


@entry_kind("hp")
def hp_adjusted(*, hp: HpFacts, by: str | None) -> Card:
    if "after" not in hp:
        return Card(hp_line(hp))
    temporary = hp.get("temporary", [0, 0])
    difference = hp["after"] + temporary[1] - hp["before"] - temporary[0]
    if by is None:
        title = phrase(gettext("The GM adjusts the HP of %(who)s"), who=bold(hp["who"]))
    else:
        title = phrase(gettext("%(who)s adjusts their HP"), who=bold(hp["who"]))
    result, tone = gettext("%s HP") % signed(difference), "bad" if difference < 0 else "good"
    if "tally" in hp:
        result, tone = gettext("Failure"), "bad"
    return Card(title, result=result, tone=tone, working=[hp_line(hp)], topics=["health"])


class Harm(TypedDict, total=False):
    who: str
    amount: int
    severity: Severity | None
    hp: HpFacts


def wounds_words(severity: str | None, count: int) -> str:
    return {
        "scratch": ngettext("%d scratch", "%d scratches", count) % count,
        "concussion": ngettext("%d concussion", "%d concussions", count) % count,
        "wound": ngettext("%d wound", "%d wounds", count) % count,
        "lesion": ngettext("%d lesion", "%d lesions", count) % count,
        None: gettext("%s HP") % signed(-count),
    }[severity]


def modifier_of_wounds(creature: Creature) -> int:
    return wound_modifier(creature.wounds, creature.hp, creature.hp_max)


def harm(
    play: Play, creature: Creature, amount: int, severity: Severity | None
) -> tuple[Harm, Harm]:
    """Take the hit points, ignoring defence. Gives the facts for players, and those for the GM."""
    change = change_hp(play, creature, -amount, severity=severity)
    facts = Harm(who=creature.name, amount=amount, severity=severity, hp=change.shown)
    return facts, facts | {"hp": change.for_gm}


def harm_result(facts: Harm) -> str:
    return wounds_words(facts["severity"], facts["amount"]) if facts.get("amount") else ""


def harm_lines(facts: Harm) -> list[str]:
    return [hp_line(facts["hp"])] if facts.get("amount") else []


def hurt(play: Play, creature: Creature, status: Status, amount: int) -> None:
    """The hit points that a status takes."""
    change = change_hp(play, creature, -amount)
    told = partial(tick, who=creature.name, key=status.key, name=status.name)
    # The amount that fells an enemy may be all the hit points that it had, which are a secret.
    shown = told(amount=amount if creature.in_party or creature.hp else None, hp=change.shown)
    play.tell(shown, access.onlookers(creature), for_gm=told(amount=amount, hp=change.for_gm))


@entry_kind("tick")
def tick(*, who: str, key: str, name: Text, amount: int | None, hp: HpFacts) -> Card:
    sentence = gettext("%(who)s suffers: %(status)s")
    title = phrase(sentence, who=bold(who), status=bold(in_language(name)))
    result = gettext("%s HP") % signed(-amount) if amount else ""
    return Card(title, result=result, tone="bad", working=[hp_line(hp)], topics=[f"status-{key}"])


TEMP_HP = presents_sentence("temp_hp", _("%(who)s has %(amount)s temporary HP"), "growth")
