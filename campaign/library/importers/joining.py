"""The cells of a row as one text, in which each column keeps its name."""

import re
from collections.abc import Sequence

from campaign.content.files.errors import at
from campaign.library.importers.findings import JOINER
from campaign.library.importers.headings import plain_heading, role_of
from rules.hidden_text import split_hidden
from rules.table_text import as_hidden

DESCRIPTION_MARK = " ### "  # Between a name and a description, in files made for Foundry.
LONGEST_LABEL = 80
MOST_NAMED = 30
FIGURE = re.compile(
    "value|valeur|price|prix|cost|cout|quantity|quantite|qty|qte|number|nombre|#|no|damage|degats"
)
FOR_THE_GM = re.compile(
    r"secrets?|truth|verite|(?:true|vrai)(?:(?: ?/ ?| or | ou )(?:false|faux))? ?\??"
    r"|(?:(?:notes?|info|secrets?) )?(?:(?:du|for the|pour le) )?(?:gm|dm|mj)"
    r"(?:.?s)?(?: (?:notes?|only|info|seul|seulement))?"
)


class Columns:
    """The columns of words in a table, by their headings, which may be empty."""

    def __init__(self, headings: Sequence[str], separator: str) -> None:
        self.headings = headings = [h if len(h) <= LONGEST_LABEL else "" for h in headings]
        # With no headings, the commas of a sentence may have been left without quotes.
        is_sentence = separator in (",", ";") and not any(headings)
        self._joiner = f"{separator} " if is_sentence else JOINER
        self._hidden = [place > 0 and _is_for_the_gm(each) for place, each in enumerate(headings)]
        self._labels = _labels(headings, self._hidden)
        places = {h: place for place, h in enumerate(headings) if h and not self._hidden[place]}
        self.named = places if 1 < len(places) <= MOST_NAMED else {}  # They can be drawn apart.

    def apart(self, cells: Sequence[str]) -> dict[str, str]:
        """By named column. The first also takes the cells of those that are hidden or unnamed."""
        texts = {name: cells[place] for name, place in self.named.items() if cells[place:]}
        others = ["" if place in self.named.values() else it for place, it in enumerate(cells)]
        if texts and any(others):
            first = next(iter(texts))
            texts[first] = f"{texts[first]} {self.text(others)}".strip()
        return {name: text for name, text in texts.items() if text}

    def text(self, cells: Sequence[str]) -> str:
        shown, hidden = [], []
        for place, cell in enumerate(cells):
            is_known = place < len(self.headings)
            if cell and is_known and self._hidden[place]:
                hidden.append(as_hidden(at(split_hidden(self.headings[place]).shown, cell)))
            elif cell.endswith(("%%", ">")) and not split_hidden(cell).shown:
                hidden.append(cell)  # Its label, or a dash before it, would give it away.
            elif cell:
                shown.append(at(self._labels[place] if is_known else "", cell))
        text = self._joiner.join(shown).replace(DESCRIPTION_MARK, JOINER)
        return " ".join([text, *hidden]).strip()


def _is_for_the_gm(heading: str) -> bool:
    shown, hidden = split_hidden(heading)
    return bool(hidden and not shown) or bool(FOR_THE_GM.fullmatch(plain_heading(shown)))


def _labels(headings: Sequence[str], hidden: Sequence[bool]) -> list[str]:
    """A result's own name needs none, and neither does its only description."""
    labels = [
        "" if secret else h.rstrip(": \u00a0") for h, secret in zip(headings, hidden, strict=True)
    ]
    if not 1 < sum(map(bool, labels)) <= MOST_NAMED:
        return [""] * len(labels)
    details = [place for place, label in enumerate(labels) if role_of(label) == "detail"]
    others = [label for label in labels[1:] if label and role_of(label) != "detail"]
    if role_of(labels[0]) == "text" or all(FIGURE.fullmatch(plain_heading(it)) for it in others):
        labels[0] = ""
    if len(details) == 1:
        labels[details[0]] = ""
    return labels
