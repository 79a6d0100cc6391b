from typing import Any

from django import template

from campaign.table import cards
from campaign.table.actions import ACTIONS
from campaign.table.forms import ActionForm

register = template.Library()
register.filter("signed", cards.signed)


@register.filter
def face(die: dict[str, Any]) -> str:
    return "−0+"[die["face"] + 1] if die["sides"] == "F" else str(die["face"])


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
