"""Just enough of Discord, on loopback, for the unchanged bot to run as a real process."""

import asyncio
import itertools
import json
import os
import re
import subprocess
import sys
import time
from collections import deque
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from aiohttp import web

from tests.discord_limits import faults_in, walk
from tests.standin_files import files_after, sent_back
from tests.standin_later import Webhooks, create_event

ROOT = Path(__file__).parents[1]
TOKEN = "stand-in.token.never-to-be-logged"
APPLICATION, CHANNEL, GM = 900, 700, 1
THREAD = 7_000  # in CHANNEL
GUILD = 2 << 22  # on shard 0 of 2
COMMAND, PRESS, AUTOCOMPLETE = 2, 3, 4
DEFERRED, UPDATE = (5, 6), 7
_NEW_MESSAGE = (4, 5)
REQUEST, RECEIPT = "request", "receipt"  # a connection drops before Discord has acted, or after
PATIENCE, DEADLINE = 60, 3
_DISCORD_EPOCH = 1_420_070_400_000


class Player(int):
    """Marks an option's value as a member."""


class File(bytes):
    """Marks an option's value as an attachment."""


def user(user_id):
    return {"id": str(user_id), "username": f"user{user_id}", "discriminator": "0", "avatar": None}


def _member(user_id):
    return {
        "user": user(user_id),
        "roles": [],
        "joined_at": None,
        "flags": 0,
        "permissions": "32" if user_id == GM else "0",
    }


def install(*scopes):
    return {"oauth2_install_params": {"scopes": list(scopes), "permissions": "0"}}


def _channel(channel_id):
    if channel_id == THREAD:
        state = {"archived": False, "auto_archive_duration": 60, "archive_timestamp": "2026-01-01T00:00:00"}
        counts = {"message_count": 0, "member_count": 0, "owner_id": str(GM), "thread_metadata": state}
        return {"id": str(THREAD), "type": 11, "name": "aside", "parent_id": str(CHANNEL)} | counts
    return {"id": str(channel_id), "type": 0, "name": "table", "position": 0}


def _obfuscated(channel):
    """A channel that the bot may not view, as the gateway gives it."""
    return channel | {"name": "___hidden___", "flags": 1 << 17}


def _json(body, status=200):
    # discord.py wants exactly this content type, and takes a 429 without Via for a ban.
    return web.Response(
        body=json.dumps(body),
        status=status,
        headers={"Content-Type": "application/json", "Via": "1.1 stand-in"},
    )


def _message(answer):
    blank = {
        "content": "",
        "attachments": [],
        "embeds": [],
        "mentions": [],
        "mention_roles": [],
        "edited_timestamp": None,
    }
    fixed = {
        "id": str(answer.message_id),
        "channel_id": str(CHANNEL),
        "author": user(APPLICATION),
        "type": 0,
        "tts": False,
        "pinned": False,
    }
    components = sent_back(answer.body.get("components", []), answer.files)
    shown = {"mention_everyone": False, "flags": answer.body.get("flags", 0), "components": components}
    return blank | fixed | shown


@dataclass
class Answer:
    body: dict
    calls: list = field(default_factory=list)  # all that the bot did for this interaction, in order
    acknowledged_after: float = 0.0
    edited_its_source: bool = False
    lost_placeholder: bool = False
    is_a_press: bool = False
    picks: dict = field(default_factory=dict)  # what each menu holds, until the message is edited
    message_id: int = 1
    files: dict = field(default_factory=dict)  # the id of each, by its name

    @property
    def text(self):
        parts = walk(self.body.get("components", []))
        return "\n".join(filter(None, [self.body.get("content"), *(part.get("content") for part in parts)]))

    @property
    def private(self):
        return bool(self.body.get("flags", 0) & 64)

    @property
    def refused(self):
        return self.text.endswith("Nothing was changed.")

    def button(self, label):
        return next(
            part["custom_id"]
            for part in walk(self.body["components"])
            if part.get("label", "").removesuffix(" · 1 Fate") == label
        )


