"""The command line. Each imports only what it needs, as the odds worker loads this file too."""

import asyncio
import io
import signal
import sys
from collections.abc import Callable, Coroutine
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NoReturn

import typer

from bot.language import ENGLISH, languages
from bot.names import exact

if TYPE_CHECKING:
    from bot.config import Config

# EX_CONFIG: tells a service manager that a restart would not help.
BAD_SETUP = 78
_LAST_ID = 2**63 - 1
_Yes = Annotated[bool, typer.Option("--yes", help="Do not ask first.")]

app = typer.Typer(
    help="Dice and character sheets for tabletop groups on Discord.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
library = typer.Typer(help="The monsters, spells and gear of the fifth edition.", no_args_is_help=True)
app.add_typer(library, name="library")


@app.callback()
def _before_any_command() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace", line_buffering=True)  # not every console has emoji


def _fail(line: object, code: int = BAD_SETUP) -> NoReturn:
    print(line, file=sys.stderr)
    raise typer.Exit(code)


def _asking(*, unless: bool) -> Callable[[str], bool]:
    def agree(question: str) -> bool:
        signal.signal(signal.SIGINT, signal.default_int_handler)  # asyncio's would pass over the first Ctrl-C
        return typer.confirm(question, abort=True)

    return (lambda _question: True) if unless else agree


def _report(work: Coroutine[None, None, str]) -> None:
    """Prints what was done to the database, or why it could not be."""
    from bot._backups.copies import BackupFailed
    from bot.refusal import Refusal
    from bot.store.files import BadDatabase

    try:
        print(asyncio.run(work))
    except (BackupFailed, BadDatabase, Refusal) as error:
        _fail(error, 1)


def _config() -> "Config":
    config = _config_or_fault()
    return _fail(config) if isinstance(config, str) else config


def _config_or_fault() -> "Config | str":
    from pydantic import ValidationError

    from bot.config import Config

    try:
        return Config()
    except UnicodeDecodeError:
        return ".env is not UTF-8 text. Save it as UTF-8."
    except OSError as error:
        return f"Can't read .env: {error.strerror}."
    except ValidationError as error:
        faults = [
            f"{str(fault['loc'][0]).upper()}: {fault['msg']}" if fault["loc"] else fault["msg"]
            for fault in error.errors()
        ]
        return f"Check the settings. {'; '.join(faults).replace('Value error, ', '')}."


@app.command()
def run(
    register: Annotated[bool, typer.Option("--register", help="Send Discord the commands again.")] = False,
) -> None:
    """Connect to Discord with DISCORD_TOKEN, from the environment or .env."""
    from bot.client import CannotConnect, CannotStart, serve
    from bot.logs import start_logging
    from bot.store.files import BadDatabase

    config = _config()
    start_logging(config.log_level)
    try:
        asyncio.run(serve(config, register=register))
    except (CannotStart, BadDatabase) as error:
        _fail(error)
    except CannotConnect as error:
        _fail(error, 1)


@app.command()
def check() -> None:
    """Go through the settings, the database and the application, and say what to fix. Changes nothing."""
    from bot._checkup import findings

    async def faults() -> int:
        count = 0
        async for finding in findings(_config_or_fault()):
            print(finding)
            count += finding.verdict == "FIX"
        return count

    raise typer.Exit(1 if asyncio.run(faults()) else 0)


@app.command()
def erase(
    user: Annotated[
        int | None, typer.Option(min=1, max=_LAST_ID, help="A person's Discord id.", metavar="ID")
    ] = None,
    server: Annotated[
        int | None, typer.Option(min=1, max=_LAST_ID, help="A server's id.", metavar="ID")
    ] = None,
    nickname: Annotated[str, typer.Option(help="The person's name there, to blank mentions of them.")] = "",
    yes: _Yes = False,
) -> None:
    """Erase a person everywhere, a whole server, or with both ids a person on one server."""
    from bot import _erasing

    if not (user or server):
        _fail("Say whom to erase, with --user, --server or both.", 2)
    _report(_erasing.erase(_config().database_path, user, server, _asking(unless=yes), nickname))


@app.command()
def demo(
    game: Annotated[str, typer.Option(help="deep-and-dark, immortal-legacy or 5e.")] = "deep-and-dark",
    browser: Annotated[bool, typer.Option(help="After the scene, serve a page to play on.")] = True,
    table: Annotated[int, typer.Option(min=1, max=2, help="Which of the two tables the page shows.")] = 1,
    language: Annotated[str, typer.Option(help="Of the table and its players, such as pt-BR.")] = ENGLISH,
) -> None:
    """Watch a scene on a simulated server, then play on in your browser. Needs no account."""
    try:
        from bot.demo import SCENES, play
    except ModuleNotFoundError as missing:
        _fail(f"The demo needs {missing.name}. Install Fatekeeper with its extra: pip install '.[demo]'")
    if game not in SCENES:
        _fail(f"There is no demo of {game}. Choose {' or '.join(SCENES)}.", 2)
    if not (known := exact(language.replace("_", "-"), languages())):
        _fail(f"There is no demo in {language}. Choose {' or '.join(languages())}.", 2)
    try:
        asyncio.run(play(game, serve_page=browser and sys.stdout.isatty(), table=table, language=known))
    except KeyboardInterrupt:
        print()


@app.command()
def backup(
    file: Annotated[
        Path | None, typer.Argument(help="Where to write the copy, in place of BACKUP_TO.")
    ] = None,
) -> None:
    """Copy the database and its pictures, even while the bot runs, and check the copy."""
    from bot._backups import routine
    from bot.store import backups, files

    if file is None:
        return _report(routine.back_up_now(_config()))
    path = _config().database_path
    try:
        sheets = files.backup(path, file)
        pictures = files.back_up_pictures(path, file)
    except files.BadDatabase as error:
        _fail(error, 1)
    with suppress(OSError):  # the copy is good all the same
        backups.note(path).touch()
    print(f"Wrote and checked {file}. Sheets in it: {sheets:,}.")
    if pictures:
        print(f"Keep {files.pictures_folder(file)} with it. Pictures in that: {pictures:,}.")
    return None


@app.command()
def restore(
    name: Annotated[str | None, typer.Argument(help="One from --list, or a file. Else the newest.")] = None,
    only_list: Annotated[bool, typer.Option("--list", help="Show the backups, and change nothing.")] = False,
    yes: _Yes = False,
) -> None:
    """Bring a backup back while the bot is stopped, and erase again whoever has been erased since."""
    from bot._backups import restoring

    config = _config()
    _report(restoring.listing(config) if only_list else restoring.restore(config, name, _asking(unless=yes)))


@app.command("check-game")
def check_game(file: Annotated[Path, typer.Argument(help="A game file, as /rules export gives.")]) -> None:
    """Report a game file's faults, or print a sample sheet and check. Needs no Discord."""
    from bot.refusal import Refusal
    from bot.rules import limits
    from bot.rules.game import game_file
    from bot.rules.levels import grants
    from bot.ui.wording.sample import sample

    try:
        with file.open("rb") as opened:
            data = opened.read(limits.UPLOAD_BYTES + 1)
        print(sample(grants.require_readable(game_file.read_upload(game_file.decode(data)))))
    except OSError as error:
        _fail(f"Can't read {file}: {error.strerror}.", 1)
    except Refusal as refusal:
        _fail(refusal, 1)


@library.command("add")
def add_to_library(
    file: Annotated[Path, typer.Argument(help="Monsters, spells or equipment, as the SRD's JSON has them.")],
) -> None:
    """Add a file's entries, with their prose, for every server. Each replaces the entry of its name."""
    from bot.readers.srd import adding
    from bot.refusal import Refusal
    from bot.rules.game import game_file
    from bot.rules.library import shelves

    folder, game = _config().database_path.parent, game_file.read_game(game_file.bundled()["5e"])
    target = shelves.host_file(folder, game.library or game.id)
    shelves.use_host_folder(folder)
    try:
        held = target.read_text("utf-8") if target.exists() else ""
        merged = adding.merge(game, held, file.read_text("utf-8-sig"))
        draft = target.with_suffix(".new")  # a running bot must never read half a file
        draft.write_text(merged.text, "utf-8", newline="\n")
        draft.replace(target)
    except OSError as error:
        _fail(f"Can't use {error.filename}: {error.strerror}.", 1)
    except UnicodeError:
        _fail(f"{file} is not UTF-8 text. Save it as UTF-8.", 1)
    except Refusal as refusal:
        _fail(refusal, 1)
    counts = ", ".join(f"{sort}: {count:,}" for sort, count in merged.added.items())
    print(f"Added to {target} ({counts}). Restart the bot to use them.")
