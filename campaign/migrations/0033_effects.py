from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0032_growth"),
    ]

    operations = [
        migrations.AddField(
            model_name="affliction",
            name="difficulty",
            field=models.IntegerField(default=0, verbose_name="Difficulty"),
        ),
        migrations.AddField(
            model_name="affliction",
            name="starts",
            field=models.IntegerField(default=0, verbose_name="Turns"),
        ),
        migrations.AddField(
            model_name="item",
            name="adds_ability",
            field=models.BooleanField(
                default=False, verbose_name="Adds the ability to its healing"
            ),
        ),
        migrations.AddField(
            model_name="item",
            name="area",
            field=models.CharField(
                blank=True,
                choices=[
                    ("circle", "Circle"),
                    ("cone", "Cone"),
                    ("line", "Line"),
                    ("square", "Square"),
                ],
                max_length=10,
                verbose_name="Area",
            ),
        ),
        migrations.AddField(
            model_name="item",
            name="area_size",
            field=models.FloatField(default=0, verbose_name="Size (m)"),
        ),
        migrations.AddField(
            model_name="item",
            name="cost",
            field=models.CharField(blank=True, max_length=60, verbose_name="Spends"),
        ),
        migrations.AddField(
            model_name="item",
            name="cost_amount",
            field=models.IntegerField(default=1, verbose_name="How many it spends"),
        ),
        migrations.AddField(
            model_name="item",
            name="difficulty",
            field=models.IntegerField(default=0, verbose_name="Difficulty"),
        ),
        migrations.AddField(
            model_name="item",
            name="extra_dice",
            field=models.CharField(blank=True, max_length=30, verbose_name="Further damage"),
        ),
        migrations.AddField(
            model_name="item",
            name="extra_type",
            field=models.CharField(
                blank=True, max_length=60, verbose_name="Type of the further damage"
            ),
        ),
        migrations.AddField(
            model_name="item",
            name="half",
            field=models.BooleanField(default=False, verbose_name="Half on a save"),
        ),
        migrations.AddField(
            model_name="item",
            name="harm",
            field=models.CharField(blank=True, max_length=30, verbose_name="Damage"),
        ),
        migrations.AddField(
            model_name="item",
            name="harm_type",
            field=models.CharField(blank=True, max_length=60, verbose_name="Damage type"),
        ),
        migrations.AddField(
            model_name="item",
            name="innate",
            field=models.BooleanField(default=False, verbose_name="Part of its owner"),
        ),
        migrations.AddField(
            model_name="item",
            name="long_range",
            field=models.FloatField(default=0, verbose_name="Long range (m)"),
        ),
        migrations.AddField(
            model_name="item",
            name="more_dice",
            field=models.CharField(
                blank=True, max_length=30, verbose_name="More dice per higher slot"
            ),
        ),
        migrations.AddField(
            model_name="item",
            name="on_self",
            field=models.BooleanField(default=False, verbose_name="Only on its user"),
        ),
        migrations.AddField(
            model_name="item",
            name="own_difficulty",
            field=models.BooleanField(default=False, verbose_name="Its user sets the difficulty"),
        ),
        migrations.AddField(
            model_name="item",
            name="price",
            field=models.IntegerField(default=0, verbose_name="Price"),
        ),
        migrations.AddField(
            model_name="item",
            name="range",
            field=models.FloatField(default=0, verbose_name="Range (m)"),
        ),
        migrations.AddField(
            model_name="item",
            name="repeats_save",
            field=models.BooleanField(default=False, verbose_name="Save again each turn"),
        ),
        migrations.AddField(
            model_name="item",
            name="targets",
            field=models.IntegerField(default=0, verbose_name="Targets, at most"),
        ),
        migrations.AddField(
            model_name="item",
            name="temp_hp",
            field=models.CharField(blank=True, max_length=30, verbose_name="Temporary HP"),
        ),
        migrations.AddField(
            model_name="item",
            name="to_hit",
            field=models.IntegerField(blank=True, null=True, verbose_name="To hit, in all"),
        ),
        migrations.AddField(
            model_name="item",
            name="until",
            field=models.CharField(
                blank=True,
                choices=[
                    ("source_start", "until its source’s next turn starts"),
                    ("source_end", "until its source’s next turn ends"),
                    ("fight", "for the fight"),
                    ("day", "until the day ends"),
                ],
                max_length=12,
                verbose_name="Lasts",
            ),
        ),
        migrations.AddField(
            model_name="item",
            name="whole_damage",
            field=models.BooleanField(
                default=False, verbose_name="No ability is added to its damage"
            ),
        ),
        migrations.AlterField(
            model_name="affliction",
            name="until",
            field=models.CharField(
                blank=True,
                choices=[
                    ("fight", "for the fight"),
                    ("day", "until the day ends"),
                    ("duel", "until a duel is won"),
                    ("source_start", "until its source’s next turn starts"),
                    ("source_end", "until its source’s next turn ends"),
                ],
                max_length=12,
                verbose_name="Lasts",
            ),
        ),
        migrations.AlterField(
            model_name="item",
            name="kind",
            field=models.CharField(
                choices=[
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
                ],
                default="other",
                max_length=20,
                verbose_name="Kind",
            ),
        ),
    ]
