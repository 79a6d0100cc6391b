"""What the words around a roll say of it: asked for, or only spoken of. They are folded."""

import re

# What stands just before a roll that is only spoken of.
ONLY_NAMED = re.compile(
    r"(?:(?:advantage|avantage|bonus|penalty|malus|proficiency|modifier|[-+]\d)\b[^,;]{0,40}"
    r"\b(?:on|to|with|in|sur|au|aux|a|pour|lors d\w*)\W(?:\w+\W){0,3}|"
    r"\b(?:no|without(?: an?y?)?|sans|aucun|pas de|d[cd] d[eu]|their next|its next|need for an?"
    r"|besoin d\w*\W(?:un )?)\s?)$"
)
OUTCOME = re.compile(r"\b(?:the|this|that|same|failed|successful|le|ce|leur|son|meme|au|du) $")
OF_A_SPELL = re.compile(
    r"(?:\b(?:spell(?:casting)?|class|ki|maneuver)(?: save)?|\b(?:de|des|ses) sorts?"
    r"|\b(?:its|his|her|their) save"
    r"|(?:spellcasting ability is|incantation est (?:la |le |l')) ?\w+ \(save)[\s:]{1,3}$"
)
CASTS = re.compile(
    r"\b(?:casts?|casting|spells|wand of|baguette d|sorts|lancer? (?!un |une |des |les |\d))"
    r"(?! ?(?:dispel|dissip))"  # Whoever dispels makes a check.
)
# After a difficulty alone: it is the same roll, in other circumstances.
OTHERWISE = re.compile(
    r" (?:if|when|unless|with|without|at night|after|otherwise|si|s'|quand|avec|sans|sous|apres"
    r"|de nuit|sinon)\b"
)
AS_A_SAVE = re.compile(r",? (?:negates|annule|(?:for |pour (?:la )?)?(?:half|moitie|demi|1/2))\b")
LEADS_TO_A_RESULT = re.compile(r" ?:| (?:to|pour) [a-z]")
AGAINST = {"vs", "vs.", "v.", "versus", "against", "contre"}
NEEDS_A_SUBJECT = {"nd", "sd", "cd", "tn", "seuil", "range"}
COMMON_WORDS = {
    *("hide", "search", "spot", "listen", "heal", "jump", "climb", "swim", "ride", "craft"),
    *("balance", "perform", "savoir", "recherche", "lore", "knowledge", "observation", "sneak"),
    *("investigate", "intimidate", "con", "disguise", "connaissance", "arcane", "athletic"),
}
