"""Moving and retiring characters."""

from bot.rules.game.game_file import bundled
from bot.rules.sheets.sheet_file import write_sheet


async def test_a_history_moves_with_its_character_and_can_be_read_but_not_undone(club):
    ada, there, ben = club.ada, club.ada.at(club.thursday), club.ben.at(club.thursday)
    await ada.rolls_up("Spare")
    await ada.types("sheet use", character="Mira")
    club.dice.will_show(5)
    wound = await ada.types("hp damage", amount="1d6", reason="rocks")
    sheet = await ada.types("sheet show")
    moved = await ada.types("sheet move", campaign="thu")
    assert "Mira moves from Main to Thursday" in moved
    assert "plays Spare" in moved
    assert moved.buttons == []
    history = await there.types("sheet history")
    assert "Moved “from Main to Thursday”" in history
    assert "rocks" in history
    assert "from another campaign" in await there.types("sheet show")
    await ada.is_refused("Mira is in Thursday", "sheet show", character="Mira")
    await there.is_refused("no change left", "undo")
    await ben.is_refused("A move can't be undone", "undo", entry=6)
    await ben.is_refused("made in another campaign", "undo", entry=5)
    assert "has moved to another campaign" in await club.gm.presses(wound, "GM: undo")
    assert "Mira is not your character" in await club.gm.picks(sheet, "Roll a check", "Brawn")
    assert "Mira · Brawn" in await club.ben.picks(sheet, "Roll a check", "Brawn")

    await there.types("hp damage", amount="3")
    await there.types("undo")
    await there.types("sheet move", campaign="Main")
    assert "has moved to another campaign" in await club.gm.presses(wound, "GM: undo")
    assert "those dice stand" in await ada.presses(wound, "Re-roll")
    assert club.sheet("Mira").hp.current == 25


async def test_a_moved_character_waits_for_approval_where_that_is_on(club):
    ben = club.ben.at(club.thursday)
    await ben.types("rules set", approval=True)
    assert "wait there for a GM's approval" in await club.ada.types("sheet move", campaign="Thursday")
    await club.ada.at(club.thursday).is_refused("approval", "check", what="Brawn")
    await ben.presses(await ben.types("party pending"), "Approve Mira")
    await club.ada.at(club.thursday).types("check", what="Brawn")


async def test_who_may_move_whom(club):
    gm, ben, there = club.gm, club.ben.at(club.thursday), club.ada.at(club.thursday)
    await ben.is_refused("not your character", "sheet move", campaign="Thursday", player=club.ada)
    await gm.types("npc add", name="Wolf")
    await gm.is_refused("not a GM of Thursday", "sheet move", campaign="Thursday", character="Wolf")
    await ben.is_refused("no character called", "sheet move", campaign="Thursday", character="Wolf")
    await ben.types("campaign gm", player=gm)
    assert (await gm.types("sheet move", campaign="Thursday", character="Wolf")).private
    assert "Wolf" in await ben.types("npc list")
    await gm.at(club.thursday).types("sheet move", campaign="Thursday", player=club.ada)
    assert "from another campaign" not in await there.types("sheet show")


async def test_a_move_is_refused_in_a_fight_and_onto_a_name(club):
    ada, there = club.ada, club.ada.at(club.thursday)
    await club.gm.types("initiative start")
    await ada.types("initiative join")
    await ada.is_refused(f"/initiative end first, in: <#{ada.channel.id}>", "sheet move", campaign="Thursday")
    await there.is_refused("is in a fight", "sheet move", campaign="Thursday")
    await club.gm.types("initiative end")
    await there.rolls_up("MIRA")
    await ada.is_refused("called MIRA in Thursday already", "sheet move", campaign="Thursday")
    await there.is_refused("name them in the character option: Mira", "sheet move", campaign="Thursday")


async def test_a_character_is_fetched_from_an_archived_campaign(club):
    ben = club.ben.at(club.thursday)
    await ben.rolls_up("Tobin")
    await ben.presses(await ben.types("campaign archive"), "Archive")
    assert "Tobin is in Thursday (archived)" in await ben.types("sheet list")
    assert await ben.is_offered("sheet move", "character", campaign="Main") == {
        "Tobin": "Tobin ⟨in Thursday⟩"
    }
    await ben.types("sheet move", campaign="Main")
    assert "Tobin" in await ben.types("party show")


