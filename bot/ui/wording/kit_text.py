"""Weapons, spells and effects in plain text, for sheets, the history and print."""

import re

from bot.language import game_term, number, tr, tr_plural
from bot.names import listed
from bot.rules.fight import attacks, casting, gear
from bot.rules.game import Game
from bot.rules.play import checks, rests
from bot.rules.play.rolls import Roll
from bot.rules.sheets import stats
from bot.rules.sheets.kit import Deed, Spell, Weapon
from bot.rules.sheets.sheet import Sheet
from bot.ui.frame.text import dotted, shorten, signed
from bot.ui.wording import action_text, effect_text
from bot.ui.wording.action_text import User

_DICE_ROOM = 40
_ACTION_ROOM = 500
Rows = list[tuple[str, str]]  # each a name and its figures


def _cost(ap: int) -> str | None:
    return f"{ap} {game_term('AP')}" if ap else None


def weapon_line(weapon: Weapon) -> str:
    """A weapon's own figures."""
    return dotted(
        weapon.skill and game_term(weapon.skill),
        weapon.hit and action_text.describe_hit(weapon.hit),
        action_text.describe_damage(weapon.damage)
        if weapon.damage
        else weapon.dice or tr("Harm {harm}", harm=weapon.harm),
        tr("{bonus} to hit", bonus=signed(weapon.bonus)) if weapon.bonus else None,
        _cost(weapon.ap),
        tr("ranged") if weapon.ranged else None,
        *action_text.describe_reach(weapon),
    )


def spell_line(spell: Spell) -> str:
    """A spell's own figures."""
    return dotted(
        listed(map(game_term, spell.elements)),
        spell.save and tr("against {save}", save=game_term(spell.save)),
        None if spell.harm is None else tr("Harm {harm}", harm=spell.harm),
        spell.heals and tr("heals {dice}", dice=spell.heals),
        effect_text.describe_modifiers(spell.effect),
        tr_plural("{count:,} round", "{count:,} rounds", spell.rounds) if spell.rounds else None,
        *action_text.describe_reach(spell),
        _cost(spell.ap),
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
    if roll.dice.isdecimal():
        return tr("{amount:,} damage", amount=int(roll.dice) + flat)
    return shorten(_dice(roll), _DICE_ROOM) + (signed(flat) if flat else "")


def _added_by_effects(game: Game, sheet: Sheet, weapon: Weapon) -> list[str]:
    names = [gear.rules_of(game).damage.name, *attacks.groups_of_damage(weapon)]
    return [
        f"{effect_text.name_effect(game, name)} {by.signed}" for name, by in stats.effects_on(sheet, names)
    ]


def attack_rows(game: Game, sheet: Sheet) -> Rows:
    """Each weapon's roll to hit, damage and cost, the one in hand first."""
    if not game.attack:
        return []
    rows, pool = [], game.attack.pool
    for name in dict.fromkeys([gear.in_hand(game, sheet)[0], *gear.names(game, sheet)]):
        weapon = gear.in_hand(game, sheet.but(wielded=name))[1]
        figures = dotted(
            tr("{bonus} to hit", bonus=_bonus(attacks.to_hit(game, sheet, name, weapon))),
            action_text.describe_damage(weapon.damage, User(game, sheet))
            if weapon.damage
            else _sum(attacks.damage(game, sheet, name, weapon)),
            *(_added_by_effects(game, sheet, weapon) if weapon.damage else ()),
            f"{weapon.ap}\xa0{game.words.pool(pool)}" if pool else None,
            tr("ranged") if weapon.ranged else None,
        )
        shown = gear.name_weapon(game, sheet, name)
        rows.append((tr("{weapon} (in hand)", weapon=shown) if name == sheet.wielded else shown, figures))
    return rows


def defense_rows(game: Game, sheet: Sheet) -> Rows:
    """What stands between a character and harm."""
    if not (rules := game.attack):
        return []
    rows: Rows = [(game_term(roll.check or ""), _bonus(roll)) for roll in attacks.evasions(game, sheet)]
    less = rules.damage.less
    if less and less not in game.stats:
        rows.append((game_term(less), _bonus(checks.plan_check(game, sheet, less))))
    for name in filter(
        None,
        (rules.against, less if less in game.stats else None, game.spells.resist if game.spells else None),
    ):
        rows.append((game_term(name), number(stats.stat(game, sheet, name))))
    for name, bonus in sheet.armours.items():
        # Translators: what armour adds to, as in “+2 to Guard”.
        adds = tr("{bonus} to {stats}", bonus=signed(bonus), stats=listed(map(game_term, rules.armour)))
        rows.append(
            (tr("{armour} (worn)", armour=name) if name in (sheet.worn, sheet.shield) else name, adds)
        )
    return rows


def _spell_rows(game: Game, sheet: Sheet) -> Rows:
    """Each spell, with its casting roll at the lowest Intensity if it has a save."""

    def figures(spell: Spell) -> str:
        is_rolled = spell.save and game.spells and stats.casting_attribute(game, sheet)
        return dotted(
            tr("{bonus} to cast", bonus=_bonus(casting.casting_roll(game, sheet, spell)))
            if is_rolled
            else None,
            spell_line(spell),
        )

    return [(name, figures(spell)) for name, spell in sorted(sheet.spells.items())]


def effect_rows(game: Game, sheet: Sheet) -> Rows:
    """Each effect on a sheet, with what it does and for how long."""
    return [
        (effect_text.name_effect(game, name), effect_text.effect_line(effect, game.words))
        for name, effect in sheet.effects.items()
    ]


def action_rows(game: Game, sheet: Sheet) -> Rows:
    """Each action, with its sums and what is left of its uses."""
    return [
        (name, shorten(action_text.line_with_uses(game, sheet, name), _ACTION_ROOM)) for name in sheet.actions
    ]


def deed_line(game: Game, sheet: Sheet, name: str, deed: Deed) -> str:
    """The figures of a weapon, a spell or an action."""
    if isinstance(deed, Weapon):
        return weapon_line(deed)
    return spell_line(deed) if isinstance(deed, Spell) else action_text.line_with_uses(game, sheet, name)


def _rest_rows(game: Game, sheet: Sheet) -> Rows:
    if not (rule := game.rest_dice):
        return []
    left = tr(
        "{current:,} of {most:,}", current=rests.dice_left(game, sheet), most=rests.dice_in_all(game, sheet)
    )
    return [(game_term(rule.name), left)]


def sections(game: Game, sheet: Sheet) -> dict[str, Rows]:
    """The parts of a sheet that a fight draws on, by their titles, less the empty ones."""
    actions, levels = (
        action_rows(game, sheet),
        {name: each.spell_level for name, each in sheet.actions.items()},
    )
    spells = sorted(
        (row for row in actions if levels[row[0]] is not None), key=lambda row: (levels[row[0]], row[0])
    )
    found = {
        tr("Attack"): attack_rows(game, sheet),
        tr("Actions"): [row for row in actions if levels[row[0]] is None],
        tr("Defense"): defense_rows(game, sheet) + _rest_rows(game, sheet),
        tr("Spells"): _spell_rows(game, sheet) + spells,
        tr("Effects"): effect_rows(game, sheet),
    }
    return {title: rows for title, rows in found.items() if rows}
