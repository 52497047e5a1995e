"""`[[Title]]`, by which a page leads to another, and a table's entry rolls on another table."""

import re

from bot.names import tidy

LINK = re.compile(r"\[\[([^\[\]\n]{1,100})\]\]")


def names_in(text: str) -> list[str]:
    """What the text links to, each once and in order."""
    return list(dict.fromkeys(map(tidy, LINK.findall(text))))
