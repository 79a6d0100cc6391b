"""Checks and saves, however they are worded. The letters are those of `roll_words`."""

import re
from collections.abc import Iterator
from dataclasses import replace

from rules.adventure import roll_cues as cues
from rules.adventure.phrases import Check, Roll
from rules.adventure.plain import Prose
from rules.adventure.roll_words import HINT, Word, words_in
from rules.adventure.skills import ABILITIES, DANGERS, IN_CAPITALS, SAVES, SKILLS
from rules.packs.base import Ability

_ASIDE = r"\([xX]{1,3}\)"
_ITS_SKILLS = rf"\(S(?:[o,]{{1,2}}f?[SxX]){{0,4}}(?:{_ASIDE})?\)"
_ONE = rf"(?:A(?:{_ITS_SKILLS}|\(V\)|{_ASIDE}|[:+]?S)?|S(?:\([AS]\)|{_ASIDE})?)"
_OWN_DIFFICULTY = r"[CV]?[(:]?D(?![AS])"
_LIST = rf"{_ONE}(?:[CV]?(?:,?o|,)g{{0,2}}(?:[CV]f|f)?(?>{_ONE})(?!{_OWN_DIFFICULTY})){{0,5}}"
# In "Insight or Perception DC 13", the difficulty is that of both.
_LIST_BEFORE = rf"{_ONE}(?:(?:,{_ONE}){{0,4}}[CV]?,?og{{0,2}}(?:[CV]f|f)?{_ONE}){{0,4}}"
_NOUN = "[CVRcv]"
_ASKED = rf"{_NOUN}g{{0,2}}[f:(]?"
_THEN_DIFFICULTY = (
    rf"(?:\(g\)|[gf,:]){{0,4}}(?:\(g?D(?:\)|(?=.))|D)(?!g?(?>{_ONE})(?![CV]?[(:,]?D))"
)
ROLL = re.compile(
    rf"""(?=[ASDCVRcvn(])(?:
      (?P<first>(?:{_NOUN}[gf]{{0,2}})?(?:\(D\)|D):?g?(?:{_NOUN}[f:]|f|\((?=[AS]))?{_LIST}(?:g?{_NOUN})?)
    | (?P<last>(?:{_ASKED})?{_LIST_BEFORE}\)?(?:g?{_NOUN})?{_THEN_DIFFICULTY}(?:[CV]|\(V\))?)
    | (?P<unknown>DX{{1,3}}S?C|DX(?=[xo)])|CfX{{1,2}}(?:\(D\)|,?D))
    | (?P<danger>Vg[xX]{{1,2}})
    | (?P<open>[CVR]g?f?{_LIST}|{_LIST}[CVR])(?P<number>g?\(n\+?\)|[fg:]?n(?=[.,:)+o]|$))?
    | (?P<scored>S(?:\(n\)|n\+|g?n(?![+n]))|n\+S[CR])
    | (?P<bare>(?:[CV][gf]{{0,2}})?(?:\(D\)|D)[CV]?)
    )""",
    re.VERBOSE,
)
SUBJECT = re.compile(_ONE)
LOOK_AROUND = 40  # In words.


def rolls_in(prose: Prose, above: Roll | None = None) -> list[Roll]:
    """Their places are indexes of the prose. `above` is a roll that a list of results follows."""
    if not HINT.search(prose.text):
        return []
    return _Finder(prose, above).rolls()


