"""What data/templates/sheet.typ is given: a sheet of any game, as plain text and numbers."""

from typing import Any

from bot.rules.game import CASTING, KINDS, Game
from bot.rules.play import checks, pools
from bot.rules.sheets import abilities, stats
from bot.rules.sheets.sheet import Sheet
from bot.rules.sheets.skills import split
from bot.ui.frame.text import dotted, signed
from bot.ui.wording import kit_text
from bot.ui.wording.changes import ability_line
from bot.ui.wording.sheet_text import describe_origin, level_and_race

_SHORT_FIELD = 40
_SHORT_FIGURE = 14


def _bonus(game: Game, sheet: Sheet, check: str) -> str:
    return checks.figure(game, sheet, check)


def _attribute(game: Game, sheet: Sheet, name: str) -> dict[str, Any]:
    score = sheet.attributes[name]
    skills = [skill for skill, attribute in game.skill_attributes.items() if attribute == name]
    return {
        "name": name,
        "score": signed(score) if game.attributes.lowest < 0 else str(score),
        "modifier": signed(game.bonus(score)) if game.modifiers else "",
        "skills": [[skill, sheet.skills.get(skill, 0), _bonus(game, sheet, skill)] for skill in skills],
    }


def _lists(game: Game, sheet: Sheet) -> list[dict[str, Any]]:
    """Each a title and rows of a name and a figure."""
    caster = stats.casting_attribute(game, sheet)
    rolls = [
        name for name, roll in game.rolls.items() if caster or all(term.stat != CASTING for term in roll.sum)
    ]
    lists = {"Rolls": [[name, _bonus(game, sheet, name)] for name in rolls]} if len(rolls) > 1 else {}
    if alone := [skill for skill, attribute in game.skill_attributes.items() if not attribute]:
        lists = {"Skills": [[skill, _bonus(game, sheet, skill)] for skill in alone], **lists}
    for title, rows in kit_text.sections(game, sheet).items():
        lists[title] = [
            [name, figures] if len(figures) <= _SHORT_FIGURE else [f"{name}: {figures}", ""]
            for name, figures in rows
        ]
    if counters := pools.counters(game, sheet):
        lists["Counters"] = [
            [name, f"{sheet.pools[name].current:,} of {sheet.pools[name].max:,}"] for name in counters
        ]
    for kind in game.skill_kinds:
        held = sorted(skill for skill in sheet.skills if split(skill)[0] == kind)
        lists[f"{kind} skills"] = [[split(skill)[1], str(sheet.skills[skill])] for skill in held]
    for kind in KINDS if game.abilities else ():
        lists[f"{kind}s"] = [
            [ability_line(name, ability), "applied" if abilities.is_applied(game, name) else ""]
            for name, ability in sorted(sheet.abilities.items())
            if ability.kind == kind
        ]
    lists["Inventory"] = [
        [name, f"×{count:,}" if count > 1 else ""] for name, count in sorted(sheet.items.items())
    ]
    return [{"title": title, "rows": rows} for title, rows in lists.items()]


def content(game: Game, sheet: Sheet, *, npc: bool = False) -> dict[str, Any]:
    """Everything that is printed of a sheet, as the template takes it."""
    groups = game.attributes.groups or ({"": game.attributes.names} if game.attributes.names else {})
    written = {field: sheet.story[field] for field in game.story_fields if field in sheet.story}
    short = {field: text for field, text in written.items() if len(text) <= _SHORT_FIELD and "\n" not in text}
    state = [
        None if sheet.creation.finished else "in creation",
        None
        if sheet.condition == "up"
        else "down"
        if sheet.hp.at_zero == "down" and not sheet.hp.current
        else sheet.condition,
        f"{sheet.hp.temp:,} temporary {game.words.hp}" if sheet.hp.temp else None,
        "out of commission" if stats.out_of_commission(game, sheet) else None,
    ]
    return {
        "name": sheet.name,
        "game": game.name,
        "subtitle": dotted(level_and_race(game, sheet), *state),
        "origin": "NPC" if npc else dotted(*describe_origin(game, sheet)),
        "pools": [
            [game.words.pool(name), f"{sheet.pools[name].current:,}", f"{sheet.pools[name].max:,}"]
            for name in game.pools
        ],
        "words": [game.words.fate, game.words.expoints if game.has_expoints or sheet.expoints.earned else ""],
        "fate": [sheet.fate, game.fate.most],
        "expoints": [
            f"{sheet.expoints.available:,}",
            f"{sheet.expoints.earned:,}",
            f"{sheet.expoints.spent:,}",
        ],
        "stats": [
            [name, f"{stats.stat(game, sheet, name):,} {rule.unit}".strip()]
            for name, rule in game.stats.items()
        ],
        "groups": [
            {"name": group, "attributes": [_attribute(game, sheet, n) for n in names]}
            for group, names in groups.items()
        ],
        "lists": _lists(game, sheet),
        "facts": list(short.items()),
        "story": [(field, text) for field, text in written.items() if field not in short],
    }
