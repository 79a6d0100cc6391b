"""The places that a backdrop can draw, and the words that suggest each."""

import re

from django.utils.translation import pgettext_lazy

from campaign.table.searching import folded

PLACES = {
    "village": pgettext_lazy("backdrop", "Village"),
    "inn": pgettext_lazy("backdrop", "Inn"),
    "castle": pgettext_lazy("backdrop", "Castle"),
    "plain": pgettext_lazy("backdrop", "Open country"),
    "forest": pgettext_lazy("backdrop", "Forest"),
    "marsh": pgettext_lazy("backdrop", "Marsh"),
    "mountain": pgettext_lazy("backdrop", "Mountain"),
    "coast": pgettext_lazy("backdrop", "Coast"),
    "desert": pgettext_lazy("backdrop", "Desert"),
    "cave": pgettext_lazy("backdrop", "Cave"),
    "crypt": pgettext_lazy("backdrop", "Crypt"),
    "ruin": pgettext_lazy("backdrop", "Ruin"),
    "camp": pgettext_lazy("backdrop", "Camp"),
    "wreck": pgettext_lazy("backdrop", "Wreck"),
}
INDOORS = {"inn", "cave", "crypt"}

# In English and French, with no accent and no plural.
_WORDS = {
    "village": "village town city hamlet market street ville cite hameau bourg rue",
    "inn": "inn tavern pub alehouse taproom auberge taverne estaminet relais",
    "castle": "castle keep fortress citadel tower palace manor chateau forteresse citadelle palais"
    " manoir",
    "plain": "plain road hill field meadow moor tundra steppe plaine route chemin colline champ"
    " prairie lande toundra",
    "forest": "forest wood grove jungle glade foret bois bosquet clairiere",
    "marsh": "marsh swamp bog fen mire reed marais marecage tourbiere roseau",
    "mountain": "mountain peak summit glacier arctic montagne pic sommet col arctique",
    "coast": "coast shore beach sea cliff harbour harbor port lighthouse cote rivage plage mer"
    " falaise phare",
    "desert": "desert dune oasis sand sable",
    "cave": "cave cavern grotto tunnel lair mine caverne grotte antre souterrain",
    "crypt": "crypt tomb dungeon catacomb cellar vault crypte tombe tombeau catacombe caveau"
    " cachot",
    "ruin": "ruin ruined temple shrine abbey ruine sanctuaire abbaye",
    "camp": "camp campsite bivouac campement",
    "wreck": "wreck shipwreck epave naufrage",
}
_PLACE_OF_WORD = {word: place for place, words in _WORDS.items() for word in words.split()}
_COLD = {"arctic", "arctique", "tundra", "toundra", "glacier", "snow", "neige", "ice", "glace"}


def _words_of(text: str) -> list[str]:
    return re.findall("[a-z]+", folded(text))


def place_named_in(text: str) -> str:
    """The first, as in "The inn by the forest". Empty if it names none."""
    words = (each for word in _words_of(text) for each in (word, word.removesuffix("s")))
    return next((_PLACE_OF_WORD[each] for each in words if each in _PLACE_OF_WORD), "")


def is_cold(text: str) -> bool:
    return not _COLD.isdisjoint(_words_of(text))
