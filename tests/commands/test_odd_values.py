"""Gives odd values to every option of every command, to its suggestions, and to every input of every form.
Each must be answered within Discord's limits, and none with an incident.

The commands come from the registered tree. To be sure that an odd value is really read, the same command is
first tried with a usual one, and has to work. A new option that needs more than `USUAL` gets a line in
`SCENES` or `OPTION_SCENES`."""

import logging
import re
from itertools import cycle

import pytest

from bot.rules.game.game_file import bundled
from bot.rules.sheets.sheet_file import write_sheet
from tests import stat_blocks
from tests.commands.test_every_door import (
    ATTACHMENT,
    COMMAND,
    INTEGER,
    STRING,
    SUBMIT,
    Siege,
    as_sent,
    every_command,
    forged,
    payload_of,
    sent_with,
)
from tests.discord_limits import walk
from tests.outside_sheets import beyond_file
from tests.pictures import picture
from tests.sheets import DEEP, classed, finished

LARGEST = 2**53 - 1
TEXTS = ["", " ", "\u200b", "s", "es", "0", "-1", str(LARGEST), "9" * 6000, "*🎲 " * 2000]
ODD = {
    STRING: TEXTS,
    INTEGER: [0, -1, 1_000_000, LARGEST, -LARGEST],
    ATTACHMENT: [("odd", text.encode()) for text in TEXTS],
}

