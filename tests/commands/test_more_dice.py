"""The wider notation at the table: with Fate and in macros; rolls for others and for the GM; and /luck."""

import json

import pytest


@pytest.fixture
async def table(play):
    await play.ada.rolls_up("Mira", 16)
    return play


async def rolls(person, dice, *faces, **options):
    person.play.dice.will_show(*faces)
    seen = await person.types("roll", dice=dice, **options)
    assert not person.play.dice.faces
    return seen


FORMS = [
    "6d10t7f1",
    "6d10t7ds10",
    "6d10tl3",
    "{1d8!, 1d6!}kh1",
    "max(d8, d6+1)",
    "(brawn+1)d6",
    "(1d4)d6",
    "d%bonus1",
    "8d6s",
    "2W6",
]


@pytest.mark.parametrize("dice", FORMS)
@pytest.mark.slow
async def test_each_form_has_odds_takes_fate_and_works_in_a_macro(table, dice):
    ada = table.ada
    await ada.types("macro save", name="move", dice=f"{dice} >= 999")
    assert "Chance of success" in await ada.types("odds", dice="move")
    again = await ada.presses(await ada.types("roll", dice="move +1"), "Re-roll")
    await table.stage.restart()
    assert "Fate +5" in await ada.presses(again, "+5")
    assert table.sheet("Mira").fate == 1


async def test_a_botch_and_a_natural_are_said(table):
    assert "-1\nBotch" in await rolls(table.ada, "2d10t7f1", 1, 5)
    assert "Natural 20" in await rolls(table.ada, "d20+5 adv", 3, 20)
    assert "Natural" not in await rolls(table.ada, "d20+5 dis", 3, 20)


async def test_several_rolls_have_a_line_each_and_fate_asks_which(table):
    ada = table.ada
    seen = await rolls(ada, "1d20+brawn >= 15 to hit; 1d8+3 damage; d% <= 40", 10, 4, 50)
    assert "12 ❌ Failure · to hit · 1d20 (10) + Brawn (2)\n7 · damage · 1d8 (4) + 3\n50 ❌ Failure" in seen
    assert "would not help" in await ada.picks(await ada.presses(seen, "+5"), "Which total", "3rd")
    assert "12 → 17 ✅ Success · to hit" in await ada.picks(
        await ada.presses(seen, "+5"), "Which total", "1st"
    )
    odds = await ada.types("odds", dice="d20 >= 11 to hit; 3d6!")
    assert "Succeeds 50% · Mean 10.5 · Range 1 to 20\nOdds of 3d6!\nMean 12.6 · Range 3 or more" in odds
    await ada.is_refused("one total", "hp damage", amount="d6; d8")


@pytest.mark.slow
async def test_a_thousand_dice_are_no_error(table):
    answer = await table.ada.tries("odds", dice="1000d6")
    assert "Mean 3,500" in answer or "limit of 2 seconds" in answer
    assert "Failure" in await table.ada.types("roll", dice="1000d6 >= 5000")


async def test_a_bare_number_is_no_roll_but_is_an_amount(table):
    for command in ("roll", "odds"):
        await table.ada.is_refused("Did you mean “d20”?", command, dice="20")
    assert "\n4\n" in await table.ada.types("roll", dice="2+2")
    await table.ada.is_refused("“2d6”", "hp damage", amount="2 d 6")
    assert "takes 20" in await table.ada.types("hp damage", amount="20")


@pytest.fixture
async def macros(table):
    saved = {
        "fire": "d4",
        "fire bolt": "d10",
        "attack": "d20",
        "attack 2": "d12",
        "sword": "brawn+d8",
        "both": "d20; d8",
    }
    for name, dice in saved.items():
        await table.ada.types("macro save", name=name, dice=dice)
    return table


