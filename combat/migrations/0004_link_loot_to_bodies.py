"""A loot made from a body used to keep only that body's name."""

from typing import Any

from django.db import migrations


def link_bodies(apps: Any, schema_editor: Any) -> None:
    database = schema_editor.connection.alias
    enemies = apps.get_model("campaign", "Creature").objects.using(database).filter(is_enemy=True)
    loots = apps.get_model("combat", "Loot").objects.using(database)
    for loot in loots.all():
        namesakes = enemies.filter(
            campaign_id=loot.campaign_id, name=loot.name, created_at__lte=loot.created_at
        )
        if body := namesakes.order_by("created_at").last():
            loots.filter(pk=loot.pk).update(body=body, name="")


class Migration(migrations.Migration):
    dependencies = [("combat", "0003_loot_of_a_body")]

    operations = [migrations.RunPython(link_bodies, migrations.RunPython.noop)]
