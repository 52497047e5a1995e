"""The costliest turn there is: a pack of 200 foes, each with 20 effects that all tick and count down.

`python -m benchmarks.neighbours foes` runs these cases while another server rolls dice."""

from contextlib import closing

from benchmarks.harness import sized
from bot.actions.core.changes import EntryNote, create
from bot.actions.core.characters import Who
from bot.actions.core.table import Caller, Table
from bot.actions.fight import initiative
from bot.dice import scripted
from bot.rules import limits
from bot.rules.sheets.kit import Effect, Modifier
from bot.rules.sheets.validity import check_sheet
from bot.store import files
from bot.store.scope import Scope
from tests.sheets import LEGACY, finished
from tests.standin import CHANNEL, GM, GUILD

SERVER = GUILD + (2 << 22)


def _effect(number):
    return Effect(
        modifies=tuple(
            Modifier(of=name, by=f"+{900 + number}") for name in LEGACY.attributes.names[: limits.MODIFIERS]
        ),
        each_turn=(
            Modifier(of="HP", by=f"+1d6+{number}"),
            Modifier(of="AP", by="-1d4"),
            Modifier(of="MP", by="+1"),
        ),
        rounds=limits.GEAR,
    )


def seed(path):
    """Adds the server, with its fight about to begin."""
    effects = {f"{number:02}".ljust(limits.NAME, "𝔸"): _effect(number) for number in range(limits.EFFECTS)}
    foe = check_sheet(LEGACY, finished(LEGACY).but(effects=effects))
    files.prepare(path)
    with closing(files.connect(path)) as connection, connection:
        connection.execute("BEGIN")
        gm = Caller(SERVER, CHANNEL, GM, "GM", at=0, manages_server=True)
        table = Table(Scope(connection, SERVER), gm, scripted([5]))
        for number in range(1, sized(limits.NPCS, 3) + 1):
            create(table, EntryNote("Added as an NPC"), foe.but(name=f"Foe {number}"), npc=True)
        initiative.start(table, Who(name="Foe"))


def cases(discord):
    """By name, each a coroutine function that sends its input and checks that it had the intended effect."""

    def sending(path, expected, times=1):
        async def send():
            for _ in range(times):
                answer = await discord.ask(GM, path, guild=SERVER)
                assert expected in answer.text, answer.text[:300]

        return send

    return {
        "Next, with 200 foes of 20 effects each": sending("initiative next", "Foe's turn", times=3),
        "Back, with those foes": sending("initiative back", "Foe's turn", times=2),
        "Next again, with those foes": sending("initiative next", "Round 2"),
        "the end of the fight with those foes": sending("initiative end", "The fight is over"),
    }
