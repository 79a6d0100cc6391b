import uuid

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0038_linked_maps"),
    ]

    operations = [
        migrations.AddField(
            model_name="campaign",
            name="marking",
            field=models.PositiveBigIntegerField(default=0),
        ),
        migrations.CreateModel(
            name="OwedThrow",
            fields=[
                ("serial", models.PositiveBigIntegerField(default=0)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("entry", models.PositiveBigIntegerField()),
                ("action", models.CharField(max_length=10)),
                ("sent", models.TextField()),
                ("count", models.PositiveSmallIntegerField()),
                ("sides", models.CharField(max_length=10)),
                ("about", models.JSONField(default=dict)),
                ("faces", models.JSONField(default=list)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaign.campaign",
                    ),
                ),
                (
                    "seat",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaign.seat",
                    ),
                ),
            ],
            options={
                "ordering": ("serial", "created_at"),
                "abstract": False,
            },
        ),
    ]
