"""Small pieces of message text. Everything that a user typed goes through `escape`."""

import re
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache

from bot.language import number as in_figures
from bot.language import tr, voice
from bot.rules.sheets.sheet import Pool

_MARKUP = re.compile(r"[\\*_~|`\[\]<@]|:(?=//)|^[ \t]*[-#>+]|^[ \t]*[0-9]+\.(?= )", re.MULTILINE)
_DRESSING = re.compile(r"\\(.)|\*\*|~~|^-# |^#+ ", re.MULTILINE)
_BAR_LENGTH = 10
_LONGEST_CACHED = 100  # which bounds the cache in bytes


def escape(text: str) -> str:
    """Text that Discord shows as typed: no formatting, link or mention."""
    return _escape_remembered(text) if len(text) <= _LONGEST_CACHED else _escape(text)


def _escape(text: str) -> str:
    return _MARKUP.sub(lambda found: f"{found[0][:-1]}\\{found[0][-1]}", text)


_escape_remembered = lru_cache(maxsize=512)(_escape)


def plain(markdown: str) -> str:
    """A reply's text without its formatting and escapes."""
    return _DRESSING.sub(lambda found: found[1] or "", markdown)


def bold(text: str) -> str:
    """Typed text, escaped and in bold."""
    return f"**{escape(text)}**"


def length(text: str) -> int:
    """In UTF-16 units, the stricter of the ways that Discord might count."""
    return len(text) if text.isascii() else len(text.encode("utf-16-le")) // 2


def shorten(text: str, room: int) -> str:
    """The text cut to fit, with an ellipsis where it was cut."""
    if len(text) * 2 <= room or length(text) <= room:
        return text
    return text.encode("utf-16-le")[: 2 * (room - 1)].decode("utf-16-le", errors="ignore") + "…"


def lines(*parts: str | None) -> str:
    """The parts one under another, leaving out empty ones."""
    return "\n".join(filter(None, parts))


def dotted(*parts: str | None) -> str:
    """The parts side by side with a dot between, leaving out empty ones."""
    return " · ".join(filter(None, parts))


def small(text: str | None) -> str:
    """A line of small print, or nothing for no text."""
    return f"-# {text}" if text else ""


def signed(number: int) -> str:
    """A number with its sign, such as +2 or -1."""
    return f"{number:+}"


def counted(number: int, noun: str) -> str:
    """A number with its noun, in English alone. A reply uses `tr_plural`."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def mention(user_id: int | None) -> str:
    """A link to a player, which pings nobody. One who has been erased is “someone”."""
    return f"<@{user_id}>" if user_id else tr("someone")


def channel(channel_id: int) -> str:
    """A link to a channel, a category or a thread."""
    return f"<#{channel_id}>"


def bar(pool: Pool) -> str:
    """Empty only at nothing, full only at the maximum. A plain table has none, so give its figure too."""
    if voice().plain:
        return ""
    filled = max(0, pool.current) * _BAR_LENGTH // max(1, pool.max) or int(pool.current > 0)
    return "▰" * filled + "▱" * (_BAR_LENGTH - filled)


def pips(have: int, most: int) -> str:
    """So many filled marks, out of the most that there can be. As with `bar`, the figure goes beside them."""
    return "" if voice().plain else "◆" * have + "◇" * (most - have)


def struck(markdown: str) -> str:
    """Struck through, but not at a plain table. A word or an arrow beside it must say the same."""
    return markdown if voice().plain else f"~~{markdown}~~"


def dropped_die(face: object) -> str:
    """A die that does not count: struck through, or at a plain table called so."""
    return tr("dropped {face}", face=face) if voice().plain else f"~~{face}~~"


def mark(emoji: str) -> str:
    """An emoji to begin a line with, and its space, which a plain table goes without."""
    return "" if voice().plain else f"{emoji} "


def percent(chance: Fraction) -> str:
    """Never rounded to 0% or 100%."""
    if 0 < chance < Fraction(1, 10_000):
        return tr("under 0.01%")
    if Fraction(9_999, 10_000) < chance < 1:
        return tr("over 99.99%")
    return in_figures(round(float(chance * 100), 2), "g") + "%"


def exactly(value: Fraction, places: int) -> str:
    """The fraction in brackets, where `places` decimals would round it and it is short enough to read."""
    rounded = (value * 10**places).denominator > 1 and value.denominator < 10**7
    return f" ({in_figures(value.numerator)}/{in_figures(value.denominator)})" if rounded else ""


def paged(entries: Iterable[str], room: int, most: int = 30) -> list[str]:
    """Entries packed into pages of at most `room` characters and `most` entries."""
    pages: list[list[str]] = [[]]
    used = 0
    for entry in entries:
        if pages[-1] and (used + length(entry) >= room or len(pages[-1]) == most):
            pages.append([])
            used = 0
        pages[-1].append(entry)
        used += length(entry) + 1
    return ["\n".join(page) for page in pages]


def before_a_figure(name: str) -> str:
    """A name, escaped. One such as Slots 1 gets a colon, or its number would run into the next."""
    return escape(name) + ":" * name[-1:].isdecimal()
