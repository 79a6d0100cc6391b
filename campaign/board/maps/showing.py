"""Which map the players get, which one the GM works on, and putting one away."""

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.board.fields import MapForm
from campaign.board.models import Map, Tabletop
from campaign.board.stage import tokens_on
from campaign.table.actions import GM, action
from campaign.table.cards import Card, entry_kind, presents_sentence
from campaign.table.play import EVERYONE, GM_ALONE, Play
from campaign.table.refusals import already_done
from campaign.table.wording import bold, phrase

MAP_HIDDEN = presents_sentence("map_hidden", _("The map is put away"))
MAP_OPENED = presents_sentence("map_opened", _("The map %(name)s is opened"))
MAP_REMOVED = presents_sentence("map_removed", _("The map %(name)s is removed"))


@action(MapForm, by=GM)
def show_map(play: Play, *, map: Map) -> None:  # noqa: A002
    tabletop = Tabletop.current()
    if tabletop.shown_id == map.pk:
        raise already_done()
    play.change(tabletop, shown_id=map.pk, opened_id=map.pk)
    play.refuse_or_warn(_why_all_black(map))
    play.tell(map_shown(), EVERYONE, for_gm=map_shown(name=map.name))


@action(MapForm, by=GM)
def hide_map(play: Play, *, map: Map) -> None:  # noqa: A002
    """It stays on the GM's screen, if it was there."""
    tabletop = Tabletop.current()
    if tabletop.shown_id != map.pk:
        raise already_done()
    play.change(tabletop, shown_id=None, opened_id=tabletop.opened_id or map.pk)
    play.tell(MAP_HIDDEN(), EVERYONE)


@action(MapForm, by=GM)
def open_map(play: Play, *, map: Map) -> None:  # noqa: A002
    if play.change(Tabletop.current(), opened_id=map.pk):
        play.tell(MAP_OPENED(name=map.name), GM_ALONE, quiet=True)


@action(MapForm, by=GM)
def remove_map(play: Play, *, map: Map) -> None:  # noqa: A002
    """Not quiet, so that the undo button offers to take it back."""
    tabletop = Tabletop.current()
    held = [field for field in ("shown_id", "opened_id") if getattr(tabletop, field) == map.pk]
    play.change(tabletop, **dict.fromkeys(held))
    play.change(map, archived=True)
    play.tell(MAP_REMOVED(name=map.name), GM_ALONE)


def _why_all_black(shown: Map) -> str:
    if shown.fog == Map.Fog.NONE or shown.revealed:
        return ""
    if shown.fog == Map.Fog.PAINTED:
        return gettext("The players see only fog, until you reveal a part of the map.")
    if not all(creature.is_enemy for creature in tokens_on(shown)):
        return ""
    return gettext("The players see only fog, until their characters are placed on the map.")


@entry_kind("map_shown")
def map_shown(*, name: str | None = None) -> Card:
    if name is None:
        return Card(gettext("The GM shows a map"))
    return Card(phrase(gettext("The players see the map %(name)s"), name=bold(name)))
