"""Every word that a seat can be shown, by the place where it stands."""

import re
from html import unescape

from django.utils import translation

from campaign.library.reference.contents import pages_for
from campaign.library.reference.readers import reader_of
from campaign.models import Creature, Item
from campaign.table.panels import FRAGMENTS
from tests.cast import soup

SPOKEN = re.compile(r'\b(?:title|aria-label|placeholder|alt)="([^"]*)"')
# Where kits are chosen they have to be named, and a backdrop is only a picture. The map's route
# tool has no button while travel is off.
UNSWEPT = {"kit", "kits", "backdrops", "route"}
REDRAWN = {":was": "none", "do": "redraw"}
# What unfolds the parts of the editor that a blank entry does not show.
DRAFTS = {
    "items": REDRAWN | {"kind": "melee"},
    "night_events": REDRAWN
    | {"outcomes#": "1", "outcomes.0.effects#": "1", "outcomes.0.effects.0.effect": "camp"},
}


def words_of(html):
    if "data-off" in html:
        html = _without_hidden_tabs(html)
    texts = re.split(r"<(?:script|svg)\b.*?</(?:script|svg)>|<[^>]*>", html, flags=re.DOTALL)
    return {unescape(each.strip()) for each in (*texts, *SPOKEN.findall(html))}


def _without_hidden_tabs(html):
    page = soup(html)
    off = page.find(id="tabs-off")["data-off"].split()
    marks = {"data-tab": off, "data-pane": off, "data-press": [f"#tab-{each}" for each in off]}
    for name, values in marks.items():
        for unseen in page.find_all(attrs={name: values}) if off else ():
            unseen.decompose()
    page.find(id="modules").decompose()
    return str(page)


def sweep(table, person, language):
    """Pairs of a place and a text."""
    person.client.defaults["HTTP_ACCEPT_LANGUAGE"] = language
    for place, html in _pages(table, person, language):
        yield from ((place, text) for text in words_of(html))


def _pages(table, person, language):
    yield "table", person.get()
    if person.seat.is_screen:
        return
    yield from ((path, person.get(path)) for path in ("recap", "sheets"))
    for name, query in _fragments(table, person, language):
        response = person.client.get(f"{person.home}part/{name}", query)
        yield f"{name} {query}", response.content.decode() if response.status_code == 200 else ""
    if person.seat.is_gm:
        yield from _editors(person)


def _fragments(table, person, language):
    creatures = Creature.objects.filter(campaign=table.campaign)
    hero, foe = creatures.get(is_enemy=False), creatures.get(is_enemy=True)
    items = {each.kind: each.pk for each in Item.objects.filter(creature=hero)}
    with person.looking() as view, translation.override(language):
        topics = list(pages_for(reader_of(view)))
        shelves = [each["key"] for each in view["library"]] if person.seat.is_gm else []
    queries = {
        "attack": [{"attacker": hero.pk, "target": foe.pk, "drawn_for": hero.pk}],
        "item": [{"id": pk} for pk in items.values()],
        "picks": [{"kind": "items"}],
        "rules": [{}, *({"topic": topic} for topic in _one_of_each_family(topics))],
        "sheet": [{"creature": hero.pk}, {"creature": foe.pk}],
        "shelves": [{"shelf": shelf} for shelf in shelves],
    }
    for name, fragment in FRAGMENTS.items():
        if person.seat.role in fragment.roles and name not in UNSWEPT:
            usual = [{"creature": hero.pk}]
            yield from ((name, query) for query in queries.get(name, usual))


def _one_of_each_family(topics):
    """The pages of statuses are all drawn alike, as are those of types and of events."""
    return {topic.partition("-")[0]: topic for topic in topics}.values()


def _editors(gm):
    for shelf in gm.section("library"):
        fields = {":shelf": shelf["key"], **DRAFTS.get(shelf["key"], {})}
        answer = gm.client.post(f"{gm.home}draft", fields, content_type="application/json")
        yield f"editor {shelf['key']}", answer.json()["form"]
