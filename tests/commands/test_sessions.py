"""Game sessions: attendance, notes, the recap and the award."""

import pytest

from bot.rules import limits


@pytest.fixture
async def evening(play):
    await play.ada.rolls_up("Mira")
    await play.ben.rolls_up("Tobin")
    play.roll_call = await play.gm.types("session start")
    return play


async def recap(play, **options):
    return (await play.ada.types("session show", **options)).text.splitlines()[2:]


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("roll", {"dice": "d6"}),
        ("check", {"what": "Stealth"}),
        ("hp damage", {"amount": "1d4"}),
        ("pool spend", {"pool": "MP", "amount": 1}),
        ("fate spend surpass", {"reason": "a leap"}),
        ("expoints spend", {"kind": "skill", "name": "Lore"}),
        ("item remove", {"name": "Torch"}),
    ],
)
async def test_a_character_attends_by_rolling_or_spending(legacy, command, options):
    await legacy.ada.builds("Mira")
    await legacy.gm.types("session start")
    await legacy.gm.types("expoints award", amount=5, player=legacy.ada)
    await legacy.gm.types("item add", name="Torch", player=legacy.ada)
    await legacy.gm.types("hp damage", amount="1d4", player=legacy.ada)
    await legacy.gm.types("check", what="Lore", player=legacy.ada, secret=True)
    await legacy.gm.types("pool spend", pool="SP", amount=1, player=legacy.ada)
    await legacy.ada.types("sheet show")
    assert (await recap(legacy))[0] == "Came: nobody"
    await legacy.ada.types(command, **options)
    assert (await recap(legacy))[0] == "Came: Mira"


async def test_one_at_a_time_and_numbered(play):
    gm, ada = play.gm, play.ada
    await ada.is_refused("no session on this server yet", "session note", text="Early")
    await gm.is_refused("No session is open", "session end")
    await gm.is_refused("title is too long. It has 65", "session start", title="x" * 65)
    first = await gm.types("session start", title="One")
    await gm.is_refused("Session 1 is still open", "session start")
    assert "no character" in await ada.presses(first, "I'm here")
    await gm.is_refused("leave out the expoints option", "session end", expoints=3)
    assert (await gm.types("session end")).others == []
    assert "session 1" in await ada.types("session note", text="Afterwards")
    await gm.types("session start")
    assert "Session 1 is over" in await ada.presses_late(first, "I'm here")
    await ada.is_refused("from 1 to 2", "session show", number=3)
    earlier = await ada.presses(await ada.types("session show"), "◀ Session 1")
    assert "Session 1: One" in earlier
    assert "Afterwards" in earlier
    assert "still open" in await ada.presses(earlier, "Session 2 ▶")


async def test_the_award_is_one_entry_for_those_who_came(evening):
    await evening.ada.presses(evening.roll_call, "I'm here")
    await evening.ada.rolls_up("Spare")
    await evening.gm.is_refused("must be from 1", "session end", expoints=-1)
    ended = await evening.gm.types("session end", expoints=6)
    assert "Undo" not in ended.buttons
    assert [evening.sheet(name).expoints.earned for name in ("Mira", "Spare", "Tobin")] == [6, 0, 0]
    await evening.gm.presses(ended.others[0], "Undo")
    assert evening.sheet("Mira").expoints.earned == 0


async def test_the_picker_has_them_chosen_and_awards_once(evening):
    gm = evening.gm
    await evening.ada.presses(evening.roll_call, "I'm here")
    (picker,) = (await gm.types("session end")).others
    assert picker.private
    assert [each["id"] for each in picker.menus[0]["default_values"]] == [str(evening.ada.id)]
    await gm.picks(picker, "Pick players", evening.ada, evening.ben)
    assert "Mira and Tobin" in picker
    forms = [await gm.presses(picker, "Another amount") for _ in range(3)]
    assert "whole number" in await gm.fills(forms[0], amount="lots")
    assert "Tobin has 1,000" in await gm.fills(forms[1], amount="1,000")
    assert "made already" in await gm.fills(forms[2], amount="1")


