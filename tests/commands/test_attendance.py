"""Who came to a game session, how a GM corrects that, and who is paid for it."""

import pytest

from tests.sheets import DEEP, finished


@pytest.fixture
async def evening(play):
    await play.ada.rolls_up("Mira")
    await play.ben.rolls_up("Tobin")
    play.roll_call = await play.gm.types("session start", title="The mine")
    return play


async def part(play, title, **options):
    """What one line of the recap says after its title."""
    shown = (await play.ada.types("session show", **options)).text.splitlines()
    return next((line.removeprefix(f"{title}: ") for line in shown if line.startswith(title)), None)


def earned(play, *names):
    return [play.sheet(name).expoints.earned for name in names]


async def test_what_a_gm_rolls_for_the_party_brings_nobody(evening):
    gm = evening.gm
    await gm.rolls_up("Sidekick")
    await evening.ada.presses(evening.roll_call, "I'm here")
    await gm.types("npc add", name="Wolf", hp=500)
    await gm.types("initiative start", character="party, Wolf")
    await gm.types("check", what="Brawn", player=evening.ben)
    await gm.types("check", what="Brawn", character="party")
    await gm.presses(await gm.types("ask", what="Brawn"), "GM: roll for the rest")
    await gm.types("attack", target="Wolf", character="Tobin")
    await gm.types("session end", expoints=5)
    assert await part(evening, "Came") == "Mira"
    assert earned(evening, "Mira", "Tobin", "Sidekick") == [5, 0, 0]


@pytest.mark.parametrize(("accepter", "came"), [("ben", "Mira, Tobin"), ("gm", "Mira")])
async def test_an_attack_brings_its_maker_and_a_target_who_accepts_it(evening, accepter, came):
    question = await evening.ada.types("attack", target="Tobin")
    await getattr(evening, accepter).presses(question, "Accept")
    assert await part(evening, "Came") == came


async def test_a_gm_corrects_the_roll_call(evening):
    gm, card = evening.gm, evening.roll_call
    await evening.ada.presses(card, "I'm here")
    assert "Only a GM" in await evening.ada.presses(card, "GM: correct")
    await gm.presses(card, "GM: correct")
    assert "Only a GM" in await evening.ben.picks(card, "Add players", evening.ben)
    assert "has no character" in await gm.picks(card, "Add players", evening.ben, gm)
    await gm.picks(card, "Add players", evening.ben)
    await gm.picks(card, "Take someone off", "Mira")
    await gm.fills(await gm.presses(card, "Change the title"), title="The **salt** road")
    await gm.presses(card, "Done")
    assert "Session 1: The **salt** road" in card
    assert "Here: Tobin\n" in card
    assert (card.buttons, len(card.menus)) == (["I'm here", "GM: correct"], 1)
    await gm.types("session end", expoints=2)
    assert earned(evening, "Mira", "Tobin") == [0, 2]


async def test_a_gm_corrects_an_earlier_recap(evening):
    gm = evening.gm
    await evening.ada.presses(evening.roll_call, "I'm here")
    card = await gm.types("session end", expoints=2)
    await gm.types("session start", title="Next")
    await gm.presses(card, "GM: correct")
    await gm.picks(card, "Take someone off", "Mira")
    await gm.picks(card, "Add players", evening.ben)
    await gm.fills(await gm.presses(card, "Change the title"), title="")
    assert card.text.startswith("Session 1\n")
    assert "Came: Tobin" in card
    assert earned(evening, "Mira", "Tobin") == [2, 0]
    assert await part(evening, "Came") == "nobody"
    assert evening.query("SELECT title, titled_by FROM game_sessions") == [("", None), ("Next", gm.id)]
    assert "Came: Tobin" in await gm.presses_late(evening.roll_call, "GM: correct")


async def test_anyone_on_a_long_list_can_be_taken_off(evening):
    for number in range(30):
        evening.plant(10**18 + number, finished(DEEP).but(name=f"Extra {number:02}"))
    with evening.database() as connection, connection:
        connection.execute("INSERT INTO attendance SELECT 1, id, guild_id FROM characters")
    card = await evening.gm.presses(await evening.gm.types("session show"), "GM: correct")
    await evening.gm.presses(card, "More")
    assert "Tobin" in card
    await evening.gm.picks(card, "Take someone off", "Tobin")
    assert "Tobin" not in card


async def with_two_characters(play):
    await play.ada.rolls_up("Spare")
    for name in ("Spare", "Mira"):
        await play.ada.types("check", what="Brawn", character=name)
    await play.ada.types("sheet use", character="Mira")
    await play.ben.types("roll", dice="d6")


