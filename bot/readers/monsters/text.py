"""Stat blocks as they are copied from a book or a web page, in the layouts of 2014 and 2024."""

import re

from bot.language import tr
from bot.names import listed, quoted
from bot.readers.monsters import _casting, _scores, prose, terms
from bot.readers.monsters._lines import plain_lines
from bot.readers.monsters.block import Block, Doubt, Field, Passage, Section
from bot.refusal import Refusal
from bot.rules import limits

_LONGEST_LINE, _LONGEST_BLOCK = 6_000, 40_000  # in characters
_MOST_LINES = 100_000
_LABELS: dict[Field, str] = {
    "ac": "Armou?r Class|AC",
    "hp": "Hit Points|HP",
    "speed": "Speed",
    "initiative": "Initiative",
    "saves": "Saving Throws|Saves",
    "skills": "Skills",
    "vulnerable": "(?:Damage )?Vulnerabilit(?:ies|y)",
    "resist": "(?:Damage )?Resistances?",
    "immune": "(?:Damage |Condition )?Immunit(?:ies|y)",
    "senses": "Senses",
    "languages": "Languages",
    "gear": "Gear",
    "challenge": "Challenge(?: Rating)?|CR",
    "proficiency": "Proficiency Bonus|PB(?=:? ?\\+[0-9]$)",
}
_LABEL = re.compile(rf"(?:{'|'.join(f'(?P<{k}>{v})' for k, v in _LABELS.items())})(?![a-z]) ?:? ?", re.I)
_SECOND_LABEL = re.compile(r",? (?=(?:Initiative|Proficiency Bonus|Hit Points|HP|Speed):? ?[-+]?[0-9])")
_SIZE = "|".join(terms.SIZES)
_SORT = re.compile(rf"(?:{_SIZE})(?: or (?:{_SIZE}))? [a-z][^.]{{2,100}}", re.I)
_SECTIONS: dict[str, Section] = {
    "traits": "trait", "actions": "action", "bonus actions": "bonus action", "reactions": "reaction",
    "legendary actions": "legendary", "mythic actions": "lair", "lair actions": "lair",
    "regional effects": "lair", "villain actions": "lair",
}  # fmt: skip
_WORD = r"[A-ZÀ-Þ][\w'/-]*"
_TITLE = re.compile(
    rf"({_WORD}(?:,? (?:{_WORD}|of|the|and|or|a|an|in|to|from|with|for|on)){{0,6}}(?: ?\([^()]{{1,80}}\))?)"
    r" ?(?:[.:](?: |$)|(?<=\))$| (?=(?:Melee|Ranged) .{0,30}Attack))"
)
# What follows these shows that they are titles, whatever their letters.
_SURE_TITLE = re.compile(
    r"([^\Wa-z][^.:()]{0,40}(?:\((?:Recharge|Costs|[0-9]/Day)[^()]{0,40}\)"
    r"|(?=[.:] (?:Melee|Ranged) .{0,20}Attack)))[.:] "
)
_NO_TITLE = re.compile(
    r"(?:Hit|Miss|(?:\w+ )?Failures?|Success|Trigger|Response|At Will|Cantrips|Legendary Action Uses)\b"
    r"(?! and Run)|(?:Melee|Ranged)\b.* Attack|Melee$|Melee or|.*Saving Throw|.*\bDC\b",
    re.I,
)


def looks_like_blocks(text: str) -> bool:
    """Whether some text has a stat block's lines, as no table with a creature to a row has."""
    start = [line for line in text[:_LONGEST_BLOCK].splitlines() if len(line) <= _LONGEST_LINE]
    lines = plain_lines("\n".join(start))
    is_headed = any(re.search(r'(?:^|[,;"])name(?:$|[,;"])', line, re.I) for line in lines[:5])
    return not is_headed and any(_begins_with(lines, at, "ac", "hp") for at in range(len(lines)))


