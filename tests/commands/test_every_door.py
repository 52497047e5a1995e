"""Walks the registered command tree, and every button, menu and form that can be reached from it, so that new
ones are covered without being named here. Each is tried by a player who has no right to it, by a GM of
another server, by the GM of another campaign on this one, and at last by someone who has the right."""

import io
import json
import re
import sqlite3
import zipfile
from collections import Counter
from copy import deepcopy
from functools import partial
from importlib import resources
from unittest.mock import patch

import pytest
from simcord.backend import serializers

from bot.actions.binder import reading
from bot.rules.game.game_file import bundled
from bot.rules.nights.zones import every_zone
from bot.rules.sheets.sheet_file import write_sheet
from bot.store.scope import MAIN
from bot.ui.frame.controls import CONTROLS
from tests import stat_blocks
from tests.commands.playtest import Person, Seen
from tests.discord_limits import check_command, walk
from tests.outside_sheets import beyond_file
from tests.replay import stored_sheets
from tests.sheets import D20, DEEP, FIFTH, PERCENTILE, classed, faces_for, finished, hero_of

STRING, INTEGER, BOOLEAN, USER, ROLE, ATTACHMENT = 3, 4, 5, 6, 8, 11
COMMAND, PRESS, SUBMIT, UPDATE = 2, 3, 5, 7
HOME_ONLY, FOES_HP = "Quixotic", "7,777"
HIDDEN_FOE = f"{HOME_ONLY} Ogre"
TEXTS = {
    "what": "Agility", "amount": "3", "dice": "1d6", "field": "Notes", "value": "3", "scores": "Agility 2",
    "pool": "MP", "pair": "Agility", "ranks": "Lore 1", "race": "Firna", "name": "Medic",
    "to": "Tobin", "campaign": "Next door", "target": "Rat", "spell": "Medic", "element": "Fire",
    "action": "Bandage", "title": "Medic", "cells": "A1",
}  # fmt: skip


def leaves(command, path=()):
    if "description" not in command:  # a command on a message
        return
    children = [option for option in command.get("options", []) if option["type"] in (1, 2)]
    for child in children:
        yield from leaves(child, (*path, command["name"]))
    if not children:
        yield " ".join((*path, command["name"])), command


def registered(play):
    return next(request.json for request in play.env.http_requests if request.method == "PUT")


def every_command(play):
    """Each one's options and description, by its full name."""
    found = (leaf for top in registered(play) for leaf in leaves(top))
    return {name: (leaf.get("options", []), leaf["description"]) for name, leaf in found}


def filled(command, options, aim, someone=None):
    """Valid values for the required options, aimed as far as the command allows."""
    upload = bundled()["deep-and-dark"].encode() if command == "rules import" else write_sheet(finished(DEEP))
    upload = b"name\nRat" if command == "bestiary import" else upload
    upload = b"Rain\nSun" if command == "table import" else upload
    values = {
        "journal add": {"text": "Noted."},
        "table add": {"entries": "Rain; Sun"},
        "clock add": {"size": 4},
        "move": {"to": "B2"},
        "say": {"text": "Hello [[d6]]."},
        "session plan": {"when": "in 3 hours"},
        "item split": {"quantity": 100},
        "sheet set": {"field": "Agility"},
        "gear weapon": {"skill": "Bows", "harm": 1, "ap": 1},
        "pool remove": {"name": "Arrows"},
        "pool spend": {"amount": 1},
        "gear armour": {"bonus": 1},
        "spell add": {"element": "Fire"},
        "action add": {"name": "Bandage", "text": "Slow."},
        "action remove": {"name": "Bandage"},
    }.get(command, {})
    useful = {
        "sheet edit": ("field", "value"),
        "hp set": ("current",),
        "rules set": ("approval",),
        "undo": ("entry",),
    }
    for option in options:
        name = option["name"]
        if name in aim:
            values[name] = aim[name]
        elif option.get("required") or name in useful.get(command, ()) or name in ("scores", "ranks"):
            by_type = {
                STRING: TEXTS.get(name, "Mira"),
                INTEGER: 1,
                BOOLEAN: True,
                USER: someone,
                ATTACHMENT: ("file", upload),
            }
            values.setdefault(
                name, option["choices"][0]["value"] if option.get("choices") else by_type[option["type"]]
            )
    return values


