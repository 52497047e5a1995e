"""A change to a sheet, put into words. Replies and history share them."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from bot.actions.core.changes import Change, Changed
from bot.actions.core.characters import Character
from bot.language import Text, Voice, game_term, joined, number, say, speaking, tr, tr_context, tr_plural
from bot.names import a_few, in_quotes
from bot.rules.game import LEVEL, SIZE, USUAL_WORDS, Game, Words
from bot.rules.play import checks, rests
from bot.rules.sheets import features, stats
from bot.rules.sheets.kit import Action, Effect, Spell, Weapon
from bot.rules.sheets.sheet import Ability, Condition, Health, Sheet, Tally, health_of
from bot.rules.sheets.skill_figures import describe_ranks
from bot.rules.sheets.skills import split, stands_alone, with_checks, word_name
from bot.rules.undo.ledger import Difference, difference, makes, removes
from bot.ui.frame.reply import GRAVE, NEUTRAL, Reply
from bot.ui.frame.text import before_a_figure, bold, dotted, escape, lines, mark, pips, shorten, signed, small
from bot.ui.wording import action_text, effect_text, kit_text

_EMOJI: dict[Condition, str] = {"unconscious": "💤", "dead": "💀"}
_CONDITION_NAMES: dict[Condition, str] = {
    "up": tr_context("a character's state", "up"),
    "unconscious": tr("unconscious"),
    "dead": tr("dead"),
}


_HEALTH: dict[Health, str] = {
    "dead": tr_context("a fighter's health", "dead"),
    "down": tr_context("a fighter's health", "down"),
    "unhurt": tr_context("a fighter's health", "unhurt"),
    "hurt": tr_context("a fighter's health", "hurt"),
    "badly hurt": tr_context("a fighter's health", "badly hurt"),
}


def _marked(condition: Condition, name: str, spoken: Voice) -> str:
    with speaking(spoken):
        return (mark(_EMOJI[condition]) if condition in _EMOJI else "") + say(name)


CONDITIONS: dict[Condition, str] = {
    each: Text(partial(_marked, each, name)) for each, name in _CONDITION_NAMES.items()
}
_NUMBERS: dict[str, Callable[[Words], str]] = {
    "fate": lambda words: game_term(words.fate),
    "size": lambda _: game_term(SIZE),
    "bonuses_waiting": lambda words: tr("{Fate} bonuses waiting", words=words),
    "expoints.earned": lambda words: tr("{Expoints} earned", words=words),
    "expoints.spent": lambda words: tr("{Expoints} spent", words=words),
    "rest_dice_spent": lambda _: tr("Dice spent in rests"),
    "space": lambda _: tr("Cells on a map"),
    "worth": lambda _: game_term("Worth"),
    "creation.set_number": lambda _: tr_context("of rolled scores", "Set"),
}
_STATES = {
    "creation.finished": (tr("Creation reopened"), tr("Creation finished")),
    "creation.equalized": (tr("Equalizing taken back"), tr("Equalized")),
    "approved": (tr("Waiting for approval"), tr("Approved")),
    "retired": (tr("Back in play"), tr("Retired")),
    "succeeded": (tr("No longer succeeded"), tr("Has a successor")),
    "portrait": (tr("Portrait removed"), tr("New portrait")),
}


def describe_condition(sheet: Sheet) -> str:
    """Up, down or dead, as the character's game has it."""
    if sheet.condition == "unconscious" and sheet.hp.tally:
        return mark("💤") + _describe_tally(sheet.hp.tally)
    if sheet.condition == "unconscious" and sheet.hp.at_zero:
        return mark("💤") + tr_context("a character's state", "down")
    return say(CONDITIONS[sheet.condition])


def _describe_tally(tally: Tally) -> str:
    counts = [
        tr_plural("{count} success", "{count} successes", tally.successes) if tally.successes else None,
        tr_plural("{count} failure", "{count} failures", tally.failures) if tally.failures else None,
    ]
    return tr("stable") if tally.stable else tr("dying: {counts}", counts=joined(", ", counts))


