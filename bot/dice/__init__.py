"""Dice notation: parse, roll and describe. Exact odds are in `bot.dice.odds`, which is slow to import."""

from bot.dice._sides import sides_thrown
from bot.dice._words import DICE_IN_TEXT, DIE
from bot.dice.describe import describe
from bot.dice.expression import MAX_LENGTH, READING, Expression, Mistake, Names, Target
from bot.dice.known import FullName
from bot.dice.parse import parse
from bot.dice.roll import Outcome, roll
from bot.dice.source import Recorder, Source, scripted, system_faces

__all__ = [
    "DICE_IN_TEXT",
    "DIE",
    "MAX_LENGTH",
    "READING",
    "Expression",
    "FullName",
    "Mistake",
    "Names",
    "Outcome",
    "Recorder",
    "Source",
    "Target",
    "describe",
    "parse",
    "roll",
    "scripted",
    "sides_thrown",
    "system_faces",
]
