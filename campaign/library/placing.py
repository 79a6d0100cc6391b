"""The GM brings a creature or an item from the library into play, or keeps one as it stands."""

from typing import Any

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.content.modules import is_in_use
from campaign.content.shelf import entry_of, key_for, names_of, own_rows, store
from campaign.creatures.gear.models import Item
from campaign.creatures.gear.moving import counted
from campaign.creatures.gear.reach import editable_items
from campaign.creatures.gear.stacks import MAX_QUANTITY, add_stack
from campaign.creatures.gear.written import spec_values, written_item
from campaign.creatures.making import make_creatures
from campaign.creatures.sheets import access
from campaign.creatures.sheets.creation import PREPARED, copies_field
from campaign.creatures.sheets.models import Creature
from campaign.creatures.sheets.written import as_an_entry
from campaign.library.checking import check_entry, place_of
from campaign.table.actions import GM, action
from campaign.table.cards import presents_sentence
from campaign.table.forms import ActionForm, RowField, whole_number_field
from campaign.table.models import Facts
from campaign.table.panels import fragment
from campaign.table.play import EVERYONE, GM_ALONE, Play, gm_and
from campaign.table.refusals import RefusalError, stale
from campaign.table.searching import folded, search_words
from campaign.table.view import View
from campaign.table.wording import in_language
from rules.packs import Text
from rules.table_text import versions

MOST_OFFERED = 20


class PlaceForm(ActionForm):
    key = forms.CharField(label=_("Enemy"), max_length=60)
    copies = copies_field()


class GiveItemForm(ActionForm):
    key = forms.CharField(label=_("Item"), max_length=60)
    # With none, it goes into the party's bag.
    creature = RowField(access.visible, label=_("Character"), required=False)
    quantity = whole_number_field(_("Quantity"), 1, MAX_QUANTITY)  # With none, the library's.


@action(PlaceForm, by=GM)
def place_creature(play: Play, *, key: str, copies: int) -> None:
    placed = make_creatures(play, _entry("creatures", key), copies)
    play.tell(PREPARED(who=", ".join(each.name for each in placed)), GM_ALONE)


@action(GiveItemForm, by=GM)
def give_item(play: Play, *, key: str, creature: Creature | None, quantity: int | None) -> None:
    spec = _entry("items", key)
    quantity = quantity or spec.quantity
    item = add_stack(play, spec_values(spec) | {"quantity": quantity}, creature)
    what = counted(item.name, quantity)
    if creature:
        play.tell(ITEM_GIVEN(what=what, who=creature.name), gm_and(creature.holder))
    else:
        play.tell(ITEM_BAGGED(what=what), EVERYONE)


def _entry(kind: str, key: str) -> Any:
    if entry := entry_of(kind, key):
        return entry
    raise stale(gettext("The library has nothing under the key “%s”.") % key, field="key")


@fragment("picks", "library/picks.html", by=GM)
def picks(view: View, request: HttpRequest) -> Facts:
    """Fetched only while its picker is open."""
    kind = "creatures" if request.GET.get("kind") == "creatures" else "items"
    words = search_words(request.GET.get("search", ""))
    own = own_rows(kind)
    found = sorted(
        (
            (in_language(name), key)
            for key, name in names_of(kind).items()
            if _has_all(name, words) and (key in own or is_in_use(entry_of(kind, key)))
        ),
        key=lambda each: folded(each[0]),
    )
    return {"found": found[:MOST_OFFERED], "more": len(found[MOST_OFFERED:])}


def _has_all(name: Text, words: list[str]) -> bool:
    text = folded(" ".join(versions(name).values())) if words else ""
    return all(word in text for word in words)


class KeepForm(ActionForm):
    anyway = forms.BooleanField(label=_("Replace it"), required=False)


class KeepCreatureForm(KeepForm):
    creature = RowField(access.outsiders, label=_("Enemy"))


class KeepItemForm(KeepForm):
    item = RowField(editable_items, label=_("Item"))


@action(KeepCreatureForm, by=GM)
def keep_creature(play: Play, *, creature: Creature, anyway: bool) -> None:
    _keep(play, "creatures", as_an_entry(creature), replacing=anyway)


@action(KeepItemForm, by=GM)
def keep_item(play: Play, *, item: Item, anyway: bool) -> None:
    _keep(play, "items", written_item(item), replacing=anyway)


def _keep(play: Play, kind: str, written: Facts, *, replacing: bool) -> None:
    names, name = names_of(kind), written["name"]
    namesakes = (key for key, each in names.items() if folded(in_language(each)) == folded(name))
    twin = next(namesakes, "")
    if twin and not replacing:
        raise stale(gettext("The library already has “%s”.") % name, retry=gettext("Replace it"))
    written |= {"key": twin, "name": names[twin]} if twin else {"key": key_for(name, names)}
    entry, mistakes = check_entry(kind, written)
    if entry is None:
        words = {"field": place_of(mistakes[0].path, written), "problem": mistakes[0].cause}
        raise RefusalError(gettext("%(field)s: %(problem)s") % words)
    store(play, kind, [entry])
    play.tell(KEPT(what=entry.name), GM_ALONE)


ITEM_GIVEN = presents_sentence("item_given", _("%(who)s now has: %(what)s"))
ITEM_BAGGED = presents_sentence("item_bagged", _("New in the party’s bag: %(what)s"))
KEPT = presents_sentence("kept", _("Kept in the library: %(what)s"))