async def test_what_was_taken_back_is_not_in_the_recap(evening):
    ada, ben, gm = evening.ada, evening.ben, evening.gm
    await gm.presses(await gm.types("hp damage", amount="99", player=ada), "Undo")
    evening.dice.will_show(40, 30)
    await ben.presses(await gm.types("hp damage", amount="1d40", player=ben), "Re-roll")
    await ada.types("hp heal", amount="5", player=ben)
    await ada.types("item add", name="Rope")
    await ada.types("undo")
    await ada.types("item add", name="Gold", quantity=9)
    await ada.types("item remove", name="Gold", quantity=4)
    late = await ada.types("item add", name="Lamp")
    await gm.types("session end")
    await gm.presses(late, "Undo")
    await ada.types("item add", name="Next week's")
    assert await recap(evening) == [
        "Came: Mira, Tobin",
        "Fell: Tobin (💤 unconscious)",
        "Fate spent: Tobin 1",
        "Mira gained Gold ×5",
    ]


async def test_a_recap_holds_nothing_secret(evening):
    gm, ada = evening.gm, evening.ada
    screen, cellar = [await evening.channel(name) for name in ("screen", "cellar")]
    for name in ("Tested", "Quiet", "Lurker", "Wolf"):
        await gm.types("npc add", name=name, hp=5)
    await gm.at(screen).types("initiative start")
    await gm.at(screen).types("initiative join", character="Tested")
    await gm.at(screen).types("initiative next")
    await gm.at(screen).types("hp damage", amount="9", character="Tested")
    await gm.types("hp set", current=-1, character="Quiet")
    await gm.types("item add", name="Crown", character="Wolf")
    await gm.types("fate spend surpass", reason="howl", character="Wolf")
    await gm.types("hp damage", amount="9", character="Wolf")
    await gm.types("sheet edit", field="Name", value="The mayor", character="Wolf")
    await gm.at(cellar).types("initiative start")
    await ada.at(cellar).types("initiative join")
    await gm.at(cellar).types("initiative next")
    await gm.at(cellar).types("hp damage", amount="9", character="Lurker")
    assert await recap(evening) == [
        "Came: Mira",
        "Fights: one, of 1 round",
        "Foes down: Wolf, 1 in another channel",
    ]


async def test_notes_are_text_and_limited_and_paged(evening):
    ada, ben = evening.ada, evening.ben
    await ada.is_refused("can't be blank", "session note", text=" ")
    await ada.is_refused("limit is 300", "session note", text="x" * 301)
    for number in range(limits.SESSION_NOTES):
        note = await ada.types("session note", text=f"{number:02} @everyone ".ljust(limits.NOTE, "*"))
    await ben.is_refused("100 notes, which is the limit", "session note", text="One more")
    assert "Only a GM" in await ben.presses(note, "Remove")
    assert "was removed" in await evening.gm.presses(note, "Remove")
    page, read = await ada.types("session show"), ""
    while True:
        assert await page.files() == {}
        read += page.text
        if "More" not in page.buttons:
            break
        page = await ada.presses(page, "More")
    assert read.count("@everyone") == 99


async def test_a_recap_follows_a_redo_and_a_later_undo(evening):
    gm = evening.gm
    for name in ("Wolf", "Rat"):
        await gm.types("npc add", name=name, hp=5)
    seen = await gm.types("hp damage", amount="9", character="Wolf")
    for label in ("Undo", "Redo", "Redo it"):
        seen = await gm.presses(seen, label)
    await gm.types("hp damage", amount="5", character="Rat")
    await gm.types("hp set", current=-1, character="Rat")
    first = await gm.types("hp damage", amount="25", character="Mira")
    await gm.types("hp damage", amount="6", character="Mira")
    assert "Fell: Mira" in await gm.types("session end")
    await gm.presses(first, "Undo")
    assert await recap(evening) == ["Came: nobody", "Foes down: Wolf, Rat"]


async def test_the_award_follows_a_succession_made_while_the_picker_waits(evening):
    await evening.ada.presses(evening.roll_call, "I'm here")
    (picker,) = (await evening.gm.types("session end")).others
    await evening.ada.rolls_up("Pia")
    await evening.ada.types("sheet retire", character="Mira", successor="Pia")
    assert "Pia has 3" in await evening.gm.picks(picker, "How many each?", "3 ")
