"""The choices of a class in words, and as menus."""

from bot.actions.core.characters import Character
from bot.language import game_term, tr, tr_plural
from bot.names import listed
from bot.rules.levels.choices import WEAPONS, Choice
from bot.rules.library.shelves import library_of
from bot.rules.sheets import creation, features
from bot.ui.frame.reply import Option
from bot.ui.frame.text import signed
from bot.ui.wording import action_text
from bot.ui.wording.action_text import User


def ask_for(choice: Choice) -> str:
    """What there is to choose, in plain text."""
    left = max(0, choice.left)
    return {
        "skills": tr_plural("Choose {count} skill", "Choose {count} skills", left),
        "expertise": tr_plural(
            "Choose {count} skill for expertise", "Choose {count} skills for expertise", left
        ),
        "feature": tr("Choose: {feature}", feature=game_term(choice.feature)),
        "increases": tr_plural("Raise scores by {count} point", "Raise scores by {count} points", left),
        "gear": tr("Choose weapons and armour"),
        "cantrips": tr_plural("Choose {count} cantrip", "Choose {count} cantrips", left),
        "spells": tr_plural("Choose {count} spell", "Choose {count} spells", left),
    }[choice.sort]


def name_group(choice: Choice, group: int) -> str:
    """One of a choice's several lists, in plain text."""
    if choice.sort == "gear":
        return tr("Weapons") if group == WEAPONS else tr("Armour and shields")
    return tr("Spells of level {level}", level=group)


def option_of(character: Character, choice: Choice, name: str) -> Option:
    """An option with what it would give."""
    game, sheet = character.game, character.sheet
    match choice.sort:
        case "increases":
            score = creation.with_raises(game, sheet).attributes[name]
            return Option(f"{game_term(name)} {score} → {score + 1}", name)
        case "feature":
            is_applied = game.features[name].is_applied or any(
                f.requires == name for f in game.features.values()
            )
            return Option(game_term(name), name, "" if is_applied else tr("recorded only"))
        case "gear":
            gear = library_of(game).gear.entries[name]
            figures = (
                action_text.describe_damage(gear.weapon.damage or (), User(game, sheet))
                if gear.weapon
                else ""
            )
            return Option(name, name, figures or signed(gear.armour or 0))
        case "cantrips" | "spells":
            action = library_of(game).spells.entries[name].action.but(cost=None)
            return Option(name, name, action_text.action_line(action, User(game, sheet)))
    return Option(game_term(name), name, game_term(game.skill_attributes[name]))


def chosen_so_far(character: Character, sorts: tuple[str, ...]) -> list[tuple[str, str]]:
    """What a character has of these sorts: each a title and a list, in plain text."""
    game, sheet = character.game, character.sheet
    spells = {name: action.spell_level for name, action in sheet.actions.items()}
    saves = game.checks.saves if game.checks else ()
    held: dict[str, tuple[str, list[str]]] = {
        "skills": (tr("Skills"), [game_term(name) for name in sheet.skills if name not in saves]),
        "expertise": (
            tr("Expertise"),
            [game_term(name) for name, ranks in sheet.skills.items() if ranks > 1],
        ),
        "feature": (tr("Features"), [features.word_name(game, name) for name in sheet.features]),
        "increases": (
            tr("Added to the scores"),
            [f"{game_term(name)} {signed(by)}" for name, by in creation.raises_due(game, sheet).items()],
        ),
        "gear": (tr("Gear"), [*sheet.weapons, *sheet.armours]),
        "cantrips": (tr("Cantrips"), [name for name, level in spells.items() if level == 0]),
        "spells": (tr("Spells"), [name for name, level in spells.items() if level]),
    }
    return [(title, listed(names)) for sort, (title, names) in held.items() if sort in sorts and names]
