"""People at a simulated table. All they do must be answered within Discord's limits, with no stray ping."""

import json
import re
import shutil
import sqlite3
from contextlib import asynccontextmanager, closing
from copy import deepcopy
from types import SimpleNamespace
from unittest.mock import patch

import discord
import simcord
from simcord.actors import _component_interaction
from simcord.backend import Backend
from simcord.backend.models import Overwrite

from bot.demo.stage import Stage, components, messages_of, open_stage, text_of
from bot.store import characters
from bot.store.scope import MAIN, Scope
from bot.ui.frame.text import plain
from tests.discord_limits import check_request, walk
from tests.loaded_dice import LoadedDice
from tests.released import RELEASED, make_recent
from tests.replay import stored_sheet
from tests.sheets import faces_for

BUTTON = 2
HINT_FOR_GMS = "More than one table on this server? `/campaign new`"  # in /help, the one unasked mention
_REGISTER_COMMANDS = Backend.register_commands


class Seen:
    """A message, as it is now."""

    def __init__(self, message, result, others=(), pinged=()):
        self.message, self.result, self.others, self.pinged = message, result, others, pinged
        self.first_drawn = deepcopy(list(components(message))) if message else []

    @property
    def raw(self):
        return text_of(self.message)

    @property
    def text(self):
        return plain(self.raw).replace("`", "").replace("\xa0", " ")

    @property
    def private(self):
        return self.message.ephemeral

    @property
    def refused(self):
        return self.private and self.message.content.endswith("Nothing was changed.")

    @property
    def buttons(self):
        return [c["label"] for c in components(self.message) if c["type"] == BUTTON and not c.get("disabled")]

    @property
    def menus(self):
        return [c for c in components(self.message) if "placeholder" in c]

    async def files(self):
        parts = [
            c.get("file") or c["items"][0]["media"] for c in components(self.message) if c["type"] in (12, 13)
        ]
        cdn = self.message._env.backend.cdn
        return {part["url"].rpartition("/")[2]: cdn.get(part["url"]) for part in parts}

    def __contains__(self, words):
        return words in self.text

    def __repr__(self):
        return f"<{self.text if self.message else self.result.modal}>"


class Person:
    def __init__(self, play, actor, channel):
        self.play, self.actor, self.channel, self.id = play, actor, channel, actor.id

    def sets_discord_to(self, locale):
        self.play.stage.locales[self.id] = locale

    def at(self, channel):
        """The same person, in another channel."""
        return Person(self.play, self.actor, channel)

    async def does(self, deed):
        before = len(self.play.env.http_requests)
        result = await deed
        assert result.acknowledged
        bodies = [request.json for request in self.play.env.http_requests[before:] if request.json]
        pinged = [user for body in bodies for user in check_request(body)]
        shown = [Seen(m, result) for m in messages_of(result) if text_of(m) != "-# Done."]
        if not self.play.knows_of_campaigns:
            assert not re.search(r"[Cc]ampaign|\bMain\b", repr(bodies).replace(HINT_FOR_GMS, ""))
        if len(shown) > 1 and result.response.id == result._interaction.source_message_id:
            shown = shown[1:]  # the message that was pressed has been redrawn, and the answer follows it
        return Seen(shown[0].message if shown else None, result, shown[1:], pinged)

    async def tries(self, command, /, **options):
        options = {name.replace("_", "-").rstrip("-"): getattr(v, "actor", v) for name, v in options.items()}
        self.play.knows_of_campaigns |= command.startswith("campaign") or "campaign" in options
        return await self.does(self.actor.slash(self.channel, command, **options))

    async def types(self, command, /, **options):
        seen = await self.tries(command, **options)
        assert not (seen.message and seen.refused), seen
        return seen

    async def is_refused(self, cause, command, /, **options):
        before = self.play.stored()
        seen = await self.tries(command, **options)
        assert seen.refused, seen
        assert cause in seen
        assert self.play.stored() == before
        return seen

    async def presses(self, seen, label):
        """The button with this label, leaving out any price."""
        (label,) = [each for each in seen.buttons if label in (each, each.partition(" · 1 ")[0])]
        return await self.does(self.actor.click(seen.message, label=label))

    async def presses_late(self, seen, label):
        """A button that has since been taken off its message, as a client that lags behind still can."""
        (button,) = [c for c in seen.first_drawn if c.get("label", "").partition(" · 1 ")[0] == label]
        data = {"custom_id": button["custom_id"], "component_type": BUTTON}
        return await self.does(_component_interaction(self.actor, seen.message._message, data))

    async def picks_late(self, seen, label):
        """As `presses_late`, for the option of a menu whose label starts so."""
        options = [(menu, each) for menu in seen.first_drawn for each in menu.get("options", ())]
        menu, option = next(pair for pair in options if pair[1]["label"].startswith(label))
        data = {"custom_id": menu["custom_id"], "component_type": menu["type"], "values": [option["value"]]}
        return await self.does(_component_interaction(self.actor, seen.message._message, data))

    async def picks(self, seen, prompt, *labels):
        """From the menu whose prompt starts so, the options whose labels start so, or these people."""
        menu = next(menu for menu in seen.menus if menu["placeholder"].startswith(prompt))
        if "options" in menu:
            values = [
                next(o["value"] for o in menu["options"] if o["label"].startswith(label)) for label in labels
            ]
        else:
            values = [person.actor for person in labels]
        return await self.does(self.actor.select(seen.message, values, custom_id=menu["custom_id"]))

    async def fills(self, seen, **values):
        inputs = {c["custom_id"]: c for c in walk(seen.result.modal["components"]) if "custom_id" in c}
        values = {key: c["value"] for key, c in inputs.items() if c.get("value")} | values
        return await self.does(self.actor.submit_modal(seen.result, values))

    async def asks_who_wrote(self, message):
        return await self.does(self.actor.context_menu(self.channel, "Who wrote this?", message))

    async def is_offered(self, command, option, typed="", /, **filled):
        choices = await self.actor.autocomplete(self.channel, command, option, typed, **filled)
        check_request(self.play.env.http_requests[-1].json)
        return {choice["value"]: choice["name"] for choice in choices}

    async def rolls_up(self, name, *scores, finish=True, **options):
        self.play.dice.will_show(*faces_for(*scores, *[10] * (8 - len(scores))))
        seen = await self.types("roll-stats", name=name, **options)
        return await self.types("build finish") if finish else seen

    async def builds(self, name, **options):
        """A finished character of the table's game, with whatever scores it starts with."""
        await self.types("build new", name=name, **options)
        seen = await self.types("build finish")
        return await self.presses(seen, "Finish anyway") if "Finish anyway" in seen.buttons else seen


