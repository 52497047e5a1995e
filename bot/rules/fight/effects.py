"""Effects: reading them as typed, and what the passing of turns does to them."""

from collections.abc import Callable, Collection

from bot.language import game_term, sentences, tr
from bot.names import exact
from bot.refusal import Refusal
from bot.rules import amounts, limits
from bot.rules.game import Game, modifiers
from bot.rules.game.modifiers import ADVANTAGE, ATTACKED, DISADVANTAGE, IMMUNE, KEYWORDS, RESIST
from bot.rules.play import checks, pools, rests
from bot.rules.play.rolls import Roll
from bot.rules.sheets import skills, stats
from bot.rules.sheets.kit import EACH_FIGHT, Effect, Ends, Modifier, Moment, Save
from bot.rules.sheets.sheet import Sheet


def name_modified(of: str) -> str:
    """What a modifier's `of` is shown as."""
    sort, _, kind = of.partition(" ")
    if sort == modifiers.NONMAGICAL and kind:
        return tr("nonmagical {type}", type=game_term(kind))
    return modifiers.name_group(of) or game_term(skills.split(of)[1])


def read_modifiers(game: Game, sheet: Sheet, typed: str) -> tuple[Modifier, ...]:
    """`Attack -2, saves +1d4, resist fire`."""
    return modifiers.read(game, typed, skills.by_label(game, sheet)).modifies


def make_effect(
    game: Game,
    sheet: Sheet,
    modifies: str | None,
    each_turn: str | None,
    rounds: int | None,
    ends: Ends | None,
    until: Moment | None,
    name: str | None = None,
    save: Save | None = None,
) -> Effect:
    """The effect that /effect add's options describe. With no `modifies`, its name may say what it does."""
    found = (
        modifiers.read(game, modifies, skills.by_label(game, sheet)) if modifies else modifiers.Modifiers()
    )
    effect = Effect(
        modifies=found.modifies,
        each_turn=modifiers.read_ticks(game, each_turn, sheet.pools) if each_turn else found.each_turn,
        rounds=None if rounds is None else limits.figure(rounds, tr("number of rounds"), 1),
        ends="save" if save else ends,
        until=until,
        save=save,
    )
    effect = effect if modifies else as_condition(game, name, effect)
    if ends == "next-roll" and not effect.modifies:
        raise Refusal(tr("An effect ends with the next roll that it touches, so say what it modifies."))
    if ends == "save" and not save:
        raise Refusal(tr("An effect that ends with a save needs the save option, such as save:Will Save 13."))
    if save and ends not in (None, "save"):
        raise Refusal(tr("An effect ends with a save or in another way. Leave out save or ends."))
    return effect


def as_condition(game: Game, name: str | None, effect: Effect) -> Effect:
    """The effect with all that the game's condition of this name does, if there is one."""
    if name not in game.conditions:
        return effect
    found = modifiers.of_condition(game, name)
    return effect.but(modifies=found.modifies, each_turn=effect.each_turn or found.each_turn, condition=True)


def only_help(found: Collection[Modifier]) -> bool:
    """Whether there are modifiers, and their bearer could mind none of them."""

    def helps(modifier: Modifier) -> bool:
        if modifier.by in KEYWORDS:
            return modifier.by in (
                (DISADVANTAGE,) if modifier.of == ATTACKED else (ADVANTAGE, RESIST, IMMUNE, modifiers.EVASION)
            )
        amount, sign = amounts.read(modifier.by), -1 if modifier.of == ATTACKED else 1
        return all(sign * number >= 0 for number in (amount.flat, *(count for count, _ in amount.dice)))

    return bool(found) and all(map(helps, found))


def is_immune(sheet: Sheet, name: str) -> bool:
    """Whether no effect of this name can be put on a character."""
    return bool(
        exact(name, [each.of for _, each in stats.keywords_on(sheet, [IMMUNE]) if each.of != modifiers.ALL])
    )


def require_not_immune(sheet: Sheet, name: str) -> None:
    """Refuses an effect that a character is immune to."""
    if is_immune(sheet, name):
        immune = tr("{name} is immune to {effect}.", name=sheet.name, effect=game_term(name))
        raise Refusal(sentences(immune, tr("/effect list shows why.")))


