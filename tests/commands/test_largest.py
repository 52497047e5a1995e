"""A campaign with everything at its limit. The playtest holds each reply to Discord's limits.

It is played in the made-up languages, whose messages are a third longer than the English."""

import pytest

from bot.rules import limits
from bot.rules.fight import deeds, gear, spells
from bot.rules.sheets.validity import check_sheet
from tests.commands.playtest import Seen
from tests.sheets import D20, LEGACY, at_every_limit, having, hero_of

PARTY = 50
# One doubles in length when it is escaped, and the other in Discord's count.
LETTERS = pytest.mark.parametrize("letter", ["*", "𐍈"])


@pytest.fixture(autouse=True)
def _in_longer_words(made_up):
    made_up.allow("Hero")


def long(start, letter, length=limits.NAME):
    return f"{start}".ljust(length, letter)


def armed(letter):
    sheet = at_every_limit(LEGACY, letter)
    sheet = sheet.but(abilities={}, skills={"Dodge": 100, "element: Fire": 100, "weapon: Bows": 100})
    sheet = having(sheet, "Rogue Spellcasting", attribute="Intellect")
    for number in range(limits.WEAPONS // 2):
        wish = gear.WeaponOptions(skill="Bows", harm=limits.GEAR, ap=0, bonus=limits.GEAR, ranged=True)
        sheet = gear.with_weapon(LEGACY, sheet, long(f"W{number}", letter), wish)
        sheet = gear.with_armour(LEGACY, sheet, long(f"A{number}", letter), limits.GEAR)
    for number in range(limits.SPELLS):
        wish = spells.SpellOptions("Fire", save="Dodge", harm=1, effect="all -1", rounds=99, ap=0)
        sheet = spells.with_spell(LEGACY, sheet, long(f"S{number}", letter), wish)
    return check_sheet(LEGACY, sheet)


async def looks_through(person, seen: Seen):
    """Turns to the next page, and opens what only shows more."""
    for label in {"More", "Dice", "Details", "Fate…", "GM: results"} & set(seen.buttons):
        await person.presses(seen, label)
    return seen


async def crowd(play, letter):
    sheet = armed(letter)
    await play.gm.types("rules set", game=LEGACY.id)
    play.plant(play.ada.id, sheet.but(name=long("Hero", letter)))
    for number in range(1, PARTY):
        play.plant(10**18 + number, sheet.but(name=long(f"P{number}", letter), spells={}, items={}, story={}))


@LETTERS
async def test_a_fight(play, letter):
    gm, ada, foe = play.gm, play.ada, long("Foe", letter, limits.NAME - 3)
    await crowd(play, letter)
    await gm.types("npc add", name=foe, count=limits.TARGETS, hp=limits.AMOUNT, stats="Dodge 100, Bows 100")
    await gm.types("gear weapon", name=long("Bow", letter), skill="Bows", harm=1, ap=0, character=foe)
    await gm.types("gear armour", name=long("Mail", letter), bonus=limits.GEAR, character=foe)
    modifies = ", ".join(f"{name} +999" for name in LEGACY.attributes.names[: limits.MODIFIERS])
    for number in range(limits.EFFECTS - 1):
        name = long(f"E{number}", letter)
        await gm.types(
            "effect add", name=name, modifies=modifies, each_turn="HP +1d6", rounds=1, character="party"
        )
    for number in range(limits.COUNTERS):
        await ada.types("pool add", name=long(f"C{number}", letter), maximum=limits.AMOUNT)
    await gm.types("initiative start", character="party")
    await gm.types("initiative join", character=foe)
    for person, command, options in [
        (ada, "effect list", {}),
        (ada, "sheet show", {}),
        (ada, "attack", {"target": "foes", "times": limits.ATTACKS // limits.TARGETS}),
        (gm, "attack", {"target": "party", "character": foe}),
        (ada, "cast", {"spell": long("S1", letter), "target": "foes"}),
        (gm, "effect list", {"character": "foes"}),
        (gm, "hp temp", {"amount": limits.AMOUNT, "character": "party"}),
        (gm, "initiative show", {"private": True}),
        (gm, "initiative next", {}),
        (gm, "initiative delay", {}),
        (gm, "initiative back", {}),
        (gm, "initiative set", {"total": 9_999, "character": foe}),
        (gm, "ask", {"what": "Dodge", "difficulty": 999}),
        (ada, "gear wield", {"name": long("W1", letter)}),
        (ada, "gear remove", {"name": long("W1", letter)}),
        (ada, "spell remove", {"name": long("S1", letter)}),
        (ada, "pool remove", {"name": long("C1", letter)}),
        (gm, "effect remove", {"name": long("E1", letter), "character": "party"}),
        (gm, "undo", {}),
        (ada, "luck", {}),
        (gm, "initiative end", {}),
    ]:
        seen = await looks_through(person, await person.types(command, **options))
        if "GM: roll for the rest" in seen.buttons:
            await gm.presses(seen, "GM: roll for the rest")
    assert len(play.sheet(long("Hero", letter)).weapons) == limits.WEAPONS // 2 - 1


def full_of_actions(letter):
    """Each sort of action, with as much in each part as it can hold."""
    types = D20.damage_types[: limits.DAMAGE_PARTS]
    damage = " + ".join(f"5d100 + Strength {kind}" for kind in types)
    effect = f"{long('Curse', letter)}: attacks -1d4, saves disadvantage, vulnerable fire, HP -1d4"
    shared = {"effect": effect, "rounds": 99, "text": letter * limits.TEXT, "uses": "99/day"}
    sorts = {
        "Blast": {"save": "Reflex Save 15", "damage": damage, "saved": "half", "concentration": True},
        "Sting": {"hit": "+99", "save": "Will Save 99", "damage": damage, "per_level": "1d6"},
        "Balm": {"heals": "9d100", "per_level": "1d6"},
    }
    sheet = hero_of(D20, "Hero", earned=1000)
    for sort, options in sorts.items():
        sheet = deeds.with_action(D20, sheet, long(sort, letter), deeds.ActionOptions(**options, **shared))
    steps = deeds.ActionOptions(steps=f"{long('Sting', letter)} x{limits.STEPS}")
    sheet = deeds.with_action(D20, sheet, long("Flurry", letter), steps)
    for number in range(limits.ACTIONS - len(sheet.actions)):
        sheet = deeds.with_action(D20, sheet, long(number, letter), deeds.ActionOptions(damage=damage))
    return check_sheet(D20, sheet)


@LETTERS
@pytest.mark.parametrize("order", ["each", "sides"])
async def test_actions(play, made_up, letter, order):
    made_up.allow("Blast Balm Flurry Curse")
    gm, ada, foe, sheet = play.gm, play.ada, long("Foe", letter, limits.NAME - 3), full_of_actions(letter)
    blast, sting, balm, flurry = (long(each, letter) for each in ("Blast", "Sting", "Balm", "Flurry"))
    await gm.types("rules set", game=D20.id)
    play.plant(ada.id, sheet.but(name=long("Hero", letter)))
    for number in range(1, PARTY):
        play.plant(10**18 + number, sheet.but(name=long(f"P{number}", letter), actions={}))
    await gm.types("npc add", name=foe, count=limits.TARGETS, hp=limits.AMOUNT)
    await gm.types("action add", name=sting, hit="+99", damage="1 fire + 1 cold", character=foe)
    await gm.types("initiative start", character="party", order=order)
    await gm.types("initiative join", character=foe)
    await gm.types("initiative set", total=9_999, character=long("Hero", letter))
    tracker = await gm.types("initiative next")
    picker = await ada.presses(tracker, "Actions…") if "Actions…" in tracker.buttons else tracker
    menu = next(each for each in picker.menus if each["options"][0]["label"].startswith("Blast"))
    assert (await ada.picks(picker, menu["placeholder"], "Blast")).menus
    for person, command, options in [
        (ada, "action list", {}),
        (ada, "action add", {"name": blast, "rounds": 98}),
        (ada, "lookup", {"name": sting}),
        (ada, "sheet show", {}),
        (ada, "use", {"action": blast, "target": "foes"}),
        (ada, "use", {"action": sting, "target": "foes", "level": 2}),
        (ada, "use", {"action": flurry, "target": "foes"}),
        (gm, "use", {"action": balm, "target": "party", "player": ada}),
        (gm, "use", {"action": sting, "target": "party", "character": foe}),
        (gm, "check", {"what": "Athletics", "against": "foes", "player": ada}),
        (gm, "initiative next", {}),
        (gm, "initiative next", {}),
        (gm, "initiative show", {"private": True}),
        (gm, "ask", {"what": "Will Save", "difficulty": 99, "damage": "1 fire + 1 cold", "saved": "half"}),
        (gm, "undo", {}),
        (gm, "initiative end", {}),
        (gm, "rest", {"character": "party", "dice": 2}),
    ]:
        seen = await looks_through(person, await person.types(command, **options))
        if "GM: roll for the rest" in seen.buttons:
            await gm.presses(seen, "GM: roll for the rest")
    assert play.sheet(long("Hero", letter)).used == {blast: 1, sting: 11, balm: 1}


@LETTERS
async def test_an_evening(play, letter):
    gm, ada, hero = play.gm, play.ada, long("Hero", letter)
    await crowd(play, letter)
    await gm.types("session start", title=long("Title", letter))
    await gm.presses(await gm.types("ask", what="Dodge"), "GM: roll for the rest")
    await ada.types("check", what="Dodge")
    for number in range(limits.SESSION_NOTES):
        await ada.types("session note", text=long(number, letter, limits.NOTE))
    await ada.types("item give", name=long("000", letter), to=long("P1", letter), quantity=limits.AMOUNT)
    await gm.types("item split", name=long("000", letter), quantity=limits.AMOUNT)
    await gm.types("hp damage", amount=str(limits.AMOUNT), character="party", reason=letter * limits.REASON)
    await looks_through(gm, await gm.types("session end"))
    assert "More" in (await looks_through(ada, await ada.types("session show"))).buttons
    await gm.types("sheet retire", character=hero)


@LETTERS
async def test_a_club(play, letter):
    gm = play.gm
    await crowd(play, letter)
    await gm.types("rules set", approval=True)
    for number in range(1, limits.CAMPAIGNS):
        await gm.at(await play.channel(f"table-{number}")).types("campaign new", name=long(number, letter))
    name = long(1, letter)
    for number in range(limits.PLACES - 1):
        await gm.types("campaign place", campaign=name, place=await play.channel(f"room-{number}"))
    for number in range(limits.GMS - 1):
        await gm.types("campaign gm", campaign=name, player=play.newcomer(f"gm{number}"))
    for number in range(PARTY):
        waiting = at_every_limit(LEGACY, letter).but(name=long(f"N{number}", letter), approved=False)
        play.plant(2 * 10**18 + number, waiting.but(abilities={}, items={}))
    await gm.types("npc add", name=long("Foe", letter))
    for number in range(40):
        await gm.types("bestiary save", character=long("Foe", letter), name=long(f"B{number}", letter))
    for command, options in [
        ("sheet move", {"campaign": name, "player": play.ada}),
        ("campaign show", {"campaign": name}),
        ("campaign show", {}),
        ("campaign list", {}),
        ("party pending", {}),
        ("bestiary list", {}),
        ("bestiary export", {}),
        ("campaign rename", {"campaign": name, "name": long("New", letter)}),
        ("campaign archive", {"campaign": long("New", letter)}),
    ]:
        await looks_through(gm, await gm.types(command, **options))
    assert "Main" in await gm.is_offered("campaign show", "campaign")
