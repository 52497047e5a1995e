"""Replies about gear and effects."""

from bot.actions.core.changes import Change, Changed
from bot.actions.core.characters import Character
from bot.language import tr
from bot.ui.frame.reply import Reply
from bot.ui.frame.text import bold, dotted, escape, lines, small
from bot.ui.wording import effect_text, kit_text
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


def show_effect_added(result: Changed, *, moves_a_pool: bool = False, hidden: bool = False) -> Reply:
    """A new effect. Under a foe's, the GM reads how much of it the table will see."""
    notes = [
        tr(
            "Its name goes on the public tracker, and players can see it in `/effect list`. "
            "`hidden:True` keeps it from them."
        ),
        tr("The table is also told of any health that it gives or takes each turn.")
        if moves_a_pool
        else None,
    ]
    if hidden:
        return show_change(result)

    def with_notes(reply: Reply) -> Reply:
        if reply.private:
            return reply.but(text=lines(reply.text, *map(small, notes)))
        return reply.but(then=reply.then and with_notes(reply.then))

    return with_notes(show_change(result))


def show_effects(found: list[tuple[Character, bool]]) -> Reply:
    """Each character's effects. What a foe's do is for GMs, in private, unless a hero's spell left them."""

    def entry(character: Character, is_seen: bool) -> str:
        game, told = character.game, []
        for name, effect in character.sheet.effects.items():
            is_known = is_seen or effect.cast_by == "hero" or effect.condition
            figures = (
                effect_text.effect_line(effect, game.words)
                if is_known
                else effect_text.describe_time_left(effect)
            )
            if is_seen or not effect.hidden:
                told.append(dotted(f"• {escape(effect_text.name_effect(game, name))}", escape(figures)))
        return lines(bold(character.name), *told) if told else ""

    text = lines(*(entry(*each) for each in found)) or tr("No effects. `/effect add` puts one on.")
    return Reply(text, private=any(character.has_secret_numbers for character, _ in found))
