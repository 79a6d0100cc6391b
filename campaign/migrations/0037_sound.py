import uuid

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("campaign", "0036_backdrops")]

    operations = [
        migrations.AlterField(
            model_name="attachment",
            name="adventure",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="campaign.adventure",
            ),
        ),
        migrations.CreateModel(
            name="Soundscape",
            fields=[
                ("serial", models.PositiveBigIntegerField(default=0)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("archived", models.BooleanField(default=False)),
                ("music", models.CharField(blank=True, max_length=16, verbose_name="Music")),
                ("music_since", models.BigIntegerField(default=0)),
                ("ambience", models.CharField(blank=True, max_length=16, verbose_name="Ambience")),
                ("ambience_since", models.BigIntegerField(default=0)),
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
                "constraints": [
                    models.UniqueConstraint(fields=("campaign",), name="one_soundscape")
                ],
            },
        ),
    ]
