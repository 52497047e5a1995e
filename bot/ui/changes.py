"""A change to a sheet, put into words. Replies and history share them."""

from collections.abc import Iterator
from typing import Any

from bot.actions.changes import Change
from bot.actions.characters import Character
from bot.rules.ledger import Difference, difference, makes, removes
from bot.rules.sheet import Ability, Condition, Sheet
from bot.ui.reply import GRAVE, NEUTRAL, Reply
from bot.ui.text import bold, dotted, escape, lines, pips, shorten, small

CONDITIONS: dict[Condition, str] = {"up": "up", "unconscious": "💤 unconscious", "dead": "💀 dead"}
_TURNS: dict[Condition, str] = {"up": "wakes up", "unconscious": "falls unconscious", "dead": "dies"}
_NUMBERS = {
    "fate": "Fate",
    "size": "Size",
    "bonuses_waiting": "Fate bonuses waiting",
    "expoints.earned": "Expoints earned",
    "expoints.spent": "Expoints spent",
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


def fate_line(character: Character) -> str:
    fate, sheet = character.game.fate, character.sheet
    waiting = f"+{fate.before} waiting " * sheet.bonuses_waiting
    return dotted(f"Fate {pips(sheet.fate, fate.most)}", waiting.strip()) if fate.most else ""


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


def told(change: Difference) -> list[str]:
    """A line for each change that a player would care about."""
    if makes(change) or removes(change):
        return ["Character made" if makes(change) else "Character deleted"]
    return [line for path, (old, new) in change.items() for line in _field(path, old, new)]


def _field(path: str, old: Any, new: Any) -> Iterator[str]:
    section, _, name = path.partition(".")
    if path in _NUMBERS or section in ("attributes", "skills", "items"):
        label = _NUMBERS.get(path) or (name[0].upper() + name[1:] if section == "skills" else name)
        yield f"{escape(label)} {old or 0:,} → **{new or 0:,}**"
    elif section == "pools":
        before, after = (f"{pool['current']:,}/{pool['max']:,}" if pool else "none" for pool in (old, new))
        if before != after:
            yield f"{escape(name)} {before} → **{after}**"
    elif section == "abilities":
        now = escape(ability_line(name, Ability.model_validate(new))) if new else None
        lost = old and (not new or len(new["takes"]) < len(old["takes"]))
        yield (f"Gave up {escape(name)}" + (f"; still has {now}" if now else "")) if lost else f"Has {now}"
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


def turn_of_health(before: Sheet, after: Sheet) -> str:
    if before.condition == after.condition:
        return ""
    turn = (
        f"is back from death, and {after.condition}"
        if before.condition == "dead"
        else _TURNS[after.condition]
    )
    return f"### {escape(after.name)} {turn}"


def because(reason: str) -> str:
    return small(f"“{escape(reason)}”") if reason else ""


def changed(change: Change, did: str = "") -> Reply:
    """The general reply to a change. An NPC's numbers go to the GM alone."""
    character = change.character
    details = told(difference(change.before, character.sheet)) or ["Everything is as it was."]
    heading = f"{bold(character.name)} {did}".strip()
    text = lines(turn_of_health(change.before, character.sheet), heading, *details, because(change.reason))
    return Reply(
        text,
        colour=GRAVE if character.sheet.condition == "dead" else NEUTRAL,
        private=character.has_secret_numbers,
    )
