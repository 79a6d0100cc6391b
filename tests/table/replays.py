"""Checks that moves can be played again, without storing anything."""

from campaign.table import moves
from campaign.table.moves import Line
from campaign.table.past.applying import new_rewrite
from campaign.table.past.replaying import OwedDice
from campaign.table.past.retelling import Retelling
from campaign.table.past.rewriting import Plan, Rewriter


def expect_a_replay_to_change_nothing(table, after):
    """Each move since that entry is played again: same rows, same entries, and no new die."""
    with table.reading():
        line = Line.of(moves.rewrites_after(after).values())
        places = [each.place for each in line.moves(after) if not each.stays]
        plan = Plan(line, line, places)
        outcome = Rewriter(plan, new_rewrite("undo", places), OwedDice(NoDice())).run()
        wrong = outcome.failures, outcome.divergence.cells, outcome.born
        assert not any(wrong), wrong
        assert list(outcome.told) == places
        retelling = Retelling(outcome, {})
        retelling.compare((), 0)
        wrong = [(each.kind, each.facts) for each in (*retelling.struck, *retelling.retold)]
        assert not wrong, wrong


class NoDice:
    def roll(self, count, sides, purpose):
        raise AssertionError(f"A die was thrown again: {purpose}")


def as_a_browser_posts(form):
    fields = []
    for control in form.select("input[name], select[name], textarea[name]"):
        if control.name == "select":
            chosen = control.select_one("[selected]") or control.option
            fields.append((control["name"], chosen["value"]))
        elif control.get("type") not in ("checkbox", "radio") or control.has_attr("checked"):
            ticked = "on" if control.get("type") == "checkbox" else control.text.strip()
            fields.append((control["name"], control.get("value", ticked)))
    return {name: [value for key, value in fields if key == name] for name, _value in fields}