async def test_a_player_with_two_characters_is_paid_once_unless_the_gm_pays_both(evening):
    await with_two_characters(evening)
    (award,) = (await evening.gm.types("session end", expoints=5)).others
    assert "each player is paid once: Spare" in award
    assert earned(evening, "Mira", "Spare", "Tobin") == [5, 0, 5]
    assert "Only a GM" in await evening.ada.presses(award, "GM: pay them too")
    await evening.gm.presses(award, "GM: pay them too")
    assert "made already" in await evening.gm.presses(award, "GM: pay them too")
    assert await part(evening, "Expoints awarded") == "Mira 5, Spare 5, Tobin 5"


@pytest.mark.parametrize(
    ("picks", "expected"),
    [
        ([], [3, 0, 3]),
        (["Pay Spare"], [3, 3, 3]),
        (["Pay Spare", "Leave out Mira"], [0, 3, 3]),
        (["Leave out Mira", "Pay Spare"], [0, 3, 3]),
    ],
)
async def test_the_picker_chooses_among_a_players_characters(evening, picks, expected):
    await with_two_characters(evening)
    (picker,) = (await evening.gm.types("session end")).others
    for label in picks:
        await evening.gm.picks(picker, "A player came with several", label)
    await evening.gm.picks(picker, "How many each?", "3 ")
    assert earned(evening, "Mira", "Spare", "Tobin") == expected


@pytest.mark.parametrize("namer", ["ada", "gm"])
@pytest.mark.parametrize("steps", ["retire end pay", "end retire pay", "end pay retire"])
async def test_a_successor_gets_the_same_whenever_they_are_named(evening, namer, steps):
    gm, ada = evening.gm, evening.ada
    await gm.types("expoints award", amount=12, player=ada)
    await ada.presses(evening.roll_call, "I'm here")
    await ada.rolls_up("Sable")
    for step in steps.split():
        if step == "retire":
            await getattr(evening, namer).types("sheet retire", character="Mira", successor="Sable")
            await ada.rolls_up("Spare")
        elif step == "end":
            (picker,) = (await gm.types("session end")).others
        else:
            await gm.picks(picker, "How many each?", "4 ")
    assert earned(evening, "Sable", "Spare") == [16, 0]


@pytest.mark.parametrize("by_picker", [False, True])
@pytest.mark.parametrize(("command", "options"), [("sheet retire", {}), ("hp damage", {"amount": "999"})])
async def test_the_award_is_kept_for_a_successor_named_afterwards(evening, command, options, by_picker):
    gm, ada = evening.gm, evening.ada
    await gm.types("expoints award", amount=12, player=ada)
    for player in (ada, evening.ben):
        await player.presses(evening.roll_call, "I'm here")
    await ada.types(command, **options)
    if by_picker:
        await gm.picks((await gm.types("session end")).others[0], "How many each?", "4 ")
    else:
        await gm.types("session end", expoints=4)
    await ada.rolls_up("Sable")
    await ada.types("sheet retire", character="Mira", successor="Sable")
    assert earned(evening, "Sable", "Tobin") == [16, 4]


async def test_the_recap_has_each_award_that_stands(evening):
    gm, ada = evening.gm, evening.ada
    await gm.types("npc add", name="Wolf")
    await gm.types("expoints award", amount=9, character="Wolf")
    await ada.types("fate spend surpass", reason="a leap")
    await gm.types("fate award", amount=1, player=ada)
    await gm.types("expoints award", amount=1_000, player=evening.ben)
    await gm.presses(await gm.types("expoints award", amount=7, player=ada), "Undo")
    ended = await gm.types("session end", expoints=4)
    assert "Fate awarded: Mira 1\nExpoints awarded: Mira 4, Tobin 1,000" in ended
    await gm.types("expoints award", amount=2, player=ada)
    undone = await gm.presses(ended.others[0], "Undo")
    assert await part(evening, "Expoints awarded") == "Tobin 1,000"
    await gm.presses(undone, "Redo")
    assert await part(evening, "Expoints awarded") == "Mira 4, Tobin 1,000"


async def test_the_pickers_award_is_in_its_own_sessions_recap(evening):
    gm = evening.gm
    await evening.ada.presses(evening.roll_call, "I'm here")
    (picker,) = (await gm.types("session end")).others
    await gm.types("session start")
    award = await gm.picks(picker, "How many each?", "3 ")
    assert [await part(evening, "Expoints awarded", number=n) for n in (1, 2)] == ["Mira 3", None]
    await gm.presses(award, "Undo")
    assert await part(evening, "Expoints awarded", number=1) is None
