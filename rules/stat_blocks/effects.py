"""A save and what failing it does: a breath, or what follows an attack's hit."""

import re
from dataclasses import replace

from rules.packs.items import MAX_DIFFICULTY, AreaShape
from rules.stat_blocks.damage import NOT_ALWAYS, damage_in, sentences
from rules.stat_blocks.figures import metres_in
from rules.stat_blocks.printed import Effect, Term
from rules.stat_blocks.words import ABILITY, CONDITION, Glossary, pattern

_SAVE = "(?:saving throw|save|(?:jet de )?sauvegarde|jds|js)"
_DC = r"(?:dc|dd) ?:? ?"
SAVE = pattern(
    rf"\b(?:(?:{_SAVE} )?{_DC}(?P<a>[0-9]{{1,2}}) (?:de |d'|en )?(?P<of_a>{ABILITY.any})\b"
    rf"(?! (?:\([\w ]+\) )?check)(?: {_SAVE})?"
    rf"|(?P<of_b>{ABILITY.any}) {_SAVE}[ :,(]*+{_DC}(?P<b>[0-9]{{1,2}})"
    rf"|{_SAVE} (?:de |d')?(?P<of_c>{ABILITY.any})[ :,(]*+(?:contre un "
    rf"|de )?{_DC}(?P<c>[0-9]{{1,2}}))"
)
FAILURE = pattern(
    r"(?:first |premier )?(?:failure|échec) ?:|on a fail|if (?:it|the [\w ]{1,20}) fails(?! by| the"
    r" sav\w+(?: throw)? by)|(?:a|each) (?:creature|target) (?:that fails|takes)|(?:en cas d'"
    r"|sur un )échec(?! de)"
    r"|(?:ceux|celles|les \w+) qui (?:y )?(?:échouent|ratent)|(?:elles?|ils?|la cible) subi(?:t"
    r"|ssent)"
    r"|si (?:elle|la cible|le jet) (?:échoue|rate)(?! de)"
)
SUCCESS = pattern(
    r"\b(?:success ?:|réussite ?:|on a success|if the sav\w+(?: throw)? (?:is suc|fails by))"
)
HALF = pattern(
    r"\bhalf (?:as much|damage|the (?:\w+ )?damage|on|that)|\bmoitié\b|\bdemi-? ?dégâts|1/2 dégâts"
)
BECOMES = pattern(
    r"(?:\b(?:be|is|are|becomes?|falls?|knocked|has|have|and|or|être|est|sont|devient|devenir|se"
    r" retrouver?|tomber?|jetée?s?|mise?s?|et|ou|états?)(?: the| also| magically| magiquement"
    r"| alors| également)?|:) \[?$"
)
SUPPOSED = pattern(r"\b(?:if|while|until|unless|already|not|si|tant qu\w*+|déjà)\b[^,]{0,40}$")
# Any other condition, such as a charge, is the GM's to judge.
USUAL_TARGET = pattern(
    r"(?:if (?:the target|it) is|si (?:la cible|elle|c') ?est) (?:(?!\b(?:and|et|already"
    r"|déjà)\b)[^,])"
    r"{0,30}?(?:creature|créature|smaller|taille)(?:(?!\b(?:and|et|moved|that(?! isn)"
    r"|qui)\b)[^,]){0,60},"
)
THE_TARGET = pattern(
    r"(?:^ ?|\b(?:and|et) )(?:the (?:target|creature)|it|la (?:cible|créature)|elle) (?:is|has"
    r"|falls"
    r"|est|subit|tombe|se retrouve|reçoit)\b"
)
CONDITIONAL = pattern(
    r"(?:if|si|when|while|until|tant|at the (?:start|end)|au début|à la fin)\b|s'|lorsqu|jusqu"
)
_LENGTH = r"[0-9]{1,3}(?:[.,][0-9]{1,2})?[ -]?(?:f(?:oo|ee)?t\b\.?|m\b|mètres?|pieds?|cases?)"
SHAPE = Glossary[AreaShape](
    {
        "cone": "cône",
        "line": "line|ligne",
        "square": "cube|square|carré",
        "circle": "sphère|radius|cylinder|cylindre|émanation",
    }
)
AREA = pattern(
    rf"(?P<size>{_LENGTH})(?:[- ]long)?(?:,? {_LENGTH}[- ](?:wide|high"
    rf"|tall))?[- ](?P<shape>{SHAPE.any})"
    rf"|(?P<named>{SHAPE.any})(?: \w+){{0,3}}? (?:de|of|that is) (?P<length>{_LENGTH})"
)
WITHIN = pattern(
    rf"(?:within|dans un rayon de|à moins de|(?:situ\w+|visible) à|jusqu'à) (?P<length>{_LENGTH})"
)
EVERYONE = pattern(r"\b(?:each|every|all|any|chaque|toute?s?|les créatures)\b")
NEXT_TURN = pattern(
    r"until the (?P<moment>start|end) of (?P<whose>[\w'’ -]{1,40}?) next turn"
    r"|jusqu'(?:au|à la) (?P<instant>début|fin) (?P<de>de son|de leur|du)\b[\w ]{0,10} tour"
)
LASTS = pattern(
    r"(?:for|pendant) (?P<count>[0-9]{1,2}|one|une?) (?P<unit>round|minute|hour|heure|tour)"
)
REPEATS = pattern(
    r"(?:repeat|retent|refai|réitèr|répét|renouvel|relanc)[^.]{0,90}(?:each of (?:its|their)"
    r"|chacun de)"
    r"|(?:each of its turns|chacun de ses tours)[^.]{0,50}(?:repeat|retent|refai|réitèr|répét)"
)
MOST_TURNS = 999


