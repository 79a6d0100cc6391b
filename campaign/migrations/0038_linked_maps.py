import uuid

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("campaign", "0037_sound")]

    operations = [
        migrations.AddField(
            model_name="token",
            name="apart",
            field=models.BooleanField(default=False),
        ),
        migrations.CreateModel(
            name="Link",
            fields=[
                ("serial", models.PositiveBigIntegerField(default=0)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("archived", models.BooleanField(default=False)),
                (
                    "kind",
                    models.CharField(
                        choices=[("stairs", "Stairs"), ("door", "Door")],
                        default="stairs",
                        max_length=10,
                        verbose_name="Kind",
                    ),
                ),
                ("x", models.FloatField(verbose_name="Position")),
                ("y", models.FloatField(verbose_name="Position")),
                ("secret", models.BooleanField(default=False, verbose_name="Secret")),
                ("far_x", models.FloatField(verbose_name="Position")),
                ("far_y", models.FloatField(verbose_name="Position")),
                ("far_secret", models.BooleanField(default=False, verbose_name="Secret")),
                ("locked", models.BooleanField(default=False, verbose_name="Locked")),
                ("found", models.BooleanField(default=False, verbose_name="Found")),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaign.campaign",
                    ),
                ),
                (
                    "far_map",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaign.map",
                    ),
                ),
                (
                    "map",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaign.map",
                    ),
                ),
            ],
            options={
                "ordering": ("serial", "created_at", "id"),
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Pin",
            fields=[
                ("serial", models.PositiveBigIntegerField(default=0)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("archived", models.BooleanField(default=False)),
                ("x", models.FloatField(verbose_name="Position")),
                ("y", models.FloatField(verbose_name="Position")),
                ("part", models.UUIDField()),
                ("anchors", models.JSONField(default=list)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaign.campaign",
                    ),
                ),
                (
                    "map",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaign.map",
                    ),
                ),
            ],
            options={
                "ordering": ("serial", "created_at", "id"),
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="WaitingFoe",
            fields=[
                ("serial", models.PositiveBigIntegerField(default=0)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("archived", models.BooleanField(default=False)),
                ("block", models.CharField(max_length=40)),
                ("rank", models.PositiveSmallIntegerField(default=0)),
                ("key", models.CharField(max_length=200)),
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
