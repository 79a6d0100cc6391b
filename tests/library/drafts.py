"""The editor as a browser uses it: read the form, change some fields, send them all."""

import json

from tests.cast import soup


class Editor:
    def __init__(self, person, shelf, key="", language="en"):
        self.person, self.language = person, language
        self.fields = {":shelf": shelf, ":key": key}
        self.send()

    def send(self, do=None, **changed):
        """Underscores in pairs stand for the dots of a path."""
        self.fields |= {name.replace("__", "."): value for name, value in changed.items()}
        response = self.person.client.post(
            self.person.home + "draft",
            json.dumps(self.fields | ({"do": do} if do else {})),
            content_type="application/json",
            headers={"Accept-Language": self.language},
        )
        self.answer = response.json()
        if self.answer["form"]:
            self.page = soup(self.answer["form"])
            controls = self.page.select("#draft [name]:not([type=radio]:not([checked]))")
            self.fields = {each["name"]: _value(each) for each in controls}
        return self

    @property
    def mistakes(self):
        return {each["path"]: each["cause"] for each in self.answer["mistakes"]}

    @property
    def preview(self):
        return soup(self.answer["preview"]).get_text(" ", strip=True).replace("\u00a0", " ")

    @property
    def to_save(self):
        self.send()
        return {
            "kind": self.answer["kind"],
            "data": self.answer["data"],
            "was": self.fields[":was"],
        }

    def save(self):
        return self.person.does("save_content", **self.to_save)


def _value(control):
    if control.name == "select":
        return (control.select_one("[selected]") or control.option)["value"]
    if control.name == "textarea":
        return control.text.removeprefix("\n")
    if control.get("type") == "checkbox":
        return str(control.has_attr("checked")).lower()
    return control["value"]


def save(table, kind, /, **entry):
    return table.gm.does("save_content", kind=kind, data=json.dumps(entry))
