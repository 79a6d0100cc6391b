"""A passage's HTML for the GM, in which each phrase is a chip that shows its outcome."""

from functools import partial
from typing import TypedDict
from urllib.parse import urlencode

from django.template.loader import render_to_string
from django.utils.html import escape, format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext

from campaign.story.adventures.models import Part
from campaign.story.adventures.names import picture_key
from campaign.story.cast.introducing import is_about_a_person
from campaign.story.playing.links import destination
from campaign.story.playing.passages import Button, Passage
from campaign.story.playing.rolls import terms_of
from campaign.story.steps.reading import Mistake, parse
from campaign.table.icons import icon
from campaign.table.wording import in_language
from rules.adventure import Link, Picture, Roll, Shop, Step, gm_html

ICONS = {
    **dict.fromkeys(("roll", "dice"), "dices"),
    **dict.fromkeys(("foes", "creature"), "swords"),
    **dict.fromkeys(("loot", "item"), "coins"),
    "save": "shield-alert",
    "damage": "heart-crack",
    "shop": "store",
    "table": "table-2",
    "person": "user",
    "scene": "arrow-right",
    "picture": "image",
    "map": "map",
    "sound": "music",
    "unknown": "circle-plus",
}
LONGEST_ON_A_CHIP = 12
LONGEST_NAME = 60
OPENING_MARKS = ("(", "“", "’", "'")  # No line breaks between one and a chip.
# Not a <button>, whose words could not run on to the next line. Its icon keeps to its first word.
CHIP = (
    '<span id="chip-{address}" class="phrase {look}" role="button" tabindex="0"{does}>'
    "<span>{icon}{first}</span>{rest}{note}</span>"
)


class QuickForm(TypedDict):
    """For a chip that needs no choice, and sends it at once."""

    id: str
    action: str
    fields: dict[str, str]
    label: str
    tab: str


def passage_html(passage: Passage, quick: list[QuickForm]) -> SafeString:
    """It adds to `quick` the forms that its chips name."""
    buttons = {each.phrase.start: each for each in passage.buttons}
    html = gm_html(
        passage.block,
        phrase=lambda phrase: (
            _chip(passage, buttons[phrase.start], quick)
            + _to_rehearsal(passage, buttons[phrase.start])
        ),
        picture=partial(_picture, passage),
        secret=_secret,
    )
    return mark_safe(html)


def _chip(passage: Passage, button: Button, quick: list[QuickForm]) -> str:
    phrase, address = button.phrase, button.spot.address
    words, sign, look = phrase.words, ICONS.get(button.spot.kind, ""), ""
    does = {"data-card": address, "aria-haspopup": "dialog"}
    notes, form = [_outcome(button)], f"send-{address}"
    match phrase:
        case Roll():
            sign = ICONS["save"] if phrase.save else sign
            notes.insert(0, terms_of(phrase))
        case Shop():
            notes.insert(0, gettext("open the shop"))
        case Link():
            leads = destination(phrase, passage.part)
            if leads.kind == "nowhere":
                return escape(words or leads.name)
            sign, look = ICONS[leads.kind], "unsure" if leads.kind == "unknown" else "link"
            words = words or leads.name
            if leads.person:
                does = {"data-popup": f"part/person?id={leads.person.pk}"}
            elif leads.file and leads.file.part and _is_a_newcomer(leads.file.part, leads.name):
                sent = {"name": leads.name, "passage": str(leads.file.part.pk)}
                label = gettext("Add to the cast")
                quick.append(
                    QuickForm(id=form, action="add_person", fields=sent, label=label, tab="")
                )
                card = "part/person?" + urlencode({"name": leads.name, "part": sent["passage"]})
                sign, does = "user-plus", {"data-sends": form, "data-popup": card, "title": label}
            elif leads.file and leads.file.part:
                does = {"data-open-part": str(leads.file.part.pk)}
        case Step():
            step = parse(phrase.text)
            if isinstance(step, Mistake):
                sign, look = "triangle-alert", "mistaken"
            else:
                sign, words = step.icon, phrase.label or step.label
                if not (step.asks_who or button.uses):
                    sent = {"button": str(button.spot), "step": phrase.text}
                    quick.append(
                        QuickForm(
                            id=form, action="play_step", fields=sent, label=words, tab=step.tab
                        )
                    )
                    does = {"data-sends": form, "title": step.label}
    if button.uses:
        sign, look = "hourglass" if button.awaited else "check", "done"
    if passage.part.source.endswith(OPENING_MARKS, 0, phrase.start):
        look += " tied"
    first, space, rest = words.partition(" ")
    note = " · ".join(filter(None, notes))
    return format_html(
        CHIP,
        address=address,
        look=look,
        does=format_html_join("", ' {}="{}"', does.items()),
        icon=icon(sign),
        first=first,
        rest=space + rest,
        note=note and format_html("\u00a0<small>{}</small>", note),
    )


def _to_rehearsal(passage: Passage, button: Button) -> SafeString:
    """After the last foes of a sentence, or a step that starts a fight."""
    if isinstance(button.phrase, Step):
        step = parse(button.phrase.text)
        has_one = not isinstance(step, Mistake) and step.starts_a_fight
    else:
        has_one = button.spot.kind == "foes" and passage.in_the_sentence_of(button)[-1] is button
    if not has_one:
        return SafeString()
    return format_html(
        '<button type="button" class="to-rehearsal" data-card="{0}-rehearse" title="{1}"'
        ' aria-label="{1}" aria-haspopup="dialog">{2}</button>',
        button.spot.address,
        gettext("Rehearse this fight"),
        icon("flask-conical"),
    )


def _is_a_newcomer(part: Part, name: str) -> bool:
    return len(name) <= LONGEST_NAME and is_about_a_person(part)


def _outcome(button: Button) -> str:
    if answers := button.answers:
        counts = {"passed": sum(answers.values()), "asked": len({*answers, *button.awaited})}
        return gettext("{passed} of {asked}").format(**counts)
    result = _result(button)
    return f"=\u00a0{result}" if result and _is_brief(button) else ""


def _result(button: Button) -> str:
    return in_language(button.uses[-1].result) if button.uses else ""


def _is_brief(button: Button) -> bool:
    return button.spot.kind in ("dice", "damage") and len(_result(button)) <= LONGEST_ON_A_CHIP


def long_outcomes(passage: Passage) -> list[str]:
    """Those that go under the passage, such as the row that was drawn."""
    results = (_result(each) for each in passage.buttons if not _is_brief(each))
    return list(dict.fromkeys(filter(None, results)))


def _picture(passage: Passage, picture: Picture) -> str:
    if key := picture_key(picture.target, passage.part):
        return format_html('<img src="picture/{}?small" alt="{}">', key, picture.caption)
    place = {"adventure_id": str(passage.part.adventure_id), "target": picture.target}
    return render_to_string("story/adventures/missing_picture.html", place).strip()


def _secret(html: str, tag: str) -> str:
    look = "secret-box" if tag == "div" else "hidden-part"
    markup = '<{0} class="{1}"><small class="label">{2}</small> {3}</{0}>'
    return format_html(markup, tag, look, gettext("Secret"), mark_safe(html)) if html else ""
