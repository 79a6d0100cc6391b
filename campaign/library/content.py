"""The one place where play looks content up."""

from rules.packs import NightEvent, Status, built_in_pack


def statuses() -> dict[str, Status]:
    return {status.key: status for status in built_in_pack().statuses}


def night_events() -> dict[str, NightEvent]:
    return {event.key: event for event in built_in_pack().night_events}
