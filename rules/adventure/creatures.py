"""Common names of creatures, by which "six goblins" is told from "four pillars"."""

from rules.adventure.names import name_key

_MONSTERS = """
aboleth, ankheg, banshee, basilisk, basilic, behir, beholder, tyrannœil, bugbear, gobelours,
bulette, centaur, centaure, chimera, chimère, chuul, cockatrice, cocatrix, cyclops, cyclope,
darkmantle, demon, devil, diable, diablotin, imp, quasit, dretch, lemure, doppelganger, dragon,
wyrmling, dragonnet, drake, drider, drow, dryad, dryade, duergar, elemental, élémentaire, ettercap,
ettin, gargoyle, gargouille, ghast, blême, ghost, fantôme, ghoul, goule, gnoll, goblin, gobelin,
golem, gorgon, gorgone, grick, griffon, griffin, grimlock, hag, guenaude, harpy, harpie, hippogriff,
hippogriffe, hobgoblin, hobgobelin, homunculus, homoncule, hydra, hydre, kobold, kraken, lamia,
lich, liche, lizardfolk, lizardman, homme-lézard, manticore, medusa, méduse, mephit, méphite,
merrow, mimic, mimique, minotaur, minotaure, mummy, momie, myconid, myconide, naga, nothic, ogre,
oni, ooze, orc, orque, otyugh, owlbear, hibours, ours-hibou, revenant, roper, enlaceur, sahuagin,
salamander, salamandre, satyr, satyre, skeleton, squelette, specter, spectre, stirge, strige,
succubus, succube, treant, sylvanien, troglodyte, troll, vampire, werewolf, loup-garou, wererat,
rat-garou, wight, nécrophage, will-o'-wisp, feu follet, worg, warg, wraith, âme-en-peine, wyvern,
vouivre, yeti, zombie, zombi, mort-vivant, shambling mound, tertre errant, gelatinous cube,
cube gélatineux, black pudding, ochre jelly, gibbering mouther, rust monster, hell hound,
molosse infernal, dire wolf, loup sanguinaire, animated armor, animated armour, armure animée,
flying sword, épée volante, mind flayer, flagelleur, vampire spawn, twig blight, needle blight,
vine blight, carrion crawler, bullywug, kenku, kuo-toa, yuan-ti, bandit captain, capitaine bandit,
chef de bande, goblin boss, cult fanatic, bandit, brigand, cultist, cultiste, thug, malfrat,
berserker, swarm of rats, swarm of bats, swarm of insects, nuée de rats, nuée de chauves-souris,
nuée d'insectes, hill giant, stone giant, frost giant, fire giant
"""
# These are as often part of the scenery: it takes bold type or a fight to make them foes.
_ORDINARY = """
acolyte, archer, assassin, commoner, roturier, druid, druide, gladiator, gladiateur, guard, garde,
knight, chevalier, mage, mercenary, mercenaire, noble, pirate, priest, prêtre, raider, pillard,
ruffian, scout, éclaireur, soldier, soldat, spy, espion, thief, voleur, veteran, warrior, guerrier,
smuggler, contrebandier, sbire, sectateur, fanatique, shaman, chaman, necromancer, nécromancien,
witch, sorcière, shadow, ombre, giant, géant, sprite, pixie, fey, slime, scarecrow, épouvantail,
undead, swarm, nuée, ape, bat, chauve-souris, bear, ours, beetle, scarabée, boar, sanglier,
centipede, mille-pattes, crab, crabe, crocodile, dog, chien, hound, mastiff, molosse, frog,
grenouille, hyena, hyène, leech, sangsue, lion, lizard, lézard, octopus, pieuvre, panther, panthère,
rat, scorpion, shark, requin, snake, serpent, spider, araignée, tiger, tigre, toad, crapaud,
vulture, vautour, wasp, guêpe, wolf, loup, worm
"""
_SIZES = ("giant {}", "dire {}", "{} géant", "{} géante", "brown {}", "black {}", "{} brun")

ORDINARY = frozenset(map(name_key, _ORDINARY.split(",")))
MONSTERS = frozenset(map(name_key, _MONSTERS.split(","))) | {
    name_key(size.format(name.strip())) for size in _SIZES for name in _ORDINARY.split(",")
}