def read_blocks(text: str) -> list[Block]:
    """Each stat block in a text, or a refusal that says what is cut off."""
    if max(map(len, text.splitlines()), default=0) > _LONGEST_LINE:
        raise Refusal(
            tr(
                "A line has over {most:,} characters. Copy the stat block with its line breaks.",
                most=_LONGEST_LINE,
            )
        )
    if text.count("\n") > _MOST_LINES:
        raise Refusal(tr("That has over {most:,} lines. Split it into several files.", most=_MOST_LINES))
    lines = plain_lines(text)
    starts = _starts(lines)
    if not starts:
        raise Refusal(
            tr(
                "I see no stat block there. Copy it from its name down, "
                "with Armor Class and Hit Points on their own lines."
            )
        )
    if not starts[0]:
        raise Refusal(tr("That stat block is cut off at the top. Put the creature's name on the first line."))
    require_few_enough(len(starts))
    ends = [*(start - 1 for start in starts[1:]), len(lines)]
    blocks = [
        _read_block(lines[start - 1], lines[start:end]) for start, end in zip(starts, ends, strict=True)
    ]
    if above := lines[: starts[0] - 1]:
        blocks[0].doubts.append(Doubt(kind="unread", about=" ".join(above)))
    return blocks


def require_few_enough(total: int) -> None:
    """Refuses more creatures than a bestiary holds, before any is read."""
    if total > limits.CREATURES:
        raise Refusal(
            tr("That has {total:,} creatures, and the limit is {most:,}.", total=total, most=limits.CREATURES)
        )


def _begins_with(lines: list[str], at: int, *fields: Field) -> bool:
    """Whether a line has one of these labels, with a number after it or under it."""
    label = _LABEL.match(lines[at])
    value = label and (lines[at][label.end() :] or "".join(lines[at + 1 : at + 2]))
    return bool(label and label.lastgroup in fields and re.match("[-+]?[0-9]", value or ""))


def _starts(lines: list[str]) -> list[int]:
    """The line under each creature's name: its size and type, or failing that its Armor Class."""
    starts: list[int] = []
    for at in range(len(lines)):
        below = range(at + 1, min(at + 8, len(lines)))
        if _SORT.fullmatch(lines[at]):
            # A name such as Huge Spider is followed by the real size.
            is_name = below and _SORT.fullmatch(lines[at + 1])
            if not is_name and any(_begins_with(lines, n, "ac", "hp") for n in below[:3]):
                starts.append(at)
        elif _begins_with(lines, at, "ac") and not (starts and at - starts[-1] <= 5):
            has_more = any(_begins_with(lines, n, "hp", "speed") for n in below)
            starts += [at] * bool(has_more or _SECOND_LABEL.search(lines[at]))
    return starts


def _read_block(name: str, lines: list[str]) -> Block:
    block = Block(name.title() if name.isupper() else name)
    if sum(map(len, lines)) > _LONGEST_BLOCK:
        raise Refusal(tr("{name} has over {most:,} characters.", name=quoted(name), most=_LONGEST_BLOCK))
    body = _read_top(block, lines)
    needed = {
        terms.ARMOR_CLASS: block.fields.get("ac"),
        "Hit Points": block.fields.get("hp"),
        ", ".join(each[:3].upper() for each in terms.ABILITIES): block.scores,
    }
    if lacking := [label for label, found in needed.items() if not found]:
        raise Refusal(
            tr(
                "The stat block of {name} is cut off or jumbled: I can't find its {parts}. "
                "Copy it again, whole.",
                name=quoted(name),
                parts=listed(lacking),
            )
        )
    block.passages = read_passages(body, "trait")
    if not any(each.section == "action" for each in block.passages):
        block.doubts.append(Doubt(kind="missing", about="Actions"))
    _check_end(block)
    return block