class _Finder:
    def __init__(self, prose: Prose, above: Roll | None) -> None:
        self.prose, self.above = prose, above
        self.letters, self.words = words_in(prose)
        self.found: list[Roll] = []

    def rolls(self) -> list[Roll]:
        at = 0
        while match := ROLL.search(self.letters, at):
            roll = self._roll(match)
            # What was refused for want of a number may hide the start of a roll that has one.
            at = match.start() + 1 if roll is None and match["danger"] else match.end()
            if roll and not self._names_those_before(roll):
                self.found.append(roll)
        return self.found

    def _names_those_before(self, roll: Roll) -> bool:
        """As in "a DC 18 (or DC 12 by day) Perception check"."""
        if roll.difficulty is not None:
            return False
        sentence = roll.start - len(self.prose.before(roll.start, 80))
        last = range(max(0, len(self.found) - 2), len(self.found))
        bare = [at for at in last if _is_bare(self.found[at]) and self.found[at].start >= sentence]
        for at in bare:
            self.found[at] = _like(self.found[at], roll)
        return bool(bare)

    def _roll(self, match: re.Match[str]) -> Roll | None:
        first, last = match.span()
        letters, words = match[0], self.words[first:last]
        if letters.count("(") > letters.count(")") and self.letters[last : last + 1] == ")":
            words = self.words[first : last + 1]
        elif letters.endswith(")") and "(" not in letters:
            words = words[:-1]
        start, end = words[0].start, words[-1].end
        stated = words[letters.index("D")] if "D" in letters else None
        if match["number"] or match["scored"]:
            stated = words[letters.rindex("n")]
            if match["scored"] and not self._is_a_score_to_reach(letters, words, stated):
                return None
            if not 5 <= stated.number <= 35:
                stated, end = None, self.words[match.end("open") - 1].end
        checks = self._checks(first, last)
        save = "v" in letters.lower() or any(word.text in SAVES for word in words)
        if stated and not set(letters) & set("CcS"):
            save |= bool(cues.AS_A_SAVE.match(self.prose.text, end))
        if self._is_passive(first, last) or (not stated and self._is_only_named(match, checks)):
            return None
        if stated and self._is_of_a_spell(stated):
            return None
        if match["unknown"] == "DX" and not self._is_a_skill(first):
            words, end = words[:1], words[0].end
        elif match["unknown"]:
            named = [w for w, letter in zip(words, letters, strict=False) if letter in "XS"]
            name = self.prose.words(named[0].start, named[-1].end)
            checks = [Check(checks[0].ability if checks else None, name)]
        elif match["danger"]:
            danger = next((word for word in words[2:] if word.text in DANGERS), None)
            if not danger or words[1].text not in cues.AGAINST or words[2].text == "ses":
                return None
            checks, end = [Check(DANGERS[danger.text])], danger.end
        roll = Roll(
            start=start,
            end=end,
            words=self.prose.words(start, end),
            difficulty=stated.number if stated else None,
            save=save,
        )
        if stated and (match["bare"] or len(words) == 1):
            return self._completed(roll, stated, first, last)
        return _with(roll, checks)

    def _checks(self, first: int, last: int) -> list[Check]:
        subjects = SUBJECT.finditer(self.letters, first, last)
        return list(dict.fromkeys(check for each in subjects for check in self._subject(each)))

    def _subject(self, subject: re.Match[str]) -> Iterator[Check]:
        words = list(zip(subject[0], self.words[subject.start() : subject.end()], strict=True))
        ability = next((_ability(word) for letter, word in words if letter == "A"), None)
        skills = [word for letter, word in words if letter == "S"]
        for word in skills[-1:] if subject[0] == "S(S)" else skills:  # "Knowledge (religion)"
            yield Check(
                ability or SKILLS[word.text].ability, self.prose.words(word.start, word.end)
            )
        if not skills:
            yield Check(ability, "Perception" if words[0][1].text == "per" else None)

    def _is_passive(self, first: int, last: int) -> bool:
        """A passive score is compared, and not rolled."""
        before, after = self.letters[max(0, first - 1) : first], self.letters[last : last + 2]
        is_scored = after.startswith("P") and not self.letters[first:last].endswith(("C", ")"))
        return before == "P" or is_scored or (after == "PS" and self.letters[last - 1] == "D")

    def _has_capital(self, word: Word) -> bool:
        return self.prose.written[word.start].isupper()

    def _is_a_score_to_reach(self, letters: str, words: list[Word], number: Word) -> bool:
        """As in "Perception 15: a wire", and unlike "Stealth 15, Arcana 12"."""
        if not (10 <= number.number <= 30 and self._has_capital(words[letters.index("S")])):
            return False
        if letters == "Sgn":
            return words[1].text in {">", "≥", ">=", *cues.AGAINST}
        return letters != "Sn" or bool(cues.LEADS_TO_A_RESULT.match(self.prose.text, number.end))

    def _is_a_skill(self, difficulty: int) -> bool:
        """As in "DC 15 Piloting to land", and unlike "DC 15 If they hurry"."""
        stated, name, following = self.words[difficulty : difficulty + 3]
        is_apart = "\n" in self.prose.text[stated.end : name.start]
        return len(name.text) > 4 and not is_apart and following.text in ("to", "or", "pour", ")")

    def _is_of_a_spell(self, stated: Word) -> bool:
        return bool(
            cues.OF_A_SPELL.search(self.prose.text[max(0, stated.start - 60) : stated.start])
        )

    def _is_only_named(self, match: re.Match[str], checks: list[Check]) -> bool:
        first, last = match.span()
        words, before = self.words[first:last], self.prose.before(self.words[first].start, 80)
        said = [word.text for word in words]
        if cues.ONLY_NAMED.search(before) or "of" in said or (said[0] == "check" and "for" in said):
            return True
        subjects = (word for word, letter in zip(words, match[0], strict=True) if letter in "AS")
        if match["open"] and not any(map(self._has_capital, subjects)):
            is_a_verb = said[0] in ("check", "save") or said[-1] == "test"
            if is_a_verb or cues.COMMON_WORDS.intersection(said):
                return True
        if said[:2] == ["will", "save"] and re.search(
            r"\b(?:i|we|you|he|she|it|they|who) $", before
        ):
            return True
        again = any(Check(roll.ability, roll.skill) in checks for roll in self.found[-3:])
        return again and bool(cues.OUTCOME.search(before))

    def _completed(self, roll: Roll, stated: Word, first: int, last: int) -> Roll | None:
        """A difficulty alone belongs to a roll that its sentence names, or to the one above it."""
        before = self.prose.before(roll.start)
        if stated.text == "range" or stated.number < 3:
            return None
        earlier = self.found[-1] if self.found else None
        if earlier and earlier.start >= roll.start - len(before):
            if earlier.difficulty is None:
                self.found[-1] = replace(earlier, difficulty=roll.difficulty)
                return None
            is_aside = roll.start - earlier.end < 25 and not re.search(
                "[a-z]{4}", before[earlier.end - roll.start :]
            )
            is_next = earlier.words.startswith(roll.words[:2]) and before.endswith("; ")
            is_next |= before.endswith((", ", "(", " or ", " ou ")) and bool(
                cues.OTHERWISE.match(self.prose.text, roll.end)
            )
            return _like(roll, earlier) if is_aside or is_next else self._alone(roll, stated)
        if checks := self._named_nearby(first, last):
            return _with(roll, checks)
        starts_line = not before.rpartition("\n")[2].strip("|(-: ")
        above = next((it for it in self.found[-8:][::-1] if it.ability), self.above)
        return _like(roll, above) if above and starts_line else self._alone(roll, stated)

    def _alone(self, roll: Roll, stated: Word) -> Roll | None:
        is_a_rating = stated.text.startswith("dif") and stated.number < 6
        is_cast = cues.CASTS.search(self.prose.before(roll.start, 40))
        return None if stated.text in cues.NEEDS_A_SUBJECT or is_a_rating or is_cast else roll

    def _named_nearby(self, first: int, last: int) -> list[Check]:
        low = max(0, first - LOOK_AROUND)
        low = max(low, *(self.letters.rfind(sign, low, first) + 1 for sign in ".D"))
        following = re.compile("[^.D]*").match(self.letters, last, last + LOOK_AROUND)
        high = following.end() if following else last
        is_taken = self.letters[high : high + 1] == "D"  # What follows belongs to that one.
        earlier = list(SUBJECT.finditer(self.letters, low, first))
        later = [] if is_taken else list(SUBJECT.finditer(self.letters, last, high))
        for subject in [*reversed(earlier), *later]:
            word = self.words[subject.start()]
            is_named = self._has_capital(word) and word.text not in SAVES
            if word.text == "perception" or (is_named and word.text not in cues.COMMON_WORDS):
                return list(self._subject(subject))
        return []


def _ability(word: Word) -> Ability:
    return ABILITIES.get(word.text) or IN_CAPITALS.get(word.text) or SAVES[word.text]


def _is_bare(roll: Roll) -> bool:
    return bool(roll.difficulty) and not (roll.ability or roll.skill)


def _with(roll: Roll, checks: list[Check]) -> Roll:
    main, *others = checks or [Check()]
    return replace(roll, ability=main.ability, skill=main.skill, alternatives=tuple(others))


def _like(roll: Roll, other: Roll) -> Roll:
    checks = [Check(other.ability, other.skill), *other.alternatives]
    return _with(replace(roll, save=roll.save or other.save), checks)
