"""The demo's page in Chromium, at a phone's width. SCREENSHOTS names a folder for a picture of each step."""

import asyncio
import os
import re
from contextlib import asynccontextmanager
from itertools import count
from pathlib import Path

import pytest
from playwright.async_api import TimeoutError as PageTimeout
from playwright.async_api import async_playwright, expect

from bot.rules.game.game_file import bundled, read_game
from tests.commands.playtest import table_of_release_2
from tests.sheets import DEEP, LEGACY, faces_for, finished
from tests.skirmish import SKIRMISHES, SPELL
from tests.test_demo import CHROMIUM

pytestmark = pytest.mark.skipif(not CHROMIUM and not os.environ.get("CI"), reason="Chromium is not installed")
MAPS_ARE_SHOWN = """() => [...document.querySelectorAll('img[alt^="A map"]')].every(i => i.naturalWidth)"""
PHONE = {"width": 390, "height": 844}


class Phone:
    def __init__(self, page, name, preview):
        self.page, self.name, self.preview, self.steps = page, name, preview, count(1)
        self.messages = page.locator("#channel-message-list")

    async def chooses(self, label, opening):
        """Opens a list and takes from it. The page shuts the list if it is still loading or redrawing."""
        for attempts_left in reversed(range(10)):
            await opening()
            try:
                await self.page.get_by_role("option").filter(has_text=label).first.click(timeout=3_000)
                break
            except PageTimeout:
                if not attempts_left:
                    raise

    async def types(self, command, about, **options):
        async def typing():
            await self.page.locator("#channel-composer-input").clear()
            await self.page.locator("#channel-composer-input").press_sequentially(f"/{command}")

        await self.chooses(about, typing)
        for name, value in options.items():
            field = self.page.locator(f'input[data-option="{name}"]')
            if not await field.count():
                await self.chooses(re.compile(f"^{name}"), self.page.locator(".command-ghost").click)
            await field.fill(value)
            if name == "method":
                await self.page.get_by_role("option", name=value).click()
        await self.page.locator("#send-message").click()

    async def becomes(self, name):
        (viewer,) = await self.page.locator("#viewer-picker").select_option(label=name)
        await self.page.wait_for_function(
            "id => simcordPreview.ready && simcordPreview.viewerId === id", arg=viewer
        )

    async def taps(self, label):
        await self.messages.get_by_role("button", name=label, exact=True).last.click()

    async def picks(self, prompt, label):
        await self.chooses(label, self.messages.get_by_role("combobox").filter(has_text=prompt).last.click)

    async def hears(self, words):
        """Of what someone has done away from the page."""
        await self.preview.refresh()
        await self.sees(words)

    async def sees(self, words, times=None):
        if times:
            await expect(self.messages.get_by_text(words)).to_have_count(times)
        else:
            await expect(self.messages).to_contain_text(words)
        await self.page.wait_for_function(MAPS_ARE_SHOWN)
        # The page shows a reply before its command has ended, and simcord allows one deed at a time.
        while self.preview.env._operation_task:
            await asyncio.sleep(0.02)
        if folder := os.environ.get("SCREENSHOTS"):
            await self.messages.get_by_role("article").last.scroll_into_view_if_needed()
            await self.page.screenshot(path=Path(folder, f"{self.name}-{next(self.steps):02}.png"))


@asynccontextmanager
async def on_a_phone(play, name):
    stage, quiet = play.stage, ["--disable-background-networking", "--disable-component-update"]
    expect.set_options(timeout=30_000)
    async with (
        stage.env.preview(stage.channel, viewers=stage.cast, layout="channel") as preview,
        async_playwright() as playwright,
    ):
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=quiet)
        page = await browser.new_page(viewport=PHONE)
        await page.goto(preview.url)
        yield Phone(page, name, preview)
        await browser.close()


