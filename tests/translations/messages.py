"""Every message that a player can read, gathered from the source, the commands and the help pages."""

import ast
import asyncio
from pathlib import Path
from string import Formatter

from babel.messages import Catalog

from bot import _application
from bot.client import Fatekeeper
from bot.config import Config
from bot.language import USUAL_BLANKS
from bot.ui.help import help_messages

ROOT = Path(__file__).parents[2]
# By function, how many of its first arguments are the context or the message.
_LITERALS = {"tr": 1, "storable": 1, "tr_context": 2, "tr_plural": 2}
_NOTE = "# Translators:"


def marked_calls():
    """Each call that marks a message, with its file and that file's lines."""
    for file in sorted([*ROOT.glob("bot/**/*.py"), *ROOT.glob("cogs/*.py")]):
        source = file.read_text("utf-8")
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.Call) and getattr(node.func, "id", None) in _LITERALS:
                yield file.relative_to(ROOT).as_posix(), source.splitlines(), node


def _literals(call):
    given = call.args[: _LITERALS[call.func.id]]
    return [each.value for each in given] if all(isinstance(each, ast.Constant) for each in given) else None


def faults_in_source():
    """A line for each call that would not be gathered, or that would fail when it is reached."""
    for file, _, call in marked_calls():
        place, literals = f"{file}:{call.lineno}", _literals(call)
        if not literals:
            yield f"{place}: a message must be written out, so that it can be gathered"
            continue
        messages = literals[1:] if call.func.id == "tr_context" else literals
        wanted = {name for each in messages for _, name, _, _ in Formatter().parse(each) if name is not None}
        given = {keyword.arg for keyword in call.keywords} - {"words"}
        wanted -= (USUAL_BLANKS.keys() - given) | ({"count"} if call.func.id == "tr_plural" else set())
        if call.func.id != "storable" and None not in given and wanted != given:
            yield f"{place}: its blanks are {sorted(wanted)}, and it is given {sorted(given)}"


async def _commands():
    bot = Fatekeeper(Config.model_construct())
    await _application.load(bot)
    return _application.in_english(bot)


def _of_commands(command, path=""):
    path = f"{path} {command['name']}".strip()
    if "description" not in command:
        yield command["name"], "A command on a message, in 32 characters at most"
        return
    yield command["description"], f"/{path}, in 100 characters at most"
    if command["name"] != "language":  # each of those is in its own
        yield from ((choice["name"], f"A choice of /{path}") for choice in command.get("choices", ()))
    for option in command.get("options", ()):
        yield from _of_commands(option, path)


def gather():
    """The template of every catalogue."""
    template = Catalog(project="Fatekeeper", charset="utf-8")
    for file, lines, call in sorted(marked_calls(), key=lambda each: (each[0], each[2].lineno)):
        if literals := _literals(call):
            context = literals.pop(0) if call.func.id == "tr_context" else None
            above = lines[call.lineno - 2].strip()
            notes = [above.removeprefix(_NOTE).strip()] if above.startswith(_NOTE) else []
            message = tuple(literals) if call.func.id == "tr_plural" else literals[0]
            template.add(message, locations=[(file, None)], auto_comments=notes, context=context)
    for command in asyncio.run(_commands()):
        for message, note in _of_commands(command):
            is_new = not template.get(message, _application.CONTEXT)
            template.add(message, auto_comments=[note] * is_new, context=_application.CONTEXT)
    for page, message in help_messages():
        template.add(message, locations=[(f"data/help/{page}.md", None)])
    return template
