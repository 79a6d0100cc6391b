from typing import Any

from django.db import migrations, models


def copy_keys_and_names(apps: Any, _schema_editor: Any) -> None:
    rows = apps.get_model("campaign", "OwnContent").objects
    for pk, data in list(rows.values_list("pk", "data")):
        rows.filter(pk=pk).update(key=data["key"], name=data["name"])


class Migration(migrations.Migration):
    dependencies = (("campaign", "0004_clock_of_older_campaigns"),)

    operations = (
        migrations.AddField("owncontent", "key", models.CharField(default="", max_length=60)),
        migrations.AddField("owncontent", "name", models.JSONField(default=str)),
        migrations.RunPython(copy_keys_and_names, migrations.RunPython.noop),
    )
