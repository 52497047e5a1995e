"""What the demo plays. The dice are real, so no step may depend on how they fall."""

from bot.demo.stage import Stage, text_of


async def _deep_and_dark(stage: Stage) -> None:
    ada, ben = stage.ada, stage.ben
    await stage.types(ada, "roll-stats", name="Mira")
    await stage.types(ada, "sheet show")
    await stage.types(ben, "build new", name="Tobin", method="array")
    await stage.types(ben, "build assign", scores="agility 16, savvy 14")
    await stage.types(ben, "build finish")
    await stage.types(ada, "check", what="Brawn", difficulty=12)
    await stage.types(ada, "fate spend reroll")
    await stage.types(ada, "hp damage", amount="2d6", reason="falling rocks")
    await _reward_and_restart(stage, "Brawn", "Agility")
    await _fight(stage, {"hp": 12}, {"what": "Precision"})
    await _second_table(stage, "immortal-legacy")


async def _immortal_legacy(stage: Stage) -> None:
    ada, ben = stage.ada, stage.ben
    await stage.types(stage.gm, "rules set", game="immortal-legacy")
    await stage.types(ada, "build new", name="Mira", race="Firna")
    await stage.types(ada, "sheet edit", field="Concept", value="A hedge witch who reads rivers")
    await stage.types(ada, "build assign", scores="3 5 4 8 6 6 4 4 4 5 5 6")
    await stage.types(
        ada, "build skills", ranks="stealth 4, lore 5, reaction 4, water 6, daggers 4, occupation: sailor 2"
    )
    await stage.types(ada, "build add", kind="power", name="Rogue Spellcasting", attribute="Intellect")
    await stage.types(ada, "build add", kind="fault", name="Phobia")
    await stage.presses(ada, await stage.types(ada, "build finish"), "Finish anyway")
    await stage.types(ben, "build new", name="Tobin", race="Kulgeri")
    await stage.types(ben, "build assign", scores="8 6 7 3 4 6 4 5 3 6 4 4")
    await stage.types(ben, "build skills", ranks="spears 8, guard 6, might 6, dodge 5")
    await stage.presses(ben, await stage.types(ben, "build finish"), "Finish anyway")
    await stage.types(ada, "check", what="Casting", **{"with": "Water"}, difficulty=20)
    await stage.types(ada, "fate spend reroll")
    await stage.types(ada, "pool spend", pool="MP", amount=4)
    await stage.types(ada, "hp damage", amount="2d6", reason="falling rocks")
    await _reward_and_restart(stage, "Intellect", "Might")
    await _fight(stage, {"size": -1}, {"what": "Attack", "with": "Spears"})
    await _second_table(stage, "deep-and-dark")


async def _reward_and_restart(stage: Stage, bought: str, checked: str) -> None:
    picker = await stage.types(stage.gm, "expoints award", amount=6, reason="out of the mine alive")
    await stage.presses(stage.gm, picker, "Whole party")
    await stage.types(stage.ada, "expoints spend", kind="attribute", name=bought)
    check = await stage.types(stage.ben, "check", what=checked)
    await stage.restart()
    await stage.presses(stage.ben, check, "+5 · 1 Fate")
    await stage.types(stage.ada, "sheet show")


async def _fight(stage: Stage, wolf: dict[str, int], attack: dict[str, str]) -> None:
    gm = stage.gm
    await stage.types(gm, "npc add", name="Wolf", count=2, **wolf)
    tracker = await stage.types(gm, "initiative start")
    await stage.presses(stage.ada, tracker, "Join")
    await stage.types(stage.ben, "initiative join")
    tracker = await stage.types(gm, "initiative join", character="Wolf")
    turns = {
        "Mira": (stage.ada, "roll", {"dice": "1d6+1 thrown stone"}),
        "Tobin": (stage.ben, "check", attack),
        "Wolf 1": (gm, "hp damage", {"amount": "1d6", "character": "Tobin", "reason": "bitten"}),
        "Wolf 2": (gm, "check", {"what": "Agility", "character": "Wolf 2"}),
    }
    actor = gm
    for _ in turns:
        tracker = await stage.presses(actor, tracker, "Next")
        name = next(name for name in turns if f"{name}'s turn" in text_of(tracker))
        actor, command, options = turns[name]
        await stage.types(actor, command, **options)
        if name == "Tobin":
            await stage.types(actor, "hp damage", amount="1d8", character="Wolf 1")
    await stage.presses(actor, tracker, "Next")


async def _second_table(stage: Stage, game: str) -> None:
    """Ben runs the other game in another channel, where the GM of the first is a player."""
    morgan, ben = stage.gm, stage.ben
    await stage.open_table("thursday")
    await stage.types(morgan, "campaign new", name="Thursday", game=game)
    await stage.types(morgan, "campaign gm", player=ben)
    await stage.types(morgan, "campaign gm", player=morgan, remove=True)
    roll_call = await stage.types(ben, "session start", title="The salt road")
    await stage.types(morgan, "build new", name="Oriel")
    await stage.presses(morgan, roll_call, "I'm here")
    await stage.types(ben, "item split", name="Silver", quantity=30)
    await stage.types(morgan, "session note", text="The ferryman owes us a favour")
    await stage.types(ben, "session end", expoints=4)


SCENES = {"deep-and-dark": _deep_and_dark, "immortal-legacy": _immortal_legacy}
