from typing import Any

from django import template
from django.utils.safestring import SafeString

from campaign.creatures.sheets.health import HEALTH_FIELDS
from campaign.table import hiding, render_cache, wording
from campaign.table.actions import ACTIONS
from campaign.table.forms import ActionForm
from campaign.table.view import without_fields

register = template.Library()
register.filter("signed", wording.signed)
register.filter("marking_hidden", hiding.marking_hidden)


@register.filter
def face(die: dict[str, Any]) -> str:
    return "−0+"[die["face"] + 1] if die["sides"] == "F" else str(die["face"])


@register.filter
def steady(creatures: Any) -> Any:
    """A card or a sheet, or several, for a piece that a blow should not redraw."""
    return without_fields(creatures, HEALTH_FIELDS)


@register.simple_tag(takes_context=True)
def piece(context: template.Context, name: str, **values: Any) -> SafeString:
    """Like `include … only`, but drawn once for the same values. A missing one is left out."""
    given = {key: value for key, value in values.items() if value != ""}
    return render_cache.render(name, {**given, "gm": context["gm"]})


@register.simple_tag(takes_context=True)
def action_form(
    context: template.Context, name: str, scope: str, initial: Any = None
) -> ActionForm:
    """An action's form, ready for crispy. `scope` keeps its ids apart from its twins'."""
    form = ACTIONS[name].form(initial=initial, auto_id=f"{name}-{scope}-%s")
    if not context["gm"]:
        form.drop_gm_fields()
    form.dress({key: value for key, value in context.flatten().items() if isinstance(key, str)})
    return form
