"""A bestiary as a spreadsheet: CSV, with a creature to a row. docs/foes.md describes it."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import cache, partial
from typing import Any

from bot.language import game_term, sentences, tr
from bot.names import did_you_mean, exact, fold, listed, look_alike, name_key, quoted, tidy
from bot.refusal import Refusal
from bot.rules import limits, typed
from bot.rules.fight import creatures, gear
from bot.rules.fight.bestiary_rows import (
    MOST_COLUMNS,
    UNUSABLE,
    Row,
    Rows,
    in_row,
    read_rows,
    would_be_passed_over,
)
from bot.rules.game import HP, Game
from bot.rules.play import pools
from bot.rules.sheets import creation, skill_figures, skills, story
from bot.rules.sheets.sheet import CreationState, Sheet
from bot.rules.sheets.validity import check_sheet
from bot.rules.spreadsheets import as_meant, is_formula, write_csv
from bot.rules.value import MOST_FAULTS, WHOLE_FILE, Fault, FaultyFile

_FIXED = ("name", "size", "hp", "armour", "weapon", "skill", "harm", "dice", "ap", "bonus", "ranged")
_OF_WEAPON = _FIXED[5:]
_NOTES = "Notes"
_SPELLINGS = {"armor": "armour", "hit points": "hp", "max hp": "hp"}
_SPELLINGS |= dict.fromkeys(("note", "remarks", "comment", "comments"), _NOTES)
_ARMOUR_CLASS = ("ac", "armour class", "armor class", "defence", "defense")  # what an attack has to meet
_YES, _NO = ("yes", "y", "true", "x", "1"), ("no", "n", "false", "0")
_NOTHING = ("-", "–", "—", "n/a")  # what books print for an empty cell


def write(game: Game, sheets: list[Sheet]) -> bytes:
    """The creatures, with a column for each attribute and for each skill that one of them has.

    Its headings and cells have the game file's own names, whatever the table's language."""
    held = sorted(_skills_by_use(sheets)[: _room_for_skills(game)])
    columns = [*_first_columns(game), *held, _NOTES]
    rows: list[Iterable[object]] = [columns]
    for sheet in sheets:
        cells = _cells(game, sheet) | sheet.attributes
        cells |= {skill: skill_figures.as_typed(game, sheet, skill) for skill in _held_skills(sheet)}
        rows.append([cells.get(column, "") for column in columns])
    return write_csv(rows, _needs_apostrophe)


def skills_left_out(game: Game, sheets: list[Sheet]) -> list[str]:
    """The rarest skills, if the creatures have more between them than a file has columns for."""
    return [creatures.figure_label(game, skill) for skill in _skills_by_use(sheets)[_room_for_skills(game) :]]


def exported_columns(game: Game) -> set[str]:
    """The headings that an export may have, but for skills that a GM has made up."""
    return {*_first_columns(game), *game.skill_attributes, _NOTES}


def _first_columns(game: Game) -> list[str]:
    unused = {"size"} if not game.sizes else set()
    unused |= set(gear.options_of(game)[1]) if game.attack else set(_FIXED[3:])
    return [*(name for name in _FIXED if name not in unused), *game.attributes.names]


def _room_for_skills(game: Game) -> int:
    return MOST_COLUMNS - len([*_first_columns(game), _NOTES])


def _held_skills(sheet: Sheet) -> list[str]:
    return list(sheet.skills | sheet.skill_points)


def _skills_by_use(sheets: list[Sheet]) -> list[str]:
    return [
        skill
        for skill, _ in Counter(skill for sheet in sheets for skill in _held_skills(sheet)).most_common()
    ]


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


def _needs_apostrophe(cell: str) -> bool:
    return is_formula(cell) or cell.lower() in _NOTHING or would_be_passed_over(cell)


def _as_meant(column: str, cell: str) -> str:
    if column not in ("name", _NOTES) and cell.lower() in _NOTHING:
        return ""
    return as_meant(cell, _needs_apostrophe)


def read(
    game: Game, data: bytes, known: Callable[[str], Sheet | None], passed_over: list[str] | None = None
) -> list[Sheet]:
    """The creatures in a file, or a refusal with each bad cell. One that is `known` by its name keeps all
    that the file has no column for, such as its spells. The text of each row that is no creature, such
    as a total, is added to `passed_over`."""
    rows = read_rows(data)
    if passed_over is not None:
        passed_over += [row.text for row in rows.passed_over]
    faults: list[Fault] = []
    columns = _columns(game, rows.headings, cache(partial(_skills_of_known, rows, known)), faults)
    if faults:
        raise FaultyFile(UNUSABLE, faults)
    found: dict[str, Sheet] = {}
    for written in rows.creatures:
        if len(faults) >= MOST_FAULTS:
            break
        row = _Row(written, rows.headings, columns, faults)
        sheet = row.creature(game, known)
        if sheet and name_key(sheet.name) in found:
            faults.append((row.place("name"), tr("{name} is in the file twice.", name=sheet.name)))
        elif sheet:
            found[name_key(sheet.name)] = sheet
    if faults or not found:
        raise FaultyFile(
            UNUSABLE, faults or [(WHOLE_FILE, tr("it has headings, and no creature under them."))]
        )
    return list(found.values())


def _letters(index: int) -> str:
    return (_letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def _in_cell(row: int, index: int) -> str:
    return tr("row {row}, column {column}", row=row, column=_letters(index))


def _skills_of_known(rows: Rows, known: Callable[[str], Sheet | None]) -> set[str]:
    """The skills that the file's creatures have in the bestiary."""
    at = [fold(heading) for heading in rows.headings.cells].index("name")
    names = (_as_meant("name", cell) for row in rows.creatures for cell in row.cells[at : at + 1])
    return {skill for sheet in map(known, names) if sheet for skill in sheet.skills}


