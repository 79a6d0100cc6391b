"""The words that announce a passage to read aloud, and those that give a note away. All folded."""

import re

from rules.adventure.plain import any_of

_GM = r"(?:gm|dm|mj|md|game ?master|dungeon master|referee|warden|keeper|meneur|maitre d[ue] jeu)"
_PLAYERS = (
    r"(?:to\s(?:the\s|your\s)?(?:players|pcs|party|group|table)|(?:aux|a\svos)\s(?:joueu\w++|pjs?))"
)
_OUT_LOUD = r"(?:aloud|out\sloud|a\s(?:voix\shaute|haute\svoix))"
_THIS = (
    r"(?:(?:this|the\sfollowing)(?:\s(?:text|passage|description))?|ceci|ce\squi\ssuit"
    r"|(?:ce|cet|cette|le|la|l')\s?(?:texte|passage|paragraphe|description|encadre)"
    r"(?:\s(?:suivante?|ci-dessous))?)"
)
_HOW = rf"(?:\s(?:{_OUT_LOUD}|{_PLAYERS}|(?:or|ou)\s(?:a\s)?paraphrase[rz]?|{_THIS}))"
_READ = r"(?:read(?:\sthem)?|(?:lisez|lis)(?:-leur)?|(?:a\s)?lire)"
# These say so wherever they stand. The others do only at the start of a line.
_SURE = rf"(?:(?:to\s(?:be\s)?)?read[-\s]?aloud(?:\stext)?{_HOW}*|{_READ}{_HOW}+)"
_NAMES = any_of(
    "boxed text, box text, boxed, flavor text, flavour text, read out, text to read, player text,"
    "a lire, texte a lire, description a lire, encadre a lire, lire, lisez, texte d'ambiance,"
    "texte encadre, texte descriptif, gm reads, dm reads, le mj lit, lecture mj"
)
# These may also start a note, which then goes on in lower case.
_LOOSE = any_of("lecture, narration, narrator, narrateur, aux joueurs, pour les joueurs")
_NAME = (
    rf"(?:(?:{_SURE}|{_NAMES}{_HOW}*|{_LOOSE})(?:\s\#?\d\d?)?"
    rf"(?:\s?\((?![^()]*\b(?:gm|dm|mj|dc|dd)\b)[^()\n]{{1,40}}\))?"
    rf"|[^\n():]{{1,40}}+\((?:{_SURE}|a\slire|boxed\stext)\))"
)
LABEL = re.compile(
    rf"[^\w\n]{{0,6}}+_*+{_NAME}"
    r"(?:[*_\])]*+(?:\s?:|[ ]*+(?=\n))|\s-++\s|\.?[*_]++\s-++\s|\]|\)(?=\s)|\.\*\*)[*_]*+"
)
LOOSE_LABEL = re.compile(rf"\W*+{_LOOSE}\W*+")
INNER_LABEL = re.compile(rf"(?<=[,.;:]\s)[*_]*+(?:{_SURE}|a\slire)[*_]*+\s?:[*_]*+")
LABEL_ALONE = re.compile(rf"\W*+{_NAME}\W*+")
# What this names is read aloud only if it is set apart, in a quote or in italics.
DESCRIPTION = re.compile(
    r"\W*+(?:(?:room|scene|player) )?description(?: (?:narrative|initiale|du lieu|de la \w++"
    r"|(?:pour les|aux) (?:joueurs|pjs?)|for (?:the )?players))?\W*+|(?:texte|intro).{0,30} a lire"
)
MAY_LEAD_IN = re.compile("read|li[rst]|text|boxed|lecture|narrat|paraph|cri[bpv]|tell|joueurs")
LEAD_IN = re.compile(
    rf"\b(?:read|paraphrase[rz]?|lisez|lis|lire)\b(?:\s?:$|.{{0,50}}?\b(?:{_OUT_LOUD}|{_PLAYERS}"
    r"|following|this|below|boxed|suivante?s?|ceci|ce qui suit|ci-dessous|encadre)\b)"
    r"|(?:^|, )(?:narrate|tell the players|(?:describe|decrivez)(?:-leur)? (?:the|la) scene)\s?:$"
)
SURE_LEAD_IN = re.compile(rf"{_SURE}|, (?:read|lisez)\s?:$")
NOT_A_LEAD_IN = re.compile(
    r"\b(?:not|never|don't|pas|jamais|yourself|before (?:you|run|play|the (?:game|session))\w*"
    r"|avant (?:de (?:jouer|commencer|mener)|la partie)|carefully|attentivement"
    r"|(?:following|this|cette|ces) (?:section|chapter|rule|regle)s?)\b"
)
TO_PLAYERS = re.compile(
    r"^(?:(?:as|before|alors que|devant) )?(?:you|vous)\b(?! (?:can|may|pouvez))"
    r"|\b(?:you (?:see|hear|smell|notice|enter|arrive|step)|before you[,.]|devant vous"
    r"|vous (?:voyez|entendez|sentez|apercevez|entrez|arrivez|decouvrez|distinguez))"
)
ALOUD_BOX = re.compile(
    r"read[-_ ]?(?:aloud|out)\w*|read|aloud|box(?:ed)?[-_ ]?text|boxed|recite|a[-_ ]?lire|lire"
    r"|narrat(?:e|ion|ive|or|eur)|lecture|flavou?r(?:[-_ ]?text)?"
)
# These hold a sidebar as often as a passage.
DESCRIPTIVE_BOX = re.compile("descripti(?:ve|f|on)|desc")

