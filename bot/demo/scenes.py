"""What the demo plays. The dice are real, so no step may depend on how they fall."""

from typing import Any

from bot.demo.stage import Stage, text_of
from bot.language import joined, tr


async def _deep_and_dark(stage: Stage) -> None:
    ada, ben = stage.ada, stage.ben
    await stage.types(ada, "roll-stats", name="Mira")
    await stage.types(ada, "sheet show")
    await stage.types(ben, "build new", name="Tobin", method="array")
    await stage.types(ben, "build assign", scores="agility 16, savvy 14")
    await stage.types(ben, "build finish")
    await stage.types(ada, "check", what="Brawn", difficulty=12)
    await stage.types(ada, "fate spend reroll")
    await stage.types(ada, "hp damage", amount="2d6", reason=tr("falling rocks"))
    await _reward_and_restart(stage, "Brawn", "Agility")
    await _fight(stage, {"dice": "1d8"}, {"hp": 20})
    await _second_table(stage, "immortal-legacy")


async def _immortal_legacy(stage: Stage) -> None:
    ada, ben = stage.ada, stage.ben
    await stage.types(stage.gm, "rules set", game="immortal-legacy")
    await stage.types(ada, "build new", name="Mira", race="Firna")
    await stage.types(ada, "sheet edit", field="Concept", value=tr("A hedge witch who reads rivers"))
    await stage.types(ada, "build assign", scores="3 5 4 8 6 6 4 4 4 5 5 6")
    await stage.types(
        ada,
        "build skills",
        ranks=tr("stealth 4, lore 5, reaction 4, water 6, daggers 4, occupation: sailor 2"),
    )
    await stage.types(ada, "build add", kind="power", name="Rogue Spellcasting", attribute="Intellect")
    await stage.types(ada, "build add", kind="fault", name="Phobia")
    await stage.presses(ada, await stage.types(ada, "build finish"), tr("Finish anyway"))
    await stage.types(ben, "build new", name="Tobin", race="Kulgeri")
    await stage.types(ben, "build assign", scores="8 6 7 3 4 6 4 5 3 6 4 4")
    await stage.types(ben, "build skills", ranks="spears 8, guard 6, might 6, dodge 5")
    await stage.presses(ben, await stage.types(ben, "build finish"), tr("Finish anyway"))
    await stage.types(ada, "check", what="Casting", **{"with": "Water"}, difficulty=20)
    await stage.types(ada, "fate spend reroll")
    await stage.types(ada, "pool spend", pool="MP", amount=4)
    await stage.types(ada, "hp damage", amount="2d6", reason=tr("falling rocks"))
    await _reward_and_restart(stage, "Intellect", "Might")
    await _fight(stage, {"skill": "Spears", "harm": 3, "ap": 4}, {"size": -1})
    await _second_table(stage, "deep-and-dark")


async def _fifth_edition(stage: Stage) -> None:
    ada, ben, gm = stage.ada, stage.ben, stage.gm
    await stage.types(gm, "rules set", game="5e")
    for player, name, calling in ((ada, "Mira", "Wizard"), (ben, "Tobin", "Fighter")):
        editor = await stage.types(player, "build new", name=name, level=5, **{"class": calling})
        await stage.presses(player, await stage.presses(player, editor, tr("Choose for me")), tr("Finish"))
    await stage.types(ada, "sheet show")
    await stage.types(ada, "lookup", name="Fireball")
    await stage.types(gm, "npc add", name="Goblin", count=6)
    await stage.types(gm, "npc add", name="Owlbear")
    await _lay_out_map(stage)
    await stage.types(gm, "initiative start", character="party, Goblin, Owlbear")
    await stage.types(gm, "move", to="F3", character="Goblin")
    await stage.types(gm, "move", to="H9", character="Owlbear")
    await stage.types(ada, "cast", spell="Fireball", target="F3")
    await stage.types(ben, "move", to="Owlbear")
    await stage.types(ben, "attack", target="Owlbear")
    await stage.types(gm, "initiative next")
    await _second_table(stage, "deep-and-dark")


async def _reward_and_restart(stage: Stage, bought: str, checked: str) -> None:
    picker = await stage.types(stage.gm, "expoints award", amount=6, reason=tr("out of the mine alive"))
    await stage.presses(stage.gm, picker, tr("Whole party"))
    await stage.types(stage.ada, "expoints spend", kind="attribute", name=bought)
    check = await stage.types(stage.ben, "check", what=checked)
    await stage.restart()
    await stage.presses(stage.ben, check, joined("", ["+5 · 1 ", tr("Fate")]))
    await stage.types(stage.ada, "sheet show")


async def _fight(stage: Stage, spear: dict[str, Any], wolf: dict[str, Any]) -> None:
    """One round on a map, in which whoever is up goes to the nearest enemy and attacks."""
    gm, wolves = stage.gm, tr("Wolf")
    await stage.types(stage.ben, "gear weapon", name=tr("Spear"), **spear)
    await stage.types(gm, "npc add", name=wolves, count=2, **wolf)
    await _lay_out_map(stage)
    tracker = await stage.types(gm, "initiative start", character=joined(", ", ["party", wolves]))
    turns = {
        stage.worded(tr("{name}'s turn", name=name)): player
        for name, player in (("Mira", stage.ada), ("Tobin", stage.ben))
    }
    second_round, actor = stage.worded(tr("Round {round}", round=2)), gm
    while second_round not in text_of(tracker := await stage.presses(actor, tracker, tr("Next"))):
        actor = next((player for turn, player in turns.items() if turn in text_of(tracker)), gm)
        await stage.picks_the_first(actor, await stage.presses(actor, tracker, tr("Move")))
        await stage.picks_the_first(actor, tracker)


async def _lay_out_map(stage: Stage) -> None:
    await stage.types(stage.gm, "map new", size="12x10")
    await stage.types(stage.gm, "map draw", cells="I1:I2, I4:L4", what="wall")
    await stage.types(stage.gm, "map draw", cells="A6:C8, A9:B10", what="water")
    await stage.types(stage.gm, "map hide", cells="J1:L3")


async def _second_table(stage: Stage, game: str) -> None:
    """Ben runs the other game in another channel, where the GM of the first is a player."""
    morgan, ben = stage.gm, stage.ben
    await stage.open_table("thursday")
    await stage.types(morgan, "campaign new", name=tr("Thursday"), game=game)
    await stage.types(morgan, "campaign gm", player=ben)
    await stage.types(morgan, "campaign gm", player=morgan, remove=True)
    roll_call = await stage.types(ben, "session start", title=tr("The salt road"))
    await stage.types(morgan, "build new", name="Oriel")
    await stage.presses(morgan, roll_call, tr("I'm here"))
    await stage.types(ben, "item split", name=tr("Silver"), quantity=30)
    await stage.types(morgan, "session note", text=tr("The ferryman owes us a favour"))
    await stage.types(ben, "session end", expoints=4)


SCENES = {"deep-and-dark": _deep_and_dark, "immortal-legacy": _immortal_legacy, "5e": _fifth_edition}
