"""Copied text as plain lines, without Markdown, and with the words that a line's end broke made whole."""

import re

from bot.names import tidy
from bot.readers.monsters import terms

_MARKUP = re.compile(r"^(?:\s*>)+|^\s*#+|\\$|[*_]|</?\w{1,10} ?/?>|\{\{[\w,]*|\}\}|^\s*```\w*")
_LINK = re.compile(r"\[([^\[\]]{1,100})\]\([^()\s]{0,300}\)")
_BULLET_OR_RULE = re.compile(r"^[-•+] (?=[A-Za-z]|[0-9][a-z/])|^[-:= ]+$")
_FILLER = re.compile(r"[\W_]*|\\page|System Reference Document.{0,12}|Not for resale\..*")
_TELLING = """actions against armor attack attacks becomes cantrips challenge class condition creature damage
darkvision failed failure half hit immunities knocked languages legendary level magical melee minute much
multiattack nonmagical passive perception points ranged recharge regains repeat resistances saving senses
skills slots speed spell spellcasting succeed success successful target throw throws turns vulnerabilities
weapon"""
# The words that a figure hangs on.
_WORDS = {*_TELLING.split(), *terms.DAMAGE_TYPES, *terms.CONDITIONS, *map(str.lower, terms.ABILITIES)}
_LONGEST_WORD = 20
_LONGEST_REMARK = 60
_LONGEST_JOINED = 6_000  # or endless fragments would be copied over and over


def plain_lines(text: str) -> list[str]:
    """The lines that have something in them."""
    lines: list[str] = []
    for raw in terms.plain(re.sub("\xad *\r?\n", "", text)).splitlines():
        line = _BULLET_OR_RULE.sub("", tidy(_MARKUP.sub("", _LINK.sub(r"\1", raw)).replace("|", " ")))
        may_run_on = bool(lines) and len(lines[-1]) < _LONGEST_JOINED
        if _FILLER.fullmatch(line):
            if may_run_on and set(line) <= set("+-.,:()"):
                lines[-1] += line
        elif may_run_on and (whole := _rejoined(lines[-1], line)):
            lines[-1] = whole
        else:
            lines.append(line)
    return lines


def _rejoined(line: str, following: str) -> str | None:
    """The two as one line, if they were broken inside a word, dice or brackets."""
    end = line[-_LONGEST_REMARK:]
    tail, head = re.search(r"([A-Za-z]+)(-?)$", end[-_LONGEST_WORD:]), re.match("[a-z]+", following)
    if tail and head and (tail[2] or (tail[1] + head[0]).lower() in _WORDS):
        is_compound = re.search(r"(?:\bnon|[0-9][a-z]{2})-$", end, re.I)  # as in 9th-level
        return (line if is_compound else line.removesuffix("-")) + following
    if re.search(r"[0-9]d$", end) or (end[-1].isdecimal() and re.match("d[0-9]", following)):
        return line + following
    return f"{line} {following}" if end.rfind("(") > end.rfind(")") else None