# A value that works, by the option's name. Any other number is 1, and any other text is a new name.
USUAL = {
    "character": "Mira", "what": "Agility", "dice": "1d6", "amount": 1, "pool": "MP", "race": "Firna",
    "to": "Tobin", "target": "Rat", "spell": "Spark", "element": "Fire", "weapon": "Bow", "bonus": 1,
    "damage": "1", "attribute": "Intellect", "game": "d20", "campaign": "Next door", "stat": "Agility",
    "save": "Dodge", "heals": "1", "modifies": "Lore +1", "effect": "Lore +1", "each-turn": "HP -1",
    "skill": "Bows", "stats": "Muscle 6", "from": "Rat", "for": "Attack", "successor": "Draft",
    "action": "Ray", "hit": "+1", "saved": "half", "uses": "3/day", "per-level": "1", "steps": "Bow x2",
    "against": "Rat", "versus": "Agility", "area": "15 cone", "range": "30", "cells": "A1",
    "timezone": "Berlin",
}  # fmt: skip
DRAFT, ROLLED = {"character": "Draft"}, {"character": "Rolled"}
CASTER = {"kind": "power", "name": "Rogue Spellcasting"}
# What a command needs besides, or in place of, the usual values.
SCENES = {
    "action add": {"text": "Odd."},
    "action remove": {"name": "Ray"},
    "lookup": {"name": "Ray"},
    "clock add": {"size": 4},
    "map new": {"size": "6x4"},
    "map clear": {"name": "Yard"},
    "move": {"to": "B2"},
    **{command: {"name": "Doom"} for command in ("clock tick", "clock remove")},
    "journal add": {"text": "Odd."},
    **{command: {"title": "Inn"} for command in ("journal show", "journal remove")},
    "table add": {"entries": "Rain; Sun"},
    "table import": {"file": ("x.txt", b"Rain\nSun")},
    **{command: {"name": "Road"} for command in ("table roll", "table remove")},
    "table shuffle": {"name": "Playing cards"},
    "pool spend": {"amount": 1},
    "use": {"target": "Rat"},
    "bestiary import": {"file": ("x.csv", b"name\nBat")},
    "bestiary remove": {"name": "Rat"},
    "bestiary save": {"character": "Rat", "name": "Other"},
    "build add": {**DRAFT, "kind": "trump", "name": "Unlisted", "cost": 1},
    "build assign": {**DRAFT, "scores": "Agility 2"},
    "build equalize": {**ROLLED, "pair": "Brawn"},
    "build finish": DRAFT,
    "build new": {"race": "Firna"},
    "build race": DRAFT,
    "build remove": {**DRAFT, "name": "Medic"},
    "build skills": {**DRAFT, "ranks": "Lore 1"},
    "campaign gm": {"campaign": "Next door"},
    "campaign new": {"in": "spare"},
    "campaign place": {"in": "spare"},
    "campaign rename": {"campaign": "Next door"},
    "campaign reopen": {"name": "Shut"},
    "cast": {"target": "Rat"},
    "effect add": {"modifies": "Lore +1"},
    "effect remove": {"name": "Blessed"},
    "expoints spend": {"kind": "trump", "name": "Unlisted", "cost": 1},
    "fate spend bonus": {"when": "after"},
    "gear remove": {"name": "Bow"},
    "gear weapon": {"skill": "Bows", "harm": 1, "ap": 1},
    "gear wield": {"name": "Bow"},
    "hp set": {"current": 1},
    "initiative join": {"character": "Tobin"},
    "item give": {"name": "Rope"},
    "item remove": {"name": "Rope"},
    "item split": {"name": "Gold", "quantity": 10},
    "macro delete": {"name": "shot"},
    "npc remove": {"character": "Rat"},
    "pool remove": {"name": "Arrows"},
    "rules import": {"file": ("x.toml", bundled()["d20"].encode())},
    "say": {"text": "Odd."},
    "session plan": {"when": "in 3 hours"},
    "sheet edit": {"field": "Notes", "value": "Tall"},
    "sheet import": {"file": ("x.json", write_sheet(finished(DEEP)))},
    "sheet move": DRAFT,
    "sheet restore": {"character": "Gone"},
    "sheet set": {"field": "Agility", "value": "3"},
    "spell add": {"element": "Fire", "save": "Dodge", "harm": 1},
    "gear armour": {"bonus": 1},
    "sheet level": {"character": "Adventurer"},
    "spell remove": {"name": "Spark"},
}
# The same for one option, in each of the ways in which it is read.
OPTION_SCENES = {
    ("action add", "attacks"): [{"attacks": "2", "damage": "1"}],
    ("build new", "class"): [{"in": "fifth", "race": None}],
    ("build new", "level"): [{"in": "fifth", "race": None}],
    ("spell add", "level"): [{"character": "Adventurer", "element": None, "save": None, "harm": None}],
    ("action add", "cost"): [{"cost": "Arrows 1"}],
    ("action add", "per-level"): [{"damage": "1"}],
    ("action add", "rounds"): [{"effect": "Lore +1"}],
    ("action add", "save"): [{"save": "Dodge 12"}],
    ("action add", "saved"): [{"save": "Dodge 12", "damage": "1"}],
    ("ask", "damage"): [{"difficulty": 12}],
    ("ask", "saved"): [{"difficulty": 12, "damage": "1"}],
    ("journal add", "picture"): [{"picture": ("x.png", picture())}],
    ("map new", "file"): [{"file": ("x.png", picture())}],
    ("use", "target"): [{}, {"action": "Blast", "target": "A1"}],
    ("item split", "from"): [{"from": "Mira", "name": "Rope", "quantity": None}],
    ("check", "versus"): [{"against": "Rat"}],
    ("effect add", "save"): [{"save": "Dodge 12"}],
    ("gear weapon", "damage"): [{"harm": None}],
    ("pool add", "kind"): [{"character": "Knight", "kind": "short"}],
    ("pool spend", "dice"): [{"amount": None}],
    ("rest", "dice"): [{"character": "Knight", "dice": 1}],
    ("rest", "kind"): [{"character": "Knight", "kind": "short"}],
    ("build add", "amount"): [{"name": "Tempered"}],
    ("build add", "attribute"): [{**CASTER, "cost": None}],
    ("check", "with"): [{"what": "Attack", "with": "Bows"}],
    ("expoints spend", "attribute"): [{**CASTER, "character": "Tobin", "cost": None}],
    ("expoints spend", "amount"): [{"name": "Tempered"}],
    ("fate spend bonus", "for"): [{"when": "before"}],
    ("fate spend reroll", "attribute"): [{**ROLLED, "attribute": "Brawn"}],
    ("gear weapon", "dice"): [{**ROLLED, "skill": None, "harm": None, "ap": None}],
    ("roll-stats", "name"): [{"in": "next_door"}],
    ("rules set", "methods"): [{"game": "deep-and-dark", "methods": "array"}],
    ("rules set", "point-budget"): [{"point-budget": 50}],
    ("rules set", "roll-order"): [{"game": "deep-and-dark", "roll-order": " ".join(DEEP.attributes.names)}],
    ("rules set", "turn-hours"): [{"pace": "slow"}],
    ("say", "as"): [{"character": None}],
    ("session start", "title"): [{"in": "next_door"}],
    ("initiative start", "character"): [{"in": "next_door", "character": "Nell"}],
    ("sheet edit", "value"): [
        {},
        {"field": "Name"},
        {"field": "Portrait", "value": "https://a.example/b.png"},
    ],
    ("sheet set", "attribute"): [{"field": "power", "value": CASTER["name"], "character": "Tobin"}],
    ("sheet set", "value"): [
        {},
        {"field": "Lore"},
        {"field": "Fate"},
        {"field": "Size"},
        {"field": "Expoints earned"},
        {"field": "Race", "value": "Firna"},
        {"field": "trump", "value": "Medic"},
        {"field": "Notice", "character": "Sleuth"},
        {"field": "Level", "character": "Knight"},
    ],
    ("spell add", "heals"): [{"save": None, "harm": None}],
    ("spell add", "rounds"): [{"effect": "Lore +1"}],
    ("undo", "entry"): [{"entry": "latest"}],
}


