"""Every game that ships, from creation to the printed sheet. A new file in data/games is played too."""

import re

import pytest

from bot.rules.fight import gear
from bot.rules.game import INITIATIVE
from bot.rules.game.game_file import bundled, read_game
from bot.rules.play import checks

TAPS_A_STEP = 14


async def tap_through(person, editor):
    """Takes an early choice on each page of the editor, a few times over, and then goes on."""
    if "Choose for me" in editor.buttons:
        return await person.presses(await person.presses(editor, "Choose for me"), "Finish")
    while True:
        for taps in range(TAPS_A_STEP):
            numbers = [label for label in editor.buttons if re.fullmatch("-?[0-9]+", label)]
            menus = [
                menu for menu in editor.menus if re.search("[Ss]kill|^Choose a race", menu["placeholder"])
            ]
            if numbers:
                await person.presses(editor, numbers[min(1, len(numbers) - 1)])
            elif menus and taps < 4:
                await person.picks(editor, menus[0]["placeholder"], menus[0]["options"][taps // 2]["label"])
            else:
                break
        if "Next" not in editor.buttons:
            break
        await person.presses(editor, "Next")
    done = await person.presses(editor, "Finish")
    return await person.presses(done, "Finish anyway") if "Finish anyway" in done.buttons else done


def a_weapon(game):
    options = {"skill": game.attack.bare_hands.skill, "harm": 2, "dice": "1d6", "ap": 1}
    return {name: options[name] for name in gear.options_of(game)[0]}


async def until(deed, seen):
    """The dice are seeded, so this is no matter of luck."""
    for _ in range(60):
        if seen(result := await deed()):
            return result
    raise AssertionError(result)


@pytest.mark.parametrize("game_id", bundled())
@pytest.mark.slow
async def test_a_game_from_creation_to_print(play, game_id):
    gm, ada, game = play.gm, play.ada, read_game(bundled()[game_id])
    words = game.words
    assert game_id in await gm.is_offered("rules set", "game")
    await gm.types("rules set", game=game_id)

    assert "ready to play" in await tap_through(ada, await ada.types("build new", name="Mira"))
    mira = play.sheet("Mira")
    assert (mira.game, bool(mira.skills)) == (game_id, bool(game.skills))
    if game.creation.roll:
        await play.ben.types("roll-stats", name="Tobin")
        assert (
            min(play.sheet("Tobin").attributes.values()) >= game.creation.roll.keep * game.creation.roll.times
        )
    sheet = await ada.types("sheet show")
    assert f"{words.hp} {mira.hp.max}/{mira.hp.max} · up" in sheet
    assert all(name in sheet for name in (words.fate, words.expoints, *game.attributes.names))

    check = next(name for name in (*mira.skills, *checks.check_names(game)) if name != INITIATIVE)
    assert f"Mira · {check}" in await ada.picks(sheet, "Roll a check", check)
    assert "Mean" in await ada.types("odds", dice=check)
    usual = (
        checks.plan_check(game, mira, check).thrown(lambda sides: iter([(sides + 1) // 2] * 100)).totals[0]
    )
    hard = {} if game.way.judges_alone else {"difficulty": usual + 1}
    failed = await until(lambda: ada.types("check", what=check, **hard), lambda seen: "❌" in seen)
    if game.fate.after:
        assert re.search(r"\+\d+ would (not )?save it. A re-roll succeeds [\d.]+% of the time", failed.text)
        would_save = "would save it" in failed
        assert ("✅" in await ada.presses(failed, f"+{game.fate.after}")) == would_save
    await gm.types("fate award", player=ada)
    assert f"Mira spends {words.fate} to re-roll" in await ada.types("fate spend reroll")

    await ada.types("gear weapon", name="Club", **a_weapon(game))
    await ada.types("gear armour", name="Coat", bonus=1)
    await gm.types("npc add", name="Thug", count=2, hp=500)
    await gm.types("initiative start", character="Mira, Thug")
    await ada.types("effect add", name="Keen", modifies="all +1d2", each_turn=f"{words.hp} -1", rounds=1)
    assert "Keen" in await ada.types("check", what=check)

    async def attack(**options):
        await gm.types("rest", character="Mira, Thug 2")
        return await gm.types("attack", **options)

    hit = await until(lambda: attack(target="Thug 1", character="Mira"), lambda seen: "💥" in seen)
    assert play.sheet("Thug 1").hp.current == 500 - int(re.search(r"💥 (\d+)", hit.text)[1])
    await gm.types("fate award", player=ada)
    struck = await until(lambda: attack(target="Mira", character="Thug 2"), lambda seen: "💥" in seen)
    settled = await ada.picks(await ada.presses(struck, f"{words.fate}…"), "Spend it on", "Re-roll Thug 2's")
    assert f"Mira spends {words.fate}" in settled
    await gm.types("hp set", current=mira.hp.max, character="Mira")
    await until(lambda: gm.types("initiative next"), lambda seen: f"Keen: Mira -1 {words.hp}" in seen)
    await gm.types("initiative end")

    before = play.sheet("Mira")
    awarded = await gm.types("expoints award", amount=100, player=ada)
    assert f"+100 {words.expoints}" in awarded
    if game.classes:
        await gm.types("sheet level", player=ada)
        assert play.sheet("Mira").hp.max > before.hp.max
    elif game.expoints.levels:
        assert ("reaches level 2" in awarded, play.sheet("Mira").hp.max > before.hp.max) == (True, True)
    else:
        shop = await ada.presses(awarded, "Spend mine")
        await ada.picks(shop, "Buy", shop.menus[0]["options"][0]["label"])
        assert play.sheet("Mira").expoints.spent > 0
    await gm.types("undo", entry=play.query("SELECT max(number) FROM entries")[0][0])
    await ada.types("sheet history")

    (file,) = (await (await ada.types("sheet export")).files()).items()
    mira = play.sheet("Mira")
    await ada.types("sheet edit", field="name", value="Original")
    await ada.types("sheet import", file=file)
    assert play.sheet("Mira").but(imported=False) == mira
    printed = await (await ada.types("sheet print")).files()
    assert sorted(data[:4] for data in printed.values()) == [b"%PDF", b"\x89PNG"]
    await ada.types("party show")

    said = repr([request.json for request in play.env.http_requests if request.method != "PUT"])
    renamed = [
        old
        for old, new in [("HP", words.hp), ("Fate", words.fate), ("Expoints?", words.expoints)]
        if not re.match(old, new)
    ]
    assert [found for old in renamed for found in re.findall(rf".{{0,40}}\b{old}\b.{{0,20}}", said)] == []


async def test_what_a_file_leaves_out_vanishes(play):
    ada, text = play.ada, bundled()["ladder"]
    text = text[: text.index("# The target loses")].replace('fate = "Spark"\nexpoints = "Growth"\n', "")
    await play.gm.types("rules import", file=("bare.toml", text.encode()))
    await ada.builds("Mira")
    page = await ada.types("help")
    shown = [await ada.types(command) for command in ("sheet show", "party show")]
    shown.append(await ada.types("check", what="Fighting", difficulty=9))
    topics = [option["label"] for option in page.menus[0]["options"]]
    assert topics == [
        "Dice",
        "Characters",
        "In play",
        "Maps",
        "Journal, tables and clocks",
        "Game nights and play by post",
        "For GMs",
    ]
    shown += [await ada.types("help", topic=topic) for topic in ("start", "characters", "play", "gm")]
    said = repr([(seen.text, seen.buttons) for seen in shown]) + repr(
        await play.gm.is_offered("sheet set", "field", character="Mira")
    )
    assert re.findall("(?i)fate|expoint|re-roll|/attack|roll-stats|/cast", said) == []
    assert "played without that" in await ada.types("help", topic="fate")


async def test_hp_follow_the_level_through_undo_and_redo(play):
    def hp():
        return play.sheet("Mira").hp.current, play.sheet("Mira").hp.max

    gm = play.gm
    await gm.types("rules set", game="d20")
    await play.ada.builds("Mira", method="manual")
    first = await gm.types("expoints award", amount=60, player=play.ada)
    await play.ada.types("hp damage", amount="5")
    await gm.types("expoints award", amount=60, player=play.ada)
    assert hp() == (13, 18)
    undone = await gm.presses(first, "Undo")
    assert hp() == (7, 12)
    await gm.presses(undone, "Redo")
    assert hp() == (13, 18)
    assert "Mira is down" in await play.ada.types("hp damage", amount="99")
    assert hp() == (0, 18)


async def test_those_who_die_at_no_hp_are_dead_everywhere(play):
    await play.gm.types(
        "rules import", file=("x.toml", bundled()["moves"].replace('"down"', '"dead"').encode())
    )
    await play.ada.builds("Mira")
    await play.gm.types("npc add", name="Thug")
    await play.gm.types("initiative start", character="Mira, Thug")
    assert "Mira dies" in await play.gm.types("hp damage", amount="9", character="Mira")
    await play.ada.builds("Heir")
    assert "Heir" in await play.ada.types("check", what="Clash")


async def test_a_foes_skill_is_not_told_by_what_it_had_to_roll_under(play):
    await play.gm.types("rules set", game="percentile")
    await play.gm.types("npc add", name="Cultist", stats="Notice 7")
    play.dice.will_show(60)
    seen = await play.gm.types("check", what="Notice", character="Cultist")
    assert (seen.text, "under 65" in seen.others[0]) == ("Cultist · Notice\n✅ 60: a success", True)


async def test_fate_can_make_a_hit_critical_and_another_take_that_back(play):
    await play.gm.types("rules set", game="d20", fate_rerolls="unlimited")
    await play.ada.builds("Mira", method="manual")
    await play.gm.types("npc add", name="Ogre", hp=50)
    await play.gm.types("initiative start", character="Mira, Ogre")
    play.dice.will_show(3, 12, 2, 20, 1, 1, 15, 2)
    seen = await play.ada.types("attack", target="Ogre", edge="advantage")
    for person, label, left in [(play.ada, "Re-roll Attack", 47), (play.gm, "Re-roll Mira's Attack", 48)]:
        seen = await person.picks(await person.presses(seen, "Luck…"), "Spend it on", label)
        assert play.sheet("Ogre").hp.current == left


async def a_fight(play, game_id, old="", new="", **foe):
    text = bundled()[game_id]
    assert old in text
    await play.gm.types("rules import", file=("x.toml", text.replace(old, new).encode()))
    await play.ada.builds("Mira")
    await play.gm.types("npc add", name="Thug", hp=50, **foe)
    await play.gm.types("initiative start", character="Mira, Thug")


@pytest.mark.parametrize(
    ("game_id", "name"), [("d20", "level"), ("immortal-legacy", "Size"), ("moves", "Grit")]
)
async def test_a_counter_cannot_stand_in_for_a_name_of_the_games(play, game_id, name):
    await a_fight(play, game_id)
    assert "already" in await play.ada.tries("pool add", name=name, maximum=20)


async def test_a_bonus_to_roll_under_goes_to_checks_alone(play):
    await a_fight(play, "percentile")
    assert not {"Damage", "Initiative"} & {*await play.ada.is_offered("fate spend bonus", "for")}
    assert [label[:7] for label in (await play.ada.types("roll", dice="1d6")).buttons] == ["Re-roll"]
    await play.ada.types("fate spend bonus", when="before")
    await play.ada.types("roll", dice="1d6")
    assert play.sheet("Mira").bonuses_waiting == 1


async def test_a_bonus_on_a_hit_adds_to_its_margin_and_tells_no_number_of_the_foes(play):
    await a_fight(play, "pool", armour=1)
    assert "Damage" not in await play.ada.is_offered("fate spend bonus", "for")
    play.dice.will_show(*[9] * 7)
    seen = await play.ada.types("attack", target="Thug", bonus="6")
    assert "and what it had to spare less Armour\n" in seen.text
    assert "Thug's Armour" not in await play.ada.presses(seen, "Dice")
    left = play.sheet("Thug").hp.current
    await play.ada.picks(await play.ada.presses(seen, "Resolve…"), "Spend it on", "+1 on Attack")
    assert play.sheet("Thug").hp.current == left - 1


async def test_an_effect_on_a_score_does_not_reach_what_is_looked_up_from_it(play):
    await a_fight(play, "percentile")
    await play.ada.types("effect add", name="Weak", modifies="Brawn -20")
    play.dice.will_show(1, 90, 3)
    assert "Weak" not in await play.ada.types("attack", target="Thug")


async def test_a_copy_of_a_foe_has_its_level(play):
    await a_fight(play, "d20")
    await play.gm.types("expoints award", amount=300, character="Thug")
    await play.gm.types("bestiary save", character="Thug")
    await play.gm.types("npc add", name="Copy", from_="Thug")
    assert play.sheet("Copy").expoints.earned == 300


async def test_a_foes_skill_is_given_in_ranks(play):
    await play.gm.types("rules set", game="d20")
    assert "Give Lore in ranks" in await play.gm.tries("npc add", name="Cultist", stats="Lore 5")


async def test_fate_may_buy_re_rolls_alone(play):
    await a_fight(play, "moves", "before = 2\nafter = 1")
    assert (await play.ada.types("check", what="Bold")).buttons == ["Re-roll · 1 Nerve", "Another move"]
    for when in ("before", "after"):
        assert f"no bonus {when} a roll" in await play.ada.tries("fate spend bonus", when=when)


async def test_a_session_ends_with_no_award_in_a_game_that_has_none(play):
    await a_fight(play, "pool", "[expoints]\nattribute = 4\nrank = 2")
    await play.gm.types("session start")
    await play.ada.types("check", what="Might")
    assert (await play.gm.types("session end")).others == []


async def test_a_games_own_words_are_understood_and_counted(play):
    await a_fight(play, "moves", '"Nerve"', '"Focus"')
    assert "Mira" in await play.ada.types("party show", stat="grit")
    assert "+1 Focus" in await play.gm.types("fate award", player=play.ada)
    assert "+1 Lesson\n" in (await play.gm.types("expoints award", amount=1, player=play.ada)).text


@pytest.mark.parametrize(
    ("face", "options", "verdict"),
    [
        (2, {"bonus": -99}, "✅ 2: a critical"),
        (3, {"bonus": -99}, "❌ 3, over 2: a failure"),
        (2, {"difficulty": 5}, "✅ 2: a critical"),
    ],
)
async def test_a_critical_succeeds_whatever_the_skill(play, face, options, verdict):
    await a_fight(play, "percentile", "fumble = 98", "critical = 2\nfumble = 98")
    play.dice.will_show(face)
    assert verdict in await play.ada.types("check", what="Notice", **options)


async def test_help_has_only_the_uses_of_fate_that_the_game_has(play):
    assert "A bonus before" in await play.ada.types("help", topic="fate")
    text = re.sub(r"(?m)^(before|after) = .*\n", "", bundled()["ladder"])
    await play.gm.types("rules import", file=("bare.toml", text.encode()))
    page = await play.ada.types("help", topic="fate")
    assert [words in page for words in ("A re-roll", "A bonus", "one bonus")] == [True, False, False]
