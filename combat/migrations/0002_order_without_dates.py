from django.db import migrations, models

from campaign.migrations._operations import Together

GAME_ROWS = ("encounter", "fight", "find", "loot", "lootroll")


class Migration(migrations.Migration):
    dependencies = [
        ("combat", "0001_initial"),
    ]

    operations = [
        Together(
            [
                *(
                    migrations.AlterModelOptions(name, {"ordering": ("serial", "created_at", "id")})
                    for name in GAME_ROWS
                ),
                *(
                    migrations.AddField(name, "serial", models.PositiveBigIntegerField(default=0))
                    for name in GAME_ROWS
                ),
            ]
        ),
    ]
