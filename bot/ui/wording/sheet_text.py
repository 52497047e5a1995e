"""A sheet as pages of text."""

from collections.abc import Iterator

from bot.actions.core.characters import Character
from bot.rules.game import HP, KINDS, LEVEL, USUAL_WORDS, Game
from bot.rules.play import checks
from bot.rules.sheets import abilities, rolled, stats
from bot.rules.sheets.sheet import Sheet
from bot.rules.sheets.skills import split
from bot.ui.frame.reply import DIVIDER, PAGE_ROOM
from bot.ui.frame.text import bar, bold, dotted, escape, lines, paged, shorten, small
from bot.ui.wording import kit_text, scores
from bot.ui.wording.changes import ability_line, describe_condition, fate_line, shows_skill_figures

MAIN = "Sheet"
_EFFECTS_ROOM = 300


def describe_origin(game: Game, sheet: Sheet) -> list[str]:
    """How the character came about, in plain text, so that the whole table can see it."""
    making, moved = sheet.creation, sheet.creation.equalized
    rerolls = sum(dice.rerolls for dice in making.dice.values())
    facts = [
        bool(game.attributes.names) and scores.METHODS[making.method],
        making.set_number and f"set {making.set_number}",
        *set_warnings(game, sheet),
        rolled.unfit_reasons(game, sheet) and "rolled unfit",
        rerolls and f"{rerolls} re-rolled with {game.words.fate}",
        moved and f"equalized {moved.lowered}/{moved.raised}",
        sheet.size_typed and "Size typed by the player",
        sheet.imported and "imported",
        sheet.moved and "from another campaign",
    ]
    return [fact for fact in facts if isinstance(fact, str)]


def describe_status(sheet: Sheet, *, waiting: bool) -> str:
    """What keeps a character from being simply in play, if anything."""
    if sheet.retired:
        return "🌙 retired"
    if not sheet.creation.finished:
        return "🛠️ in creation"
    return "⏳ waiting for a GM's approval" if waiting else ""


def set_warnings(game: Game, sheet: Sheet) -> list[str]:
    """What the table should know of a rolled set's number, in plain text."""
    warnings = {
        "⚠️ not the first set, though this table allows no other": rolled.against_the_rule(game, sheet),
        "counted afresh, after a count of sets was erased on this server": sheet.creation.recounted,
    }
    return [warning for warning, applies in warnings.items() if applies]


def level_and_race(game: Game, sheet: Sheet) -> str:
    """Level, race and Size, in plain text."""
    size = f"Size {sheet.size} ({game.sizes[sheet.size].like}-sized)" if sheet.size in game.sizes else None
    level = f"{LEVEL} {game.level(sheet.expoints.earned)}" if game.expoints.levels else None
    return dotted(level, sheet.race, size)


def health_line(game: Game, sheet: Sheet) -> str:
    """A character's HP as a bar and in figures, with their condition."""
    condition = describe_condition(sheet)
    if out := stats.out_of_commission(game, sheet):
        condition = dotted(
            None if sheet.condition == "up" else condition, f"out of commission ({escape(out[0])})"
        )
    temp = f" +{sheet.hp.temp:,}\xa0temporary" if sheet.hp.temp else ""
    return f"{bar(sheet.hp)} {game.words.hp} **{sheet.hp.current:,}**/{sheet.hp.max:,}{temp} · {condition}"


def other_pools(sheet: Sheet) -> str:
    """Every pool and counter but HP, on one line."""
    pools = [(name, pool) for name, pool in sheet.pools.items() if name != HP]
    return dotted(*(f"{escape(name)}\xa0**{pool.current:,}**/{pool.max:,}" for name, pool in pools))


def expoints_line(sheet: Sheet, game: Game | None = None) -> str:
    """Nothing in a game that has no use for them, unless some have been awarded all the same."""
    points, word = sheet.expoints, game.words.expoints if game else USUAL_WORDS.expoints
    if game and not (game.has_expoints or points.earned):
        return ""
    if game and game.expoints.levels and not points.spent:
        return dotted(f"{word} **{points.earned:,}**", next_level(game, sheet))
    return f"{word} **{points.available:,}** ({points.earned:,} earned, {points.spent:,} spent)"