class Playtest:
    def __init__(self, stage, dice):
        self.stage, self.env, self.dice, self.guild = stage, stage.env, dice, stage.env.guild
        self.knows_of_campaigns = False  # until someone types the word, no reply may have it
        self.gm, self.ada, self.ben = (
            Person(self, a, stage.channel) for a in (stage.gm, stage.ada, stage.ben)
        )

    def messages(self, channel=None):
        """All that is in a channel, oldest first."""
        stored = self.env.backend.messages[(channel or self.stage.channel).id].values()
        return [Seen(simcord.ResponseMessage(self.env, each), None) for each in stored]

    async def wait(self, hours):
        """Moves the clock on, and gives what the bot has posted by itself meanwhile, with its pings."""
        start, known = len(self.env.http_requests), {each.message.id for each in self.messages()}
        days, rest = divmod(hours, 24)
        for step in [24] * int(days) + [rest]:  # simcord allows a call 30 s, which weeks of chores can take
            await self.env.advance_time(step * 3600)
        sent = (each.json for each in self.env.http_requests[start:] if each.path.endswith("/messages"))
        new = [each for each in self.messages() if each.message.id not in known]
        for seen, body in zip(new, sent, strict=True):
            seen.pinged = check_request(body)
        return new

    async def lose_track_of_cards(self):
        """So that those that are shown stay as they are."""
        with self.database() as connection, connection:
            connection.execute("DELETE FROM cards")
        await self.stage.restart()

    async def deny(self, name, **permissions):
        """A channel in which the bot lacks these."""
        bot = self.env.backend.guilds[self.guild.id].members[self.env.backend.bot_user.id]
        channel = await self.channel(name)
        denied = discord.Permissions(**permissions).value
        self.env.backend.set_overwrite(channel.id, Overwrite(bot.user_id, 1, 0, denied))
        await self.env.settle()
        return channel

    def newcomer(self, name, **options):
        return Person(self, self.guild.add_member(self.env.create_user(name), **options), self.stage.channel)

    async def channel(self, name, **options):
        channel = self.guild.create_text_channel(name, **options)
        await self.env.settle()
        return channel

    async def thread(self, parent, name):
        made = self.env.backend.create_thread(parent.id, name, self.gm.id)
        await self.env.settle()
        return next(thread for thread in parent.threads if thread.id == made.id)

    async def campaign(self, name, gm, **options):
        """A channel with a campaign of its own, whose only GM is this person."""
        channel = await self.channel(name.lower(), category=options.pop("category", None))
        maker = self.gm.at(channel)
        await maker.types("campaign new", name=name, **options)
        if gm is not self.gm:
            await maker.types("campaign gm", player=gm)
            await maker.types("campaign gm", player=self.gm, remove=True)
        return channel

    async def abroad(self, person):
        """The same person as the owner of another server."""
        guild = self.env.create_guild("Elsewhere")
        actor = guild.add_member(person.actor.user, roles=[guild.create_role("GM")])
        channel = guild.create_text_channel("there")
        await self.env.settle()
        return Person(self, actor, channel)

    def database(self):
        return closing(sqlite3.connect(self.stage.bot.config.database_path))

    def query(self, sql, *parameters):
        with self.database() as connection:
            return connection.execute(sql, parameters).fetchall()

    def stored(self, guild_id=None):
        """Every row that belongs to a server."""
        with self.database() as connection:
            tables = connection.execute(
                "SELECT name FROM sqlite_master WHERE type = 'table' AND sql LIKE '%guild_id%'"
            )
            sql = "SELECT * FROM {} WHERE guild_id = coalesce(?, guild_id)"
            return {
                name: connection.execute(sql.format(name), [guild_id]).fetchall()
                for (name,) in tables.fetchall()
            }

    def sheet(self, name):
        ((number,),) = self.query("SELECT id FROM characters WHERE name = ? AND NOT deleted", name)
        with self.database() as connection:
            return stored_sheet(connection, number)

    def plant(self, owner_id, sheet, campaign_id=MAIN):
        with self.database() as connection, connection:
            characters.insert(Scope(connection, self.guild.id, campaign_id), owner_id, sheet)


