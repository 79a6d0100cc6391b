"""Which passages are read aloud. In doubt one is not: it can still be shown, like any paragraph."""

import re
from itertools import groupby

from rules.adventure.leaves import Leaf, merged
from rules.adventure.plain import SENTENCE_END, any_of, folded, words_of
from rules.adventure.traced import PICTURE, SECRET, Traced, joined

_PLAYERS = (
    r"(?:to\s(?:the\s|your\s)?(?:players|pcs|party|group|table)|(?:aux|a\svos)\s(?:joueu\w++|pjs?))"
)
_OUT_LOUD = r"(?:aloud|out\sloud|a\s(?:voix\shaute|haute\svoix))"
_THIS = any_of(
    "this, this text, the following, the following text, ceci, ce texte, ce qui suit,"
    "le texte suivant, le passage suivant"
)
_HOW = rf"(?:\s(?:{_OUT_LOUD}|{_PLAYERS}|(?:or|ou)\s(?:a\s)?paraphrase[rz]?|{_THIS}))"
# These say so wherever they stand. The others do only at the start of a line.
_SURE = (
    rf"(?:(?:to\s(?:be\s)?)?read[-\s]?aloud(?:\stext)?{_HOW}*|(?:read|lisez|(?:a\s)?lire){_HOW}+)"
)
_NAMES = any_of(
    "boxed text, box text, boxed, flavor text, flavour text, read out, text to read, player text,"
    "a lire, texte a lire, description a lire, encadre a lire, lire, lisez, lecture, narration,"
    "texte d'ambiance, texte encadre"
)
_NAME = rf"(?:{_SURE}|{_NAMES}{_HOW}*)(?:\s?\((?![^()]*\b(?:gm|dm|mj)\b)[^()\n]{{1,40}}\))?"
LABEL = re.compile(
    rf"[^\w\n]{{0,6}}+_*+{_NAME}(?:[*_\])]*+\s?:|\s-++\s|\.?[*_]++\s-++\s|\]|\.\*\*)[*_]*+"
)
INNER_LABEL = re.compile(rf"(?<=[,.;:]\s)[*_]*+(?:{_SURE}|a\slire)[*_]*+\s?:[*_]*+")
LABEL_ALONE = re.compile(rf"\W*+{_NAME}\W*+")
LEAD_IN = re.compile(
    rf"\b(?:read|paraphrase[rz]?|lisez|lire)\b(?:\s?:$|.{{0,50}}?\b(?:(?P<sure>{_OUT_LOUD}"
    rf"|{_PLAYERS})"
    r"|following|this|below|boxed|suivante?s?|ceci|ce qui suit|ci-dessous|encadre)\b)"
)
NOT_A_LEAD_IN = re.compile(
    r"\b(?:not|never|don't|pas|jamais|yourself|before (?:you|run|play|the (?:game|session))\w*"
    r"|avant (?:de (?:jouer|commencer|mener)|la partie))\b"
)
_GM = r"(?:gm|dm|mj|md|game ?master|dungeon master|referee|warden|keeper|meneur|maitre d[ue] jeu)"
_NOTES = any_of(
    "note, notes, nb, n.b, tip, tips, hint, advice, secret, secrets, spoiler, sidebar, variant,"
    "optional, option, warning, important, reminder, tactics, development, developments, treasure,"
    "trap, scaling, todo, conseil, conseils, astuce, remarque, rappel, variante, tactique, tresor,"
    "piege, attention, design note, designer's note, author's note, note de l'auteur"
)
NOTE_LABEL = re.compile(
    rf"[^\w\"«“]{{0,6}}+_*+(?:{_NOTES}[*_.]*+\s?(?::|-\s)|(?:{_NOTES}|for|pour|to|info\w*|aide"
    rf"|reserve)?(?:\s?\b(?:to|for|the|au|du|de|pour|le)\b){{0,2}}\s?\b{_GM}\b(?:'?s)?"
    rf"(?:\s(?:{_NOTES}|only|info\w*|eyes only|seulement|uniquement))?[*_\])]*+\s?(?:[:.,-]|$))"
)
ABOUT_THE_GAME = re.compile(
    r"\b(?:(?:the|your) (?:players?|pcs?|gm|dm|game ?master|dungeon master|player characters)"
    r"|(?:if|when|once|should|unless) (?:the|a|any) (?:characters?|party|adventurers)"
    r"|the characters(?! (?:are )?(?:carved|etched|painted|written|on|of|in)\b)|short on time"
    r"|les personnages(?! (?:sculpt|peint|grav|represent|d[eu]))|(?:party|groupe) (?:of"
    r"|de) (?:level|niveau)|(?:is|are) optional|(?:est|sont) (?:facultati|optionnel)\w++"
    r"|feel free to|n'hesitez pas a|note to self|^(?:remember to|make sure|be sure to"
    r"|don't forget to|let them|laissez-les|pensez a)|(?:this|the) (?:adventure|encounter|module"
    r"|scenario|one-shot|campaign) (?:is|was|can|assumes)|this (?:encounter|module|scenario)"
    r"|saving throws?|hit points|stat ?block|xp|(?:les|aux|des|vos|un|le|au|du) (?:pjs?|pnjs?|mj"
    r"|maitre d[ue] jeu)|(?:les|aux|vos) joueu\w++(?! d)|(?:si|quand|lorsque) (?:les"
    r"|un) (?:personnages?|aventuriers|heros)|ce scenario|jets? de sauvegarde|points de vie"
    r"|(?:dc|dd|difficulte|difficulty) ?:? ?\d++|\d++d\d++)\b"
)
SURELY_A_NOTE = re.compile(
    rf"\b(?:dc|dd) ?:? ?\d|[(\[](?:note (?:to |au |du )?)?{_GM}(?: note)? ?:"
    r"|^\W?(?:if|when|once|si|quand) (?:the|les|un|a) (?:players?|pcs?|characters?|party|pjs?"
    r"|joueu\w++)\b"
)
TO_PLAYERS = re.compile(
    r"(?:(?:as|before|alors que|devant) )?(?:you|vous)\b(?! (?:can|may|pouvez))"
)
ALOUD_CALLOUT = re.compile(
    r"read[-_ ]?(?:aloud|out)|read|aloud|boxed(?:[-_ ]?text)?|box[-_ ]?text|recite|descriptive"
    r"|narrat(?:e|ion|ive)|a[-_ ]?lire|lire|lecture|flavou?r(?:[-_ ]?text)?"
)
ITALIC_MARK = re.compile(r"(?<!\\)\*|(?<![^\W_])_|_(?![^\W_])")
# A passage in quotes or in italics, after which the GM's own words go on.
ENCLOSED = re.compile(r"""(?:["«“][^"»”]++["»”]|\*[^*]++\*|_[^_]++_)(?=\s++[A-ZÀ-Þ(][^"«“*_]*+$)""")
SPEECH = '"«“—–'


