"""Stairs and doors between maps: their ends, those that a seat knows of, and the GM's edits."""
# ruff: noqa: A002 (the API names a field `map`)

from typing import ClassVar, NamedTuple

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.board import access
from campaign.board.fields import MapForm, coordinate_field, placed, tell_edit
from campaign.board.limits import MAX_LINKS
from campaign.board.models import Link, Map
from campaign.board.scenery import cell_at
from campaign.board.sight import Sight, sight_of
from campaign.board.stage import usable_links
from campaign.table.actions import GM, action
from campaign.table.cards import presents_sentence
from campaign.table.forms import GONE, ActionForm, EditForm, RowField, field_of
from campaign.table.models import Seat
from campaign.table.play import GM_ALONE, Play
from campaign.table.refusals import RefusalError, stale
from campaign.table.state.remembering import remembered
from rules.board import Point

LINKED = presents_sentence("maps_linked", _("A way now joins %(map)s and %(other)s"))
LINK_EDITED = presents_sentence("link_edited", _("Way to another map changed on %(map)s"))
LINK_REMOVED = presents_sentence("link_removed", _("Way to another map removed from %(map)s"))


class End(NamedTuple):
    link: Link
    is_far: bool
    map: Map
    place: Point
    is_secret: bool  # Still, since nobody has found it.


def end_of(link: Link, *, far: bool) -> End:
    if far:
        place, secret = (link.far_x, link.far_y), link.far_secret
    else:
        place, secret = (link.x, link.y), link.secret
    return End(link, far, link.far_map if far else link.map, place, secret and not link.found)


@remembered
def ends_on(map_: Map) -> list[End]:
    """A link may have both on one map, whose picture has two floors side by side."""
    ends = (end_of(link, far=far) for link in usable_links() for far in (False, True))
    return [each for each in ends if each.map is map_]


@remembered
def known_ends(sight: Sight) -> list[End]:
    """For players, those on ground that they see or have explored, and never a secret one."""
    if sight.gm:
        return ends_on(sight.map)
    if not (plain := [each for each in ends_on(sight.map) if not each.is_secret]):
        return []
    knows = sight.knows
    return [each for each in plain if knows(each.place)]


def _ends_known_to(seat: Seat) -> list[End]:
    return [end for each in access.maps(seat) for end in known_ends(sight_of(each, seat))]


def _links(seat: Seat) -> list[Link]:
    return usable_links() if seat.is_gm else list({it.link: 0 for it in _ends_known_to(seat)})


def known_end(seat: Seat, link: Link, *, far: bool) -> End:
    """A player who knows one end of a link may not know the other."""
    end = end_of(link, far=far)
    if not (seat.is_gm or end in _ends_known_to(seat)):
        raise stale(str(GONE), field="link")
    return end


class LinkForm(ActionForm):
    link = RowField(_links, label=_("Way to another map"))


class EndForm(LinkForm):
    fixed: ClassVar[tuple[str, ...]] = ("link", "far")

    far = forms.BooleanField(label=_("At its other end"), required=False)


class NewLinkForm(MapForm):
    x = coordinate_field()
    y = coordinate_field()
    far_map = RowField(access.maps, label=_("Leads to"))
    far_x = coordinate_field()
    far_y = coordinate_field()
    kind = field_of(Link, "kind", required=False)
    secret = field_of(Link, "secret")  # At both ends.


class EditLinkForm(EndForm, EditForm):
    x = coordinate_field()
    y = coordinate_field()
    secret = field_of(Link, "secret")
    locked = field_of(Link, "locked")
    found = field_of(Link, "found")


def _cell(map_: Map, x: float, y: float) -> Point:
    return cell_at(map_, placed(map_, [(x, y)])[0])


@action(NewLinkForm, by=GM)
def link_maps(play: Play, *, map: Map, far_map: Map, kind: str, secret: bool, **at: float) -> None:
    """It goes both ways."""
    require_room_for_links(1)
    near, far = _cell(map, at["x"], at["y"]), _cell(far_map, at["far_x"], at["far_y"])
    if map is far_map and near == far:
        raise RefusalError(gettext("Give two different points."), field="far_x")
    ends = {"x": near[0], "y": near[1], "far_x": far[0], "far_y": far[1]}
    play.create(Link, map=map, far_map=far_map, kind=kind, secret=secret, far_secret=secret, **ends)
    play.tell(LINKED(map=map.name, other=far_map.name), GM_ALONE, quiet=True)


def require_room_for_links(more: int) -> None:
    if len(usable_links()) + more > MAX_LINKS:
        raise RefusalError(gettext("A campaign has at most %d ways between maps.") % MAX_LINKS)


@action(EditLinkForm, by=GM)
def edit_link(play: Play, *, link: Link, far: bool = False, **values: float) -> None:
    """Its place and its secret are those of one end."""
    end = end_of(link, far=far)
    if values.keys() & {"x", "y"}:
        x, y = values.get("x", end.place[0]), values.get("y", end.place[1])
        values["x"], values["y"] = _cell(end.map, x, y)
    own = {name: values.pop(name) for name in ("x", "y", "secret") if name in values}
    if own.get("secret") and link.found:  # Its other end stays in plain sight.
        play.change(link, found=False, secret=False, far_secret=False)
    play.change(link, **values, **{f"far_{name}" if far else name: it for name, it in own.items()})
    tell_edit(play, LINK_EDITED, end.map)


@action(LinkForm, by=GM)
def remove_link(play: Play, *, link: Link) -> None:
    play.change(link, archived=True)
    tell_edit(play, LINK_REMOVED, link.map)
