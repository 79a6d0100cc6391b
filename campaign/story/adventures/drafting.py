"""How a text that is still in the editor will read."""

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from campaign.story.adventures.models import Part
from campaign.story.adventures.names import library_keys, picture_key
from campaign.story.steps.conditions import conditions_in
from campaign.story.steps.reading import Mistake, parse
from campaign.table.hiding import hidden_part
from rules.adventure import Block, Known, Link, Phrase, Picture, Step, cut, gm_html, survey

FRAMES = {"heading": "heading", "aloud": "read-aloud", "item": "bulleted"}


def draft_html(text: str, part: Part | None) -> SafeString:
    """As the column will show it, with buttons that do nothing yet."""

    def picture(each: Picture) -> str:
        key = picture_key(each.target, part)
        if key is None:
            return format_html('<span class="chip">{}</span>', _("Missing picture"))
        return format_html('<img src="picture/{}?small" alt="{}">', key, each.caption)

    def phrase(each: Phrase) -> str:
        look, words = "link" if isinstance(each, Link) else "", each.words
        if isinstance(each, Step) and not conditions_in(each.text):
            step = parse(each.text)
            look, words = (
                ("bad", words) if isinstance(step, Mistake) else ("", each.label or step.label)
            )
        return format_html('<span class="phrase {}">{}</span>', look, words)

    def secret(html: str, tag: str) -> str:
        return hidden_part(mark_safe(html), tag)

    def drawn(block: Block) -> tuple[str, str, SafeString]:
        html = gm_html(block, phrase=phrase, picture=picture, secret=secret)
        return FRAMES.get(block.kind, "aside" * block.aside), block.marker, mark_safe(html)

    known = Known(library_keys("creatures"), library_keys("items"))
    blocks = (block for section in survey(cut(text), known).blocks for block in section)
    return format_html_join("", '<div class="{}" data-marker="{}">{}</div>', map(drawn, blocks))
