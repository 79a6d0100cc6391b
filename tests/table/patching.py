"""Applies a frame's HTML to a page's, as htmx and static/js/table/opened.js do."""

import re

PARTIAL = re.compile(
    r'<hx-partial hx-target="#(\S+)" hx-swap="(\w+)">(.*?)</hx-partial>', re.DOTALL
)
KEPT = re.compile(r"<!--keep (\S+) (\d+)-->")


class Markup:
    def __init__(self, text=""):
        self.text = text

    @classmethod
    def of_panels(cls, seat):
        from campaign.table.panels import panels_of  # The fault run has no Django.

        return cls("".join(f'<div id="panel-{each.name}"></div>' for each in panels_of(seat)))

    def apply(self, partials):
        for element, style, html in PARTIAL.findall(self._with_kept_rows(partials)):
            start, end = self._inner(element) if style == "innerMorph" else self._outer(element)
            self.text = self.text[:start] + html + self.text[end:]

    def fill(self, html):
        """For a fragment: all of its content, or some of its pieces."""
        if html.startswith("<hx-partial"):
            self.apply(html)
        else:
            self.text = self._with_kept_rows(html)
        return self

    def inside(self, element):
        return self.text[slice(*self._inner(element))]

    def _with_kept_rows(self, html):
        def kept(found):
            start, end = self._outer(found[1])
            for _row in range(int(found[2]) - 1):
                end = self._end(end)
            return self.text[start:end]

        return KEPT.sub(kept, html)

    def _outer(self, element):
        assert self.text.count(f' id="{element}"') == 1, element
        start = self.text.rindex("<", 0, self.text.index(f' id="{element}"'))
        return start, self._end(start)

    def _inner(self, element):
        start, end = self._outer(element)
        return self.text.index(">", start) + 1, self.text.rindex("<", 0, end)

    def _end(self, start):
        name, depth = re.compile(r"<(\w+)").match(self.text, start)[1], 0
        for tag in re.compile(rf"<(/?){name}\b[^>]*>").finditer(self.text, start):
            depth += -1 if tag[1] else 1
            if not depth:
                return tag.end()
        raise AssertionError(f"<{name}> is never closed")