def power_in(text: str) -> Effect | None:
    """That of an action which starts with no attack roll."""
    text = text.partition("\n")[0]
    if not (save := SAVE.search(text)):
        return None
    lead = sentences(f"{text[: save.start()]}_")
    if len(lead) > 3 or CONDITIONAL.match(lead[-1]) or not (effect := _with_save(text, save)):
        return None
    aimed = text[: save.end() + 160]
    within = WITHIN.search(aimed)
    reach = metres_in(within["length"]) or 0 if within else 0
    if area := AREA.search(aimed):
        size = metres_in(area["size"] or area["length"]) or 0
        shape = SHAPE.whole(area["shape"] or area["named"])
        return replace(effect, area=shape, area_size=size, range=reach if shape != "cone" else 0)
    if within and EVERYONE.search(aimed, max(0, within.start() - 90), within.start()):
        return replace(effect, area="circle", area_size=reach)
    return replace(
        effect, range=reach, targets=0 if EVERYONE.search(aimed[: save.end() + 12]) else 1
    )


def rider_in(text: str) -> Effect | None:
    """From what follows an attack's damage: the end of its sentence, and the next few."""
    own = sentences(text.partition("\n")[0])[:4]
    for at, sentence in enumerate(own[:3]):
        usual = USUAL_TARGET.match(sentence)
        sure = sentence[usual.end() :] if usual else sentence
        if CONDITIONAL.match(sure.lstrip(", ")):
            return None
        rest = ". ".join([sure, *own[at + 1 :]])
        if save := SAVE.search(rest, 0, len(sure)):
            return _with_save(rest, save)
        if THE_TARGET.search(sure) and (condition := _condition(sure)):
            return _lasting(Effect(condition=condition), sure, "")
    return None


def _with_save(text: str, save: re.Match[str]) -> Effect | None:
    form = next(each for each in "abc" if save[each])
    first, *others = [*sentences(f"_{text[save.end() :]}")[:4]]
    failure = next((each for each in others[:2] if FAILURE.match(each)), "")
    if before := re.search(r"(?i)\b(?:takes?|subi\w+) [^.]{0,80}$", text[: save.start()][-100:]):
        first = before[0] + first  # As in "it takes 2d6 fire damage, or half with a DC 12 save".
    scopes = [SUCCESS.split(each)[0] for each in (first, failure)]
    damage, end, scope = next(((*it, s) for s in scopes if (it := damage_in(s))[0]), ((), 0, ""))
    damage = () if damage and NOT_ALWAYS.match(scope, end) and "fail" not in scope[end:] else damage
    condition = next(filter(None, map(_condition, scopes)), None)
    if not (damage or condition) or int(save[form]) > MAX_DIFFICULTY:
        return None
    effect = Effect(
        save=ABILITY.whole(save[f"of_{form}"]),
        difficulty=int(save[form]),
        damage=damage,
        half=bool(damage and HALF.search(text)),
        condition=condition,
    )
    return _lasting(effect, " ".join(scopes), text) if condition else effect


def _condition(text: str) -> Term | None:
    for key, found in CONDITION.within(text):
        before = text[max(0, found.start() - 60) : found.start()]
        if BECOMES.search(before) and not SUPPOSED.search(before):
            return Term(key, found[0].lower())
    return None


def _lasting(effect: Effect, scope: str, text: str) -> Effect:
    effect = replace(effect, repeats_save=bool(effect.save and REPEATS.search(text)))
    if turn := NEXT_TURN.search(scope):
        is_own = re.fullmatch(r"(?i)its|their|the target.s|de \w+", turn["whose"] or turn["de"])
        if is_own:
            return replace(effect, turns=1)
        is_start = (turn["moment"] or turn["instant"])[0].lower() in "sd"
        return replace(effect, until="source_start" if is_start else "source_end")
    if lasts := LASTS.search(scope):
        count = int(lasts["count"]) if lasts["count"].isdigit() else 1
        turns = count * {"m": 10, "h": 600}.get(lasts["unit"][0].lower(), 1)
        return replace(effect, turns=turns) if turns <= MOST_TURNS else effect
    return effect
