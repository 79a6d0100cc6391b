"""Foes in the text. They exist only once their fight starts."""

from collections.abc import Mapping, Sequence
from typing import Any, TypedDict

from django import forms
from django.utils.text import capfirst
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.content.shelf import entry_of, key_for, names_of, store
from campaign.creatures.making import make_creatures
from campaign.creatures.sheets.creation import check_room_for
from campaign.creatures.sheets.health import MAX_HP
from campaign.creatures.sheets.models import Creature, Side, side_values
from campaign.story.adventures.names import library_keys
from campaign.story.cast.people import person_named
from campaign.story.fighting import fight_is_on
from campaign.story.playing.passages import Button
from campaign.story.playing.progress import ButtonForm, Spot, press
from campaign.story.steps.naming import without_number
from campaign.table.actions import GM, action, run_within
from campaign.table.cards import presents_sentence
from campaign.table.events import event
from campaign.table.forms import ActionForm, KeysField, whole_number_field
from campaign.table.models import Facts
from campaign.table.play import GM_ALONE, Play
from campaign.table.refusals import RefusalError, stale
from campaign.table.searching import folded
from campaign.table.wording import in_language
from rules import dice
from rules.adventure import Foes, name_key, singular
from rules.packs import CreatureSpec

LONGEST_NAME = 55  # A copy's number follows it.
MOST_OF_A_KIND = 100
USUAL_HP = 12


@event
def foes_attack(play: Play, foes: list[Creature], /, *, ask: bool) -> None:
    """They start a fight, or join the one under way. With `ask`, players roll their initiative."""


class MakeFoeForm(ActionForm):
    name = forms.CharField(label=_("Name"), max_length=LONGEST_NAME)
    like = forms.CharField(label=_("Play it as"), max_length=60, required=False)  # A library key.
    hp = whole_number_field(_("HP"), 1, MAX_HP)
    defence = whole_number_field(_("Defence"), 0, 99)


@action(MakeFoeForm, by=GM)
def make_foe(play: Play, *, name: str, like: str, hp: int | None, defence: int | None) -> None:
    """Into the library, under the name that the text uses, with the figures of `like` if given."""
    if _spec(name):
        raise stale(gettext("The library already has “%s”.") % name, field="name")
    model = entry_of("creatures", like) if like else CreatureSpec(key="foe", name=name)
    if model is None:
        raise stale(gettext("The library has nothing under the key “%s”.") % like, field="like")
    given = {
        "name": name,
        "key": key_for(name, names_of("creatures")),
        "hp": hp,
        "defence": defence,
    }
    own = {field: value for field, value in given.items() if value is not None}
    store(play, "creatures", [model.model_copy(update=own)])
    play.tell(FOE_MADE(what=name), GM_ALONE)


class FightForm(ButtonForm):
    foes = KeysField(label=_("Enemies"))  # By name.
    counts = KeysField(label=_("Count"))  # Of each: a number, or dice.
    ask = forms.BooleanField(label=_("Players roll their own initiative"), required=False)


@action(FightForm, by=GM)
def fight_foes(
    play: Play, *, button: list[Spot], foes: list[str], counts: list[str], ask: bool
) -> None:
    """A name that nothing bears yet goes into the library, with ordinary figures."""
    names = foe_names(foes, counts)
    sizes = [size_of(dice.parse(each), play.dice) for each in counts]
    press(play, [spot for spot, size in zip(button, sizes, strict=False) if size])
    mustered: list[Creature] = []
    for name, size in zip(names, sizes, strict=True):
        mustered += muster(play, name, size, mustered) if size else []
    if not mustered:
        raise RefusalError(gettext("Choose at least one enemy."), field="counts")
    foes_attack(play, mustered, ask=ask)


def foe_names(foes: Sequence[str], counts: Sequence[str]) -> list[str]:
    if len(counts) != len(foes):
        raise RefusalError(gettext("Give a count for each kind of enemy."), field="counts")
    names = [" ".join(each.replace("\0", "").split())[:LONGEST_NAME] for each in foes]
    if not all(map(name_key, names)):
        raise RefusalError(gettext("Give each kind of enemy a name."), field="foes")
    return names


