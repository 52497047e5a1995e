"""Saved rolls."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property

from bot import dice
from bot.actions.core.characters import dice_names, find_acting
from bot.actions.core.table import Table
from bot.dice import DICE_IN_TEXT, DIE
from bot.dice.tokens import plain
from bot.language import storable, tr
from bot.names import exact, fold, misspelled, pick, quoted, ranked, tidy
from bot.refusal import Refusal
from bot.rules import limits
from bot.rules.play.rolls import Roll, typed_roll
from bot.store import macros, rolls

_READ_OTHERWISE = storable(
    "Your macro {macro} rolls as it always has, but its text would now be read otherwise. "
    "If that is not what you want, see /macro list and save it again."
)
_REPEAT = re.compile(r"\s*([0-9]{1,9})(?:\s*#|x\s)\s*(?=[^\s0-9])")
_HAS_DICE = re.compile(DICE_IN_TEXT, re.IGNORECASE)
_WORD_FIRST = re.compile(rf"(?!{DIE})[^\W\d]", re.IGNORECASE)
_LESS = re.compile(r"[-−–—]\s*[0-9]")
_SCALING = re.compile(r"\s*(?:[*/×÷]|x\s*[0-9(])", re.IGNORECASE)


def saved(table: Table) -> dict[str, str]:
    """The caller's macros and their dice, in the order of their names."""
    return dict(sorted(macros.of(table.scope, table.caller.user_id).items(), key=lambda item: fold(item[0])))


def _reads_as_dice(typed: str, *, old: bool = False) -> dice.Expression | None:
    with suppress(Refusal):
        return dice.parse(typed, old=old)
    return None


def save(table: Table, typed_name: str, typed_dice: str) -> tuple[str, dice.Expression, bool]:
    """The name, the roll as understood, and whether it replaced a macro."""
    name, existing = limits.name(typed_name), saved(table)
    if _reads_as_dice(name) or _reads_as_dice(name, old=True):
        raise Refusal(
            tr(
                "{typed} reads as dice, so /roll would not find it. Start the name with a word.",
                typed=quoted(name),
            )
        )
    expression = dice.parse(typed_dice, dice_names(find_acting(table)))
    if replaced := exact(name, existing):
        macros.delete(table.scope, table.caller.user_id, replaced)
    elif len(existing) >= limits.MACROS:
        raise Refusal(
            tr(
                "You have {most} macros, which is the limit. Make room with /macro delete.",
                most=limits.MACROS,
            )
        )
    macros.save(table.scope, table.caller.user_id, name, tidy(typed_dice))
    return name, expression, bool(replaced)


def delete(table: Table, typed: str) -> tuple[str, str]:
    """Removes one of the caller's macros, and gives its name and its dice."""
    existing = saved(table)
    missing = tr("You have no macro called {typed}.", typed=quoted(typed))
    name = pick(typed, existing, missing, prefix=False, advice=tr("See them with /macro list."))
    macros.delete(table.scope, table.caller.user_id, name)
    return name, existing[name]


def expand(table: Table, typed: str) -> str:
    """Puts a macro's dice in place of its name, so that `sword +2 adv`, `sword*2` and `2#sword` work too."""
    return _Expansion(table, lambda: dice_names(find_acting(table))).of(typed)


def plan_roll(
    table: Table,
    typed: str,
    names: dice.Names | None,
    read: Callable[[str, dice.Names | None], Roll] = typed_roll,
) -> Roll:
    """The roll that dice or macros stand for, not yet thrown."""
    expansion = _Expansion(table, lambda: names)
    try:
        roll = read(expansion.of(typed), names)
    except dice.Mistake as mistake:
        raise _with_macros(mistake, saved(table)) from None
    more = [note for note in dict.fromkeys(expansion.notes) if note not in roll.expression.hints]
    return roll.but(notes=(*roll.notes, *more[:3])) if more else roll


def _beginnings(text: str) -> list[str]:
    """Each run of whole words that a text starts with, and that could be a name, the longest first."""
    ends, signs = range(min(len(text), 2 * limits.NAME), 0, -1), plain(text)
    return [
        text[:end]
        for end in ends
        if end == len(text) or not (text[end - 1].isspace() or signs[end - 1 : end + 1].isalnum())
    ]


def _with_macros(mistake: dice.Mistake, existing: dict[str, str]) -> dice.Mistake:
    """Says so if the word at fault is a macro, or nearly."""
    before, rest = mistake.text[: mistake.at], mistake.text[mistake.at :]
    for words in _beginnings(rest) if rest[:1].isalpha() else ():
        if before.strip() and (name := exact(words, existing)):
            hint = tr("{macro} is a macro, and a macro goes first. Add the rest after it.", macro=name)
            return dice.Mistake(hint, mistake.text, mistake.at)
        if not before.strip() and len(words) > 2 and (name := misspelled(words, existing)):
            meant = name + rest[len(words) :]
            hint = tr(
                "You have no macro called {typed}. Did you mean {meant}?",
                typed=quoted(words),
                meant=quoted(meant),
            )
            return dice.Mistake(hint, mistake.text, mistake.at, (meant,))
    return mistake


def _closed_up(echo: str) -> str:
    """An echo is spaced out, which a macro near the limit has no room for."""
    return re.sub(r" ([-+×/]) ", r"\1", echo)


