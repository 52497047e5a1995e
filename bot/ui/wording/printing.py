"""What data/templates/sheet.typ is given: a sheet of any game, as plain text and numbers."""

from typing import Any

from bot.language import game_term, number, say, speaking, tr, voice
from bot.rules.game import CASTING, KINDS, LEVEL, SIZE, Game
from bot.rules.play import checks, pools
from bot.rules.sheets import abilities, creation, features, stats
from bot.rules.sheets.sheet import CreationState, Sheet
from bot.rules.sheets.skill_figures import describe_ranks
from bot.rules.sheets.skills import split, word_name
from bot.ui.frame.text import dotted, signed
from bot.ui.wording import kit_text
from bot.ui.wording.changes import ability_line, describe_condition
from bot.ui.wording.sheet_text import KIND_TITLES, describe_origin, earned_and_spent, level_and_race

_SHORT_FIELD = 40
_SHORT_FIGURE = 14
_TO_FILL_IN = "____"


def _bonus(game: Game, sheet: Sheet, check: str) -> str:
    return checks.figure(game, sheet, check)


def _attribute(game: Game, sheet: Sheet, name: str) -> dict[str, Any]:
    score = sheet.attributes[name]
    skills = [skill for skill, attribute in game.skill_attributes.items() if attribute == name]
    return {
        "name": game_term(name),
        "score": signed(score) if game.attributes.lowest < 0 else str(score),
        "modifier": signed(game.bonus(score)) if game.modifiers else "",
        "skills": [
            [game_term(skill), sheet.skills.get(skill, 0), _bonus(game, sheet, skill)] for skill in skills
        ],
    }


def _lists(game: Game, sheet: Sheet) -> list[dict[str, Any]]:
    """Each a title and rows of a name and a figure."""
    caster = stats.casting_attribute(game, sheet)
    rolls = [
        name for name, roll in game.rolls.items() if caster or all(term.stat != CASTING for term in roll.sum)
    ]
    lists: dict[str, list[list[str]]] = {}
    if alone := [skill for skill, attribute in game.skill_attributes.items() if not attribute]:
        lists[tr("Skills")] = [[game_term(skill), _bonus(game, sheet, skill)] for skill in alone]
    if len(rolls) > 1:
        lists[tr("Rolls")] = [[game_term(name), _bonus(game, sheet, name)] for name in rolls]
    for title, rows in kit_text.sections(game, sheet).items():
        lists[title] = [
            [name, figures] if len(figures) <= _SHORT_FIGURE else [f"{name}: {figures}", ""]
            for name, figures in rows
        ]
    if counters := pools.counters(game, sheet):
        lists[tr("Counters")] = [
            [name, _so_much_of(sheet.pools[name].current, sheet.pools[name].max)] for name in counters
        ]
    for kind, rule in game.skill_kinds.items():
        held = sorted(skill for skill in sheet.skills | sheet.skill_points if split(skill)[0] == kind)
        lists[tr("{kind} skills", kind=game_term(kind))] = [
            [word_name(game, skill), _bonus(game, sheet, skill) if rule.alone else str(sheet.skills[skill])]
            for skill in held
        ]
    if held_features := features.shown(game, sheet):
        lists[tr("Features")] = [
            [features.word_name(game, name), tr("applied") if each.is_applied else ""]
            for name, each in held_features.items()
        ]
    for kind in KINDS if game.abilities else ():
        lists[say(KIND_TITLES[kind])] = [
            [ability_line(name, ability), tr("applied") if abilities.is_applied(game, name) else ""]
            for name, ability in sorted(sheet.abilities.items())
            if ability.kind == kind
        ]
    lists[tr("Inventory")] = [
        [name, f"×{number(count)}" if count > 1 else ""] for name, count in sorted(sheet.items.items())
    ]
    return [{"title": title, "rows": rows} for title, rows in lists.items()]


def _so_much_of(current: int, most: int) -> str:
    return tr("{current:,} of {most:,}", current=current, most=most)


def _labels(game: Game, sheet: Sheet) -> dict[str, Any]:
    """The template has no words of its own."""
    return {
        "pools": [tr("of {most:,}", most=sheet.pools[name].max) for name in game.pools],
        "fate": _so_much_of(sheet.fate, game.fate.most),
        "expoints": earned_and_spent(sheet),
        "ranks": {str(ranks): describe_ranks(ranks) for ranks in sheet.skills.values()},
        "attributes": tr("Attributes"),
        "applied": tr("applied"),
        "particulars": tr("Particulars"),
        "notes": tr("At the table"),
    }


