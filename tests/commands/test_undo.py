import discord
import pytest

from bot.rules.sheets.sheet_file import write_sheet
from tests.sheets import DEEP, finished


async def test_history_tells_who_what_when_and_why(party):
    for number in range(1, 8):
        await party.gm.types("hp damage", amount="1", reason=f"arrow {number}", player=party.ada)
    seen = await party.ben.types("sheet history", player=party.ada)
    assert f"11 Damage “arrow 7”\nHP 24/30 → 23/30\n<@{party.gm.id}> · <t:" in seen
    assert "arrow 1" not in seen
    await party.ben.presses(seen, "Older")
    assert all(words in seen for words in ("arrow 1", "Creation finished", "Character made"))


async def test_undo_walks_back_and_is_itself_an_entry(party):
    ada, before = party.ada, party.sheet("Mira")
    await ada.types("hp damage", amount="7")
    await ada.types("item add", name="Rope")
    assert "Rope 1 → 0" in await ada.types("undo")
    assert "HP 23/30 → 30/30" in await ada.types("undo")
    assert party.sheet("Mira") == before
    assert "Undid 5: Damage" in await ada.types("sheet history")
    await ada.is_refused("Only a GM", "undo", entry=8)
    await party.gm.is_refused("undone already", "undo", entry=5)
    await party.gm.types("undo", entry=8)
    assert party.sheet("Mira").hp.current == 23
    await ada.types("undo")
    assert party.sheet("Mira") == before


async def test_a_former_gm_cannot_undo_what_they_did_to_others(party):
    await party.gm.types("hp damage", amount="3", player=party.ada)
    manager = party.guild.create_role("Staff", permissions=discord.Permissions(manage_guild=True))
    await party.newcomer("Owner", roles=[manager]).types("rules set", gm_role=manager)
    await party.gm.is_refused("was done as a GM", "undo")


async def test_a_group_award_is_undone_as_one(party):
    await party.gm.types("expoints award", amount=6, role=party.guild.default_role)
    await party.ben.types("expoints spend", kind="attribute", name="brawn")
    await party.gm.is_refused(
        "In the way is “Spent Expoints”: a GM can undo that first with /undo entry:6", "undo"
    )
    assert next(iter(await party.gm.is_offered("undo", "entry", "spent"))) == 6
    await party.gm.types("undo", entry=6)
    await party.gm.types("undo", entry=5)
    assert [party.sheet(name).expoints.earned for name in ("Mira", "Tobin")] == [0, 0]


async def test_a_later_change_in_the_way_is_named(party):
    await party.ada.types("item add", name="Rope", quantity=2)
    await party.gm.types("item remove", name="Rope", player=party.ada)
    await party.ada.is_refused(
        "Mira 1 Rope short. In the way is “Gave up an item”: a GM can undo that first with /undo entry:6",
        "undo",
    )
    await party.gm.is_refused("Mira has changed since. In the way is “", "undo", entry=1)
    await party.gm.types("undo")
    await party.ada.types("undo")
    assert party.sheet("Mira").items == {}


async def test_a_deleted_character_comes_back(party):
    before = party.sheet("Mira")
    await party.ada.presses(await party.ada.types("sheet delete", character="Mira"), "Delete")
    await party.ada.types("build new", name="mira")
    await party.gm.is_refused("called mira on this server already", "undo", entry=5)
    await party.ada.presses(await party.ada.types("undo"), "Undo it")
    assert "Mira is back" in await party.ada.types("undo")
    assert party.sheet("Mira") == before


@pytest.mark.parametrize(
    ("steps", "cause"),
    [
        ([("hp damage", {"amount": "1d6"})], "Dice were rolled"),
        ([("roll-stats", {"name": "Pia"})], "Dice were rolled"),
        ([("fate spend surpass", {"reason": "x"})], "Fate was used"),
        ([("roll", {"dice": "d6"}), ("fate spend reroll", {})], "Fate was used"),
        ([("fate spend bonus", {"when": "before"}), ("roll", {"dice": "d6"})], "Fate was used"),
        ([("hp damage", {"amount": "31"})], "died"),
        (
            [
                ("expoints spend", {"kind": "attribute", "name": "brawn"}),
                ("check", {"what": "brawn", "secret": True}),
            ],
            "has rolled since",
        ),
    ],
)
async def test_only_a_gm_undoes(party, steps, cause):
    await party.gm.types("expoints award", amount=6, player=party.ada)
    for command, options in steps:
        await party.ada.types(command, **options)
    await party.ada.is_refused(cause, "undo")
    ((latest,),) = party.query("SELECT max(number) FROM entries")
    seen = await party.gm.types("undo", entry=latest)
    assert "Undid" in (await party.gm.presses(seen, "Undo it") if "Pia" in seen else seen)


