"""The table's options, for a section that is rebuilt too often to load the whole rulebook."""

from campaign.content.options.models import TableOptions
from campaign.table.models import Campaign
from campaign.table.sharing import shared
from rules.options import Options


@shared()
def options_of(campaign: Campaign) -> Options:
    return TableOptions.of(campaign.pk).for_rules