async def test_the_main_job_on_a_database_of_version_1(released_table):
    play = released_table
    async with on_a_phone(play, "main") as phone:
        play.dice.will_show(*faces_for(16, 8, 13, 12, 10, 9, 14, 11))
        await phone.types("roll-stats", "Roll a set of scores", name="Pia")
        await phone.sees("now plays Pia")
        await phone.taps("Equalize")
        await phone.picks("Choose a move", "Brawn 16 → 14")
        await phone.sees("Moved 2 points")
        await phone.taps("Finish")
        await phone.sees("ready to play")

        await phone.types("build new", "Start a character", name="Wren", method="point-buy")
        await phone.sees("37 attribute points")
        bought = dict(zip(DEEP.attributes.names, (14, 14, 12, 12, 12, 10, 9, 8), strict=True))
        for attribute, score in bought.items():  # the same score twice running was once ignored
            await phone.picks(f"Set {attribute}", f"{attribute} {score}")
        await phone.sees("0 attribute points")
        await phone.messages.get_by_role("button", name="Finish").last.click()
        await phone.sees("ready to play", times=2)
        assert play.sheet("Wren").attributes == bought

        await phone.types("sheet show", "Show a character sheet")
        await phone.sees("point-buy", times=2)
        for times in (1, 2):  # and so was the same check twice
            await phone.picks("Roll a check", "Logic")
            await phone.sees("Wren · Logic", times=times)
        play.dice.will_show(4, 17)
        await phone.types("check", "Roll a check from", what="Brawn", difficulty="12")
        await phone.sees("A re-roll succeeds 55%")  # for Mira, who is in this channel's fight
        await phone.types("fate spend reroll", "Re-roll your latest")
        await phone.sees("6 → 19")

        await phone.becomes("Morgan")
        await expect(phone.messages).not_to_contain_text("Only you can see this")
        await phone.types("expoints award", "award Expoints", amount="6")
        await phone.taps("Whole party")
        await phone.sees("Wren has 6 to spend")
        await phone.taps("Undo")
        await phone.sees("Expoints earned 6 → 0")
        assert [play.sheet(name).expoints.earned for name in ("Wren", "Tobin")] == [0, 30]


async def test_an_action_by_taps_alone(troll_fight):
    play = troll_fight
    await play.ada.types("action add", name="Scorch", save="Reflex Save 15", damage="2d6 fire", saved="half")
    await play.gm.types("initiative show")
    async with on_a_phone(play, "action") as phone:
        await phone.picks("Mira does", "Scorch")
        await phone.sees("Reflex Save")
        play.dice.will_show(6, 6, 3)
        await phone.picks("On whom", "Troll")
        await phone.page.get_by_role("button", name="Apply").click()
        await phone.sees("Mira uses Scorch on Troll")
        assert play.sheet("Troll").hp.current == 68


async def test_the_menus_of_a_gm_and_of_a_sheet(party):
    async def fills(**by_label):
        for label, text in by_label.items():
            await phone.page.get_by_role("dialog").get_by_label(label.replace("_", " ")).first.fill(text)
        await phone.page.get_by_role("button", name="Submit").click()

    await party.gm.types("session start", title="The salt road")
    await party.ada.types("sheet show")
    async with on_a_phone(party, "menus") as phone:
        await phone.picks("Do something else", "Take damage")
        await fills(How_much="4")
        await phone.sees("takes 4 damage")
        await phone.becomes("Morgan")
        await phone.picks("GM: what next?", "Add foes")
        await fills(Name="Wolf", How_many="2")
        await phone.taps("Bring into the fight")
        await phone.sees("Yet to join: Mira and Tobin")


