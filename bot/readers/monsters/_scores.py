"""The six scores, each after its name or all after the names, and with or without modifiers and saves."""

import re

from bot.readers.monsters import terms
from bot.readers.monsters.block import Block, Doubt

# Small capitals are copied as “S tr”.
_NAME = "|".join(f"{each[0]} ?{each[1:3]}(?:{each[3:]})?" for each in terms.ABILITIES)
_TOKEN = re.compile(rf"(?P<name>{_NAME})(?![a-z])|(?P<added>[-+(] ?[-+]? ?[0-9]{{1,3}})|[0-9]{{1,3}}", re.I)
_HEADINGS = re.compile(r"\b(?:mod|save|ability|score)s?\b", re.I)


def is_of_scores(line: str, *, has_begun: bool) -> bool:
    """Whether a line is part of the table of scores. Numbers alone are only once that `has_begun`."""
    is_all = not _TOKEN.sub("", _HEADINGS.sub("", line)).strip(" ():,;/")
    return is_all and (has_begun or bool(re.search("[A-Za-z]", line)))


def read_scores(block: Block, text: str) -> None:
    """Gives a block its scores, and any saves beside them. If they don't come out even, it gets none."""
    names: list[str] = []
    rows: list[list[int]] = []  # each a score, and then its modifier and its save
    for token in _TOKEN.finditer(_HEADINGS.sub("", text)):
        if token["name"]:
            names.append(terms.find_ability(token["name"].replace(" ", "")) or "")
        elif token["added"] or len(rows) >= len(names):  # a sign may have been lost in print
            if not rows:
                return
            rows[-1].append(int(token[0].strip("(+- ")) * (-1 if "-" in token[0] else 1))
        else:
            rows.append([int(token[0])])
    if sorted(names) != sorted(terms.ABILITIES) or len(rows) != len(names) or max(map(len, rows)) > 3:
        return
    for name, (score, *added) in zip(names, rows, strict=True):
        block.scores[name], modifier = score, terms.modifier(score)
        if added and added[0] != modifier:
            block.doubts.append(Doubt(kind="mismatch", about=f"{name} {score} ({added[0]:+})"))
        if added[1:] and added[1] != modifier:
            block.add("saves", f"{name} {added[1]:+}")