def _read_top(block: Block, lines: list[str]) -> list[str]:
    """Reads the labelled lines and the scores, and gives the lines that are left."""
    field: Field | None = "sort"
    scores, left = "", list[str]()
    for at, whole in enumerate(lines):
        is_last = (
            field in ("challenge", "proficiency") and block.fields.get("challenge") and block.fields[field]
        )
        if _section_of(whole) or (scores and _ends_top(whole, is_after_challenge=bool(is_last))):
            left = lines[at:]
            break
        for line in _SECOND_LABEL.split(whole):
            if label := _LABEL.match(line):
                field = next(each for each in _LABELS if label[each])
                earlier = f"{block.fields[field]}; " if block.fields.get(field) else ""
                block.fields[field] = earlier + line[label.end() :]
            elif not (scores and field) and _scores.is_of_scores(line, has_begun=field is None):
                field, scores = None, f"{scores} {line}"
            elif field:
                block.fields[field] = f"{block.fields.get(field, '')} {line}".strip()
            else:
                block.doubts.append(Doubt(kind="unread", about=line))
    _scores.read_scores(block, scores)
    return left


def _ends_top(line: str, *, is_after_challenge: bool) -> bool:
    """A trait may begin with a label's word, as Speed Burst does, but its title ends in a full stop."""
    title = _TITLE.match(line)
    if _LABEL.match(line):
        return bool(title and title[0].endswith(". "))
    return is_after_challenge or bool(
        title and line[title.end() :] and not _scores.is_of_scores(line, has_begun=True)
    )


def _section_of(line: str) -> Section | None:
    """A sentence may wrap so as to leave “actions.” on a line, which is no heading."""
    return None if line.islower() else _SECTIONS.get(line.lower().removesuffix(":").replace("a ct", "act"))


def read_passages(lines: list[str], section: Section) -> list[Passage]:
    """The traits and actions in some lines, which are of this section until a heading says otherwise."""
    passages, is_open = list[Passage](), False
    for line in lines:
        title = _TITLE.match(line) or _SURE_TITLE.match(line)
        if heading := _section_of(line):
            section, is_open = heading, False
        elif title and _is_title(line, title, passages[-1] if is_open else None):
            passages.append(Passage(section, title[1], line[title.end() :]))
            is_open = True
        elif is_open:
            passages[-1] = passages[-1]._replace(prose=f"{passages[-1].prose} {line}".strip())
        else:
            passages.append(Passage(section, "", line))
            is_open = True
    return passages


def _is_title(line: str, title: re.Match[str], last: Passage | None) -> bool:
    """A wrapped line may begin with a name and a full stop too, so the passage before must be over."""
    if _NO_TITLE.match(title[1]):
        return False
    if not last or prose.ATTACK.match(line, title.end()):
        return True
    if last.prose.endswith(":") and not _casting.LIST.search(last.prose):
        return True
    if (
        last.section == "trait"
        and line.startswith("The ", title.end())
        and " " in title[1].partition(" (")[0]
    ):
        return not re.search(r"\b(?:its|the|an?|of|to|uses)$", last.prose)  # or the last lacks its full stop
    ends_a_list = (
        _casting.LIST.search(last.prose) and not last.prose.endswith((",", ":")) and line[title.end() :]
    )
    return bool(ends_a_list) or _is_finished(last)


def _is_finished(passage: Passage) -> bool:
    is_mid_attack = prose.ATTACK.search(passage.prose) and not re.search(r"\bHit\b", passage.prose)
    return passage.prose.endswith((".", "!", '."', ".)")) and not is_mid_attack


def _check_end(block: Block) -> None:
    last = block.passages[-1] if block.passages else None
    if not last or not last.title or _is_finished(last):
        return
    if _casting.LIST.search(last.prose) and not last.prose.endswith((",", ":")):
        return
    is_aimed = re.match("Melee|Ranged", last.prose) and not re.search(r"Hit\b.* damage", last.prose)
    if is_aimed or not last.prose or last.prose.count("(") > last.prose.count(")"):
        raise Refusal(
            tr(
                "The stat block of {name} is cut off in {action}. Copy it again, to its end.",
                name=quoted(block.name),
                action=quoted(last.title),
            )
        )
    block.doubts.append(Doubt(kind="cut", about=last.title))
