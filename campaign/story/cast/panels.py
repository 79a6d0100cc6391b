"""The people as each seat knows them, and the GM's list of everyone."""

from collections.abc import Iterator

from django.http import HttpRequest
from django.utils.translation import pgettext_lazy

from campaign.creatures.sheets import access
from campaign.creatures.sheets.models import Creature, Side
from campaign.creatures.sheets.panels import Chip, chip, chips_of, face, side_choices
from campaign.story.adventures.fields import found
from campaign.story.adventures.models import Part
from campaign.story.cast.models import OnStage
from campaign.story.cast.passages import title_of
from campaign.story.cast.people import person_named
from campaign.story.cast.speaking import Likeness, likeness, quoted
from campaign.table.actions import GM, SCREEN, SEATED
from campaign.table.models import Facts
from campaign.table.panels import fragment, gm_tab, panel, stylesheet
from campaign.table.searching import folded, search_words
from campaign.table.view import View, per_audience, section

GROUPS = {
    Side.NEUTRAL: pgettext_lazy("side", "Neutrals"),
    Side.ALLY: pgettext_lazy("side", "Allies"),
    Side.FOE: pgettext_lazy("side", "Foes"),
    Side.COMPANION: pgettext_lazy("side", "Companions"),
    Side.HERO: pgettext_lazy("side", "Heroes"),
}


class Person(Likeness):
    """All that a player who has met them gets."""

    id: str
    known: str
    true_name: str  # For the GM, while `name` is an alias.


class PersonOnStage(Person):
    words: str
    shown_to: str  # The names of the only characters who see them, if not all do.


def person_of(view: View, creature: Creature) -> Person:
    true_name = creature.true_name if view.seat.is_gm else ""
    known = creature.known
    return {**likeness(creature), "id": str(creature.pk), "known": known, "true_name": true_name}


@section("on_stage", page_only=True)
def on_stage_section(view: View) -> PersonOnStage | None:
    stage = OnStage.current()
    person, only = stage.who, stage.shown_to
    if person is None or (only and not access.holds_one_of(view.seat, only)):
        return None
    return {
        **person_of(view, person),
        "words": stage.words and quoted(stage.words),
        "shown_to": ", ".join(each.name for each in Creature.among(only)),
    }


@section("people_met", page_only=True)
def people_met_section(view: View) -> list[Person]:
    return [person_of(view, each) for each in access.met(view.seat) if not each.is_hero]


@section("speakers", page_only=True)
def speakers_section(view: View) -> list[Person]:
    """Whom the GM may speak as and roll for, from the box. The party comes first."""
    everyone = _by_name(view) if view.seat.is_gm else []
    return [person_of(view, each) for each in sorted(everyone, key=lambda it: not it.in_party)]


@per_audience
def _by_name(view: View) -> list[Creature]:
    return sorted(access.revealed(view.seat), key=lambda each: folded(each.real_name))


class CastMember(Person):
    real_name: str
    alias: str
    side: str
    met: bool
    on_stage: bool
    dead: bool


def _member(view: View, creature: Creature) -> CastMember:
    return {
        **person_of(view, creature),
        "hue": face(creature)["hue"],
        "real_name": creature.real_name,
        "alias": creature.alias,
        "side": creature.side,
        "met": creature.met or bool(creature.met_by) or not creature.hidden,
        "on_stage": OnStage.current().who is creature,
        "dead": creature.dead,
    }


@fragment("cast", "story/cast/list.html", by=GM)
def cast_list(view: View, request: HttpRequest) -> Facts:
    words = search_words(request.GET.get("search", ""))
    groups: dict[str, list[CastMember]] = {side: [] for side in GROUPS}
    for each in _by_name(view):
        texts = (each.both_names, each.concept, each.known, each.gm_notes) if words else ()
        text = folded("\n".join(texts))
        if all(word in text for word in words):
            groups[each.side].append(_member(view, each))
    listed = ({"id": it.value, "name": str(GROUPS[it]), "people": groups[it]} for it in GROUPS)
    return {"groups": [each for each in listed if each["people"]], "searching": bool(words)}


@fragment("person", "story/cast/popup.html", by=GM)
def person_popup(view: View, request: HttpRequest) -> Facts:
    """It only holds their card, which the server then keeps up to date."""
    return {"query": request.GET.urlencode()}


@fragment("person_card", "story/cast/card.html", by=GM)
def person_card(view: View, request: HttpRequest) -> Facts:
    """By `id`; or by a link's `name` and `part`, for one who may have yet to join the cast."""
    name = request.GET.get("name", "")[:60]
    if (creature := found(Creature, request.GET.get("id")) or person_named(name)) is None:
        part = found(Part, request.GET.get("part"))
        return {"newcomer": name, "part": str(part.pk)} if name and part else {}
    part = found(Part, creature.part)
    typed = {"name": creature.real_name, "alias": creature.alias, "known": creature.known}
    return {
        "person": _member(view, creature),
        "typed": typed | {"secret": creature.gm_notes, "passage": title_of(part)},
        "part": str(part.pk) if part else "",
        "met_by": "" if creature.met else ", ".join(map(str, Creature.among(creature.met_by))),
        "backstage": creature.is_backstage,
        "sides": side_choices(),
    }


@chips_of.listen(5)
def _side_in_words(view: View, creature: Creature) -> Iterator[Chip]:
    if not (creature.is_hero or creature.is_enemy):
        yield chip(Side(creature.side).label, "muted")


gm_tab("cast", pgettext_lazy("tab", "Cast"), order=40, icon="drama", place="left")
panel("cast", "story/cast/tab.html", slot="cast", order=10, by=GM)
stylesheet("css/cast.css", by=SEATED | SCREEN)
stylesheet("css/cast_gm.css", by=GM)
