"""Resistances, immunities and vulnerabilities, as effects that are part of their bearer."""

import re
from collections.abc import Iterator

from bot.readers.monsters import terms
from bot.readers.monsters.block import Block
from bot.rules import limits
from bot.rules.game.modifiers import NONMAGICAL
from bot.rules.sheets.kit import Effect, Modifier

_MUNDANE = re.compile(r"(?:from )?non-? ?magical(?: (?:attacks|weapons))?")
_EXCEPTION = re.compile(r"(?:that aren't|that are not|not made with) (\w+)(?: weapons)?")
_FILLERS = {"and", "damage", "none"}


def read_defences(block: Block, unapplied: list[str]) -> dict[str, Effect]:
    """The effects by name. A defence that holds only at times is added to `unapplied` instead."""
    effects = {}
    for keyword, name in terms.DEFENCES.items():
        groups = block.fields.get(keyword, "").lower().split(";")
        kinds = dict.fromkeys(kind for group in groups for kind in _kinds(group.strip(), name, unapplied))
        found = [Modifier(of=kind, by=keyword) for kind in kinds]
        for number, start in enumerate(range(0, len(found), limits.MODIFIERS), 1):
            effect = Effect(modifies=tuple(found[start : start + limits.MODIFIERS]), innate=True)
            effects[name if number == 1 else f"{name} {number}"] = effect
    return effects


def _kinds(group: str, name: str, unapplied: list[str]) -> Iterator[str]:
    if exception := _EXCEPTION.search(group):
        unapplied.append(f"{name} (not against {exception[1]} weapons)")
    rest, is_mundane = _MUNDANE.subn("", _EXCEPTION.sub("", group))
    pieces, doubtful = re.split(r",(?![^()]*\))", rest), list[str]()
    for piece in pieces:
        words = [word for word in re.findall(r"\w+", piece) if word not in _FILLERS]
        if not all(word in terms.DAMAGE_TYPES or word in terms.CONDITIONS for word in words):
            doubtful.append(piece)
    if doubtful:
        unapplied.append(f"{name} ({group})")
    for piece in (each for each in pieces if each not in doubtful):
        for word in re.findall(r"\w+", piece):
            if word in terms.WEAPON_DAMAGE_TYPES and doubtful:
                continue  # what qualifies the last of these qualifies them all
            if word in terms.CONDITIONS:
                yield word.title()
            elif word in terms.DAMAGE_TYPES:
                yield f"{NONMAGICAL} {word}" if is_mundane and word in terms.WEAPON_DAMAGE_TYPES else word
