"""A character's actions: adding and removing them, and finding one among their weapons and spells."""

from typing import Any, Literal, NamedTuple

from bot.language import game_term, tr
from bot.names import exact, pick_to_change, quoted
from bot.refusal import Refusal
from bot.rules import limits
from bot.rules.fight import gear, options, spells
from bot.rules.game import Game
from bot.rules.play import checks
from bot.rules.sheets.kit import Action, Deed, Ends
from bot.rules.sheets.sheet import Sheet
from bot.rules.sheets.validity import clash_in

Verb = Literal["attack", "cast", "act"]  # what a command does, which says where it looks first


class ActionOptions(NamedTuple):
    """The options of /action add. “none”, 0 rounds, or an end of "never" takes one away."""

    hit: str | None = None
    save: str | None = None
    damage: str | None = None
    saved: str | None = None
    heals: str | None = None
    effect: str | None = None
    rounds: int | None = None
    ends: Ends | Literal["never"] | None = None
    cost: str | None = None
    uses: str | None = None
    per_level: str | None = None
    steps: str | None = None
    text: str | None = None
    concentration: bool | None = None
    attacks: str | None = None
    with_weapon: bool | None = None
    on_self: bool | None = None
    # Only a game file's features give these.
    after_hit: bool | None = None
    cost_per_level: bool | None = None
    note: str | None = None
    # These two are options as well.
    area: str | None = None
    range: str | None = None


def with_action(game: Game, sheet: Sheet, typed: str, wish: ActionOptions) -> Sheet:
    """With a new action, or with these options of one changed."""
    name = exact(typed, sheet.actions) or limits.name(typed)
    if name not in sheet.actions:
        require_free_name(sheet, name)
    action = sheet.actions.get(name, Action()).but(**_read(game, sheet, wish))
    if action == Action():
        # Translators: the English words are options of the command.
        raise Refusal(
            tr("Say what {action} does, with options such as damage, heals, effect or text.", action=name)
        )
    if clash := clash_in(action):
        raise Refusal(clash)
    if action.is_attack:
        gear.rules_of(game)
    if wish.concentration and not game.concentration:
        raise Refusal(tr("{game} has no concentration. Leave that out.", game=game_term(game.name)))
    gone = min(sheet.used.get(name, 0), action.uses.times if action.uses else 0)
    used = {each: count for each, count in {**sheet.used, name: gone}.items() if count}
    return sheet.but(actions={**sheet.actions, name: action}, used=used)


def require_free_name(sheet: Sheet, name: str) -> None:
    """Refuses an action the name of a weapon or a spell."""
    if taken := exact(name, [*sheet.weapons, *sheet.spells]):
        raise Refusal(
            tr(
                "{name} has a weapon or a spell called {taken}. Use another name.",
                name=sheet.name,
                taken=taken,
            )
        )


def _read(game: Game, sheet: Sheet, wish: ActionOptions) -> dict[str, Any]:
    """The fields of an action that these options give."""
    readers = {
        "hit": options.read_hit,
        "save": options.read_save,
        "damage": options.read_damage,
        "saved": options.read_saved,
        "cost": options.read_cost,
        "per_level": options.read_per_level,
        "steps": options.read_steps,
        "attacks": options.read_attacks,
    }
    given = {field: typed for field, typed in wish._asdict().items() if typed is not None}
    fields: dict[str, Any] = {
        field: readers[field](game, sheet, given[field]) for field in readers if field in given
    }
    if wish.heals is not None:
        heals, is_temporary = options.read_heals(game, sheet, wish.heals)
        fields |= {"heals": heals, "temporary": is_temporary or None}
    if wish.effect is not None:
        name, modifies, each_turn = options.read_effect(game, sheet, wish.effect)
        fields |= {"effect": name, "modifies": modifies or None, "each_turn": each_turn or None}
    if wish.rounds is not None:
        fields["rounds"] = limits.figure(wish.rounds, tr("number of rounds"), 0) or None
    if wish.ends is not None:
        fields["ends"] = None if wish.ends == "never" else wish.ends
    if wish.uses is not None:
        fields["uses"] = options.read_uses(game, wish.uses)
    if wish.area is not None:
        fields["area"] = options.read_area(game, wish.area)
    if wish.range is not None:
        fields["range"] = options.read_range(game, wish.range)
    if wish.text is not None:
        fields["text"] = None if options.is_none(wish.text) else limits.text(wish.text) or None
    as_given = ("concentration", "with_weapon", "on_self", "after_hit", "cost_per_level", "note")
    return fields | {field: given[field] or None for field in as_given if field in given}