def _columns(game: Game, headings: Row, held: Callable[[], set[str]], faults: list[Fault]) -> dict[str, int]:
    """Each column's place, by the attribute, skill, stat or fixed word that heads it.

    A translation counts last, so that what an export wrote always means what it did."""
    blank = creation.blank(game, "Anyone", CreationState())
    stats = [name for name in creatures.armoured_stats(game) if fold(name) != "armour"]
    known = {name: name for name in (*_FIXED, _NOTES, *game.attributes.names, *stats)}
    known = skills.by_label(game, blank) | known
    spellings = dict(_SPELLINGS)
    if game.attack and game.attack.against in stats:
        spellings |= dict.fromkeys(_ARMOUR_CLASS, game.attack.against)
    columns: dict[str, int] = {}
    translatable = known | {"Size": "size", HP: "hp", game.words.hp: "hp"}
    for index, heading in enumerate(map(tidy, headings.cells)):
        with _noting(faults, partial(_in_cell, headings.number, index)):
            if not heading:
                continue
            name = (
                known.get(heading)
                or known.get(exact(heading, known) or "")
                or spellings.get(fold(heading))
                or translatable.get(exact(heading, translatable, game.other_names) or "")
            )
            if not name and ":" not in heading:
                raise Refusal(_why_no_column(game, heading, known))
            name = name or skills.find(game, blank, heading)
            if ":" in heading and name != heading and heading in held():
                name = heading  # a skill of the GM's own, which reads like a translation of the game's
            first = columns.setdefault(name, index)
            if first != index:
                raise Refusal(
                    tr(
                        "{heading} means the same as column {column}. Keep only one.",
                        heading=quoted(heading),
                        column=_letters(first),
                    )
                )
    return columns


def _why_no_column(game: Game, heading: str, known: Iterable[str]) -> str:
    if derived := exact(heading, [*game.stats, *game.pools, *game.rolls], game.other_names):
        return tr(
            "{name} is worked out from a creature's other numbers. Remove this column.",
            name=game_term(derived),
        )
    if fold(heading) in _ARMOUR_CLASS:
        way = tr("Remove this column.")
        if game.attack and game.attack.armour:
            stats = listed(map(game_term, game.attack.armour))
            # Translators: “armour” is a heading in the file, and stays English.
            way = tr("Its column “armour” takes what armour adds to {stats}.", stats=stats)
        return sentences(
            tr("{game} has nothing like {heading}.", game=game_term(game.name), heading=quoted(heading)), way
        )
    return sentences(
        tr("{heading} is no attribute, skill or other column.", heading=quoted(heading)),
        did_you_mean(heading, known, game.other_names)
        # Translators: “notes” is a heading in the file, and stays English.
        or tr("Remove this column, or move its text to one headed “notes”."),
    )


