import uuid

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("campaign", "0031_kits")]

    operations = [
        migrations.AddField(
            model_name="creature",
            name="attacks_per_turn",
            field=models.IntegerField(default=1, verbose_name="Attacks per turn"),
        ),
        migrations.AddField(
            model_name="creature",
            name="death_failures",
            field=models.IntegerField(default=0, verbose_name="Death saves failed"),
        ),
        migrations.AddField(
            model_name="creature",
            name="death_passes",
            field=models.IntegerField(default=0, verbose_name="Death saves passed"),
        ),
        migrations.AddField(
            model_name="creature",
            name="description",
            field=models.CharField(blank=True, max_length=300, verbose_name="Description"),
        ),
        migrations.AddField(
            model_name="creature",
            name="experience",
            field=models.IntegerField(default=0, verbose_name="Experience"),
        ),
        migrations.AddField(
            model_name="creature",
            name="kind",
            field=models.CharField(blank=True, max_length=60, verbose_name="Kind"),
        ),
        migrations.AddField(
            model_name="creature",
            name="level",
            field=models.IntegerField(default=0, verbose_name="Level"),
        ),
        migrations.AddField(
            model_name="creature",
            name="levels_due",
            field=models.IntegerField(default=0, verbose_name="Levels to gain"),
        ),
        migrations.AddField(
            model_name="creature",
            name="money",
            field=models.BigIntegerField(default=0, verbose_name="Purse"),
        ),
        migrations.AddField(
            model_name="creature",
            name="resistances",
            field=models.JSONField(default=list, verbose_name="Resistances"),
        ),
        migrations.AddField(
            model_name="creature",
            name="save_bonuses",
            field=models.JSONField(default=dict, verbose_name="Saves"),
        ),
        migrations.AddField(
            model_name="creature",
            name="temp_hp",
            field=models.IntegerField(default=0, verbose_name="Temporary HP"),
        ),
        migrations.AddField(
            model_name="creature",
            name="trained_saves",
            field=models.JSONField(default=list, verbose_name="Trained saves"),
        ),
        migrations.AddField(
            model_name="creature",
            name="vulnerabilities",
            field=models.JSONField(default=list, verbose_name="Vulnerabilities"),
        ),
        migrations.AddField(
            model_name="skill",
            name="trained",
            field=models.BooleanField(default=False, verbose_name="Trained"),
        ),
        migrations.AddField(
            model_name="creature",
            name="rest_left",
            field=models.BigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="creature",
            name="wants_rest",
            field=models.BooleanField(default=False),
        ),
        migrations.CreateModel(
            name="Award",
            fields=[
                ("serial", models.PositiveBigIntegerField(default=0)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("archived", models.BooleanField(default=False)),
                ("beaten", models.JSONField(default=list)),
                ("standing", models.JSONField(default=list)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaign.campaign",
                    ),
                ),
            ],
            options={
                "ordering": ("serial", "created_at", "id"),
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Resource",
            fields=[
                ("serial", models.PositiveBigIntegerField(default=0)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("archived", models.BooleanField(default=False)),
                ("name", models.CharField(max_length=60, verbose_name="Name")),
                ("other_names", models.JSONField(default=list, verbose_name="Name")),
                ("left", models.IntegerField(default=1, verbose_name="Left")),
                ("most", models.IntegerField(default=1, verbose_name="Maximum")),
                (
                    "refill",
                    models.CharField(
                        choices=[
                            ("short", "On a short rest"),
                            ("night", "On the night’s rest"),
                            ("dawn", "At dawn"),
                            ("never", "Never"),
                        ],
                        default="night",
                        max_length=10,
                        verbose_name="Comes back",
                    ),
                ),
                ("die", models.IntegerField(default=0, verbose_name="Hit die")),
                ("recharge", models.IntegerField(default=0, verbose_name="Recharges on a d6")),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaign.campaign",
                    ),
                ),
                (
                    "creature",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaign.creature",
                    ),
                ),
            ],
            options={
                "ordering": ("serial", "created_at", "id"),
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Trait",
            fields=[
                ("serial", models.PositiveBigIntegerField(default=0)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("archived", models.BooleanField(default=False)),
                ("name", models.CharField(max_length=60, verbose_name="Name")),
                (
                    "text",
                    models.TextField(blank=True, max_length=10000, verbose_name="Description"),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaign.campaign",
                    ),
                ),
                (
                    "creature",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaign.creature",
                    ),
                ),
            ],
            options={
                "ordering": ("serial", "created_at", "id"),
                "abstract": False,
            },
        ),
    ]