def describe_wounds(sheet: Sheet) -> str:
    """A fighter's health, in a word."""
    return say(_HEALTH[health_of(sheet)])


def fate_line(character: Character) -> str:
    """Fate Points as pips and a figure, with any bonus that waits. Empty in a game without them."""
    fate, sheet = character.game.fate, character.sheet
    if not fate.most:
        return ""
    held = (game_term(character.game.words.fate), pips(sheet.fate, fate.most), f"{sheet.fate}/{fate.most}")
    return dotted(" ".join(filter(None, held)), _waiting(character) if sheet.bonuses_waiting else None)


def _waiting(character: Character) -> str:
    sheet = character.sheet
    bonuses = " ".join([f"+{character.game.fate.before}"] * sheet.bonuses_waiting)
    if sheet.waiting_for:
        return tr("{bonus} waiting for {roll}", bonus=bonuses, roll=escape(game_term(sheet.waiting_for)))
    return tr("{bonus} waiting", bonus=bonuses)


def ability_line(name: str, ability: Ability) -> str:
    """Plain text, with any figure that the player typed."""
    count, shown = len(ability.takes), game_term(name)
    if ability.kind == "power":
        line: str = tr("{power} rank {rank}", power=shown, rank=count)
    else:
        line = f"{shown} ×{count}" if count > 1 else shown
    casting = ability.attribute and tr("casts with {attribute}", attribute=game_term(ability.attribute))
    notes = joined("; ", [casting, _typed_figures(ability)])
    return f"{line} ({notes})" if notes else line


def _typed_figures(ability: Ability) -> str:
    typed = [take for take in ability.takes if take.typed]
    price, amount = sum(take.cost for take in typed), sum(take.amount or 0 for take in typed)
    if amount:
        return tr_plural(
            "price {price} and amount {amount} typed by the player",
            "price {price} and amount {amount} in all typed by the player",
            len(typed),
            price=price,
            amount=amount,
        )
    if typed:
        return tr_plural(
            "price {price} typed by the player",
            "price {price} in all typed by the player",
            len(typed),
            price=price,
        )
    return ""


def describe_changes(change: Difference, words: Words = USUAL_WORDS) -> list[str]:
    """A line for each change that a player would care about."""
    if makes(change) or removes(change):
        return [tr("Character made") if makes(change) else tr("Character deleted")]
    return [line for path, (old, new) in change.items() for line in _describe_field(path, old, new, words)]


def describe_held_skills(sheet: Sheet, game: Game | None) -> list[str]:
    """Each skill that a character has, in plain text: its ranks, and its figure where the game shows that."""
    held = {skill: str(ranks) for skill, ranks in sheet.skills.items()}
    if game and shows_skill_figures(game):
        checked = with_checks(game, sheet)
        standard = [skill for skill in sheet.skills | sheet.skill_points if skill in checked]
        held |= {skill: _describe_skill(game, sheet, skill) for skill in standard}
    return [f"{game_term(split(skill)[1])} {figure}" for skill, figure in held.items()]