async def test_the_retired_stay_readable_and_stop_playing(play):
    ada, gm = play.ada, play.gm
    await ada.rolls_up("Spare")
    await ada.rolls_up("Mira")
    await ada.types("item add", name="Sword")
    retired = await ada.types("sheet retire")
    assert "now plays Spare" in retired
    assert "Mira" not in await ada.types("party show")
    sheet = await ada.types("sheet show", character="Mira")
    assert "retired" in sheet
    assert sheet.menus == []
    listed = await ada.types("sheet list")
    assert "Mira · retired" in listed
    assert listed.menus == []
    for person, command, options in [
        (ada, "check", {"what": "Brawn"}),
        (ada, "sheet use", {}),
        (ada, "hp damage", {"amount": "1"}),
        (ada, "hp heal", {"amount": "1"}),
        (ada, "rest", {}),
        (ada, "fate spend surpass", {"reason": "once more"}),
        (gm, "expoints award", {"amount": 1}),
    ]:
        await person.is_refused("Mira has retired", command, character="Mira", **options)
    await ada.is_refused("Mira has retired", "item give", name="Sword", to="Mira", character="Spare")
    question = await ada.types("sheet import", file=("x.json", write_sheet(play.sheet("Mira"))))
    assert "Mira has retired" in await ada.presses(question, "Replace")
    await ada.types("sheet edit", field="Notes", value="Keeps bees", character="Mira")
    await ada.types("item give", name="Sword", to="Spare", character="Mira")

    assert "Only a GM" in await ada.presses(retired, "GM: undo")
    assert "Back in play" in await gm.presses(retired, "GM: undo")
    assert "Mira" in await ada.types("party show")


async def test_a_successor_is_raised_once(play):
    ada, gm = play.ada, play.gm
    await ada.rolls_up("Mira")
    await gm.types("expoints award", amount=20, player=ada)
    await ada.is_refused("Make the successor first", "sheet retire", successor="Pia")
    retirement = await ada.types("sheet retire")
    await ada.is_refused("Mira is retired", "check", what="Brawn")
    await ada.is_refused("name a successor", "sheet retire", character="Mira")
    await ada.rolls_up("Pia")
    await gm.types("expoints award", amount=5, player=ada)
    succession = await ada.types("sheet retire", successor="Pia")
    assert "Expoints earned 5 → 25" in succession
    await ada.rolls_up("Third")
    await ada.is_refused("once only", "sheet retire", character="Mira", successor="Third")
    await ada.is_refused("their own successor", "sheet retire", successor="Third")
    await ada.is_refused("Mira has retired", "sheet retire", successor="Mira")
    assert "“Succession”" in await gm.presses(retirement, "GM: undo")
    await ada.types("expoints spend", kind="attribute", name="Brawn", character="Pia")
    assert "Expoints short" in await gm.presses(succession, "GM: undo")
    await ada.types("undo")
    await gm.presses(succession, "GM: undo")
    assert play.sheet("Pia").expoints.earned == 5
    await ada.types("sheet retire", character="Mira", successor="Third")
    assert play.sheet("Third").expoints.earned == 20


async def test_a_successor_is_the_same_players_and_is_never_lowered(play):
    await play.ben.rolls_up("Tobin")
    await play.ada.rolls_up("Pia")
    await play.gm.types("expoints award", amount=9, player=play.ada)
    await play.ada.rolls_up("Mira")
    await play.ada.is_refused("no character called", "sheet retire", successor="Tobin")
    await play.ben.is_refused("not your character", "sheet retire", player=play.ada)
    assert "none to pass on" in await play.gm.types("sheet retire", player=play.ada, successor="Pia")
    assert play.sheet("Pia").expoints.earned == 9


async def test_the_share_is_a_setting(play):
    half = bundled()["deep-and-dark"].replace("successor_percent = 100", "successor_percent = 50")
    await play.gm.types("rules import", file=("game.toml", half.encode()))
    await play.ada.rolls_up("Pia")
    await play.ada.rolls_up("Mira")
    await play.gm.types("expoints award", amount=21, player=play.ada)
    await play.ada.types("sheet retire", successor="Pia")
    assert play.sheet("Pia").expoints.earned == 10


async def test_retiring_in_ones_turn_passes_it_and_an_undo_gives_it_back(play):
    await play.gm.types("initiative start")
    for person, name, die in ((play.ada, "Mira", 20), (play.ben, "Tobin", 1)):
        await person.rolls_up(name)
        play.dice.will_show(die)
        await person.types("initiative join")
    await play.gm.types("initiative next")
    retired = await play.ada.types("sheet retire")
    assert "Tobin's turn" in retired.others[0]
    assert "Mira" not in retired.others[0]
    await play.gm.presses(retired, "GM: undo")
    assert "Mira's turn" in await play.gm.types("initiative show")


