"""The kits on offer, and what taking one would change."""

from typing import TypedDict

from django.http import Http404, HttpRequest

from campaign.content import shelf
from campaign.content.kits import built_in_kit, stored_rules
from campaign.content.options.models import TableOptions
from campaign.library.kits.changing import kit_name
from campaign.library.table_options import CORES_OF_OPTIONS, MODULES_OF_OPTIONS, conversion
from campaign.table.actions import GM
from campaign.table.edits import edit_facts, edit_lines
from campaign.table.models import Facts
from campaign.table.panels import fragment, panel
from campaign.table.view import View, section
from campaign.table.wording import in_language
from rules.cores import CORES
from rules.packs.built_in import FILES, kit_pack, kit_rules
from rules.packs.kits import KitKey

ICONS: dict[KitKey, str] = {
    "castaways": "compass",
    "fantasy": "swords",
    "grim": "skull",
    "blank": "dices",
}
UNTOLD = ("kit", "core", "levels", "shelter")


class KitOffer(TypedDict):
    key: KitKey
    name: str
    text: str
    core: str  # Empty where the GM picks it.
    icon: str


def offer_of(key: KitKey) -> KitOffer:
    kit = kit_rules(key)
    return {
        "key": key,
        "name": in_language(kit_pack(key).name),
        "text": in_language(kit.text),
        "core": "" if key == "blank" else kit.options.core,
        "icon": ICONS[key],
    }


def offers() -> list[KitOffer]:
    return [offer_of(key) for key in FILES]


@fragment("kits", "library/kits/choice.html", by=GM)
def kit_choice(view: View, request: HttpRequest) -> Facts:
    return {"kits": offers(), "current": shelf.current_kit()}


@fragment("kit", "library/kits/preview.html", by=GM)
def kit_preview(view: View, request: HttpRequest) -> Facts:
    stored, asked = TableOptions.current(), request.GET.get("kit", shelf.current_kit())
    if not (key := next((each for each in FILES if each == asked), None)):
        raise Http404
    core = request.GET.get("core", "")
    rules = stored_rules(built_in_kit(key, core if core in CORES else stored.core))
    moved = {
        name: [before, value]
        for name, value in rules.items()
        if name not in UNTOLD and (before := getattr(stored, name)) != value
        if any(rules[each] for each in MODULES_OF_OPTIONS.get(name, ("core",)))
        if rules["core"] in CORES_OF_OPTIONS.get(name, CORES)
    }
    shown = {"kit": offer_of(key), "changes": edit_lines(edit_facts(stored, moved))}
    return shown | conversion(rules["core"]) | {"converts": rules["core"] != stored.core}


@section("kit_name", page_only=True)
def kit_name_section(view: View) -> str:
    return in_language(kit_name())


@section("kit_icon", page_only=True)
def kit_icon_section(view: View) -> str:
    return ICONS[shelf.current_kit()]


panel("kit", "library/kits/card.html", slot="rules", order=5, by=GM)
