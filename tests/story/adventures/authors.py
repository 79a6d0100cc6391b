"""A GM who imports, edits and downloads adventures over HTTP, as their page does."""

import json
from io import BytesIO
from types import SimpleNamespace
from uuid import uuid4
from zipfile import ZIP_DEFLATED, ZipFile

from campaign.story.adventures.blocks import blocks_of
from campaign.story.adventures.models import Adventure, Part
from campaign.story.adventures.outline import notes_of, outline
from tests.cast import soup


def zipped(files):
    output = BytesIO()
    with ZipFile(output, "w", ZIP_DEFLATED) as archive:
        for path, content in files.items():
            archive.writestr(path, content)
    return output.getvalue()


def unzipped(data):
    with ZipFile(BytesIO(data)) as archive:
        return {path: archive.read(path) for path in archive.namelist()}


class Author:
    def __init__(self, table, gm=None):
        self.gm = gm or table.gm
        self.adventure = None

    def pastes(self, text, **fields):
        return self._imported(self.gm.does("import_adventure", text=text, **fields))

    def sends(self, files):
        """The fields that then name them."""
        contents = [each.encode() if isinstance(each, str) else each for each in files.values()]
        whole, key = b"".join(contents), uuid4().hex
        address = f"{self.gm.home}adventure/upload/{key}?offset=0&size={len(whole)}"
        assert self.gm.client.post(address, whole, "application/octet-stream").status_code == 200
        listing = list(zip(files, map(len, contents), strict=True))
        return {"upload": key, "listing": json.dumps(listing)}

    def drops(self, files, **fields):
        return self._imported(self.gm.does("import_adventure", **self.sends(files), **fields))

    def is_refused(self, files):
        return self.gm.is_refused("import_adventure", **self.sends(files))

    def previews(self, files, **fields):
        address = f"{self.gm.home}adventure/preview"
        answer = self.gm.client.post(address, self.sends(files) | fields).json()
        assert "error" not in answer, answer
        return soup(answer["html"])

    def _imported(self, answer):
        self.adventure = next(it["adventure"] for it in answer["entries"] if "adventure" in it)
        return answer

    def opens(self, title=None, **query):
        """The editor's fields, as it would send them."""
        query |= {"part": self.scene(title).id} if title else {}
        form = soup(self.gm.get("part/scene-editor", **query))
        hidden = {each["name"]: each.get("value", "") for each in form.select("[type=hidden]")}
        text = form.textarea.text.removeprefix("\n")
        return hidden | {"parts": hidden["parts"].split(), "text": text}

    def saves(self, opened, old, new):
        assert old in opened["text"]
        return self.gm.does("save_scene", **opened | {"text": opened["text"].replace(old, new)})

    def edits(self, title, old, new):
        return self.saves(self.opens(title), old, new)

    def downloads(self, what):
        response = self.gm.client.get(f"{self.gm.home}adventure/{self.adventure}/{what}")
        assert response.status_code == 200, response.content
        return response.content

    @property
    def scenes(self):
        with self.gm.looking():
            scenes = outline(Adventure.find(self.adventure)).scenes
            return [SimpleNamespace(id=it.id, title=it.title, depth=it.depth) for it in scenes]

    @property
    def titles(self):
        return [scene.title for scene in self.scenes]

    def scene(self, title):
        return next(scene for scene in self.scenes if scene.title == title)

    @property
    def notes(self):
        with self.gm.looking():
            return dict(notes_of(Adventure.find(self.adventure)))

    @property
    def text(self):
        return "".join(self.notes.values())

    def block(self, words):
        """The one that holds these words."""
        with self.gm.looking():
            blocks = (each for part in Part.where() for each in blocks_of(part))
            (found,) = (each for each in blocks if words in each.block.all_text)
            return found
