"""Weapons, spells and effects in plain text, for sheets, the history and print."""

import re
from collections.abc import Callable, Iterable

from bot.language import game_term, number, say, tr, tr_plural
from bot.names import listed
from bot.rules import amounts
from bot.rules.fight import attacks, casting, effects, gear
from bot.rules.game import USUAL_WORDS, Game, Words
from bot.rules.play import checks
from bot.rules.play.rolls import Roll
from bot.rules.sheets import stats
from bot.rules.sheets.kit import Effect, Modifier, Spell, Weapon
from bot.rules.sheets.sheet import Sheet
from bot.ui.frame.text import dotted, shorten, signed

_DICE_ROOM = 40
_ENDS = {"next-roll": tr("for one roll"), "my-next-turn": tr("for a round")}
Rows = list[tuple[str, str]]  # each a name and its figures


def modifiers(found: Iterable[Modifier]) -> str:
    """Such as `Attack -2, Dodge +1d4`."""
    return _list_amounts(found, effects.name_modified)


def _list_amounts(found: Iterable[Modifier], shown: Callable[[str], str]) -> str:
    return ", ".join(f"{shown(each.of)} {amounts.read(each.by).signed}" for each in found)


def _turns_left(rounds: int) -> str:
    return (
        tr_plural("{count:,} more turn", "{count:,} more turns", rounds)
        if rounds
        else tr("ends with this turn")
    )


def effect_line(effect: Effect, words: Words = USUAL_WORDS) -> str:
    """What an effect does, and for how long."""
    ticks = _list_amounts(effect.each_turn, words.pool)
    return dotted(
        modifiers(effect.modifies),
        ticks and tr("{amounts} each turn", amounts=ticks),
        None if effect.rounds is None else _turns_left(effect.rounds),
        effect.ends and say(_ENDS[effect.ends]),
    )


def _cost(ap: int) -> str | None:
    return f"{ap} {game_term('AP')}" if ap else None


def weapon_line(weapon: Weapon) -> str:
    """A weapon's own figures."""
    return dotted(
        weapon.skill and game_term(weapon.skill),
        weapon.dice or tr("Harm {harm}", harm=weapon.harm),
        tr("{bonus} to hit", bonus=signed(weapon.bonus)) if weapon.bonus else None,
        _cost(weapon.ap),
        tr("ranged") if weapon.ranged else None,
    )


def spell_line(spell: Spell) -> str:
    """A spell's own figures."""
    return dotted(
        game_term(spell.element),
        spell.save and tr("against {save}", save=game_term(spell.save)),
        None if spell.harm is None else tr("Harm {harm}", harm=spell.harm),
        spell.heals and tr("heals {dice}", dice=spell.heals),
        modifiers(spell.effect),
        tr_plural("{count:,} round", "{count:,} rounds", spell.rounds) if spell.rounds else None,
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
    if roll.dice == "0":
        return tr("{amount:,} damage", amount=flat)
    return shorten(_dice(roll), _DICE_ROOM) + (signed(flat) if flat else "")


def attack_rows(game: Game, sheet: Sheet) -> Rows:
    """Each weapon's roll to hit, damage and cost, the one in hand first."""
    if not game.attack:
        return []
    rows, pool = [], game.attack.pool
    for name in dict.fromkeys([gear.in_hand(game, sheet)[0], *gear.names(game, sheet)]):
        weapon = gear.in_hand(game, sheet.but(wielded=name))[1]
        figures = dotted(
            tr("{bonus} to hit", bonus=_bonus(attacks.to_hit(game, sheet, name, weapon))),
            _sum(attacks.damage(game, sheet, name, weapon)),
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
        rows.append((tr("{armour} (worn)", armour=name) if name == sheet.worn else name, adds))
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
    return [(name, effect_line(effect, game.words)) for name, effect in sheet.effects.items()]


def sections(game: Game, sheet: Sheet) -> dict[str, Rows]:
    """The parts of a sheet that a fight draws on, by their titles, less the empty ones."""
    found = {
        tr("Attack"): attack_rows(game, sheet),
        tr("Defense"): defense_rows(game, sheet),
        tr("Spells"): _spell_rows(game, sheet),
        tr("Effects"): effect_rows(game, sheet),
    }
    return {title: rows for title, rows in found.items() if rows}
