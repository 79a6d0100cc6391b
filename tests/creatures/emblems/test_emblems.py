from pathlib import Path

import pytest

from campaign.creatures.emblems.guessing import ADVENTURERS, EMBLEMS, PEOPLE, emblem_of, guess
from campaign.creatures.sheets.models import Creature

FILES = Path(__file__).parents[3] / "static/vendor/game-icons"


@pytest.mark.parametrize(
    ("text", "emblem"),
    [
        ("Gobelin 5", "goblin-head"),
        ("GOBLIN ARCHER", "goblin-head"),
        ("Giant rats", "rat"),
        ("Corbeaux", "raven"),
        ("L’aubergiste", "beer-stein"),
        ("Pretresse de la lune", "nun-face"),
        ("Loup-garou", "werewolf"),
        ("Chien-loup", "wolf-head"),
        ("Rats-garous", "rat"),
        ("Méduse", "snake"),
        ("Half-orc", "orc-head"),
        ("Pirates", "pirate-captain"),
        ("Ratchet the Gardener", ""),
    ],
)
def test_a_guess_goes_by_whole_words_in_either_language(text, emblem):
    assert guess(text) == emblem


def test_each_emblem_has_its_file_and_no_file_is_unused():
    assert {path.stem for path in FILES.glob("*.svg")} == set(EMBLEMS) >= {*ADVENTURERS, *PEOPLE}


@pytest.mark.parametrize(
    ("values", "emblem"),
    [
        ({"name": "Wolf", "concept": "Wizard"}, "wizard-face"),
        ({"name": "Grishka", "concept": "Vampire", "is_enemy": True}, "crossed-swords"),
        ({"name": "A stranger", "true_name": "The vampire", "bond": "neutral"}, "cowled"),
        ({"name": "Perrine", "known": "Innkeeper. Fears wolves", "bond": "ally"}, "beer-stein"),
        ({"name": "Al %%orc%%", "known": "%%Vampire.%% Cook", "bond": "neutral"}, "cook"),
        ({"name": "Goblin", "emblem": "crown", "is_enemy": True}, "crown"),
        ({"name": "Goblin", "emblem": "../icon", "is_enemy": True}, "goblin-head"),
    ],
)
def test_an_emblem_is_the_chosen_one_or_rests_on_what_players_know(values, emblem):
    assert emblem_of(Creature(**values)) == emblem


def test_a_player_chooses_their_own_emblem_and_no_other(table):
    def shown():
        return next(it["emblem"] for it in table.maelle.section("party") if it["name"] == "Ilan")

    table.ilan.does("set_emblem", creature=table.id("Ilan"), emblem="crown")
    assert shown() == "crown"
    table.ilan.does("set_emblem", creature=table.id("Ilan"))
    assert shown() == "spanner"  # He is a mechanic.
    table.ilan.is_refused("set_emblem", creature=table.id("Ilan"), emblem="no-such")
    table.ilan.is_refused("set_emblem", creature=table.id("Maëlle"), emblem="crown")
    hidden = table.ilan.client.get(f"{table.ilan.home}part/emblems?creature={table.id('Hollow')}")
    assert hidden.content == b""
