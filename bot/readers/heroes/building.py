"""From a hero's record to a sheet whose final figures are the file's."""

from copy import deepcopy
from textwrap import shorten
from typing import NamedTuple

from bot.language import tr
from bot.names import exact, tidy_lines
from bot.readers.heroes._features import with_counters, with_origins
from bot.readers.heroes._kit import with_kit
from bot.readers.heroes.record import SKILLS, Hero, Remark, short_name
from bot.readers.monsters import terms
from bot.refusal import Refusal
from bot.rules import limits
from bot.rules.game import HP, Game
from bot.rules.game.modifiers import NONMAGICAL
from bot.rules.levels import choices, classes, grants
from bot.rules.play import pools
from bot.rules.sheets import creation, stats
from bot.rules.sheets.kit import Effect, Modifier
from bot.rules.sheets.sheet import CreationState, Expoints, Sheet
from bot.rules.sheets.stats import with_stat
from bot.rules.sheets.validity import sheet_faults
from bot.rules.value import FaultyFile

_ABILITY_OF = SKILLS | {terms.save_of(ability): ability for ability in terms.ABILITIES}
_NOTES = "Notes"


class Built(NamedTuple):
    """A sheet, and all that was left out of it or is uncertain."""

    sheet: Sheet
    remarks: tuple[Remark, ...]


def fits(game: Game) -> bool:
    """Whether a game has classes, a library, and the names that these files need."""
    has_names = (
        terms.fits(game) and _ABILITY_OF.keys() <= game.skill_attributes.keys() and "Initiative" in game.rolls
    )
    return bool(game.classes and game.library and game.attack and has_names)


def build(game: Game, record: Hero) -> Built:
    """The sheet of a hero, or a refusal if no sheet could hold their figures."""
    if not fits(game):
        raise Refusal(tr("{game} lacks names that the fifth edition's characters need.", game=game.name))
    hero = deepcopy(record)  # its remarks grow
    if not short_name(hero.name):
        raise Refusal(tr("That file gives the character no name. Fill one in, and send it again."))
    blank = creation.blank(game, short_name(hero.name), CreationState())
    sheet = with_origins(game, blank.but(attributes=blank.attributes | hero.scores), hero)
    _require_sound(game, sheet)
    _remark_on_gaps(hero)
    sheet = sheet.but(
        expoints=Expoints(earned=max(0, hero.xp)), fate=min(game.fate.most, int(hero.is_inspired))
    )
    sheet = classes.with_earned_for(game, sheet, sum(sheet.classes.values()) or 1)
    sheet = with_counters(game, grants.follow(game, blank, sheet), hero)
    if "Proficiency" in hero.stats:
        sheet = with_stat(game, sheet, "Proficiency", hero.stats["Proficiency"])
    if "Proficiency" in sheet.adjustments and sheet.classes:
        hero.remark("odd", "Proficiency")
    sheet = _with_effects(game, _with_checks(game, sheet, hero), hero)
    _require_sound(game, sheet)
    sheet = with_kit(game, sheet, hero)
    for name in (each for each in game.stats if each in hero.stats):
        sheet = with_stat(game, sheet, name, hero.stats[name])
    if hero.is_printed and abs(sheet.adjustments.get(terms.ARMOR_CLASS, 0)) > 5:
        hero.remark("odd", terms.ARMOR_CLASS)
    sheet = choices.with_all_made(game, _with_notes(game, _with_hp(game, sheet, hero), hero))
    _require_sound(game, sheet)
    return Built(sheet, tuple(dict.fromkeys(hero.remarks)))


def _require_sound(game: Game, sheet: Sheet) -> None:
    if faults := list(sheet_faults(game, sheet)):
        raise FaultyFile(tr("That character file can't be read."), faults)


def _remark_on_gaps(hero: Hero) -> None:
    if not hero.classes:
        hero.remark("no class")
    given = {*hero.scores, *hero.stats, *([HP] if hero.hp else [])}
    for name in (*terms.ABILITIES, HP, terms.ARMOR_CLASS, "Speed"):
        if name not in given:
            hero.remark("missing", name)
    if not (hero.bonuses.keys() | hero.ranks.keys()) & SKILLS.keys():
        hero.remark("missing", "Skills")


def _with_checks(game: Game, sheet: Sheet, hero: Hero) -> Sheet:
    ranks, points, each = sheet.skills | hero.ranks, {}, max(1, stats.stat(game, sheet, "Proficiency"))
    for name, figure in hero.bonuses.items():
        of_features = stats.total(stats.additions(game, sheet, name))
        above = figure - game.bonus(sheet.attributes[_ABILITY_OF[name]]) - of_features
        if name not in hero.ranks:
            ranks[name] = max(0, min(2 if name in SKILLS else 1, above // each))
        rest = above - ranks[name] * each
        # A tool that has left an aura to the table has not taken it away.
        points[name] = 0 if rest == -of_features and not hero.is_printed else rest
        if hero.is_printed and not 0 <= rest <= each:
            hero.remark("odd", name)
    return sheet.but(
        skills={name: count for name, count in ranks.items() if count > 0},
        skill_points={name: rest for name, rest in points.items() if rest},
    )


def _with_effects(game: Game, sheet: Sheet, hero: Hero) -> Sheet:
    had = {each for effect in sheet.effects.values() for each in effect.modifies}
    found: dict[str, list[Modifier]] = {}
    for defence, given in dict.fromkeys(hero.defences):
        is_damage = given.removeprefix(f"{NONMAGICAL} ") in game.damage_types
        kind = given if is_damage else exact(given, game.conditions if defence == "immune" else ())
        if not kind or len(found.get(terms.DEFENCES[defence], ())) >= limits.MODIFIERS:
            hero.remark("unapplied", f"{terms.DEFENCES[defence]} ({given})")
        elif (new := Modifier(of=kind, by=defence)) not in had:
            found.setdefault(terms.DEFENCES[defence], []).append(new)
    usual = stats.parts_of(game, sheet, game.rolls["Initiative"].sum) + stats.additions(
        game, sheet, "Initiative"
    )
    if hero.initiative is not None and (gap := hero.initiative - stats.total(usual)):
        found["Initiative Bonus"] = [Modifier(of="Initiative", by=f"{gap:+}")]
    return sheet.but(
        effects=sheet.effects | {n: Effect(modifies=tuple(m), innate=True) for n, m in found.items()}
    )


def _with_hp(game: Game, sheet: Sheet, hero: Hero) -> Sheet:
    sheet = pools.with_maximum(game, sheet, HP, hero.hp) if hero.hp else stats.settle_maximums(game, sheet)
    current = sheet.hp.max - max(0, hero.wounds)
    if current <= 0:  # most often a field that was never filled in
        current = sheet.hp.max
        hero.remark("uncertain", f"{HP} 0/{current}")
    hp = sheet.hp.but(current=current, temp=max(0, hero.temporary_hp) or None)
    return sheet.but(pools=sheet.pools | {HP: hp}, rest_dice_spent=max(0, hero.hit_dice_spent) or None)


def _with_notes(game: Game, sheet: Sheet, hero: Hero) -> Sheet:
    notes = tidy_lines("\n".join(filter(None, hero.notes)).encode(errors="replace").decode())
    if len(notes) > limits.TEXT or (notes and _NOTES not in game.story_fields):
        hero.remark("no room", _NOTES)
        notes = shorten(notes, limits.TEXT, placeholder="…")
    return sheet.but(story={_NOTES: notes}) if notes and _NOTES in game.story_fields else sheet
