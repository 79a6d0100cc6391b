"""Reads a JSON list of rows a few at a time, however it is indented or encoded."""

import codecs
import json
import re
from collections.abc import Iterator
from typing import IO

from django.utils.translation import gettext as _
from pydantic_core import from_json

from campaign.archive import limits
from campaign.archive.refusals import damaged, not_json
from campaign.table.models import Facts
from campaign.table.refusals import RefusalError

PIECE = 2**20
SPACES = re.compile(r"[ \t\r\n]*")
LONGEST_WORD = 16  # Such as "false", or an escaped character, cut by the end of a piece.


class RowReader:
    def __init__(self, content: IO[bytes], path: str, allowed: limits.Limits) -> None:
        self._content, self._path, self._allowed = content, path, allowed
        first = content.read(PIECE)
        self._decoder = codecs.getincrementaldecoder(json.detect_encoding(first))()
        self._text, self._at = "", 0
        self._line, self._column = 1, 1  # Of the start of `_text`, in the file.
        self._append(first)

    def batches(self) -> Iterator[tuple[list[Facts], int]]:
        """Each with its number of values."""
        batch: list[Facts] = []
        size = values = 0
        for text in self._texts():
            batch.append(self._parsed(text))
            size, values = size + len(text), values + limits.values_in(text)
            if size >= PIECE:
                yield batch, values
                batch, size, values = [], 0, 0
        yield batch, values

    def _texts(self) -> Iterator[str]:
        if not self._takes("["):
            raise self._no_rows()
        if not self._takes("]"):
            yield self._next_value()
            while self._takes(","):
                yield self._next_value()
            if not self._takes("]"):
                raise self._invalid(self._at)
        if self._next_sign():
            raise self._invalid(self._at)

    def _next_value(self) -> str:
        self._next_sign()
        while True:
            try:
                _value, end = json.JSONDecoder().raw_decode(self._text, self._at)
            except json.JSONDecodeError as error:
                is_near_the_end = error.pos >= len(self._text) - LONGEST_WORD
                may_go_on = is_near_the_end or error.msg.startswith("Unterminated string")
                if not (may_go_on and self._read_more()):
                    raise self._invalid(error.pos) from error
            except RecursionError as error:
                raise _too_deep() from error
            except ValueError as error:  # A number of thousands of digits.
                raise self._invalid(self._at) from error
            else:
                text, self._at = self._text[self._at : end], end
                return text

    def _parsed(self, text: str) -> Facts:
        """By a stricter parser than the one that finds where a row ends."""
        try:
            row = from_json(text, allow_inf_nan=False)
        except ValueError as error:
            if "recursion" in str(error):
                raise _too_deep() from error
            raise self._invalid(self._at - len(text)) from error
        if not isinstance(row, dict):
            raise self._no_rows()
        return row

    def _takes(self, sign: str) -> bool:
        is_next = self._next_sign() == sign
        self._at += is_next
        return is_next

    def _next_sign(self) -> str:
        """After any spaces. Empty at the end of the file."""
        while True:
            spaces = SPACES.match(self._text, self._at)
            self._at = spaces.end() if spaces else self._at
            if self._at < len(self._text) or not self._read_more():
                return self._text[self._at : self._at + 1]

    def _read_more(self) -> bool:
        """As much again as is waiting, so that a long row is parsed only a few times."""
        piece = self._content.read(max(PIECE, len(self._text) - self._at))
        if piece:
            self._line, self._column = self._place_of(self._at)
            self._text, self._at = self._text[self._at :], 0
        self._append(piece)
        return bool(piece)

    def _append(self, piece: bytes) -> None:
        try:
            self._text += self._decoder.decode(piece, final=not piece)
        except UnicodeError as error:
            raise damaged(_("Save it again as UTF-8."), self._path) from error
        self._allowed.check_in_memory(size=len(self._text), values=limits.values_in(self._text))

    def _place_of(self, index: int) -> tuple[int, int]:
        lines = self._text.count("\n", 0, index)
        column = index - self._text.rfind("\n", 0, index) if lines else self._column + index
        return self._line + lines, column

    def _invalid(self, index: int) -> RefusalError:
        return not_json(self._path, *self._place_of(index))

    def _no_rows(self) -> RefusalError:
        return damaged(_("It must be a list of rows."), self._path)


def _too_deep() -> RefusalError:
    return RefusalError(_("An archive’s JSON is nested %s deep at most.") % limits.MAX_NESTING)
