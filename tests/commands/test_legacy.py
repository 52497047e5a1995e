import re
from pathlib import Path

from tests.sheets import faces_for

SCORES = {
    "Muscle": 9, "Agility": 5, "Endurance": 4, "Intellect": 8, "Insight": 6, "Cunning": 6,
    "Charm": 4, "Presence": 4, "Persuasion": 2, "Courage": 4, "Psyche": 3, "Self-Control": 6,
}  # fmt: skip


async def by_taps(ada):
    editor = await ada.types("roll-stats", name="Tapped")
    assert "not rolled" in editor
    await ada.presses(editor, "Open the editor")
    await ada.fills(await ada.presses(editor, "Write it"), Concept="Witch")
    await ada.fills(await ada.presses(editor, "Another race"), race="Troll", size="2")
    await ada.presses(editor, "Back")
    await ada.picks(editor, "Another Size", "Size 3")
    await ada.picks(editor, "Choose a race", "Firna")
    for score in (SCORES | {"Muscle": 8}).values():
        await ada.presses(editor, str(score))
    for menu, skill, ranks in [("Physical", "Stealth", 10), ("Weapon", "Bows", 7), ("Element", "Fire", 6)]:
        await ada.picks(editor, menu, skill)
        await ada.presses(editor, str(ranks))
    await ada.fills(await ada.presses(editor, "Own occupation"), name="sailor", ranks="2")
    await ada.presses(editor, "Next")
    assert "0 attribute points · 0 skill ranks · 15 Expoints · 0 fault points" in editor
    await ada.picks(editor, "Take a trump", "Medic")
    await ada.presses(editor, "Take back")
    await ada.picks(editor, "Take one back", "Medic")
    await ada.fills(await ada.picks(editor, "Take a trump", "Tempered"), cost="3", amount="5")
    await ada.fills(await ada.presses(editor, "Unlisted trump"), name="Lucky", cost="11")
    await ada.picks(editor, "Take a power", "Rogue")
    await ada.presses(editor, "Intellect 8")
    await ada.picks(editor, "Take a fault", "Twitchy")
    for label in ("Back", "Back", "9", "Next", "Next", "Next"):
        await ada.presses(editor, label)
    await ada.fills(await ada.presses(editor, "Body"), Age="31")
    await ada.fills(await ada.presses(editor, "Add an item"), name="Silver", quantity="12")
    return await ada.presses(editor, "Finish")


async def by_typing(ben):
    await ben.types("build new", name="Typed", race="human")
    await ben.types("build race", race="firna")
    await ben.types("sheet edit", field="concept", value="Witch")
    await ben.is_refused(
        "61 attribute points of 60", "build assign", scores=" ".join(map(str, SCORES.values()))
    )
    await ben.types("build add", kind="fault", name="twitchy")
    await ben.types("build assign", scores=" ".join(map(str, SCORES.values())))
    await ben.types("build skills", ranks="stealth 10, bows 7, fire 6, occupation: sailor 2")
    await ben.types("build add", kind="trump", name="medic")
    await ben.types("build remove", name="medic")
    typed = await ben.types("build add", kind="trump", name="tempered", cost=3, amount=5)
    assert (typed.private, "price 3 and amount 5 typed by the player" in typed) == (False, True)
    await ben.types("build add", kind="trump", name="Lucky", cost=11)
    await ben.types("build add", kind="power", name="rogue spellcasting", attribute="intellect")
    await ben.types("sheet edit", field="age", value="31")
    await ben.types("item add", name="Silver", quantity=12)
    return await ben.types("build finish")


async def test_taps_and_typing_make_the_same_character(legacy):
    seen = await by_taps(legacy.ada)
    await by_typing(legacy.ben)
    assert legacy.sheet("Tapped").but(name="Typed") == legacy.sheet("Typed")
    expected = [
        "ready to play",
        "Firna · Size -1",
        "HP 30/30",
        "AP 6/6 · MP 18/18 · SP 10/10",
        "Physical\nMuscle 9",
        "*Weapon:* Bows 7",
        "MDEF 0 · Speed 10",
    ]
    assert [words for words in expected if words not in seen] == []
    await legacy.ada.presses(seen, "Abilities")
    assert "Lucky (price 11 typed by the player) · *recorded only*" in seen
    assert "Twitchy · *applied*" in seen