async def test_a_fault_cannot_be_undone_from_under_what_it_paid_for(legacy):
    ada, gm = legacy.ada, legacy.gm
    await ada.types("build new", name="Mira")
    await ada.types("build add", kind="fault", name="Clumsy")
    await gm.types("build assign", scores="6 5 5 5 5 5 5 5 5 5 5 5", player=ada)
    await ada.is_refused("fault points", "undo")
    await gm.presses(await gm.types("build finish", player=ada), "Finish anyway")
    await ada.is_refused("Finished creation", "undo")


async def entries(play, person, *steps):
    """Types each step for Mira, and gives the entries' numbers."""
    numbers = []
    for command, options in steps:
        await person.types(command, player=play.ada, **options)
        numbers += play.query("SELECT max(number) FROM entries")[0]
    return numbers


def damage(amount):
    return "hp damage", {"amount": str(amount)}


def heal(amount):
    return "hp heal", {"amount": str(amount)}


@pytest.mark.parametrize(
    ("steps", "undone", "hp"),
    [
        ([damage(5), damage(3)], 0, 27),
        ([damage(5), heal(5), damage(5)], 0, 25),
        ([damage(5), heal(5), heal(3)], 1, 28),
        ([damage(5), damage(10), heal(12), heal(9), damage(1)], 2, 23),
        ([damage(5), ("hp set", {"current": 20}), damage(1)], 0, 19),
        ([damage(5), ("hp set", {"current": 25}), damage(1)], 0, 24),
        ([damage(5), ("hp set", {"current": 20}), damage(1)], 1, 24),
        ([damage(5), ("rest", {}), damage(3)], 0, 27),
        ([damage(5), heal(5), ("rest", {}), damage(3)], 1, 27),
        ([damage(5), ("hp set", {"maximum": 40}), heal(9)], 1, 30),
    ],
)
async def test_undoing_an_amount_leaves_what_would_be_there_without_it(party, steps, undone, hp):
    numbers = await entries(party, party.gm, *steps)
    before = party.sheet("Mira")
    seen = await party.gm.types("undo", entry=numbers[undone])
    assert party.sheet("Mira").hp.current == hp
    await party.gm.presses(seen, "Redo")
    assert party.sheet("Mira") == before


async def test_the_first_of_two_awards_is_undone(party):
    first, _ = await entries(party, party.gm, *(("expoints award", {"amount": n}) for n in (30, 2)))
    await party.gm.types("undo", entry=first)
    assert party.sheet("Mira").expoints.earned == 2


async def test_an_award_that_met_the_cap_counts_in_full_once_there_is_room(party):
    first, _ = await entries(party, party.gm, *(("fate award", {"amount": n}) for n in (2, 1)))
    await party.gm.types("undo", entry=first)
    assert party.sheet("Mira").fate == 4


async def test_a_refill_is_a_fixed_point(legacy):
    await legacy.ada.builds("Mira")
    spend, refill = ("pool spend", {"pool": "MP", "amount": 4}), ("pool restore", {"pool": "MP"})
    first, *_ = await entries(legacy, legacy.gm, spend, refill, spend)
    assert "no difference to any sheet" in await legacy.gm.types("undo", entry=first)
    assert legacy.sheet("Mira").pools["MP"].current == 6


async def test_an_undo_that_would_kill_asks_first(party):
    _, healing, _ = await entries(party, party.gm, damage(25), heal(10), damage(10))
    question = await party.gm.types("undo", entry=healing)
    assert question.private
    assert "Mira would die" in question
    assert party.sheet("Mira").hp.current == 5
    assert "Mira dies" in await party.gm.presses(question, "Undo it")


