"""The GM gives experience, or a level, to several heroes at once. Companions get neither."""

from collections.abc import Iterable, Sequence
from typing import TypedDict

from django import forms
from django.utils.formats import number_format
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from campaign.content.rulebook import rulebook
from campaign.creatures.growth.models import Award
from campaign.creatures.sheets import access
from campaign.creatures.sheets.models import Creature, Side
from campaign.table.actions import GM, action
from campaign.table.cards import Card, entry_kind, presents_sentence
from campaign.table.forms import ActionForm, RowField, RowsField, whole_number_field
from campaign.table.models import Seat
from campaign.table.play import EVERYONE, GM_ALONE, Play
from campaign.table.refusals import RefusalError
from campaign.table.state.remembering import remembered
from campaign.table.wording import bold, name_list, phrase
from rules.growth import MAX_LEVEL, level_for
from rules.packs.sheets import MAX_EXPERIENCE


@remembered
def table_has_levels() -> bool:
    return bool(rulebook().levels) or any(each.level for each in access.on_sides(Side.HERO))


def level_allowed(creature: Creature) -> int:
    """By its experience, or by the levels that the GM has given it."""
    if not creature.is_hero or creature.dead:
        return creature.level
    earned = level_for(creature.experience, rulebook().levels)
    return min(MAX_LEVEL, max(earned, max(1, creature.level) + creature.levels_due))


def next_level(creature: Creature) -> int:
    """The one that it may take now, or 0."""
    following = max(1, creature.level) + 1
    return following if following <= level_allowed(creature) else 0


def _awards(_seat: Seat) -> list[Award]:
    return Award.where()


class HeroesForm(ActionForm):
    creatures = RowsField(
        access.party, label=_("Who"), error_messages={"required": _("Choose who.")}
    )


class ExperienceForm(HeroesForm):
    fixed = ("award",)

    amount = whole_number_field(_("Experience"), 1, MAX_EXPERIENCE, required=True)
    shared = forms.BooleanField(label=_("Shared between them"), required=False)
    award = RowField(_awards, label=_("Fight"), required=False)  # The one that this settles.


class AwardForm(ActionForm):
    fixed = ("award",)

    award = RowField(_awards, label=_("Fight"))


def _heroes_among(creatures: Iterable[Creature]) -> list[Creature]:
    heroes = [each for each in creatures if each.is_hero and not (each.dead or each.hidden)]
    if not heroes:
        raise RefusalError(gettext("Only living heroes gain experience and levels."))
    return heroes


class Gain(TypedDict):
    who: str
    before: int
    after: int
    level: int  # The one that this brings within reach, or 0.


@action(ExperienceForm, by=GM)
def give_experience(
    play: Play, *, creatures: Iterable[Creature], amount: int, shared: bool, award: Award | None
) -> None:
    """A share is rounded down."""
    heroes, gains = _heroes_among(creatures), []
    share = amount // len(heroes) if shared else amount
    if not share:
        raise RefusalError(gettext("This is too little to share."), field="amount")
    for hero in heroes:
        before, allowed = hero.experience, level_allowed(hero)
        play.change(hero, experience=min(MAX_EXPERIENCE, before + share), level=hero.level or 1)
        level = level_allowed(hero) if level_allowed(hero) > allowed else 0
        gains.append(Gain(who=hero.name, before=before, after=hero.experience, level=level))
    if award:
        play.change(award, archived=True)
    play.tell(experience_given(share=share, whole=amount if shared else 0, gains=gains), EVERYONE)


@action(HeroesForm, by=GM)
def give_level(play: Play, *, creatures: Iterable[Creature]) -> None:
    """Each then takes it with `gain_level`."""
    heroes = [each for each in _heroes_among(creatures) if level_allowed(each) < MAX_LEVEL]
    if not heroes:
        raise RefusalError(gettext("There is no level above %d.") % MAX_LEVEL)
    for hero in heroes:
        level = hero.level or 1
        play.change(hero, level=level, levels_due=level_allowed(hero) + 1 - level)
    play.tell(level_given(names=[each.name for each in heroes]), EVERYONE)


@action(AwardForm, by=GM)
def drop_award(play: Play, *, award: Award) -> None:
    play.change(award, archived=True)
    play.tell(AWARD_DROPPED(), GM_ALONE, quiet=True)


def propose_award(play: Play, beaten: Sequence[Creature], standing: Sequence[Creature]) -> None:
    """For the foes of a fight that has ended."""
    worths = [
        [[each.real_name, each.experience] for each in foes if each.experience]
        for foes in (beaten, standing)
    ]
    if any(worths) and table_has_levels():
        play.create(Award, beaten=worths[0], standing=worths[1])


def grouped(amount: int) -> str:
    return number_format(amount, force_grouping=True)


def experience_words(amount: int) -> str:
    return gettext("%s XP") % grouped(amount)


@entry_kind("experience")
def experience_given(*, share: int, whole: int, gains: list[Gain]) -> Card:
    working = []
    if whole and gains[1:]:
        working.append(f"{grouped(whole)} ÷ {len(gains)} = {grouped(share)}")
    for gain in gains:
        before, after = grouped(gain["before"]), bold(grouped(gain["after"]))
        sentence = gettext("%(who)s: %(before)s → %(after)s")
        line = phrase(sentence, who=gain["who"], before=before, after=after)
        level = bold(gettext("level %d") % gain["level"])
        working.append(phrase("%(a)s · %(b)s", a=line, b=level) if gain["level"] else line)
    result = f"+{experience_words(share)}"
    return Card(gettext("Experience"), (), result, "good", working, topics=["growth"])


@entry_kind("level_given")
def level_given(*, names: list[str]) -> Card:
    sentence = ngettext("%(who)s may gain a level", "%(who)s may gain a level each", len(names))
    return Card(phrase(sentence, who=bold(name_list(names))), topics=["growth"])


AWARD_DROPPED = presents_sentence("award_dropped", _("No experience is given for this fight"))
