"""Every button of an adventure is pressed. Nothing that was not shown may reach a player."""

import html
import json
import re
from functools import cache
from pathlib import Path

import pytest
from django.conf import settings

from campaign.story.notebook.models import Page
from campaign.table.searching import folded
from tests.cast import picture
from tests.combat.playing import prompts
from tests.story.playing.column import Column, button_in, sent_by

VALBRUME = Path(__file__).parents[1] / "adventures" / "valbrume.md"
SAMPLES = Path(__file__).parents[4] / "shared" / "data" / "adventures"
PHRASE = 4  # Words.
MOST_PUBLIC = "[value=all][name=audience], [name=shown], button[name=checks], .main:not([type])"
PICTURES = """
## Annexe interdite

Rien à voir ici.

![[traitre-demasque.png]]

![Le plan secret](plan-cache.png)
"""
NEVER_SENT = (
    "lanterne de Grishka",
    "coupable",
    "Aldric",
    "Faux.",
    "Rumeur",
    "La crypte",
    "Valbrume.md",
)


def words_in(text):
    return re.findall(r"[^\W_]+", folded(text))


def phrases_in(text):
    lines = map(words_in, text.splitlines())
    return {" ".join(it[at : at + PHRASE]) for it in lines for at in range(len(it) - PHRASE + 1)}


def as_words(*texts):
    """Markup, JSON and line breaks may not hide a phrase from the search."""
    text = html.unescape("\n".join(texts).replace("\\n", " "))
    return f" {' '.join(words_in(text))} {' '.join(words_in(re.sub('<[^<>]*>', ' ', text)))} "


@cache
def the_product_s_own_words():
    catalog = settings.BASE_DIR / "locale" / "fr" / "LC_MESSAGES" / "django.po"
    return as_words(catalog.read_text(encoding="utf-8"))


class Game:
    """Ilan and the screen watch. `given` is all that the GM chose to let them have."""

    def __init__(self, table):
        self.table, self.column = table, Column(table)
        self.watchers = [(each, each.cursor()) for each in (table.ilan, table.screen)]
        self.given = [each.everything() for each, _cursor in self.watchers]
        self.received, self.presses = [], 0

    def watch(self):
        frames = [person.next_frame(cursor) for person, cursor in self.watchers]
        self.received.append(json.dumps(frames, ensure_ascii=False))

    def play(self):
        scenes = self.column.scenes
        for number, scene in enumerate(scenes, start=1):
            self.column.part = scene.id
            page = self.column.page
            answers = [answer for chip in page.select(".phrase") if (answer := self.press(chip))]
            if number % 4 == 3 or number in (1, len(scenes)):
                self.show_some(page)
            if answers:
                self.watch()
                self.move_on()
                self.table.gm.tries("undo", entry=answers[-1]["seq"])
            self.presses += len(answers)

    def press(self, chip):
        if chip.has_attr("data-sends"):
            return self.send(
                *sent_by(chip, chip.find_parent(class_="block").find(id=chip["data-sends"]))
            )
        card = chip.has_attr("data-card") and self.column.card_of(chip)
        if not (card and card.form):
            return None
        action, fields = sent_by(card.select_one(MOST_PUBLIC) or card.form.select("button")[-1])
        if action == "deal_damage":
            fields["creatures"] = [self.table.id("Ilan")]
        names = (*fields.get("foes", ()), *fields.get("items", ()), *fields.get("checks", ()))
        self.given += [*names, *fields.get("formula", ())]
        return self.send(action, fields)

    def send(self, action, fields):
        answer = self.table.gm.does(action, **fields)
        self.given += [it["text"] for it in answer["entries"] if it["kind"] == "draw_shown"]
        return answer

    def show_some(self, page):
        """What is read aloud, or else the first passage, goes to all; the last to Maëlle alone."""
        eyes = page.select(".block:not(.of-heading) > .eye")
        if aloud := page.select_one(".read-aloud .offers"):
            self.column.taps(aloud.button)
        elif eyes[1:]:
            self.column.taps(button_in(self.column.card_of(eyes[0]), "Show to all"))
        for eye in eyes[-1:]:
            action, fields = sent_by(button_in(self.column.card_of(eye), "ticked"))
            self.table.gm.does(action, **fields, creatures=[self.table.id("Maëlle")])

    def move_on(self):
        gm = self.table.gm
        if waiting := [each["id"] for each in prompts(gm) if each["kind"] != "proposal"]:
            gm.does("answer_for_all", prompts=waiting)
        if gm.tries("end_fight").status_code == 200:
            gm.tries("leave_enemies")

    def all_that_was_received(self):
        self.watch()
        ilan, shown = self.table.ilan, Page.objects.filter(everyone=True)
        assert shown
        self.given += [*shown.values_list("text", flat=True)]
        exports = ("recap", "recap.md", "journal.md", "journal.csv")
        files = [ilan.client.get(ilan.home + name).getvalue().decode() for name in exports]
        return [*self.received, *files, *(each.everything() for each, _cursor in self.watchers)]


