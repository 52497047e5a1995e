"""A sheet as pages of text."""

from collections.abc import Iterator

from bot.actions.core.characters import Character
from bot.language import game_term, joined, number, say, tr, tr_plural
from bot.names import capitalized, fold
from bot.rules.game import HP, KINDS, USUAL_WORDS, Game, Kind
from bot.rules.levels import classes
from bot.rules.play import checks
from bot.rules.sheets import abilities, features, rolled, stats
from bot.rules.sheets.sheet import Pool, Sheet
from bot.rules.sheets.skills import split, with_checks, word_name
from bot.ui.frame.reply import DIVIDER, PAGE_ROOM
from bot.ui.frame.text import bar, before_a_figure, bold, dotted, escape, lines, mark, paged, shorten, small
from bot.ui.wording import effect_text, kit_text, scores
from bot.ui.wording.changes import ability_line, describe_condition, fate_line, shows_skill_figures

MAIN = "Sheet"
# By the name that a button's id has.
SECTION_TITLES = {
    MAIN: tr("Sheet"),
    "Fight": tr("Fight"),
    "Abilities": tr("Abilities"),
    "Story": tr("Story"),
    "Inventory": tr("Inventory"),
}
KIND_TITLES: dict[Kind, str] = {"trump": tr("Trumps"), "fault": tr("Faults"), "power": tr("Powers")}
_EFFECTS_ROOM = 300


def describe_origin(game: Game, sheet: Sheet) -> list[str]:
    """How the character came about, in plain text, so that the whole table can see it."""
    making, moved = sheet.creation, sheet.creation.equalized
    rerolls = sum(dice.rerolls for dice in making.dice.values())
    facts = [
        tr("copied in by hand, with no budget")
        if making.copied
        else bool(game.attributes.names) and say(scores.METHODS[making.method]),
        making.set_number and tr("set {number}", number=making.set_number),
        *set_warnings(game, sheet),
        rolled.unfit_reasons(game, sheet) and tr("rolled unfit"),
        rerolls
        and tr_plural(
            "{count} re-rolled with {Fate}", "{count} re-rolled with {Fate}", rerolls, words=game.words
        ),
        moved and tr("equalized {pair}", pair=scores.name_pair(moved)),
        sheet.size_typed and tr("Size typed by the player"),
        sheet.imported and tr("imported"),
        sheet.moved and tr("from another campaign"),
    ]
    return [fact for fact in facts if isinstance(fact, str)]


def describe_status(sheet: Sheet, *, waiting: bool) -> str:
    """What keeps a character from being simply in play, if anything."""
    if sheet.retired:
        return mark("🌙") + tr("retired")
    if not sheet.creation.finished:
        return mark("🛠️") + tr("in creation")
    return mark("⏳") + tr("waiting for a GM's approval") if waiting else ""


def set_warnings(game: Game, sheet: Sheet) -> list[str]:
    """What the table should know of a rolled set's number, in plain text."""
    warnings = {
        mark("⚠️") + tr("not the first set, though this table allows no other"): rolled.against_the_rule(
            game, sheet
        ),
        tr("counted afresh, after a count of sets was erased on this server"): sheet.creation.recounted,
    }
    return [warning for warning, applies in warnings.items() if applies]


def level_and_race(game: Game, sheet: Sheet) -> str:
    """Level, race and Size, in plain text."""
    like = game.sizes[sheet.size].like if sheet.size in game.sizes else None
    size = like and tr("Size {size} ({animal}-sized)", size=sheet.size, animal=game_term(like))
    level = tr("Level {level}", level=game.level(sheet.expoints.earned)) if game.expoints.levels else None
    return dotted(classes.name_classes(game, sheet) if game.classes else level, name_race(game, sheet), size)


def name_race(game: Game, sheet: Sheet) -> str:
    """A character's race in plain text, if they have one. One that a player has made up stays as typed."""
    return game_term(sheet.race) if sheet.race and sheet.race in game.races else sheet.race or ""


def health_line(game: Game, sheet: Sheet) -> str:
    """A character's HP as a bar and in figures, with their condition."""
    condition = describe_condition(sheet)
    if out := stats.out_of_commission(game, sheet):
        disabled = tr("out of commission ({attribute})", attribute=escape(game_term(out[0])))
        condition = dotted(None if sheet.condition == "up" else condition, disabled)
    temp = tr("+{amount:,}\xa0temporary", amount=sheet.hp.temp) if sheet.hp.temp else None
    return dotted(joined(" ", [bar(sheet.hp), game.words.pool(HP), _figures(sheet.hp), temp]), condition)


def _figures(pool: Pool) -> str:
    return f"**{number(pool.current)}**/{number(pool.max)}"


def other_pools(sheet: Sheet) -> str:
    """Every pool and counter but HP, on one line."""
    pools = [(name, pool) for name, pool in sheet.pools.items() if name != HP]
    return dotted(
        *(
            f"{before_a_figure(name if pool.own else game_term(name))}\xa0{_figures(pool)}"
            for name, pool in pools
        )
    )


def expoints_line(sheet: Sheet, game: Game | None = None) -> str:
    """Nothing in a game that has no use for them, unless some have been awarded all the same."""
    points, word = sheet.expoints, game_term((game.words if game else USUAL_WORDS).expoints)
    if game and not (game.has_expoints or points.earned):
        return ""
    if game and game.expoints.levels and not points.spent:
        return dotted(f"{word} **{number(points.earned)}**", next_level(game, sheet))
    return f"{word} **{number(points.available)}** ({earned_and_spent(sheet)})"


def earned_and_spent(sheet: Sheet) -> str:
    """A character's two totals of Expoints."""
    return tr("{earned:,} earned, {spent:,} spent", earned=sheet.expoints.earned, spent=sheet.expoints.spent)