async def test_the_main_job_on_a_database_of_the_second_release(tmp_path, monkeypatch):
    async with table_of_release_2(tmp_path, monkeypatch) as play, on_a_phone(play, "release-2") as phone:
        play.dice.will_show(*faces_for(16, 8, 13, 12, 10, 9, 14, 11))
        await phone.types("roll-stats", "Roll a set of scores", name="Pia")
        await phone.sees("still go to Mira")
        await phone.types("sheet show", "Show a character sheet", character="Mira")
        await phone.sees("HP 26/30")
        play.dice.will_show(2, 19)
        await phone.types("check", "Roll a check from", what="Brawn", difficulty="15")
        await phone.sees("A re-roll succeeds")
        await phone.types("fate spend reroll", "Re-roll your latest")
        await phone.sees("Mira spends Fate to re-roll")
        await phone.sees("This roll has changed since")

        await phone.becomes("Morgan")
        await play.gm.types("hp set", current=1, character="Tobin")
        play.dice.will_show(19, 3)
        await phone.types("attack", "Attack: to hit", target="Tobin", damage="20")
        await phone.sees("Tobin dies")
        await phone.taps("GM: undo")
        await phone.sees("Tobin is back from death")
        await phone.sees("This was undone: Attack")
        await expect(phone.messages).not_to_contain_text("Tobin dies")
        await phone.types("initiative end", "end the fight")
        await phone.sees("The fight is over")

        await play.gm.types("session end", expoints=0)
        earned = [play.sheet(name).expoints.earned for name in ("Mira", "Tobin")]
        await phone.types("session start", "start a session")
        await phone.sees("Session 3")
        await phone.becomes("Ada")
        await phone.taps("I'm here")
        await phone.sees("Here: Mira")
        await play.gm.types("initiative start", character="party, Wolf")  # which rolls for the absent Tobin
        await phone.becomes("Morgan")
        await phone.types("session end", "end the session", expoints="5")
        await phone.sees("Expoints awarded: Mira")
        assert [play.sheet(name).expoints.earned for name in ("Mira", "Tobin")] == [earned[0] + 5, earned[1]]


async def test_a_caster_by_tapping(legacy):
    async with on_a_phone(legacy, "caster") as phone:
        await phone.types("build new", "Start a character", name="Mira")
        await phone.sees("The idea")
        await phone.taps("Next")
        await phone.picks("Choose a race", "Firna")
        for attribute, score in zip(LEGACY.attributes.names, "354866444556", strict=True):
            await phone.sees(f"{attribute}?")
            await phone.taps(score)
        await phone.sees("Choose a skill")
        await phone.picks("Element skills", "Water")
        await phone.sees("Ranks in Water?")
        await phone.taps("6")
        await phone.sees("19 skill ranks")
        await phone.taps("Next")
        await phone.picks("Take a power", "Rogue")
        await phone.sees("cast with?")
        await phone.taps("Intellect 8")
        await phone.sees("MP 18")
        for _ in range(2):  # a pick that opens a form can be made again once the form is closed
            await phone.picks("Take a trump", "Tempered")
            await phone.page.get_by_role("dialog").get_by_role("button", name="Cancel").click()


async def test_an_evening_at_a_second_table(play):
    await play.ada.rolls_up("Mira")
    await play.stage.open_table("thursday")
    gm, ben = play.gm.at(play.stage.channel), play.ben.at(play.stage.channel)
    async with on_a_phone(play, "campaign") as phone:
        await phone.becomes("Morgan")
        await phone.types("campaign new", "start a campaign", name="Thursday")
        await phone.sees("A new campaign begins")
        await gm.types("rules set", approval=True)
        await ben.rolls_up("Tobin")

        await phone.becomes("Ada")
        await phone.types("sheet show", "Show a character sheet")
        await phone.sees("Mira is in Main")
        await phone.types("sheet move", "another table", campaign="Thursday")
        await phone.sees("wait there for a GM")

        await phone.becomes("Morgan")
        await phone.types("party pending", "approve or decline")
        await phone.sees("2 waiting")
        await phone.taps("Approve Mira")
        await phone.sees("1 waiting")
        await phone.taps("Approve Tobin")
        await phone.types("session start", "start a session", title="The salt road")
        await phone.sees("is counted too")
        await phone.becomes("Ada")
        await phone.taps("I'm here")
        await phone.sees("Here: Mira")

        await ben.types("fate spend surpass", reason="one last leap")
        await gm.types("item split", name="Gold", quantity=45)
        await phone.hears("1 left over")
        await gm.types("hp damage", amount="31", player=ben)
        await ben.types("session note", text="Tobin held the bridge")
        await phone.becomes("Morgan")
        await phone.types("session end", "end the session")
        await phone.sees("They go to Mira")
        await phone.picks("How many each?", "4 Expoints")
        await phone.sees("Mira has 4 to spend")
        await ben.rolls_up("Sable")
        await ben.types("sheet retire", successor="Sable")
        await phone.hears("Sable succeeds Tobin")
        await gm.types("party show", stat="Brawn")
        await phone.hears("Brawn 10")
        await gm.types("campaign list")
        await phone.hears("2 players")


