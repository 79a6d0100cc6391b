"""The pages on damage types. A type's three lines are put into words from its data."""

from collections.abc import Iterator

from django.utils.html import format_html
from django.utils.translation import gettext as _

from campaign.creatures.statuses.cards import ends_words
from campaign.creatures.statuses.lifetime import end_after
from campaign.library.reference.health import death_option
from campaign.library.reference.pages import Block, Heading, Links, Page, Table, joined
from campaign.library.reference.paragraphs import (
    aside,
    by_option,
    by_rule,
    by_ruling,
    from_pack,
    own_content,
)
from campaign.library.reference.readers import Reader, statuses_given_by
from campaign.table.wording import bold, in_language, phrase, signed
from rules import packs
from rules.damage import RANK_NEEDED, RANK_SIGNS, STRONG_MODIFIER, Fired, effect_value
from rules.packs import Consequence, DamageType, LineEffect, LineKey


def type_pages(reader: Reader) -> Iterator[Page]:
    for each in reader.damage_types:
        yield Page(
            f"type-{each.key}",
            in_language(each.name),
            [*_type(reader, each)],
            parent="damage-types",
            related=(*(f"status-{key}" for key in statuses_given_by(each)), "attack", "checks"),
        )


def damage_page(reader: Reader) -> Iterator[Block]:
    if reader.book.options.damage_lines:
        yield from _how_lines_fire(reader)
    else:
        yield _only_a_name()
    yield Links(["attack", "checks", "statuses"])


def _only_a_name() -> Block:
    return by_option(
        "A type only names the damage, for resistances, vulnerabilities and immunities."
    )


def _how_lines_fire(reader: Reader) -> Iterator[Block]:
    core = reader.book.core
    yield by_rule(
        "Weapons, spells and traps can carry damage types, each at one of three ranks. A type "
        "has three lines of effects, and the dice say which one fires. The higher the rank, "
        "the more lines can fire."
    )
    yield Table(
        (_("Line"), _("Fires on"), _("Rank")),
        [
            (_rank(needed), _trigger(key), ", ".join(map(_rank, range(needed, len(RANK_SIGNS)))))
            for key, needed in RANK_NEEDED.items()
        ],
    )
    yield by_ruling("Only a hit fires a line, and never more than one for each type.")
    if core.needs_effect_dice:
        yield Heading(_("The effect dice"))
        yield _effect_dice()
        yield by_ruling(
            "Both dice at or under that value are a full success, and one is a partial "
            "success. Advantage and disadvantage do not apply to them."
        )
    yield Heading(_("Order"))
    if core.critical_doubles:
        yield by_ruling(
            "First take off any defence that is ignored, and work out the damage. Then come a "
            "line’s doubling, its extra damage, the critical’s doubling, and last the saves."
        )
    else:
        yield by_ruling(
            "First take off any defence that is ignored, and work out the damage. Then come a "
            "line’s doubling, its extra damage, and last the saves."
        )
    yield Heading(_("Immunities"))
    yield by_ruling(
        "No line fires on a creature that is immune to its type. If it is immune to every "
        "type of the attack, it takes no damage at all."
    )


def _effect_dice() -> Block:
    return by_ruling(
        "Two d6 thrown with the attack, the effect dice, pick the line. Compare each with "
        "%(usual)s, or with %(strong)s if the attacker’s modifier is %(modifier)s or more.",
        usual=effect_value(STRONG_MODIFIER - 1),
        strong=effect_value(STRONG_MODIFIER),
        modifier=signed(STRONG_MODIFIER),
    )


def _rank(rank: int) -> str:
    return RANK_SIGNS[rank] or _("Base")


def _trigger(key: LineKey) -> str:
    return {
        "base": _("Double 1"),
        "plus": _("Full success with a 1"),
        "plus_plus": _("Partial success with a 1"),
    }[key]


def _type(reader: Reader, kind: DamageType) -> Iterator[Block]:
    if not reader.book.options.damage_lines:
        yield _only_a_name()
        return
    lines = [Fired(kind, key) for key in RANK_NEEDED]
    if reader.is_own("damage_types", kind):
        yield own_content()
    yield Table((_("Line"), _("Effect")), [(_title(e.key), _line(reader, e)) for e in lines])
    yield from from_pack(in_language(kind.rule))
    if any(isinstance(each.line.unless_saved, packs.Kill) for each in lines):
        yield death_option(reader)
    if reader.book.core.needs_effect_dice:
        yield _effect_dice()


def _title(key: LineKey) -> str:
    return format_html("{} <small>{}</small>", _rank(RANK_NEEDED[key]), _trigger(key))


def _line(reader: Reader, fired: Fired) -> str:
    line = fired.line
    told = [words for effect in line.at_once if (words := _effect(reader, effect))]
    if line.unless_saved and (threat := _effect(reader, line.unless_saved)):
        if fired.type.save:
            told.append(_save(reader, fired))
            threat = phrase(_("On a failure: %(threat)s"), threat=threat)
        told.append(threat)
    if not told:
        return "–"
    return joined((format_html("<p>{}.</p>", each) for each in told), " ")


def _save(reader: Reader, fired: Fired) -> str:
    ability = bold(reader.ability(fired.type.save or ""))
    named = aside("ruling", ability) if fired.type.save_is_ruling else format_html("({})", ability)
    sentence = phrase(_("Save %(ability)s"), ability=named)
    if not fired.line.save_edge:
        return sentence
    edged = _("%(save)s with advantage")
    if fired.line.save_edge < 0:
        edged = _("%(save)s at disadvantage")
    return phrase(edged, save=sentence)


def _effect(reader: Reader, effect: LineEffect | Consequence) -> str:
    match effect:
        case packs.IgnoreDefence(amount="all"):
            return phrase(_("Ignores all %(defence)s"), defence=reader.defence)
        case packs.IgnoreDefence(amount=amount):
            sentence = _("Ignores %(amount)s %(defence)s")
            return phrase(sentence, amount=bold(amount), defence=reader.defence)
        case packs.DoubleOnMetal():
            return _("Double damage against metal armour")
        case packs.ExtraDamage(amount=amount):
            return phrase(_("Damage %(more)s"), more=bold(signed(amount)))
        case packs.Kill():
            return bold(_("death"))
        case packs.DestroyGear():
            return bold(_("armour or shield destroyed"))
        case packs.GiveStatus():
            return _status(reader, effect)
    raise AssertionError(effect)


def _status(reader: Reader, effect: packs.GiveStatus) -> str:
    status = reader.book.statuses.get(effect.status)
    if status is None:
        return ""
    name: str = bold(in_language(status.name))
    ends = ends_words(end_after(effect.turns or status.lasts))
    if effect.ruling == "status":
        name = phrase(_("a status %(name)s"), name=aside("ruling", name))
    if effect.ruling == "turns":
        return joined([name, *(aside("ruling", each) for each in ends)], " ")
    return joined([name, *ends], ", ")
