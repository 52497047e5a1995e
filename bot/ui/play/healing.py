"""What healing came to."""

from collections.abc import Iterable

from bot.actions.core.changes import Change
from bot.actions.core.characters import Character
from bot.language import game_term, number, tr
from bot.rules.play import pools
from bot.ui.frame.controls import id_of
from bot.ui.frame.reply import Button
from bot.ui.frame.text import bold, dotted, escape


def describe_regained(character: Character, regained: int, healed: int | None = None) -> str:
    """The HP that a character has got back, which the maximum may keep below what was `healed`."""
    name, hp, words = bold(character.name), character.sheet.hp, character.game.words
    if not regained and hp.current >= hp.max:
        return tr("{name} is at full {HP} already, and regains nothing", name=name, words=words)
    if healed and regained < healed:
        return tr(
            "{name} regains **{amount:,}** {HP} of the {healed:,} healed",
            name=name,
            amount=regained,
            healed=healed,
            words=words,
        )
    return tr("{name} regains **{amount:,}** {HP}", name=name, amount=regained, words=words)


def describe_hp_move(change: Change) -> str:
    """A character's HP before and after, in figures."""
    character, was = change.character, change.before.hp.current
    hp = character.sheet.hp
    return f"{game_term(character.game.words.hp)} {number(was)} → **{number(hp.current)}**/{number(hp.max)}"


def describe_loss(change: Change, pool: str) -> str:
    """How a pool other than HP has moved, and whether it is now empty."""
    character, before, _ = change
    was, now = before.pools[pool], character.sheet.pools[pool]
    name = escape(pool if now.own else game_term(pool))
    level = f"{name} {number(was.current)} → **{number(now.current)}**/{number(now.max)}"
    return dotted(bold(character.name), level, None if now.current else tr("no {pool} left", pool=name))


def armour_buttons(struck: Iterable[Character], entry_number: int) -> list[Button]:
    """The button that takes armour off an entry's damage, if any of those who took it has some."""
    for _, _, sheet, game in struck:
        if game.attack and pools.armour_of(game, sheet):
            # Translators: {stat} is the game's word for armour, which is taken off the damage.
            label = tr("Less {stat}", stat=game_term(game.attack.damage.less or ""))
            return [Button(label, id_of("less-armour", entry_number))]
    return []
