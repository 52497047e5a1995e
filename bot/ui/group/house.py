"""The table's rules."""

import asyncio

from bot.actions.core.table import GM_ROLE_NAMES
from bot.actions.group import house
from bot.actions.group.house import AskToImport, AskToReset, Imported, Reset, Rules
from bot.actions.undo.kinds import Undone
from bot.language import tr
from bot.names import a_few, listed
from bot.rules.game import Game
from bot.rules.sheets import rolled
from bot.rules.undo.ledger import Difference
from bot.store.scope import MAIN
from bot.store.servers import Setup
from bot.ui.frame import files
from bot.ui.frame.controls import cancel, control
from bot.ui.frame.reply import BAD, GOOD, Button, Reply, divided
from bot.ui.frame.respond import Interaction, write
from bot.ui.frame.text import bold, counted, escape, lines, mention, small
from bot.ui.undo import history

_ROLL_AGAIN = {"unfit": "when unfit", "free": "freely", "never": "never"}


def _rules(game: Game) -> dict[str, str]:
    creation, rules = game.creation, {"Methods": ", ".join(game.creation.methods)}
    if creation.roll:
        rules["Roll order"] = ", ".join(rolled.order(game))
        rules["Rolling a set again"] = _ROLL_AGAIN[creation.roll.again]
    if creation.point_buy:
        rules["Point budget"] = str(creation.point_buy.budget)
    if game.fate.most:
        rules[f"{game.words.fate} re-rolls of one roll"] = game.fate.rerolls
    return rules


def describe_gms(setup: Setup) -> str:
    """Who a campaign's GMs are."""
    if setup.campaign.id != MAIN:
        nobody = "none. Someone with Manage Server can name one with `/campaign gm`"
        return listed(map(mention, setup.gm_ids)) if setup.gm_ids else nobody
    role_id = setup.settings.gm_role
    role = f"<@&{role_id}>" if role_id else f"a role called {listed(GM_ROLE_NAMES, 'or')}"
    return f"anyone with Manage Server or {role}"


def show(rules: Rules, news: str = "") -> Reply:
    """The table's rules under any `news`, with a mark on each that differs from the book."""
    settings, game, book = rules.settings, rules.game, rules.book
    by_the_book, entries = _rules(book), []
    for name, value in _rules(game).items():
        printed = by_the_book.get(name, value)
        entries += [
            f"**{name}:** {escape(value)}",
            small(f"🏠 House rule. The book: {escape(printed)}") if printed != value else "",
        ]
    own = None
    if game.id in rules.own_files:
        parts = [name for name in Game.model_fields if getattr(game, name) != getattr(book, name)]
        own = small(
            "Played from this server's own file"
            + (f"; it differs from the book in {listed(parts)}." if parts else ".")
        )
    setup = rules.setup or Setup(settings, rules.own_files)
    played_in = small(f"The rules of {escape(setup.campaign.name)}") if setup.has_campaigns else None
    text = divided(
        lines(news, f"## {escape(game.name)}", played_in, own, *entries),
        lines(
            f"**GMs:** {describe_gms(setup)}",
            f"**GM approval:** {'needed' if settings.approval else 'not needed'}",
        ),
    )
    return Reply(text)


def show_changed(rules: Rules) -> Reply:
    """The rules after /rules set, with a reminder that characters keep their game."""
    return show(rules, "The table's rules have changed. Characters keep the game they were made in.").but(
        colour=GOOD
    )


def _named(path: str) -> str:
    """A setting, by its option in /rules set."""
    return f"`{path.rpartition('.')[2].replace('_', '-')}`"


def describe_settings(settings: Difference) -> list[str]:
    """A line for each setting that has changed."""

    def shown(path: str, value: object) -> str:
        if path == "gm_role" and value:
            return f"<@&{value}>"
        words = ", ".join(value) if isinstance(value, list) else value
        return "the default" if value is None else escape(str(words))

    return [
        f"{_named(path)}: {shown(path, old)} → **{shown(path, new)}**"
        for path, (old, new) in settings.items()
    ]


