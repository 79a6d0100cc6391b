import uuid

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0023_adventures"),
    ]

    operations = [
        migrations.AddField(
            model_name="creature",
            name="bond",
            field=models.CharField(
                choices=[
                    ("hero", "Hero"),
                    ("companion", "Companion"),
                    ("ally", "Ally"),
                    ("neutral", "Neutral"),
                    ("foe", "Foe"),
                ],
                default="hero",
                max_length=10,
                verbose_name="Side",
            ),
        ),
        migrations.AddField(
            model_name="creature",
            name="true_name",
            field=models.CharField(blank=True, max_length=60, verbose_name="Name"),
        ),
        migrations.AddField(
            model_name="creature",
            name="known",
            field=models.CharField(blank=True, max_length=500, verbose_name="What players know"),
        ),
        migrations.AddField(
            model_name="creature",
            name="met",
            field=models.BooleanField(default=False, verbose_name="Met"),
        ),
        migrations.AddField(
            model_name="creature",
            name="met_by",
            field=models.JSONField(default=list, verbose_name="Met"),
        ),
        migrations.AddField(
            model_name="creature",
            name="part",
            field=models.CharField(blank=True, max_length=36, verbose_name="Passage"),
        ),
        migrations.AddField(
            model_name="creature",
            name="emblem",
            field=models.CharField(blank=True, max_length=32, verbose_name="Emblem"),
        ),
        migrations.CreateModel(
            name="OnStage",
            fields=[
                ("serial", models.PositiveBigIntegerField(default=0)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaign.campaign",
                    ),
                ),
                ("archived", models.BooleanField(default=False)),
                (
                    "person",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="campaign.creature",
                        verbose_name="Who",
                    ),
                ),
                ("shown_to", models.JSONField(default=list, verbose_name="Seen by")),
                ("words", models.TextField(blank=True, verbose_name="Message")),
            ],
            options={
                "ordering": ("serial", "created_at", "id"),
                "abstract": False,
                "constraints": [models.UniqueConstraint(fields=("campaign",), name="one_onstage")],
            },
        ),
        migrations.CreateModel(
            name="ProgressClock",
            fields=[
                ("serial", models.PositiveBigIntegerField(default=0)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaign.campaign",
                    ),
                ),
                ("archived", models.BooleanField(default=False)),
                ("name", models.CharField(max_length=60, verbose_name="Name")),
                ("size", models.PositiveSmallIntegerField(default=6, verbose_name="Segments")),
                ("filled", models.PositiveSmallIntegerField(default=0, verbose_name="Filled")),
                ("secret", models.BooleanField(default=True, verbose_name="Secret")),
            ],
            options={
                "ordering": ("serial", "created_at", "id"),
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="TimedEvent",
            fields=[
                ("serial", models.PositiveBigIntegerField(default=0)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaign.campaign",
                    ),
                ),
                ("archived", models.BooleanField(default=False)),
                ("text", models.CharField(max_length=200, verbose_name="What happens")),
                ("at", models.BigIntegerField(verbose_name="Time")),
                ("happened", models.BooleanField(default=False, verbose_name="Happened")),
                ("part", models.CharField(blank=True, max_length=36, verbose_name="Passage")),
                ("block", models.CharField(blank=True, max_length=40, verbose_name="Passage")),
            ],
            options={
                "ordering": ("serial", "created_at", "id"),
                "abstract": False,
            },
        ),
    ]