class Siege:
    """Ada and the GM play; Ben, the stranger and the rival try their doors. The rival runs the campaign next
    door, and tries from both channels."""

    def __init__(self, play, stranger, rival=None, home=MAIN):
        self.play, self.stranger, self.home = play, stranger, home
        self.rivals = [rival, rival.at(play.gm.channel)] if rival else []

    def snapshot(self):
        copy = sqlite3.connect(":memory:")
        with self.play.database() as live:
            live.backup(copy)
        return copy

    def restore(self, copy):
        with self.play.database() as live:
            copy.backup(live)

    def others_rows(self, *, with_pools=True):
        """All that is not Ben's, less what anyone may do: force a re-roll, join a fight, wound its foes,
        come to a session, use the stash."""
        ben, rows = self.play.ben.id, self.play.stored(self.play.guild.id)
        mine = {row[0] for row in rows["characters"] if row[2] == ben}
        rows["characters"] = [
            row[:7] + row[8:] for row in rows["characters"] if row[0] not in mine and row[3] != "Rat"
        ]
        if not with_pools:
            rows["characters"] = [
                (*row[:7], json.loads(row[7]) | {"pools": None}, *row[8:]) for row in rows["characters"]
            ]
        rows["attendance"] = [row for row in rows["attendance"] if row[1] not in mine]
        rows["rolls"] = [row if row[6] else row[:7] for row in rows["rolls"] if row[3] != ben]
        rows["tokens"] = [row for row in rows["tokens"] if row[3] not in mine]
        rows["fighters"] = [row[:3] for row in rows["fighters"] if row[2] not in mine]
        rows["entries"] = [row for row in rows["entries"] if row[2] != ben]
        numbers = {row[1] for row in rows["entries"]}
        rows["table_changes"] = [row for row in rows["table_changes"] if row[1] in numbers]
        del rows["exchanges"]  # anyone's Fate can reach them
        del rows["cards"]  # anyone may show the tracker
        del rows["changes"]
        del rows["stash"]
        rows["offers"] = [(*row[:5], re.sub(r'"stash_entry":\d+', "", row[5])) for row in rows["offers"]]
        return {
            table: [row for row in found if table == "rolls" or ben not in row]
            for table, found in rows.items()
        }

    def home_rows(self):
        """All that the campaign holds, but for what a newcomer to it may add of their own."""
        rival, rows = self.rivals[0].id, self.play.stored(self.play.guild.id)
        here = {
            "characters": 9,
            "entries": 13,
            "rolls": 9,
            "offers": 6,
            "fights": 6,
            "places": 2,
            "campaigns": 0,
        }
        here |= {"game_sessions": 2, "exchanges": 8, "creatures": 1}
        here |= {"pages": 1, "random_tables": 1, "clocks": 1, "stash": 2, "maps": 2, "channel_maps": 1}
        here |= {"nights": 1}
        for table, column in here.items():
            rows[table] = [row for row in rows[table] if row[column] == self.home and rival not in row]
        ours = {row[0] for row in rows["characters"]}
        rows["changes"] = [row for row in rows["changes"] if row[2] in ours]
        rows["attendance"] = [row for row in rows["attendance"] if row[1] in ours]
        rows["session_notes"] = [row for row in rows["session_notes"] if row[3] != rival]
        rows["campaign_gms"] = [row for row in rows["campaign_gms"] if row[1] == self.home]
        shared = ("games", "fighters", *["servers"] * (self.home == MAIN))
        return {
            table: rows[table]
            for table in (*here, *shared, "changes", "attendance", "session_notes", "campaign_gms")
        }

    async def tried(self, label, deed):
        """`deed` is given the person who is to do it."""
        play, copy = self.play, self.snapshot()
        may_change_a_blow = "exchange-spend" in str(label)  # anyone can force a re-roll, and the HP follow
        home, others = play.stored(play.guild.id), self.others_rows(with_pools=not may_change_a_blow)
        assert HOME_ONLY not in await self.told(deed(self.stranger)), label
        assert play.stored(play.guild.id) == home, label
        assert FOES_HP not in await self.told(deed(play.ben)), label
        assert self.others_rows(with_pools=not may_change_a_blow) == others, label
        self.restore(copy)
        for rival in self.rivals:
            ours, told = self.home_rows(), await self.told(deed(rival))
            assert FOES_HP not in told, label
            assert HIDDEN_FOE not in told, label
            assert self.home_rows() == ours, label
            self.restore(copy)

    async def told(self, deed):
        start = len(self.play.env.http_requests)
        seen = await deed
        files = (
            [await each.files() for each in (seen, *seen.others) if each.message]
            if isinstance(seen, Seen)
            else []
        )
        contents = [unpacked(data) for each in files for data in each.values()]
        return repr([request.json for request in self.play.env.http_requests[start:]]) + repr(
            [files, contents]
        )


def unpacked(data):
    if not zipfile.is_zipfile(file := io.BytesIO(data)):
        return {}
    with zipfile.ZipFile(file) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@pytest.fixture
async def siege(play):
    return await besieged(play, at_main=True)


@pytest.fixture(params=["Main", "Home"])
async def either_siege(made_up, play, request):
    """Of Main, by a GM who was named; and of a campaign with named GMs, by someone with the GM role.
    All is said in the made-up languages."""
    made_up.allow("Extra", "skill harm ap dice", "skills abilities")  # planted; options; sections of a file
    made_up.allow(beyond_file("Visitor", items=["Keepsake long"]).decode())
    made_up.allow(stat_blocks.NAMES)
    made_up.allow("Rain Sun stash")  # in an upload; a word that is typed
    made_up.allow(
        "says", *(each.replace("_", " ") for each in every_zone())
    )  # read back from a post's card; the same in every language
    made_up.allow(*english_of_the_library())
    return await besieged(play, at_main=request.param == "Main")