def size_of(count: dice.Formula, source: dice.DiceSource) -> int:
    size = max(0, dice.roll(count, source, "count").total)
    if size > MOST_OF_A_KIND:
        cause = gettext("At most %d of a kind come in at once.") % MOST_OF_A_KIND
        raise RefusalError(cause, field="counts")
    return size


def muster(play: Play, name: str, size: int, taken: Sequence[Creature]) -> list[Creature]:
    if size == 1 and (person := _person(name)):
        if not person.hp:
            raise stale(gettext("%s is in no state to act.") % person.real_name)
        if not person.is_enemy:
            check_room_for(Side.FOE)
            play.change(person, **side_values(Side.FOE))
        return [person]
    namesakes = _at_the_table(name)
    if not _spec(name) and namesakes:
        ready = [it for it in namesakes if it.hidden and it.hp and it not in taken][:size]
        if missing := size - len(ready):
            run_within(play, "copy_enemy", creature=namesakes[0], copies=missing)
            ready += Creature.where()[-missing:]
        return ready
    if not _spec(name):
        _keep_plain(play, name)
    return make_creatures(play, _spec(name), size)


def _spec(name: str) -> Any:
    return entry_of("creatures", library_keys("creatures").get(name_key(name), ""))


def _keep_plain(play: Play, name: str) -> None:
    key = key_for(name, names_of("creatures"))
    store(play, "creatures", [CreatureSpec(key=key, name=name, hp=USUAL_HP)])
    warning = gettext("%(name)s is new in the library, with %(hp)d HP.")
    play.warnings.append(warning % {"name": name, "hp": USUAL_HP})


def _person(name: str) -> Creature | None:
    """Someone of the cast, who fights in person. Any other foe may come again as another."""
    found = person_named(name)
    return found if found and found.is_person and not found.in_party else None


def _at_the_table(name: str) -> list[Creature]:
    foes = Creature.where(is_enemy=True)
    return [each for each in foes if name_key(without_number(each.name)) == name_key(name)]


FOE_MADE = presents_sentence("foe_made", _("New in the library: %(what)s"))


class Band(TypedDict):
    id: str
    button: str
    name: str
    count: str
    hp: int
    is_unknown: bool


def foes_card(buttons: Sequence[Button], tapped: Button) -> Facts:
    """The foes of one sentence come in together, but those that have already come."""
    fresh = [it for it in buttons if it is tapped or not (it.uses or tapped.uses)]
    fresh = list(buttons) if tapped.uses and all(each.uses for each in buttons) else fresh
    bands = [_band(it, it.phrase) for it in fresh if isinstance(it.phrase, Foes)]
    return bands_card(bands)


def bands_card(bands: Sequence[Band]) -> Facts:
    names: Mapping[str, Any] = (
        names_of("creatures") if any(it["is_unknown"] for it in bands) else {}
    )
    models = sorted(
        ((key, in_language(it)) for key, it in names.items()), key=lambda it: folded(it[1])
    )
    return {"bands": bands, "models": models, "is_on": fight_is_on.ask()}


def _band(button: Button, foes: Foes) -> Band:
    name = foes.known or capfirst(singular(foes.name) if foes.count > 1 or foes.dice else foes.name)
    return band(button.spot, str(name), foes.dice or str(foes.count))


def band(spot: Spot, name: str, count: str) -> Band:
    person = _person(name) if count == "1" else None
    spec = None if person else _spec(name)
    sheet = person or (None if spec else next(iter(_at_the_table(name)), None))
    return {
        "id": spot.address,
        "button": str(spot),
        "name": person.real_name if person else in_language(spec.name) if spec else name,
        "count": count,
        "hp": sheet.hp_max if sheet else spec.hp if spec else USUAL_HP,
        "is_unknown": not (spec or sheet),
    }