@pytest.mark.parametrize(
    ("typed", "echo"),
    [
        ("attack-2", "1d20 - 2"),
        ("attackー2", "1d20 - 2"),
        ("attack 2", "1d12"),
        ("fire at will", "1d4"),
        ("fire # blot", "1d4"),
        ("attack with advantage; sword*2; 2#fire", "2d20kh1; (Brawn + 1d8) × 2; 2#1d4"),
        ("attack; sword", "1d20; Brawn + 1d8"),
        ("attack; brawn+d8", "1d20; Brawn + 1d8"),
        ("d6; both", "1d6; 1d20; 1d8"),
    ],
)
async def test_what_a_macros_name_means(macros, typed, echo):
    assert (await macros.ada.types("roll", dice=typed)).text.splitlines()[0].split(" · ")[
        0
    ] == f"Mira rolls {echo}"


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("fire blot", "Did you mean your macro fire bolt?"),
        ("2#swrod", "Did you mean 2#sword?"),
        ("swrod+2", "Did you mean sword+2?"),
        ("d20+sword", "a macro goes first"),
        ("swrod adv", "Did you mean “sword adv”?"),
        ("attack; swrod +2", "Did you mean sword +2?"),
        ("both +2", "several rolls"),
        ("attack; swrod", "Did you mean sword?"),
    ],
)
async def test_a_slip_in_a_macros_name_is_asked_about(macros, typed, cause):
    await macros.ada.is_refused(cause, "roll", dice=typed)


async def test_a_note_is_shown_wherever_the_dice_are_used(macros):
    ada = macros.ada
    assert "only a sign" in await ada.types("macro save", name="up", dice="+d20")
    assert "only a sign" in await ada.types("roll", dice="up")
    assert "only a sign" in await ada.types("roll", dice="+d20", for_gm=True)
    assert "Brawn was subtracted" in await ada.types("roll", dice="attack - brawn shot")
    assert "Brawn was subtracted" in await ada.types("hp damage", amount="2d6 - brawn shot")


async def test_a_bonus_passes_by_tens_dice_with_no_target(table):
    await table.ada.types("fate spend bonus", when="before")
    seen = await rolls(table.ada, "d%bonus1", 6, 5)
    assert (seen.text.splitlines()[1], len(seen.buttons)) == ("6", 1)


@pytest.mark.parametrize("name", ["2W6", "max(1,2)", "4d6 hk3", "20"])
async def test_a_name_that_reads_as_dice_is_not_saved(table, name):
    await table.ada.is_refused("reads as dice", "macro save", name=name, dice="d6")


@pytest.mark.parametrize(
    ("name", "dice", "faces", "total", "says_so"),
    [
        ("stats", "4d6 drop lowest", [4] * 4, 16, True),
        ("mod", "1d100 % 10", [44], 44, True),
        ("hit", "1d20 # hit; 1d8", [4], 4, True),
        ("W6", "1d8+1", [4], 5, False),
        ("five", "5", [], 5, False),
    ],
)
async def test_a_macro_of_version_1_rolls_as_it_did(table, name, dice, faces, total, says_so):
    with table.database() as connection, connection:
        row = table.guild.id, table.ada.id, name, dice
        connection.execute("INSERT INTO macros (guild_id, user_id, name, dice) VALUES (?, ?, ?, ?)", row)
    seen = await rolls(table.ada, name, *faces)
    assert (seen.text.splitlines()[1], "save it again" in seen) == (str(total), says_so)


async def test_a_roll_of_version_1_is_rerolled_as_it_was_first_read(table):
    seen = await rolls(table.ada, "4d6", 1, 1, 1, 1)
    with table.database() as connection, connection:
        connection.execute(
            "UPDATE rolls SET roll = ?", [json.dumps({"dice": "4d6 drop lowest", "faces": [1] * 4})]
        )
    table.dice.will_show(4, 4, 4, 4)
    assert "rolls 4d6 · drop lowest\n4 → 16" in await table.ada.presses(seen, "Re-roll")


@pytest.mark.parametrize(
    ("dice", "faces", "shown"),
    [
        ("2d6ー1", [4, 4], "rolls 2d6 · ー1\n8\n"),
        ("4d6 drop lowest ul k2", [4] * 4, "rolls 4d6dl1 · ul k2\n12\n"),
        ("d20ー1; brawn+d8ー2", [4, 4], "4 · ー1 · 1d20 (4)\n6 · ー2 · Brawn (2) + 1d8 (4)"),
    ],
)
async def test_a_macro_in_the_second_notation_rolls_as_it_did(table, dice, faces, shown):
    with table.database() as connection, connection:
        row = table.guild.id, table.ada.id, dice
        connection.execute("INSERT INTO macros VALUES (?, ?, 'hit', ?, 2)", row)
    seen = await rolls(table.ada, "hit", *faces)
    assert shown in seen
    assert "save it again" in seen


