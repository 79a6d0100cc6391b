from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("combat", "0001_initial"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="encounter",
            options={"ordering": ("serial", "created_at", "id")},
        ),
        migrations.AlterModelOptions(
            name="fight",
            options={"ordering": ("serial", "created_at", "id")},
        ),
        migrations.AlterModelOptions(
            name="find",
            options={"ordering": ("serial", "created_at", "id")},
        ),
        migrations.AlterModelOptions(
            name="loot",
            options={"ordering": ("serial", "created_at", "id")},
        ),
        migrations.AlterModelOptions(
            name="lootroll",
            options={"ordering": ("serial", "created_at", "id")},
        ),
        migrations.AddField(
            model_name="encounter",
            name="serial",
            field=models.PositiveBigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="fight",
            name="serial",
            field=models.PositiveBigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="find",
            name="serial",
            field=models.PositiveBigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="loot",
            name="serial",
            field=models.PositiveBigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="lootroll",
            name="serial",
            field=models.PositiveBigIntegerField(default=0),
        ),
    ]
