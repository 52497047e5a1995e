"""Foes' sheets: giving one its numbers, and making another like it."""

import re

from bot.language import game_term, joined, tr
from bot.names import pick_to_change, quoted
from bot.refusal import Refusal
from bot.rules import limits
from bot.rules.game import HP, Game
from bot.rules.game.modifiers import AGAINST_DAMAGE
from bot.rules.play import pools
from bot.rules.sheets import skill_figures, skills
from bot.rules.sheets.kit import Effect
from bot.rules.sheets.sheet import CreationState, Expoints, Sheet
from bot.rules.sheets.stats import derived_stat, settle_maximums
from bot.rules.sheets.validity import sheet_faults

_MODIFIER = re.compile(r"(?<=[0-9])\s*\([-+−–]?[0-9]+\)")  # as in STR 23 (+6)
ARMOUR = "Armour"  # what a foe's armour is called, when it is given as a number


def with_foe_hp(game: Game, sheet: Sheet) -> Sheet:
    """With the HP that the game gives a foe, if that is not what it gives a hero."""
    hp = game.attack and game.attack.foe_hp
    return pools.with_maximum(game, settle_maximums(game, sheet), HP, hp) if hp else sheet


def _figure_named(game: Game, sheet: Sheet, name: str) -> str:
    """The attribute or the skill that a name in `stats` means."""
    if ":" in name:
        return skills.find(game, sheet, name)
    labels = skills.by_label(game, sheet)
    found = pick_to_change(
        name,
        [*game.attributes.names, *labels],
        tr("There is no attribute or skill called {typed}.", typed=quoted(name)),
        advice=tr("{HP}, Size and armour have options of their own.", words=game.words),
        also=game.other_names,
    )
    return labels.get(found, found)


def figure_label(game: Game, figure: str) -> str:
    """What an attribute or a skill is shown as. A skill that a player made up keeps its name."""
    kind, name = skills.split(figure)
    is_the_games = not kind or (kind in game.skill_kinds and name in game.skill_kinds[kind].known)
    return game_term(name) if is_the_games else name


def with_figure(game: Game, sheet: Sheet, name: str, number: int, per_cent: bool = False) -> Sheet:
    """With a score, a number of ranks, or a skill's whole figure."""
    if skill_figures.is_figure(game, name, skill_figures.Given(number, per_cent)):
        return skill_figures.with_figure(game, sheet, name, number)
    if name in sheet.attributes:
        least, most = game.attributes.lowest, game.highest_score(name, sheet.race)
    elif game.skills and game.skills.worth is not None:
        least, most = 0, game.skills.highest
        if number > most:  # most likely the skill's whole figure
            raise Refusal(
                tr(
                    "Give {skill} in ranks, from 0 to {most}, and not as {number:,}.",
                    skill=figure_label(game, name),
                    most=most,
                    number=number,
                )
            )
    else:
        least, most = 0, limits.RANKS
    if not least <= number <= most:
        raise Refusal(
            tr(
                "{name} runs from {least} to {most}, and {number:,} is not in that range.",
                name=figure_label(game, name),
                least=least,
                most=most,
                number=number,
            )
        )
    if name in sheet.attributes:
        return sheet.but(attributes={**sheet.attributes, name: number})
    return skill_figures.with_ranks_alone(sheet, name, number)


def armoured_stats(game: Game) -> list[str]:
    """The stats that armour adds to, such as Armour Class."""
    return [name for name in game.attack.armour if name in game.stats] if game.attack else []


def armour_to_reach(game: Game, sheet: Sheet, stat: str, figure: int) -> int:
    """The armour with which one of `armoured_stats` comes to a figure."""
    bare = sheet.but(worn=None)
    return figure - derived_stat(game, bare, stat) - sheet.adjustments.get(stat, 0)


def with_hp_and_defence(game: Game, sheet: Sheet, hp: int | None, defence: int | None) -> Sheet:
    """With these HP, and with the armour that makes attacks have to meet `defence`. None changes nothing."""
    if hp is not None:
        sheet = pools.set_hp(game, sheet, hp, hp)
    if defence is None or not (game.attack and game.attack.against):
        return sheet
    limits.figure(defence, game_term(game.attack.against), 0)
    bonus, name = armour_to_reach(game, sheet, game.attack.against, defence), sheet.worn or ARMOUR
    return sheet.but(
        armours={key: each for key, each in (sheet.armours | {name: bonus}).items() if each or key != name},
        armour_limits={key: each for key, each in sheet.armour_limits.items() if key != name},
        worn=name if bonus else None,
    )


def with_stats(game: Game, sheet: Sheet, text: str) -> Sheet:
    """`Muscle 6, Agility 7, Dodge 3, Daggers 4`."""
    examples = dict.fromkeys(game.attributes.names[:1], game.attributes.average + 1)
    examples |= dict.fromkeys(list(game.skill_attributes)[:1], 1)
    example = joined(", ", (joined(" ", [game_term(name), number]) for name, number in examples.items()))
    given = {}
    for label, number in skill_figures.read_list(_MODIFIER.sub("", text), example):
        name = _figure_named(game, sheet, label)
        if name in given:
            raise Refusal(tr("{name} is named twice. Give it once.", name=figure_label(game, name)))
        given[name] = number
    for name in sorted(given, key=lambda name: name not in sheet.attributes):  # a skill may build on a score
        sheet = with_figure(game, sheet, name, *given[name])
    return sheet


def describe_misfit(game: Game, sheet: Sheet) -> str | None:
    """Why a creature that was saved under an earlier game file does not fit this one, if it does not."""
    faults = (
        sheet_faults(game, settle_maximums(game, sheet))
        if sheet.attributes.keys() == {*game.attributes.names}
        else None
    )
    if faults is None:
        return tr("Its attributes are not the game's.")
    return next((joined(": ", fault) for fault in faults), None)


def _is_innate(effect: Effect) -> bool:
    """Whether it is only what a creature resists, or the like, for good."""
    is_lasting = not (effect.rounds is not None or effect.ends or effect.cast_by or effect.each_turn)
    only_resists = bool(effect.modifies) and all(each.by in AGAINST_DAMAGE for each in effect.modifies)
    return bool(effect.innate) or (is_lasting and only_resists)


def unhurt(game: Game, sheet: Sheet) -> Sheet:
    """Another of the same kind, to whom nothing has happened yet."""
    sheet = settle_maximums(game, sheet)
    return sheet.but(
        pools={name: pool.but(temp=None).set_to(pool.max) for name, pool in sheet.pools.items()},
        effects={name: effect for name, effect in sheet.effects.items() if _is_innate(effect)},
        used={},
        marks={},
        rest_dice_spent=None,
        fate=game.fate.start,
        bonuses_waiting=0,
        waiting_for=None,
        expoints=sheet.expoints if game.expoints.levels else Expoints(),  # its level is part of its kind
        creation=CreationState(),
        imported=False,
        approved=True,
        moved=None,
        retired=None,
        succeeded=None,
    )