def next_level(game: Game, sheet: Sheet) -> str:
    """What the next level takes, if there is one."""
    if classes.levels_due(game, sheet):
        return tr("a level is due: /sheet level")
    level, levels = game.level(sheet.expoints.earned), game.expoints.levels
    return (
        tr("level {level} at {earned:,}", level=level + 1, earned=levels[level - 1])
        if level <= len(levels)
        else ""
    )


def _skill_figures(sheet: Sheet, game: Game | None) -> dict[str, str]:
    """Where ranks alone would say little, each standard skill has what its check comes to."""
    figures = {skill: str(ranks) for skill, ranks in sheet.skills.items()}
    if game and game.skills and (shows_skill_figures(game) or sheet.skill_points):
        held = {*figures, *game.skills.base, *sheet.skill_points}
        shown = [name for name in with_checks(game, sheet) if name in held]
        figures |= {name: escape(checks.figure(game, sheet, name)) for name in shown}
    return figures


def skill_lines(sheet: Sheet, game: Game | None = None) -> list[str]:
    """The standard skills, then each kind, a few to a line."""
    kinds: dict[str | None, list[str]] = {None: []}
    figures = _skill_figures(sheet, game)
    shown = {skill: word_name(game, skill) if game else split(skill)[1] for skill in figures}
    for skill in sorted(figures, key=lambda each: (split(each)[0] or "", fold(shown[each]))):
        kinds.setdefault(split(skill)[0], []).append(f"{escape(shown[skill])}\xa0**{figures[skill]}**")
    found = []
    for kind, entries in kinds.items():
        rows = [dotted(*entries[start : start + 8]) for start in range(0, len(entries), 8)]
        if rows and kind:
            rows[0] = f"*{escape(capitalized(game_term(kind)))}:* {rows[0]}"
        found += rows
    if sheet.marks:
        marked = (word_name(game, skill) if game else game_term(skill) for skill in sheet.marks)
        found.append(small(tr("Marked: {skills}", skills=escape(", ".join(marked)))))
    return [lines(small(tr("Skills")), found[0]), *found[1:]] if found else []


def _main(character: Character) -> Iterator[str]:
    game, sheet = character.game, character.sheet
    derived = [
        joined(
            " ",
            [
                f"{escape(game_term(name))}\xa0**{number(stats.stat(game, sheet, name))}**",
                escape(game_term(rule.unit)),
            ],
        )
        for name, rule in stats.shown(game, sheet).items()
    ]
    names = ", ".join(
        effect_text.name_effect(game, name) for name, e in sheet.effects.items() if not e.innate
    )
    effects = f"*{escape(shorten(names, _EFFECTS_ROOM))}*" if names else None
    yield lines(
        health_line(game, sheet),
        other_pools(sheet),
        effects,
        fate_line(character),
        expoints_line(sheet, game),
    )
    if game.attributes.names:
        yield DIVIDER + scores.table(game, sheet)
    if rest := skill_lines(sheet, game) + (
        [lines(small(tr("Derived")), dotted(*derived))] if derived else []
    ):
        yield DIVIDER + rest[0]
        yield from rest[1:]


def ability_lines(game: Game, sheet: Sheet) -> Iterator[str]:
    """A line for each feature, trump, fault and power, saying whether the bot applies it."""
    for place, (name, feature) in enumerate(features.shown(game, sheet).items()):
        is_counted = feature.counters or feature.actions
        effect = tr("applied") if feature.is_applied else tr("counted") if is_counted else tr("recorded only")
        yield lines(
            None if place else f"**{tr('Features')}**",
            f"• {escape(features.word_name(game, name))} · *{effect}*",
        )
    for kind in KINDS:
        heading = f"**{say(KIND_TITLES[kind])}**"
        for name, ability in sorted(sheet.abilities.items()):
            if ability.kind == kind:
                effect = tr("applied") if abilities.is_applied(game, name) else tr("recorded only")
                yield lines(heading, f"• {escape(ability_line(name, ability))} · *{effect}*")
                heading = ""


def _story(game: Game, sheet: Sheet) -> Iterator[str]:
    for field in game.story_fields:
        if text := sheet.story.get(field):
            gap = "\n" if len(text) > 30 or "\n" in text else " "
            yield f"{bold(game_term(field))}{gap}{escape(text)}"


def _fight(game: Game, sheet: Sheet) -> Iterator[str]:
    for title, rows in kit_text.sections(game, sheet).items():
        for place, (name, figures) in enumerate(rows):
            yield lines(None if place else small(title), dotted(bold(name), escape(figures)))


def section_names(sheet: Sheet) -> list[str]:
    """The tabs of a sheet: the first page, and each other section that has something in it."""
    fight = sheet.weapons or sheet.armours or sheet.spells or sheet.actions or sheet.effects
    held = {
        "Fight": fight,
        "Abilities": sheet.abilities or sheet.classes or sheet.features,
        "Story": sheet.story,
        "Inventory": sheet.items,
    }
    return [MAIN, *(name for name, content in held.items() if content)]


def pages(character: Character, section: str) -> list[str]:
    """One section of a sheet, cut into pieces that each fit a message."""
    game, sheet = character.game, character.sheet
    sections = {
        MAIN: _main(character),
        "Fight": _fight(game, sheet),
        "Abilities": ability_lines(game, sheet),
        "Story": _story(game, sheet),
        "Inventory": (
            f"• {escape(name)}{f' ×{number(n)}' if n > 1 else ''}" for name, n in sorted(sheet.items.items())
        ),
    }
    return [
        page.removeprefix(DIVIDER).replace(f"\n{DIVIDER}", DIVIDER)
        for page in paged(sections[section], PAGE_ROOM)
    ]
