from tests.sheets import faces_for

UNFIT = (6, 6, 10, 10, 10, 10, 10, 10)


def scores(sheet):
    return list(sheet.attributes.values())


async def test_a_first_set_is_saved_under_the_players_name(play):
    play.dice.will_show(2, 6, 1, 5, *faces_for(8, 18, 10, 10, 10, 10, 7))
    seen = await play.ada.types("roll-stats")
    assert "`13` `+1` **Brawn** · 6, 5, 2, ~~1~~" in seen.raw
    assert all(words in seen for words in ("set 1", "Modifiers sum to +3", "Fit for adventure"))
    assert (seen.private, seen.buttons) == (False, ["Equalize", "Name", "Finish", "GM: undo"])
    assert scores(play.sheet("Ada")) == [13, 8, 18, 10, 10, 10, 10, 7]

    await play.ada.fills(await play.ada.presses(seen, "Name"), Name="Mira")
    assert "ready to play" in await play.ada.presses(seen, "Finish")
    assert play.sheet("Mira").creation.finished
    await play.ada.is_refused("is finished", "build assign", scores="brawn 18")


async def test_a_later_set_overwrites_nothing_until_it_is_kept(play):
    await play.ada.types("roll-stats")
    first = play.sheet("Ada")
    play.dice.will_show(*faces_for(*UNFIT), *faces_for(*[12] * 8))
    unfit = await play.ada.types("roll-stats")
    assert "set 2 · not saved yet" in unfit
    assert "another player's" in await play.ben.presses(unfit, "Keep as a new character")
    third = await play.ada.presses(unfit, "Roll again")
    assert unfit.buttons == []
    await play.ada.presses(third, "Keep as a new character")
    assert (play.sheet("Ada"), scores(play.sheet("Ada 2"))) == (first, [12] * 8)
    assert "set 3" in await play.ada.types("sheet show")


async def test_an_unfit_set_may_be_rolled_again_once(play):
    seen = await play.ada.rolls_up("Mira", *UNFIT, finish=False)
    assert "Unfit for adventure: its modifiers sum to -2 and 2 scores are 6 or less" in seen
    assert (await play.ben.presses(seen, "Roll again")).refused
    play.dice.will_show(*faces_for(*[12] * 8))
    assert "Roll again" not in (await play.ada.presses(seen, "Roll again")).buttons
    assert seen.buttons == []
    assert (scores(play.sheet("Mira")), play.sheet("Mira").creation.set_number) == ([12] * 8, 2)


async def test_the_count_of_sets_outlives_a_deletion(play):
    await play.ada.rolls_up("Mira")
    await play.ada.presses(await play.ada.types("sheet delete", character="mira"), "Delete")
    assert "set 2" in await play.ada.types("roll-stats")


async def test_house_rules_for_rolling(play):
    order = "brawn agility logic savvy heart prec reason pres"
    seen = await play.gm.types("rules set", roll_order=order, stat_rerolls="never", methods="in order, array")
    assert "The book: when unfit" in seen
    seen = await play.ada.rolls_up("Mira", 3, 4, 5, 6, 7, 8, 9, 10, finish=False)
    assert scores(play.sheet("Mira")) == [3, 7, 4, 8, 5, 9, 6, 10]
    assert "Roll again" not in seen.buttons
    await play.ada.is_refused("Choose in-order", "roll-stats", method="assign")
    await play.ada.is_refused("Choose array", "build new", name="Pia", method="point-buy")
    await play.gm.is_refused(
        "Check Heartiness", "rules set", roll_order="brawn agility logic savvy prec reason pres"
    )
    await play.gm.presses(await play.gm.types("rules reset"), "Reset")
    assert "House rule" not in await play.ada.types("rules show")


async def test_arranging_and_equalizing_by_taps(play):
    ada = play.ada
    rolled = await ada.rolls_up("Mira", 8, 9, 10, 10, 12, 13, 14, 17, finish=False, method="assign")
    editor = await ada.presses(rolled, "Arrange")
    assert editor.private
    assert "not your character" in await play.ben.presses(rolled, "Arrange")
    for score in (17, 10, 14):
        await ada.presses(editor, str(score))
    assert "Left to place: 13, 12, 10, 9, 8" in editor
    await ada.presses(editor, "Back one")
    for score in (13, 14, 10, 12, 9):
        await ada.presses(editor, str(score))
    await ada.picks(editor, "Swap two", "Savvy", "Presence")
    await ada.presses(editor, "Next")
    await ada.picks(editor, "Choose a move", "Reason 12 → 11")
    await ada.presses(editor, "Take it back")
    await ada.picks(editor, "Choose a move", "Brawn 17 → 15")
    done = await ada.presses(editor, "Finish")
    assert (done.private, scores(play.sheet("Mira"))) == (False, [15, 12, 13, 14, 10, 12, 8, 9])
    assert "equalized Brawn/Heartiness" in done


