"""Refusals for formulas that read well, but never end or would not do what their writer meant."""

from rules.dice.notation import write
from rules.dice.tree import Condition, Dice, Group, Node, Sides, faces_of, summed, unlabelled, walk
from rules.messages import DiceError, gettext_noop


def check_dice(dice: Dice) -> None:
    if isinstance(dice.sides, Node):
        return  # not known until rolled
    check_ends(dice, dice.sides)
    modifiers = dice.modifiers
    success = modifiers.tally.success
    if not success or dice.count == 1 or (modifiers.explosion and modifiers.explosion.compound):
        return
    faces = faces_of(dice.sides)
    highest = max(faces[-1], modifiers.clamp(faces[-1]))
    if success.target > highest:
        cause = gettext_noop(
            "“%(text)s” compares each die, not their total, and no die reaches %(target)s."
        )
        raise DiceError(cause, text=write(dice), target=success.target)


def check_ends(dice: Dice, sides: Sides) -> None:
    faces, reroll, explosion = faces_of(sides), dice.modifiers.reroll, dice.modifiers.explosion
    endless = list(reroll.conditions) if reroll and not reroll.once else []
    if endless and _cover(endless, faces):
        cause = gettext_noop("“%(text)s” would never end: every face is rerolled.")
        raise DiceError(cause, text=write(dice))
    if explosion and not explosion.once:
        endless.append(explosion.condition or Condition("=", faces[-1]))
        if _cover(endless, faces):
            cause = gettext_noop("“%(text)s” would never end: every face explodes.")
            raise DiceError(cause, text=write(dice))


def _cover(conditions: list[Condition], faces: range) -> bool:
    # The first face to escape is the lowest, or follows a target: no need to try a million.
    candidates = [faces[0], *(condition.target + 1 for condition in conditions)]
    return all(any(c.holds(face) for c in conditions) for face in candidates if face in faces)


def check_group(group: Group) -> None:
    if len(group.operands) > 1 or not (group.tally.selections or group.tally.counts):
        return
    counts = [node.count for node in walk(group) if isinstance(node, Dice)]
    if counts not in ([], [1]):
        # Roll20 then looks at each die, and Foundry at their total.
        cause = gettext_noop(
            "“%(text)s” could apply to each die or to their total. "
            "Separate the rolls with commas, or put the modifier on the dice."
        )
        raise DiceError(cause, text=write(group))


def keeps_one(dice: Dice) -> bool:
    modifiers = dice.modifiers
    if not isinstance(dice.count, int) or modifiers.explosion:
        return False
    return len(modifiers.tally.window(dice.count)) == 1


def adds_to_a_verdict(root: Node) -> bool:
    """As in `1d20cs>=19 + 5`, which can only come to 5 or 6."""
    for node in walk(root):
        terms = [unlabelled(term) for term in summed(node)]
        lone = any(isinstance(it, Dice) and _counts(it) and keeps_one(it) for it in terms)
        if lone and not all(any(map(_counts, walk(each))) for each in terms):
            return True
    return False


def _counts(node: Node) -> bool:
    return isinstance(node, Dice) and node.modifiers.tally.counts


def marked_critical() -> DiceError:
    cause = gettext_noop(
        "cs and cf count successes here, and do not mark criticals. "
        "Write 1d20+5 for a total, or 5d10>=8 to count."
    )
    return DiceError(cause)


def compared_total() -> DiceError:
    cause = gettext_noop(
        "A total cannot be compared. Roll it on its own, "
        "or count successes die by die, as in 5d10>=8."
    )
    return DiceError(cause)