async def test_a_whole_fight_by_tapping(legacy):
    play, gm, ben = legacy, legacy.gm, legacy.ben
    knight, _, _, witch = SKIRMISHES[LEGACY.id].heroes
    play.plant(play.ada.id, knight)
    play.plant(ben.id, witch)
    async with on_a_phone(play, "fight") as phone:
        await phone.becomes("Morgan")
        await phone.types(
            "npc add", "add a foe", name="Goblin", count="3", hp="12", stats="Agility 7, Dodge 3"
        )
        await phone.sees("Added Goblin 1")
        await gm.types("gear weapon", name="Dagger", skill="Daggers", harm=1, ap=2, character="Goblin")
        play.dice.will_show(1, 10, 6)
        await phone.types("initiative start", "start a fight", character="party, Goblin")
        await phone.sees("Roll for initiative")
        await phone.taps("Next")
        await phone.becomes("Ada")
        await phone.sees("Tobin's turn")
        await expect(phone.messages).not_to_contain_text("Only you can see this")

        play.dice.will_show(7, 2, 4, 6, 3, 8)
        await phone.picks("Tobin attacks", "Goblin 1")
        await phone.sees("Misses Goblin 1")
        await phone.taps("Fate…")
        await phone.sees("the damage follows")
        play.dice.will_show(6, 2)
        await phone.picks("Spend it on", "+5 on Attack: 17")
        await phone.sees("Goblin 1 dies")
        await phone.taps("Dice")
        await phone.sees("Curved Blades +7")
        await phone.taps("Next")

        await phone.becomes("Morgan")
        await phone.sees("Goblin's turn")
        await phone.picks("Goblin attacks", "The whole party")
        await phone.sees("of 3 hit")
        await gm.types("effect add", name="Burning", each_turn="HP -1d4", rounds=2, character="Cinder")
        await phone.hears("Burning")
        await phone.taps("Next")
        await phone.becomes("Ben")
        await phone.sees("Burning: Cinder")
        await expect(phone.messages).not_to_contain_text("Only you can see this")
        play.dice.will_show(10, 1, 1)
        await phone.types("cast", "Cast a spell", spell=SPELL, target="foes")
        await phone.sees("Goblin 3 dies")
        await phone.becomes("Morgan")
        await phone.types("initiative end", "end the fight")
        await phone.sees("Ended with it: Burning")
        await phone.types("ask", "call for a check", what="Search", difficulty="12")
        await phone.becomes("Ada")
        await phone.taps("Roll")
        await phone.sees("Cunning +7 · Search")
        await phone.types("sheet show", "Show a character sheet")
        await phone.taps("Fight")
        await phone.sees("Sabre (in hand)")


@pytest.mark.parametrize(
    "game_id",
    [name for name in bundled() if name not in SKIRMISHES]
    if os.environ.get("SCREENSHOTS")
    else ["percentile"],
)
async def test_a_starters_sheet_and_check(play, game_id):
    game = read_game(bundled()[game_id])
    await play.gm.types("rules set", game=game_id)
    play.plant(play.ada.id, finished(game, skills=dict.fromkeys(list(game.skill_attributes)[:3], 1)))
    what = next(iter([*game.skill_attributes, *game.attributes.names]))
    async with on_a_phone(play, game_id) as phone:
        await phone.types("sheet show", "Show a character sheet")
        await phone.sees(f"{game.words.fate} ◆")
        play.dice.will_show(45 if game.checks.under else 2)
        hard = {} if game.way.judges_alone else {"difficulty": "4" if game.checks.ladder else "6"}
        await phone.types("check", "Roll a check from", what=what, **hard)
        await phone.sees(f"Mira · {what}")
        await play.gm.types("npc add", name="Thug")
        await play.gm.types("attack", target="Thug", character="Mira", times=2)
        await phone.hears("attacks Thug")


