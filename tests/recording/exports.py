"""The files that a release hands to its users."""

from bot.rules.game.game_file import bundled
from bot.rules.sheets.sheet_file import FORMAT
from tests.sheets import DEEP


async def exported_files(evening, label):
    """The sheets, games and bestiaries of the evening, by the names that they are kept under."""
    in_main, in_thursday, release = evening.in_main[0], evening.in_thursday[0], f"release-{label}"

    async def export(gm, command, **options):
        (content,) = (await (await gm.types(command, **options)).files()).values()
        return content

    files = {}
    for gm, names in [(in_main, ("Mira", "Tobin", "Wolf")), (in_thursday, ("Ysolde",))]:
        files[f"bestiary-{release}-{gm.channel.name}.csv"] = await export(gm, "bestiary export")
        for name in names:
            sheet = await export(gm, "sheet export", character=name)
            files[f"sheet-{FORMAT}-{release}-{name.lower()}.json"] = sheet
    files |= {
        f"game-{DEEP.format}-{release}-{game}.toml": await export(in_main, "rules export", game=game)
        for game in bundled()
    }
    return files