class StandIn:
    def __init__(self, guilds=(GUILD,)):
        self.guilds = guilds
        self.locale = "en-US"  # of everyone's Discord
        self.failures = deque()  # statuses for the next callbacks
        self.refusals = deque()  # a status and a body for each of the next replies, however they are sent
        self.edit_refusals = deque()  # the same, for edits of a message by its id
        self.upload_seconds = 0  # what a reply with files takes to arrive
        self.registrations = []
        self.commands = {}  # by the path that they were registered at
        self.sync_fault = None  # a status and a body
        self.logins_left = 1000
        self.application = {
            "bot_require_code_grant": False,
            "integration_types_config": {
                "0": install("bot", "applications.commands"),
                "1": install("applications.commands"),
            },
        }
        self.outages = set()  # servers that are listed as unavailable, and never follow
        self.said = None  # a test may make it a queue, for every reply and follow-up
        self.forbidden = []  # what the bot asked about a server that it is not on
        self.requests = []  # the method and path of each, but for replies
        self.channel_messages = asyncio.Queue()
        self.connections = asyncio.Queue()  # "identified" or "resumed", as each happens
        self.channel_fault = None  # a status and a code, for asking about any channel
        self.channels_asked_for = asyncio.Queue()
        self.extra_callbacks = 0
        self.drops = deque()  # REQUEST, RECEIPT or None for each of the next replies, however they are sent
        self.messages = {}  # by id, each as its latest edit has left it
        self.channels = []  # those of GUILD
        self.hidden = set()  # the ids of those that the bot may not view
        self.permissions = 0  # the bot's, on every server and in every channel
        self.webhooks, self.events = Webhooks(user(APPLICATION)), []
        self.send_fault = None  # a status and a code, for posting in any channel
        self.receipt_seconds = 0  # how long after a post in a channel the bot hears of it
        self._originals = {}  # by interaction, the id of the message that `@original` means
        self._nonces = {}
        self._sockets = {}
        self._shards = 1
        self._waiting = {}
        self._files = {}
        self._serial = itertools.count(1)

    async def __aenter__(self):
        app = web.Application(client_max_size=2**24, middlewares=[self._dropping])
        app.router.add_get("/gateway", self._gateway)
        app.router.add_get("/attachments/{id}", self._attachment)
        app.router.add_post("/api/interactions/{id}/{token}/callback", self._callback)
        app.router.add_route("*", "/api/webhooks/{app}/token-{id:[0-9]+}{rest:.*}", self._webhook)
        app.router.add_post("/api/webhooks/{id}/hook-{token}", self._execute)
        app.router.add_route("*", "/api/{path:.*}", self._rest)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        self.address = f"127.0.0.1:{self._runner.addresses[0][1]}"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    @web.middleware
    async def _dropping(self, request, handler):
        is_reply = self.drops and re.search("/callback$|/webhooks/|/messages$", request.path)
        lost = self.drops.popleft() if is_reply else None
        response = web.Response() if lost == REQUEST else await handler(request)
        if lost:
            request.transport.abort()
        return response

    def post(self, body, message_id=None):
        """Makes a message or edits one, and gives it as it then is."""
        was = self.messages.get(message_id, Answer({}))
        files = files_after(body, was.files)
        if any(faults_in(body.get("components", []), files)):
            refusal = json.dumps({"message": "Invalid Form Body", "code": 50035})
            error = web.HTTPBadRequest(text=refusal)
            error.headers["Content-Type"] = "application/json"
            raise error
        message_id = message_id or next(self._serial) + 1
        flags = was.body.get("flags", 0) | body.get("flags", 0)
        self.messages[message_id] = Answer(body | {"flags": flags}, message_id=message_id, files=files)
        return self.messages[message_id]

    async def _body(self, request):
        if request.content_type.startswith("multipart"):
            await asyncio.sleep(self.upload_seconds)
            return json.loads((await request.post())["payload_json"])
        return await request.json() if request.can_read_body else {}

    async def _attachment(self, request):
        return web.Response(body=self._files[request.match_info["id"]])

    def _attach(self, data):
        key = str(next(self._serial))
        self._files[key] = data
        url = f"http://{self.address}/attachments/{key}"
        return {"id": key, "filename": "file", "size": len(data), "url": url, "proxy_url": url}

    async def _execute(self, request):
        body = await self._body(request)
        refusal = self.webhooks.execute(request.match_info["id"], request.query.get("thread_id"), body)
        return _json(*refusal) if refusal else _json(_message(self.post(body)))

    async def _send_in_channel(self, body):
        if self.send_fault:
            return _json({"message": "Failed", "code": self.send_fault[1]}, self.send_fault[0])
        if not (body.get("enforce_nonce") and body["nonce"] in self._nonces):
            self._nonces[body.get("nonce")] = posted = self.post(body)
            self.channel_messages.put_nowait(posted)
        await asyncio.sleep(self.receipt_seconds)
        return _json(_message(self._nonces[body.get("nonce")]))

    async def _rest(self, request):
        path, body = request.match_info["path"], await self._body(request)
        if request.headers.get("Authorization") != f"Bot {TOKEN}":
            return _json({"message": "401: Unauthorized", "code": 0}, 401)
        self.requests.append((request.method, path))
        if self._is_out_of_reach(path):
            self.forbidden.append(path)
            return _json({"message": "Missing Access", "code": 50001}, 403)
        if path.endswith("/commands"):
            return self._commands(request.method, path, body)
        if path.endswith("/messages"):
            return await self._send_in_channel(body)
        if found := re.fullmatch(r"channels/(\d+)/webhooks", path):
            is_thread = int(found[1]) == THREAD
            return _json(
                *self.webhooks.of_channel(request.method, found[1], self.permissions, is_thread=is_thread)
            )
        if path.endswith("/scheduled-events"):
            return _json(*create_event(self.events, self.permissions, body))
        if request.method == "PATCH":  # a public message can be edited through its channel at any time
            message_id = int(path.rpartition("/")[2])
            if self.messages[message_id].private:
                return _json({"message": "Unknown Message", "code": 10008}, 404)
            return _json(_message(self.post(body, message_id)))
        if path.startswith("channels/"):
            self.channels_asked_for.put_nowait(int(path.partition("/")[2]))
            status, code = self.channel_fault or (200, None)
            found = _channel(CHANNEL) | {"guild_id": str(GUILD), "permission_overwrites": []}
            return _json({"message": "Failed", "code": code} if code else found, status)
        application = {
            "id": str(APPLICATION),
            "name": "Fatekeeper",
            "description": "",
            "icon": None,
            "verify_key": "",
        }
        limit = {"total": 1000, "remaining": self.logins_left, "reset_after": 0, "max_concurrency": 1}
        answers = {
            "users/@me": user(APPLICATION),
            "oauth2/applications/@me": application
            | self.application
            | {"bot_public": True, "owner": user(GM)},
            "gateway/bot": {"url": f"ws://{self.address}/gateway", "shards": 1, "session_start_limit": limit},
        }
        return _json(answers[path])

    def _is_out_of_reach(self, path):
        """Whether it is about a server that the bot is not a member of, or a channel that it may not view."""
        if (found := re.match(r"channels/(\d+)", path)) and int(found[1]) in self.hidden:
            return True
        if found := re.search(r"guilds/(\d+)", path):
            return int(found[1]) not in self.guilds
        return path.startswith("channels/") and not self.guilds

    def _commands(self, method, path, body):
        if method == "PUT":
            if self.sync_fault:
                return _json(*reversed(self.sync_fault))
            self.registrations.append((path, body))
            added = {"id": "1", "application_id": str(APPLICATION), "description": ""}
            self.commands[path] = [added | each for each in body]
        return _json(self.commands.get(path, []))

    async def _gateway(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41_250}})
        async for frame in socket:
            message = json.loads(frame.data)
            if message["op"] == 1:
                await socket.send_json({"op": 11})
            elif message["op"] == 2:
                await self._welcome(socket, *message["d"].get("shard", (0, 1)))
            elif message["op"] == 6:
                self._sockets[int(message["d"]["session_id"])] = socket
                await self._dispatch(socket, "RESUMED", {})
                self.connections.put_nowait("resumed")
        return socket

    async def _welcome(self, socket, shard, shards):
        self._sockets[shard], self._shards = socket, shards
        guilds = [{"id": str(guild)} for guild in self.guilds if (guild >> 22) % shards == shard]
        session = {
            "session_id": str(shard),
            "shard": [shard, shards],
            "resume_gateway_url": f"ws://{self.address}/gateway",
        }
        ready = {"user": user(APPLICATION), "guilds": [guild | {"unavailable": True} for guild in guilds]}
        await self._dispatch(
            socket, "READY", session | ready | {"application": {"id": str(APPLICATION), "flags": 0}}
        )
        for guild in guilds:
            if int(guild["id"]) not in self.outages:
                server = {"name": "Server", "unavailable": False, "channels": self._channels_of(guild)}
                everyone = {"id": guild["id"], "name": "@everyone", "permissions": str(self.permissions)}
                server |= {"roles": [everyone], "members": [_member(APPLICATION)]} if self.permissions else {}
                await self._dispatch(socket, "GUILD_CREATE", guild | server)
        self.connections.put_nowait("identified")

    def _channels_of(self, guild):
        channels = self.channels if int(guild["id"]) == GUILD else []
        return [_obfuscated(each) if int(each["id"]) in self.hidden else each for each in channels]

    async def _dispatch(self, socket, event, data):
        await socket.send_json({"op": 0, "t": event, "s": next(self._serial), "d": data})

    async def lose(self, guild, *, outage=False):
        """Discord tells of a removal and of an outage by the same event, and one field."""
        await self._dispatch(
            self._sockets[0], "GUILD_DELETE", {"id": str(guild)} | ({"unavailable": True} if outage else {})
        )

    async def join(self, guild):
        await self._dispatch(self._sockets[0], "GUILD_CREATE", {"id": str(guild), "name": "Server"})

    async def end_session(self, shard):
        """It can't be resumed, so the bot hears nothing of what has happened, but for a new READY."""
        await self._sockets[shard].send_json({"op": 9, "d": False})

    async def drop_gateway(self):
        for socket in self._sockets.values():
            socket._req.transport.abort()

    async def _callback(self, request):
        body, interaction_id = await self._body(request), request.match_info["id"]
        self._hear(body.get("data") or {})
        if self.failures:
            status = self.failures.popleft()
            return _json(
                {"message": "Failed", "code": 10062 if status == 404 else 0, "retry_after": 0.05}, status
            )
        if interaction_id not in self._waiting or self._waiting[interaction_id][1].calls:
            self.extra_callbacks += 1
            return _json({"message": "Already acknowledged", "code": 40060}, 400)
        if self.refusals and body["type"] not in DEFERRED:
            return _json(*reversed(self.refusals.popleft()))
        _, answer, sent_at = self._waiting[interaction_id]
        answer.acknowledged_after = time.perf_counter() - sent_at
        if self.upload_seconds and answer.acknowledged_after > DEADLINE:
            return _json({"message": "Unknown interaction", "code": 10062}, 404)
        answer.body = body.get("data") or {}
        receipt = {"id": interaction_id, "type": COMMAND}
        if body["type"] in (*_NEW_MESSAGE, UPDATE):
            posted = self.post(
                answer.body, self._originals[interaction_id] if body["type"] == UPDATE else None
            )
            self._originals[interaction_id] = receipt["response_message_id"] = posted.message_id
            answer.message_id, answer.files = posted.message_id, posted.files
        answer.edited_its_source = body["type"] == UPDATE
        answer.calls.append("deferred" if body["type"] in DEFERRED else "answered")
        if body["type"] not in DEFERRED:
            self._finish(interaction_id)
        return _json({"interaction": receipt})

    async def _webhook(self, request):
        body, interaction_id = await self._body(request), request.match_info["id"]
        target = request.match_info["rest"].rpartition("/")[2]
        message_id = self._originals.get(interaction_id) if target == "@original" else int(target or 0)
        if request.method == "GET":
            self.requests.append(("GET", target))
            return _json(_message(self.messages[message_id]))
        if self.edit_refusals and target.isdecimal():
            return _json(*reversed(self.edit_refusals.popleft()))
        self._hear(body)
        is_filler = body.get("content") == "…"
        is_gone = self.refusals and self.refusals[0][0] == 404
        if self.refusals and request.method != "DELETE" and (is_gone or not is_filler):
            if is_gone and interaction_id in self._waiting:
                self._waiting[interaction_id][1].lost_placeholder = True
            return _json(*reversed(self.refusals.popleft()))
        posted = (
            self.messages.pop(message_id, None) if request.method == "DELETE" else self.post(body, message_id)
        )
        if interaction_id in self._waiting:
            answer = self._waiting[interaction_id][1]
            if answer.calls[:2] == [
                "deferred",
                "deleted",
            ]:  # a placeholder that is gone takes the token along
                return _json({"message": "Unknown Message", "code": 10008}, 404)
            answer.calls.append(
                {"PATCH": "edited", "DELETE": "deleted", "POST": "followed up"}[request.method]
            )
            if request.method != "DELETE" and not is_filler:
                fills_placeholder = len(answer.calls) == 2 and not (
                    answer.is_a_press or answer.lost_placeholder
                )
                kept = (
                    {"flags": answer.body.get("flags", 0)}
                    if fills_placeholder or request.method == "PATCH"
                    else {}
                )
                answer.body, answer.message_id, answer.files = body | kept, posted.message_id, posted.files
                self._finish(interaction_id)
        return web.Response(status=204) if request.method == "DELETE" else _json(_message(posted))

    def _hear(self, body):
        if self.said:
            self.said.put_nowait(Answer(body))

    def _finish(self, interaction_id):
        future, answer, _ = self._waiting.pop(interaction_id)
        if not future.done():
            future.set_result(answer)

    def interaction(self, kind, user_id, guild, data, channel=CHANNEL):
        interaction_id = (int(time.time() * 1000) - _DISCORD_EPOCH) << 22 | next(self._serial) % 2**22
        return {
            "id": str(interaction_id),
            "application_id": str(APPLICATION),
            "token": f"token-{interaction_id}",
            "type": kind,
            "version": 1,
            "attachment_size_limit": 10 * 2**20,
            "app_permissions": str(self.permissions),
            "locale": self.locale,
            "data": data,
            "guild_id": str(guild),
            "member": _member(user_id),
            "authorizing_integration_owners": {"0": str(guild)},
            "channel": _channel(channel),
        }

    def command(self, user_id, path, /, *, guild=GUILD, channel=CHANNEL, focused=None, **values):
        kinds = {str: 3, int: 4, bool: 5, Player: 6, File: 11}
        attached = {name: self._attach(value) for name, value in values.items() if type(value) is File}
        ids = {name: str(int(value)) for name, value in values.items() if type(value) is Player}
        ids |= {name: attachment["id"] for name, attachment in attached.items()}
        options = [
            {
                "name": name,
                "type": kinds[type(value)],
                "value": ids.get(name, value),
                "focused": name == focused,
            }
            for name, value in values.items()
        ]
        top, *below = path.split()
        for depth, name in enumerate(reversed(below)):
            options = [{"name": name, "type": 2 if depth else 1, "options": options}]
        resolved = {"users": {str(int(v)): user(int(v)) for v in values.values() if type(v) is Player}}
        resolved["attachments"] = {attachment["id"]: attachment for attachment in attached.values()}
        data = {"id": "1", "name": top, "type": 1, "options": options, "resolved": resolved}
        return self.interaction(AUTOCOMPLETE if focused else COMMAND, user_id, guild, data, channel)

    def press(self, user_id, answer, label, guild=GUILD):
        data = {"custom_id": answer.button(label), "component_type": 2}
        return self.interaction(PRESS, user_id, guild, data) | {"message": _message(answer)}

    async def pick(self, user_id, answer, value):
        """From the first menu. As in Discord's client, the pick that it still holds sends nothing: None."""
        menu = next(part["custom_id"] for part in walk(answer.body["components"]) if "options" in part)
        if answer.picks.get(menu) == value:
            return None
        answer.picks[menu] = value
        data = {"custom_id": menu, "component_type": 3, "values": [value]}
        (result,) = await self.all_of(
            [self.interaction(PRESS, user_id, GUILD, data) | {"message": _message(answer)}]
        )
        if result.edited_its_source:
            answer.body, answer.files, answer.picks = result.body, result.files, {}
        return result

    async def recall(self, user_id, path, option, typed):
        """Takes the first suggestion, and sends its label, as the client does once a command is edited."""
        suggested = await self.ask(user_id, path, focused=option, **{option: typed})
        return await self.ask(user_id, path, **{option: suggested.body["choices"][0]["name"]})

    async def send(self, interaction):
        """Gives a future of the answer."""
        entry = (
            asyncio.get_running_loop().create_future(),
            Answer({}, is_a_press="message" in interaction),
            time.perf_counter(),
        )
        if "message" in interaction:
            self._originals.setdefault(interaction["id"], int(interaction["message"]["id"]))
        future, *_ = self._waiting.setdefault(interaction["id"], entry)
        await self._dispatch(
            self._sockets[(int(interaction["guild_id"]) >> 22) % self._shards],
            "INTERACTION_CREATE",
            interaction,
        )
        return future

    async def all_of(self, interactions):
        """Sends them at once, and waits for every answer."""
        futures = [await self.send(interaction) for interaction in interactions]
        async with asyncio.timeout(PATIENCE):
            return await asyncio.gather(*futures)

    async def ask(self, user_id, path, /, **values):
        return (await self.all_of([self.command(user_id, path, **values)]))[0]

    def _environment(self, settings):
        environment = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith(("SHARD_", "DEV_GUILD", "BACKUP_"))
        }
        environment |= {"PYTHONPATH": str(ROOT), "STAND_IN": self.address, "DISCORD_TOKEN": TOKEN}
        environment |= {
            "DATABASE_PATH": "fatekeeper.db",
            "COMMANDS_PER_MINUTE": "0",
            "LOG_LEVEL": "INFO",
        } | settings
        return environment

    async def launch(self, folder, *flags, module="tests.launch", **settings):
        """`fatekeeper run` in `folder`, with what it prints added to bot.log there."""
        command = [sys.executable, "-m", module, "run", *flags]
        with (folder / "bot.log").open("ab") as log:
            return await asyncio.create_subprocess_exec(
                *command, cwd=folder, env=self._environment(settings), stdout=log, stderr=log
            )

    async def fatekeeper(self, folder, *arguments, typed="", patience=PATIENCE, **settings):
        """Another of its commands. Gives the exit code, and all that it printed."""
        process = await asyncio.create_subprocess_exec(
            *[sys.executable, "-m", "tests.launch", *map(str, arguments)],
            cwd=folder,
            env=self._environment(settings),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        printed, _ = await asyncio.wait_for(process.communicate(typed.encode()), patience)
        return process.returncode, printed.decode()

    @asynccontextmanager
    async def running(self, folder, *flags, **settings):
        process = await self.launch(folder, *flags, **settings)
        connected, ended = asyncio.create_task(self.connections.get()), asyncio.create_task(process.wait())
        try:
            await asyncio.wait([connected, ended], timeout=PATIENCE, return_when=asyncio.FIRST_COMPLETED)
            assert connected.done(), (folder / "bot.log").read_text()
            yield process
        finally:
            connected.cancel()
            with suppress(ProcessLookupError):
                process.terminate()
            await asyncio.wait([ended], timeout=10)
            with suppress(ProcessLookupError):
                process.kill()
            await ended