async def test_play_and_advancement(legacy):
    ben, gm = legacy.ben, legacy.gm
    await by_typing(ben)
    legacy.dice.will_show(10, 1)
    seen = await ben.types("check", what="attack", with_="bows", difficulty=24)
    assert "Failure, needing over 24 · Natural 10\n1d10 (10) · Cunning +6 · Size (-1) +1 · Bows +7" in seen
    assert "Natural 1" in await ben.presses(await ben.presses(seen, "+5"), "Re-roll")
    assert "Size -1 may count" in await ben.types("check", what="might")
    assert "+ Stealth (10) + Sailor (2)" in await ben.types("roll", dice="d10+stealth+sailor")
    assert next(iter(await ben.is_offered("check", "with", what="Attack"))) == "Bows"

    assert "MP 18/18 → 3/18" in await ben.types("pool spend", pool="mp", amount=15)
    await ben.is_refused("has 3 MP", "pool spend", pool="mp", amount=4)
    assert "MP 3/18 → 5/18" in await ben.types("pool restore", pool="mp", amount=2)
    await gm.types("expoints award", amount=20, player=ben)
    assert "MP 5/18 → 6/19" in await ben.types("expoints spend", kind="attribute", name="intellect")
    assert "rank 2" in await ben.types("expoints spend", kind="power", name="rogue spellcasting")
    await ben.picks(await ben.types("expoints show"), "Buy a skill", "Bows")
    bought = await ben.fills(
        await ben.picks(await ben.types("expoints show"), "Buy a trump", "Magic Point"), cost="4", amount="3"
    )
    assert "typed by the player" in bought
    await ben.types("rest")
    sheet = legacy.sheet("Typed")
    assert (sheet.expoints.spent, sheet.skills["weapon: Bows"], sheet.pools["MP"].current) == (14, 8, 22)

    for field, value in [
        ("psyche", "0"),
        ("stealth", "12"),
        ("size", "1"),
        ("trump", "Magic Defense"),
        ("trump", "-Tempered"),
    ]:
        await gm.types("sheet set", field=field, value=value, player=ben)
    seen = await ben.types("sheet show")
    assert all(words in seen for words in ("HP 35/35 · out of commission (Psyche)", "Stealth 12", "MDEF 1"))


async def test_a_typed_price_waits_for_approval(legacy):
    ada, gm = legacy.ada, legacy.gm
    await ada.builds("Mira")
    await gm.types("rules set", approval=True)
    await gm.types("expoints award", amount=9, player=ada)
    await ada.types("expoints spend", kind="trump", name="medic")
    first, second = [
        await ada.types("expoints spend", kind="trump", name="tempered", cost=1, amount=n) for n in (99, 5)
    ]
    assert legacy.sheet("Mira").hp.max == 30
    assert "Only a GM" in await ada.presses(first, "Approve")
    await gm.presses(first, "Decline")
    await gm.presses(second, "Approve")
    assert (first.buttons, second.buttons) == ([], [])
    assert (legacy.sheet("Mira").hp.max, legacy.sheet("Mira").expoints.spent) == (35, 6)


async def test_both_games_on_one_server(play):
    await play.ada.rolls_up("Mira")
    await play.gm.types("rules set", point_budget=38)
    await play.gm.types("rules set", game="Immortal Legacy", point_budget=70)
    assert "58 attribute points" in await play.ben.types("build new", name="Tobin")
    assert "1d20" in await play.ada.types("check", what="agility")
    assert "1d10" in await play.ben.types("check", what="agility")
    await play.ada.is_refused("no pool but HP", "pool spend", pool="MP", amount=1)
    await play.gm.is_refused("no rolled scores", "rules set", stat_rerolls="free")
    assert "Point budget: 38" in await play.gm.types("rules set", game="deep")


async def game_file(play):
    return next(iter((await (await play.gm.types("rules export")).files()).values())).decode()


async def test_a_gm_fills_in_a_price_and_adds_a_race(legacy):
    await legacy.ada.types("build new", name="Mira")
    await legacy.ada.types("build add", kind="trump", name="tempered", cost=1, amount=50)
    text = await game_file(legacy)
    assert "# ours" in text
    text = text.replace(
        'price = "asked", limit = "none", adds = { HP = "asked" }',
        'price = 3, limit = "none", adds = { HP = 5 }',
    )
    text = text.replace("[races]", '[races]\n"Géant" = { size = 2, highest = { Muscle = 14 } }')
    upload = ("mine.toml", text.replace("\n", "\r\n").encode("utf-8-sig"))
    await legacy.ada.is_refused("Only a GM", "rules import", file=upload)
    seen = await legacy.gm.types("rules import", file=upload)
    assert "1 sheet changed to follow it" in seen
    assert "differs from the book in races and abilities" in seen
    await legacy.ada.types("build race", race="geant")
    await legacy.ada.types("build assign", scores="muscle 14")
    await legacy.ada.types("build add", kind="trump", name="tempered")
    assert legacy.sheet("Mira").hp.max == 50

    elsewhere = await legacy.abroad(legacy.ada)
    await elsewhere.types("rules set", game="immortal-legacy")
    await elsewhere.is_refused("not a listed race", "build new", name="Mira", race="geant")
    lowered = ("mine.toml", text.replace("Muscle = 14", "Muscle = 12").encode())
    await legacy.gm.is_refused(
        "Mira's sheet would no longer open, at attributes.Muscle", "rules import", file=lowered
    )
    assert "kept, as sheets use them: immortal-legacy" in await legacy.gm.presses(
        await legacy.gm.types("rules reset"), "Reset"
    )


