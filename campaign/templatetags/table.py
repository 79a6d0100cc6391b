import json
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from django import template
from django.template import Context, NodeList
from django.template.base import FilterExpression, Parser, Token
from django.template.loader import render_to_string
from django.utils.html import escape
from django.utils.safestring import SafeString

from campaign.table import hiding, icons, page_files, wording
from campaign.table.actions import ACTIONS
from campaign.table.drawing import PLACE, Lookup, Sketch
from campaign.table.forms import ActionForm
from campaign.table.watching import MISSING, read_whole, share_reads, unwatched

PAGE = 40

register = template.Library()
register.filter("signed", wording.signed)
register.filter("marking_hidden", hiding.marking_hidden)
register.simple_tag(icons.icon)
register.simple_tag(page_files.page_files)


@register.filter
def face(die: dict[str, Any]) -> str:
    return "−0+"[die["face"] + 1] if die["sides"] == "F" else str(die["face"])


@register.filter
def quoted_json(value: Any) -> SafeString:
    """As an attribute's value. Between apostrophes, as escaped quotes would double its size."""
    text = json.dumps(read_whole(value), ensure_ascii=False, separators=(",", ":"))
    return SafeString("'" + escape(text).replace("&quot;", '"') + "'")


@register.simple_tag(takes_context=True)
def action_form(context: Context, name: str, scope: str, initial: Any = None) -> ActionForm:
    """An action's form, ready for crispy. `scope` keeps its ids apart from its twins'."""
    form = ACTIONS[name].form(initial=initial, auto_id=f"{name}-{scope}-%s")
    if not context["gm"]:
        form.drop_gm_fields()
    form.dress(context)  # type: ignore[arg-type]
    return form


@dataclass(eq=False)
class Piece(template.Node):
    nodelist: NodeList

    def render(self, context: Context) -> str:
        return self.place(context, self.key(context), lambda name: context.get(name, MISSING))

    def key(self, context: Context) -> Hashable:
        times_met = context["sketch"].times_met
        times_met[self] += 1
        return self, times_met[self]

    def place(self, context: Context, key: Hashable, outer: Lookup) -> str:
        def lookup(name: str) -> Any:
            return unwatched(outer(name))

        sketch: Sketch = context["sketch"]
        drawing = sketch.former_pieces.get(key)
        if not (drawing and drawing.holds_for(lookup)):
            drawing = Sketch(lookup, drawing).drawn_by(self.nodelist.render, context)
        for name, seen in drawing.read.items():
            share_reads(outer(name), seen)
        if drawing.texts == [""]:
            return ""
        sketch.pieces[key] = drawing
        return PLACE


@dataclass(eq=False)
class Rows(Piece):
    name: str
    rows: FilterExpression
    is_paged: bool
    also: FilterExpression | None

    def render(self, context: Context) -> str:
        rows: Sequence[Any] = self.rows.resolve(context) or ()
        shown = rows
        if self.is_paged and len(rows) > PAGE and not context["whole_lists"]:
            shown = rows[:PAGE]
            also = self.also and self.also.resolve(context)
            if also and all(row["id"] != also for row in shown):
                shown = [*shown, *(row for row in rows[PAGE:] if row["id"] == also)]
        key, around = self.key(context), cache(lambda name: context.get(name, MISSING))

        def place(row: Any) -> str:
            own_key = key, unwatched(row)["id"]
            return self.place(context, own_key, lambda it: row if it == self.name else around(it))

        more = len(rows) - len(shown)
        button = render_to_string("table/more.html", {"count": more}).strip() if more else ""
        return "".join(map(place, shown)) + button


@register.tag
def piece(parser: Parser, _token: Token) -> Piece:
    """`{% piece %}…{% endpiece %}`, around one element, which should have an id."""
    return Piece(_body(parser, "endpiece"))


@register.tag
def rows(parser: Parser, token: Token) -> Rows:
    """`{% rows creature in party [paged [ID]] %}…{% endrows %}`: a piece for each row, by its "id".

    A long `paged` list stops after a page, and the row of that ID, until the browser asks for more.
    """
    _tag, name, _in, listed, *paging = token.split_contents()
    also = parser.compile_filter(paging[1]) if paging[1:] else None
    return Rows(_body(parser, "endrows"), name, parser.compile_filter(listed), bool(paging), also)


def _body(parser: Parser, end: str) -> NodeList:
    body = parser.parse([end])
    parser.delete_first_token()
    return body
