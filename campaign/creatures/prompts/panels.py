"""What each seat is asked for. The GM sees every prompt, and so who is late."""

from typing import TypedDict

from django.http import HttpRequest
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from campaign.content.rulebook import rulebook
from campaign.creatures.damage import consequences
from campaign.creatures.prompts.asking import ROLL_KINDS, open_prompts
from campaign.creatures.prompts.causes import has_its_cause
from campaign.creatures.prompts.models import PROPOSAL, Prompt
from campaign.creatures.sheets import access
from campaign.creatures.sheets.abilities import naming
from campaign.creatures.sheets.panels import Face, Named, face, named
from campaign.creatures.sheets.skills import usual_name
from campaign.creatures.sheets.working import modifier_facts, part_name
from campaign.table.actions import GM, PLAYERS
from campaign.table.models import Facts
from campaign.table.panels import fragment, panel
from campaign.table.searching import folded
from campaign.table.view import View, per_audience, section
from campaign.table.wording import in_language


class PromptSummary(TypedDict, total=False):
    id: str
    kind: str
    creature: Face
    title: str
    # For a roll.
    stakes: str
    odds: str
    parts: list[str]
    # For a proposal.
    softer: str
    pieces: list[Named]
    secret: bool
    # For the GM.
    seat: str
    group: str


@section("prompts")
def prompts_section(view: View) -> list[PromptSummary]:
    prompts = sorted(open_prompts(view.seat), key=lambda each: each.chain)
    return [shown for prompt in prompts if (shown := _summary(view, prompt))]


@per_audience
def _summary(view: View, prompt: Prompt) -> PromptSummary | None:
    if not has_its_cause(prompt):
        return None
    shown = _proposal(prompt) if prompt.kind == PROPOSAL else _roll(prompt)
    shown |= {"id": str(prompt.pk), "kind": prompt.kind, "creature": face(prompt.creature)}
    if view.seat.is_gm:
        shown["seat"] = str(prompt.creature.holder_id or "")
        shown["group"] = f"{prompt.chain}{shown['title']}"
    return shown


def _roll(prompt: Prompt) -> PromptSummary:
    asked = ROLL_KINDS[prompt.kind].question(prompt.creature, prompt.step)
    parts = [part_name(naming(), each) for each in modifier_facts(asked.modifiers[1:])]
    return {"title": asked.title, "stakes": asked.stakes, "odds": asked.odds, "parts": parts}


def _proposal(prompt: Prompt) -> PromptSummary:
    softer = {
        "dead": _("0 HP instead"),
        "status": _("One turn only"),
        "gear_destroyed": _("Only damaged: −1"),
    }
    pieces = consequences.pieces_at_stake(prompt.creature, prompt.step)
    return {
        "title": capfirst(consequences.in_words(prompt.step)),
        "softer": softer[prompt.step["effect"]],
        "pieces": [named(piece) for piece in pieces],
        "secret": bool(prompt.step.get("secret")),
    }


@section("party_skills")
def party_skills_section(view: View) -> list[str]:
    """With those that the kit names."""
    if not view.seat.is_gm:
        return []
    own = (usual_name(it.name) for each in access.party(view.seat) for it in each.known_skills)
    return sorted({*own, *(in_language(it.name) for it in rulebook().skills.values())}, key=folded)


@fragment("request", "creatures/prompts/request_dialog.html", by=GM)
def request_dialog(view: View, request: HttpRequest) -> Facts:
    return {}


panel("request-button", "creatures/prompts/request_button.html", slot="foot", order=90, by=GM)
panel("prompts", "creatures/prompts/gm.html", slot="alerts", order=5, by=GM)
panel("my-prompts", "creatures/prompts/player.html", slot="dock", order=10, by=PLAYERS)
panel("request", "creatures/prompts/request.html", slot="moves", order=20, by=GM)
