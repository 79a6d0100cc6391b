from typing import Any

from django.db import migrations
from django.db.models import F


def bring_forward(apps: Any, _schema_editor: Any = None, **within: Any) -> None:
    """A stopped skip no longer offers "Go on" if a night or a march has been played since."""
    clocks = apps.get_model("campaign", "Clock").objects.filter(goal__gt=F("now"), **within)
    entries = apps.get_model("campaign", "Entry").objects.filter(undone=False, undoes=None)
    for pk, campaign_id in list(clocks.values_list("pk", "campaign_id")):
        journal = entries.filter(campaign_id=campaign_id)
        stop = journal.filter(kind="time_passed").order_by("seq").last()
        since = journal.filter(seq__gt=stop.seq if stop else 0).values_list("changes", flat=True)
        if any(map(_passes_time_outside_a_fight, since.iterator())):
            clocks.filter(pk=pk).update(goal=0, goal_for=[])


def _passes_time_outside_a_fight(changes: list[dict[str, Any]]) -> bool:
    passes = any(each["model"] == "campaign.clock" and "now" in each["fields"] for each in changes)
    return passes and all(each["model"] != "combat.fight" for each in changes)


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0019_find_windows_and_spots"),
    ]

    operations = [
        migrations.RunPython(bring_forward, migrations.RunPython.noop),
    ]