_NOTES = any_of(
    "note, notes, nb, n.b, tip, tips, hint, advice, secret, secrets, spoiler, sidebar, variant,"
    "optional, option, warning, important, reminder, tactics, development, developments, treasure,"
    "trap, scaling, todo, conseil, conseils, astuce, remarque, rappel, variante, tactique, tresor,"
    "piege, attention, design note, designer's note, author's note, note de l'auteur"
)
NOTE_LABEL = re.compile(
    rf"[^\w\"«“]{{0,6}}+_*+(?:{_NOTES}[*_.]*+\s?(?::|-\s)|(?:{_NOTES}|for|pour|to|info\w*|aide"
    rf"|reserve)?(?:\s?\b(?:to|for|the|new|au|du|de|pour|le)\b){{0,2}}\s?\b{_GM}(?:'?s)?\b"
    rf"(?:\s(?:{_NOTES}|only|info\w*|eyes only|seulement|uniquement))?[*_\])]*+\s?(?:[:.,-]|$)"
    r"|behind the screen|derriere l'ecran|(?:designer|author)(?:'s)? comment)|[*_]*+[💡⚠🔒🤫]"
)
# No mark makes these a passage.
SURELY_A_NOTE = re.compile(
    rf"\b(?:dc|dd) ?:? ?\d|[(\[](?:note (?:to |au |du )?)?{_GM}(?: note)? ?:"
    r"|^\W?(?:if|si) (?:the |your |les |vos |un |a )?(?:players?|pcs?|characters?|party|pjs?"
    r"|joueu\w++|personnages?)\b|^\W?(?:when|once|quand) (?:the|les|un|a) (?:players?|joueu\w++)\b"
    r"|^(?:none|n/a|tbd|aucune?|rien)\W*+$"
)
_A_PART = r"(?:adventure|encounter|fight|combat|scene|module|scenario|one-shot|campaign)"
# What only a GM is told. In someone's mouth, between quotation marks, it does not count.
ADVICE = re.compile(
    r"^\([^()]*+\)\W*+$|^\W?(?:remember to|make sure|be sure to|don't forget to|let them|note that"
    r"|laissez-les|pensez a|notez que|adjust|ajustez|adaptez|(?:role-?playing|running|scaling) the"
    r"|role-?playing|secretly(?=,)|(?:art|map|illustration|written)s? (?:by|par)|version \d)\b"
    r"|\b(?:(?:the|your) (?:gm|dm|game ?master|dungeon master)|(?:le|au|du) (?:mj|maitre d[ue] jeu)"
    r"|(?:your|let the|(?:read|give|tell|ask)(?: \w++)? the) players|vos joueu\w++|short on time"
    r"|(?:is|are) optional|(?:est|sont) (?:facultati|optionnel)\w++|feel free to|n'hesitez pas a"
    rf"|note to self|(?:this|the) {_A_PART} (?:assumes|can be)|this {_A_PART} (?:is|was|can)"
    rf"|this (?:encounter|module|scenario)|(?:skip|sauter) (?:this|cette|ce) {_A_PART}|ce scenario"
    r"|ce combat (?:est|peut)|you (?:may|might) (?:want|wish) to|(?:do not|don't) reveal"
    r"|ne (?:leur )?revelez"
    r"|(?:see|voir|cf\.?|le) (?:page|p\.|chapter|chapitre|appendix|annexe) \d++"
    r"|(?:for|pour) (?:\w++ ?(?:-|to|a) ?)?\w++ (?:players|pcs|joueu\w++|pjs?)"
    r"|(?:party|characters?|groupe|personnages?) (?:of|de) (?:level|niveau)|stat ?block|xp)\b"
)
SPEECH = re.compile(r'"[^"]*+"|«[^«»]*+»|“[^“”]*+”')
# A passage may say these, though it seldom does.
ABOUT_THE_GAME = re.compile(
    r"^\W?(?:(?:players|pcs|characters|the party|le groupe|(?:an?|any) (?:character|player|pc)"
    r"|un (?:personnage|joueur)) (?:who|that|may|can|will|might|should|must|qui|peut|doit|devra)"
    r"|en realite|in (?:truth|reality))\b"
    r"|\b(?:the (?:players?(?!')|pcs?|player characters)"
    r"|(?:if|when|once|should|unless) (?:the|a|any) (?:characters?|party|adventurers)"
    r"|the characters(?! (?:are )?(?:carved|etched|painted|written|on|of|in)\b)"
    r"|les personnages(?! (?:sculpt|peint|grav|represent|d[eu']))|saving throws?|hit points"
    r"|(?:les|aux|des|vos|un|le|au|du) (?:pjs?|pnjs?)|(?:les|aux) joueu\w++(?! d)"
    r"|(?:si|quand|lorsque) (?:les|un) (?:personnages?|aventuriers|heros)|jets? de sauvegarde"
    r"|points de vie|(?:dc|dd|difficulte|difficulty) ?:? ?\d++|\d++d\d++)\b"
)


def is_advice(text: str) -> bool:
    """It is for the GM, whatever box it stands in."""
    is_marked = NOTE_LABEL.match(text) or SURELY_A_NOTE.search(text)
    return bool(is_marked or ADVICE.search(SPEECH.sub('""', text)))


def is_for_the_gm(text: str) -> bool:
    return bool(ABOUT_THE_GAME.search(text)) or is_advice(text)


def starts_with_label(text: str) -> bool:
    return bool(LABEL.match(text) or LABEL_ALONE.fullmatch(text))


def has_label(line: str) -> bool:
    return starts_with_label(line[:200]) or (":" in line and bool(INNER_LABEL.search(line)))


def kind_of_box(name: str) -> str:
    if ALOUD_BOX.fullmatch(name):
        return "aloud"
    if DESCRIPTIVE_BOX.fullmatch(name):
        return "descriptive"
    return "citation" if name in ("quote", "cite", "citation") else "note"
