"""How a section reaches the canvas: as a panel, so that frames and polling carry it like any."""

import json

from django.utils.html import escape, format_html
from django.utils.safestring import SafeString

from campaign.table.actions import SEATED
from campaign.table.models import Role
from campaign.table.panels import PANELS, Panel
from campaign.table.view import View


class DataPanel(Panel):
    def render(self, view: View) -> SafeString:
        (name,) = self.needs
        if view[name] is None:
            return SafeString()
        data = json.dumps(view[name], ensure_ascii=False, separators=(",", ":"))
        # Between apostrophes, since escaping its double quotes would double its size.
        quoted = SafeString(escape(data).replace("&quot;", '"'))
        return format_html("<template data-board=\"{}\" data-json='{}'></template>", name, quoted)


def board_data(name: str) -> None:
    PANELS.append(DataPanel(f"data-{name}", "", "board_data", 0, SEATED | {Role.SCREEN}, [name]))