async def test_the_undo_button_is_authorised_as_the_command_is(party):
    older = await party.ada.types("item add", name="Rope")
    latest = await party.ada.types("hp damage", amount="4")
    assert "Only a GM" in await party.ben.presses(latest, "Undo")
    undone = await party.ada.presses(latest, "Undo")
    assert "undone already" in await party.ada.presses_late(latest, "Undo")
    assert "Only a GM" in await party.ben.presses(undone, "Redo")
    redone = await party.ada.presses(undone, "Redo")
    assert "HP 30/30 → 26/30" in redone
    assert "redone already" in await party.ada.presses_late(undone, "Redo")
    await party.ada.presses(redone, "Undo")
    await party.gm.presses(older, "Undo")
    assert (party.sheet("Mira").hp.current, party.sheet("Mira").items) == (30, {})


async def test_a_player_cannot_redo_past_a_roll_or_a_later_change(party):
    undone = await party.ada.presses(await party.ada.types("item add", name="Rope"), "Undo")
    await party.ada.types("check", what="brawn")
    assert "has rolled since" in await party.ada.presses(undone, "Redo")
    await party.ada.types("item add", name="Lamp")
    assert "own latest undo" in await party.ada.presses(undone, "Redo")


@pytest.mark.parametrize(
    ("command", "options"),
    [("roll", {"dice": "d6"}), ("macro save", {"name": "bow", "dice": "d8"}), ("session start", {})],
)
async def test_a_bare_undo_asks_before_it_passes_over_the_latest_act(party, command, options):
    await party.gm.types("hp damage", amount="4", player=party.ada)
    await party.gm.types(command, **options)
    question = await party.gm.types("undo")
    assert f"Your last command, /{command}, can't be undone" in question
    assert "HP 26/30 → 30/30" in question
    assert party.sheet("Mira").hp.current == 26
    await party.gm.presses(question, "Undo it")
    assert party.sheet("Mira").hp.current == 30


async def test_a_bare_undo_takes_an_act_that_changed_nothing_and_not_the_one_before(party):
    await party.ada.types("item add", name="Rope")
    await party.ada.types("hp heal", amount="4")
    await party.ada.types("sheet show")
    assert "Undid: Healing" in await party.ada.types("undo")
    assert party.sheet("Mira").items == {"Rope": 1}


async def test_a_step_too_many_asks_and_can_be_redone(play):
    await play.ada.builds("Mira")
    before = play.sheet("Mira")
    question = await play.ada.types("undo")
    assert "Mira would be back in creation" in question
    reopened = await play.ada.presses(question, "Undo it")
    question = await play.ada.types("undo")
    assert "Mira would be deleted" in question
    gone = await play.ada.presses(question, "Undo it")
    await play.ada.presses(gone, "Redo")
    await play.ada.presses(reopened, "Redo")
    assert play.sheet("Mira") == before


async def test_half_of_a_swap_is_never_undone(play):
    await play.ada.types("build new", name="Mira", method="array")
    await play.ada.types("build assign", scores="brawn 14")
    await play.ada.types("build assign", scores="agility 16")
    await play.gm.is_refused(
        "In the way is “Set scores”: a GM can undo that first with /undo entry:3", "undo", entry=2
    )


async def test_a_power_is_not_left_without_what_it_needs(legacy):
    ada, gm = legacy.ada, legacy.gm
    await ada.builds("Mira")
    await gm.types("expoints award", amount=20, player=ada)
    await ada.types("expoints spend", kind="trump", name="Harness Spirit", cost=2)
    await ada.types("expoints spend", kind="power", name="Spirit Blast")
    await gm.is_refused("Spirit Blast needs Harness Spirit", "undo", entry=5)


async def test_a_foes_death_undone_is_told_to_the_table(party):
    await party.gm.types("npc add", name="Ogre", hp=77)
    await party.gm.types("hp damage", amount="80", character="Ogre")
    seen = await party.gm.types("undo")
    (told,) = seen.others
    assert (seen.private, told.private) == (True, False)
    assert told.text == "Ogre is back from death, and up"


async def test_a_gm_setting_hp_tells_the_table_only_of_a_foe_that_it_has_met(party):
    await party.gm.types("npc add", name="Ogre")
    assert (await party.gm.types("hp set", current=0, character="Ogre")).others == []
    await party.gm.types("initiative start")
    await party.gm.types("initiative join", character="Ogre")
    (told,) = (await party.gm.types("hp set", current=-1, character="Ogre")).others
    assert told.text == "Ogre dies"


