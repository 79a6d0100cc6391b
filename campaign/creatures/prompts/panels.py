"""What each seat is asked for. The GM sees every prompt, and so who is late."""

from campaign.content.rulebook import rulebook
from campaign.creatures.damage.proposals import proposal_of
from campaign.creatures.prompts.asking import ROLL_KINDS, open_prompts
from campaign.creatures.prompts.causes import has_its_cause
from campaign.creatures.prompts.models import PROPOSAL
from campaign.creatures.sheets import access
from campaign.creatures.sheets.panels import face
from campaign.creatures.sheets.working import modifier_facts as parts_of
from campaign.creatures.sheets.working import part_name
from campaign.table.actions import GM, PLAYERS
from campaign.table.models import Facts
from campaign.table.panels import panel
from campaign.table.view import View, section


@section("prompts")
def prompts_section(view: View) -> list[Facts]:
    book, shown = rulebook(), []
    for prompt in sorted(open_prompts(view.seat), key=lambda each: each.chain):
        creature = prompt.creature
        if not has_its_cause(prompt):
            continue
        row = {"id": str(prompt.pk), "kind": prompt.kind, "creature": face(creature)}
        if prompt.kind == PROPOSAL:
            row |= proposal_of(book, creature, prompt.step)
        else:
            asked = ROLL_KINDS[prompt.kind].question(book, creature, prompt.step)
            parts = [part_name(book.naming, each) for each in parts_of(asked.modifiers)]
            row |= {"title": asked.title, "stakes": asked.stakes, "odds": asked.odds}
            row |= {"parts": parts[1:]}
        if view.seat.is_gm:
            row |= {"seat": str(creature.holder_id or ""), "group": f"{prompt.chain}{row['title']}"}
        shown.append(row)
    return shown


@section("party_skills")
def party_skills_section(view: View) -> list[str]:
    party = (each for each in access.visible(view.seat) if view.seat.is_gm and not each.is_enemy)
    return sorted({skill.name for creature in party for skill in creature.known_skills})


panel(
    "prompts",
    "creatures/prompts/gm.html",
    slot="alerts",
    order=5,
    by=GM,
    needs=["prompts", "online"],
)
panel(
    "my-prompts",
    "creatures/prompts/player.html",
    slot="dock",
    order=10,
    by=PLAYERS,
    needs=["prompts"],
)
ASKING = ["party:outline", "enemies:outline", "party_skills", "rules"]
panel("request", "creatures/prompts/request.html", slot="moves", order=20, by=GM, needs=ASKING)