async def test_a_sheet_a_fight_and_a_print_in_portuguese(legacy):
    play = legacy
    play.plant(play.ada.id, finished(LEGACY, skills={"Stealth": 4, "Lore": 5, "weapon: Spears": 6}))
    await play.gm.types("npc add", name="Lobo", count=2)
    await play.gm.types("gear weapon", name="Lança", skill="Lanças", harm=3, ap=3, character="Mira")
    await play.gm.types("rules set", language="pt-BR")
    play.ada.sets_discord_to("pt-BR")
    async with on_a_phone(play, "pt-BR") as phone:
        await phone.types("sheet show", "Show a character sheet")
        await phone.sees("Destino ◆")
        play.dice.will_show(10, 1)
        await play.gm.types("initiative start", character="Mira, Lobo")
        await play.gm.types("initiative next")
        await phone.hears("Vez de Mira")
        play.dice.will_show(10, 1)
        await phone.picks("Mira ataca", "Lobo 1")
        await phone.sees("de dano em Lobo 1")
        await phone.types("sheet print", "Get a sheet as a PDF")
        await expect(phone.messages.get_by_alt_text("A ficha impressa")).not_to_have_js_property(
            "naturalWidth", 0
        )
        await phone.sees("pronta para imprimir")


async def test_a_fight_on_a_map_by_taps_alone(d20):
    play, gm = d20, d20.gm
    fireball = {"save": "Reflex Save 25", "damage": "1d6 fire", "area": "20 radius", "range": "150"}
    await play.ada.types("action add", name="Fireball", **fireball)
    await gm.types("npc add", name="Goblin", count=4, hp=20)
    await gm.types("npc add", name="Troll", hp=80)
    await gm.types("map new", size="13x12")
    await gm.types("map draw", cells="A4:E4, I4:M4", what="wall")
    await gm.types("map draw", cells="A9:C12", what="water", label="Pool")
    await gm.types("map hide", cells="A1:M3")
    play.dice.will_show(20, 15, 5, 10)
    await gm.types("initiative start", character="party, Goblin")
    await gm.types("initiative join", character="Troll", hidden=True)
    for name, cell in (("Goblin", "G7"), ("Tobin", "G11"), ("Troll", "G1")):
        await gm.types("move", to=cell, character=name)
    await gm.types("initiative next")
    async with on_a_phone(play, "map") as phone:
        await phone.taps("Move")
        await phone.sees("Mira · G12")
        await phone.taps("➡\ufe0f")
        await phone.sees("Mira · H12")
        await phone.taps("✓")
        await phone.sees("Done.")
        await phone.picks("Mira does", "Fireball")
        await phone.sees("20 ft radius")
        await phone.picks("Aim it at", "Goblin 1")
        await phone.sees("Tobin is in it")
        await phone.taps("⬆\ufe0f")
        await phone.sees("Fireball · G6")
        play.dice.will_show(4, 1, 1, 1, 1)
        await phone.taps("Go ahead")
        await phone.sees("Mira uses Fireball on Goblin ×4")
        await phone.taps("Next")
        await phone.sees("Tobin's turn")

        await phone.becomes("Ben")
        await phone.taps("Move")
        await phone.sees("Tobin · G11")
        await phone.picks("Towards", "Goblin 1")
        await phone.sees("Tobin · G8")
        await phone.taps("Next")
        await phone.sees("The GM's turn")
        await expect(phone.messages).not_to_contain_text("Troll")

        await phone.becomes("Morgan")
        await phone.taps("Move")
        await phone.sees("Troll · G1")
        await phone.picks("Towards", "Tobin")
        await phone.sees("Troll's turn")
    assert [play.sheet(name).hp.current for name in ("Tobin", "Goblin 4", "Troll")] == [36, 16, 80]
