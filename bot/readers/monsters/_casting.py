"""A monster's Spellcasting: its slots, its figures, and the library's spells."""

import re
from collections.abc import Iterator

from bot.names import exact
from bot.readers.monsters import terms
from bot.readers.monsters.block import Doubt
from bot.readers.monsters.prose import with_note
from bot.rules.game import Game, slot_name
from bot.rules.library import taking
from bot.rules.library.shelves import library_of
from bot.rules.sheets import stats
from bot.rules.sheets.kit import Action, Uses
from bot.rules.sheets.sheet import Pool, Sheet

LIST = re.compile(
    r"\b(?:Cantrips ?\(at will\)|(?P<will>At will(?=:)|(?-i:At [Ww]ill))|(?P<daily>[1-9])/day(?: each)?"
    r"|(?:[1-9]\w\w ?- ?)?(?P<level>[1-9])(?:st|nd|rd|th)[ -]level ?\((?P<slots>[1-9]) [^()]{0,20}\)):?",
    re.I,
)
_ALONE = re.compile(r"can (?:innately )?cast (?!the following)([a-z' /]{1,80}?)(?: at will|,|\.| \()")
_ABILITY = re.compile(rf"ability is ({terms.ABILITY})|({terms.ABILITY}) as (?:the|its|his|her) spell", re.I)
_CANTRIP_LEVELS = (1, 5, 11, 17)
_BASE_DIFFICULTY = 8


def with_casting(game: Game, sheet: Sheet, prose: str, uses: Uses | None, doubts: list[Doubt]) -> Sheet:
    """With all that a Spellcasting passage gives. `uses` is the limit in its title, if any."""
    named = _ABILITY.search(prose)
    ability = (named[1] or named[2]).title() if named else "Charisma"
    if not named:
        doubts.append(Doubt(kind="missing", about="Spellcasting ability"))
    sheet = _with_figures(game, sheet, prose, ability)
    for heading, listed in _lists(game, prose):
        if heading and heading["slots"]:
            slots = int(heading["slots"])
            sheet = sheet.but(
                pools=sheet.pools
                | {slot_name(int(heading["level"])): Pool(current=slots, max=slots, own="rests")}
            )
        limit = Uses(times=int(heading["daily"])) if heading and heading["daily"] else uses
        is_innate = not heading or bool(heading["will"] or heading["daily"])
        for typed in filter(None, (each.strip(" .*-") for each in re.split(r",(?![^()]*\))", listed))):
            name = _find_spell(game, typed.partition("(")[0].strip(" *"))
            if not name:
                doubts.append(Doubt(kind="spell", about=typed))
            elif not exact(name, sheet.actions):
                sheet = taking.with_spell(game, sheet, name, ability)
                action = _as_innate(sheet.actions[name], limit) if is_innate else sheet.actions[name]
                remark = re.search(r"\((.{1,60})\)", typed)
                sheet = sheet.but(actions=sheet.actions | {name: with_note(action, remark and remark[1])})
    return sheet


def _find_spell(game: Game, typed: str) -> str | None:
    """Other books put a wizard's name before some of the SRD's spells."""
    spells = library_of(game).spells
    return spells.find(typed) or spells.find(typed.partition("'s ")[2])


def _lists(game: Game, prose: str) -> Iterator[tuple[re.Match[str] | None, str]]:
    headings = list(LIST.finditer(prose))
    if alone := _ALONE.search(prose, 0, headings[0].start() if headings else len(prose)):
        yield None, alone[1] if _find_spell(game, alone[1]) else alone[1].replace(" and ", ", ")
    for heading, following in zip(headings, [*headings[1:], None], strict=False):
        listed = prose[heading.end() : following.start() if following else None]
        yield heading, re.split(r"\*? ?The \w+(?: \w+)? casts|\. ", listed)[0]


def _as_innate(action: Action, uses: Uses | None) -> Action:
    return action.but(cost=None, uses=uses, per_level=None, attacks_per_level=None)


def _with_figures(game: Game, sheet: Sheet, prose: str, ability: str) -> Sheet:
    difficulty = re.search(r"save DC ?([0-9]{1,2})", prose, re.I)
    bonus = re.search(r"([-+][0-9]{1,2}) to hit", prose)
    usual = stats.stat(game, sheet, "Proficiency") + game.bonus(sheet.attributes[ability])
    usual = int(difficulty[1]) - _BASE_DIFFICULTY if difficulty else usual
    sheet = stats.with_stat(game, sheet, "Spell DC", usual + _BASE_DIFFICULTY)
    sheet = stats.with_stat(game, sheet, "Spell Attack", int(bonus[1]) if bonus else usual)
    level = re.search(r"([0-9]{1,2})\w\w[- ]+level spellcaster", prose)
    if level and "Cantrip Dice" in game.stats:
        return stats.with_stat(
            game, sheet, "Cantrip Dice", sum(int(level[1]) >= each for each in _CANTRIP_LEVELS)
        )
    return sheet