async def test_an_exported_sheet_leaves_its_standing_behind(club):
    await club.ada.types("sheet move", campaign="Thursday")
    there = club.ada.at(club.thursday)
    await there.types("sheet retire")
    await there.is_refused("Mira has retired", "sheet move", campaign="Main", character="Mira")
    (data,) = (await (await there.types("sheet export", character="Mira")).files()).values()
    assert b"retired" not in data
    await club.ada.types("sheet import", file=("x.json", data))
    await club.ada.types("check", what="Brawn")


async def test_a_bare_undo_after_a_move_asks_about_what_came_before(club):
    there = club.ada.at(club.thursday)
    await there.rolls_up("Pia")
    await there.types("hp damage", amount="3")
    await club.ada.types("sheet move", campaign="Thursday")
    question = await there.types("undo")
    assert "/sheet move, can't be undone" in question
    await there.presses(question, "Undo it")
    assert club.sheet("Pia").hp.current == 30


async def test_fate_leaves_the_rolls_of_the_retired(play):
    await play.ben.rolls_up("Tobin")
    await play.ada.rolls_up("Mira")
    await play.gm.types("initiative start")
    roll = await play.ada.types("initiative join")
    await play.ada.types("sheet retire")
    assert "Mira has retired since" in await play.ben.presses(roll, "Re-roll")


async def test_undoing_around_a_succession(play):
    ada, gm = play.ada, play.gm
    await ada.rolls_up("Pia")
    to_pia = await gm.types("expoints award", amount=5, player=ada)
    await ada.rolls_up("Other")
    await ada.rolls_up("Mira")
    to_mira = await gm.types("expoints award", amount=20, player=ada)
    retirement = await ada.types("sheet retire")
    assert "character:Mira successor:" in retirement
    await ada.is_refused("could mean Other or Mira", "sheet retire", successor="Pia")
    succession = await ada.types("sheet retire", character="Mira", successor="Pia")
    assert "“Succession”" in await gm.presses(to_mira, "Undo")
    await gm.presses(to_pia, "Undo")
    assert play.sheet("Pia").expoints.earned == 20
    undone = await gm.presses(succession, "GM: undo")
    await gm.presses(retirement, "GM: undo")
    assert "back in play" in await gm.presses(undone, "Redo")
    assert play.sheet("Pia").expoints.earned == 0


async def test_a_group_splits_by_tapping(play):
    cy = play.newcomer("Cy")
    for person, name in ((play.ada, "Mira"), (play.ben, "Tobin"), (cy, "Wren")):
        await person.rolls_up(name)
    await play.gm.types("session start")
    made = await play.gm.types("campaign new", name="Thursday", game="immortal-legacy")
    assert "Main still has a session open" in made
    await play.ada.builds("Pia")
    assert "not a GM of Main" in await play.ada.picks(made, "GM: bring", play.ada, play.ben)
    assert "no character in Main" in await play.gm.picks(made, "GM: bring", play.ben, play.gm)
    moved = await play.gm.picks(made, "GM: bring", play.ada, play.ben)
    assert "now plays Mira and not Pia" in moved
    assert "not that table's game" in moved
    assert "Party: Mira and Tobin" in await cy.types("campaign show")
    await play.ben.is_refused(
        "Tobin is in Thursday already", "sheet move", campaign="Thursday", character="Tobin"
    )


async def test_the_wrong_channel_names_the_right_one(club):
    await club.ben.at(club.thursday).rolls_up("Tobin")
    own = await club.ben.is_refused(f"Thursday is played here: <#{club.thursday.id}>", "check", what="Brawn")
    assert "/sheet move campaign:Main character:Tobin" in own
    assert "/sheet move" not in await club.ada.is_refused(
        "Tobin is in Thursday", "sheet show", character="Tobin"
    )
    assert "/campaign list" in await club.ada.picks(
        await club.ada.types("help"), "Another topic", "Campaigns"
    )


async def test_a_bare_retire_after_a_death_does_not_take_the_newcomer(play):
    await play.ada.rolls_up("Mira")
    await play.ada.types("hp damage", amount="99")
    await play.ada.rolls_up("Sable")
    assert list(await play.ada.is_offered("sheet retire", "successor")) == ["Sable"]
    await play.ada.is_refused("could mean Sable or Mira", "sheet retire")
