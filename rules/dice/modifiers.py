"""Reads what is written straight after a die or a group: `kh3`, `!`, `ro1`, `>=8`."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal

from rules.dice.dialects import Dialect
from rules.dice.scanner import Scanner
from rules.dice.tree import Condition, Explosion, Modifiers, Node, Reroll, Selection, Sides
from rules.messages import DiceError, gettext_noop

COMPARISON = "<=|>=|=<|=>|==|[<>=≤≥]"
_SELECTIONS: dict[str, Literal["kh", "kl", "dh", "dl"]] = {
    "k": "kh",
    "kh": "kh",
    "kl": "kl",
    "d": "dl",
    "dl": "dl",
    "dh": "dh",
}


@dataclass
class ModifierReader:
    scanner: Scanner
    read_target: Callable[[], int]
    dialect: Dialect
    sides: Sides | Node | None

    def read(self) -> Modifiers:
        self._found, self._start = Modifiers(), self.scanner.position
        readers = (self._count, self._select, self._reroll, self._explode, self._clamp, self._sort)
        while any(reader() for reader in readers):
            self._start = self.scanner.position
        return self._found

    def _condition(self) -> Condition | None:
        if (number := self.scanner.integer()) is not None:
            return Condition("=", number)
        if not (match := self.scanner.take(f"({COMPARISON}) ?")):
            return None
        sign, target = match[1], self.read_target()
        strict = sign in ("<", ">") and not self._is_roll20s()
        if sign in ("=", "=="):
            return Condition("=", target)
        if sign in ("<", "<=", "=<", "≤"):
            return Condition("<=", target - strict)
        return Condition(">=", target + strict)

    def _is_roll20s(self) -> bool:
        """Pasted from a chat, in a spelling that Foundry lacks. Roll20's > includes its number."""
        spelling = self.scanner.plain[self._start : self.scanner.position]
        if self.dialect is Dialect.FOUNDRY:
            return spelling.startswith(("ro", "!"))
        pasted = self.dialect is not Dialect.PLAIN
        return pasted and not spelling.startswith(("cs", "cf", "df", "rr", "x", "e"))

    def _required_condition(self) -> Condition:
        if not (condition := self._condition()):
            raise self.scanner.unreadable()
        return condition

    def _refuse_if(self, clashes: object) -> None:
        if clashes:
            cause = gettext_noop("“%(text)s” repeats or contradicts an earlier modifier.")
            raise DiceError(
                cause, text=self.scanner.typed[self._start : self.scanner.position].strip()
            )

    def _refuse_if_pasted(self, error: DiceError) -> None:
        """For a spelling that Roll20 and Foundry read differently."""
        if self.dialect is Dialect.CHAT:
            raise error
        if self.dialect is Dialect.INLINE:
            self.scanner.doubt(error)

    def _count(self) -> bool:
        scanner, tally = self.scanner, self._found.tally
        if scanner.take(f"cs| ?(?={COMPARISON})"):
            success = self._required_condition()
            self._refuse_if(tally.counts)
            tally = replace(tally, success=success)
        elif tally.success and scanner.peek("cf"):
            # Roll20 highlights criticals with the pair and still adds the dice up.
            cause = gettext_noop(
                "cs with cf means different things in Roll20 and Foundry. "
                "To take failures from successes, write 5d10>=8f1."
            )
            raise DiceError(cause)
        elif scanner.take("d?f" if tally.success else "cf"):
            failure = self._required_condition()
            self._refuse_if(tally.failure)
            tally = replace(tally, failure=failure)
        else:
            return False
        self._found = replace(self._found, tally=tally)
        return True

    def _select(self) -> bool:
        if not (match := self.scanner.take("k[hl]?|d[hl]|d(?=[0-9])")):
            return False
        amount = self.scanner.integer()
        selection = Selection(_SELECTIONS[match[0]], 1 if amount is None else amount)
        selections = (*self._found.tally.selections, selection)
        # Trimming both ends is the only pair that means the same everywhere.
        kinds = sorted(each.kind for each in selections)
        self._refuse_if(len(kinds) > 1 and kinds != ["dh", "dl"])
        self._found = replace(self._found, tally=replace(self._found.tally, selections=selections))
        return True

    def _reroll(self) -> bool:
        if not (match := self.scanner.take("r[or]?")):
            return False
        kind, earlier = match[0], self._found.reroll
        if kind == "r":
            cause = gettext_noop(
                "r rerolls once in Foundry, and again and again in Roll20. "
                "Write ro for once, or rr to repeat."
            )
            self._refuse_if_pasted(DiceError(cause))
        if self.dialect is Dialect.PLAIN and kind != "rr" and self.scanner.peek("< ?2(?![0-9])"):
            cause = gettext_noop(
                "%(r)s<2 rerolls 1 and 2 in Roll20, and only 1 elsewhere. Write %(r)s<=2 or %(r)s1."
            )
            self.scanner.doubt(DiceError(cause, r=kind))
        once = kind == "ro" or (kind == "r" and self.dialect is Dialect.FOUNDRY)
        condition = self._condition() or Condition("=", 1)
        self._refuse_if(earlier and earlier.once != once)
        conditions = (*earlier.conditions, condition) if earlier else (condition,)
        self._found = replace(self._found, reroll=Reroll(conditions, once))
        return True

    def _explode(self) -> bool:
        if self._x_multiplies():
            return False
        if not (match := self.scanner.take(f"!!?p?o?|xo?|e(?=[0-9]|{COMPARISON})")):
            return False
        kind = match[0]
        explosion = Explosion(self._condition(), "!!" in kind, "p" in kind, "o" in kind)
        self._refuse_if(self._found.explosion)
        self._found = replace(self._found, explosion=explosion)
        return True

    def _x_multiplies(self) -> bool:
        if (face := self.scanner.peek("x([0-9]+)")) and isinstance(self.sides, int):
            if self.dialect is Dialect.FOUNDRY and 1 <= int(face[1]) <= self.sides:
                return False
            if int(face[1]) == self.sides:
                # This is as likely Foundry's explosion as a French product.
                cause = gettext_noop("Write ! to explode on %(sides)s, or *%(sides)s to multiply.")
                self._refuse_if_pasted(DiceError(cause, sides=self.sides))
                if self.dialect is Dialect.INLINE and self.sides not in (10, 100):
                    return False  # Tables count coins in tens and hundreds, not in sixes.
        match = self.scanner.peek("x ?")
        return bool(match and starts_operand(self.scanner, match.end()))

    def _clamp(self) -> bool:
        if not (match := self.scanner.take("min?|max?")):
            return False
        if (bound := self.scanner.integer("-?[0-9]+")) is None:
            raise self.scanner.unreadable()
        low, high = self._found.minimum, self._found.maximum
        if match[0].startswith("mi"):
            self._refuse_if(low is not None or (high is not None and high < bound))
            self._found = replace(self._found, minimum=bound)
        else:
            self._refuse_if(high is not None or (low is not None and low > bound))
            self._found = replace(self._found, maximum=bound)
        return True

    def _sort(self) -> bool:
        # Not before a number: French bots write a threshold (seuil) as `s10`.
        if not (match := self.scanner.take("s[ad]?+(?![0-9])")):
            return False
        self._refuse_if(self._found.sort)
        self._found = replace(self._found, sort="sd" if match[0] == "sd" else "sa")
        return True


def starts_operand(scanner: Scanner, position: int) -> bool:
    """Whether something to multiply or divide by begins at `position`."""
    ahead = scanner.plain[position:]
    openings = (*"0123456789({@", "[[", "floor(", "ceil(", "round(", "abs(", "min(", "max(")
    is_die = ahead[:1] == "d" and ahead[1:2] in tuple("0123456789%")
    return ahead.startswith(openings) or is_die or scanner.find_name(position) is not None
