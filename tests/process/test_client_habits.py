from tests.process.conftest import ADA, BEN, database


async def test_a_label_is_taken_for_its_value(discord, bot):
    assert "**Mira** · Brawn" in (await discord.recall(ADA, "check", "what", "br")).text


async def test_the_same_pick_can_be_made_again_whether_it_worked_or_not(discord, bot, tmp_path):
    sheet = await discord.ask(ADA, "sheet show")
    for player in (ADA, ADA, BEN, ADA):
        assert await discord.pick(player, sheet, "Brawn")
    with database(tmp_path) as connection:
        assert connection.execute("SELECT count(*) FROM rolls").fetchone() == (3,)
