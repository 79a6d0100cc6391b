"""Foes in the text. They exist only once they are put on a map, or their fight starts."""

from collections.abc import Mapping, Sequence
from itertools import zip_longest
from typing import Any, NamedTuple, TypedDict

from django import forms
from django.utils.text import capfirst
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.board.models import Map, Tabletop
from campaign.board.stage import shown_map
from campaign.content.shelf import entry_of, key_for, names_of, store
from campaign.creatures.making import make_creatures
from campaign.creatures.sheets.creation import check_room_for
from campaign.creatures.sheets.dying import takes_turns
from campaign.creatures.sheets.health import MAX_HP
from campaign.creatures.sheets.models import Creature, Side, side_values
from campaign.story.adventures.creatures import own_creatures
from campaign.story.adventures.models import Part
from campaign.story.adventures.names import library_keys
from campaign.story.cast.people import person_named
from campaign.story.fighting import fight_is_on
from campaign.story.playing.models import WaitingFoe
from campaign.story.playing.mustering import namesakes, person_for, roll_call
from campaign.story.playing.passages import Button
from campaign.story.playing.progress import ButtonForm, Spot, press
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
from rules.adventure.creatures import MONSTERS, ORDINARY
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
    start_fighting(play, muster_bands(play, button, foes, counts), ask=ask)


class Mustered(NamedTuple):
    spot: Spot | None
    key: str
    creatures: list[Creature]


def muster_bands(
    play: Play, spots: Sequence[Spot], foes: Sequence[str], counts: Sequence[str]
) -> list[Mustered]:
    names = foe_names(foes, counts)
    sizes = [size_of(dice.parse(each), play.dice) for each in counts]
    bands: list[Mustered] = []
    for name, size, spot in zip_longest(names, sizes, spots[: len(names)]):
        is_named = size == 1 and spot and _is_a_proper_name(spot, name)
        if is_named:  # The GM may have placed them already.
            _make_a_person(play, name, spot)
        if size:
            taken = [each for band in bands for each in band.creatures]
            bands.append(Mustered(spot, name_key(name), muster(play, name, size, taken, spot)))
        if is_named:
            _make_a_person(play, name, spot)
    if not any(band.creatures for band in bands):
        raise RefusalError(gettext("Choose at least one enemy."), field="counts")
    return bands


def start_fighting(play: Play, bands: Sequence[Mustered], *, ask: bool) -> None:
    press(play, [band.spot for band in bands if band.spot])
    foes = [each for band in bands for each in band.creatures]
    for row in WaitingFoe.where():
        if row.creature in foes:
            play.change(row, archived=True)
    foes_attack(play, foes, ask=ask)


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


def muster(
    play: Play, name: str, size: int, taken: Sequence[Creature], spot: Spot | None = None
) -> list[Creature]:
    """Those that this button has put on a map come first."""
    placed = [each for each in _waiting(spot, name) if each not in taken][:size]
    if len(placed) == size:
        return placed
    return [*placed, *_called_up(play, name, size - len(placed), [*taken, *placed], spot)]


def _waiting(spot: Spot | None, name: str) -> list[Creature]:
    rows = WaitingFoe.where(block=spot.block, rank=spot.rank, key=name_key(name)) if spot else ()
    foes = Creature.among(each.creature_id for each in rows)
    return [each for each in foes if each.is_enemy and each.hp and not takes_turns.ask(each)]


def _called_up(
    play: Play, name: str, size: int, taken: Sequence[Creature], spot: Spot | None
) -> list[Creature]:
    """Those of a kind that the library has are always new ones."""
    if not (_spec(name) or namesakes(name) or person_for(name, size)):
        _keep_plain(play, name)
    spec = _spec(name, spot)
    ready, missing, model = roll_call(name, size, taken, takes_copies=not spec)
    for each in ready:
        if not each.is_enemy:
            check_room_for(Side.FOE)
            play.change(each, **side_values(Side.FOE))
    if missing and spec:
        return [*ready, *make_creatures(play, spec, missing)]
    if missing:
        run_within(play, "copy_enemy", creature=model, copies=missing)
        return [*ready, *Creature.where()[-missing:]]
    return ready


def _is_a_proper_name(spot: Spot, name: str) -> bool:
    """As "Grishka" is: with no count or article before it, and no word for a kind of creature."""
    key = name_key(name)
    is_bare = spot.words[:1].isupper() and folded(spot.words) == folded(name)
    return is_bare and key not in MONSTERS and key not in ORDINARY


def _make_a_person(play: Play, name: str, spot: Spot) -> None:
    """So that the next tap on that name brings the same one, wounds and all."""
    if (found := person_named(name)) and not found.is_person:
        play.change(found, part=str(spot.part))


def _spec(name: str, spot: Spot | None = None) -> Any:
    """The one that came with the button's adventure, before any namesake."""
    part = Part.find(spot.part) if spot else None
    own = own_creatures(part.adventure).get(name_key(name)) if part else None
    return entry_of("creatures", own or library_keys("creatures").get(name_key(name), ""))


def _keep_plain(play: Play, name: str) -> None:
    key = key_for(name, names_of("creatures"))
    store(play, "creatures", [CreatureSpec(key=key, name=name, hp=USUAL_HP)])
    warning = gettext("%(name)s is new in the library, with %(hp)d HP.")
    play.warnings.append(warning % {"name": name, "hp": USUAL_HP})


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
    has_a_map = bool(shown_map() or Map.find(Tabletop.current().opened_id))
    return {"bands": bands, "models": models, "is_on": fight_is_on.ask(), "has_a_map": has_a_map}


def _band(button: Button, foes: Foes) -> Band:
    name = foes.known or capfirst(singular(foes.name) if foes.count > 1 or foes.dice else foes.name)
    return band(button.spot, str(name), foes.dice or str(foes.count))


def band(spot: Spot, name: str, count: str) -> Band:
    person = person_for(name, 1) if count == "1" else None
    spec = None if person else _spec(name, spot)
    sheet = person or (None if spec else next(iter(namesakes(name)), None))
    name = person.real_name if person else in_language(spec.name) if spec else name
    return {
        "id": spot.address,
        "button": str(spot),
        "name": name,
        "count": str(len(_waiting(spot, name)) or count),
        "hp": sheet.hp_max if sheet else spec.hp if spec else USUAL_HP,
        "is_unknown": not (spec or sheet),
    }
