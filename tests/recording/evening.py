"""The evening that a release's database is left in the middle of, with as many controls out as can be."""

from unittest.mock import patch

from bot.rules.game.game_file import bundled
from bot.rules.sheets.sheet_file import write_sheet
from tests.recording.presses import PEOPLE, Witness, meet_in_voice
from tests.sheets import DEEP, faces_for, finished


class Evening:
    """Morgan runs Main in #table and Thursday in #thursday. `drawn` gathers the controls."""

    def __init__(self, play, thursday):
        self.play, self.thursday, self.drawn = play, thursday, []
        self.in_main = [Witness(play, name, play.stage.channel, self.drawn) for name in PEOPLE]
        self.in_thursday = [person.at(thursday) for person in self.in_main]

    async def play_until_mid_fight(self):
        """Leaves a row in every table."""
        await self.play.stage.bot.housekeeping.rounds()  # which notes the server
        await self._make_the_party()
        await self._play_a_session()
        await self._play_on_thursday()
        await self._leave_questions_open()
        await self._start_a_fight()
        await self._see_a_guest_erased()

    async def _make_the_party(self):
        gm, ada, ben = self.in_main
        await gm.types("rules set", point_budget=38)
        await ada.rolls_up("Mira", 14, 12, 15, 13)
        await ben.rolls_up("Tobin", 16, 14, 9, 11)
        await ada.rolls_up("Unfit", 6, 6, 16, 8, method="assign", finish=False)
        await ada.types("build assign", scores="brawn 16")
        await ada.types("build assign")
        await ada.types("fate spend reroll")
        await ben.rolls_up("Evened", 16, 8, finish=False)
        await ben.types("build equalize", pair="Brawn", points=1)
        await ben.rolls_up("Weakling", *[6] * 8, finish=False)
        await ben.types("build finish")
        await ben.types("build new", name="Priced", method="point-buy")
        await ben.types("build assign")
        await ben.builds("Gone")
        await ben.presses(await ben.types("sheet delete", character="Gone"), "Delete")
        await ada.types("sheet use", character="Mira")
        await ben.types("sheet use", character="Tobin")
        await ada.types("sheet edit", field="notes", value="Owes Zoë *two* crowns. 深い闇. " * 30)
        await ada.types("item add", name="Torch", quantity=3)
        await ada.types("gear weapon", name="Bow", dice="1d8", ranged=True)
        await ada.types("gear armour", name="Leather", bonus=1)
        await ada.types("pool add", name="Arrows", maximum=12)
        await ada.types("macro save", name="stone", dice="1d1+41")
        await ben.types("hp temp", amount=3)
        await gm.types("npc add", name="Wolf", hp=40)
        await gm.types("gear weapon", name="Bite", dice="1d4", character="Wolf")
        await gm.types("bestiary save", character="Wolf")

    async def _play_a_session(self):
        gm, ada, ben = self.in_main
        await gm.types("session start", title="The mine")
        await gm.presses(await gm.types("expoints award", amount=20, reason="the mine"), "Whole party")
        await ada.types("check", what="Agility")
        await gm.types("session end")
        await gm.types("session start", title="The wolf")
        await ada.types("session note", text="The ferryman lied.")
        await ben.presses(await ben.types("hp damage", amount="5"), "Undo")

    async def _play_on_thursday(self):
        gm, ada, ben = self.in_thursday
        await gm.types("campaign new", name="Thursday", game="immortal-legacy")
        await ada.types("build new", name="Draft", race="Human")
        await ada.types("build add", kind="trump", name="Medic")
        ranks = await ada.picks(await ada.types("build skills"), "Physical", "Lore")
        await ada.presses(ranks, "1")
        many_ranks = bundled()["immortal-legacy"].replace(
            "highest = 10  # for the", "highest = 20  # for the"
        )
        await gm.types("rules import", file=("ours.toml", many_ranks.encode()))
        editor = await ada.types("build skills")
        await ada.picks(editor, "Physical", "Lore")
        await ada.picks(await ada.presses(editor, "Next"), "Take a power", "Rogue")
        await ada.types("roll-stats", name="Unrolled")
        await ada.builds("Ysolde")
        await gm.types("expoints award", amount=20, character="Ysolde")
        await gm.types(
            "sheet set", field="power", value="Rogue Spellcasting", attribute="Intellect", character="Ysolde"
        )
        await ada.types("gear weapon", name="Longbow", skill="Bows", harm=1, ap=0)
        await ada.types("spell add", name="Spark", element="Fire", save="Dodge", harm=1, ap=0)
        await ada.types("effect add", name="Inspired", modifies="Lore +1", rounds=3)
        await gm.types("npc add", name="Ogre", hp=60)
        await gm.types("bestiary save", character="Ogre")
        await ada.types("pool spend", pool="MP", amount=self.play.sheet("Ysolde").pools["MP"].current)
        await ada.types("cast", spell="Spark", target="Ysolde")
        await gm.types("rules set", approval=True)
        await ada.types("expoints spend", kind="trump", name="Lucky", cost=1)
        await ben.builds("Hopeful")
        await gm.types("rules import", file=("ours.toml", many_ranks.replace("Medic", "Healer").encode()))
        await gm.types("campaign archive")
        await gm.types("rules reset")
        for person, command in [(ada, "sheet show"), (ada, "expoints show"), (gm, "party pending")]:
            await person.types(command)

    async def _leave_questions_open(self):
        gm, ada, ben = self.in_main
        await meet_in_voice(self.play)
        await gm.types("expoints award", amount=2)
        await ada.types("sheet import", file=("mira.json", write_sheet(self.play.sheet("Mira"))))
        for scores in ([12] * 8, [6] * 8):
            self.play.dice.will_show(*faces_for(*scores))
            await ada.types("roll-stats")
        await ben.types("sheet delete", character="Weakling")
        await ben.types("privacy delete")

    async def _start_a_fight(self):
        gm, ada, ben = self.in_main
        await gm.types("initiative start", character="Wolf")
        for player in (ada, ben):
            await player.types("initiative join")
        await gm.types("initiative next")
        await gm.types("ask", what="Savvy", secret=True)
        await ada.presses(await gm.types("ask", what="Agility", difficulty=15), "Roll")
        await ben.types("attack", target="Mira")
        await gm.types("attack", target="Mira", character="Wolf")
        await ada.types("roll", dice="2#d6 listening", secret=True)
        await ada.types("fate spend bonus", when="after")
        await ben.types("roll", dice="d6", for_gm=True)
        await ada.presses(await ben.types("check", what="Brawn", difficulty=20), "Re-roll")
        await gm.types("fate spend reroll", player=ben)
        self.play.dice.will_show(18, 2)
        await ada.types("attack", target="Wolf")
        for command in ("help", "sheet show", "sheet list", "sheet edit", "session show", "initiative show"):
            await ada.types(command)
        await ada.types("sheet history")
        await ada.types("expoints show")

    async def _see_a_guest_erased(self):
        guest = self.play.newcomer("Guest")
        await guest.rolls_up("Passer-by")
        asked = await guest.types("privacy delete")
        # As if the bot were stopped before it rewrote the file, which leaves the note in `erasures`.
        with patch.object(self.play.stage.bot.database, "overwrite_erased"):
            await guest.presses(asked, asked.buttons[0])

    async def draw_what_needs_a_crowd(self):
        """Controls that only long lists and more campaigns have. The database is saved before this."""
        play, (gm, ada, _) = self.play, self.in_main
        for number in range(31):
            await ada.types("macro save", name=f"m{number}", dice="d6")
            extra = finished(DEEP).but(name=f"Extra {number}", approved=False)
            play.plant(10**18 + number, extra)
        await gm.types("rules set", approval=True)
        await gm.types("npc add", name="Bat", count=16)
        await gm.types("initiative join", character="Bat")
        await gm.types("bestiary import", file=("x.csv", "\n".join(["name", *"abcdefghijklm"]).encode()))
        await gm.types("initiative show", private=True)
        await gm.types("party show", stat="Brawn")
        for command in ("npc list", "bestiary list", "party show", "party pending"):
            await gm.types(command)
        await ada.types("macro list")
        await gm.types("initiative end")
        thread = await play.thread(self.thursday, "split")
        await gm.types("campaign place", campaign="Main", place=thread)
        await gm.presses(await gm.types("campaign archive", campaign="Thursday"), "Archive")
        await gm.types("campaign reopen", name="Thursday")
        for number in range(5):
            await play.campaign(f"Other {number}", play.gm)
        await ada.types("campaign list")
