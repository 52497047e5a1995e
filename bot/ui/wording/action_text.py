"""An action in plain text. Given its user's sheet, each sum is worked out."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.language import game_term, tr, tr_plural
from bot.names import listed
from bot.readers.monsters.terms import ALL_OF_IT
from bot.rules import formulas
from bot.rules.fight import attacks, costs
from bot.rules.game import USUAL_WORDS, Game
from bot.rules.play import checks
from bot.rules.sheets import stats
from bot.rules.sheets.kit import EACH_FIGHT, HALF, Action, DamagePart, Deed, Effect, Save, Uses, Weapon
from bot.rules.sheets.sheet import Sheet
from bot.ui.frame.text import dotted
from bot.ui.wording import effect_text


class User(NamedTuple):
    """Whose numbers go into an action's sums."""

    game: Game
    sheet: Sheet
    in_full: bool = False  # whether each sum is told beside what it comes to


def _as_typed(formula: str) -> str:
    return formulas.shown(formula, game_term)


def _with_sum(figure: str, formula: str, user: User) -> str:
    return f"{figure} ({_as_typed(formula)})" if user.in_full and formulas.names_in(formula) else figure


def _amount(formula: str, user: User | None) -> str:
    if not user:
        return _as_typed(formula)
    worked = checks.work_out(user.game, user.sheet, formula)
    return _with_sum(worked.text(worked.added), formula, user)


def describe_hit(formula: str, user: User | None = None) -> str:
    """Such as “+5 to hit”."""
    figure = _as_typed(formula)
    if user and user.game.attack:
        roll = attacks.to_hit(user.game, user.sheet.but(effects={}), "", Weapon(hit=formula))
        figure = _with_sum(roll.judge.figure(stats.total(roll.parts)), formula, user)
    return tr("{bonus} to hit", bonus=f"+{figure}" if not user and figure.isdecimal() else figure)


def describe_damage(parts: Sequence[DamagePart], user: User | None = None) -> str:
    """Such as “1d8+3 slashing and 2d6 fire”."""

    def one(part: DamagePart) -> str:
        amount, kind = _amount(part.amount, user), part.pool or part.type
        told = f"{amount} {game_term(kind)}" if kind else tr("{amount} damage", amount=amount)
        if part.saved == HALF:
            return tr("{damage} (half with a save)", damage=told)
        return tr("{damage} (none with a save)", damage=told) if part.saved else told

    return listed(map(one, parts))


def _describe_save(save: Save, user: User | None) -> str:
    check = game_term(save.check)
    if not save.difficulty:
        return tr("against {save}", save=check)
    return tr("{save}, difficulty {difficulty}", save=check, difficulty=_amount(save.difficulty, user))


def describe_saved(saved: str, user: User | None = None) -> str:
    """What a target who saves takes."""
    return (
        tr("half on a success") if saved == HALF else tr("{amount} on a success", amount=_amount(saved, user))
    )


def _describe_uses(uses: Uses) -> str:
    if uses.recharge and uses.recharge > 1:
        faces = "6" if uses.recharge == 6 else f"{uses.recharge}-6"
        return tr("back on {faces} of a d6", faces=faces)
    if uses.recharge:
        return tr_plural("{count} a round", "{count} a round", uses.times)
    if uses.per == EACH_FIGHT:
        return tr_plural("{count} a fight", "{count} a fight", uses.times)
    if uses.per:
        # Translators: {kind} is a kind of rest in the game's file, such as “short”.
        return tr_plural(
            "{count} a rest ({kind})", "{count} a rest ({kind})", uses.times, kind=game_term(uses.per)
        )
    return tr_plural("{count} a day", "{count} a day", uses.times)


def describe_left(sheet: Sheet, name: str) -> str | None:
    """How many of an action's uses are left, if it has a limit."""
    left = costs.uses_left(sheet, name) if name in sheet.actions else None
    return None if left is None else tr_plural("{count} left", "{count} left", left)


