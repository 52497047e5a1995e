"""Gear, spells, effects, fights and the bestiary."""

from tests.erasing.trial import MARKER

IMPERSONAL = {
    "dice and numbers alone": """
        sheets.Weapon.dice sheets.Spell.heals fight.Order.bonus fight.Order.damage
        game.Modifier.by sheets.Action.per_level play.Share.dice
    """,
    "a name that the game gives": """
        sheets.Spell.save sheets.Save.check sheets.Uses.per sheets.Pool.rest_kind play.Roll.of
        sheets.Sheet.adjustments
    """,
    "our own words for a defence": "play.HpMove.takes",
    "a round, a character's id and a checksum": "fight.Turn.ticks",
    "the order of a fight": """
        fights.round fights.turn fights.passes fighters.total fighters.bonus fighters.acted fighters.roll_id
        fighters.pack fighters.delayed characters.fought fights.ordering fighters.hidden fighters.done
        fight.LineUp.fight fight.LineUp.fighters
    """,
    "characters' ids": "exchanges.actors shown_foes",
    "the number of an entry, and a flag": "exchanges.entry exchanges.undone",
}


async def _two_casters(play):
    """Morgan plays Pia, and Ben plays Tobin. Ada's Mira is there to be aimed at."""
    await play.gm.types("rules set", game="immortal-legacy")
    for person, name in ((play.gm, "Pia"), (play.ben, "Tobin"), (play.ada, "Mira")):
        await person.builds(name)
    for name in ("Pia", "Tobin"):
        await play.gm.types(
            "sheet set", field="power", value="Rogue Spellcasting", attribute="Intellect", character=name
        )


async def scene_of_gear_on_anothers_sheet(play, kept):
    gm, ben, skill = play.gm, play.ben, kept("So do races, skills and abilities")
    await _two_casters(play)
    await gm.types("gear weapon", name=f"{MARKER} blade", skill=f"weapon: {skill}", harm=1, ap=1, player=ben)
    await gm.types("gear armour", name=f"{MARKER} mail", bonus=1, player=ben)
    await gm.types("spell add", name=MARKER, element=f"element: {skill}", heals="1d4", ap=1, player=ben)
    await ben.types("cast", spell=MARKER)
    await play.ada.presses(await ben.types("attack", target="Mira"), "Accept")
    await ben.types("attack", target="Mira", weapon=f"{MARKER} blade")
    await ben.types("spell remove", name=MARKER)
    for name in ("blade", "mail"):
        await ben.types("gear remove", name=f"{MARKER} {name}")


async def scene_of_effects_in_anothers_rolls(play, kept):
    ben = play.ben
    await ben.rolls_up("Tobin")
    for name, modifies, ends in (
        (MARKER, "all -1", {"ends": "next-roll"}),
        (f"{MARKER}'s long and lingering curse", "all -1d4", {}),
    ):
        await play.gm.types("effect add", name=name, modifies=modifies, player=ben, **ends)
        await ben.types("check", what="Brawn")
    await ben.types("effect remove", name=name)


async def scene_of_a_spell_that_another_casts(play, kept):
    gm, ben = play.gm, play.ben
    await _two_casters(play)
    await gm.types("spell add", name=MARKER, element="Ice", effect="all -1", ap=1, player=ben)
    await play.ada.presses(await ben.types("cast", spell=MARKER, target="Mira"), "Accept")
    await play.ada.types("effect remove", name=MARKER)
    assert "Accept" in (await ben.types("cast", spell=MARKER, target="Mira")).buttons
    await ben.types("spell remove", name=MARKER)


async def scene_of_their_own_spell_in_anothers_hands(play, kept):
    await _two_casters(play)
    await play.gm.types("spell add", name=MARKER, element="Ice", effect="all -1", ap=1)
    other_gm = play.newcomer("Noor", roles=[play.guild.roles["GM"]])
    await other_gm.types("cast", spell=MARKER, target="Mira", character="Pia")
    await play.ada.types("effect remove", name=MARKER)
    await other_gm.types(
        "pool spend", pool="MP", amount=play.sheet("Pia").pools["MP"].current, character="Pia"
    )
    assert (await other_gm.types("cast", spell=MARKER, character="Pia", fuel=True)).buttons