def english_of_the_library():
    """Its names and notes, and those that features put on a sheet, are the same in every language."""
    yield (resources.files("data") / "library" / "srd.tsv").read_text("utf-8").replace("_", " ")
    yield "two hands"
    for feature in FIFTH.features.values():
        yield from (
            *feature.counters,
            *feature.actions,
            *(each.note or "" for each in feature.actions.values()),
        )


async def besieged(play, *, at_main):
    gm, ada = play.gm, play.ada
    if at_main:
        rival = play.newcomer("Rival")
        rival = rival.at(await play.campaign("Next door", rival))
    else:
        await gm.types("campaign new", name="Home")
        await play.campaign("Next door", play.newcomer("Neighbour"))
        rival = play.newcomer("Rival", roles=[play.guild.roles["GM"]]).at(await play.channel("main"))
    await rival.rolls_up("Rival")
    await gm.types("session start", title="Siege")
    await play.ben.rolls_up("Tobin")
    await ada.rolls_up("Unfit", 6, 6, 16, 8, method="assign", finish=False)
    await gm.types("rules set", game="immortal-legacy")
    await ada.types("build new", name="Draft", race="Human")
    await ada.types("build add", kind="trump", name="Medic")
    await ada.builds("Mira")
    for name in ("Unfit", "Draft", "Mira"):
        await ada.types("sheet edit", field="notes", value=HOME_ONLY, character=name)
    await ada.types("item add", name="Medic")
    await ada.types("macro save", name="Medic", dice=f"d6 {HOME_ONLY}")
    await gm.types("expoints award", amount=20, player=ada, reason=HOME_ONLY)
    await gm.types(
        "sheet set", field="power", value="Rogue Spellcasting", attribute="Intellect", character="Mira"
    )
    await ada.types("gear weapon", name="Medic", skill="Bows", harm=1, ap=0)
    await ada.types("spell add", name="Medic", element="Fire", save="Dodge", harm=1, ap=0)
    await ada.types("action add", name="Bandage", heals="1d4", per_level="1d4", text=HOME_ONLY)
    await ada.types("effect add", name="Medic", modifies="Lore +1")
    await ada.types("pool add", name="Arrows", maximum=3)
    await gm.types("npc add", name=HIDDEN_FOE, hp=7777)
    await gm.types("action add", name="Crush", damage="7777", character=HIDDEN_FOE)
    await gm.types("bestiary save", character=HIDDEN_FOE)
    await gm.types("npc add", name="Rat", hp=7777)
    await ada.types("journal add", title="Medic", text=f"{HOME_ONLY} [[Plot]]")
    await gm.types("journal add", title="Plot", text=FOES_HP)
    await gm.types("table add", name="Medic", entries="2 Rats; Rain", deck=True)
    await gm.types("table add", name=FOES_HP, entries="Sun", secret=True)
    await gm.types("clock add", name="Medic", size=4)
    await gm.types("clock add", name=FOES_HP, size=4, secret=True)
    await gm.types("map new", name=FOES_HP, size="6x6")
    await gm.types("map hide", cells="F1")
    await gm.types("move", to="F1", character=HIDDEN_FOE)
    await gm.types("initiative start")
    await gm.types("initiative join", character="Rat")
    await ada.types("initiative join")
    await gm.types("initiative next")
    stranger = await play.abroad(gm)
    await stranger.rolls_up("Stranger")
    return Siege(play, stranger, rival, MAIN if at_main else 1)


async def test_the_tree_is_within_discords_limits(play):
    commands = registered(play)
    assert 15 < len(commands) <= 100
    assert max(map(check_command, commands)) <= 8000
    anywhere = {c["name"] for c in commands if c["contexts"] != [0] or c["integration_types"] != [0]}
    assert (
        anywhere
        == {c["name"] for c in commands if c["integration_types"] == [0, 1]}
        == {"roll", "odds", "roll-stats", "help"}
    )


async def test_every_command(either_siege):
    siege, play = either_siege, either_siege.play
    home = "Main" if siege.home == MAIN else "Home"
    ada_abroad = siege.stranger.actor.guild.add_member(play.ada.actor.user)
    names = ["Mira #4", "Draft", "Unfit", "Rat", HIDDEN_FOE.lower()]
    for command, (options, _) in every_command(play).items():
        known = {option["name"] for option in options}
        aims = [
            {},
            *({"character": name} for name in names if "character" in known),
            *[{"player": None}] * ("player" in known),
            *[{"campaign": home}] * ("campaign" in known),
            *[{"place": play.gm.channel}] * ("place" in known),
        ]
        for aim in aims:

            def values(person, aim=aim, command=command, options=options):
                ada = ada_abroad if person is siege.stranger else play.ada.actor
                if "place" in aim and person is siege.stranger:
                    return filled(command, options, {})  # Discord offers a server's own channels alone
                return filled(command, options, {"player": ada} if "player" in aim else aim, person.actor)

            await siege.tried(
                (command, aim), lambda person, c=command, v=values: person.tries(c, **v(person))
            )
            for option in (
                o["name"] for o in options if o.get("autocomplete") and not {"player", "place"} & {*aim}
            ):
                for person, hidden in [
                    (siege.stranger, HOME_ONLY),
                    (play.ben, FOES_HP),
                    (play.ben, HIDDEN_FOE),
                    *((rival, secret) for rival in siege.rivals for secret in (FOES_HP, HIDDEN_FOE)),
                    (siege.rivals[0], HOME_ONLY),
                ]:
                    others = {name: value for name, value in aim.items() if name != option}
                    assert hidden not in repr(await person.is_offered(command, option, **others)), (
                        command,
                        option,
                    )


