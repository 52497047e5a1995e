"""Weapons and armour: having them, wielding and wearing them."""

from typing import NamedTuple

from bot.language import game_term, sentences, tr
from bot.names import OtherNames, exact, listed, pick_to_change, quoted
from bot.refusal import Refusal
from bot.rules import amounts, formulas, limits
from bot.rules.fight import options
from bot.rules.game import Attack, Game
from bot.rules.sheets import skills
from bot.rules.sheets.kit import Weapon
from bot.rules.sheets.sheet import Sheet


class WeaponOptions(NamedTuple):
    """The options of /gear weapon."""

    skill: str | None = None
    harm: int | None = None
    dice: str | None = None
    ap: int | None = None
    bonus: int | None = None
    ranged: bool | None = None
    hit: str | None = None
    damage: str | None = None
    range: str | None = None


def rules_of(game: Game) -> Attack:
    """How the game's attacks work, or a refusal that says what its file lacks."""
    if not game.attack:
        raise Refusal(
            tr(
                "{game} has no attacks, as its file has no [attack] section. A GM can copy that from "
                "a built-in game's /rules export, and give the file to /rules import. Until then, use /check "
                "and /hp.",
                game=game_term(game.name),
            )
        )
    return game.attack


def skill_kind(game: Game) -> str | None:
    """The kind of skill that a weapon is used with, if the game has one."""
    roll = game.rolls.get(rules_of(game).roll)
    return roll.skill_kind if roll else None


def options_of(game: Game) -> tuple[list[str], list[str]]:
    """The options that a weapon needs in this game, and those that mean nothing in it."""
    rules = rules_of(game)
    used = {
        "skill": skill_kind(game),
        "harm": rules.damage.dice,
        "dice": not rules.damage.dice,
        "ap": rules.pool,
    }
    return [name for name in used if used[name]], [name for name in used if not used[name]]


def with_weapon(game: Game, sheet: Sheet, typed: str, wish: WeaponOptions) -> Sheet:
    """With a new weapon or a changed one, which is wielded."""
    name, wish = _name(sheet, typed, sheet.weapons), _with_roll_as_skill(game, wish)
    given = {option: value for option, value in wish._asdict().items() if value is not None}
    needed, useless = options_of(game)
    if unwanted := [option for option in useless if option in given]:
        # Translators: {unwanted} and {needed} are options of the command, in English.
        has_none = tr(
            "A weapon in {game} has no {unwanted}. It takes {needed}.",
            game=game_term(game.name),
            unwanted=listed(unwanted, "or"),
            needed=listed(needed),
        )
        # Translators: “ranged:True” and “hit” are options of the command, and stay English.
        advice = tr("Give ranged:True for one that shoots, or hit for a roll of its own.")
        raise Refusal(sentences(has_none, advice if "skill" in unwanted else None))
    if wish.damage is not None and (wish.dice is not None or wish.harm is not None):
        # Translators: the English words are options of the command.
        raise Refusal(tr("The damage option is a weapon's whole damage. Leave out dice and harm."))
    covered = [*given, *["skill"] * bool(wish.hit), *["dice", "harm"] * bool(wish.damage)]
    if name not in sheet.weapons and (missing := [option for option in needed if option not in covered]):
        raise Refusal(
            # Translators: {needed} and {missing} are options of the command, in English.
            tr(
                "A weapon in {game} needs {needed}. Give {missing} too.",
                game=game_term(game.name),
                needed=listed(needed),
                missing=listed(missing),
            )
        )
    if wish.skill is not None and (kind := skill_kind(game)):
        given["skill"] = skill_named(game, sheet, kind, wish.skill)
    if wish.dice is not None:
        given["dice"] = amounts.read(wish.dice, tr("A weapon's dice option")).text
    if wish.range is not None:
        given["range"] = options.read_range(game, wish.range)
    if wish.hit is not None:
        given["hit"] = options.read_hit(game, sheet, wish.hit)
        if wish.ranged is None and rules_of(game).ranged_roll in formulas.names_in(given["hit"] or ""):
            given["ranged"] = True
    if wish.damage is not None or wish.dice is not None or wish.harm is not None:
        given["damage"] = None if wish.damage is None else options.read_damage(game, sheet, wish.damage)
    limits.figure(wish.harm or 0, tr("Harm"), -limits.GEAR)
    limits.figure(wish.bonus or 0, tr("bonus"), -limits.GEAR)
    limits.figure(wish.ap or 0, tr("cost"), 0)
    weapon = sheet.weapons.get(name, Weapon()).but(**given)
    return sheet.but(weapons={**sheet.weapons, name: weapon}, wielded=name)


def rolls_as_skills(game: Game) -> list[str]:
    """Where weapons have no skills, the game's rolls to hit, which say whether one is ranged."""
    rules = rules_of(game)
    return [] if skill_kind(game) else list(filter(None, [rules.roll, rules.ranged_roll]))


def _with_roll_as_skill(game: Game, wish: WeaponOptions) -> WeaponOptions:
    if not (roll := wish.skill and exact(wish.skill, rolls_as_skills(game), game.other_names)):
        return wish
    is_ranged = roll == rules_of(game).ranged_roll
    return wish._replace(skill=None, ranged=is_ranged if wish.ranged is None else wish.ranged)


