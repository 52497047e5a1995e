"""A bestiary as a spreadsheet: CSV, with a creature to a row. docs/fights.md describes it."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from bot.names import exact, fold, look_alike, name_key, quoted, suggestion, tidy
from bot.refusal import Refusal
from bot.rules import limits, typed
from bot.rules.fight import creatures, gear
from bot.rules.game import HP, Game
from bot.rules.play import pools
from bot.rules.sheets import creation, skills, story
from bot.rules.sheets.sheet import CreationState, Sheet
from bot.rules.sheets.validity import check_sheet
from bot.rules.value import Fault, FaultyFile

_WHAT = "That bestiary"
_FIXED = ("name", "size", "hp", "armour", "weapon", "skill", "harm", "dice", "ap", "bonus", "ranged")
_OF_WEAPON = _FIXED[5:]
_NOTES = "Notes"
_SPELLINGS = {"armor": "armour"} | dict.fromkeys(("note", "remarks", "comment", "comments"), _NOTES)
_YES, _NO = ("yes", "y", "true", "x", "1"), ("no", "n", "false", "0")
_FORMULA = ("=", "+", "-", "@", "'")
_MOST_COLUMNS = 400
_LINES_ABOVE = 5  # a table's title may stand over its headings


def write(game: Game, sheets: list[Sheet]) -> bytes:
    """The creatures, with a column for each attribute and for each skill that one of them has."""
    unused = {"size"} if not game.sizes else set()
    unused |= set(gear.options_of(game)[1]) if game.attack else set(_FIXED[3:])
    held = sorted({skill for sheet in sheets for skill in sheet.skills})
    columns = [*(name for name in _FIXED if name not in unused), *game.attributes.names, *held, _NOTES]
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(columns)
    for sheet in sheets:
        cells = _cells(game, sheet) | sheet.attributes | sheet.skills
        writer.writerow(_inert(cells.get(column, "")) for column in columns)
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel would not read it as UTF-8


def _cells(game: Game, sheet: Sheet) -> dict[str, object]:
    cells: dict[str, object] = {"name": sheet.name, "size": sheet.size, "hp": sheet.hp.max}
    cells[_NOTES] = sheet.story.get(_NOTES, "")
    if sheet.worn in sheet.armours:
        cells["armour"] = sheet.armours[sheet.worn]
    if weapon := sheet.weapons.get(sheet.wielded or ""):
        cells |= weapon.model_dump(exclude_none=True)
        cells |= {
            "weapon": sheet.wielded,
            "bonus": weapon.bonus or "",
            "ranged": "yes" if weapon.ranged else "",
        }
        kind = gear.skill_kind(game) if game.attack else None
        if kind and weapon.skill and weapon.skill not in game.skill_kinds[kind].known:
            cells["skill"] = f"{kind}: {weapon.skill}"
    return cells


def _inert(cell: object) -> object:
    """A spreadsheet takes text that starts with an apostrophe for text, whatever follows."""
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(_FORMULA) else cell


def read(game: Game, data: bytes, known: Callable[[str], Sheet | None]) -> list[Sheet]:
    """The creatures in a file, or a refusal with each bad cell. One that is `known` by its name keeps all
    that the file has no column for, such as its spells."""
    rows = _rows(data)
    first, headings = next(rows)
    faults: list[Fault] = []
    columns = _columns(game, first, headings, faults)
    if faults:
        raise FaultyFile(_WHAT, faults)
    found: dict[str, Sheet] = {}
    for count, (number, cells) in enumerate(rows, 1):
        if count > limits.CREATURES:
            raise FaultyFile(_WHAT, [(f"row {number}", f"the limit is {limits.CREATURES} creatures.")])
        row = _Row(number, columns, cells, faults)
        sheet = row.creature(game, known)
        if sheet and name_key(sheet.name) in found:
            faults.append((row.place("name"), f"{sheet.name} is in the file twice."))
        elif sheet:
            found[name_key(sheet.name)] = sheet
    if faults or not found:
        raise FaultyFile(_WHAT, faults or [("the file", "it has headings, and no creature under them.")])
    return list(found.values())


def _rows(data: bytes) -> Iterator[tuple[int, list[str]]]:
    """Those that have anything in them, with their numbers, from the headings on."""
    limits.upload(len(data))
    try:
        text = data.decode("utf-8-sig")
        # Where the comma is the decimal mark, spreadsheets save with semicolons.
        for delimiter in ",;\t":
            reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
            rows = [
                (number, list(map(tidy, cells)))
                for number, cells in enumerate(reader, 1)
                if any(map(tidy, cells))
            ]
            for start, (_, cells) in enumerate(rows[:_LINES_ABOVE]):
                if exact("name", cells):
                    return iter(rows[start:])
    except UnicodeError:
        raise FaultyFile(_WHAT, [("the file", "this is not UTF-8 text. Save it as “CSV UTF-8”.")]) from None
    except csv.Error:
        raise FaultyFile(
            _WHAT, [("the file", "this is not CSV, or a quotation mark is never closed.")]
        ) from None
    raise FaultyFile(
        _WHAT, [("row 1", "there is no column headed “name”. /bestiary export shows the columns.")]
    )


def _letters(index: int) -> str:
    return (_letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def _columns(game: Game, number: int, headings: list[str], faults: list[Fault]) -> dict[str, int]:
    """Each column's place, by the attribute, skill or fixed word that heads it."""
    if len(headings) > _MOST_COLUMNS:
        raise FaultyFile(_WHAT, [(f"row {number}", f"the limit is {_MOST_COLUMNS} columns.")])
    blank = creation.blank(game, "Anyone", CreationState())
    known = (
        {name: name for name in game.attributes.names}
        | skills.by_label(game, blank)
        | {n: n for n in (*_FIXED, _NOTES)}
    )
    columns: dict[str, int] = {}
    for index, heading in enumerate(headings):
        with _noting(faults, f"row {number}, column {_letters(index)}"):
            if label := exact(_SPELLINGS.get(fold(heading), heading), known):
                name = known[label]
            elif ":" in heading:
                name = skills.find(game, blank, heading)
            elif heading:
                raise Refusal(
                    f"{quoted(heading)} is no attribute, skill or other column.{suggestion(heading, known)}"
                )
            else:
                continue
            if columns.setdefault(name, index) != index:
                raise Refusal(f"{quoted(heading)} heads two columns.")
    return columns