async def test_a_command_marked_for_gms_refuses_a_player_even_on_their_own_sheet(siege):
    marked = {name: o for name, (o, about) in every_command(siege.play).items() if about.startswith("GM:")}
    assert marked
    for command, options in marked.items():
        aim = {"name": "Next door"} if command == "campaign reopen" else {}
        await siege.play.ada.is_refused("Only a GM", command, **filled(command, options, aim, siege.play.ben))


async def test_a_hidden_foe_is_refused_just_as_a_name_that_does_not_exist(siege):
    ben, gm = siege.play.ben, siege.play.gm
    aimed = {
        name: o
        for name, (o, _) in every_command(siege.play).items()
        if "character" in {each["name"] for each in o}
    }

    async def answers():
        aim = {"character": HIDDEN_FOE}
        return {
            command: (await ben.tries(command, **filled(command, options, aim, ben))).text
            for command, options in aimed.items()
        }

    while_hidden = await answers()
    await gm.types("sheet edit", field="name", value="Other", character=HIDDEN_FOE)
    assert len(aimed) > 25
    assert while_hidden == await answers()


async def test_a_hidden_page_table_or_clock_is_just_as_one_that_does_not_exist(party):
    """Every command, suggestion and control of the binder's, before the secrets are made and after."""
    play, gm, ada, ben = party, party.gm, party.ada, party.ben
    await gm.types("session start")
    await ben.types("item add", name="Rope")
    await ben.types("journal add", title="Open", text=f"See [[{HOME_ONLY}]].")
    await gm.types("table add", name="Open", entries=f"[[{HOME_ONLY}]]")
    carrier, saves = await ben.types("rules show"), Siege(play, None)

    async def answers(person, ids):
        start, found = saves.snapshot(), {}

        async def note(label, deed):
            play.dice.start_again()
            seen = await deed
            shown = [each for each in (seen, *seen.others) if each.message]
            files = [unpacked(data) for each in shown for data in (await each.files()).values()]
            options = [[o["label"] for o in menu.get("options", ())] for each in shown for menu in each.menus]
            found[label] = [(each.text, each.private, each.buttons) for each in shown], files, options
            saves.restore(start)

        for command, (options, _) in every_command(play).items():
            for word in (HOME_ONLY, HOME_ONLY[:-1], "Open", ""):
                aim = dict.fromkeys(("name", "title"), word) if word else {"entry": 90}
                if aim.keys() & {each["name"] for each in options} or not word:
                    await note((command, word), person.tries(command, **filled(command, options, aim, ada)))
                for option in (o["name"] for o in options if o.get("autocomplete")):
                    found[command, option, word] = await person.is_offered(command, option, word)
        for name, (handler, types) in CONTROLS.items():
            for number, thing_id in enumerate(ids if ".binder." in handler.__module__ else ()):
                fields = [
                    {"type": 4, "custom_id": key, "value": "x"}
                    for key in ("title", "text", "name", "entries", "items")
                ]
                data = {
                    "custom_id": ":".join([name, *map(str, [thing_id, *[1] * len(types)][: len(types)])]),
                    "component_type": 2,
                    "values": [str(thing_id)],
                    "components": [{"type": 18, "component": each} for each in fields],
                }
                if name != "page-written":  # which names nothing that is there
                    await note((name, number), forged(person, carrier, PRESS, data))
        return found

    def hidden_ids():
        queries = ["pages WHERE audience != 'table'", "random_tables WHERE hidden", "clocks WHERE hidden"]
        return [number for query in queries for (number,) in play.query(f"SELECT id FROM {query}")]

    def without_numbers(found):
        return {label: re.sub(r"<t:\d+|undo entry:\d+", "", repr(answer)) for label, answer in found.items()}

    to_the_gm = await answers(gm, [1234])
    await ada.types("journal add", title=HOME_ONLY, text="Mine.", for_="me")
    assert without_numbers(await answers(gm, hidden_ids())) == without_numbers(to_the_gm)

    to_a_player = await answers(ben, [1234] * 6)
    await gm.types("journal add", title=HOME_ONLY, text="For GMs.")
    await gm.types("journal add", title=HOME_ONLY, text="Whispered.", player=ada)
    await gm.presses(
        await gm.presses(await gm.types("journal add", title="Once", text="x"), "Reveal"), "Undo"
    )
    await gm.types("table add", name=HOME_ONLY, entries="Rain; Sun", secret=True, deck=True)
    await gm.types("table roll", name=HOME_ONLY)
    await gm.types("clock add", name=HOME_ONLY, size=4, secret=True)
    await gm.types("clock tick", name=HOME_ONLY)
    assert without_numbers(await answers(ben, hidden_ids())) == without_numbers(to_a_player)
    assert len(to_a_player) > 800


