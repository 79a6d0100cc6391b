"""How a core states its rules, which the reference translates and shows."""

from dataclasses import dataclass, field
from typing import Literal


@dataclass(frozen=True)
class Passage:
    sentences: tuple[str, ...]
    figures: dict[str, int] = field(default_factory=dict)
    mark: Literal["ruling", "option"] | None = None
    look: Literal["", "heading", "formula"] = ""


def heading(title: str) -> Passage:
    return Passage((title,), look="heading")


def formula(text: str, mark: Literal["ruling"] | None = None, **figures: int) -> Passage:
    return Passage((text,), figures, mark, "formula")


def written(*sentences: str, **figures: int) -> Passage:
    return Passage(sentences, figures)


def ruling(*sentences: str, **figures: int) -> Passage:
    return Passage(sentences, figures, "ruling")


def option(*sentences: str, **figures: int) -> Passage:
    return Passage(sentences, figures, "option")
