"""Adding a person to the cast, describing them, and revealing their name.

While a person has an alias, it is their `name`, so every feature shows it and none can leak.
"""

from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.creatures.sheets import access
from campaign.creatures.sheets.creation import (
    ARRIVED,
    HUES,
    average_abilities,
    check_room_for,
    check_room_in_the_party,
)
from campaign.creatures.sheets.editing import notes_field
from campaign.creatures.sheets.models import PARTY, Creature, Side, side_values
from campaign.creatures.sheets.portraits import store_portrait
from campaign.story.cast.introducing import alias_in_the_text
from campaign.story.cast.passages import part_titled, passage_field, passage_id
from campaign.table.actions import GM, action
from campaign.table.cards import Card, entry_kind, presents_sentence
from campaign.table.forms import ActionForm, EditForm, RowField, field_of
from campaign.table.models import Facts
from campaign.table.play import EVERYONE, GM_ALONE, Audience, Play
from campaign.table.refusals import RefusalError, stale
from campaign.table.searching import folded
from campaign.table.state.remembering import remembered
from campaign.table.wording import bold, phrase


def alias_field() -> forms.Field:
    return field_of(Creature, "name", label=_("Alias"), required=False)


def known_field() -> forms.Field:
    return notes_field("known", rows=2)


def secret_field() -> forms.Field:
    field = notes_field("gm_notes", rows=2)
    field.label = _("Secret")
    return field


class NewPersonForm(ActionForm):
    name = field_of(Creature, "name")
    side = forms.ChoiceField(
        label=_("Side"), choices=Side, initial=Side.NEUTRAL.value, required=False
    )
    alias = alias_field()
    known = known_field()
    secret = secret_field()
    passage = passage_field()


class PersonForm(ActionForm):
    creature = RowField(access.visible, label=_("Who"))


class EditPersonForm(PersonForm, EditForm):
    fixed = ("was", "anyway")

    name = field_of(Creature, "name")
    alias = alias_field()
    known = known_field()
    secret = secret_field()
    passage = passage_field()
    # The long text that this edit started from: two GMs may be writing in it.
    was = forms.CharField(required=False, widget=forms.HiddenInput)
    anyway = forms.BooleanField(required=False, widget=forms.HiddenInput)


def person_named(text: str) -> Creature | None:
    """By their name, or else their alias, whatever the case and accents. For the GM alone."""
    return _by_name().get(_plain(text))


@remembered
def _by_name() -> dict[str, Creature]:
    last_first = Creature.where()[::-1]
    by_alias = {_plain(each.name): each for each in last_first}
    return by_alias | {_plain(each.real_name): each for each in last_first}


def _plain(name: str) -> str:
    return " ".join(folded(name).split())


def make_person(
    play: Play,
    name: str,
    *,
    side: str = Side.NEUTRAL,
    alias: str = "",
    known: str = "",
    secret: str = "",
    passage: str = "",
    portrait: bytes | None = None,
    emblem: str = "",
) -> Creature:
    """Hidden and not met, unless they join the party. The caller tells the journal.

    `passage` is the id of their section. By default, it and their alias come from the text.
    """
    if not (alias or side in PARTY):
        alias = play.pinned("alias", alias_in_the_text(name))
    check_room_for(side)
    if side in PARTY:
        check_room_in_the_party()
    return play.create(
        Creature,
        **_names(name, alias),
        **side_values(side),
        **average_abilities(),
        hidden=side not in PARTY,
        hue=sum(map(ord, alias or name)) % HUES,
        known=known,
        gm_notes=secret,
        part=passage or part_titled(name),
        portrait=store_portrait(play, portrait) if portrait else "",
        emblem=emblem,
    )


def _names(name: str, alias: str) -> Facts:
    has_alias = alias and _plain(alias) != _plain(name)
    return {"name": alias, "true_name": name} if has_alias else {"name": name, "true_name": ""}


@action(NewPersonForm, by=GM)
def add_person(play: Play, *, name: str, passage: str, **details: Any) -> None:
    if (namesake := person_named(name)) and _plain(namesake.real_name) == _plain(name):
        raise stale(gettext("%s is already in the cast.") % namesake.real_name, field="name")
    person = make_person(play, name, passage=passage_id(play, passage), **details)
    if person.in_party:
        play.tell(ARRIVED(who=person.name), EVERYONE)
    else:
        play.tell(ADDED(who=person.both_names), GM_ALONE)


@action(EditPersonForm, by=GM)
def edit_person(play: Play, *, creature: Creature, **values: Any) -> None:
    names = _names(values.pop("name", creature.real_name), values.pop("alias", creature.alias))
    if creature.true_name and not names["true_name"] and acquaintances(creature) != GM_ALONE:
        cause = gettext("The players know this alias. Type another, or reveal the name.")
        raise RefusalError(cause, field="alias")
    if "secret" in values:
        values["gm_notes"] = values.pop("secret")
    was, anyway = values.pop("was", None), values.pop("anyway", False) or play.is_replay
    for text in (getattr(creature, name) for name in values.keys() & {"known", "gm_notes"}):
        if was is not None and not anyway and was.split() != text.split():
            cause = gettext("Someone else has changed these notes. They now read: %s")
            raise stale(cause % text, retry=gettext("Replace them"))
    if "passage" in values:
        values["part"] = passage_id(play, values.pop("passage"))
    if play.change(creature, **names, **values):
        play.tell(EDITED(who=creature.both_names), GM_ALONE, quiet=True)


@action(PersonForm, by=GM)
def reveal_name(play: Play, *, creature: Creature) -> None:
    if not creature.true_name:
        raise stale(gettext("This is already revealed."))
    play.tell(name_revealed(alias=creature.name, name=creature.true_name), acquaintances(creature))
    play.change(creature, name=creature.true_name, true_name="")


def acquaintances(person: Creature) -> Audience:
    """The players who know that this person exists."""
    if person.met:
        return EVERYONE
    return access.players_of(person.met_by) if person.hidden else access.onlookers(person)


@entry_kind("name_revealed")
def name_revealed(*, alias: str, name: str) -> Card:
    """The name is not in the title, which players keep after an undo."""
    return Card(phrase(gettext("%(who)s has a name"), who=bold(alias)), result=name)


ADDED = presents_sentence("person_added", _("Added to the cast: %(who)s"))
EDITED = presents_sentence("person_edited", _("Changed in the cast: %(who)s"))
