from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("combat", "0005_announced_turn")]

    operations = [
        migrations.AddField(
            "fight", "first_moment", models.CharField(blank=True, default="", max_length=12)
        )
    ]
