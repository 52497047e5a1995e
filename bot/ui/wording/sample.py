"""A game file tried out in plain text: a sample sheet, a check and an attack."""

from collections.abc import Iterator

from bot.actions.core.characters import Character
from bot.dice import system_faces
from bot.rules.fight import engine, exchange, gear
from bot.rules.fight.attacks import Attacker, Combatants, Extras
from bot.rules.game import INITIATIVE, ROLLED_METHODS, Game
from bot.rules.play import checks
from bot.rules.sheets import creation, rolled, skills
from bot.rules.sheets.sheet import CreationState, Sheet
from bot.ui.frame.reply import DIVIDER
from bot.ui.frame.text import dotted, escape, lines, plain
from bot.ui.wording import kit_text, roll_text, sheet_text


def sample(game: Game) -> str:
    """What a GM would see of the game. The dice are real."""
    sheet = _someone(game)
    pages = sheet_text.pages(Character(0, 1, sheet, game), sheet_text.MAIN)
    parts = [
        f"{escape(game.name)} has no faults.",
        lines("A sample sheet:", escape(sheet_text.level_and_race(game, sheet)), *pages),
    ]
    text = "\n\n".join([*parts, *_check(game, sheet), *_attack(game, sheet)])
    return plain(text.replace(DIVIDER, "\n")).replace("`", "").replace("\xa0", " ")


def _someone(game: Game) -> Sheet:
    """Made by the game's first method, with a rank in its first skills."""
    method = game.creation.methods[0]
    if method in ROLLED_METHODS:
        sheet = rolled.start(game, "Sample", method, None, system_faces)
    else:
        sheet = (
            creation.start(game, "Sample", method)
            if method == "array"
            else creation.blank(game, "Sample", CreationState())
        )
    for skill in list(game.skill_attributes)[:3]:
        sheet = skills.with_ranks(sheet, skill, min(2, skills.rules_of(game).highest))
    return creation.with_full_pools(game, sheet)


def _check(game: Game, sheet: Sheet) -> Iterator[str]:
    names = [*sheet.skills, *game.attributes.names, *game.rolls]
    for name in [each for each in names if each in checks.check_names(game) and each != INITIATIVE][:1]:
        roll = checks.plan_check(game, sheet, name)
        if not game.way.judges_alone:  # one that it meets about half the time
            throws = sorted(roll.thrown(system_faces).totals[0] for _ in range(9))
            roll = roll.but(
                difficulty=game.way.difficulty(throws[4], bool(game.checks and game.checks.ties_succeed))
            )
        yield roll_text.fit_roll(f"A sample check of {escape(name)}:", roll.thrown(system_faces), "")


def _attack(game: Game, sheet: Sheet) -> Iterator[str]:
    if not game.attack:
        return
    name, weapon = gear.in_hand(game, sheet)
    played = engine.play_attacks(
        Combatants(game, {1: sheet, 2: sheet}, system_faces),
        [Attacker(1, name, weapon, 1, False)],
        [2],
        Extras(),
    )
    rolls = [exchange.roll_at(played, spot) for spot in exchange.roll_refs(played)]
    result = exchange.result(played, played.blows[0])
    figures = [
        f"{title}: {figure}"
        for title, figure in (*kit_text.attack_rows(game, sheet), *kit_text.defense_rows(game, sheet))
    ]
    outcome = f"a hit, for {-result.hp} {game.words.hp}" if result.lands else "a miss"
    yield escape(
        lines(
            "A sample attack, on their twin:",
            *figures,
            dotted(*(f"{roll.check} {roll.totals[0]}" for roll in rolls), outcome),
        )
    )
