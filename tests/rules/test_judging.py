"""Each way of judging a check, and what else the starters need of a game file."""

import re
from fractions import Fraction

import pytest
from typer.testing import CliRunner

from bot.cli import app
from bot.dice import scripted
from bot.dice.chances import plain_chances
from bot.dice.odds import odds
from bot.refusal import Refusal
from bot.rules.fight import effects, engine, exchange, gear
from bot.rules.fight.attacks import Attacker, Combatants, Extras
from bot.rules.game.game_file import bundled, read_game
from bot.rules.play import checks, pools, rolls
from bot.rules.sheets import rolled
from bot.rules.sheets.stats import settle_maximums
from bot.rules.value import FaultyFile
from tests.sheets import finished

D20, PERCENTILE, MOVES, POOL, LADDER = (
    read_game(bundled()[name]) for name in ("d20", "percentile", "moves", "pool", "ladder")
)
SHEETS = {
    "d20": finished(D20, Strength=16, skills={"Athletics": 1}, earned=600),  # level 4, so +3 and +3
    "percentile": finished(PERCENTILE, skills={"Notice": 4}),  # 30 + 20
    "moves": finished(MOVES, Bold=-1),
    "pool": finished(POOL, skills={"Melee": 1}),  # 3 dice
    "ladder": finished(LADDER, skills={"Fighting": 2}),
}
WHAT = {"d20": "Athletics", "percentile": "Notice", "moves": "Clash", "pool": "Melee", "ladder": "Fighting"}


def check(game, **options):
    return checks.check(game, SHEETS[game.id], WHAT[game.id], **options)


def said(roll):
    return roll.totals[0], roll.judge.verdict(roll.totals[0], roll.target, roll.words)


@pytest.mark.parametrize(
    ("game", "options", "faces", "total", "verdict"),
    [
        (D20, {"difficulty": 15}, [9], 15, "✅ Success, needing 15"),
        (D20, {"difficulty": 15, "edge": "disadvantage"}, [9, 8], 14, "❌ Failure, needing 15"),
        (PERCENTILE, {}, [50], 50, "✅ Success, needing at most 50"),
        (PERCENTILE, {}, [51], 51, "❌ Failure, needing at most 50"),
        (PERCENTILE, {}, [25], 25, "✅ Hard success, needing at most 50"),
        (PERCENTILE, {}, [10], 10, "✅ Extreme success, needing at most 50"),
        (PERCENTILE, {"bonus": 10}, [60], 60, "✅ Success, needing at most 60"),
        (PERCENTILE, {"bonus": 60}, [98], 98, "❌ Fumble, needing at most 97"),
        (PERCENTILE, {"difficulty": 5}, [11], 11, "❌ Failure, needing at most 10"),
        (PERCENTILE, {"edge": "advantage"}, [74, 2], 24, "✅ Hard success, needing at most 50"),
        (PERCENTILE, {"edge": "disadvantage"}, [24, 7], 74, "❌ Failure, needing at most 50"),
        (MOVES, {}, [1, 1], 1, "❌ It goes wrong"),
        (MOVES, {}, [3, 4], 6, "❌ It goes wrong"),
        (MOVES, {}, [4, 4], 7, "✅ You do it, at a price"),
        (MOVES, {"edge": "advantage"}, [6, 1, 5], 10, "✅ You do it well"),
        (POOL, {}, [8, 1, 7], 1, "✅ Success, needing 1"),
        (POOL, {}, [2, 1, 7], 0, "❌ Failure, needing 1 · Botch"),
        (POOL, {"bonus": 2, "difficulty": 3}, [8, 9, 1, 1, 10], 3, "✅ Success, needing 3"),
        (POOL, {"bonus": -9}, [7], 0, "❌ Failure, needing 1"),
        (LADDER, {}, [3, 3, 2, 1], 3, "Strong"),
        (LADDER, {"difficulty": 2}, [1, 1, 1, 2], -1, "❌ Failure: Shaky, needing Able (2)"),
    ],
)
def test_a_check(game, options, faces, total, verdict):
    assert said(check(game, **options).thrown(scripted(faces))) == (total, verdict)


@pytest.mark.parametrize(
    ("game", "faces", "total"),
    [(PERCENTILE, [53, 3], 50), (POOL, [2, 8, 8, 8, 8, 1], 4), (MOVES, [1, 1, 3], 4)],
)
def test_an_effects_dice_help_whichever_way_a_check_runs(game, faces, total):
    sheet = SHEETS[game.id]
    sheet = effects.with_effect(
        sheet, "Aid", effects.make_effect(game, sheet, "all +1d4", None, None, None, None)
    )
    assert checks.check(game, sheet, WHAT[game.id]).thrown(scripted(faces)).totals == [total]


