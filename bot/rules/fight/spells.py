"""A caster's spells."""

import re
from typing import NamedTuple

from bot.language import game_term, tr
from bot.names import exact, pick_to_change, quoted
from bot.refusal import Refusal
from bot.rules import amounts, limits
from bot.rules.fight import effects, gear, options
from bot.rules.game import Game, Spells
from bot.rules.play import checks
from bot.rules.sheets import skills, stats
from bot.rules.sheets.kit import Spell
from bot.rules.sheets.sheet import Sheet
from bot.rules.typed import AND_WORDS

_BETWEEN = re.compile(rf"\s*[,;+/&]\s*|\s+(?:{'|'.join(AND_WORDS)})\s+")


class SpellOptions(NamedTuple):
    """The options of /spell add."""

    element: str
    save: str | None = None
    harm: int | None = None
    heals: str | None = None
    effect: str | None = None
    rounds: int | None = None
    ap: int | None = None
    level: int | None = None  # in a game whose spells are paid with slots
    area: str | None = None
    range: str | None = None


def rules_of(game: Game) -> Spells:
    """How the game's spells work, or a refusal that says what its file lacks."""
    if not game.spells:
        raise Refusal(
            tr(
                "{game} has no spells to cast, as its file has no [spells] section. Use /check or /roll.",
                game=game_term(game.name),
            )
        )
    return game.spells


def element_kind(game: Game) -> str:
    """The kind of skill that a spell is cast with."""
    kind = game.rolls[rules_of(game).roll].skill_kind
    assert kind  # or the file is faulty
    return kind


def require_caster(game: Game, sheet: Sheet) -> None:
    """Refuses a character who could not make the casting roll."""
    checks.require_caster(game, sheet, rules_of(game).roll)


def with_spell(game: Game, sheet: Sheet, typed: str, wish: SpellOptions) -> Sheet:
    """With this spell in place of any of its name."""
    rules = rules_of(game)
    require_caster(game, sheet)
    if not wish.element or wish.level is not None:
        # Translators: the English words are options of the command.
        raise Refusal(tr("A spell in {game} needs element, and has no level.", game=game_term(game.name)))
    if wish.harm is not None and not wish.save:
        raise Refusal(tr("A spell with Harm needs a save, as the target loses the margin. Give save too."))
    if wish.harm is not None and wish.heals:
        raise Refusal(tr("A spell harms or heals, and not both. Make it two spells."))
    heals = amounts.read(wish.heals, tr("The heals option")) if wish.heals else None
    if heals and heals.text.startswith("-"):
        raise Refusal(tr("Healing is never negative. For a spell that wounds, give harm and save."))
    element, *more_elements = _elements_named(game, sheet, wish.element)
    spell = Spell(
        element=element,
        more_elements=tuple(more_elements) or None,
        save=_save_named(game, wish.save) if wish.save else None,
        harm=None if wish.harm is None else limits.figure(wish.harm, tr("Harm"), 0),
        heals=heals.text if heals else None,
        effect=effects.read_modifiers(game, sheet, wish.effect) if wish.effect else (),
        rounds=None if wish.rounds is None else limits.figure(wish.rounds, tr("number of rounds"), 1),
        ap=rules.ap if wish.ap is None else limits.figure(wish.ap, tr("cost"), 0),
        area=options.read_area(game, wish.area) if wish.area else None,
        range=options.read_range(game, wish.range) if wish.range else None,
    )
    return sheet.but(spells={**sheet.spells, exact(typed, sheet.spells) or limits.name(typed): spell})


def _elements_named(game: Game, sheet: Sheet, typed: str) -> list[str]:
    """`Fire, Air`. One of a player's own, with its kind in front, is all the rest of the text."""
    kind = element_kind(game)
    known = [skills.split(skill)[1] for skill in skills.of_kind(game, sheet, kind)]
    is_one = ":" in typed or exact(typed, known, game.other_names)
    pieces = [typed] if is_one else list(filter(None, _BETWEEN.split(typed.strip()))) or [typed]
    return list(
        dict.fromkeys(gear.skill_named(game, sheet, kind, each) for each in pieces[: limits.ELEMENTS + 1])
    )


def saves(game: Game) -> list[str]:
    """What a spell can be resisted with."""
    return list(game.skill_attributes) or list(game.attributes.names)


def _save_named(game: Game, typed: str) -> str:
    missing = tr("There is no skill to save with called {typed}.", typed=quoted(typed))
    return pick_to_change(typed, saves(game), missing, also=game.other_names)


def find_spell(sheet: Sheet, typed: str) -> str:
    """The spell of the character's that `typed` names."""
    missing = tr("{name} has no spell called {typed}.", name=sheet.name, typed=quoted(typed))
    return pick_to_change(typed, sheet.spells, missing, advice=tr("/spell add adds one."))


def without(sheet: Sheet, typed: str) -> Sheet:
    """Less a spell."""
    name = find_spell(sheet, typed)
    return sheet.but(spells={key: spell for key, spell in sheet.spells.items() if key != name})


def highest_intensity(game: Game, sheet: Sheet) -> int:
    """The most that the best of a character's casting powers reaches."""
    rules = rules_of(game)
    powers = {
        name: len(held.takes) for name, held in sheet.abilities.items() if stats.makes_caster(game, name)
    }
    reaches = [
        ranks if name in rules.limited_by_rank else rules.intensities for name, ranks in powers.items()
    ]
    return min(rules.intensities, max(reaches, default=rules.intensities))