async def scene_of_an_attack_that_waits_for_them(play, kept):
    await play.gm.rolls_up("Pia")
    await play.ben.rolls_up("Tobin")
    assert "Accept" in (await play.ben.types("attack", target="Pia")).buttons


async def scene_of_foes(play, kept):
    gm, foe = play.gm, kept("The server's rules, game files, NPCs, bestiary and fights")
    await gm.rolls_up("Pia")
    await gm.types("sheet edit", field="notes", value=MARKER)
    await gm.types("item add", name=kept("A copy of your character that a GM has put in the bestiary"))
    await gm.types("bestiary save", character="Pia")
    await gm.types("npc add", name=foe)
    await gm.types("bestiary save", character=foe)
    await gm.types("bestiary save", character="Pia", name=foe)
    await gm.types("bestiary remove", name="Pia")
    await gm.types("effect add", name=MARKER, each_turn="HP -1")
    await gm.types("initiative start", character=f"Pia, {foe}")
    for _ in range(2):
        await gm.types("initiative next")


async def _two_heroes(play):
    await play.gm.types("rules set", game="d20")
    await play.ben.builds("Tobin")
    await play.ada.builds("Mira")


async def scene_of_actions_on_anothers_sheet(play, kept):
    gm, ben, ada = play.gm, play.ben, play.ada
    counter, kind = f"{MARKER} dice", kept("types of damage")
    await _two_heroes(play)
    await gm.types("pool add", name=counter, maximum=9, character="party")
    await gm.types("gear weapon", name="Sabre", hit=counter, damage=f"1d4 + {counter} {kind}", player=ben)
    for name, options in {
        f"{MARKER} bolt": {
            "save": f"Will Save {counter}",
            "damage": f"1d2 {kind} + 1 {counter}",
            "saved": counter,
        },
        f"{MARKER} jab": {"hit": counter, "cost": counter, "uses": "9/day", "text": f"By {MARKER}!"},
        "Salve": {"heals": counter, "effect": f"{MARKER}'s balm: resist {kind}", "concentration": True},
        "Both": {"steps": f"{MARKER} bolt, {MARKER} jab"},
    }.items():
        await gm.types("action add", name=name, player=ben, **options)
    await ben.types("use", action="Salve", target="Mira")
    await ada.presses(await ben.types("use", action="Both", target="Mira"), "Accept")
    await ada.presses(await ben.types("use", action=f"{MARKER} jab", target="Mira"), "Accept")
    assert "Accept" in (await ben.types("use", action=f"{MARKER} bolt", target="Mira")).buttons
    await ada.types("pool spend", pool=counter, dice="1d2")
    await gm.types("ask", what="Lore", difficulty=9, damage=f"1 {counter}", saved=counter)
    await ben.types("effect remove", name="Salve")
    for name in ("Both", "Salve", f"{MARKER} bolt", f"{MARKER} jab"):
        await ben.types("action remove", name=name)
    await ben.types("gear remove", name="Sabre")
    await gm.types("pool remove", name=counter, character="party")


async def scene_of_concentration_and_edges(play, kept):
    gm, ben = play.gm, play.ben
    await _two_heroes(play)
    await gm.types("action add", name=MARKER, effect="checks advantage", concentration=True, player=ben)
    await gm.types("effect add", name=f"{MARKER} hex", modifies="Lore fails", player=ben)
    await ben.types("use", action=MARKER, target="party")
    for person in (ben, play.ada):
        await person.types("check", what="Lore")
    play.dice.will_show(1)
    await ben.presses(await play.ada.types("attack", target="Tobin"), "Accept")
    play.dice.will_show(1)
    await ben.types("hp damage", amount="1")
    await ben.types("action remove", name=MARKER)
    await ben.types("effect remove", name=f"{MARKER} hex")


async def scene_of_a_spell_with_elements_of_ones_own(play, kept):
    await _two_casters(play)
    own = kept("So do races, skills and abilities")
    await play.gm.types("sheet set", field=f"element: {own}", value="1", player=play.ben)
    await play.gm.types("spell add", name="Mist", element=f"Ice, {own}", player=play.ben)