def files_of(sample):
    if sample == VALBRUME:
        pictures = {"traitre-demasque.png": picture(), "plan-cache.png": picture(colour="red")}
        return {"Valbrume.md": sample.read_text(encoding="utf-8") + PICTURES, **pictures}
    if not sample.exists():
        pytest.skip("The samples are not beside this clone")
    paths = sorted(sample.rglob("*.md")) if sample.is_dir() else [sample]
    return {str(it.relative_to(SAMPLES)): it.read_text(encoding="utf-8") for it in paths}


@pytest.mark.sweep
@pytest.mark.parametrize(
    "sample", [VALBRUME, *(sorted(SAMPLES.glob("*")) or [SAMPLES])], ids=lambda path: path.stem
)
def test_nothing_unshown_reaches_a_player_or_the_screen(table, sample):
    files, game = files_of(sample), Game(table)
    game.column.drops(files)
    game.play()
    received = game.all_that_was_received()

    text = "\n".join(each for each in files.values() if isinstance(each, str))
    titles = re.findall(r"(?m)^[> ]*#+ (.+)", text)
    names = [Path(each).stem for each in (*files, *re.findall(r"[\w-]+\.(?:png|jpg|webp)", text))]
    secrets = phrases_in(text) | {" ".join(words_in(each)) for each in (*titles, *names)}
    given = as_words(*game.given) + the_product_s_own_words()
    unshown = {it for it in secrets if re.search("[a-z]{3}", it) and f" {it} " not in given}
    seen, listed = as_words(*received), words_in(as_words(*received))
    runs = {" ".join(listed[at : at + PHRASE]) for at in range(len(listed))}
    is_seen = lambda it: it in runs if it.count(" ") == PHRASE - 1 else f" {it} " in seen  # noqa: E731
    assert len(unshown) > 50
    assert sorted(filter(is_seen, unshown)) == []

    hidden_titles = [each for each in titles if " ".join(words_in(each)) in unshown]
    assert [
        title for title in hidden_titles[:5] if table.ilan.finds(title) and " " not in title
    ] == []
    if sample == VALBRUME:
        expect_valbrume_s_secrets(table, game, "\n".join(received))


def expect_valbrume_s_secrets(table, game, received):
    """These are listed by hand, so a reader that took a secret for prose would not pass."""
    assert game.presses >= 10
    assert "Toutes les portes sont closes" in received
    assert [each for each in NEVER_SENT if each in received] == []
    assert (bool(table.ilan.finds("portes closes")), table.ilan.finds("lanterne")) == (True, [])
    hers = next(each for each in Page.objects.all() if "picture-" in each.text)
    keys = [each["src"][8:18] for each in game.column.page.select("img")]
    addresses = [*(f"picture/{key}" for key in keys), *(f"shown/{hers.pk}/{key}" for key in keys)]
    assert not any(key in received for key in keys)

    def opened_by(person):
        return [it for it in addresses if person.client.get(person.home + it).status_code == 200]

    assert opened_by(table.maelle) == addresses[-1:]
    assert opened_by(table.ilan) == opened_by(table.screen) == []
