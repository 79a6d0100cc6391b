"""The pieces of the table's page, which features register.

A panel is drawn from sections of the view and pushed when they change. A fragment depends on a
choice made in the browser (which sheet, which target), so the browser fetches it, and fetches it
again when the view changes.
"""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import TypeVar

from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from campaign.table import render_cache
from campaign.table.hiding import as_read_by
from campaign.table.models import Facts, Seat
from campaign.table.registry import enrol
from campaign.table.view import View, seated_sections

FragmentContext = Callable[[View, HttpRequest], Facts]
Function = TypeVar("Function", bound=FragmentContext)


@dataclass(frozen=True)
class Panel:
    name: str
    template: str
    slot: str
    order: int
    roles: Collection[str]
    needs: Sequence[str]

    def render(self, view: View) -> SafeString:
        # A template gets only the sections that it declares, so it cannot go stale unnoticed.
        sections = {name.partition(":")[0]: view[name] for name in self.needs}
        hashed = " ".join([self.name, view.seat.role, *map(view.hash, self.needs)])
        return render_cache.render(self.template, {**sections, "gm": view.seat.is_gm}, hashed)


@dataclass(frozen=True)
class Fragment:
    template: str
    roles: Collection[str]
    context: FragmentContext

    def render(self, view: View, request: HttpRequest) -> SafeString:
        context = {**self.context(view, request), "gm": view.seat.is_gm}
        return render_to_string(self.template, as_read_by(view.seat, context))


@dataclass(frozen=True)
class Tab:
    """A tab of the GM's screen. It holds the slot of its name, then one slot per column."""

    name: str
    label: object
    order: int
    columns: Sequence[str]


PANELS: list[Panel] = []
FRAGMENTS: dict[str, Fragment] = {}
GM_TABS: list[Tab] = []


def panel(
    name: str, template: str, *, slot: str, order: int, by: Collection[str], needs: Sequence[str]
) -> None:
    PANELS.append(Panel(name, template, slot, order, by, needs))
    PANELS.sort(key=lambda each: each.order)


def fragment(name: str, template: str, *, by: Collection[str]) -> Callable[[Function], Function]:
    def register(context: Function) -> Function:
        enrol(FRAGMENTS, name, Fragment(template, by, context))
        return context

    return register


def gm_tab(name: str, label: object, *, order: int, columns: Sequence[str] = ()) -> None:
    GM_TABS.append(Tab(name, label, order, columns))
    GM_TABS.sort(key=lambda tab: tab.order)


def panels_of(seat: Seat) -> list[Panel]:
    return [each for each in PANELS if seat.role in each.roles]


def sections_of(seat: Seat) -> list[str]:
    """Those that its page follows: what its panels ask for, and what its fragments may show."""
    needed = sorted({name for each in panels_of(seat) for name in each.needs})
    if seat.is_screen:
        return needed
    return list(dict.fromkeys([*needed, *(["revision"] if seat.is_gm else seated_sections())]))
