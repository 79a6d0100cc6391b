"""Import and export, under the library's list."""

from campaign.library.importers.limits import MAX_BYTES, too_large
from campaign.table.actions import GM
from campaign.table.models import Facts
from campaign.table.panels import panel
from campaign.table.view import View, section


@section("imports")
def imports_section(view: View) -> Facts | None:
    return {"most_bytes": MAX_BYTES, "too_large": too_large()} if view.seat.is_gm else None


panel("packs", "library/importers/panel.html", slot="packs", order=10, by=GM, needs=["imports"])