def skill_named(game: Game, sheet: Sheet, kind: str, typed: str) -> str:
    """The name of a skill of this kind: a known one, or with the kind in front, any."""
    advice = tr("For one of your own, write “{kind}: name”.", kind=game_term(kind))
    if ":" in typed:
        found_kind, name = skills.split(skills.find(game, sheet, typed))
        if found_kind != kind:
            raise Refusal(
                sentences(
                    tr("{skill} is no {kind} skill.", skill=game_term(name), kind=game_term(kind)), advice
                )
            )
        return name
    known = [skills.split(skill)[1] for skill in skills.of_kind(game, sheet, kind)]
    missing = tr("There is no {kind} skill called {typed}.", kind=game_term(kind), typed=quoted(typed))
    return pick_to_change(typed, known, missing, advice=advice, also=game.other_names)


def with_armour(game: Game, sheet: Sheet, typed: str, bonus: int) -> Sheet:
    """With new armour or changed armour, which is worn."""
    if not rules_of(game).armour:
        raise Refusal(tr("Armour does nothing in {game}. Keep it with /item add.", game=game_term(game.name)))
    name = _name(sheet, typed, sheet.armours)
    limits.figure(bonus, tr("bonus"), -limits.GEAR)
    return sheet.but(
        armours={**sheet.armours, name: bonus}, worn=sheet.worn if name == sheet.shield else name
    )


def _name(sheet: Sheet, typed: str, own_kind: dict[str, Weapon] | dict[str, int]) -> str:
    if name := exact(typed, own_kind):
        return name
    if name := exact(typed, [*sheet.weapons, *sheet.armours]):
        taken = (
            tr("{name}'s {gear} is a weapon.", name=sheet.name, gear=name)
            if name in sheet.weapons
            else tr("{name}'s {gear} is an armour.", name=sheet.name, gear=name)
        )
        raise Refusal(sentences(taken, tr("Use another name, or /gear remove.")))
    return limits.name(typed)


def names(game: Game, sheet: Sheet) -> list[str]:
    """What a character could attack with, bare hands last."""
    bare = rules_of(game).bare_hands.name
    return [*sheet.weapons, *([] if exact(bare, sheet.weapons) else [bare])]


def name_weapon(game: Game, sheet: Sheet, name: str) -> str:
    """What one of `names` is shown as. Bare hands are the game's name, and any other is the player's."""
    is_bare = game.attack and name == game.attack.bare_hands.name and name not in sheet.weapons
    return game_term(name) if is_bare else name


def _other_names(game: Game) -> OtherNames:
    bare = rules_of(game).bare_hands.name
    return {bare: game.other_names.get(bare, ())}


def _no_such_gear(sheet: Sheet, typed: str) -> str:
    return tr("{name} has no weapon or armour called {typed}.", name=sheet.name, typed=quoted(typed))


def wield(game: Game, sheet: Sheet, typed: str) -> Sheet:
    """With this weapon in hand, or none, or with this armour on."""
    name = pick_to_change(
        typed, [*names(game, sheet), *sheet.armours], _no_such_gear(sheet, typed), also=_other_names(game)
    )
    if name in sheet.armours:
        return sheet if name == sheet.shield else sheet.but(worn=name)
    return sheet.but(wielded=name if name in sheet.weapons else None)


def require_no_step(sheet: Sheet, name: str) -> None:
    """Refuses to part with a weapon or an action that is a step of another action."""
    for whole, action in sheet.actions.items():
        if any(step.name == name for step in action.steps or ()):
            raise Refusal(
                tr("{step} is a step of {action}. Change or remove that first.", step=name, action=whole)
            )


def without(sheet: Sheet, typed: str) -> Sheet:
    """Less a weapon or an armour."""
    name = pick_to_change(typed, [*sheet.weapons, *sheet.armours], _no_such_gear(sheet, typed))
    require_no_step(sheet, name)
    return sheet.but(
        weapons={key: weapon for key, weapon in sheet.weapons.items() if key != name},
        armours={key: bonus for key, bonus in sheet.armours.items() if key != name},
        wielded=None if sheet.wielded == name else sheet.wielded,
        worn=None if sheet.worn == name else sheet.worn,
        shield=None if sheet.shield == name else sheet.shield,
        armour_limits={key: limit for key, limit in sheet.armour_limits.items() if key != name},
    )


def in_hand(game: Game, sheet: Sheet, typed: str | None = None) -> tuple[str, Weapon]:
    """The weapon named, or else the one wielded, or else bare hands."""
    name = sheet.wielded
    if typed is not None:
        name = exact(typed, sheet.weapons) or pick_to_change(
            typed,
            names(game, sheet),
            tr("{name} has no weapon called {typed}.", name=sheet.name, typed=quoted(typed)),
            advice=tr("/gear weapon adds one."),
            also=_other_names(game),
        )
    if name in sheet.weapons:
        return name, sheet.weapons[name]
    bare = rules_of(game).bare_hands
    return bare.name, Weapon(skill=bare.skill, harm=bare.harm, dice=bare.dice, ap=bare.ap)
