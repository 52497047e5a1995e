"""Clocks."""


async def test_a_clock_is_ticked_on_its_card_and_says_when_it_is_full(play):
    card = await play.gm.types("clock add", name="Doom", size=3)
    assert (await play.ada.presses(card, "+1")).refused
    for label in ("+1", "+1", "−1", "+1"):
        await play.gm.presses(card, label)
    assert card.text == "Doom\n●●○ 2/3"
    full = await play.gm.presses(card, "+1")
    assert ("The clock is full." in full, full.buttons, "further down" in card) == (True, ["−1"], True)
    await play.gm.is_refused("full already", "clock tick", name="doom")
    assert "3/3 · full" in await play.ada.types("clock list")
    await play.gm.is_refused("from 2 to 24", "clock add", name="Long", size=25)
    await play.gm.is_refused("already", "clock add", name="DOOM", size=4)


async def test_undoing_a_tick_leaves_later_ones_their_worth(play):
    await play.gm.types("clock add", name="Doom", size=4)
    for by in (3, 3):
        card = await play.gm.types("clock tick", name="Doom", by=by)
    undone = await play.gm.types("undo", entry=2)
    assert ("3/4" in undone, "3/4" in card) == (True, True)
    await play.gm.presses(undone, "Redo")
    removal = await play.gm.types("clock remove", name="Doom")
    assert "no longer here" in card
    await play.gm.presses(removal, "Undo")
    assert "4/4" in card


async def test_a_secret_clock_stays_private_until_it_is_revealed(play):
    card = await play.gm.types("clock add", name="Coup", size=6, secret=True)
    seen = [
        card,
        await play.gm.types("clock tick", name="Coup"),
        await play.gm.types("clock list"),
        await play.gm.types("undo"),
    ]
    assert all(each.private for each in seen)
    assert "no clocks" in await play.ada.types("clock list")
    assert not (await play.gm.presses(card, "Reveal")).private
    assert "Coup · ○○○○○○ 0/6" in await play.ada.types("clock list")


async def test_a_plain_table_gets_the_figure_alone(play):
    await play.gm.types("rules set", plain=True)
    assert (await play.gm.types("clock add", name="Doom", size=3)).text == "Doom\n0/3"