def _no_such_action(sheet: Sheet, typed: str) -> str:
    return tr("{name} has no action called {typed}.", name=sheet.name, typed=quoted(typed))


def without(sheet: Sheet, typed: str) -> Sheet:
    """Less an action."""
    name = pick_to_change(typed, sheet.actions, _no_such_action(sheet, typed))
    gear.require_no_step(sheet, name)
    return sheet.but(
        actions={key: action for key, action in sheet.actions.items() if key != name},
        used={key: count for key, count in sheet.used.items() if key != name},
    )


def of_sheet(sheet: Sheet) -> dict[str, Deed]:
    """A character's actions, spells and weapons, in that order."""
    found: dict[str, Deed] = {**sheet.actions}
    for others in (sheet.spells, sheet.weapons):
        found |= {name: deed for name, deed in others.items() if name not in found}
    return found


def usual_attack(game: Game, sheet: Sheet) -> tuple[str, Deed]:
    """What a character attacks with unless they say: the weapon in hand, as often as an action lets them; or
    else an attack among their actions that can be made at will, several steps before one; or bare hands."""
    for extra, action in sheet.actions.items():
        if action.with_weapon and action.attacks and not (action.cost or action.uses or action.damage):
            return extra, action
    if sheet.wielded in sheet.weapons or not sheet.actions:
        return gear.in_hand(game, sheet)
    name = next(iter(attacks_at_will(game, sheet)), None)
    return (name, sheet.actions[name]) if name else gear.in_hand(game, sheet)


def attacks_at_will(game: Game, sheet: Sheet) -> list[str]:
    """The attacks among a character's actions that use nothing up, those of several steps first."""

    def is_at_will(name: str) -> bool:
        action = sheet.actions.get(name)
        if not action:
            return True  # a weapon, as a step
        is_free = not (action.uses or action.concentration) and set(action.cost or ()) <= {
            gear.rules_of(game).pool
        }
        return is_free and (
            all(is_at_will(step.name) for step in action.steps) if action.steps else bool(action.hit)
        )

    attacks = (name for name in for_a_fight(game, sheet) if name in sheet.actions and is_at_will(name))
    return sorted(attacks, key=lambda each: not sheet.actions[each].steps)


def for_a_fight(game: Game, sheet: Sheet) -> dict[str, Deed]:
    """A character's deeds, less their own moves, which are rolled as checks."""
    moves = checks.own_moves(game, sheet)
    return {name: deed for name, deed in of_sheet(sheet).items() if name not in moves}


def find(game: Game, sheet: Sheet, typed: str | None, verb: Verb) -> tuple[str, Deed]:
    """What a command names. Whole names come first, and then those that the command is for."""
    if typed is None:
        return usual_attack(game, sheet)
    own = sheet.weapons if verb == "attack" else sheet.spells if verb == "cast" else sheet.actions
    if name := exact(typed, own):
        return name, own[name]
    every = of_sheet(sheet) if verb == "act" else sheet.actions
    if name := exact(typed, every):
        return name, every[name]
    try:
        return _find_own(game, sheet, typed, verb)
    except Refusal as refusal:
        try:
            name = pick_to_change(typed, every, _no_such_action(sheet, typed))
        except Refusal:
            raise refusal from None
        return name, every[name]


def _find_own(game: Game, sheet: Sheet, typed: str, verb: Verb) -> tuple[str, Deed]:
    if verb == "attack":
        return gear.in_hand(game, sheet, typed)
    if verb == "cast" and (game.spells or not sheet.actions):
        spells.rules_of(game)
        name = spells.find_spell(sheet, typed)
        return name, sheet.spells[name]
    name = pick_to_change(
        typed, sheet.actions, _no_such_action(sheet, typed), advice=tr("/action add adds one.")
    )
    return name, sheet.actions[name]
