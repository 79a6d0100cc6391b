"""Short ways to play, to change the past as the GM's page does, and to read what came of it."""

from campaign.table.models import Entry
from tests.cast import soup
from tests.table.replays import as_a_browser_posts


def seq(answer):
    return answer["entries"][0]["seq"]


def lose(table, amount, name="Maëlle"):
    return seq(table.gm.does("adjust_hp", creature=table.id(name), amount=amount, way="lose"))


def blow(table, victim, damage, **fields):
    """A trap of power 0 on 2d10 does its dice less 10, less its target's defence."""
    faces = [10, damage, *fields.pop("more", ())]
    return seq(
        table.gm.does("spring_trap", target=table.id(victim), power=0, faces=faces, **fields)
    )


def give(table, owner, name, quantity):
    table.gm.does("add_item", creature=table.id(owner), name=name, quantity=quantity)
    return stack(table, owner, name)


def stack(table, owner, name):
    return str(next(each.pk for each in table.creature(owner).gear if each.name == name))


def held(table, name, *owners):
    gear = (table.creature(owner).gear for owner in owners)
    return [sum(each.quantity for each in items if each.name == name) for items in gear]


def as_the_first_release_stored(table):
    """Its entries keep their changes, and not the action that made them."""
    Entry.objects.filter(campaign=table.campaign).update(recording="")


def posts(table, action, **fields):
    return table.gm.client.post(f"{table.gm.home}act/{action}", fields).json()


class Preview:
    def __init__(self, table, action, **fields):
        self.table, self.action = table, action
        self._show(posts(table, action, preview="true", **fields))

    def _show(self, answer):
        self.page = soup(answer["preview"])
        self.lines = [each.text for each in self.page.select(".changed li")]
        self.failures = [
            each.get_text(" ", strip=True) for each in self.page.select(".failures li")
        ]

    def keep(self, *numbers):
        for number in numbers:
            self.page.select("[name=keep]")[number]["checked"] = ""
        self._show(posts(self.table, self.action, **as_a_browser_posts(self.page.form)))

    def confirm(self):
        """False if it is answered with another preview."""
        seen = self.page.select_one("[name=seen]")["value"]
        answer = posts(self.table, self.action, seen=seen, **as_a_browser_posts(self.page.form))
        if "preview" in answer:
            self._show(answer)
        assert "preview" in answer or "error" not in answer, answer
        return "preview" not in answer


def feed(person):
    """The cards of its page, oldest first."""
    cards = soup(person.get("history")).select(".entry")
    return sorted(cards, key=lambda card: int(card["data-seq"]))


def cards_after(person, after):
    cards = (each for each in feed(person) if int(each["data-seq"]) > after)
    return [each.get_text(" ", strip=True) for each in cards]
