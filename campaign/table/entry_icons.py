"""The icon of a one-line entry in the journal, chosen from the words of its kind."""

from functools import cache

# The earliest icon that has one of the kind's words wins, so "shop_opened" is a shop.
WORDS = {
    "undo-2": "undo corrected returned",
    "bookmark": "bookmark",
    "pause": "pause paused",
    "store": "shop ware bought sold",
    "coins": "money coins",
    "gem": "loot discarded",
    "backpack": "item gear",
    "skull": "died death proposed down",
    "heart-pulse": "spared steadied hp gasping",
    "chevrons-up": "level award",
    "wand-sparkles": "spell effect recharge",
    "sparkles": "status recovery counter resource refilled",
    "biohazard": "infected infection risk",
    "radiation": "dose irradiated exposure",
    "utensils": "ate drank meals privation shortage hardships",
    "flame": "lit light lights lamp fire burnt out",
    "door-open": "door",
    "route": "route journey bearings wild",
    "map": "map fog terrain token tokens walls plan explored marked pin passage",
    "music": "sound",
    "volume-x": "silence noise decoy",
    "sunrise": "dawn morning",
    "bed": "rest rests sleepless",
    "tent": "camp watch",
    "moon": "night nightfall event victim ways pounce spoiled",
    "swords": "fight turn attacks foes initiative reordered fled prepared group stalled",
    "footprints": "jump sneaking fell behind",
    "clock": "clock time timed skip",
    "dices": "roll request prompt dice table",
    "image": "backdrop picture pictured stage screen title shown handout taken",
    "library-big": "content kept foe",
    "book-open": "adventure scene button branch step cue remembered forgotten",
    "notebook-pen": "note",
    "scale": "core kit options",
    "eye": "appeared vanished noticed",
    "lock": "locked unlocked renewed",
    "user": "arrived back hero person side seat seated newcomer named claimed declined released",
    "log-out": "removed dismissed",
    "pencil": "edit renamed",
}
USUAL = "chevron-right"


@cache
def icon_of(kind: str) -> str:
    words = set(kind.split("_"))
    return next((icon for icon, its in WORDS.items() if words & set(its.split())), USUAL)