def kind_of_callout(name: str) -> str:
    name = folded(name).strip()
    if ALOUD_CALLOUT.fullmatch(name):
        return "aloud"
    return "citation" if name in ("quote", "cite", "citation") else "note"


def starts_with_label(text: str) -> bool:
    return bool(LABEL.match(text) or LABEL_ALONE.fullmatch(text))


def has_label(line: str) -> bool:
    text = folded(line)
    return starts_with_label(text[:200]) or (":" in text and bool(INNER_LABEL.search(text)))


def is_for_the_gm(text: str) -> bool:
    return bool(NOTE_LABEL.match(text) or ABOUT_THE_GAME.search(text))


def is_a_passage(title: Traced) -> bool:
    """What follows a callout's name on its line may be its title, or already its text."""
    words = words_of(title)
    return len(words) > 80 or (len(words.split()) > 3 and words.rstrip('"»” ')[-1:] in ".!?…")


def boxed(kind: str, inside: list[Leaf], above: list[Leaf], *, is_titled: bool) -> list[Leaf]:
    """The blocks of a box, of which those that are read aloud are now one."""
    texts = [_text(leaf) for leaf in inside]
    said = [text for text in texts if text]
    if not said or kind == "stats" or any(leaf.kind == "stats" for leaf in inside):
        return inside
    if LABEL_ALONE.fullmatch(said[0]) or LABEL.match(folded(inside[0].body.text[:200])):
        label, *rest = _split_at_label(inside[0]) or [inside[0]]
        label.is_sealed = True
        return [label, *_runs([*rest, *inside[1:]], sure=True)]
    headings = [at for at, leaf in enumerate(inside) if leaf.kind == "heading"]
    if NOTE_LABEL.match(said[0]) or (headings[:1] == [0] and is_for_the_gm(said[0])):
        return inside
    if kind == "aloud":
        # With a heading, Homebrewery's descriptive box is most often a sidebar.
        is_sidebar = headings and not is_titled and not any(map(_is_said, inside))
        return (
            inside
            if is_sidebar and not any(map(TO_PLAYERS.match, said))
            else _runs(inside, sure=True)
        )
    if kind == "note" or [at for at in headings if at or not is_titled]:
        return with_labelled(inside)
    if above and _leads_in(above[-1], is_set_apart=True):
        return _runs(inside, sure=True)
    if kind == "citation":
        return _runs(inside, sure=False)
    first = next(leaf for leaf, text in zip(inside, texts, strict=True) if text)
    if not _is_italic(first.body) or any(map(ABOUT_THE_GAME.search, said[:1])):
        return with_labelled(inside)
    for leaf, text in zip(inside, texts, strict=True):
        is_speech = leaf.body.text[0] in SPEECH or leaf.kind == "aloud"
        leaf.is_note |= bool(text) and not (is_speech or _is_italic(leaf.body))
    return _runs(inside, sure=False)