@pytest.mark.parametrize(
    ("game", "options", "cause"),
    [
        (MOVES, {"difficulty": 8}, "no difficulty"),
        (PERCENTILE, {"difficulty": 15}, "divides"),
        (POOL, {"edge": "advantage"}, "no advantage"),
    ],
)
def test_an_option_that_a_game_has_no_use_for(game, options, cause):
    with pytest.raises(Refusal, match=cause):
        check(game, **options)


class NeedsAFace(Exception):
    pass


def every_throw(roll, faces=(), chance=Fraction(1)):
    remaining = iter(faces)

    def source(sides):
        yield from remaining
        raise NeedsAFace(sides)

    try:
        yield roll.thrown(source), chance
    except NeedsAFace as need:
        for face in range(1, need.args[0] + 1):
            yield from every_throw(roll, (*faces, face), chance / need.args[0])


@pytest.mark.parametrize("with_a_bonus", [False, True])
@pytest.mark.parametrize(
    ("game", "options"),
    [
        (D20, {"difficulty": 18, "edge": "advantage"}),
        (PERCENTILE, {"difficulty": 2}),
        (PERCENTILE, {"bonus": 45, "edge": "disadvantage"}),
        (MOVES, {"edge": "disadvantage"}),
        (POOL, {"difficulty": 2}),
        (LADDER, {"difficulty": 4}),
    ],
)
def test_the_chance_of_a_reroll_is_that_of_an_enumeration_and_a_bonus_never_harms(
    game, options, with_a_bonus
):
    roll = check(game, **options)
    roll = rolls.with_bonus(roll, game.fate.after) if with_a_bonus else roll
    throws = list(every_throw(roll))
    succeeds = sum(chance for thrown, chance in throws if not thrown.failed)
    for chances in (plain_chances(roll.expression), odds(roll.expression)):
        assert chances.of(roll.target, roll.added()) == succeeds
    raised = [(thrown.failed, rolls.with_bonus(thrown, game.fate.after).failed) for thrown, _ in throws]
    assert (False, True) not in raised
    assert with_a_bonus or (True, False) in raised


def strike(game, faces, armour=0, **weapon):
    hero = gear.with_weapon(game, SHEETS[game.id], "Weapon", gear.WeaponOptions(**weapon))
    foe = gear.with_armour(game, finished(game), "Armour", armour)
    played = engine.play_attacks(
        Combatants(game, {1: hero, 2: foe}, scripted(faces)),
        [Attacker(1, *gear.in_hand(game, hero), 1, False)],
        [2],
        Extras(),
    )
    return tuple(exchange.result(played, played.blows[0]))


@pytest.mark.parametrize(
    ("game", "faces", "options", "result"),
    [
        (D20, [4, 5], {"dice": "1d8+1"}, (True, -9)),
        (D20, [19], {"dice": "1d8", "armour": 30}, (False, 0)),
        (D20, [20, 5, 7], {"dice": "1d8+1", "armour": 30}, (True, -16)),  # the dice twice, and the rest once
        (PERCENTILE, [30, 26, 4], {"dice": "1d6", "armour": 1}, (True, -3)),
        (PERCENTILE, [30, 25], {"dice": "1d6"}, (False, 0)),  # as good a Dodge
        (PERCENTILE, [15, 25, 4], {"dice": "1d6"}, (True, -4)),
        (PERCENTILE, [31, 99], {"dice": "1d6"}, (False, 0)),
        (MOVES, [4, 4], {"harm": 3, "armour": 1}, (True, -2)),
        (MOVES, [4, 3], {"harm": 3}, (False, 0)),
        (POOL, [8, 9, 10], {"harm": 2}, (True, -4)),  # two to spare
        (POOL, [7, 7, 7], {"harm": 2}, (False, 0)),
        (LADDER, [3, 2, 2, 2, 2, 2, 2, 1], {"harm": 1, "armour": 2}, (True, -3)),
        (LADDER, [2, 2, 2, 2, 3, 3, 2, 2], {"harm": 1}, (False, 0)),
    ],
)
def test_an_attack(game, faces, options, result):
    assert strike(game, faces, **options) == result


@pytest.mark.parametrize(
    ("at_zero", "damage", "current", "condition"),
    [
        ("unconscious", 6, 0, "unconscious"),
        ("unconscious", 9, -3, "dead"),
        ("down", 9, 0, "unconscious"),
        ("dead", 6, 0, "dead"),
    ],
)
def test_what_no_hp_means(at_zero, damage, current, condition):
    game = read_game(bundled()["moves"].replace('at_zero = "down"', f'at_zero = "{at_zero}"'))
    sheet = pools.damage(settle_maximums(game, SHEETS["moves"]), damage)
    assert (sheet.hp.current, sheet.condition) == (current, condition)


