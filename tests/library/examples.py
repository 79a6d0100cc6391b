"""Examples of writing in the library, for the test of every action."""

import json

SECRET = {"key": "canary", "name": "Canary pox", "symptoms": "Canary spots"}


def removing(t):
    t.gm.does("save_content", kind="diseases", data=json.dumps(SECRET))
    return t.gm, {"kind": "diseases", "key": "canary"}


EXAMPLES = {
    "remove_content": [removing],
    "save_content": [lambda t: (t.gm, {"kind": "diseases", "data": json.dumps(SECRET)})],
}