async def test_a_roll_is_rerolled_in_the_notation_that_it_was_made_in(table):
    seen = await rolls(table.ada, "2d6ー1", 1, 1)
    assert "rolls 2d6 - 1\n1\n" in seen
    with table.database() as connection, connection:
        connection.execute("UPDATE rolls SET roll = json_set(roll, '$.reading', 2)")
    table.dice.will_show(4, 4)
    assert "rolls 2d6 · ー1\n2 → 8" in await table.ada.presses(seen, "Re-roll")


async def test_a_gm_rolls_with_a_foes_scores_which_stay_hidden(table):
    gm, ada = table.gm, table.ada
    await gm.types("npc add", name="Ogre", stats="Brawn 29")
    seen = await rolls(gm, "d20+brawn; (brawn-6)d6 smash", 20, 1, 2, character="Ogre")
    assert seen.text == "Ogre rolls 1d20 + Brawn; (Brawn - 6)d6\n28\n3 · smash"
    assert (seen.others[0].private, "Brawn (8)" in seen.others[0]) == (True, True)
    assert "Natural" not in await rolls(gm, "d20", 20, character="Ogre")
    odds = await gm.types("odds", dice="d20+brawn", character="Ogre")
    assert (odds.private, "Brawn is 8" in odds) == (True, True)
    for command in ("roll", "odds"):
        await ada.is_refused("GM", command, dice="d20+brawn", character="Ogre")
    assert "Brawn is 2" in await table.ben.types("odds", dice="d20+brawn", player=ada)
    await table.ben.is_refused("not your character", "roll", dice="d20+brawn", player=ada)


@pytest.mark.parametrize(
    ("command", "options"), [("roll", {"dice": "d20+brawn >= 12"}), ("check", {"what": "Brawn"})]
)
async def test_only_a_gm_opens_a_roll_for_the_gm(table, command, options):
    gm, ada = table.gm, table.ada
    await ada.is_refused("Choose one", command, secret=True, for_gm=True, **options)
    table.dice.will_show(17)
    sealed = await ada.types(command, for_gm=True, **options)
    assert (sealed.private, sealed.buttons, sealed.others) == (False, ["GM: open"], [])
    assert ("17" in sealed, "19" in sealed, "Success" in sealed) == (False, False, False)
    assert "Only a GM" in await ada.presses(sealed, "GM: open")
    await ada.is_refused("GM's eyes", "fate spend reroll")
    await ada.is_refused("GM's eyes", "fate spend bonus", when="after")
    assert "no dice" in await ada.types("luck")
    opened = await gm.presses(sealed, "GM: open")
    assert (opened.private, "19" in opened, opened.buttons) == (True, True, ["Reveal"])
    revealed = await gm.presses(opened, "Reveal")
    assert (revealed.private, "19" in revealed) == (False, True)
    assert not (await ada.presses(revealed, "Re-roll")).refused


async def test_luck_counts_a_players_open_dice_as_they_first_fell(table):
    ada, gm = table.ada, table.gm
    await gm.types("npc add", name="Ogre")
    first = await rolls(ada, "d20+2d6", 2, 3, 4)
    table.dice.will_show(20, 6, 6)
    await ada.presses(first, "Re-roll")
    await ada.presses(await rolls(ada, "d20", 20, secret=True), "Reveal")
    table.dice.will_show(5, 20, 1)
    await gm.types("attack", target="Ogre", character="Mira")
    await gm.types("attack", target="Mira", character="Ogre")
    seen = await table.ben.types("luck", player=ada)
    assert "Too early to tell" in seen
    assert "d6 · 2 throws · mean 3.5, fair 3.5\nd20 · 2 throws · mean 3.5, fair 10.5\nThe latest" in seen
    assert (await seen.files())["luck.png"].startswith(b"\x89PNG")
    assert "no dice" in await gm.types("luck")
    await rolls(ada, "40d20", *[1, 2, 3, 4] * 10)
    assert "The d20 has rolled low\nFair dice stray this far at most 1 time in" in await ada.types("luck")