def test_scores_may_be_rolled_and_multiplied():
    sheet = rolled.start(PERCENTILE, "Mira", "in-order", 1, scripted([6, 5, 2] * 6))
    assert (sheet.attributes["Will"], sheet.pools["Sanity"].max, sheet.hp.max) == (65, 65, 13)


@pytest.mark.parametrize("game_id", bundled())
def test_keywords_match_in_any_case_and_a_quoted_number_is_a_number(game_id):
    text = bundled()[game_id]
    keywords = "full|unfit|never|down|assign|array|manual|asked|none|higher|margin"
    sloppy = re.sub(rf'"({keywords})"', lambda found: found[0].title(), text)
    sloppy = re.sub(
        r"(?m)^(?!.*(?:dice|pounds))[^#\n]*",
        lambda line: re.sub(r"(?<== |, )(-?\d+)(?=[,\]\s]|$)(?! =)", r'"\1"', line[0]),
        sloppy,
    )
    assert sloppy.count('"') > text.count('"') + 10
    assert read_game(sloppy) == read_game(text)


@pytest.mark.parametrize(
    ("game_id", "old", "new", "place", "advice"),
    [
        ("percentile", "fumble =", "fumbel =", "checks.under.fumbel", "Did you mean fumble?"),
        ("d20", "at_zero =", "atzero =", "pools.HP.atzero", "Did you mean at_zero?"),
        ("d20", "[attack]", "[atack]", "atack", "Did you mean attack?"),
        (
            "pool",
            "botch =",
            "zzz =",
            "checks.count.zzz",
            "The settings here are success, botch, needed and glitch.",
        ),
        ("moves", 'dice = "2d6"\nedge', 'dice = "2d6+1"\nedge', "checks.dice", 'such as "2d6"'),
        ("moves", 'dice = "2d6"\nedge', "edge", "checks.die", "give either die"),
        ("moves", "[checks.bands]", "[checks.under]\n[checks.bands]", "checks.under", "judged one way"),
        ("moves", 'hp = "Grit"', 'hp = "@everyone"', "words.hp", "start with a letter"),
        ("moves", "[pools.HP]", '[pools."a:b"]\nmax = [1]\n[pools.HP]', "pools.a:b", "none of : ; , ="),
        ("d20", "sum = [10, ", 'sum = ["1d6", ', "stats.Armour Class.sum (entry 1).stat", "takes no dice"),
        ("ladder", '["manual"]', '"manual"', "creation.methods", "square brackets"),
        ("percentile", 'unit = "%"', 'unit = "||"', "checks.under.unit", "use letters"),
        ("moves", "{ harm = 1 }", '{ skill = "Fists" }', "attack.bare_hands.skill", "leave it out"),
        ("moves", "foe_hp = 3", "critical = 12", "attack.critical", "single die"),
        ("pool", "success = 8", "success = 11", "checks.count.success", "a face of checks.die"),
        ("d20", "[100, 300", "[300, 100", "expoints.levels", "more than the one before"),
        (
            "d20",
            'sum = [{ stat = "Level", table',
            'sum = ["Lore", { stat = "Level", table',
            "skills.worth",
            "Proficiency",
        ),
        ("ladder", '["manual"]', '["array"]', "creation.methods", "no [attributes]"),
        ("percentile", 'evade = ["Dodge"]', 'against = "Armour"', "attack.against", "judged by themselves"),
    ],
)
def test_a_fault_has_its_place_and_what_would_be_right(game_id, old, new, place, advice):
    assert old in bundled()[game_id]
    with pytest.raises(FaultyFile) as caught:
        read_game(bundled()[game_id].replace(old, new))
    assert advice in dict(caught.value.faults)[place]


@pytest.mark.parametrize("game_id", bundled())
def test_check_game_prints_a_sample(tmp_path, game_id):
    (file := tmp_path / "game.toml").write_text(bundled()[game_id], "utf-8")
    result = CliRunner().invoke(app, ["check-game", str(file)])
    assert (result.exit_code, "has no faults" in result.output, "A sample check of" in result.output) == (
        0,
        True,
        True,
    )


def test_check_game_reports_faults(tmp_path):
    (file := tmp_path / "game.toml").write_text(bundled()["pool"].replace("needed =", "neded ="), "utf-8")
    for path, words in [(file, "checks.count.neded"), (tmp_path / "none.toml", "Can't read")]:
        result = CliRunner().invoke(app, ["check-game", str(path)])
        assert (result.exit_code, words in result.output) == (1, True)


def test_the_checker_prints_on_a_terminal_that_has_only_ascii(tmp_path):
    (file := tmp_path / "game.toml").write_text(bundled()["pool"], "utf-8")
    result = CliRunner(charset="ascii").invoke(app, ["check-game", str(file)])
    assert (result.exit_code, "Dice Pool has no faults" in result.stdout) == (0, True)