class Walk:
    """Tries things on one table, puts it back after each, and lists what went wrong."""

    def __init__(self, play, caplog):
        self.play, self.caplog, self.faults, self.tried = play, caplog, [], 0
        self.saves = Siege(play, None)
        self.start = self.saves.snapshot()

    async def attempt(self, label, deed):
        self.tried += 1
        self.caplog.clear()
        try:
            seen = await deed
        except AssertionError as broken_limit:
            self.faults.append(f"{label}: {broken_limit!s:.200}")
            return None
        errors = [record for record in self.caplog.records if record.levelno >= logging.ERROR]
        self.faults += [f"{label}: {record.exc_info or record.message!r:.200}" for record in errors]
        return seen

    async def refusal_of(self, label, deed, start=None):
        """What it was refused with; or None, with the table put back, if it was carried out."""
        seen = await self.attempt(label, deed)
        if seen and seen.message and seen.refused:
            return seen.text
        self.saves.restore(start or self.start)
        return None


@pytest.fixture
async def table(play, caplog):
    """Ada's caster Mira is up in a fight, with one of everything."""
    gm, ada, ben = play.gm, play.ada, play.ben
    play.next_door = await play.campaign("Next door", gm)
    play.fifth = await play.campaign("Fifth", gm)
    await gm.at(play.fifth).types("rules set", game="5e")
    play.plant(ada.id, classed("Wizard 1", "Adventurer"))
    play.spare = await play.channel("spare")
    await ada.at(play.next_door).builds("Nell")
    await play.campaign("Shut", gm)
    await gm.presses(await gm.types("campaign archive", campaign="Shut"), "Archive")
    await ada.rolls_up("Rolled", 16, 8, method="assign", finish=False)
    for game, name in {"percentile": "Sleuth", "d20": "Knight", "immortal-legacy": "Gone"}.items():
        await gm.types("rules set", game=game)
        await ada.builds(name)
    await ada.presses(await ada.types("sheet delete", character="Gone"), "Delete")
    await ada.types("build new", name="Draft", race="Human")
    await ada.types("build add", kind="trump", name="Medic")
    await ben.builds("Tobin")
    await ada.builds("Mira")
    await gm.types("session start")
    for person in (ada, ben):
        await gm.types("expoints award", amount=50, player=person)
    await gm.types("sheet set", field="power", value=CASTER["name"], attribute="Intellect", character="Mira")
    await ada.types("item add", name="Rope", quantity=3)
    await ada.types("gear weapon", name="Bow", skill="Bows", harm=1, ap=0)
    await ada.types("spell add", name="Spark", element="Fire", save="Dodge", harm=1, ap=0)
    await ada.types("action add", name="Ray", hit="+1", damage="1", per_level="1")
    await ada.types("hp damage", amount="1", character="Knight")
    await ada.types("effect add", name="Blessed", modifies="Lore +1")
    await ada.types("pool add", name="Arrows", maximum=3)
    await gm.types("npc add", name="Rat", hp=50)
    await gm.types("npc add", name="Wolf", count=2)
    await gm.types("bestiary save", character="Rat")
    await ada.types("journal add", title="Inn", text="Warm.")
    await gm.types("table add", name="Road", entries="Rain; Sun")
    await gm.types("clock add", name="Doom", size=4)
    await gm.types("map new", name="Yard", size="5x5")
    await ada.types("action add", name="Blast", damage="1", area="5 radius")
    await gm.types("initiative start", character="Mira, Rat, Wolf")
    await gm.types("initiative set", total=99, character="Mira")
    for person in (gm, ada):
        await person.types("macro save", name="shot", dice="d6")
    await ada.types("check", what="Agility")
    await ada.types("item add", name="Lamp")
    return Walk(play, caplog)