def _describe_skill(game: Game, sheet: Sheet, skill: str) -> str:
    """What a standard skill comes to without effects, and from what, in plain text: “73% (8 ranks +3)”."""
    points = sheet.skill_points.get(skill)
    ranks = say(describe_ranks(sheet.skills.get(skill, 0)))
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
    old_level, level = (features.level_of(game, sheet) for sheet in (before, after))
    found = [f"{game_term(LEVEL)} {old_level} → **{level}**"] if level != old_level else []
    paths = (path.partition(".") for path in change)
    own = [skill for section, _, skill in paths if section.startswith("skill") and stands_alone(game, skill)]
    for skill in (*game.skill_attributes, *own) if shows_skill_figures(game) else ():
        if [change.pop(path) for path in (f"skills.{skill}", f"skill_points.{skill}") if path in change]:
            old, new = _plain_figure(game, before, skill), _describe_skill(game, after, skill)
            found.append(f"{escape(word_name(game, skill))} {escape(old)} → {bold(new)}")
    for name in (each for each in game.stats if change.pop(f"adjustments.{each}", None)):
        was, now = (number(stats.stat(game, sheet, name)) for sheet in (before, after))
        found.append(f"{escape(game_term(name))} {was} → **{now}**")
    if game.rest_dice and change.pop("rest_dice_spent", None):
        was, now = (number(rests.dice_left(game, sheet)) for sheet in (before, after))
        found.append(f"{escape(game_term(game.rest_dice.name))} {was} → **{now}**")
    for name in (each for each in before.used if each not in after.used and change.pop(f"used.{each}")):
        found.append(tr("{action} is back", action=escape(name)))
    return found + describe_changes(change, game.words)


def _pool_figures(pool: Any) -> str:
    if not pool:
        return tr_context("no value", "none")
    level = f"{number(pool['current'])}/{number(pool['max'])}"
    if tally := pool.get("tally"):
        level += f" ({_describe_tally(Tally.model_validate(tally))})"
    return (
        tr("{level} +{amount:,} temporary", level=level, amount=pool["temp"]) if pool.get("temp") else level
    )


_KIT: dict[str, Callable[[Any], str]] = {
    "weapons": lambda held: kit_text.weapon_line(Weapon.model_validate(held)),
    "armours": signed,
    "actions": lambda held: shorten(action_text.action_line(Action.model_validate(held)), 300),
    "spells": lambda held: kit_text.spell_line(Spell.model_validate(held)),
}


def _label_of_number(path: str, words: Words) -> str | None:
    section, _, name = path.partition(".")
    if path in _NUMBERS:
        return _NUMBERS[path](words)
    if section == "skills":
        kind, skill = split(name)
        shown = f"{game_term(kind)}: {game_term(skill)}" if kind else game_term(name)
        return shown[0].upper() + shown[1:]
    if section == "adjustments":
        return tr("{stat}, adjustment by a GM", stat=game_term(name))
    if section == "used":
        return tr("{action}, uses gone", action=name)
    if section == "skill_points":
        return tr("{skill}, points besides ranks", skill=game_term(name))
    return game_term(name) if section in ("attributes", "classes") else name if section == "items" else None


def _describe_field(path: str, old: Any, new: Any, words: Words) -> Iterator[str]:
    section, _, name = path.partition(".")
    if label := _label_of_number(path, words):
        yield f"{escape(label)} {number(old or 0)} → **{number(new or 0)}**"
    elif section == "pools":
        before, after = map(_pool_figures, (old, new))
        if before != after:
            yield f"{before_a_figure(words.pool(name))} {before} → **{after}**"
    elif section == "abilities":
        yield _describe_ability(name, old, new)
    elif section in _KIT and new is None:
        yield tr("Gave up {name}", name=escape(name))
    elif section in _KIT:
        yield dotted(bold(name), escape(say(_KIT[section](new))))
    elif section == "effects" and new is None:
        yield tr("{effect} has ended", effect=escape(game_term(name) if old.get("condition") else name))
    elif section == "effects":
        figures = effect_text.effect_line(Effect.model_validate(new), words)
        yield dotted(bold(game_term(name) if new.get("condition") else name), escape(say(figures)))
    elif section == "features":
        yield (
            tr("Has {ability}", ability=escape(game_term(name)))
            if new
            else tr("Gave up {name}", name=escape(game_term(name)))
        )
    elif section == "marks":
        skill = escape(game_term(split(name)[1]))
        yield tr("{skill} is marked", skill=skill) if new else tr("{skill} is no longer marked", skill=skill)
    elif path == "wielded":
        yield tr("Wields {weapon}", weapon=escape(new)) if new else tr("Wields no weapon")
    elif path in ("worn", "shield") and new:
        yield tr("Wears {armour}", armour=escape(new))
    elif section == "story" and new:
        yield f"{escape(game_term(name))}: {escape(shorten(' '.join(new.split()), 100))}"
    elif section == "story":
        yield tr("{field} cleared", field=escape(game_term(name)))
    elif path == "name":
        yield f"{tr('Name')} {escape(old)} → {bold(new)}"
    elif path == "race":
        was, now = (game_term(each) if each else tr_context("no value", "none") for each in (old, new))
        yield f"{tr('Race')} {escape(was)} → {bold(now)}"
    elif path in _STATES:
        yield say(_STATES[path][bool(new)])


