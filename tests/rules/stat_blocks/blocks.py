"""One creature, in each layout that is read.

The Bog Hound has AC 13, 19 HP, a speed of 40 feet, the scores 14 13 14 3 12 7, and a bite of +4
for 1d8 + 2 piercing damage.
"""

import json

SCORES = "14 (+2)|13 (+1)|14 (+2)|3 (−4)|12 (+1)|7 (−2)"
MARKDOWN = f"""## Bog Hound
*Medium beast, unaligned*

- **Armor Class** 13 (natural armor)
- **Hit Points** 19 (3d8 + 6)
- **Speed** 40 ft., swim 20 ft.

|STR|DEX|CON|INT|WIS|CHA|
|:-:|:-:|:-:|:-:|:-:|:-:|
|{SCORES}|

- **Challenge** 1/2 (100 XP)

***Keen Nose.*** It smells blood 1d4 miles away.

### Actions
***Bite.*** *Melee Weapon Attack:* +4 to hit, reach 5 ft., one target.
*Hit:* 6 (1d8 + 2) piercing damage.
"""
HTML_TABLE = """### Bog Hound
_Medium Beast, Unaligned_

**AC** 13 **Initiative** +1 (11) <br>
**HP** 19 (3d8 + 6) <br>
**Speed** 40 ft. <br>

<table><tr><th></th><th></th><th>MOD</th><th>SAVE</th></tr>
<tr><td><strong>STR</strong></td>
<td>14</td><td>+2</td><td>+2</td><td>INT</td><td>3</td><td>&minus;4</td><td>−4</td></tr>
<tr><td>DEX</td><td>13</td><td>+1</td><td>+1</td><td>WIS</td><td>12</td><td>+1</td><td>+1</td></tr>
<tr><td>CON</td><td>14</td><td>+2</td><td>+4</td><td>CHA</td><td>7</td><td>−2</td><td>−2</td></tr>
</table>

#### Actions
**_Bite._** _Melee Attack Roll:_ +4, reach 5 ft. _Hit:_ 6 (1d8 + 2) Piercing damage.
"""
PDF = """The marshes are not safe.
BOG HOUND
Medium beast,
unaligned
Armor Class
13
Hit Points 19 (3d8 + 6)
Speed 40 ft.
STR
DEX
CON
INT
WIS
CHA
14 (+2) 13 (+1) 14 (+2)
41
3 (–4) 12 (+1) 7 (–2)
Senses darkvision 60 ft., passive
Perception 11
ACTIONS
Bite. Melee Weapon
Attack: +4 to hit, reach 5 ft., one
Page 42
target. Hit: 6 (1d8 + 2) pier-
cing damage.
"""
FRENCH_2014 = """Bog Hound
Bête de taille M, sans alignement
Classe d’armure 13
Points de vie 19 (3d8 + 6)
Vitesse 12 m
FOR
14 (+2)
DEX
13 (+1)
CON
14 (+2)
INT
3 (-4)
SAG
12 (+1)
CHA
7 (-2)
Sens aiguisés. Il flaire le sang.
Bite. Attaque au corps à corps avec une arme : +4 au toucher, allonge 1,50 m, une cible. \
Touché : 6 (1d8 + 2) dégâts perforants.
"""
FRENCH_2024 = """Bog Hound
Bête de taille M, non alignée
CA 13 Initiative +1 (11)
Pv 19 (3d8 + 6)
Vitesse 12 m
MOD JS MOD JS MOD JS
F or 14 +2 +2 D ex 13 +1 +1 Con 14 +2 +4
Int 3 −4 −4 Sag 12 +1 +1 Cha 7 −2 −2
FP 1/2 (100 PX ; BM +2)
Actions
Bite. Corps à corps : +4, allonge 1,50 m. Touché : 6 (1d8 + 2) dégâts perforants.
"""
# As a converter makes Markdown of a PDF.
CONVERTED = """## Bog Hound
## Bog Hound
*Bête de taille M, neutre*

**CA** 13 **Initiative** +1 (11) **Pv** 19 (3d8 + 6)

MOD JS MOD JS MOD JS **For** 14 +2 +2 **Dex** 13 +1 +1 **Con** 14 +2 +4
| Int<br>3 | −4 | −4 | Sag 12 | +1 | +1 | Cha 7 | −2 | −2 |

#### Résistances froid

**Sens** Vision dans le noir 18 m (perce les

brumes) **Vitesse** 12 m

### Les marais

#### Actions

*Bite. Corps à corps :* +4, allonge 1,50 m. *Touché :* 6 (1d8 + 2) dégâts

perforants.
"""
YAML = """```statblock
name: Bog Hound
ac: !!int "13"
hp: 19
speed: 40 ft.
stats: [14, 13, 14, 3, 12, 7]
saves:
  - constitution: 4
actions:
  - name: Bite
    desc: "*Melee Weapon Attack:* dice:1d20+4|noform|text(+4) to hit. *Hit:* 6 (1d8 + 2) piercing."
```
"""
# 3d8 + 3 × 2 is 19, and hide is 12 + 1.
DRS = """---
title: "Bog Hound"
size: "M"
challenge: "0.5"
hitDiceCount: 3
abilityScores: {for: 14, dex: 13, con: 14, int: 3, sag: 12, cha: 7}
ac:
  armorType: "armure de peau"
movement:
  walk: 12
---
## Actions
_**Bite**_. _Attaque d'arme au corps à corps_ : +4 pour toucher, allonge 1,50 m, une cible.
_Touché_ : 6 (1d8+2) dégâts perforants.
"""
CSV = """Nom;CA;PV;Vitesse;FOR;DEX;CON;INT;SAG;CHA;Actions
Bog Hound;13;19;12 m;14;13;14;3;12;7;"Bite. Corps à corps : +4. Touché : 6 (1d8 + 2) perforants."
"""


