"""Weapons, spells and effects in plain text, for sheets, the history and print."""

import re
from collections.abc import Iterable

from bot.names import listed
from bot.rules import amounts
from bot.rules.fight import attacks, casting, gear
from bot.rules.game import USUAL_WORDS, Game, Words
from bot.rules.play import checks
from bot.rules.play.rolls import Roll
from bot.rules.sheets import stats
from bot.rules.sheets.kit import Effect, Modifier, Spell, Weapon
from bot.rules.sheets.sheet import Sheet
from bot.rules.sheets.skills import split
from bot.ui.frame.text import counted, dotted, shorten, signed

_DICE_ROOM = 40
Rows = list[tuple[str, str]]  # each a name and its figures


def modifiers(found: Iterable[Modifier]) -> str:
    """Such as `Attack -2, Dodge +1d4`."""
    return ", ".join(f"{split(each.of)[1]} {amounts.read(each.by).signed}" for each in found)


def effect_line(effect: Effect, words: Words = USUAL_WORDS) -> str:
    """What an effect does, and for how long."""
    lasts = {None: None, 0: "ends with this turn"}.get(
        effect.rounds, counted(effect.rounds or 0, "more turn")
    )
    ends = {None: None, "next-roll": "for one roll", "my-next-turn": "for a round"}[effect.ends]
    ticks = (
        f"{modifiers(each.but(of=words.pool(each.of)) for each in effect.each_turn)} each turn"
        if effect.each_turn
        else None
    )
    return dotted(modifiers(effect.modifies), ticks, lasts, ends)


def weapon_line(weapon: Weapon) -> str:
    """A weapon's own figures."""
    return dotted(
        weapon.skill,
        weapon.dice or f"Harm {weapon.harm}",
        f"{signed(weapon.bonus)} to hit" if weapon.bonus else None,
        f"{weapon.ap} AP" if weapon.ap else None,
        "ranged" if weapon.ranged else None,
    )


def spell_line(spell: Spell) -> str:
    """A spell's own figures."""
    return dotted(
        spell.element,
        spell.save and f"against {spell.save}",
        None if spell.harm is None else f"Harm {spell.harm}",
        spell.heals and f"heals {spell.heals}",
        modifiers(spell.effect),
        counted(spell.rounds, "round") if spell.rounds else None,
        f"{spell.ap} AP" if spell.ap else None,
    )


def _dice(roll: Roll) -> str:
    """A roll's dice, without their labels."""
    return re.sub(r"\[.*?\]", "", roll.dice)


def _bonus(roll: Roll) -> str:
    """All that a check adds to its own die."""
    more_dice = "" if roll.way else "".join(re.findall(r"[-+][0-9]+d[0-9]+", _dice(roll)))
    return roll.judge.figure(stats.total(roll.parts)) + shorten(more_dice, _DICE_ROOM)


def _sum(roll: Roll) -> str:
    flat = stats.total(roll.parts)
    if roll.dice == "0":
        return f"{flat} damage"
    return shorten(_dice(roll), _DICE_ROOM) + (signed(flat) if flat else "")


def attack_rows(game: Game, sheet: Sheet) -> Rows:
    """Each weapon's roll to hit, damage and cost, the one in hand first."""
    if not game.attack:
        return []
    rows, pool = [], game.attack.pool
    for name in dict.fromkeys([gear.in_hand(game, sheet)[0], *gear.names(game, sheet)]):
        weapon = gear.in_hand(game, sheet.but(wielded=name))[1]
        figures = dotted(
            f"{_bonus(attacks.to_hit(game, sheet, name, weapon))} to hit",
            _sum(attacks.damage(game, sheet, name, weapon)),
            f"{weapon.ap}\xa0{pool}" if pool else None,
            "ranged" if weapon.ranged else None,
        )
        rows.append((f"{name} (in hand)" if name == sheet.wielded else name, figures))
    return rows


def defense_rows(game: Game, sheet: Sheet) -> Rows:
    """What stands between a character and harm."""
    if not (rules := game.attack):
        return []
    rows = [(roll.check or "", _bonus(roll)) for roll in attacks.evasions(game, sheet)]
    less = rules.damage.less
    if less and less not in game.stats:
        rows.append((less, _bonus(checks.plan_check(game, sheet, less))))
    for name in filter(
        None,
        (rules.against, less if less in game.stats else None, game.spells.resist if game.spells else None),
    ):
        rows.append((name, f"{stats.stat(game, sheet, name):,}"))
    for name, bonus in sheet.armours.items():
        rows.append(
            (f"{name} (worn)" if name == sheet.worn else name, f"{signed(bonus)} to {listed(rules.armour)}")
        )
    return rows


def _spell_rows(game: Game, sheet: Sheet) -> Rows:
    """Each spell, with its casting roll at the lowest Intensity if it has a save."""

    def figures(spell: Spell) -> str:
        is_rolled = spell.save and game.spells and stats.casting_attribute(game, sheet)
        return dotted(
            f"{_bonus(casting.casting_roll(game, sheet, spell))} to cast" if is_rolled else None,
            spell_line(spell),
        )

    return [(name, figures(spell)) for name, spell in sorted(sheet.spells.items())]


def effect_rows(game: Game, sheet: Sheet) -> Rows:
    """Each effect on a sheet, with what it does and for how long."""
    return [(name, effect_line(effect, game.words)) for name, effect in sheet.effects.items()]


def sections(game: Game, sheet: Sheet) -> dict[str, Rows]:
    """The parts of a sheet that a fight draws on, by their titles, less the empty ones."""
    found = {
        "Attack": attack_rows(game, sheet),
        "Defense": defense_rows(game, sheet),
        "Spells": _spell_rows(game, sheet),
        "Effects": effect_rows(game, sheet),
    }
    return {title: rows for title, rows in found.items() if rows}
