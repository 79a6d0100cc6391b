"""Applying a consequence: death, destroyed gear or a status. If it cannot, the GM is told why."""

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.content.rulebook import rulebook
from campaign.creatures.gear.models import Item
from campaign.creatures.gear.stacks import spare_the_rest
from campaign.creatures.prompts.asking import propose
from campaign.creatures.prompts.models import Consequence
from campaign.creatures.sheets import access
from campaign.creatures.sheets.health import change_hp
from campaign.creatures.sheets.models import Creature
from campaign.creatures.statuses.cards import ends_words, status_resisted
from campaign.creatures.statuses.conditions import controlling_statuses
from campaign.creatures.statuses.lifetime import afflict, end_after, is_immune
from campaign.creatures.statuses.models import Affliction
from campaign.table.cards import Card, entry_kind, presents_sentence
from campaign.table.play import GM_ALONE, Play
from campaign.table.state.rows import row_of
from campaign.table.wording import bold, in_language, phrase, plain
from rules.packs import DestroyGear, GiveStatus, Kill, Text

TERMS = (
    *("turns", "seconds", "until", "starts", "saving", "difficulty"),
    *("cause", "source_id", "spell_id", "secret", "confided"),
)
REASONS = {
    "dead": _("Already dead."),
    "out": _("Already out of the fight."),
    "no_armour": _("No armour or shield to destroy."),
    "item_gone": _("The item is no longer there."),
    "no_gear": _("No weapon, armour or shield to damage."),
    "no_bonus": _("That piece has no bonus left to lose."),
    "no_supplies": _("No food or water was there to lose."),
    "infected": _("Already carries this disease."),
    "disease_off": _("Disease is switched off at this table."),
    "disease_gone": _("That disease is not in the library any more."),
    "nobody": _("Nobody is there to suffer it."),
    "statuses_off": _("Statuses are switched off at this table."),
    "status_gone": _("That status is not in the library any more."),
    "spell_ended": _("The spell is no longer held."),
}


def consequence_of(
    effect: GiveStatus | Kill | DestroyGear, cause: Text, source: Creature | None
) -> Consequence:
    if not isinstance(effect, GiveStatus):
        return {"effect": effect.effect}
    threat = status_threat(effect.status, effect.turns)
    return threat | {"cause": cause, "source_id": str(source.pk) if source else None}


def status_threat(key: str, turns: int | str | None = None) -> Consequence:
    """With no turns, it lasts as long as the status itself says."""
    status = rulebook().statuses.get(key)
    threat = Consequence(effect="status", status=key)
    return {**threat, **end_after(turns or (status.lasts if status else None))}


def lapses(consequence: Consequence) -> bool:
    return bool(consequence.get("turns")) or consequence.get("until") in (
        "fight",
        *Affliction.BY_SOURCE,
    )


def pieces_at_stake(creature: Creature, consequence: Consequence) -> list[Item]:
    """The item that it names, if it is still there; with none named, whatever is worn."""
    if consequence["effect"] != "gear_destroyed":
        return []
    if named := consequence.get("item"):
        return [item for item in creature.gear if str(item.pk) == named and item.is_at_hand]
    return creature.worn


def why_no_effect(creature: Creature, consequence: Consequence) -> str:
    """A reason for `tell_no_effect`, if the consequence could change nothing."""
    book = rulebook()
    effect = consequence["effect"]
    if "item" in consequence:
        return "" if pieces_at_stake(creature, consequence) else "item_gone"
    if creature.dead:
        return "dead"
    if effect == "dead":
        return ""
    if creature.is_out:
        return "out"
    if effect == "gear_destroyed":
        return "" if pieces_at_stake(creature, consequence) else "no_armour"
    if consequence["status"] not in book.statuses:
        return "status_gone" if book.options.statuses else "statuses_off"
    spell = consequence.get("spell_id")  # Its caster may have let it go while its save waited.
    return "spell_ended" if spell and not Creature.where(concentrating=row_of(Item, spell)) else ""


def in_words(consequence: Consequence) -> str:
    if consequence["effect"] == "dead":
        return gettext("death")
    if "what" in consequence:
        return gettext("destroyed: %s") % consequence["what"]
    if consequence["effect"] == "gear_destroyed":
        return gettext("armour or shield destroyed")
    status = rulebook().statuses.get(consequence["status"])
    return ", ".join([in_language(status.name), *ends_words(consequence)]) if status else "—"


def suffer(
    play: Play, creature: Creature, consequence: Consequence, *, quiet: bool = False
) -> None:
    """Apply it at once, or propose it where the GM has the last word."""
    book, effect = rulebook(), consequence["effect"]
    if reason := why_no_effect(creature, consequence):
        tell_no_effect(play, reason, creature)
    elif effect == "status" and is_immune(creature, consequence["status"]):
        status = book.statuses[consequence["status"]]
        told = status_resisted(who=creature.name, key=status.key, name=status.name)
        play.tell(told, GM_ALONE if consequence.get("secret") else access.onlookers(creature))
    elif is_the_gms_call(creature, consequence):
        propose(play, creature, consequence, lapses=lapses(consequence))
    else:
        apply(play, creature, consequence, quiet=quiet)


def is_the_gms_call(creature: Creature, consequence: Consequence) -> bool:
    if not creature.in_party:  # Only to pick between its armour and its shield.
        return len(pieces_at_stake(creature, consequence)) > 1
    return consequence["effect"] != "status" or consequence["status"] in controlling_statuses()


def apply(
    play: Play,
    creature: Creature,
    consequence: Consequence,
    piece: Item | None = None,
    *,
    quiet: bool = False,
) -> None:
    audience, who = access.onlookers(creature), creature.name
    if consequence["effect"] == "dead":
        change_hp(play, creature, -creature.hp_max, dead=True)
        play.tell(DIED(who=who), audience)
    elif consequence["effect"] == "gear_destroyed":
        piece = piece or pieces_at_stake(creature, consequence)[0]
        if "item" not in consequence:
            spare_the_rest(play, piece)
        play.change(piece, destroyed=True)
        play.tell(GEAR_DESTROYED(who=who, what=piece.name), audience)
    else:
        terms = {name: value for name, value in consequence.items() if name in TERMS}
        afflict(play, creature, consequence["status"], quiet=quiet, **terms)


def bring_down(play: Play, creature: Creature) -> None:
    """To 0 hit points, in place of a death."""
    change_hp(play, creature, -creature.hp_max, spared=True)
    play.tell(BROUGHT_DOWN(who=creature.name), access.onlookers(creature))


def tell_no_effect(play: Play, reason: str, creature: Creature | None = None) -> None:
    """`reason` is a key of REASONS. A GM who acted also gets it as a warning."""
    who = creature.name if creature else ""
    play.tell(no_effect(who=who, reason=reason), GM_ALONE)
    if play.seat.is_gm:
        title = plain(no_effect.card(who=who, reason=reason).title)
        play.warnings.append(f"{title}. {REASONS[reason]}")


@entry_kind("no_effect")
def no_effect(*, who: str, reason: str) -> Card:
    sentence = gettext("No effect on %(who)s") if who else gettext("No effect")
    return Card(phrase(sentence, who=bold(who)), working=[str(REASONS[reason])])


DIED = presents_sentence("died", _("%(who)s dies"), "health")
BROUGHT_DOWN = presents_sentence("brought_down", _("%(who)s falls to 0 HP, and lives"), "health")
GEAR_DESTROYED = presents_sentence(
    "gear_destroyed", _("%(who)s has a piece of gear destroyed: %(what)s"), "gear"
)
