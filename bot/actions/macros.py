"""Saved rolls."""

import re
from contextlib import suppress

from bot import dice
from bot.actions.characters import acting, names_of
from bot.actions.table import Table
from bot.names import exact, fold, misspelled, pick, quoted, ranked, tidy
from bot.refusal import Refusal
from bot.rules import limits
from bot.store import macros, rolls

_REPEAT = re.compile(r"\s*([0-9]{1,9})(?:\s*#|x\s)\s*(?=[^\s0-9])")
_SCALING = re.compile(r"\s*(?:[*/×÷]|x\s*[0-9(])", re.IGNORECASE)


def saved(table: Table) -> dict[str, str]:
    return dict(sorted(macros.of(table.scope, table.caller.user_id).items(), key=lambda item: fold(item[0])))


def _parse(table: Table, typed: str) -> dice.Expression:
    return dice.parse(typed, names_of(acting(table)))


def _is_dice(typed: str) -> bool:
    with suppress(Refusal):
        return bool(dice.parse(typed))
    return False


def save(table: Table, typed_name: str, typed_dice: str) -> tuple[str, dice.Expression, bool]:
    """The name, the roll as understood, and whether it replaced a macro."""
    name, existing = limits.name(typed_name), saved(table)
    if _is_dice(name):
        raise Refusal(
            f"{quoted(name)} reads as dice, so /roll would not find it. Start the name with a word."
        )
    expression = _parse(table, typed_dice)
    if replaced := exact(name, existing):
        macros.delete(table.scope, table.caller.user_id, replaced)
    elif len(existing) >= limits.MACROS:
        raise Refusal(f"You have {limits.MACROS} macros, which is the limit. Make room with /macro delete.")
    macros.save(table.scope, table.caller.user_id, name, tidy(typed_dice))
    return name, expression, bool(replaced)


def delete(table: Table, typed: str) -> tuple[str, str]:
    existing = saved(table)
    name = pick(typed, existing, "macro of yours", prefix=False, advice="See them with /macro list.")
    macros.delete(table.scope, table.caller.user_id, name)
    return name, existing[name]


def expand(table: Table, typed: str) -> str:
    """Puts a macro's dice in place of its name, so that `sword +2 adv`, `sword*2` and `2#sword` work too."""
    repeat = _REPEAT.match(typed)
    if len(typed) > dice.MAX_LENGTH or (not repeat and _is_dice(typed)):
        return typed
    existing, text = saved(table), typed[repeat.end() :] if repeat else typed
    keys = {fold(name): name for name in existing}
    for end in range(min(len(text), 2 * limits.NAME), 0, -1) if keys else ():
        whole_word = not text[end - 1].isspace() and not text[end - 1 : end + 1].isalnum()
        if (whole_word or end == len(text)) and (name := keys.get(fold(text[:end]))):
            repeats = int(repeat[1]) if repeat else None
            return _extended(table, _parse(table, existing[name]), name, text[end:], repeats)
    if (meant := misspelled(text, existing)) and not _is_dice(typed):
        raise Refusal(f"You have no macro called {quoted(text)}. Did you mean {meant}?")
    return typed


def _extended(table: Table, macro: dice.Expression, name: str, more: str, repeats: int | None) -> str:
    """The macro as a whole, with `more` after its sum and before its target."""
    body = macro.text.removeprefix(f"{macro.repeats}#").removesuffix(f" {macro.target}")
    body = f"({body})" if _SCALING.match(more) else body
    longer = _parse(table, body + more)
    target = f" {macro.target}" if macro.target and not longer.target else ""
    times = macro.repeats * (1 if repeats is None else repeats)
    text = f"{times}#" * (times != 1) + longer.text + target
    if len(text) > dice.MAX_LENGTH:  # the echo is spaced out, which a macro near the limit has no room for
        text = re.sub(r" ([-+×/]) ", r"\1", text)
    return f"{text} # {longer.comment or macro.comment or name}"[: max(dice.MAX_LENGTH, len(text))]


def offered(table: Table, typed: str) -> list[tuple[str, str]]:
    """Labels and values for autocomplete: matching macros, then recent rolls in this channel."""
    existing = saved(table)
    recent = rolls.recently_typed(table.scope, table.caller.channel_id, table.caller.user_id)
    named = [(f"{name}: {existing[name]}", name) for name in ranked(typed, existing)]
    return named[:20] + [(text, text) for text in recent if fold(typed) in fold(text)]