def _copy_json(value):
    """For simcord, which otherwise spends a third of each test in `deepcopy`."""
    if type(value) is dict:
        return {key: _copy_json(each) for key, each in value.items()}
    if type(value) is list:
        return [_copy_json(each) for each in value]
    return value if isinstance(value, str | int | None) else deepcopy(value)


@asynccontextmanager
async def table_at(path, monkeypatch):
    # simcord waits 50 ms after each action for work that this bot never leaves behind.
    monkeypatch.setitem(simcord.Env._settle_internal.__kwdefaults__, "idle", 0.002)
    for module in (simcord.results, simcord.components, simcord.backend.serializers):
        monkeypatch.setattr(module, "deepcopy", _copy_json)
    for module in (simcord.gateway, simcord.http.router):
        monkeypatch.setattr(module, "copy", SimpleNamespace(deepcopy=_copy_json))
    dice = LoadedDice()
    async with open_stage(path, lambda _line: None, dice) as stage:
        play = Playtest(stage, dice)
        yield play
        assert play.query("PRAGMA integrity_check") == [("ok",)]  # or the bot would not start on it again


def table_of_release_1(folder, monkeypatch):
    """The same three people, on the database that they left with version 1."""
    commands = json.loads((RELEASED / "interface.json").read_bytes())["commands"]
    return _reopened(RELEASED / "database-1-table.sqlite3", commands, folder, monkeypatch)


def table_of_release_2(folder, monkeypatch):
    """The same three people in mid-fight, with a second campaign in the channel `play.thursday`."""
    return table_of_release(2, folder, monkeypatch)


def table_of_release(label, folder, monkeypatch):
    """The table of any release, by its number."""
    if label == 1:
        return table_of_release_1(folder, monkeypatch)
    recorded = json.loads((RELEASED / f"interface-{label}.json").read_bytes())
    return recorded_table(RELEASED / recorded["database"], recorded["commands"], folder, monkeypatch)


@asynccontextmanager
async def recorded_table(database, commands, folder, monkeypatch):
    """A table that `tests.record_release` saved, from a version that had these commands."""
    set_stage = Stage.__init__

    def with_thursday(stage, *arguments):
        set_stage(stage, *arguments)
        # Before the bot looks at the server, or it would take the channel for a deleted one.
        stage.env.guild.create_text_channel("thursday")

    with patch.object(Stage, "__init__", with_thursday):
        async with _reopened(database, commands, folder, monkeypatch) as play:
            play.thursday, play.knows_of_campaigns = play.guild.channels["thursday"], True
            assert play.query("SELECT channel_id FROM places") == [(play.thursday.id,)]
            yield play


def _reopened(database, commands, folder, monkeypatch):
    path = shutil.copy(database, folder / "test.db")
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("DELETE FROM claims")  # the simulator hands out the same ids in every run
        connection.execute("DELETE FROM registrations")  # and forgets the commands
        make_recent(connection)  # its clock stands still, but the pruning goes by the real one
    _keep_the_old_ids({command.split()[0] for command in commands}, monkeypatch)
    return table_at(path, monkeypatch)


def _keep_the_old_ids(old_commands, monkeypatch):
    """The simulator numbers commands, servers and people in one series, which later commands would shift."""

    def registering(backend, guild_id, payloads):
        later = [(each["name"], each.get("type", 1)) for each in payloads if each["name"] not in old_commands]
        known = backend.commands.setdefault(guild_id, {})
        known.update({key: {"id": str(number)} for number, key in enumerate(later, 1)})
        return _REGISTER_COMMANDS(backend, guild_id, payloads)

    monkeypatch.setattr(Backend, "register_commands", registering)