def usual_values(play, command, options, option, scene):
    given = SCENES.get(command, {}) | scene
    for each in options:
        name = each["name"]
        if each.get("required") or name in (option, "character"):
            fallback = {STRING: "Novel", INTEGER: 1}.get(each["type"], play.ben)
            value = each["choices"][0]["value"] if "choices" in each else USUAL.get(name, fallback)
            given.setdefault(name, str(value) if each["type"] == STRING else value)
    if given.get("entry") == "latest":
        ((given["entry"],),) = play.query("SELECT max(number) FROM entries")
    return {name: value for name, value in given.items() if value is not None}


def possible_values(option):
    """Discord itself holds an option to its choices and its range."""
    if "choices" in option:
        return []
    if option["type"] != INTEGER:
        return ODD.get(option["type"], [])
    least, most = option.get("min_value", -LARGEST), option.get("max_value", LARGEST)
    return sorted({min(max(number, least), most) for number in ODD[INTEGER]})


def send(person, command, options, values):
    kinds = {option["name"]: option["type"] for option in options}
    if ATTACHMENT in kinds.values():
        return person.tries(command, **values)
    data = as_sent(command, values, kinds)
    return person.does(person.actor._dispatch_interaction(COMMAND, person.channel, data))


def every_scene(play):
    """Each option that takes odd values, with values that work for its command, and the channel for them."""
    for command, (options, _) in every_command(play).items():
        for option in filter(possible_values, options):
            for scene in OPTION_SCENES.get((command, option["name"]), [{}]):
                values = usual_values(play, command, options, option["name"], scene)
                channel = getattr(play, values.pop("in")) if "in" in values else play.gm.channel
                yield command, options, option, values, channel


async def test_every_option_of_every_command(table):
    play, unreached = table.play, []
    for command, options, option, values, channel in every_scene(play):
        name, refusals = option["name"], []
        for role, person in {"player": play.ada.at(channel), "GM": play.gm.at(channel)}.items():
            refusals.append(await table.refusal_of(command, send(person, command, options, values)))
            # Someone who is refused even the usual value gets no further with any other.
            for odd in possible_values(option)[: 1 if refusals[-1] else None]:
                label = f"/{command} {name}:{odd!r:.20} as a {role}"
                await table.refusal_of(label, send(person, command, options, values | {name: odd}))
        if all(refusals):
            unreached.append(f"/{command} {name}: {refusals}")
    assert (table.faults, unreached) == ([], [])
    assert table.tried > 3000


async def test_every_suggestion(table):
    play, people = table.play, [table.play.ada, table.play.gm]
    for command, options, option, values, channel in every_scene(play):
        name = option["name"]
        others = {key: getattr(value, "actor", value) for key, value in values.items() if key != name}
        people.reverse()  # so that each value is typed by both, from one option to the next
        for odd, person in zip(TEXTS if option.get("autocomplete") else (), cycle(people)):
            label = f"suggestions for /{command} {name}:{odd!r:.20}"
            await table.attempt(label, person.at(channel).is_offered(command, name, odd, **others))
        # Suggestions also read the options that are filled in already.
        suggested = [each["name"] for each in options if each.get("autocomplete") and each is not option]
        for other in suggested if option["type"] != ATTACHMENT else ():
            for odd in possible_values(option)[2::2]:
                label = f"suggestions for /{command} {other}, with {name}:{odd!r:.20}"
                filled = {key: value for key, value in (others | {name: odd}).items() if key != other}
                await table.attempt(label, play.gm.at(channel).is_offered(command, other, "", **filled))
    assert table.faults == []
    assert table.tried > 1500


