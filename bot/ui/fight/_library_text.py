"""A library's entries, described from their figures, and with any prose that a host has added."""

from collections.abc import Iterator

from bot.language import game_term, tr, tr_context
from bot.names import listed
from bot.rules.game import Game
from bot.rules.library.entries import Creature, Gear, Spell
from bot.rules.sheets.kit import Action
from bot.ui.fight.exchange_text import quote
from bot.ui.frame.text import bold, dotted, escape, signed, small
from bot.ui.wording import action_text, creature_text, kit_text


def describe_entry(game: Game, entry: Creature | Spell | Gear) -> Iterator[str]:
    """Its lines, of which some may be empty."""
    if isinstance(entry, Creature):
        yield from _creature(game, entry)
    elif isinstance(entry, Spell):
        yield from _spell(entry)
    else:
        yield from map(escape, _gear(entry))
    yield from map(quote, entry.text.splitlines())


def describe_facts(spell: Spell) -> str:
    """A spell's level, school, range and the like."""
    level = tr_context("of a spell", "level {level}", level=spell.level) if spell.level else tr("cantrip")
    return escape(dotted(level, *spell.facts))


def _note(action: Action) -> str:
    return small(escape(action_text.describe_note(action)))


def _spell(spell: Spell) -> Iterator[str]:
    yield describe_facts(spell)
    yield from (f"• {escape(each)}" for each in action_text.phrases(spell.action))
    yield from (
        f"{bold(name)}: {escape(action_text.action_line(each))}" for name, each in spell.others.items()
    )
    yield _note(spell.action)
    if spell.classes:
        yield small(
            tr("It is on the list of: {classes}.", classes=escape(listed(map(game_term, spell.classes))))
        )


def _gear(gear: Gear) -> Iterator[str]:
    yield dotted(*gear.facts)
    if gear.weapon:
        yield kit_text.weapon_line(gear.weapon)
    if gear.in_two_hands:
        yield tr(
            "In two hands: {figures}", figures=action_text.describe_damage(gear.in_two_hands.damage or ())
        )
    if gear.armour is not None:
        limit = gear.limit and tr("Dexterity adds {most} at most", most=gear.limit)
        limit = tr("Dexterity does not count") if gear.limit == 0 else limit
        yield dotted(tr("armour {bonus}", bonus=signed(gear.armour)), limit or None)
    if gear.action:
        yield action_text.action_line(gear.action)


def _creature(game: Game, creature: Creature) -> Iterator[str]:
    sheet = creature.sheet
    challenge = creature.challenge and tr("challenge {rating}", rating=creature.challenge)
    yield escape(dotted(creature.sort, challenge, creature_text.main_figures(game, sheet)))
    yield from (small(escape(each)) for each in (*creature_text.traits(game, sheet), dotted(*creature.facts)))
    for name, figures in creature_text.deed_lines(game, sheet).items():
        yield f"{bold(name)}: {escape(figures)}"
        yield _note(sheet.actions[name]) if name in sheet.actions else ""
    yield escape(creature_text.describe_spells(sheet))
    yield describe_unapplied(creature)


def describe_unapplied(creature: Creature) -> str:
    """A sentence on the traits that the bot does nothing with; empty if there are none."""
    traits = escape(", ".join(creature.unapplied))
    return traits and tr("For the table to apply: {part}.", part=traits)
