"""Someone else's table of monsters, under whatever headings they chose."""

import re

from bot.language import tr
from bot.names import fold, name_key, quoted, tidy
from bot.readers.monsters import terms
from bot.readers.monsters.block import Block, Doubt, Field, Section
from bot.readers.monsters.text import read_passages
from bot.refusal import Refusal
from bot.rules.fight import bestiary_file
from bot.rules.fight.bestiary_rows import Row, Rows
from bot.rules.game import Game

NAME_HEADINGS = ("name", "monster", "creature", "monster name", "creature name")
_FIELDS: dict[Field, tuple[str, ...]] = {
    "ac": ("ac", "armor class", "armour class"),
    "hp": ("hp", "hit points", "hitpoints", "max hp", "average hp", "avg hp", "health"),
    "sort": ("size", "type", "creature type"),
    "speed": ("speed", "speeds", "walk"),
    "initiative": ("initiative", "init"),
    "saves": ("saves", "saving throws"),
    "skills": ("skills",),
    "vulnerable": ("vulnerabilities", "damage vulnerabilities"),
    "resist": ("resistances", "damage resistances"),
    "immune": ("immunities", "damage immunities", "condition immunities"),
    "senses": ("senses",),
    "languages": ("languages",),
    "challenge": ("cr", "challenge", "challenge rating"),
    "xp": ("xp", "exp", "experience"),
    "proficiency": ("pb", "proficiency", "proficiency bonus"),
}
_FIELD_OF = {heading: field for field, headings in _FIELDS.items() for heading in headings}
_ONLY_ONE: tuple[Field, ...] = ("ac", "hp", "speed", "initiative", "challenge", "xp", "proficiency")
_SECTIONS: dict[str, Section] = {
    "traits": "trait", "actions": "action", "attacks": "action", "bonus actions": "bonus action",
    "reactions": "reaction", "legendary actions": "legendary",
}  # fmt: skip
_NOTHING = ("", "-", "n/a", "na", "none", "null")


def is_our_own(game: Game, rows: Rows) -> bool:
    """Whether a table is as /bestiary export writes it, and so needs no interpreting."""
    headings = set(filter(None, rows.headings.cells))
    has_dice = "hp" in headings and any(
        re.search("[0-9]d[0-9]", cell)
        for row in rows.creatures
        for cell in row.cells[rows.headings.cells.index("hp") :][:1]
    )
    return headings <= bestiary_file.exported_columns(game) and not has_dice


def read_blocks(game: Game, rows: Rows) -> tuple[list[Block], list[Doubt]]:
    """A block for each row, and what was passed over in the table as a whole."""
    meanings, passed_over = dict[int, str](), [Doubt(kind="row", about=row.text) for row in rows.passed_over]
    for index, heading in enumerate(rows.headings.cells):
        meaning = _meaning(game, heading)
        is_repeated = meaning in meanings.values() and meaning in ("name", *_ONLY_ONE, *terms.ABILITIES)
        if meaning and not is_repeated:
            meanings[index] = meaning
        elif heading:
            passed_over.append(Doubt(kind="column", about=tidy(heading)))
    if not rows.creatures:
        raise Refusal(tr("That table has headings, and no creature under them."))
    return [_read_row(row, rows.headings, meanings) for row in rows.creatures], passed_over


def _meaning(game: Game, heading: str) -> str | None:
    """A field, a section, an ability, a skill, or the name."""
    key = " ".join(re.sub(r"[_.:*]", " ", fold(heading)).split())
    first, _, rest = key.partition(" ")
    if (ability := terms.find_ability(first)) and rest in ("", "score", "save", "saving throw"):
        return ability if rest in ("", "score") else terms.save_of(ability)
    others = {fold(skill): skill for skill in (*game.skill_attributes, "Passive Perception")}
    if key in NAME_HEADINGS:
        return "name"
    return _FIELD_OF.get(key) or others.get(key) or (key if key in _SECTIONS else None)


def _read_row(row: Row, headings: Row, meanings: dict[int, str]) -> Block:
    cells = [terms.plain(cell).removeprefix("'") for cell in row.cells]
    name = next((tidy(cell) for index, cell in enumerate(row.cells) if meanings.get(index) == "name"), "")
    if not name_key(name):
        raise Refusal(tr("Row {row} has no name: {text}.", row=row.number, text=quoted(row.text)))
    if any(cells[len(headings.cells) :]):
        raise Refusal(
            tr(
                "Row {row} has more cells than there are headings. "
                "Put quotation marks around any cell with a comma.",
                row=row.number,
            )
        )
    block = Block(name)
    for index, cell in enumerate(cells):
        if cell.lower() in _NOTHING or meanings.get(index) == "name":
            continue
        if index in meanings:
            _read_cell(block, meanings[index], cell)
        elif not headings.cells[index]:
            block.doubts.append(Doubt(kind="unread", about=tidy(cell)))
    block.fields["sort"] = block.fields.get("sort", "").replace("; ", " ")
    return block


def _read_cell(block: Block, meaning: str, cell: str) -> None:
    text = tidy(cell)
    number = re.fullmatch(r"([-+]?[0-9]{1,3})(?:[.,]00?)?(?: ?\([-+]?[0-9]+\))?", text)
    if meaning in _SECTIONS:
        block.passages += read_passages(cell.splitlines(), _SECTIONS[meaning])
    elif field := next((each for each in _FIELDS if each == meaning), None):
        block.add(field, text)
    elif not number or (meaning in terms.ABILITIES and not (number[1].isdecimal() and int(number[1]))):
        block.doubts.append(Doubt(kind="unread", about=f"{meaning} {text}"))  # a modifier is no score
    elif meaning in terms.ABILITIES:
        block.scores[meaning] = int(number[1])
    elif meaning == "Passive Perception":
        block.add("senses", f"{meaning} {number[1]}")
    else:
        block.add("skills", f"{meaning} {int(number[1]):+}")
