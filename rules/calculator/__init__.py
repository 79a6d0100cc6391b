"""The rules calculator: an ask in JSON, answered by the functions that play calls."""

from rules.calculator.reading import answer, lines_of

__all__ = ["answer", "lines_of"]
