"""Names as they are compared: without case, accents, article or plural, in French and English."""

import re
from collections.abc import Iterable
from functools import lru_cache

from rules.folding import folded

ARTICLE = re.compile(r"^(?:the|an?|les?|la|l|une?) (?=\S)")
IRREGULAR = {
    "men": "man",
    "women": "woman",
    "mice": "mouse",
    "geese": "goose",
    "oxen": "ox",
    "children": "child",
    "yeux": "oeil",
    "fungi": "fungus",
    "magi": "mage",
    "larvae": "larva",
}
# A word and its plural come to the same stem, though it may be no word: zombie, harpy, wolf.
STEMS = (
    (re.compile(r"(?<=..)(?:ies|ie|ys?)$"), "i"),
    (re.compile(r"(?<=.)(?:ves|ve|fes|fe|fs)$"), "f"),
    (re.compile(r"(?<=...)men$"), "man"),
    (re.compile(r"(?<=[^e])aux?$"), "al"),
    (re.compile(r"(?:(?<=ch|sh|ss|us)|(?<=[xo]))es?$"), ""),
    (re.compile(r"(?<=..)s+$|(?<=u)x$"), ""),
)
SINGULARS = (
    (
        re.compile(
            r"(?<=harp|mumm|fair|.rub|sent|.spy|.all|enem)ies$|(?<=[^bo][rl])ies$|(?<=sp)ies$"
        ),
        "y",
    ),
    (re.compile(r"(?:(?<=wol|war|hie)|(?<=el))ves$"), "f"),
    (re.compile(r"(?<=kni)ves$"), "fe"),
    (re.compile(r"(?<=[^e])aux$"), "al"),
    (re.compile(r"(?:(?<=ch|sh)|(?<=x))(?<!\blich)es$|(?<=u)x$"), ""),
    (re.compile(r"men$"), "man"),
    (re.compile(r"(?<=\w\w)(?<![su])(?<!\bour)(?<!souri)(?<!\bgri)(?<!\bgro)s$|(?<=garou)s$"), ""),
)
LINKING = re.compile(r"\s(?:of|de|du|des|à|en|aux?)\s|\sd['’]", re.IGNORECASE)


@lru_cache(maxsize=1024)
def name_key(name: str) -> str:
    """The same for "Les Loups-garous" and "loup garou"."""
    words = " ".join(re.findall(r"[^\W_]+", folded(name)))
    return " ".join(map(_stem, ARTICLE.sub("", words).split()))


@lru_cache(maxsize=4096)
def _stem(word: str) -> str:
    word = IRREGULAR.get(word, word)
    for ending, stem in STEMS:
        word = ending.sub(stem, word)
    return word


def name_index(names: Iterable[tuple[str, str]]) -> dict[str, str]:
    """From names, each with what it stands for. The first of two that are alike is kept."""
    index: dict[str, str] = {}
    for name, value in names:
        index.setdefault(name_key(name), value)
    return index


def is_plural(word: str) -> bool:
    """Or the same in the plural. The word is folded."""
    return word in IRREGULAR or word.endswith(("s", "x", "men", "folk", "dead", "fey", "drow"))


def singular(name: str) -> str:
    """To name one creature after "swarms of rats" or "loups géants"."""
    linking = LINKING.search(name)
    head = name[: linking.start()] if linking else name
    return re.sub(r"[^\W\d]+", lambda word: _singular(word[0]), head) + name[len(head) :]


def _singular(word: str) -> str:
    if irregular := IRREGULAR.get(word.lower()):
        return word[0] + irregular[1:]
    for ending, new in SINGULARS:
        if plural := ending.search(word.lower()):
            return word[: plural.start()] + new
    return word
