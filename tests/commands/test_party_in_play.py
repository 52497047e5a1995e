"""Which of a player's characters is in the party, while they are making another."""

import pytest

PASSED_OVER = "Draft is still in creation, so this is for Mira."


@pytest.fixture
async def drafting(play):
    """Ada plays Mira, and has begun Draft."""
    await play.ada.rolls_up("Mira")
    await play.ada.types("build new", name="Draft")
    return play


async def award_to_party(play):
    return await play.gm.types("expoints award", amount=3, role=play.guild.default_role)


async def test_every_route_pays_the_one_in_play(play):
    heroes, voice, gm = play.guild.create_role("Heroes"), play.guild.create_voice_channel("voice"), play.gm
    cy = play.newcomer("Cy", roles=[heroes])
    await cy.rolls_up("Mira")
    await cy.types("build new", name="Draft")
    for person in (gm, cy):
        await person.actor.join_voice(voice)
    routes = [{"player": cy}, {"role": heroes}, {"role": play.guild.default_role}, {"character": "party"}]
    replies = [await gm.types("expoints award", amount=1, **route) for route in routes]
    for label in ("Whole party", "My voice channel"):
        replies.append(await gm.presses(await gm.types("expoints award", amount=1), label))
    replies.append(await gm.picks(await gm.types("expoints award", amount=1), "Or pick", cy))
    replies.append(await gm.types("fate award", player=cy))
    assert [reply for reply in replies if PASSED_OVER not in reply] == []
    assert (play.sheet("Mira").expoints.earned, play.sheet("Draft").expoints.earned) == (7, 0)
    assert play.sheet("Mira").fate == play.sheet("Draft").fate + 1


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("item split", {"name": "Gold", "quantity": 4}),
        ("hp damage", {"amount": "1", "character": "party"}),
        ("ask", {"what": "Brawn"}),
        ("initiative start", {"character": "party"}),
    ],
)
async def test_every_command_on_the_party_takes_the_one_in_play(drafting, command, options):
    draft = drafting.sheet("Draft")
    seen = await drafting.gm.types(command, **options)
    assert PASSED_OVER in seen
    assert "Mira" in seen.text.replace(PASSED_OVER, "")
    assert drafting.sheet("Draft") == draft


async def test_the_one_in_play_joins_a_fight_and_is_shown_in_the_party(drafting):
    await drafting.gm.types("initiative start")
    assert PASSED_OVER in await drafting.ada.types("initiative join")
    for command in ("initiative show", "party show"):
        seen = await drafting.ada.types(command)
        assert ("Mira" in seen, "Draft" in seen) == (True, False)


async def test_an_only_character_is_paid_in_creation(play):
    await play.ada.types("build new", name="Draft")
    assert "in creation" not in await award_to_party(play)
    assert play.sheet("Draft").expoints.earned == 3


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("check", {"what": "Brawn"}),
        ("hp damage", {"amount": "99", "character": "Mira"}),
        ("sheet retire", {"character": "Mira"}),
    ],
)
async def test_a_draft_is_in_play_once_it_rolls_or_the_other_is_gone(drafting, command, options):
    await drafting.ada.types(command, **options)
    assert "Draft has 3" in await award_to_party(drafting)


async def test_a_successor_in_creation_comes_before_a_spare(play):
    for name in ("Spare", "Mira"):
        await play.ada.rolls_up(name)
    await play.ada.types("build new", name="Draft")
    await play.ada.types("sheet retire", character="Mira", successor="Draft")
    assert "Draft has 3" in await award_to_party(play)


async def test_a_draft_can_be_named(drafting):
    assert "Draft has 2" in await drafting.gm.types("expoints award", amount=2, character="Draft")
    assert "Mira has 3" in await award_to_party(drafting)