async def test_entries_of_version_1_are_undone_by_their_differences(released_table):
    play = released_table
    for entry, name, read, expected in [
        (21, "Mira", lambda sheet: sheet.hp.current, 25),  # damage 5, heal 9, damage 5
        (19, "Mira", lambda sheet: sheet.expoints.earned, 2),
        (26, "Tobin", lambda sheet: sheet.hp.current, 21),  # /hp set 20, and a rest, came after
        (28, "Tobin", lambda sheet: sheet.pools["MP"].current, 10),
        (36, "Tobin", lambda sheet: sheet.pools["AP"].current, 2),
    ]:
        await play.gm.types("undo", entry=entry)
        assert read(play.sheet(name)) == expected, entry


async def test_redo_goes_latest_first_and_never_builds_on_a_finished_sheet(legacy):
    ada = legacy.ada
    await ada.builds("Mira")
    unfinished = await ada.presses(await ada.types("undo"), "Undo it")
    await ada.types("build assign", scores="muscle 10")
    unassigned = await ada.types("undo")
    assert "own latest undo" in await ada.presses(unfinished, "Redo")
    await legacy.gm.presses(unfinished, "Redo")
    assert "no longer in creation" in await legacy.gm.presses(unassigned, "Redo")


async def test_an_approval_does_not_pass_to_the_sheet_that_a_file_replaced(play):
    await play.gm.types("rules set", approval=True)
    await play.ada.types("sheet import", file=("x.json", write_sheet(finished(DEEP, Brawn=30))))
    question = await play.ada.types("sheet import", file=("x.json", write_sheet(finished(DEEP))))
    await play.gm.presses(await play.ada.presses(question, "Replace"), "Approve")
    await play.ada.is_refused("“Approved”", "undo")


async def test_only_a_gm_brings_back_the_dead_by_an_undo_or_a_file(party):
    file = "x.json", write_sheet(party.sheet("Mira"))
    await party.ada.types("hp damage", amount="5")
    await party.gm.types("hp damage", amount="28", player=party.ada)
    await party.ada.is_refused("Only a GM can bring someone back", "undo")
    assert "Only a GM" in await party.ada.presses(await party.ada.types("sheet import", file=file), "Replace")


async def test_a_player_who_dies_of_their_own_undo_can_redo_it(party):
    await party.ada.types("hp damage", amount="25")
    await party.ada.types("hp heal", amount="10")
    await party.gm.types("hp damage", amount="10", player=party.ada)
    dead = await party.ada.presses(await party.ada.types("undo"), "Undo it")
    assert "back from death" in await party.ada.presses(dead, "Redo")


async def test_redoing_damage_to_a_foe_is_dealing_it(party):
    gm, ada = party.gm, party.ada
    await gm.types("npc add", name="Ogre", hp=40)
    await gm.types("initiative start")
    await gm.types("initiative join", character="Ogre")
    undone = await ada.presses(await ada.types("hp damage", amount="20", character="Ogre"), "Undo")
    await gm.types("hp damage", amount="35", character="Ogre")
    redone = await ada.presses(undone, "Redo")
    assert (redone.private, "dead" in redone) == (False, True)
    assert "Only a GM" in await ada.presses(redone, "Undo")
    await gm.types("undo")
    undone = await ada.presses(redone, "Undo")
    await gm.types("initiative end")
    assert "not in this channel's fight" in await ada.presses(undone, "Redo")


async def test_a_death_in_another_channel_is_not_told_here(party):
    gm, table = party.gm, party.gm.channel
    await gm.types("npc add", name="Lich")
    gm.channel = party.guild.create_text_channel("notes")
    await gm.types("hp damage", amount="99", character="Lich")
    gm.channel = table
    assert (await gm.types("undo")).others == []


async def test_an_item_is_the_same_however_it_was_spelled(party):
    steps = [
        ("item add", {"name": "Rope"}),
        ("item remove", {"name": "Rope"}),
        ("item add", {"name": "rope"}),
    ]
    await party.gm.types("undo", entry=(await entries(party, party.gm, *steps))[1])
    assert party.sheet("Mira").items == {"Rope": 2}


async def test_an_entry_far_back_is_undone(party):
    first, *_ = await entries(party, party.gm, damage(5), *[damage(1), heal(1)] * 30)
    await party.gm.types("undo", entry=first)
    assert party.sheet("Mira").hp.current == 30