def _describe_ability(name: str, old: Any, new: Any) -> str:
    if not new:
        return tr("Gave up {name}", name=escape(game_term(name)))
    now = escape(ability_line(name, Ability.model_validate(new)))
    if old and len(new["takes"]) < len(old["takes"]):
        return tr("Gave up {name}; still has {ability}", name=escape(game_term(name)), ability=now)
    return tr("Has {ability}", ability=now)


def announce_condition(before: Sheet, after: Sheet) -> str:
    """A heading for a character who has fallen, died or got up. Empty if none of those."""
    if before.condition == after.condition:
        return ""
    return f"### {_turn_of_health(before, after, escape(after.name))}"


def _turn_of_health(before: Sheet, after: Sheet, name: str) -> str:
    if after.condition == "dead":
        return tr("{name} dies", name=name)
    if before.condition == "dead" and after.condition == "up":
        return tr("{name} is back from death, and up", name=name)
    if before.condition == "dead":
        return tr("{name} is back from death, and unconscious", name=name)
    if after.condition == "up":
        return tr("{name} wakes up", name=name)
    return (
        tr("{name} is down", name=name)
        if after.hp.at_zero == "down"
        else tr("{name} falls unconscious", name=name)
    )


def quote_reason(reason: str) -> str:
    """The reason that someone gave for a change, in small print."""
    return small(in_quotes(escape(reason))) if reason else ""


def _show_changes(changes: list[Change], did: str) -> Reply:
    """Those to whom the same happened share a line. Foes' numbers go in a private message."""
    private = all(each.character.has_secret_numbers for each in changes)
    alike: dict[str, list[str]] = {}
    for character, before, _ in changes:
        if private or not character.has_secret_numbers:
            details = dotted(*_describe_sheet_changes(before, character)) or tr("as before")
            alike.setdefault(details, []).append(character.name)
    unseen = [each for each in changes if each.character.has_secret_numbers and not private]
    text = lines(
        *(
            announce_condition(each.before, each.character.sheet)
            for each in changes[:3]
            if each not in unseen
        ),
        small(say(did) if isinstance(did, Text) else did and f"Each {did}"),
        *(f"{bold(a_few(names))} · {details}" for details, names in alike.items()),
        quote_reason(changes[0].reason),
    )
    return Reply(text, private=private, then=_show_changes(unseen, did) if unseen else None)


def show_change(change: Changed, did: str = "") -> Reply:
    """The general reply to a change, of one character or of several. An NPC's numbers go to the GM alone.

    `did` is a label from `tr` that stands by itself, such as “Changed by a GM”."""
    if isinstance(change, list):
        return _show_changes(change, did)
    character = change.character
    details = _describe_sheet_changes(change.before, character) or [tr("Everything is as it was.")]
    name = bold(character.name)
    heading = dotted(name, say(did)) if isinstance(did, Text) else f"{name} {did}".strip()
    text = lines(
        announce_condition(change.before, character.sheet), heading, *details, quote_reason(change.reason)
    )
    return Reply(
        text,
        colour=GRAVE if character.sheet.condition == "dead" else NEUTRAL,
        private=character.has_secret_numbers,
    )
