"""Speaking as a character: who speaks, the rolls in their words, and who wrote a post."""

import re
from typing import NamedTuple, get_args

from bot.actions.core.characters import (
    Character,
    Who,
    find_acting,
    find_controlled,
    prefer_fighter,
    require_able,
)
from bot.actions.core.table import Table
from bot.actions.play import macros, rolls
from bot.actions.play.rolls import RollResult
from bot.language import tr, tr_context
from bot.names import exact, fold, tidy, ways_to_type
from bot.refusal import Refusal
from bot.rules import limits
from bot.rules.binder.links import LINK
from bot.rules.game import modifiers
from bot.rules.game.judging import Edge
from bot.rules.play import checks
from bot.rules.sheets.sheet import require_in_play
from bot.store.by_post import posts

_HAS_DICE = re.compile(r"[0-9]|\bd[%f]|@", re.IGNORECASE)
_WITH = tr_context("what may be typed before advantage, with commas between", "with, at")


class Speaker(NamedTuple):
    """A character, or someone who has no sheet."""

    name: str
    character: Character | None = None

    @property
    def portrait(self) -> str | None:
        """The address of their picture."""
        return self.character.sheet.portrait if self.character else None


class Post(NamedTuple):
    """Words that are to go out, with the rolls that they asked for."""

    speaker: Speaker
    text: str
    rolls: list[RollResult]


def find_speaker(table: Table, who: Who, name: str | None) -> Speaker:
    """The caller's character, or the one named. With `name`, a GM speaks for someone with no sheet."""
    if name is None and who == Who() and table.is_gm and not find_acting(table):
        # Translators: “as” and “character” are options, and stay English.
        raise Refusal(tr("Say who speaks: a foe in character, or anyone in as, such as as:Narrator."))
    if name is None:
        character = find_controlled(table, prefer_fighter(table, who))
        require_in_play(character.sheet)
        return Speaker(character.name, character)
    table.require_gm(tr("Only a GM can speak for someone who has no sheet."))
    if who != Who():
        # Translators: “as” and “character” are options, and stay English.
        raise Refusal(tr("The as option is for someone with no sheet. Give that or character, not both."))
    return Speaker(limits.name(name))


def say(table: Table, who: Who, name: str | None, typed: str) -> Post:
    """Makes the rolls that the words have in double brackets."""
    speaker, text = find_speaker(table, who, name), limits.post(typed)
    asked = [tidy(each) for each in LINK.findall(text)]
    if len(asked) > limits.ROLLS_A_POST:
        raise Refusal(tr("A post has {most} rolls at most.", most=limits.ROLLS_A_POST))
    return Post(speaker, text, [_roll(table, speaker.character, each) for each in asked])


def _roll(table: Table, character: Character | None, typed: str) -> RollResult:
    if not character:
        return rolls.throw(table, None, macros.plan_roll(table, typed, None))
    who, game = Who(id=character.id), character.game
    plain, edge = _split_off_edge(typed)
    label, bonus = re.fullmatch(r"(.*?)( ?[-+] ?[0-9]{1,4})?", plain).groups("0")  # type: ignore[union-attr]
    is_check = exact(label, checks.check_names(game), game.other_names) or not _HAS_DICE.search(label)
    if is_check and not exact(label, macros.saved(table)):
        require_able(table, character)
        planned = checks.check(game, character.sheet, label, bonus=int(bonus.replace(" ", "")), edge=edge)
        return rolls.throw(table, character, planned)
    if exact(re.split("[-+]", label)[0], game.skill_attributes, game.other_names):  # it would lack its die
        raise Refusal(tr("A check in a post takes only a number after it. /effect add gives it dice."))
    return rolls.roll(table, typed, who=who)


def _split_off_edge(typed: str) -> tuple[str, Edge | None]:
    """From `Stealth with advantage`, in any language."""
    *words, last = typed.split() or [""]
    edge = next((each for each in get_args(Edge) if modifiers.is_word_for(each, last)), None)
    if not (edge and words):
        return typed, None
    return " ".join(words[:-1] if words[1:] and fold(words[-1]) in ways_to_type(_WITH) else words), edge


def note(table: Table, message_id: int) -> None:
    """Notes that the caller wrote a message."""
    posts.note(table.scope, message_id, table.caller.channel_id, table.caller.user_id)


def writer_of(table: Table, message_id: int) -> int | None:
    """Who wrote a message that went out under another name, if that is known."""
    return posts.writer_of(table.scope, message_id)


def require_may_change(table: Table, writer_id: int | None, *, deleting: bool) -> None:
    """Its writer may edit a post, and a GM may delete it too."""
    if writer_id == table.caller.user_id:
        return
    if not deleting:
        raise Refusal(tr("Only its writer can edit a post."))
    table.require_gm(tr("Only its writer or a GM can delete a post."))


def forget(table: Table, message_id: int) -> None:
    """Forgets a post that has been deleted."""
    posts.forget(table.scope, message_id)
