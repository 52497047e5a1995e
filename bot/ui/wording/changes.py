"""A change to a sheet, put into words. Replies and history share them."""

from collections.abc import Callable, Iterator
from typing import Any

from bot.actions.core.changes import Change, Changed
from bot.actions.core.characters import Character
from bot.names import a_few
from bot.rules.game import LEVEL, USUAL_WORDS, Game, Words
from bot.rules.play import checks
from bot.rules.sheets.kit import Effect, Spell, Weapon
from bot.rules.sheets.sheet import Ability, Condition, Sheet
from bot.rules.sheets.skill_figures import describe_ranks
from bot.rules.sheets.skills import split
from bot.rules.undo.ledger import Difference, difference, makes, removes
from bot.ui.frame.reply import GRAVE, NEUTRAL, Reply
from bot.ui.frame.text import bold, dotted, escape, lines, pips, shorten, signed, small
from bot.ui.wording import kit_text

CONDITIONS: dict[Condition, str] = {"up": "up", "unconscious": "💤 unconscious", "dead": "💀 dead"}
_TURNS: dict[Condition, str] = {"up": "wakes up", "unconscious": "falls unconscious", "dead": "dies"}
_NUMBERS = {
    "fate": "{0.fate}",
    "size": "Size",
    "bonuses_waiting": "{0.fate} bonuses waiting",
    "expoints.earned": "{0.expoints} earned",
    "expoints.spent": "{0.expoints} spent",
    "creation.set_number": "Set",
}
_STATES = {
    "creation.finished": ("Creation reopened", "Creation finished"),
    "creation.equalized": ("Equalizing taken back", "Equalized"),
    "approved": ("Waiting for approval", "Approved"),
    "retired": ("Back in play", "Retired"),
    "succeeded": ("No longer succeeded", "Has a successor"),
    "portrait": ("Portrait removed", "New portrait"),
}


def describe_condition(sheet: Sheet) -> str:
    """Up, down or dead, as the character's game has it."""
    return "💤 down" if sheet.condition == "unconscious" and sheet.hp.at_zero else CONDITIONS[sheet.condition]


def fate_line(character: Character) -> str:
    """A character's Fate Points as pips, with any bonus that waits. Empty in a game without them."""
    fate, sheet = character.game.fate, character.sheet
    waiting = f"+{fate.before} waiting " * sheet.bonuses_waiting
    if waiting and sheet.waiting_for:
        waiting += f"for {escape(sheet.waiting_for)}"
    return (
        dotted(
            " ".join(
                filter(
                    None,
                    [character.game.words.fate, pips(sheet.fate, fate.most), f"{sheet.fate}/{fate.most}"],
                )
            ),
            waiting.strip(),
        )
        if fate.most
        else ""
    )


def ability_line(name: str, ability: Ability) -> str:
    """Plain text, with any figure that the player typed."""
    count, typed = len(ability.takes), [take for take in ability.takes if take.typed]
    times = f" rank {count}" if ability.kind == "power" else f" ×{count}" if count > 1 else ""
    amount = sum(take.amount or 0 for take in typed)
    figures = f"price {sum(take.cost for take in typed)}" + (f" and amount {amount}" if amount else "")
    notes = [f"casts with {ability.attribute}"] * bool(ability.attribute) + [
        f"{figures}{' in all' * (len(typed) > 1)} typed by the player"
    ] * bool(typed)
    return f"{name}{times}" + (f" ({'; '.join(notes)})" if notes else "")


def describe_changes(change: Difference, words: Words = USUAL_WORDS) -> list[str]:
    """A line for each change that a player would care about."""
    if makes(change) or removes(change):
        return ["Character made" if makes(change) else "Character deleted"]
    return [line for path, (old, new) in change.items() for line in _describe_field(path, old, new, words)]


def describe_held_skills(sheet: Sheet, game: Game | None) -> list[str]:
    """Each skill that a character has, in plain text: its ranks, and its figure where the game shows that."""
    held = {skill: str(ranks) for skill, ranks in sheet.skills.items()}
    if game and shows_skill_figures(game):
        standard = [skill for skill in sheet.skills | sheet.skill_points if skill in game.skill_attributes]
        held |= {skill: _describe_skill(game, sheet, skill) for skill in standard}
    return [f"{split(skill)[1]} {figure}" for skill, figure in held.items()]


def _describe_skill(game: Game, sheet: Sheet, skill: str) -> str:
    """What a standard skill comes to without effects, and from what, in plain text: “73% (8 ranks +3)”."""
    points = sheet.skill_points.get(skill)
    ranks = describe_ranks(sheet.skills.get(skill, 0))
    return f"{_plain_figure(game, sheet, skill)} ({ranks}{f' {signed(points)}' if points else ''})"


def _plain_figure(game: Game, sheet: Sheet, skill: str) -> str:
    return checks.figure(game, sheet.but(effects={}), skill)


def shows_skill_figures(game: Game) -> bool:
    """Whether ranks alone would say little of a skill in this game."""
    return bool(game.checks and game.skills and (game.skills.worth or game.skills.base))


