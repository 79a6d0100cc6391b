import uuid

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("campaign", "0035_heroes")]

    operations = [
        migrations.CreateModel(
            name="PlacePicture",
            fields=[
                ("serial", models.PositiveBigIntegerField(default=0)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("archived", models.BooleanField(default=False)),
                ("place", models.CharField(max_length=20)),
                ("key", models.CharField(max_length=16)),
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
            name="Backdrop",
            fields=[
                ("serial", models.PositiveBigIntegerField(default=0)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("archived", models.BooleanField(default=False)),
                ("place", models.CharField(blank=True, max_length=20, verbose_name="Backdrop")),
                ("picture", models.CharField(blank=True, max_length=16, verbose_name="Picture")),
                ("metres", models.BigIntegerField(default=0)),
                ("pages", models.IntegerField(default=-1)),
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
                "constraints": [models.UniqueConstraint(fields=("campaign",), name="one_backdrop")],
            },
        ),
    ]
