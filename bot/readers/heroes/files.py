"""Telling which tool a file is from, and reading it. Run `read_file` where it can be stopped."""

import json
import re
from typing import Any

from pydantic import ValidationError

from bot.language import tr
from bot.readers.heroes._foundry_file import Actor
from bot.readers.heroes._foundry_npc import read_npc
from bot.readers.heroes.beyond import read_beyond
from bot.readers.heroes.foundry import ActorReader
from bot.readers.heroes.pdf import read_pdf
from bot.readers.heroes.record import Hero
from bot.readers.monsters.block import Block
from bot.refusal import Refusal
from bot.rules.value import FaultyFile, faults_of

_HEAD = 1_024
_XML_TOOLS = {b"<root": "Fantasy Grounds", b"<pc": "Fight Club", b"<character": "Aurora"}
# By tool, keys that its files have at the top.
_JSON_TOOLS = (
    ("Pathbuilder", {"build", "success"}),
    ("Roll20", {"attribs"}),
    ("Roll20", {"schema_version", "character"}),
    ("Dicecloud", {"creatures", "creatureProperties"}),
    ("Dicecloud", {"creature", "properties"}),
    ("Dicecloud", {"character", "collections"}),
)
_OF_A_LONG_FILE = re.compile(rb'"(?:baseHitPoints|prototypeToken|system)"\s*:')


def is_own_export(data: bytes) -> bool:
    """Whether a file starts as /sheet export's do, and so needs no other reader."""
    return bool(re.match(rb'\W*"format"', data[:_HEAD]))


def read_file(data: bytes) -> Hero | Block | None:
    """A character, or an NPC's stat block. None for a file of no other tool that is known."""
    if re.match(rb"\W*%PDF-", data[:_HEAD]):
        return read_pdf(data)
    if re.match(rb"\W*<", data[:_HEAD]) and (
        tool := next((t for tag, t in _XML_TOOLS.items() if tag in data[:_HEAD]), "")
    ):
        raise _unreadable(tool)
    try:
        content = json.loads(data)
    except (ValueError, RecursionError):
        if _OF_A_LONG_FILE.search(data):
            raise Refusal(
                tr("That file is cut off or damaged. Export it again, and send it unchanged.")
            ) from None
        return None
    if not isinstance(content, dict) or "format" in content:
        return None
    try:
        return _read_json(content)
    except ValidationError as error:
        raise FaultyFile(tr("That character file can't be read."), faults_of(error)) from None


def _unreadable(tool: str) -> Refusal:
    return Refusal(
        tr(
            "That looks like a file from {tool}, which I can't read. I read the fifth edition's "
            "PDF form, D&D Beyond's JSON and Foundry's dnd5e actors. /build new makes a character here.",
            tool=tool,
        )
    )


def _read_json(content: dict[str, Any]) -> Hero | Block | None:
    for each in (content, *(content.get(key) for key in ("data", "actor", "character"))):
        match each:
            case {"baseHitPoints": _}:
                return read_beyond(each)
            case {"type": str(), "items": list(), **rest} if each and rest.keys() & {"system", "data"}:
                return _read_actor(each)
    for tool, keys in _JSON_TOOLS:
        if keys <= content.keys():
            raise _unreadable(tool)
    return None


def _read_actor(content: dict[str, Any]) -> Hero | Block:
    match content.get("system") or content.get("data"):
        case {"abilities": {"str": {"value": _}}, "attributes": dict(), "spells": dict()}:
            actor = Actor.model_validate(content)
        case {"details": {"keyability": _}} | {"saves": {"fortitude": _}}:
            raise _unreadable("Foundry (pf2e)")
        case _:
            raise Refusal(
                tr("That Foundry actor is no character or NPC of the dnd5e system, so I can't read it.")
            )
    return read_npc(actor) if actor.type == "npc" else ActorReader(actor).read()
