"""The one place where play looks up its options and its content."""

import json
from dataclasses import dataclass

from campaign.library.models import OwnContent
from campaign.options.models import TableOptions
from campaign.table.cards import folded, in_language
from campaign.table.models import Seat
from rules.cores import Core, core_of
from rules.options import Options
from rules.packs import DamageType, NightEvent, Status, built_in_pack


@dataclass(frozen=True)
class Rulebook:
    """A module that is off has no content, so nothing of it applies or shows."""

    options: Options
    core: Core
    statuses: dict[str, Status]
    damage_types: dict[str, DamageType]
    duel_status: str | None

    @property
    def status_choices(self) -> list[tuple[str, str]]:
        choices = [(key, in_language(status.name)) for key, status in self.statuses.items()]
        return sorted(choices, key=lambda choice: folded(choice[1]))


def rulebook(seat: Seat) -> Rulebook:
    options, pack = TableOptions.of(seat.campaign_id).for_rules, built_in_pack()
    own = OwnContent.objects.filter(campaign_id=seat.campaign_id, kind="statuses", archived=False)
    statuses = [*pack.statuses, *(Status.model_validate_json(json.dumps(row.data)) for row in own)]
    return Rulebook(
        options,
        core_of(options),
        {each.key: each for each in statuses if options.statuses},
        {each.key: each for each in pack.damage_types if options.damage_types},
        pack.duel_status,
    )


def night_events() -> dict[str, NightEvent]:
    return {event.key: event for event in built_in_pack().night_events}