# What has to be given for an option to have suggestions, or for the command to get as far as reading it.
SCENES = {
    ("action add", "effect"): [],  # this game has no conditions
    ("effect add", "name"): [],
    **dict.fromkeys([("build new", "class"), ("sheet level", "class")], ()),  # or classes
    **dict.fromkeys(
        [(command, "name") for command in ("gear weapon", "gear armour", "spell add")], ()
    ),  # or library
    ("pool add", "kind"): [{"character": "Knight"}],
    ("rest", "kind"): [{"character": "Knight"}],
    ("build equalize", "pair"): [{"character": "Unfit"}],
    ("build add", "name"): [{"character": "Draft", "kind": kind} for kind in ("trump", "power")],
    ("build add", "attribute"): [{"character": "Draft", "kind": "power", "name": "Rogue Spellcasting"}],
    ("build remove", "name"): [{"character": "Draft"}],
    ("check", "with"): [{"character": "Mira", "what": "Attack"}],
    ("fate spend reroll", "attribute"): [{"character": "Unfit"}],
    ("sheet set", "value"): [{"character": "Draft", "field": field} for field in ("trump", "race")],
}


async def test_every_label_is_read_as_its_value(siege):
    play, gm, ada = siege.play, siege.play.gm, siege.play.ada
    await gm.types("npc add", name="Wolf", count=2)
    play.plant(ada.id, hero_of(D20, "Knight"))
    await ada.types("sheet use", character="Mira")
    await ada.types("item add", name="Rope ⟨silk⟩", quantity=2)
    await ada.types("macro save", name="m" * 64, dice="d6 " + "long " * 20)
    await ada.builds("Gone")
    await ada.presses(await ada.types("sheet delete", character="Gone"), "Delete")
    await play.campaign("Shut", gm)
    await gm.presses(await gm.types("campaign archive", campaign="Shut"), "Archive")
    start, with_notes = siege.snapshot(), 0

    async def outcome(person, data):
        play.dice.start_again()
        seen = await person.does(person.actor._dispatch_interaction(COMMAND, person.channel, data))
        result = seen.result.modal or seen.text, stored_sheets_of(play)
        siege.restore(start)
        return result

    for command, (options, about) in every_command(play).items():
        person = gm if about.startswith("GM:") or command == "undo" else ada
        known = {option["name"]: option["type"] for option in options}
        for option in (o["name"] for o in options if o.get("autocomplete")):
            for scene in SCENES.get(
                (command, option), [{"character": "Mira"} if "character" in known.keys() - {option} else {}]
            ):
                offers = await person.is_offered(command, option, **scene)
                assert offers, (command, option)
                for value, label in offers.items():
                    if label != value:
                        with_notes += 1
                        by_value, by_label = [
                            await outcome(
                                person,
                                as_sent(
                                    command, filled(command, options, scene | {option: sent}, ada), known
                                ),
                            )
                            for sent in (value, label)
                        ]
                        assert by_label == by_value, (command, label)
    assert with_notes > 200


def stored_sheets_of(play):
    with play.database() as connection:
        return stored_sheets(connection)


def as_sent(command, values, kinds):
    """A command's data, past the simulator's own checks, which would not let a label stand for a number."""
    top, *below = command.split()
    people = {
        str(v.id): {"id": str(v.id), "username": "x", "discriminator": "0", "avatar": None}
        for v in values.values()
        if isinstance(v, Person)
    }
    options = [
        {"name": name, "type": kinds[name], "value": str(value.id) if isinstance(value, Person) else value}
        for name, value in values.items()
    ]
    for depth, name in enumerate(reversed(below)):
        options = [{"name": name, "type": 2 if depth else 1, "options": options}]
    return {"id": "1", "name": top, "type": 1, "options": options, "resolved": {"users": people}}


async def test_an_edit_around_a_label_is_kept(play):
    await play.ada.types("macro save", name="bow", dice="1d1+1")
    label = (await play.ada.is_offered("roll", "dice", "b"))["bow"]
    assert "**5**" in (await play.ada.types("roll", dice=f"{label} +3")).raw
    await play.ada.rolls_up("Mira")
    await play.ada.types("item add", name="Rope ⟨silk⟩")
    assert play.sheet("Mira").items == {"Rope ⟨silk⟩": 1}