def next_level(game: Game, sheet: Sheet) -> str:
    """What the next level takes, if there is one."""
    level, levels = game.level(sheet.expoints.earned), game.expoints.levels
    return f"level {level + 1} at {levels[level - 1]:,}" if level <= len(levels) else ""


def _skill_figures(sheet: Sheet, game: Game | None) -> dict[str, str]:
    """Where ranks alone would say little, each standard skill has what its check comes to."""
    figures = {skill: str(ranks) for skill, ranks in sheet.skills.items()}
    if game and game.skills and (shows_skill_figures(game) or sheet.skill_points):
        held = {*figures, *game.skills.base, *sheet.skill_points}
        shown = [name for name in game.skill_attributes if name in held]
        figures |= {name: escape(checks.figure(game, sheet, name)) for name in shown}
    return figures


def skill_lines(sheet: Sheet, game: Game | None = None) -> list[str]:
    """The standard skills, then each kind, a few to a line."""
    kinds: dict[str | None, list[str]] = {None: []}
    for skill, ranks in sorted(_skill_figures(sheet, game).items()):
        kind, name = split(skill)
        kinds.setdefault(kind, []).append(f"{escape(name)}\xa0**{ranks}**")
    found = []
    for kind, entries in kinds.items():
        rows = [dotted(*entries[start : start + 8]) for start in range(0, len(entries), 8)]
        if rows and kind:
            rows[0] = f"*{escape(kind.capitalize())}:* {rows[0]}"
        found += rows
    return [lines(small("Skills"), found[0]), *found[1:]] if found else []


def _main(character: Character) -> Iterator[str]:
    game, sheet = character.game, character.sheet
    derived = [
        f"{escape(name)}\xa0**{stats.stat(game, sheet, name):,}** {escape(rule.unit)}".strip()
        for name, rule in game.stats.items()
        if game.stats[name].shown
    ]
    effects = f"*{escape(shorten(', '.join(sheet.effects), _EFFECTS_ROOM))}*" if sheet.effects else None
    yield lines(
        health_line(game, sheet),
        other_pools(sheet),
        effects,
        fate_line(character),
        expoints_line(sheet, game),
    )
    if game.attributes.names:
        yield DIVIDER + scores.table(game, sheet)
    if rest := skill_lines(sheet, game) + ([lines(small("Derived"), dotted(*derived))] if derived else []):
        yield DIVIDER + rest[0]
        yield from rest[1:]


def ability_lines(game: Game, sheet: Sheet) -> Iterator[str]:
    """A line for each trump, fault and power, saying whether the bot applies it."""
    for kind in KINDS:
        heading = f"**{kind.title()}s**"
        for name, ability in sorted(sheet.abilities.items()):
            if ability.kind == kind:
                effect = "applied" if abilities.is_applied(game, name) else "recorded only"
                yield lines(heading, f"• {escape(ability_line(name, ability))} · *{effect}*")
                heading = ""


def _story(game: Game, sheet: Sheet) -> Iterator[str]:
    for field in game.story_fields:
        if text := sheet.story.get(field):
            yield f"{bold(field)}{chr(10) if len(text) > 30 or chr(10) in text else ' '}{escape(text)}"


def _fight(game: Game, sheet: Sheet) -> Iterator[str]:
    for title, rows in kit_text.sections(game, sheet).items():
        for number, (name, figures) in enumerate(rows):
            yield lines(None if number else small(title), dotted(bold(name), escape(figures)))


def section_names(sheet: Sheet) -> list[str]:
    """The tabs of a sheet: the first page, and each other section that has something in it."""
    fight = sheet.weapons or sheet.armours or sheet.spells or sheet.effects
    held = {"Fight": fight, "Abilities": sheet.abilities, "Story": sheet.story, "Inventory": sheet.items}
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
            f"• {escape(name)}{f' ×{n:,}' if n > 1 else ''}" for name, n in sorted(sheet.items.items())
        ),
    }
    return [
        page.removeprefix(DIVIDER).replace(f"\n{DIVIDER}", DIVIDER)
        for page in paged(sections[section], PAGE_ROOM)
    ]
