"""Nothing is gained out of the table's sight."""

import pytest


@pytest.mark.parametrize(
    "twin",
    [
        "Al\u200ddo",
        "Aldo\u200e",
        "Aldo\u3164",
        "Al\U000e0041do",
        "\u0410ldo",
        "Ald\u03bf",
        "AIdo",
        "Ald0",
        "𝐀ldo",
    ],
)
async def test_names_that_look_alike_count_as_the_same(play, twin):
    await play.ada.rolls_up("Aldo")
    await play.ada.is_refused("called Aldo on this server already", "build new", name=twin)
    await play.ada.types("build new", name="Other")
    await play.ada.is_refused("called Aldo on this server already", "sheet edit", field="name", value=twin)


async def test_names_that_only_share_letters_do_not(play):
    for name in ("Mila", "Miia", "Ali", "Ail", "Мира", "Вера", "美羅", "🧙", "🧙\u200d♀\ufe0f"):
        await play.ada.types("build new", name=name)
    assert "Мира" in await play.ada.types("sheet use", character="мира")


async def test_anothers_look_alike_has_to_be_told_apart(play):
    await play.ada.rolls_up("Mira")
    await play.ben.rolls_up("M\u0456ra")
    await play.gm.is_refused("Which", "hp damage", amount="1", character="Mira")


async def test_two_that_were_made_under_version_1_are_both_kept(released_table):
    ada = released_table.ada
    twins = list(await ada.is_offered("sheet use", "character", "mir"))
    assert len(twins) == 2
    for twin in twins:
        await ada.types("sheet use", character=twin)
        await ada.types("item add", name="Rope")


async def test_making_renaming_and_switching_are_public(play):
    await play.ada.rolls_up("Mira")
    editor = await play.ada.types("build new", name="Second")
    (made,) = editor.others
    assert (made.private, made.text) == (False, f"<@{play.ada.id}> now plays Second.")
    await play.ada.presses(editor, "Next")
    renamed = await play.ada.fills(await play.ada.presses(editor, "Name and portrait"), Name="Third")
    assert (renamed.private, renamed.text) == (False, "Second is now called Third.")
    deleted = await play.ada.presses(await play.ada.types("sheet delete", character="Third"), "Delete")
    assert "now plays Mira" in deleted
    assert "now plays Third" in await play.ada.types("undo")


async def test_reveal_counts_the_secret_rolls_around_it(play):
    await play.ada.types("roll", dice="d20", secret=True)
    await play.env.advance_time(400)
    ten = [await play.ada.types("roll", dice="d20", secret=True) for _ in range(10)]
    await play.ada.types("roll", dice="d20")
    alone = await play.ben.types("roll", dice="d20", secret=True)
    assert "one of 10 secret rolls" in await play.ada.presses(ten[3], "Reveal")
    assert "one of 10 secret rolls" in await play.ada.presses(ten[9], "Reveal")
    assert "the only secret roll" in await play.ben.presses(alone, "Reveal")


@pytest.mark.parametrize(
    ("wound", "healed", "left"), [(20, 0, 10), (30, 0, 0), (30, 1, 1), (20, 5, 15), (0, 0, 30)]
)
async def test_changing_size_down_and_up_heals_nothing(legacy, wound, healed, left):
    ada = legacy.ada
    await ada.types("build new", name="Mira", race="Human")
    await ada.types("hp damage", amount=str(wound))
    await ada.types("build race", race="Human", size=-6)
    await ada.types("hp heal", amount=str(healed))
    await ada.types("build race", race="Human")
    assert legacy.sheet("Mira").hp.current == left


async def test_nor_does_a_fault_taken_and_given_back_refill_a_pool(legacy):
    await legacy.ada.types("build new", name="Mira")
    await legacy.ada.types("pool spend", pool="AP", amount=6)
    await legacy.ada.types("build add", kind="fault", name="Poky Combatant")
    await legacy.ada.types("build remove", name="Poky Combatant")
    assert legacy.sheet("Mira").pools["AP"].current == 0


@pytest.mark.slow
async def test_the_count_of_sets_outlives_a_character_and_says_when_it_may_have_been_erased(play):
    await play.ben.rolls_up("Tobin")
    await play.ada.rolls_up("Mira")
    await play.ada.presses(await play.ada.types("sheet delete", character="Mira"), "Delete")
    assert "set 2" in await play.ada.types("roll-stats")
    await play.ada.presses(await play.ada.types("privacy delete"), "Erase for good")
    assert "counted afresh" in await play.ada.types("roll-stats")
    assert "counted afresh" in await play.ada.types("sheet show")
    assert "counted afresh" not in await play.ben.types("roll-stats")
    await play.env.advance_time(8 * 86_400)
    assert "counted afresh" not in await play.gm.types("roll-stats")