def control_name(custom_id):
    return re.split("[|@:]", custom_id.lstrip("+"))[0]


def submissions(form):
    """Each text input in turn with each odd value, cut to the length that Discord would let through."""
    inputs = {part["custom_id"]: part for part in walk(form["components"]) if "max_length" in part}
    ((_, usual),) = sent_with(form, None)
    for name, part in inputs.items():
        for odd in TEXTS:
            changed = {"type": part["type"], "custom_id": name, "value": odd[: part["max_length"]]}
            labels = [
                label | {"component": changed} if label["component"]["custom_id"] == name else label
                for label in usual["components"]
            ]
            yield f"{name}:{odd!r:.20}", usual | {"components": labels}


async def test_every_input_of_every_form(table):
    gm, ada = table.play.gm, table.play.ada
    carriers = {person: await person.types("rules show") for person in (gm, ada)}
    pressed, forms, filled = set(), set(), set()

    async def fill(form):
        forms.add(name := control_name(form["custom_id"]))
        start = table.saves.snapshot()
        for label, data in submissions(form):
            if (name, label) in filled:
                continue
            filled.add((name, label))
            for person, carrier in carriers.items():
                await table.refusal_of(
                    f"{form['title']}, {label}", forged(person, carrier, SUBMIT, data), start
                )

    async def explore(seen, person):
        """Presses each kind of control that can be reached from here, in search of forms."""
        if seen.result.modal:
            return await fill(seen.result.modal)
        for part in walk([top for each in (seen, *seen.others) for top in payload_of(each)["components"]]):
            name = control_name(part.get("custom_id", ""))
            shape = name, part.get("placeholder"), part["custom_id"] if name in ("edit", "words") else None
            if not name or part.get("disabled") or shape in pressed:
                continue
            pressed.add(shape)
            asking = [option for option in part.get("options", []) if option["value"].startswith("?")]
            for kind, data in sent_with(part | {"options": asking} if asking else part, ada.id):
                start = table.saves.snapshot()
                await explore(await forged(person, carriers[person], kind, data), person)
                table.saves.restore(start)
        return None

    await explore(await ada.types("build assign", **DRAFT), ada)
    await explore(await ada.types("sheet edit"), ada)
    await explore(await ada.types("sheet import", file=("x.json", beyond_file("Visitor"))), ada)
    await explore(await ada.types("expoints show"), ada)
    await explore(await gm.types("session end"), gm)
    await explore(await ada.types("journal add", title="New"), ada)
    await explore(await ada.types("journal show", title="Inn"), ada)
    await explore(await gm.types("table add", name="New"), gm)
    await explore(await gm.types("table add", name="Road", entries="Fog"), gm)
    await explore(await gm.types("table roll", name="Road"), gm)
    await gm.types("rules set", approval=True)
    await ada.builds("Waiting")
    await explore(await gm.types("sheet show", character="Waiting"), gm)
    await gm.types("rules set", game="5e")
    await explore(await ada.types("build new", name="Adept"), ada)
    table.play.plant(ada.id, classed("Wizard 3", "Mage"))
    await explore(await gm.types("sheet level", character="Mage"), gm)
    await explore(await gm.types("bestiary paste"), gm)
    await explore(await gm.types("bestiary import", file=("x.txt", stat_blocks.OF_2014.encode())), gm)
    assert table.faults == []
    assert forms >= {
        "scores-typed", "skill-typed", "race-typed", "item-typed", "take-typed", "words-typed", "story-save",
        "pay", "session-typed", "declined", "creatures-pasted", "creatures-corrected",
        "hero-corrected", "class-typed", "choice-typed", "page-written", "page-edited", "table-pasted",
        "table-edited", "result-stashed",
    }  # fmt: skip


async def test_a_text_that_is_too_long_is_called_by_its_name(table):
    await table.play.ada.is_refused(
        "That list of modifiers is too long. It has 300", "effect add", name="X", modifies="x" * 300
    )
