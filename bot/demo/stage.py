"""A simulated server with a GM and two players, who say aloud what they do and see."""

import re
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

import simcord
from simcord import InteractionResult, MemberActor, ResponseMessage

from bot.client import Fatekeeper
from bot.config import Config
from bot.dice import Source, system_faces
from bot.language import ENGLISH, Text, Voice, tr
from bot.ui.frame.text import plain

_BUTTON = 2
_ANY = "\0"
# What a message that has served its turn shrinks to.
_LEFTOVERS = (tr("Done."), tr("On to {name}, round {round}.", name=_ANY, round=_ANY))


def new_bot(database: Path, dice: Source = system_faces, commands_per_minute: int = 0) -> Fatekeeper:
    """A bot for the simulator. It ignores the environment and `.env`, which are for the real one."""
    config = Config.model_construct(
        database_path=database, shard_count=1, commands_per_minute=commands_per_minute
    )
    return Fatekeeper(config, dice)


def components(message: ResponseMessage) -> Iterator[dict[str, Any]]:
    """Every part of a message, nested ones included, in reading order."""
    waiting = message.components
    while waiting:
        component = waiting.pop(0)
        waiting[:0] = component.get("components", [])
        yield component


def text_of(message: ResponseMessage) -> str:
    """All the text that a message shows, as Markdown."""
    return "\n".join(filter(None, [message.content, *(part.get("content") for part in components(message))]))


def messages_of(result: InteractionResult) -> list[ResponseMessage]:
    """The bot's answer to an interaction, and then any follow-ups."""
    return [message for message in (result.response, *result.followups) if message]


class Stage:
    """The simulated server, on which each deed and the bot's answer are told through `say`."""

    def __init__(self, env: simcord.Env, bot: Fatekeeper, say: Callable[[str], None]) -> None:
        self.env, self.bot, self.say = env, bot, say
        guild = env.create_guild("The Lantern")
        self.channel = guild.create_text_channel("table")
        self.gm = guild.add_member(env.create_user("Morgan"), roles=[guild.create_role("GM")])
        self.ada = guild.add_member(env.create_user("Ada"))
        self.ben = guild.add_member(env.create_user("Ben"))
        self.cast = [self.ada, self.ben, self.gm]
        self.tables = [self.channel]
        self.language = ENGLISH
        self.locales: dict[int, str] = {}  # the language of each person's Discord, if it is not English
        self._emit, env.backend.emit = env.backend.emit, self._emit_with_locale  # type: ignore[method-assign]

    def _emit_with_locale(self, event: str, payload: Any) -> None:
        """To the simulator, everyone's Discord is in English."""
        if event == "INTERACTION_CREATE":
            user_id = int(payload.get("member", payload)["user"]["id"])
            payload["locale"] = self.locales.get(user_id, payload["locale"])
        self._emit(event, payload)

    async def take_up(self, language: str) -> None:
        """Puts everyone's Discord, and the table, in a language."""
        if language != self.language:
            self.language = language
            self.locales = {member.id: language for member in self.cast}
            await self.types(self.gm, "rules set", language=language)

    def worded(self, text: str) -> str:
        """Text from `tr`, as the table reads it."""
        return text.wording(Voice(self.language)) if isinstance(text, Text) else text

    def _is_leftover(self, message: ResponseMessage) -> bool:
        patterns = (re.escape(f"-# {self.worded(each)}").replace(_ANY, ".*") for each in _LEFTOVERS)
        return any(re.fullmatch(pattern, text_of(message)) for pattern in patterns)

    async def open_table(self, name: str) -> None:
        """Makes another channel, where the scene goes on."""
        self.channel = self.env.guild.create_text_channel(name)
        self.tables.append(self.channel)
        await self.env.settle()
        self.say(f"\n--- In #{name} ---")

    async def types(self, actor: MemberActor, command: str, /, **options: Any) -> ResponseMessage:
        """Has someone send a slash command, and gives the bot's answer."""
        options = {name: self.worded(value) for name, value in options.items()}
        typed = " ".join([f"/{command}", *(f"{name}:{getattr(v, 'name', v)}" for name, v in options.items())])
        return self._tell(actor, f"types {typed}", await actor.slash(self.channel, command, **options))

    async def presses(self, actor: MemberActor, message: ResponseMessage, label: str) -> ResponseMessage:
        """Has someone press the button with this label, and gives the bot's answer."""
        label = self.worded(label)
        return self._tell(actor, f"presses [{label}]", await actor.click(message, label=label))

    async def picks_the_first(self, actor: MemberActor, message: ResponseMessage) -> None:
        """Takes the first choice in a message's menu, if it has one."""
        if menu := next((part for part in components(message) if "options" in part), None):
            choice = menu["options"][0]
            result = await actor.select(message, [choice["value"]], custom_id=menu["custom_id"])
            self._tell(actor, f"picks [{choice['label']}] from “{menu['placeholder']}”", result, message)

    def _tell(
        self, actor: MemberActor, deed: str, result: InteractionResult, redrawn: ResponseMessage | None = None
    ) -> ResponseMessage:
        self.say(
            f"\n{actor.name}{' (GM)' if actor is self.gm and self.channel is self.tables[0] else ''} {deed}"
        )
        shown = [
            message
            for message in messages_of(result)
            if not self._is_leftover(message) and not (redrawn and message.id == redrawn.id)
        ]
        for message in shown:
            text = re.sub(r"~~(.+?)~~", r"(\1)", text_of(message)).replace("`", "")
            text = re.sub(r"<t:\d+:\w>", "today", text)
            for member in self.cast:
                text = text.replace(member.mention, f"@{member.name}")
            for table in self.tables:
                text = text.replace(table.mention, f"#{table.name}")
            buttons = " ".join(
                f"[{part['label']}]" for part in components(message) if part["type"] == _BUTTON
            )
            only = f"(only {actor.name} sees this)" if message.ephemeral else ""
            for line in filter(None, [only, *plain(text).splitlines(), buttons]):
                self.say(f"  | {line}")
        return shown[0]

    async def restart(self) -> None:
        """Replaces the bot with a new one on the same database, to show that nothing is lost."""
        self.say("\n--- The bot restarts ---")
        await self.bot.release()
        self.bot = new_bot(self.bot.config.database_path, self.bot.dice)
        await self.env.restart_bot(self.bot)


@asynccontextmanager
async def open_stage(
    database: Path, say: Callable[[str], None], dice: Source = system_faces
) -> AsyncIterator[Stage]:
    """Starts the bot on a simulated server, and stops it afterwards, raising any error that it met."""
    bot = new_bot(database, dice)
    env, stage = simcord.Env(bot, settle_timeout=30), None
    env.backend.bot_user.name = "Fatekeeper"
    try:
        await env.start()
        stage = Stage(env, bot, say)
        await env.settle()
        yield stage
    finally:
        await env.shutdown()
        await (stage.bot if stage else bot).release()  # the simulator never closes a bot
    env.raise_errors()
