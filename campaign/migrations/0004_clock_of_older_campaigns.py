"""A campaign from before the clock starts at the night it had reached, and nobody in it starves."""

from typing import Any

from django.db import migrations

HOUR = 3600
DAY = 24 * HOUR


def start_the_clocks(apps: Any, _schema_editor: Any) -> None:
    campaigns, options, camps, clocks = (
        apps.get_model("campaign", name).objects
        for name in ("Campaign", "TableOptions", "Camp", "Clock")
    )
    for campaign in campaigns.all():
        # It has no stocks, so the first skip would find everyone without food.
        options.update_or_create(campaign=campaign, defaults={"hunger": False, "thirst": False})
    for camp in camps.all():
        now = (camp.night - 1) * DAY + 22 * HOUR if camp.is_night else camp.night * DAY + 8 * HOUR
        clocks.create(campaign_id=camp.campaign_id, now=now)
    camps.filter(is_night=True).update(pitched=True)


class Migration(migrations.Migration):
    dependencies = (("campaign", "0003_journey_and_night"),)

    operations = (migrations.RunPython(start_the_clocks, migrations.RunPython.noop),)