def _setting(path: str, rules: Rules) -> str:
    if path.startswith("house."):
        game_id = path.split(".")[1]
        game = escape(rules.game.name) if game_id == rules.game.id else game_id
        return f"The house rule {_named(path)} for {game}"
    return {
        "game": f"{bold(rules.game.name)} as the game for new characters",
        "approval": "The need for a GM's approval",
        "gm_role": f"<@&{rules.settings.gm_role}> as the GM role",
    }[path]


def ask_to_reset(question: AskToReset) -> Reply:
    """What a reset would take away, with a button to go on."""
    going = [_setting(path, question.rules) for path in question.changes]
    going += [f"The game file {game_id}, which no sheet uses" for game_id in question.files]
    if not going:
        return Reply(tr("The table's rules are the defaults already."), private=True)
    text = lines(
        "## Reset the table's rules?",
        "These would go:",
        *(f"• {line}" for line in going),
        small("Characters stay, each in their own game."),
    )
    buttons = [
        Button(tr("Reset"), reset_anyway(question.fingerprint), "danger"),
        Button(tr("Cancel"), cancel()),
    ]
    return Reply(text, [buttons], BAD, private=True)


def show_reset(result: Reset) -> Reply:
    """The rules after a reset, with any game files that it removed attached."""
    kept, setup = result.rules.own_files, result.rules.setup
    users = "sheets or other campaigns" if setup and setup.has_campaigns else "sheets"
    news = lines(
        "The table's rules are back to the defaults.",
        small(f"Game files kept, as {users} use them: {listed(kept)}.") if kept else None,
        small("Game files that no sheet used were removed, and are attached.") if result.removed else None,
    )
    removed = {f"{game_id}.toml": text.encode() for game_id, text in result.removed.items()}
    return show(result.rules, news).but(files=files.attachable(removed, "games.zip"), closes=True)


def show_exported(found: tuple[str, str]) -> Reply:
    """A game's file as a private attachment, and how to bring an edited one back."""
    game_id, text = found
    note = small(
        "Edit it in any text editor, and give it to `/rules import`. "
        "House rules from `/rules set` lie on top of it."
    )
    return Reply(
        lines(f"The game file of {bold(game_id)}", note),
        private=True,
        files={f"{game_id}.toml": text.encode()},
    )


def _ask_to_import(question: AskToImport) -> Reply:
    text = lines(
        "## Import it anyway?",
        "This file no longer has some names that sheets use. They would stay on the sheets, and do nothing:",
        *(f"• {bold(name)}: {escape(a_few(holders))}" for name, holders in question.losses.items()),
        small("If you renamed one, swap it on those sheets with `/sheet set` afterwards."),
    )
    buttons = [
        Button(tr("Import anyway"), import_anyway(question.offer_id), "danger"),
        Button(tr("Cancel"), cancel()),
    ]
    return Reply(text, [buttons], BAD, private=True)


def show_imported(result: Imported | AskToImport) -> Reply:
    """The rules under a new game file, or the question before that."""
    if isinstance(result, AskToImport):
        return _ask_to_import(result)
    dropped = result.house_rules_dropped
    news = lines(
        "📥 Game file imported. New characters are made in it.",
        small(f"{counted(result.sheets_moved, 'sheet')} changed to follow it.")
        if result.sheets_moved
        else None,
        small(f"House rules that no longer fit were dropped: {listed(dropped)}.") if dropped else None,
    )
    return show(result.rules, news).but(colour=GOOD, closes=True)


@control("rules-reset")
async def reset_anyway(interaction: Interaction, as_seen: int) -> None:
    """The yes to /rules reset."""
    await write(
        interaction,
        lambda table: house.reset(table, as_seen),
        lambda done: asyncio.to_thread(show_reset, done),
    )


@control("rules-import")
async def import_anyway(interaction: Interaction, offer_id: int) -> None:
    """The yes to a game file that drops names which sheets use."""
    await write(interaction, lambda table: house.import_offered(table, offer_id), show_imported)


@history.shows_undo_of("rules")
def _show_undo(result: Undone, heading: str) -> Reply:
    followed = small(f"{counted(len(result.edits), 'sheet')} changed to follow.") if result.edits else None
    return show(result.rules, lines(heading, *describe_settings(result.settings or {}), followed))