def actor(*items, under="system", ac=None):
    scores = zip(("str", "dex", "con", "int", "wis", "cha"), (14, 13, 14, 3, 12, 7), strict=True)
    attributes = {"ac": ac or {"calc": "default"}, "hp": {"max": 19}, "movement": {"walk": 40}}
    system = {"abilities": {key: {"value": score} for key, score in scores}}
    system |= {"attributes": attributes, "details": {"cr": 0.5}}
    listed = [{"name": name, "type": kind, under: own} for name, kind, own in items]
    return json.dumps({"name": "Bog Hound", "type": "npc", under: system, "items": listed})


OLD_BITE = {"actionType": "mwak", "damage": {"parts": [["1d8 + @mod", "piercing"]]}}
NEW_BITE = {
    "type": {"value": "natural"},
    "damage": {"base": {"number": 1, "denomination": 8, "types": ["piercing"]}},
    "activities": {"a": {"type": "attack", "damage": {"includeBase": True}}},
    "description": {"value": "<p>[[/attack extended]]. [[/damage average extended]].</p>"},
}
HIDE = {"equipped": True, "type": {"value": "medium"}, "armor": {"value": 12, "dex": 2}}
FILES = {
    "2014.md": MARKDOWN,
    "2024.md": HTML_TABLE,
    "legacy.md": "___\n" + "".join(f"> {line}\n" for line in MARKDOWN.split("\n")),
    "v3.md": "{{monster,frame\n" + MARKDOWN.replace("** ", "** :: ", 3) + "}}\n**Pit.** +2 1d6",
    "pdf.txt": PDF,
    "one line.txt": " ".join(FRENCH_2024.split()),
    "fr 2014.txt": FRENCH_2014,
    "fr 2024.txt": FRENCH_2024,
    "converted.md": CONVERTED,
    "under a heading.md": MARKDOWN.replace("\n*Medium", "\n### Lore\nDamp\n### Stats\n*Medium"),
    "yaml.md": YAML,
    "drs.md": DRS,
    "fr.csv": CSV,
    "old.json": actor(("Bite", "weapon", OLD_BITE), under="data", ac={"value": 13}),
    "new.json": actor(("Bite", "weapon", NEW_BITE), ("Hide", "equipment", HIDE)),
}
