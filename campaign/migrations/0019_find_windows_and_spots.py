from typing import Any

from django.db import migrations

USES_OF_A_DOOR = ("door_opened", "door_closed", "opens_door", "closes_door")


def bring_forward(apps: Any, _schema_editor: Any = None, **within: Any) -> None:
    """An older export goes through this too, once imported, `within` its campaign."""
    entries = apps.get_model("campaign", "Entry").objects.filter(undone=False, **within)
    _find_windows(apps, entries, within)
    _find_spots(apps, entries, within)


def _find_windows(apps: Any, entries: Any, within: dict[str, Any]) -> None:
    """Drawn doors start shut, so an open one that nobody has used was open in a map's file."""
    uses = entries.filter(kind__in=USES_OF_A_DOOR).values_list("changes", flat=True)
    used = {change["id"] for changes in uses.iterator() for change in changes}
    doors = apps.get_model("campaign", "Door").objects.filter(is_open=True, **within)
    for pk in list(doors.values_list("pk", flat=True)):
        if str(pk) not in used:
            doors.filter(pk=pk).update(window=True)


def _find_spots(apps: Any, entries: Any, within: dict[str, Any]) -> None:
    """A light on the ground is put where whoever dropped it now stands, or else by the party."""
    items, tabletops, tokens, spots = (
        apps.get_model("campaign", name).objects for name in ("Item", "Tabletop", "Token", "Spot")
    )
    for item in items.filter(kind="light", pile="ground", lit=True, archived=False, **within):
        here = {"campaign_id": item.campaign_id}
        shown = tabletops.filter(**here).values("shown")
        standing = tokens.filter(map__in=shown, archived=False, creature__archived=False)
        moves = entries.filter(kind="item_moved", **here).order_by("-seq")
        holders = (
            change["fields"].get("creature_id", [None])[0]
            for changes in moves.values_list("changes", flat=True)
            for change in changes
            if change["id"] == str(item.pk)
        )
        token = standing.filter(creature=next(holders, None)).first()
        if token := token or standing.filter(creature__is_enemy=False).first():
            spot = spots.model(item=item, map_id=token.map_id, x=token.x, y=token.y, **here)
            spots.bulk_create([spot])


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0018_windows_and_spots"),
    ]

    operations = [
        migrations.RunPython(bring_forward, migrations.RunPython.noop),
    ]
