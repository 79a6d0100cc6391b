"""Examples of changing the kit, for the test of every action."""

import json

SALT = {"key": "salted", "name": "Salted"}
KIT = {"format": "veillee-pack", "version": 2, "name": "Salt", "statuses": [SALT]}
KIT["kit"] = {"base": "grim", "options": {"core": "2d10", "travel": False}, "levels": [10, 30]}

EXAMPLES = {
    "change_kit": [lambda t: (t.gm, {"kit": "fantasy"})],
    "import_kit": [lambda t: (t.gm, {"text": json.dumps(KIT)})],
    "set_thresholds": [lambda t: (t.gm, {"levels": "100; 250"})],
}
READ_ARCHIVED_ROWS = {"change_kit"}