def sent_with(component, someone):
    """What Discord would send for a button, for a menu's first and last choice, or for a form."""
    data = {"custom_id": component["custom_id"]}
    if "title" in component:
        inputs = [part for part in walk(component["components"]) if "custom_id" in part]
        typed = stat_blocks.small_one if "creatures-pasted" in component["custom_id"] else lambda: "1"
        typed = (lambda: "in 40 minutes") if "night-moved" in component["custom_id"] else typed
        given = [
            {"type": i["type"], "custom_id": i["custom_id"]}
            | (
                {"values": [i["options"][0]["value"]]}
                if "options" in i
                else {"value": i.get("value") or typed()}
            )
            for i in inputs
        ]
        return [(SUBMIT, data | {"components": [{"type": 18, "component": each} for each in given]})]
    data["component_type"] = component["type"]
    if "options" not in component:
        return [(PRESS, data | ({"values": [str(someone)]} if "placeholder" in component else {}))]
    values, count = [option["value"] for option in component["options"]], component["min_values"]
    return [(PRESS, data | {"values": chosen}) for chosen in (values[:count], values[-count:])]


def payload_of(seen):
    return deepcopy(dict(serializers.message_payload(seen.message._env.backend, seen.message._message)))


def forged(person, carrier, kind, data, looking_like=None):
    """Straight to the bot, as no client would let these people see most of these buttons."""
    source = carrier.message
    extra = {"message": payload_of(carrier) | (looking_like or {})}
    return person.does(
        person.actor._dispatch_interaction(
            kind, person.channel, data, extra=extra, source_message_id=source.id
        )
    )


def without_secrets(message):
    """A redrawn message repeats what the forger sent, which tells them nothing."""
    return json.loads(re.sub(f"{HOME_ONLY}|{FOES_HP}|{HIDDEN_FOE}", "0", json.dumps(message)))


def menu_numbers(message):
    return {part["id"] for part in walk(message["components"]) if "placeholder" in part}


