"""A table's title and die, and an entry's text without its markup."""

import html
import re

from bot.names import tidy
from bot.rules.binder import table_dice

_DIE = rf"(?P<die>{table_dice.DIE})"
_ROLL = r"(?:roll(?: an?)? |dice:? |die )?"
_DIE_FIRST = re.compile(rf"{_ROLL}\(?{_DIE}\)?(?: roll| result)?(?:[ :.,|–—-]+(?P<title>.*))?", re.I)
_DIE_LAST = re.compile(rf"(?P<title>.*?)[ :,–—-]+[(\[]?{_ROLL}{_DIE}[)\]]?[:.]?", re.I)
_BREAK = re.compile(r"<br ?/?>|</p>|</li>", re.I)
_TAG = re.compile(r"</?(?:p|b|i|u|a|em|strong|span|div|ul|ol|li|sub|sup|h[1-6]|img)\b[^<>]*>", re.I)
_MARKDOWN_LINK = re.compile(r"(?<!\[)\[([^\[\]]+)\]\([^()]*\)")
_EMPHASIS = re.compile(r"(?<![\w\\])(\*{1,3}|_{1,3}|`)(?=\S)([^*_`]+?)(?<=\S)\1(?!\w)")
_ESCAPED = re.compile(r"\\([^\w\s]|_)")


def split_die(heading: str) -> tuple[str, str]:
    """The title and the die in a heading such as “d6 Weather” or “Weather (2d6)”. Either may be empty."""
    found = _DIE_FIRST.fullmatch(heading) or _DIE_LAST.fullmatch(heading)
    if not found:
        return heading.rstrip(":"), ""
    return (found["title"] or "").rstrip(":"), table_dice.spell(found["die"])


def without_html(text: str) -> str:
    """The words in a piece of HTML, on one line."""
    return tidy(html.unescape(_TAG.sub("", _BREAK.sub(" ", text))))


def without_markdown(text: str) -> str:
    """The words in a line of Markdown. `[[Links]]` stay."""
    plain = _MARKDOWN_LINK.sub(r"\1", without_html(text))
    return _ESCAPED.sub(r"\1", _EMPHASIS.sub(r"\2", _EMPHASIS.sub(r"\2", plain)))