@contextmanager
def _noting(faults: list[Fault], place: Callable[[], str]) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        faults.append((place(), refusal.sentence))


def _number(cell: str, what: str) -> int:
    """A column with a number format saves 3 as 3.00 or 3,00, and 1600 as 1 600. A book prints `15 (hide)`."""
    cell = re.sub(r"(?<=[0-9]) ?\([^()]*\)$", "", cell)
    return typed.number(re.sub(r"[.,]0{1,2}$|(?<=[0-9]) (?=[0-9]{3}\b)", "", cell), what)


def _with_armour(game: Game, sheet: Sheet, bonus: int) -> Sheet:
    if not bonus:
        return sheet.but(worn=None)
    return gear.with_armour(game, sheet, sheet.worn or creatures.ARMOUR, bonus)


class _Row:
    def __init__(self, row: Row, headings: Row, columns: dict[str, int], faults: list[Fault]) -> None:
        self._number, cells = row
        self._headings, self._columns, self._faults = headings.cells, columns, faults
        written = {
            name: _as_meant(name, cells[index]) if index < len(cells) else ""
            for name, index in columns.items()
        }
        self._notes = written.get(_NOTES, "")  # the one cell that keeps its line breaks
        self._cells = {name: cell.replace("\n", " ") for name, cell in written.items()}
        for index in sorted(set(range(len(cells))) - set(columns.values())):
            if cells[index]:
                faults.append((_in_cell(row.number, index), tr("this cell has no heading over it.")))
                break

    def place(self, column: str) -> str:
        """With the heading as the file has it, which may be in another language than the reader's."""
        index = self._columns[column]
        heading = tidy(self._headings[index].split(":", 1)[-1])[: limits.NAME]
        return tr(
            "row {row}, column {column} ({heading})",
            row=self._number,
            column=_letters(index),
            heading=heading,
        )

    def _noting(self, column: str) -> AbstractContextManager[None]:
        return _noting(self._faults, partial(self.place, column))

    def _given(self, columns: Iterable[str]) -> list[str]:
        return [column for column in columns if self._cells.get(column)]

    def creature(self, game: Game, known: Callable[[str], Sheet | None]) -> Sheet | None:
        """None if it has a fault."""
        so_far, sheet = len(self._faults), None
        with self._noting("name"):
            name = limits.name(self._cells["name"])
            sheet = (
                known(name) or creatures.with_foe_hp(game, creation.blank(game, name, CreationState()))
            ).but(name=name)
        if not sheet:
            return None
        stats = [stat for stat in creatures.armoured_stats(game) if stat in self._cells]
        has_value = {*self._given(self._cells), *_held_skills(sheet), *sheet.attributes, *_FIXED, _NOTES}
        columns = self._cells.keys() & has_value - {"name", "hp", *_OF_WEAPON, *stats}
        for column in sorted(columns, key=lambda name: (name not in game.attributes.names, name)):
            with self._noting(column):
                sheet = self._with(game, sheet, column)
        for stat in stats:  # after the scores, which are part of it
            with self._noting(stat):
                sheet = self._with_stat(game, sheet, stat)
        if not self._cells.get("weapon"):
            for column in self._given(_OF_WEAPON)[:1]:
                # Translators: “weapon” is a heading in the file, and stays English.
                problem = tr("give the weapon a name, in the column “weapon”.")
                self._faults.append((self.place(column), problem))
        if "hp" in self._cells:  # last, as Size and scores move the maximum
            with self._noting("hp"):
                sheet = self._with_hp(game, sheet)
        with _noting(self._faults, partial(in_row, self._number)):
            sheet = check_sheet(game, creatures.unhurt(game, sheet))
        return sheet if len(self._faults) == so_far else None

    def _with(self, game: Game, sheet: Sheet, column: str) -> Sheet:
        cell = self._cells[column]
        if column == _NOTES:
            is_as_it_was = self._notes in (notes := sheet.story.get(_NOTES, ""), tidy(notes))
            return sheet if is_as_it_was else story.write(sheet, {_NOTES: self._notes})
        if column == "size":
            return sheet.but(size=creation.require_size(game, _number(cell or "0", game_term("Size"))))
        if column == "armour":
            return _with_armour(game, sheet, _number(cell or "0", tr("Armour")))
        if column == "weapon":
            return self._with_weapon(game, sheet) if cell else sheet.but(wielded=None)
        is_in_ranks = game.skills and game.skills.worth is not None
        if is_in_ranks and column in sheet.skill_points and cell == str(sheet.skills.get(column, 0)):
            return sheet  # ranks that are as they were keep the points besides, which have no column
        usual = game.attributes.average if column in sheet.attributes else 0
        cell, per_cent = skill_figures.split_per_cent(cell)
        number = _number(cell, creatures.figure_label(game, column)) if cell else usual
        return creatures.with_figure(game, sheet, column, number, per_cent)

    def _with_stat(self, game: Game, sheet: Sheet, stat: str) -> Sheet:
        """With whatever armour brings a stat such as Armour Class to the figure in its cell."""
        armour = self._cells.get("armour")
        if not self._cells[stat]:
            return sheet if armour else sheet.but(worn=None)
        figure = _number(self._cells[stat], game_term(stat))
        bonus = creatures.armour_to_reach(game, sheet, stat, figure)
        if armour and bonus != sheet.armours.get(sheet.worn or "", 0):
            raise Refusal(
                # Translators: “armour” in quotation marks is a heading in the file, and stays English.
                tr(
                    "{stat} {figure} needs armour of {bonus}, and the column “armour” has {cell}. "
                    "Leave one of the two empty.",
                    stat=game_term(stat),
                    figure=figure,
                    bonus=bonus,
                    cell=quoted(armour),
                )
            )
        return _with_armour(game, sheet, bonus)

    def _with_hp(self, game: Game, sheet: Sheet) -> Sheet:
        if not self._cells["hp"]:
            others = {name: pool for name, pool in sheet.pools.items() if name != HP}
            return creatures.with_foe_hp(game, sheet.but(pools=others))
        return pools.set_hp(game, sheet, None, _number(self._cells["hp"], game.words.pool(HP)))

    def _with_weapon(self, game: Game, sheet: Sheet) -> Sheet:
        """What the row leaves out is as for bare hands, since only a name is needed."""
        so_far, name = len(self._faults), self._cells["weapon"]
        bare = gear.in_hand(game, sheet.but(wielded=None))[1]
        sheet = sheet.but(
            weapons={**sheet.weapons, look_alike(name, sheet.weapons) or limits.name(name): bare}
        )
        for column in self._given(_OF_WEAPON):
            with self._noting(column):
                wish = gear.WeaponOptions()._replace(**{column: self._option(game, sheet, column)})
                sheet = gear.with_weapon(game, sheet, name, wish)
        return (
            sheet if len(self._faults) > so_far else gear.with_weapon(game, sheet, name, gear.WeaponOptions())
        )

    def _option(self, game: Game, sheet: Sheet, column: str) -> Any:
        cell = self._cells[column]
        if column == "ranged":
            if fold(cell) not in (*_YES, *_NO):
                # Translators: “yes” and “no” are typed in English.
                raise Refusal(tr("give “yes” or “no”, and not {cell}.", cell=quoted(cell)))
            return fold(cell) in _YES
        if column == "skill" and ":" not in cell and (kind := gear.skill_kind(game)):
            skill = f"{kind}: {cell}"
            return skill if skill in self._columns else exact(skill, [*sheet.skills, *self._columns]) or cell
        return cell if column in ("skill", "dice") else _number(cell, column)