@contextmanager
def _noting(faults: list[Fault], place: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        faults.append((place, str(refusal)))


def _number(cell: str, what: str) -> int:
    """A column with a number format saves 3 as 3.00 or 3,00, and 1600 as 1 600."""
    return typed.number(re.sub(r"[.,]0{1,2}$|(?<=[0-9]) (?=[0-9]{3}\b)", "", cell), skills.split(what)[1])


class _Row:
    def __init__(self, number: int, columns: dict[str, int], cells: list[str], faults: list[Fault]) -> None:
        self._number, self._columns, self._faults = number, columns, faults
        self._cells = {
            name: re.sub(r"^'(?=[-=+@'])", "", cells[index]) if index < len(cells) else ""
            for name, index in columns.items()
        }
        for index in sorted(set(range(len(cells))) - set(columns.values())):
            if cells[index]:
                faults.append(
                    (f"row {number}, column {_letters(index)}", "this cell has no heading over it.")
                )
                break

    def place(self, column: str) -> str:
        return f"row {self._number}, column {_letters(self._columns[column])} ({skills.split(column)[1]})"

    def _given(self, columns: Iterable[str]) -> list[str]:
        return [column for column in columns if self._cells.get(column)]

    def creature(self, game: Game, known: Callable[[str], Sheet | None]) -> Sheet | None:
        """None if it has a fault."""
        so_far, sheet = len(self._faults), None
        with _noting(self._faults, self.place("name")):
            name = limits.name(self._cells["name"])
            sheet = (
                known(name) or creatures.with_foe_hp(game, creation.blank(game, name, CreationState()))
            ).but(name=name)
        if not sheet:
            return None
        for column in sorted(self._cells.keys() - {"name", "hp", *_OF_WEAPON}):
            with _noting(self._faults, self.place(column)):
                sheet = self._with(game, sheet, column)
        if not self._cells.get("weapon"):
            for column in self._given(_OF_WEAPON)[:1]:
                self._faults.append((self.place(column), "give the weapon a name, in the column “weapon”."))
        if "hp" in self._cells:  # last, as Size and scores move the maximum
            with _noting(self._faults, self.place("hp")):
                sheet = self._with_hp(game, sheet)
        with _noting(self._faults, f"row {self._number}"):
            sheet = check_sheet(game, creatures.unhurt(game, sheet))
        return sheet if len(self._faults) == so_far else None

    def _with(self, game: Game, sheet: Sheet, column: str) -> Sheet:
        cell = self._cells[column]
        if column == _NOTES:
            is_as_it_was = cell == tidy(sheet.story.get(_NOTES, ""))  # which keeps its line breaks
            return sheet if is_as_it_was else story.write(sheet, {_NOTES: cell})
        if column == "size":
            return sheet.but(size=creation.require_size(game, _number(cell or "0", "Size")))
        if column == "armour":
            bonus = _number(cell or "0", "Armour")
            return (
                gear.with_armour(game, sheet, sheet.worn or creatures.ARMOUR, bonus)
                if bonus
                else sheet.but(worn=None)
            )
        if column == "weapon":
            return self._with_weapon(game, sheet) if cell else sheet.but(wielded=None)
        usual = game.attributes.average if column in sheet.attributes else 0
        return creatures.with_figure(game, sheet, column, _number(cell, column) if cell else usual)

    def _with_hp(self, game: Game, sheet: Sheet) -> Sheet:
        if not self._cells["hp"]:
            others = {name: pool for name, pool in sheet.pools.items() if name != HP}
            return creatures.with_foe_hp(game, sheet.but(pools=others))
        return pools.set_hp(game, sheet, None, _number(self._cells["hp"], HP))

    def _with_weapon(self, game: Game, sheet: Sheet) -> Sheet:
        """What the row leaves out is as for bare hands, since only a name is needed."""
        so_far, name = len(self._faults), self._cells["weapon"]
        bare = gear.in_hand(game, sheet.but(wielded=None))[1]
        sheet = sheet.but(
            weapons={**sheet.weapons, look_alike(name, sheet.weapons) or limits.name(name): bare}
        )
        for column in self._given(_OF_WEAPON):
            with _noting(self._faults, self.place(column)):
                wish = gear.WeaponOptions()._replace(**{column: self._option(game, sheet, column)})
                sheet = gear.with_weapon(game, sheet, name, wish)
        return (
            sheet if len(self._faults) > so_far else gear.with_weapon(game, sheet, name, gear.WeaponOptions())
        )

    def _option(self, game: Game, sheet: Sheet, column: str) -> Any:
        cell = self._cells[column]
        if column == "ranged":
            if fold(cell) not in (*_YES, *_NO):
                raise Refusal(f"give yes or no, and not {quoted(cell)}.")
            return fold(cell) in _YES
        if column == "skill" and ":" not in cell and (kind := gear.skill_kind(game)):
            return exact(f"{kind}: {cell}", [*sheet.skills, *self._columns]) or cell
        return cell if column in ("skill", "dice") else _number(cell, column)
