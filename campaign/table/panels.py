"""The parts of the table's page, which features register.

A panel is a template that reads sections by their names. A fragment also depends on a choice made
in the browser (which sheet, which target), so the browser fetches it, then the server follows it.
"""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal, TypeVar
from urllib.parse import urlsplit

from django.http import Http404, HttpRequest, QueryDict
from django.template import Context, Engine

from campaign.table.drawing import Drawing, Sketch
from campaign.table.models import Facts, Role, Seat
from campaign.table.registry import enrol
from campaign.table.state.remembering import remembered
from campaign.table.view import SECTIONS, View, as_shown_to, latest_work
from campaign.table.watching import MISSING

FragmentValues = Callable[[View, HttpRequest], Facts]
Function = TypeVar("Function", bound=FragmentValues)
# Where a tab's button is: over the left column, which has what the GM holds, over the middle one,
# or in the header. The last two open in the middle column.
Place = Literal["left", "middle", "header"]


@dataclass(frozen=True, eq=False)
class Panel:
    name: str
    template: str
    slot: str
    order: int
    roles: Collection[str]
    always: bool  # Built even while its tab is closed, as keys or other tabs use it.
    values: Callable[[View], Facts]  # For its template, besides the sections.


@dataclass(frozen=True)
class Fragment:
    template: str
    roles: Collection[str]
    values: FragmentValues


@dataclass(frozen=True)
class Tab:
    """A tab of the GM's screen. It holds the slot of its name, then one slot per column."""

    name: str
    label: object
    order: int
    icon: str
    place: Place
    columns: Sequence[str]

    @property
    def is_left(self) -> bool:
        return self.place == "left"


class FragmentRequest(HttpRequest):
    """The request that a page at this origin would make for a fragment."""

    def __init__(self, query: str, origin: str = "http://localhost") -> None:
        super().__init__()
        self.GET, self._origin = QueryDict(query), urlsplit(origin)

    def _get_scheme(self) -> str:
        return self._origin.scheme

    def get_host(self) -> str:
        return self._origin.netloc


PANELS: list[Panel] = []
FRAGMENTS: dict[str, Fragment] = {}
GM_TABS: list[Tab] = []
STYLESHEETS: dict[str, Collection[str]] = {}


def panel(
    name: str,
    template: str,
    *,
    slot: str,
    order: int,
    by: Collection[str],
    always: bool = False,
    values: Callable[[View], Facts] = lambda _view: {},
) -> None:
    PANELS.append(Panel(name, template, slot, order, by, always, values))
    PANELS.sort(key=lambda each: each.order)


def fragment(name: str, template: str, *, by: Collection[str]) -> Callable[[Function], Function]:
    """Its function gives the template more values. It is remembered, so it may only read."""

    def register(values: Function) -> Function:
        enrol(FRAGMENTS, name, Fragment(template, by, values))
        return values

    return register


def gm_tab(
    name: str,
    label: object,
    *,
    order: int,
    icon: str = "book-open",
    place: Place = "middle",
    columns: Sequence[str] = (),
) -> None:
    GM_TABS.append(Tab(name, label, order, icon, place, columns))
    GM_TABS.sort(key=lambda tab: (not tab.is_left, tab.order))


def first_tabs() -> list[str]:
    """Those that a GM's page opens on: the first of each column."""
    return [next(tab.name for tab in GM_TABS if tab.is_left == left) for left in (True, False)]


def stylesheet(path: str, *, by: Collection[str]) -> None:
    """Link this static file on the table's page, for these roles."""
    STYLESHEETS[path] = by


def panels_of(seat: Seat) -> list[Panel]:
    return list(tabs_by_panel(seat.role))


@cache
def tabs_by_panel(role: str) -> dict[Panel, str | None]:
    """The tab that must be open for each panel to be built.

    A phone's are all built, so that it has them once it has lost its link.
    """
    tabs = {slot: tab.name for tab in GM_TABS for slot in (tab.name, *tab.columns)}
    tabs["board_data"] = "board"  # Its panels are out of sight, and only the canvas reads them.
    return {
        each: tabs.get(each.slot) if role == Role.GM and not each.always else None
        for each in PANELS
        if role in each.roles
    }


@remembered
def draw_panel(view: View, panel: Panel, whole_lists: bool) -> Drawing:
    values = panel.values(view) | {"whole_lists": whole_lists}
    return _draw(view, panel.name, panel.template, values, None)


def draw_fragment(
    view: View, name: str, request: HttpRequest, shown: Drawing | None = None
) -> Drawing:
    found = FRAGMENTS.get(name)
    if found is None or view.seat.role not in found.roles:
        raise Http404
    key = f"part/{name}"
    values = as_shown_to(view, key, found.values(view, request))
    return _draw(view, key, found.template, values | {"whole_lists": True}, shown)


def _draw(view: View, key: str, template: str, values: Facts, shown: Drawing | None) -> Drawing:
    """The last drawing, this seat's or another's, serves again if it read the same values."""
    values = values | {"gm": view.seat.is_gm}

    def lookup(name: str) -> Any:
        return values.get(name, MISSING) if name in values or name not in SECTIONS else view[name]

    places = latest_work(view), latest_work(view.audience)
    earlier = [it for it in (shown, *(each.get((template, key)) for each in places)) if it]
    drawing = next((each for each in dict.fromkeys(earlier) if each.holds_for(lookup)), None)
    if drawing is None:
        render = Engine.get_default().get_template(template).render
        drawing = Sketch(lookup, next(iter(earlier), None)).drawn_by(render, Context())
    for place in places:
        place[template, key] = drawing
    return drawing
