"""Dice formulas: `parse` one, then `roll` it or ask for its `odds`. See docs/dice.md."""

from rules.dice.chances import Odds, odds
from rules.dice.parser import parse, parse_stored
from rules.dice.rolling import Die, Rolled, roll
from rules.dice.sources import DiceSource, EnteredDice, FacesNeeded, RandomDice, SharedDice
from rules.dice.tree import Formula, Sides
from rules.messages import DiceError

__all__ = [
    "DiceError",
    "DiceSource",
    "Die",
    "EnteredDice",
    "FacesNeeded",
    "Formula",
    "Odds",
    "RandomDice",
    "Rolled",
    "SharedDice",
    "Sides",
    "odds",
    "parse",
    "parse_stored",
    "roll",
]
