"""What the words around a count say of it: a fight, a find, or neither. They are folded."""

import re

from rules.adventure.plain import any_of

NUMBERS_SOMETHING = re.compile(
    r"(?:\b(?:level|lvl|niveau|niv|room|area|salle|zone|round|tour|page|p|chapter|chapitre|scene"
    r"|day|jour|cr|fp|ac|ca|hp|pv|dc|dd|table|act|acte|part|step|etape|tier|wave|vague|age|aged)\.?"
    r"|[0-9] ?(?:-|to|a)) ?$"
)
NOT_THERE = re.compile(
    r"\b(?:remov\w+|retire\w*|enleve\w*|supprime\w*|subtract|per|par|every|each|chaque|than|like"
    r"|comme|as|no|minimum (?:of|de)"
    r"|(?:statues?|corpses?|bod(?:y|ies)|remains|bones|heads?|skulls?|tracks|paintings?"
    r"|carvings?|stats|image|shape|form|size|cadavres?|corps|restes|ossements|tetes?|cranes?|traces"
    r"|forme|taille)\s(?:of|de|d')|depict\w*|fighting|facing|represent\w*|killed|slain|slew|tue"
    r"|against|contre)\s?(?:the\s|les\s)?$"
)
DEAD = re.compile(
    r"\b(?:dead|died|slain|stone(?! g[oi])|carved|painted|stuffed|fewer|less|morte?s?(?!-)"
    r"|sculptee?s?|de moins|de pierre)\b"
)
LIFELESS = re.compile(
    r"[^,;]{0,30}?\b(?:(?:are|sont) (?:paint|carv|depict|peint|sculpt|grav|represent)|adorn|ornent"
    r"|gisent|jonchent|litter|(?:lie|are) (?:scattered|strewn|on the (?:floor|ground)))"
)
FIGHTING = re.compile(
    r"\b(?=[abcefghijlprs])(?:attack|ambush|fight|combat|battle|lurk|charge|leap|emerge|pounce"
    r"|hostile|initiative|guards?\b(?= th)|attaqu|embusc|surgi|bondi|jailli|affront|assaill"
    r"|garde(?:nt)? l|rode|se jett)"
)
LONG_AGO = re.compile(
    r"\b(?:ago|last (?:week|month|year)|autrefois|jadis|il y a \w+ (?:ans|siecles))\b"
)
_AND = r"(?:,? (?:and|et|plus)|,) "
_SEVERAL = (
    rf"(?:[2-9]|{any_of('two, three, four, five, six, eight, deux, trois, quatre, cinq, huit')}) "
)
AFTER_OTHERS = re.compile(rf"\b{_SEVERAL}[\w-]++(?: [\w-]++)??{_AND}$")
BEFORE_OTHERS = re.compile(rf"[\w-]++(?: [\w-]++)??{_AND}{_SEVERAL}")
_COINS = r"[0-9] ?(?:[gsce]p|p[oacep]|gold|pieces d'\w++)\b"
AFTER_COINS = re.compile(rf"{_COINS}{_AND}$")
BEFORE_COINS = re.compile(rf"{_AND}[0-9 ,]{{0,8}}{_COINS}")
END_OF_A_THING = re.compile(r"[.,;)\n]|$| (?:\(|and|et|worth|valant)")
NOT_A_THING = re.compile(
    r"[gsce]p|p[oacepvx]|xp|hp|gold|silver|copper|pieces?|(?:day|hour|jour|heure|point)s?"
)
ACTS = re.compile(r"attack|ambush|lurk|patrol|prowl|attaquent|rodent|patrouillent|embusquee?s")
FINDING = re.compile(
    r"\b(?=[bcdfghilorst0-9])(?:find|found|contain|holds?\b|chest|treasure|loot|reward|give|giving"
    r"|offer|carr(?:y|ies)|inside|stash|trouv|contien|conten|coffre|tresor|butin|recompense|donne"
    r"|offre|remet|renferm|recupere|[0-9]++ ?(?:gp|po|sp|pa)\b)"
)
# Without one of these, "a wolf" or "a torch" is only mentioned.
ANY = re.compile(rf"{FIGHTING.pattern}|{FINDING.pattern}|\b{_SEVERAL}")