def _describe_sheet_changes(before: Sheet, character: Character) -> list[str]:
    """As `describe_changes`, with the whole sheet at hand to say what a level or a skill has come to."""
    game, after = character.game, character.sheet
    change = difference(before, after)
    old_level, level = (game.level(sheet.expoints.earned) for sheet in (before, after))
    found = [f"{LEVEL} {old_level} → **{level}**"] if level != old_level else []
    for skill in game.skill_attributes if shows_skill_figures(game) else ():
        if [change.pop(path) for path in (f"skills.{skill}", f"skill_points.{skill}") if path in change]:
            old, new = _plain_figure(game, before, skill), _describe_skill(game, after, skill)
            found.append(f"{escape(skill)} {escape(old)} → {bold(new)}")
    return found + describe_changes(change, game.words)


def _pool_figures(pool: Any) -> str:
    if not pool:
        return "none"
    return f"{pool['current']:,}/{pool['max']:,}" + (
        f" +{pool['temp']:,} temporary" if pool.get("temp") else ""
    )


_KIT: dict[str, Callable[[Any], str]] = {
    "weapons": lambda held: kit_text.weapon_line(Weapon.model_validate(held)),
    "armours": signed,
    "spells": lambda held: kit_text.spell_line(Spell.model_validate(held)),
}


def _describe_field(path: str, old: Any, new: Any, words: Words) -> Iterator[str]:
    section, _, name = path.partition(".")
    if path in _NUMBERS or section in ("attributes", "skills", "items"):
        label = _NUMBERS.get(path, "").format(words) or (
            name[0].upper() + name[1:] if section == "skills" else name
        )
        yield f"{escape(label)} {old or 0:,} → **{new or 0:,}**"
    elif section == "skill_points":
        yield f"{escape(name)}, points besides ranks {old or 0:,} → **{new or 0:,}**"
    elif section == "pools":
        before, after = map(_pool_figures, (old, new))
        if before != after:
            yield f"{escape(words.pool(name))} {before} → **{after}**"
    elif section == "abilities":
        now = escape(ability_line(name, Ability.model_validate(new))) if new else None
        lost = old and (not new or len(new["takes"]) < len(old["takes"]))
        yield (f"Gave up {escape(name)}" + (f"; still has {now}" if now else "")) if lost else f"Has {now}"
    elif section in _KIT:
        yield f"Gave up {escape(name)}" if new is None else dotted(bold(name), escape(_KIT[section](new)))
    elif section == "effects" and new is None:
        yield f"{escape(name)} has ended"
    elif section == "effects":
        yield dotted(bold(name), escape(kit_text.effect_line(Effect.model_validate(new), words)))
    elif path in ("wielded", "worn"):
        if new or path == "wielded":
            yield f"{'Wields' if path == 'wielded' else 'Wears'} {escape(new or 'no weapon')}"
    elif section == "story":
        yield (
            f"{escape(name)}: {escape(shorten(' '.join(new.split()), 100))}"
            if new
            else f"{escape(name)} cleared"
        )
    elif path in ("name", "race"):
        yield f"{path.title()} {escape(old or 'none')} → {bold(new or 'none')}"
    elif path in _STATES:
        yield _STATES[path][bool(new)]


def announce_condition(before: Sheet, after: Sheet) -> str:
    """A heading for a character who has fallen, died or got up. Empty if none of those."""
    if before.condition == after.condition:
        return ""
    if before.condition == "up" and after.hp.at_zero == "down" and after.condition != "dead":
        return f"### {escape(after.name)} is down"
    turn = (
        f"is back from death, and {after.condition}"
        if before.condition == "dead"
        else _TURNS[after.condition]
    )
    return f"### {escape(after.name)} {turn}"


def quote_reason(reason: str) -> str:
    """The reason that someone gave for a change, in small print."""
    return small(f"“{escape(reason)}”") if reason else ""


def _show_changes(changes: list[Change], did: str) -> Reply:
    """Those to whom the same happened share a line. Foes' numbers go in a private message."""
    private = all(each.character.has_secret_numbers for each in changes)
    alike: dict[str, list[str]] = {}
    for character, before, _ in changes:
        if private or not character.has_secret_numbers:
            details = dotted(*_describe_sheet_changes(before, character)) or "as before"
            alike.setdefault(details, []).append(character.name)
    unseen = [each for each in changes if each.character.has_secret_numbers and not private]
    text = lines(
        *(
            announce_condition(each.before, each.character.sheet)
            for each in changes[:3]
            if each not in unseen
        ),
        small(did and f"Each {did}"),
        *(f"{bold(a_few(names))} · {details}" for details, names in alike.items()),
        quote_reason(changes[0].reason),
    )
    return Reply(text, private=private, then=_show_changes(unseen, did) if unseen else None)


def show_change(change: Changed, did: str = "") -> Reply:
    """The general reply to a change, of one character or of several. An NPC's numbers go to the GM alone."""
    if isinstance(change, list):
        return _show_changes(change, did)
    character = change.character
    details = _describe_sheet_changes(change.before, character) or ["Everything is as it was."]
    heading = f"{bold(character.name)} {did}".strip()
    text = lines(
        announce_condition(change.before, character.sheet), heading, *details, quote_reason(change.reason)
    )
    return Reply(
        text,
        colour=GRAVE if character.sheet.condition == "dead" else NEUTRAL,
        private=character.has_secret_numbers,
    )
