"""Short texts are those whose encoding is the hardest to tell."""

import random

import pytest

from campaign.content.files.decoding import decoded

WORDS = [
    *("Épée brisée", "à", "É", "œuf", "l’ogre", "“Run”", "«\u00a0Fuyez\u202f!\u00a0»", "…", "—"),
    *("1–3", "≤3", "×2", "½", "€", "🐺", "🔥🔥", "⚔️", "★★☆", "→", "•", "┌──┬──┐", "|---|---|"),
    *("A boar", "d6", ";", "\n", "charset=windows-1252"),
]


def test_valid_utf_8_is_never_read_as_anything_else():
    chance = random.Random(1)
    mixed = (" ".join(chance.choices(WORDS, k=chance.randint(2, 6))) for _ in range(300))
    texts = ["", *WORDS, *mixed]
    assert [text for text in texts if decoded(text.encode()) != (text, "UTF-8")] == []


@pytest.mark.parametrize("codec", ["utf-8-sig", "utf-16", "cp1252", "mac_roman"])
@pytest.mark.parametrize("text", ["Épée brisée", "d6;Météo\n1;Grêle", "L’œil du maître"])
def test_french_as_spreadsheets_save_it(text, codec):
    assert decoded(text.encode(codec))[0] == text