def _runs(leaves: list[Leaf], *, sure: bool) -> list[Leaf]:
    """Without a sure mark, words about the game are enough to make a paragraph a note."""

    def is_aloud(leaf: Leaf) -> bool:
        if leaf.is_note or leaf.is_sealed or leaf.kind in ("heading", "code", "stats"):
            return False
        text = _text(leaf)
        return not (
            NOTE_LABEL.match(text) or (SURELY_A_NOTE if sure else ABOUT_THE_GAME).search(text)
        )

    found = []
    for aloud, group in groupby(leaves, is_aloud):
        run = list(group)
        found += [merged(run, "aloud")] if aloud and any(map(_text, run)) else run
    return found


def with_labelled(leaves: list[Leaf]) -> list[Leaf]:
    """A paragraph is read aloud after a label, on its own line or just above it."""
    found: list[Leaf] = []
    goes_on = False  # A passage in italics may have several paragraphs.
    for leaf in leaves:
        is_prose = leaf.kind in ("paragraph", "item") and not leaf.is_sealed
        if is_prose and (parts := _split_at_label(leaf)):
            found += [parts[0], *_runs(parts[1:], sure=True)]
        elif leaf.kind == "code" and found and _leads_in(found[-1], is_set_apart=False):
            inside = joined(leaf.body.lines()[1:-1], "\n").strip()
            found += _runs([Leaf("paragraph", inside, depth=leaf.depth)], sure=True)
        elif is_prose and found and not leaf.marker and _follows(found[-1], leaf, goes_on):
            found += _runs([leaf], sure=not goes_on)
        else:
            found.append(leaf)
        goes_on = is_prose and found[-1].kind == "aloud" and _is_italic(found[-1].body)
    return found


def _follows(above: Leaf, leaf: Leaf, goes_on: bool) -> bool:
    if goes_on:
        return _is_italic(leaf.body)
    return _leads_in(above, is_set_apart=leaf.body.text[0] in f"*_{SPEECH}" and _is_said(leaf))


def _is_said(leaf: Leaf) -> bool:
    return leaf.body.text[0] in SPEECH or _is_italic(leaf.body)


def _split_at_label(leaf: Leaf) -> list[Leaf]:
    """The label or the sentence that ends with it, then the passage if there is one."""
    body, text = leaf.body, folded(leaf.body.text)
    first = LABEL.match(text)
    label = first or (":" in text and INNER_LABEL.search(text))
    if not label or leaf.kind == "heading":
        return []
    if not first and NOT_A_LEAD_IN.search(SENTENCE_END.split(text[: label.end()])[-1]):
        return []
    head, rest = body[: label.end()], body[label.end() :].strip()
    if rest and text[0] in "*_" and head.text[-1] not in "*_":  # One emphasis holds both.
        stars = text[: len(text) - len(text.lstrip("*_"))]
        is_open = head.text.count(stars) % 2
        head, rest = (joined([head, stars]), joined([stars, rest])) if is_open else (head, rest)
    lead = Leaf(leaf.kind, head, leaf.cut_at, 0, leaf.depth, leaf.marker, is_sealed=bool(first))
    enclosed = ENCLOSED.match(rest.text)
    passage, after = (
        (rest[: enclosed.end()], rest[enclosed.end() :].strip()) if enclosed else (rest, None)
    )
    parts = [Leaf("paragraph", passage, depth=leaf.depth)] if passage else []
    if after:
        parts.append(Leaf("paragraph", after, depth=leaf.depth, is_note=True))
    return [lead, *parts]


def _leads_in(leaf: Leaf, *, is_set_apart: bool) -> bool:
    if leaf.kind in ("aloud", "code", "table", "stats"):
        return False
    if not re.search(
        "read|lire|lise|text|boxed|lecture|narrat|paraph", leaf.body.text[-200:].lower()
    ):
        return False
    text = _text(leaf)
    if len(text) < 200 and LABEL_ALONE.fullmatch(text):
        return True
    sentence = SENTENCE_END.split(text[-200:].rstrip(". "))[-1]
    said = LEAD_IN.search(sentence)
    if not said or leaf.kind == "heading" or NOT_A_LEAD_IN.search(sentence):
        return False
    return is_set_apart or (text.endswith(":") and bool(re.search(_SURE, sentence)))


def _text(leaf: Leaf) -> str:
    return folded(words_of(leaf.body))


def _is_italic(body: Traced) -> bool:
    """Nearly all of it: a ship's name may be set upright again."""
    text = re.sub(rf"\*\*|__|[{SECRET}{PICTURE}]", "", body.text)
    letters = [sum(map(str.isalpha, part)) for part in ITALIC_MARK.split(text)]
    is_closed_in = len(letters) > 2 and not letters[0] and not letters[-1]
    return sum(letters[1::2]) > (0.5 if is_closed_in else 0.9) * sum(letters) and len(letters) > 2
