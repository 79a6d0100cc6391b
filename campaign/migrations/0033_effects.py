from typing import Any

from django.db import migrations, models

from campaign.migrations._operations import AddFields, Together

KINDS = [
    ("other", "Item"),
    ("melee", "Melee weapon"),
    ("ranged", "Ranged weapon"),
    ("armour", "Armour"),
    ("shield", "Shield"),
    ("kit", "Medical kit"),
    ("consumable", "Consumable"),
    ("attack_spell", "Attack spell"),
    ("spell", "Other spell"),
    ("feature", "Feature"),
    ("food", "Food for a day"),
    ("water", "Water for a day"),
    ("light", "Light source"),
    ("partial_gear", "Partial survival gear"),
    ("full_gear", "Full survival gear"),
    ("compass", "Compass"),
    ("gps", "GPS"),
    ("map", "Map"),
    ("decoy", "Sound decoy"),
]
AREAS = [("circle", "Circle"), ("cone", "Cone"), ("line", "Line"), ("square", "Square")]
BY_SOURCE = [
    ("source_start", "until its source’s next turn starts"),
    ("source_end", "until its source’s next turn ends"),
]
BY_TIME = [("fight", "for the fight"), ("day", "until the day ends")]


def text(label: str, longest: int, **options: Any) -> Any:
    return models.CharField(blank=True, max_length=longest, verbose_name=label, **options)


def switch(label: str) -> Any:
    return models.BooleanField(default=False, verbose_name=label)


def number(label: str, default: int = 0) -> Any:
    return models.IntegerField(default=default, verbose_name=label)


def metres(label: str) -> Any:
    return models.FloatField(default=0, verbose_name=label)


KIND = models.CharField(choices=KINDS, default="other", max_length=20, verbose_name="Kind")
UNTIL = text("Lasts", 12, choices=[*BY_TIME, ("duel", "until a duel is won"), *BY_SOURCE])


class Migration(migrations.Migration):
    dependencies = [("campaign", "0032_growth")]

    operations = [
        Together(
            [
                migrations.AlterField("item", "kind", KIND),
                migrations.AlterField("affliction", "until", UNTIL),
            ]
        ),
        AddFields("affliction", difficulty=number("Difficulty"), starts=number("Turns")),
        AddFields(
            "item",
            to_hit=models.IntegerField(blank=True, null=True, verbose_name="To hit, in all"),
            per_turn=number("Uses in a turn"),
            whole_damage=switch("No ability is added to its damage"),
            range=metres("Range (m)"),
            long_range=metres("Long range (m)"),
            targets=number("Targets, at most"),
            on_self=switch("Only on its user"),
            area=text("Area", 10, choices=AREAS),
            area_size=metres("Size (m)"),
            harm=text("Damage", 30),
            harm_type=text("Damage type", 60),
            extra_dice=text("Further damage", 30),
            extra_type=text("Type of the further damage", 60),
            adds_ability=switch("Adds the ability to its healing"),
            temp_hp=text("Temporary HP", 30),
            difficulty=number("Difficulty"),
            own_difficulty=switch("Its user sets the difficulty"),
            half=switch("Half on a save"),
            until=text("Lasts", 12, choices=[*BY_SOURCE, *BY_TIME]),
            repeats_save=switch("Save again each turn"),
            cost=text("Spends", 60),
            cost_amount=number("How many it spends", 1),
            more_dice=text("More dice per higher slot", 30),
            price=number("Price"),
            innate=switch("Part of its owner"),
        ),
    ]
