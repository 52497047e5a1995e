"""Replies about gear and effects."""

from bot.actions.core.changes import Change, Changed
from bot.actions.core.characters import Character
from bot.ui.frame.reply import Reply
from bot.ui.frame.text import bold, dotted, escape, lines, small
from bot.ui.wording import kit_text
from bot.ui.wording.changes import show_change


def show_equipped(result: Changed) -> Reply:
    """A change of gear, and for one character what their attack and defense now come to."""
    reply = show_change(result)
    if not isinstance(result, Change):
        return reply
    game, sheet = result.character.game, result.character.sheet
    attack = [f"{escape(name)}: {escape(figures)}" for name, figures in kit_text.attack_rows(game, sheet)[:1]]
    rows = kit_text.defense_rows(game, sheet)
    defense = dotted(
        *(f"{escape(name)}\xa0{escape(figure)}" for name, figure in rows[: len(rows) - len(sheet.armours)])
    )
    return reply.but(text=lines(reply.text, *map(small, [*attack, defense])))


def show_effects(found: list[tuple[Character, bool]]) -> Reply:
    """Each character's effects. What a foe's do is for GMs, in private."""

    def entry(character: Character, is_seen: bool) -> str:
        rows = kit_text.effect_rows(character.game, character.sheet)
        told = [dotted(f"• {escape(name)}", escape(figures) if is_seen else None) for name, figures in rows]
        return lines(bold(character.name), *told) if rows else ""

    text = lines(*(entry(*each) for each in found)) or "No effects. `/effect add` puts one on."
    return Reply(text, private=any(character.has_secret_numbers for character, _ in found))