def _state(game: Game, sheet: Sheet) -> list[str | None]:
    with speaking(voice()._replace(plain=True)):  # paper has no use for an emoji
        condition = describe_condition(sheet)
    return [
        None if sheet.creation.finished else tr("in creation"),
        None if sheet.condition == "up" else condition,
        tr("{amount:,} temporary {HP}", amount=sheet.hp.temp, words=game.words) if sheet.hp.temp else None,
        tr("out of commission") if stats.out_of_commission(game, sheet) else None,
    ]


def content(game: Game, sheet: Sheet, *, npc: bool = False) -> dict[str, Any]:
    """All that data/templates/sheet.typ prints, as plain text."""
    groups = game.attributes.groups or ({"": game.attributes.names} if game.attributes.names else {})
    written = {game_term(field): sheet.story[field] for field in game.story_fields if field in sheet.story}
    short = {field: text for field, text in written.items() if len(text) <= _SHORT_FIELD and "\n" not in text}
    points, has_expoints = sheet.expoints, game.has_expoints or sheet.expoints.earned
    return {
        "language": voice().language[:2],
        "plain": voice().plain,
        "labels": _labels(game, sheet),
        "name": sheet.name,
        "game": game.name,
        "subtitle": dotted(level_and_race(game, sheet), *_state(game, sheet)),
        "origin": tr("NPC") if npc else dotted(*describe_origin(game, sheet)),
        "pools": [
            [game.words.pool(name), number(sheet.pools[name].current), number(sheet.pools[name].max)]
            for name in game.pools
        ],
        "words": [game_term(game.words.fate), game_term(game.words.expoints) if has_expoints else ""],
        "fate": [sheet.fate, game.fate.most],
        "expoints": [number(points.available), number(points.earned), number(points.spent)],
        "stats": [
            [game_term(name), f"{number(stats.stat(game, sheet, name))} {game_term(rule.unit)}".strip()]
            for name, rule in (stats.shown(game, sheet) if game.classes else game.stats).items()
        ],
        "groups": [
            {"name": game_term(group), "attributes": [_attribute(game, sheet, n) for n in names]}
            for group, names in groups.items()
        ],
        "lists": _lists(game, sheet),
        "facts": list(short.items()),
        "story": [(field, text) for field, text in written.items() if field not in short],
    }


def blank_content(game: Game) -> dict[str, Any]:
    """As `content`, with the game's names alone, and room to write each figure."""
    data = content(
        game, creation.with_full_pools(game, creation.blank(game, _TO_FILL_IN * 4, CreationState()))
    )
    for attribute in (each for group in data["groups"] for each in group["attributes"]):
        skills = [[name, 0, _TO_FILL_IN] for name, _, _ in attribute["skills"]]
        attribute |= {
            "score": _TO_FILL_IN,
            "modifier": attribute["modifier"] and _TO_FILL_IN,
            "skills": skills,
        }
    to_write = [tr("Attack")] if game.attack else []
    lists = [
        {
            "title": each["title"],
            "rows": [] if each["title"] in to_write else [[name, _TO_FILL_IN] for name, _ in each["rows"]],
        }
        for each in data["lists"]
    ]
    return data | {
        "subtitle": dotted(*(f"{game_term(word)} {_TO_FILL_IN * 2}" for word in _particulars(game))),
        "origin": "",
        "labels": data["labels"] | {"pools": [""] * len(game.pools), "fate": "", "expoints": ""},
        "pools": [[name, "", ""] for name, _, _ in data["pools"]],
        "fate": [0, game.fate.most],
        "expoints": ["", "", ""],
        "stats": [[game_term(name), _TO_FILL_IN] for name, rule in game.stats.items() if rule.shown],
        "lists": lists,
        "facts": [(game_term(field), _TO_FILL_IN * 5) for form in game.story.values() for field in form],
    }


def _particulars(game: Game) -> list[str]:
    return [
        *[tr("Class")] * bool(game.classes),
        *[LEVEL] * bool(game.expoints.levels),
        *["Race"] * bool(game.races),
        *[SIZE] * bool(game.sizes),
    ]


def alt_text(game: Game, sheet: Sheet) -> str:
    """The main facts of the printed page, for someone who can't see its picture."""
    pools = [
        f"{game.words.pool(name)} {_so_much_of(sheet.pools[name].current, sheet.pools[name].max)}"
        for name in game.pools
    ]
    scores = [f"{game_term(name)} {sheet.attributes[name]}" for name in game.attributes.names]
    facts = ", ".join([*pools, *scores])
    return tr(
        "The printed sheet of {name}: {facts}. /sheet show has it all as text.", name=sheet.name, facts=facts
    )