def plan_save(game: Game, sheet: Sheet, save: Save) -> Roll | None:
    """The roll that would end an effect. None if the game no longer has it, as a turn must still end."""
    try:
        difficulty = checks.work_out(game, sheet, save.difficulty).added if save.difficulty else None
        return checks.plan_save(game, sheet, save.check, difficulty)
    except Refusal:
        return None


def find(sheet: Sheet, typed: str) -> Effect | None:
    """A character's effect of this name, however it is spelled."""
    return sheet.effects.get(exact(typed, sheet.effects) or "")


def with_effect(sheet: Sheet, typed: str, effect: Effect | None) -> Sheet:
    """With this effect in place of any of its name; with None, without one."""
    name = exact(typed, sheet.effects) or limits.name(typed)
    held = {**sheet.effects, name: effect}
    return sheet.but(effects={key: each for key, each in held.items() if each})


def without(sheet: Sheet, names: Collection[str]) -> Sheet:
    """Less these effects, if it has them."""
    if not any(name in sheet.effects for name in names):
        return sheet
    return sheet.but(effects={name: effect for name, effect in sheet.effects.items() if name not in names})


def after_use(game: Game, sheet: Sheet, stat: str) -> Sheet:
    """Without the effects that end with the next roll, once an attack has been made against this stat."""
    behind = stats.stats_behind(game, sheet, game.stats[stat].sum) if stat in game.stats else ()
    touched = {stat, ATTACKED, *behind}
    ending = {name: each for name, each in sheet.effects.items() if each.ends == "next-roll"}
    return without(
        sheet, [name for name in ending if any(each.of in touched for each in ending[name].modifies)]
    )


def at_turns_end(sheet: Sheet) -> Sheet:
    """Without the effects whose last round this was."""
    return without(sheet, [name for name, effect in sheet.effects.items() if effect.rounds == 0])


def at_turns_start(sheet: Sheet) -> Sheet:
    """With a round counted off each effect. One that came from a file with no moment to wait for ends now."""
    sheet = without(sheet, [n for n, e in sheet.effects.items() if e.ends == "my-next-turn" and not e.until])
    counted = {name: each.but(rounds=each.rounds - 1) for name, each in sheet.effects.items() if each.rounds}
    return sheet.but(effects=sheet.effects | counted) if counted else sheet


def at_moment(sheet: Sheet, has_come: Callable[[Moment], bool]) -> Sheet:
    """Without the effects that were to last until a turn that has come."""
    return without(
        sheet, [name for name, each in sheet.effects.items() if each.until and has_come(each.until)]
    )


def postures(game: Game, sheet: Sheet) -> list[str]:
    """The conditions that a character can end at will."""
    return [name for name, effect in sheet.effects.items() if rests.is_posture(game, name, effect)]


def ending_with_fight(game: Game | None, sheet: Sheet) -> list[str]:
    """The timed effects, and the postures of one who can get up."""
    given_up = postures(game, sheet) if game and sheet.condition == "up" else []
    return [name for name, effect in sheet.effects.items() if effect.is_timed or name in given_up]


def pools_to_refill(game: Game, sheet: Sheet) -> list[str]:
    """Those that a new round would fill up."""
    refilled = (name for name, rule in game.pools.items() if rule.each_round and sheet.condition != "dead")
    return [name for name in refilled if sheet.pools[name].current < sheet.pools[name].max]


def at_fights_end(sheet: Sheet, game: Game | None = None) -> Sheet:
    """Without the effects that end with it, and with the pools and uses back that go by turns or fights."""
    sheet = without(sheet, ending_with_fight(game, sheet))
    if game and pools_to_refill(game, sheet):
        sheet = pools.new_round(game, sheet)
    uses = {name: sheet.actions[name].uses for name in sheet.used if name in sheet.actions}
    back = [name for name, each in uses.items() if each and (each.recharge or each.per == EACH_FIGHT)]
    return sheet.but(used={name: n for name, n in sheet.used.items() if name not in back}) if back else sheet