def _spelled_out(several: dice.Expression) -> str:
    """Several rolls as they were understood, with each comment behind a #, where it is sure to stay one."""
    echoes = ["+" * bool(_WORD_FIRST.match(part.text)) + _closed_up(part.text) for part in several.parts]
    room, pieces = dice.MAX_LENGTH - len(";".join(echoes)), []
    for echo, part in zip(echoes, several.parts, strict=True):
        comment = f" # {part.comment.replace(';', ',')}"[: max(0, room)] if part.comment else ""
        room -= len(comment)
        pieces.append(echo + comment)
    return ";".join(pieces)


class _Expansion:
    def __init__(self, table: Table, names: Callable[[], dice.Names | None]) -> None:
        self._table, self._names = table, names
        self.notes: list[str] = []

    @cached_property
    def _saved(self) -> dict[str, str]:
        return saved(self._table)

    def of(self, typed: str) -> str:
        if len(typed) > dice.MAX_LENGTH:
            return typed
        if ";" not in typed or exact(typed, self._saved):
            return self._one(typed)
        first, *others = re.split(r";(?![^\[]*\])", typed)
        # A macro's name becomes a comment, after which a roll is told by how it starts. A word would hide it.
        pieces = [self._one(first)]
        for each in others:
            piece = self._one(each.strip())
            is_a_roll = piece != each.strip() or ("#" not in typed and _HAS_DICE.search(piece))
            pieces.append(f" {'+' * bool(_WORD_FIRST.match(piece))}{piece}" if is_a_roll else each)
        return ";".join(pieces)

    def _one(self, typed: str) -> str:
        repeat = _REPEAT.match(typed)
        # No macro has ever been given a name that version 1.0 read as dice.
        if not repeat and _reads_as_dice(typed, old=True):
            return typed
        lead, text = (typed[: repeat.end()], typed[repeat.end() :]) if repeat else ("", typed)
        keys, beginnings = {fold(name): name for name in self._saved}, _beginnings(text)
        for words in beginnings if keys else ():
            name = keys.get(fold(words))
            if name and (_LESS.search(name) or not _LESS.search(words)):  # attack-2 is no “attack 2”
                self._require_sure(name, text, len(words))
                return self._extended(name, text[len(words) :], int(repeat[1]) if repeat else None)
        read = _reads_as_dice(typed)
        words = re.sub(r"\s*[-+*/]\s*[0-9]+$", "", text)
        for slip in () if read and read.terms else dict.fromkeys([text, words]):
            if meant := misspelled(slip, self._saved):
                rest = text[len(slip) :]
                raise Refusal(
                    tr(
                        "You have no macro called {typed}. Did you mean {meant}?",
                        typed=quoted(slip),
                        meant=lead + meant + rest,
                    )
                )
        return typed

    def _require_sure(self, name: str, text: str, end: int) -> None:
        """`fire blot` may be `fire` with a comment, or `fire bolt`."""
        longer = [words for words in _beginnings(text) if plain(words)[end:].strip()[:1].isalpha()]
        others = [other for other in self._saved if other != name]
        if meant := next(filter(None, (misspelled(words, others) for words in longer)), None):
            raise Refusal(
                tr(
                    "Did you mean your macro {meant}? For {macro} with a comment, put # before the comment.",
                    meant=meant,
                    macro=name,
                )
            )

    def _macro(self, name: str) -> dice.Expression:
        text, names = self._saved[name], self._names()
        reading = macros.reading_of(self._table.scope, self._table.caller.user_id, name)
        macro = dice.parse(text, names, reading=reading)
        if self._is_read_otherwise_today(name, macro):
            self.notes.append(_READ_OTHERWISE.format(macro=name))
        return macro

    def _is_read_otherwise_today(self, name: str, macro: dice.Expression) -> bool:
        if not macros.is_old(self._table.scope, self._table.caller.user_id, name):
            return False
        with suppress(Refusal):
            return dice.parse(self._saved[name], self._names()).text != macro.text
        return True

    def _extended(self, name: str, more: str, repeats: int | None) -> str:
        """The macro as a whole, with `more` after its sum and before its target."""
        macro = self._macro(name)
        if macro.parts:
            if more.strip() or repeats is not None:
                raise Refusal(
                    tr(
                        "{macro} is several rolls, so nothing can be added to it. Give its name alone.",
                        macro=name,
                    )
                )
            return _spelled_out(macro) if self._is_read_otherwise_today(name, macro) else self._saved[name]
        body = macro.text.removeprefix(f"{macro.repeats}#").removesuffix(f" {macro.target}")
        is_wrapped = _SCALING.match(more) or not macro.terms
        longer = dice.parse((f"({body})" if is_wrapped else body) + more, self._names())
        self.notes += dict.fromkeys([*macro.hints, *longer.hints] if macro.terms else ())
        target = f" {macro.target}" if macro.target and not longer.target else ""
        times = macro.repeats * (1 if repeats is None else repeats)
        text = f"{times}#" * (times != 1) + longer.text + target
        if len(text) > dice.MAX_LENGTH:
            text = _closed_up(text)
        comment = (longer.comment or macro.comment or name).replace(";", ",")
        return f"{text} # {comment}"[: max(dice.MAX_LENGTH, len(text))]


def offered(table: Table, typed: str) -> list[tuple[str, str]]:
    """Labels and values for autocomplete: matching macros, then recent rolls in this channel."""
    existing = saved(table)
    recent = rolls.recently_typed(table.scope, table.caller.channel_id, table.caller.user_id)
    named = [(f"{name}: {existing[name]}", name) for name in ranked(typed, existing)]
    return named[:20] + [(text, text) for text in recent if fold(typed) in fold(text)]