async def test_every_button_menu_and_form(either_siege):
    siege = either_siege
    play, gm, ada = siege.play, siege.play.gm, siege.play.ada
    everyone = (gm, ada, play.ben, siege.stranger, *siege.rivals)
    carriers = {person: await person.types("rules show") for person in everyone}
    worked, shapes = set(), Counter()

    def send(person, kind, data, looking_like=None):
        return forged(person, carriers[person], kind, data, looking_like)

    async def answer_to(person, kind, data, source):
        """Whatever comes of a pick, its message must be edited so that no menu keeps the number it had."""
        start = len(play.env.http_requests)
        answer = await send(person, kind, data, source)
        if "values" in data:
            requests = play.env.http_requests[start:]
            edits = [
                r.json.get("data", r.json)
                for r in requests
                if r.method == "PATCH" or r.json.get("type") == UPDATE
            ]
            assert edits, data
            assert not menu_numbers(edits[0]) & menu_numbers(source), data
        return answer

    async def explore(seen, owner, pressed=None):
        messages = [
            payload_of(each) for each in (seen, *seen.others) if each.message and not seen.result.modal
        ]
        found = [(seen.result.modal, pressed)] if seen.result.modal else []
        for message in messages:
            source = {key: message[key] for key in ("components", "flags")}
            found += [(component, source) for component in walk(message["components"])]
        for component, source in found:
            if "custom_id" not in component or component.get("disabled"):
                continue
            head, *arguments = component["custom_id"].lstrip("+").split(":")
            name = re.split("[|@]", head)[0]
            shape = (name, component.get("placeholder", "")[:14], *(arguments[1:] if name == "edit" else ()))
            shapes[shape] += 1
            if shapes[shape] > (2 if name in worked else 6):
                continue
            for kind, data in sent_with(component, ada.id):
                forgery = partial(send, kind=kind, data=data, looking_like=without_secrets(source))
                await siege.tried(data, forgery)
                copy = siege.snapshot()
                for person in dict.fromkeys((owner, gm, play.ben)):
                    answer = await answer_to(person, kind, data, source)
                    if not (answer.message and answer.refused):
                        worked.add(name)
                        await explore(answer, person, source)
                        break
                siege.restore(copy)

    async def start(person, command, **options):
        await explore(await person.types(command, **options), person)

    await start(gm, "map show", private=True)
    await gm.types("map clear")  # it has a scene of its own, as drawing it each time would be slow
    await gm.actor.join_voice(voice := play.guild.create_voice_channel("voice"))
    await ada.actor.join_voice(voice)
    await start(ada, "roll-stats")
    for number in range(31):
        await ada.types("macro save", name=f"m{number}", dice="d6")
        play.plant(10**18 + number, finished(DEEP).but(name=f"Extra {number}", approved=False), siege.home)
    await start(gm, "npc add", name="Bat", count=16)
    await gm.types("initiative join", character="Bat")
    for _ in range(3):
        await ada.types("hp damage", amount="1")
    for name in ("Draft", "Unfit", "Mira"):
        await start(ada, "sheet show", character=name)
    await ada.types("build assign", scores="brawn 16", character="Unfit")
    await start(ada, "build assign", character="Unfit")
    await start(ada, "build skills", character="Draft")
    await start(ada, "fate spend reroll", character="Unfit")
    await start(ada, "roll", dice=f"2#d6 {HOME_ONLY}", secret=True)
    await start(ada, "fate spend bonus", when="after")
    await start(ada, "roll", dice="d6", for_gm=True)
    await start(ada, "sheet delete", character="Mira")
    for command in (
        "help",
        "sheet list",
        "sheet history",
        "sheet edit",
        "expoints show",
        "macro list",
        "party show",
        "privacy delete",
        "initiative show",
    ):
        await start(ada, command)
    for number in range(26):
        await ada.types("journal add", title=f"Page {number}", text="*" * 2000 if number else "[[Medic]]")
    await start(ada, "journal show")
    await start(ada, "journal show", title="Page 1")
    await start(ada, "journal add", title="Note", for_="gms")
    await start(gm, "journal add", title="Medic", text=FOES_HP, player=ada)
    await start(gm, "journal remove", title="Medic")
    with patch.object(reading, "_PART_BYTES", 30_000):
        await start(ada, "journal export")
    await start(gm, "table add", name="Pasted")
    await gm.types("table import", file=("x.md", "".join(f"# T{n}\nRain\n" for n in range(25)).encode()))
    await start(gm, "table add", name="Long", entries="Rain;" * 21, deck=True)
    await start(gm, "table list")
    shapes.clear()
    await gm.types("bestiary save", character="Rat")
    await start(gm, "table roll", name="Medic", times=2)
    await start(gm, "table roll", name=FOES_HP)
    await start(gm, "clock list")
    for number in range(7):
        await ada.types("item add", name=f"Gem {number}", character="stash")
    await start(ada, "party show")
    await start(ada, "sheet give", character="Unfit", player=gm)
    await start(gm, "npc list")
    await gm.types("bestiary import", file=("x.csv", "\n".join(["name", *"abcdefghijklm"]).encode()))
    await start(gm, "bestiary list")
    await start(gm, "bestiary save", character="Rat", name="a")
    await start(ada, "attack", target="Rat")
    await start(gm, "attack", target="Mira", character="Rat")
    await explore(await gm.types("ask", what="Agility", character="Mira, Rat"), ada)
    await start(gm, "initiative show", private=True)
    await ada.types("pool spend", pool="MP", amount=play.sheet("Mira").pools["MP"].current)
    await start(ada, "cast", spell="Medic", target="Rat")
    await play.ben.builds("Duellist")
    await play.ben.types("initiative join")
    await start(play.ben, "attack", target="Mira")
    await start(ada, "party show", stat="Brawn")
    await start(ada, "session note", text="Noted")
    await ada.types("check", what="Agility", character="Draft")
    before_the_end = siege.snapshot()
    await start(gm, "session end", expoints=1)
    siege.restore(before_the_end)
    await start(gm, "session end")
    await start(gm, "session start")
    await start(ada, "session show")
    for number in range(5):
        await play.campaign(f"Other {number}", gm)
    await ada.types("sheet use", character="Draft")  # who is in no fight
    await start(gm, "campaign place", campaign="Other 1", place=await play.thread(gm.channel, "split"))
    await ada.types("sheet use", character="Mira")
    await start(ada, "campaign list")
    await start(gm, "campaign archive", campaign="Other 0")
    await gm.presses(await gm.types("campaign archive", campaign="Other 0"), "Archive")
    reopened = await gm.types("campaign reopen", name="Other 0")
    await gm.types("hp set", current=0, character="foes")
    await start(gm, "initiative show")
    await gm.types("initiative end")
    await explore(reopened, gm)
    await start(gm, "expoints award", amount=1)
    await explore(await ada.presses(await play.ben.types("roll", dice="d6"), "Re-roll"), ada)
    await start(gm, "fate spend reroll", player=play.ben)
    await start(ada, "item add", name="Lamp")
    await start(ada, "sheet import", file=("x.json", write_sheet(play.sheet("Mira"))))
    many_items = [f"Keepsake {number} " + "long " * 10 for number in range(270)]
    await start(ada, "sheet import", file=("x.json", beyond_file("Visitor", items=many_items)))
    await start(gm, "rules reset")
    renamed = bundled()["immortal-legacy"].replace("Medic", "Healer")
    await start(gm, "rules import", file=("x.toml", renamed.encode()))
    many_ranks = bundled()["immortal-legacy"].replace("highest = 10  # for the", "highest = 20  # for the")
    await gm.types("rules import", file=("x.toml", many_ranks.encode()))
    editor = await ada.types("build skills", character="Draft")
    await explore(await ada.picks(editor, "Physical", "Lore"), ada)
    await ada.picks(await ada.presses(editor, "Next"), "Take a power", "Rogue")
    await explore(editor, ada)
    await gm.types("rules set", approval=True, game="deep-and-dark")
    await start(ada, "build new", name="Priced", method="point-buy")
    await ada.types("sheet use", character="Mira")
    await start(ada, "expoints spend", kind="trump", name="Lucky", cost=1)
    for name in (None, "Second"):
        play.dice.will_show(*faces_for(*[6] * 8))
        await start(ada, "roll-stats", **({"name": name} if name else {}))
    await start(ada, "build finish")
    await start(gm, "party pending")
    await explore(
        await ada.presses(await gm.types("expoints award", amount=1, character="Mira, Priced"), "Spend mine"),
        ada,
    )
    await start(ada, "sheet retire", character="Mira", successor="Priced")

    await gm.types("rules set", game="percentile", approval=False)
    play.plant(ada.id, hero_of(PERCENTILE, "Sleuth"), siege.home)
    play.dice.will_show(90)
    await start(ada, "check", what="Notice", character="Sleuth")
    play.dice.will_show(90)
    await explore(await ada.presses(await gm.types("ask", what="Notice", character="Sleuth"), "Roll"), ada)
    play.dice.will_show(90)
    await start(ada, "check", what="Sanity", character="Sleuth")
    await ada.types("gear armour", name="Coat", bonus=1, character="Sleuth")
    await start(ada, "hp damage", amount="2", character="Sleuth")
    await gm.types("rules set", game="d20")
    play.plant(ada.id, hero_of(D20, "Knight", earned=1000), siege.home)
    play.plant(ada.id, hero_of(D20, "Squire"), siege.home)
    for number in range(16):
        options = {"hit": "+5", "damage": "1d4", "per_level": "1d4", "character": "Knight"}
        await ada.types("action add", name=f"Ray {number}", **options)
    await start(ada, "action list", character="Knight")
    await ada.types("hp damage", amount="9", character="Knight")
    await start(ada, "rest", kind="short", character="Knight")
    await gm.types("npc add", name="Imp", count=2)
    await gm.types("action add", name="Spit", save="Reflex Save 10", damage="1d4", character="Imp")
    play.dice.will_show(20, 1)
    await gm.types("initiative start", character="Knight, Squire, Imp", order="sides")
    await explore(await gm.types("initiative next"), ada)
    shapes.clear()  # the foes' turn has menus of its own
    await start(gm, "initiative next")
    await gm.types("hp set", current=0, character="Knight")
    await start(gm, "initiative next")
    await gm.types("rules set", game="5e")
    await start(gm, "bestiary import", file=("x.txt", stat_blocks.OF_2014.encode()))
    await start(gm, "bestiary import", file=("x.txt", (stat_blocks.OF_2014 + stat_blocks.OF_2024).encode()))
    await start(gm, "bestiary paste")
    await gm.types("initiative end")
    await start(ada, "build new", name="Classless")
    shapes.clear()  # the editor has other steps now
    await start(ada, "build new", name="Adept", level=4, **{"class": "Wizard"})
    play.plant(ada.id, classed("Wizard 3", "Mage"), siege.home)
    await start(gm, "sheet level", character="Mage")
    await gm.types("npc add", name="Goblin")
    await start(gm, "initiative start", character="Mage, Goblin")
    await gm.types("map new", size="30x4")
    await gm.types(
        "action add", name="Fume", save="Dexterity 10", damage="1", area="90 cone", character="Goblin"
    )
    await gm.types("rules set", pace="slow", timezone="UTC")
    await gm.types("initiative set", total=99, character="Goblin")
    await gm.types("action remove", name="Shortbow", character="Goblin")  # so that nothing reaches
    shapes.clear()
    await start(gm, "initiative next")
    await gm.types("effect add", name="Prone", character="Goblin")
    await start(gm, "initiative show")
    await gm.types("npc add", name="Kobold")
    await gm.types("move", to="O3", character="Kobold")
    await start(gm, "use", action="Fume", target="Mage")
    await gm.types("hp set", current=0, character="Goblin")
    await start(gm, "initiative end")
    await start(gm, "map new")
    await gm.types("map clear")
    await gm.types("rules set", game="deep-and-dark")
    play.plant(ada.id, finished(DEEP).but(name="Poster"), siege.home)
    await gm.types("initiative start", character="Poster")
    tracker = await gm.types("initiative next")
    await ada.types("roll", dice="d6", character="Poster")
    await explore(await ada.presses(tracker, "Since my last turn"), ada)
    shapes.clear()
    await explore(tracker, ada)
    await gm.types("session end")
    await start(gm, "session plan", when="in 30 minutes, in 50 minutes", repeat="weekly")
    await start(ada, "say", character="Poster")
    await start(gm, "say", **{"as": "Clyde"})
    await ada.types("say", text="Hello.", character="Poster")
    await explore(await ada.asks_who_wrote(play.messages()[-1].message), ada)
    assert sorted(set(CONTROLS) - worked) == []


async def test_an_unknown_button_is_answered(play):
    data = {"custom_id": "from-the-future:1", "component_type": 2}
    assert "don't know that button" in await forged(play.ada, await play.ada.types("rules show"), PRESS, data)
