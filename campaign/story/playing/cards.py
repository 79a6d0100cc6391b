"""The card that a chip opens: the few choices between a tap and its action."""

from django.http import Http404, HttpRequest, QueryDict
from django.utils.html import format_html
from django.utils.safestring import mark_safe
from django.utils.text import capfirst
from django.utils.translation import gettext

from campaign.creatures.money.coins import currency
from campaign.creatures.sheets import access
from campaign.creatures.sheets.panels import face
from campaign.story.adventures.blocks import find_block
from campaign.story.adventures.names import named
from campaign.story.adventures.outline import scene_of
from campaign.story.adventures.pictures import PICTURE_PREFIX
from campaign.story.fighting import fight_is_on
from campaign.story.notebook.models import Kind
from campaign.story.playing import foes, showing
from campaign.story.playing.damage import damage_card
from campaign.story.playing.links import destination
from campaign.story.playing.passages import Button, Place, passages_of
from campaign.story.playing.rolls import roll_card
from campaign.story.playing.steps import MOST_WORDS
from campaign.story.steps.reading import Mistake, parse
from campaign.table.actions import GM
from campaign.table.models import Facts, Seat
from campaign.table.panels import fragment
from campaign.table.view import View
from rules.adventure import (
    Damage,
    Dice,
    Foes,
    Link,
    Loot,
    Picture,
    Roll,
    Shop,
    Step,
    Table,
    public_html,
    singular,
)


@fragment("adventure-card", "story/playing/card.html", by=GM)
def card(view: View, request: HttpRequest) -> Facts:
    """`at` is a chip's address, or a block's id followed by "-show" or "-words".

    After an address, "-rehearse" starts the rehearsal of that chip's fight.
    """
    at = request.GET.get("at", "")
    block, _dash, what = at.partition("-")
    if not (found := find_block(block, request.GET.get("part"))):
        raise Http404
    scene = passages_of(scene_of(found[0]))
    place = Place(scene, [each.id for each in scene].index(found[1].id))
    common: Facts = {"part": str(found[0].pk), "block": found[1].id}
    if what == "show":
        return common | _show_card(view.seat, place)
    if what == "words":
        selected = {name: request.GET.get(name, "")[:MOST_WORDS] for name in ("words", "earlier")}
        return common | selected | {"kind": "words", "title": selected["words"]}
    address = at.removesuffix("-rehearse")
    button = next((each for each in place.passage.buttons if each.spot.address == address), None)
    if button is None:
        raise Http404
    common |= {"kind": button.spot.kind, "title": button.phrase.words, "button": str(button.spot)}
    common |= {"is_used": bool(button.uses), "rehearses": address != at}
    return common | _choices(view.seat, place, button, request.GET)


def _choices(seat: Seat, place: Place, button: Button, chosen: QueryDict) -> Facts:
    match phrase := button.phrase:
        case Roll():
            return roll_card(seat, button, phrase, chosen)
        case Damage():
            return damage_card(seat, place, button, phrase)
        case Dice():
            return {"formula": phrase.formula}
        case Foes():
            return foes.foes_card(place.passage.in_the_sentence_of(button), button)
        case Loot():
            together = place.passage.in_the_sentence_of(button)
            loot = [each for each in together if each is button or not each.uses]
            lines = [_loot_line(each.phrase) for each in loot if isinstance(each.phrase, Loot)]
            return _loot_card(seat, loot, lines)
        case Shop():
            return {"title": gettext("Open a shop"), "wares": phrase.wares}
        case Table():
            return {"title": phrase.title or phrase.die}
        case Link():
            return _link_card(seat, place, button, phrase)
        case Step():
            return _step_card(seat, place, phrase)
    raise Http404


def _loot_line(loot: Loot) -> str:
    coins = {
        "cp": gettext("Copper piece"),
        "sp": gettext("Silver piece"),
        "ep": gettext("Electrum piece"),
        "gp": gettext("Gold piece"),
        "pp": gettext("Platinum piece"),
    }
    name = capfirst(singular(loot.name) if loot.count > 1 else loot.name)
    return f"{loot.dice or loot.count} × {coins.get(loot.coin or '') or loot.known or name}"


def _loot_card(seat: Seat, buttons: list[Button], lines: list[str]) -> Facts:
    return {
        "kind": "loot",
        "buttons": [str(each.spot) for each in buttons],
        "lines": "\n".join(lines),
        "has_coins": any(map(currency().terms, lines)),
        "heroes": [face(each) for each in access.present(seat)],
    }


def _link_card(seat: Seat, place: Place, button: Button, link: Link) -> Facts:
    leads = destination(link, place.passage.part)
    if leads.kind == "item":
        return _loot_card(seat, [button], [leads.name])
    if leads.kind == "creature":
        return {"kind": "foes", **foes.bands_card([foes.band(button.spot, leads.name, "1")])}
    if leads.kind == "table":
        return {"kind": "table", "table": leads.key}
    file = leads.file
    return {
        "leads": leads.kind,
        "name": leads.name,
        "picture": file and file.key,
        "digest": file and file.digest,
        "map": file and file.map and str(file.map.pk),
        "heroes": [face(each) for each in access.present(seat)],
    }


def _step_card(seat: Seat, place: Place, step: Step) -> Facts:
    read = parse(step.text)
    if isinstance(read, Mistake):
        return {"mistake": read.message}
    roll = next(place.rolled_above(), None)
    failed = [each for each, passed in roll.answers.items() if not passed] if roll else []
    asked = access.present(seat) if read.asks_who else []
    return {
        "title": step.label or read.label,
        "does": read.label if step.label else "",
        "step": step.text,
        "tab": read.tab,
        "heroes": [{**face(each), "ticked": each in failed} for each in asked],
        "asks_who": read.asks_who,
        "starts_a_fight": read.starts_a_fight,
        "is_on": read.starts_a_fight and fight_is_on.ask(),
    }


def _show_card(seat: Seat, place: Place) -> Facts:
    passage = place.passage
    is_heading = passage.block.kind == "heading"
    what = Kind.HANDOUT if is_heading else Kind.PASSAGE
    shown, title = passage.shown[what], passage.shown[Kind.TITLE]
    if is_heading:
        text = showing.section_text(passage.part) if passage.block.level else ""
    else:
        text = showing.passage_text(passage.part, passage.block)
    checks = (it for each in place.scene for it in each.buttons if it.is_check and it.answers)
    latest = max(checks, key=lambda button: button.uses[-1].serial, default=None)
    roll = showing.clues_in(place.scene).get(passage.id, latest)
    files = (named(each.target, passage.part) for each in passage.block.pictures)
    has = shown.creatures if shown else ()
    return {
        "kind": "show",
        "title": passage.block.text if is_heading else gettext("Show this passage"),
        "what": what.value,
        "is_heading": is_heading,
        "title_page": title and title.page,
        "preview": mark_safe(public_html(text, _thumbnail)),
        "offer": showing.offer(roll, shown),
        "shown": showing.shown_words(shown),
        "page": shown and shown.page,
        "heroes": [{**face(each), "has": str(each.pk) in has} for each in access.present(seat)],
        "map": next((str(each.map.pk) for each in files if each and each.map), ""),
    }


def _thumbnail(picture: Picture) -> str:
    key = picture.target.removeprefix(PICTURE_PREFIX)
    return format_html('<img src="picture/{}?small" alt="">', key) if key.isalnum() else ""
