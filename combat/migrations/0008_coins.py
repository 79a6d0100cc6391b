from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("combat", "0007_grouped_turns")]

    operations = [
        migrations.AddField("loot", "is_free", models.BooleanField(default=False)),
        migrations.AddField(
            "loot", "money", models.BigIntegerField(default=0, verbose_name="Coins")
        ),
        migrations.AddField("find", "quantity", models.IntegerField(default=0)),
    ]