async def test_a_faulty_file_leaves_the_old_rules(play):
    text = (await game_file(play)).replace("die = 20", "die = 1").replace("budget", "bugdet")
    seen = await play.gm.is_refused("checks.die", "rules import", file=("x.toml", text.encode()))
    assert "creation.point_buy.bugdet" in seen
    await play.gm.is_refused("256 KiB", "rules import", file=("x.toml", b"#" * 300_000))
    flood = "".join(f"setting{number} = 1\n" for number in range(500)) + text
    seen = await play.gm.tries("rules import", file=("x.toml", flood.encode()))
    assert b"setting499" in await seen.message.attachments[0].read()


async def test_the_game_in_the_manual(play):
    manual = (Path(__file__).parents[2] / "docs" / "game-files.md").read_text("utf-8")
    text = "".join(re.findall(r"```toml\n(.*?)```", manual, re.DOTALL))
    assert "Torchlight" in await play.gm.types("rules import", file=("torchlight.toml", text.encode()))
    play.dice.will_show(*faces_for(16, 14, 12, 10, 9, 8))
    await play.ada.types("roll-stats", name="Rolled")
    await play.ada.types("build assign", scores="con 16")
    seen = await play.ada.types("build finish")
    assert all(words in seen for words in ("HP 13/13", "Fate ◆◇◇", "Armour Class 12"))

    await play.ben.types("build new", name="Bought")
    await play.ben.is_refused("28 attribute points of 27", "build assign", scores="15 15 15 9 8 8")
    await play.ben.types("build assign", scores="15 15 15 8 8 8")
    play.dice.will_show(20)
    assert "24 → 26" in await play.ben.presses(await play.ben.types("check", what="melee"), "+2")
    await play.gm.types("expoints award", amount=10, player=play.ben)
    assert "HP 12/12 → 13/13" in await play.ben.types("expoints spend", kind="attribute", name="con")
    assert (await (await play.ben.types("sheet print")).files())["bought.pdf"].startswith(b"%PDF")

    exported = ("b.json", (await (await play.ben.types("sheet export")).files())["bought.json"])
    await (await play.abroad(play.ben)).is_refused("/rules import", "sheet import", file=exported)


async def test_the_smallest_game(play):
    text = b"""format = 1\nid = "bare"\nname = "Bare"
    attributes = { names = ["Grit", "Wit"], lowest = 1, highest = 5, average = 2 }
    creation.methods = ["manual"]\npools.HP = { max = ["Grit"], floor = 1 }"""
    await play.gm.types("rules import", file=("bare.toml", text))
    assert "Fate" not in await play.ada.builds("Mira")
    assert (await play.ada.types("roll", dice="d6+grit")).buttons == []
    await play.ada.is_refused("without Fate", "fate spend surpass", reason="x")
    await play.ada.is_refused("no checks", "check", what="grit")
    await play.ada.types("expoints show")
    await play.ada.types("sheet print")
    await play.ada.presses(await play.ada.types("sheet delete", character="Mira"), "Delete")
    assert (await (await play.gm.presses(await play.gm.types("rules reset"), "Reset")).files()) == {
        "bare.toml": text
    }
    await play.ada.is_refused("/rules import", "undo")


async def test_a_fault_that_a_gm_takes_away_takes_its_points_along(legacy):
    await legacy.ada.types("build new", name="Mira")
    await legacy.ada.types("build add", kind="fault", name="clumsy")
    await legacy.gm.is_refused("is a fault", "sheet set", field="trump", value="-clumsy", player=legacy.ada)
    await legacy.gm.types("sheet set", field="fault", value="-clumsy", player=legacy.ada)
    await legacy.gm.types("sheet set", field="trump", value="medic", player=legacy.ada)
    await legacy.gm.is_refused(
        "already has Medic", "sheet set", field="trump", value="medic", player=legacy.ada
    )
    assert "15 Expoints · 0 fault points" in await legacy.ada.types("build skills")


async def test_a_slip_of_the_finger_is_not_a_new_ability(legacy):
    await legacy.ada.types("build new", name="Mira")
    await legacy.ada.is_refused(
        "Did you mean Magic Defense", "build add", kind="trump", name="Magic Defence", cost=2
    )
    await legacy.ada.types("build add", kind="trump", name="“Medik”", cost=2)
    assert list(legacy.sheet("Mira").abilities) == ["Medik"]


async def test_a_name_added_to_the_file_takes_over_one_that_a_player_typed(legacy):
    await legacy.ada.types("build new", name="Mira")
    await legacy.ada.types("build add", kind="trump", name="lucky", cost=2)
    text = (await game_file(legacy)).replace(
        "[abilities.trumps]", "[abilities.trumps]\nLucky = { adds = { HP = 3 } }"
    )
    await legacy.gm.types("rules import", file=("x.toml", text.encode()))
    assert legacy.sheet("Mira").hp.max == 33