async def test_point_buy_by_taps(play):
    ada = play.ada
    editor = await ada.types("build new", name="Pia", method="point-buy")
    await ada.picks(editor, "Set Brawn", "Brawn 18")
    assert "17 attribute points" in editor
    assert "40 attribute points of 37" in await ada.picks(editor, "Set Heartiness", "Heartiness 18")
    await ada.picks(editor, "Go to another", "Savvy")
    await ada.picks(editor, "Set Savvy", "Savvy 17")
    question = await ada.presses(editor, "Finish")
    assert "1 attribute point unspent" in question
    await ada.presses(question, "Keep building")
    await ada.fills(await ada.presses(editor, "Type them"), scores="logic 8")
    await ada.presses(editor, "Finish")
    assert (scores(play.sheet("Pia")), play.sheet("Pia").creation.finished) == (
        [18, 7, 7, 7, 8, 7, 17, 7],
        True,
    )


async def test_manual_entry_reaches_every_score_by_taps(play):
    editor = await play.ada.types("build new", name="Pia", method="manual")
    await play.ada.picks(editor, "More, from", "Brawn 30")
    await play.ada.picks(editor, "Set Heartiness", "Heartiness 1")
    assert scores(play.sheet("Pia"))[:2] == [30, 1]
    assert "typed in by hand" in await play.ada.types("sheet show")


async def test_typed_steps_and_their_refusals(play):
    ada = play.ada
    await ada.is_refused("no character", "build assign", scores="brawn 16")
    await ada.types("build new", name="Arra")
    await ada.is_refused("no 15 to give Brawn", "build assign", scores="15 14 13 12 10 9 8 7")
    await ada.is_refused("Only rolled scores", "build equalize", pair="brawn")
    await ada.is_refused("no skills", "build skills", ranks="stealth 2")
    await ada.is_refused("no trumps", "build add", kind="trump", name="Lucky", cost=1)
    await ada.is_refused("no races", "build new", name="Elf", race="Elf")
    await ada.is_refused("called Arra on this server already", "build new", name=" ÄRRA ")
    await ada.types("build new", name="Pia", method="point-buy")
    await ada.is_refused("38 attribute points of 37", "build assign", scores="16 14 13 12 10 9 8 7")
    await play.gm.types("rules set", point_budget=38)
    assert not (await ada.types("build assign", scores="16 14 13 12 10 9 8 7")).private

    await ada.rolls_up("Mira", 12, 11, 16, 8, 16, 9, finish=False)
    assert await ada.is_offered("build equalize", "pair", "agi", points=2) == {
        "Agility/Precision": "Agility/Precision ⟨Agility 16 → 14, Precision 8 → 10⟩"
    }
    await ada.is_refused("as close as they can get", "build equalize", pair="brawn")
    assert "Agility 16 → 15" in await ada.types("build equalize", pair="precision")
    await ada.is_refused("Only one pair", "build equalize", pair="logic")


async def test_approval(play):
    await play.ben.rolls_up("Old")
    await play.gm.types("rules set", approval=True)
    await play.ben.types("check", what="brawn")
    await play.ada.rolls_up("Mira", finish=False)
    await play.ada.is_refused("/build finish", "check", what="brawn")
    finished = await play.ada.types("build finish")
    await play.ada.is_refused("approval", "fate spend bonus", when="before")
    await play.ada.is_refused("approval", "expoints spend", kind="attribute", name="brawn")
    assert "Only a GM" in await play.ada.presses(finished, "Approve")
    assert "approved Mira" in await play.gm.presses(await play.ada.types("sheet show"), "Approve")
    assert "approved already" in await play.gm.presses(finished, "Approve")
    await play.ada.types("check", what="brawn")


async def test_a_gm_approves_only_what_they_saw(play):
    await play.gm.types("rules set", approval=True)
    modest = await play.ada.builds("Mira", method="manual")
    await play.ada.presses(await play.ada.types("undo"), "Undo it")
    await play.ada.types("build assign", scores="brawn 30")
    mighty = await play.ada.types("build finish")
    assert "has changed since" in await play.gm.presses_late(modest, "Approve")
    await play.gm.presses(mighty, "Approve")
    await play.ada.is_refused("“Approved”: a GM can undo that first", "undo")


async def test_what_was_bought_outlasts_a_reopening(play):
    rolled = await play.ada.rolls_up("Mira", *UNFIT, finish=False)
    await play.gm.types("expoints award", amount=6, player=play.ada)
    await play.ada.types("expoints spend", kind="attribute", name="brawn")
    await play.gm.types("sheet set", field="creation", value="reopen", player=play.ada)
    assert "spent Expoints" in await play.ada.presses_late(rolled, "Roll again")
    play.dice.will_show(*faces_for(15))
    assert "Brawn 7 → 16" in await play.ada.types("fate spend reroll", attribute="brawn")


async def test_a_set_cannot_be_kept_once_its_method_is_banned(play):
    await play.ada.rolls_up("Mira")
    waiting = await play.ada.types("roll-stats")
    await play.gm.types("rules set", methods="array")
    assert "not in use" in await play.ada.presses(waiting, "Keep as a new character")
    await play.ada.types("build new", name="Pia")
    await play.ada.is_refused("no skills", "build skills")