def _describe_effect(action: Action, user: User | None) -> Iterator[str]:
    words = user.game.words if user else USUAL_WORDS
    does = effect_text.describe_doing(
        Effect(modifies=action.modifies or (), each_turn=action.each_turn or ()), words
    )
    name = action.effect and (game_term(action.effect) if not does else action.effect)
    yield f"{name}: {does}" if name and does else name or does
    if action.rounds:
        yield tr_plural("{count:,} round", "{count:,} rounds", action.rounds)
    if action.ends:
        yield effect_text.describe_end(action.ends)
    if action.concentration:
        yield tr("concentration")


def describe_reach(deed: Deed, user: User | None = None) -> Iterator[str]:
    """Its range and its area, with the game's unit if that is known."""

    def length(figure: int) -> str:
        return f"{figure} {game_term(user.game.map.unit)}" if user else str(figure)

    if deed.range:
        yield tr("range {length}", length=length(deed.range))
    if area := None if isinstance(deed, Weapon) else deed.area:
        size = length(area.size)
        if area.shape == "radius" and deed.range == 0:
            yield tr("all within {length}", length=size)
        else:
            yield {
                "radius": tr("{length} radius", length=size),
                "cone": tr("{length} cone", length=size),
                "line": tr("{length} line", length=size),
                "cube": tr("{length} cube", length=size),
            }[area.shape]


def phrases(action: Action, user: User | None = None) -> Iterator[str]:
    """All that an action does and costs, but for its text."""
    if action.steps:
        yield ", ".join(
            f"{step.name} ×{step.times}" if step.times > 1 else step.name for step in action.steps
        )
    if action.passes_save:
        yield tr("turns the save just failed into a success")
    if action.with_weapon:
        yield tr("with the wielded weapon")
    if action.attacks:
        count = checks.work_out(user.game, user.sheet, action.attacks).added if user else None
        yield f"×{_as_typed(action.attacks) if count is None else count}"
    if action.hit:
        is_move = user and checks.is_move(user.game, action)
        yield _amount(action.hit, user) if is_move else describe_hit(action.hit, user)
    if action.damage:
        yield describe_damage(action.damage, user)
    if action.save:
        yield _describe_save(action.save, user)
    if action.saved:
        yield describe_saved(action.saved, user)
    yield from describe_reach(action, user)
    if action.heals and action.temporary:
        words = user.game.words if user else USUAL_WORDS
        yield tr("gives {amount} temporary {HP}", amount=_amount(action.heals, user), words=words)
    elif action.heals:
        yield tr("heals {dice}", dice=_amount(action.heals, user))
    if action.per_level:
        yield tr("{amount} more each level", amount=action.per_level)
    if action.attacks_per_level:
        yield tr("one more each level")
    yield from filter(None, _describe_effect(action, user))
    if action.cost:
        prices = (f"{_name_of_cost(name, user)} ×{amount}" for name, amount in action.cost.items())
        each = tr("costs {prices} each level", prices=(told := listed(prices)))
        yield each if action.cost_per_level else tr("costs {prices}", prices=told)
    if action.ritual:
        yield tr("free as a ritual, with level:0")
    if action.uses:
        yield _describe_uses(action.uses)


def describe_note(action: Action) -> str:
    """A sentence on the part of an action that the bot does not work out, if there is one."""
    if action.note == ALL_OF_IT:
        return tr("What it does is for the table to apply.")
    return tr("For the table to apply: {part}.", part=action.note) if action.note else ""


def _name_of_cost(name: str, user: User | None) -> str:
    return user.game.words.pool(name) if user and name in user.game.pools else name


def action_line(action: Action, user: User | None = None) -> str:
    """An action on one line. One that is only a text has that."""
    return dotted(*phrases(action, user)) or " ".join((action.text or "").split())


def line_with_uses(game: Game, sheet: Sheet, name: str) -> str:
    """One of a character's actions, with what is left of its uses."""
    return dotted(action_line(sheet.actions[name], User(game, sheet)), describe_left(sheet, name))
