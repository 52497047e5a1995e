"""The table's rules."""

import asyncio

from bot.actions.core.table import GM_ROLE_NAMES
from bot.actions.group import house
from bot.actions.group.house import AskToImport, AskToReset, Imported, Reset, Rules
from bot.actions.group.language_offer import LanguageOnOffer
from bot.actions.undo.kinds import Undone
from bot.language import game_term, joined, language_name, languages, say, tr, tr_context, tr_plural
from bot.names import a_few, listed
from bot.rules.game import METHOD_NAMES, Game
from bot.rules.game.house import Settings
from bot.rules.sheets import rolled
from bot.rules.undo.ledger import Difference
from bot.store.scope import MAIN
from bot.store.servers import Setup
from bot.ui import shortcuts
from bot.ui.frame import files
from bot.ui.frame.aftermath import follow_with, tells_of
from bot.ui.frame.controls import cancel, control
from bot.ui.frame.reply import BAD, GOOD, Button, Reply, divided
from bot.ui.frame.respond import Interaction, write
from bot.ui.frame.text import bold, escape, lines, mark, mention, small
from bot.ui.shortcuts import Shortcut
from bot.ui.undo import history

_ROLL_AGAIN = {"unfit": tr("when unfit"), "free": tr("freely"), "never": tr("never")}
_FATE_REROLLS = {"one": tr_context("re-roll", "one"), "unlimited": tr("unlimited")}


def _rules(game: Game) -> dict[str, str]:
    creation = game.creation
    rules: dict[str, str] = {tr("Methods"): joined(", ", (METHOD_NAMES[each] for each in creation.methods))}
    if creation.roll:
        rules[tr("Roll order")] = joined(", ", map(game_term, rolled.order(game)))
        rules[tr("Rolling a set again")] = say(_ROLL_AGAIN[creation.roll.again])
    if creation.point_buy:
        rules[tr("Point budget")] = str(creation.point_buy.budget)
    if game.fate.most:
        rules[tr("{Fate} re-rolls of one roll", words=game.words)] = say(_FATE_REROLLS[game.fate.rerolls])
    return rules


def describe_gms(setup: Setup) -> str:
    """Who a campaign's GMs are."""
    if setup.campaign.id != MAIN:
        nobody = tr("none. Someone with Manage Server can name one with `/campaign gm`")
        return listed(map(mention, setup.gm_ids)) if setup.gm_ids else nobody
    if role_id := setup.settings.gm_role:
        return tr("anyone with Manage Server or {role}", role=f"<@&{role_id}>")
    return tr("anyone with Manage Server or a role called {roles}", roles=listed(GM_ROLE_NAMES, "or"))


def _setting_line(name: str, value: str) -> str:
    return tr("**{setting}:** {value}", setting=name, value=value)


def _describe_own_file(game: Game, book: Game) -> str:
    sections = [name for name in Game.model_fields if name != "names"]
    if parts := [name for name in sections if getattr(game, name) != getattr(book, name)]:
        return tr(
            "Played from this server's own file; it differs from the book in {sections}.",
            sections=listed(parts),
        )
    return tr("Played from this server's own file.")


def _describe_pace(settings: Settings) -> str:
    hours = settings.hours_a_turn
    if settings.late == "pass":
        return tr_plural(
            "slow; a turn is passed after {count} hour", "slow; a turn is passed after {count} hours", hours
        )
    return tr_plural(
        "slow; the GM is told after {count} hour", "slow; the GM is told after {count} hours", hours
    )


def show(rules: Rules, news: str = "") -> Reply:
    """The table's rules under any `news`, with a mark on each that differs from the book."""
    settings, game, book = rules.settings, rules.game, rules.book
    by_the_book, entries = _rules(book), []
    for name, value in _rules(game).items():
        printed = by_the_book.get(name, value)
        of_the_book = mark("🏠") + tr("House rule. The book: {rule}", rule=escape(printed))
        entries += [_setting_line(name, escape(value)), small(of_the_book) if printed != value else ""]
    own = small(_describe_own_file(game, book)) if game.id in rules.own_files else None
    setup = rules.setup or Setup(settings, rules.own_files)
    played_in = (
        small(tr("The rules of {campaign}", campaign=escape(setup.campaign.name)))
        if setup.has_campaigns
        else None
    )
    text = divided(
        lines(news, f"## {escape(game.name)}", played_in, own, *entries),
        lines(
            _setting_line(tr("GMs"), describe_gms(setup)),
            _setting_line(tr("GM approval"), tr("needed") if settings.approval else tr("not needed")),
            settings.language and _setting_line(tr("Language"), language_name(settings.language)),
            _setting_line(tr("Plain replies"), tr("no bars or marks")) if settings.plain else None,
            _setting_line(tr("Pace"), _describe_pace(settings)) if settings.is_slow else None,
            settings.timezone and _setting_line(tr("Time zone"), escape(settings.timezone)),
        ),
    )
    return Reply(text)


def show_changed(rules: Rules) -> Reply:
    """The rules after /rules set, with a reminder that characters keep their game."""
    return show(rules, tr("The table's rules have changed. Characters keep the game they were made in.")).but(
        colour=GOOD
    )


_SWITCHES = {
    code: Shortcut(f"speak-{code}", "", "rules set", given={"language": code}) for code in languages()
}
shortcuts.register(*_SWITCHES.values())


@tells_of(LanguageOnOffer)
def _offer_language(reply: Reply, news: list[LanguageOnOffer]) -> Reply:
    language = news[0].language
    offer = tr(
        "What the whole table sees is in English. For {language}, use `/rules set language:{code}`.",
        language=language_name(language),
        code=language,
    )
    switch = shortcuts.button(_SWITCHES[language])._replace(label=language_name(language))
    return follow_with(reply, Reply(offer, [[switch]], private=True))


def _named(path: str) -> str:
    """A setting, by its option in /rules set."""
    return f"`{path.rpartition('.')[2].replace('_', '-')}`"


def describe_settings(settings: Difference) -> list[str]:
    """A line for each setting that has changed."""

    def shown(path: str, value: object) -> str:
        if path == "gm_role" and value:
            return f"<@&{value}>"
        if value is None:
            return tr("the default")
        if isinstance(value, bool):
            return tr("yes") if value else tr("no")
        if isinstance(value, list):  # methods, or attributes
            return escape(joined(", ", (METHOD_NAMES.get(each) or game_term(each) for each in value)))
        return escape(
            say(
                (_ROLL_AGAIN | _FATE_REROLLS).get(str(value), str(value)) if "rerolls" in path else str(value)
            )
        )

    return [
        f"{_named(path)}: {shown(path, old)} → **{shown(path, new)}**"
        for path, (old, new) in settings.items()
    ]


def _setting(path: str, rules: Rules) -> str:
    if path.startswith("house."):
        game_id = path.split(".")[1]
        game = escape(rules.game.name) if game_id == rules.game.id else game_id
        return tr("The house rule {rule} for {game}", rule=_named(path), game=game)
    return {
        "game": tr("{game} as the game for new characters", game=bold(rules.game.name)),
        "approval": tr("The need for a GM's approval"),
        "gm_role": tr("{role} as the GM role", role=f"<@&{rules.settings.gm_role}>"),
    }[path]


def ask_to_reset(question: AskToReset) -> Reply:
    """What a reset would take away, with a button to go on."""
    going = [_setting(path, question.rules) for path in question.changes]
    going += [tr("The game file {game}, which no sheet uses", game=game_id) for game_id in question.files]
    if not going:
        return Reply(tr("The table's rules are the defaults already."), private=True)
    text = lines(
        "## " + tr("Reset the table's rules?"),
        tr("These would go:"),
        *(f"• {line}" for line in going),
        small(tr("Characters stay, each in their own game.")),
    )
    buttons = [
        Button(tr("Reset"), reset_anyway(question.fingerprint), "danger"),
        Button(tr("Cancel"), cancel()),
    ]
    return Reply(text, [buttons], BAD, private=True)


def show_reset(result: Reset) -> Reply:
    """The rules after a reset, with any game files that it removed attached."""
    kept, setup = result.rules.own_files, result.rules.setup
    if setup and setup.has_campaigns:
        in_use = tr("Game files kept, as sheets or other campaigns use them: {games}.", games=listed(kept))
    else:
        in_use = tr("Game files kept, as sheets use them: {games}.", games=listed(kept))
    news = lines(
        tr("The table's rules are back to the defaults."),
        small(in_use) if kept else None,
        small(tr("Game files that no sheet used were removed, and are attached."))
        if result.removed
        else None,
    )
    removed = {f"{game_id}.toml": text.encode() for game_id, text in result.removed.items()}
    return show(result.rules, news).but(files=files.attachable(removed, "games.zip"), closes=True)


def show_exported(found: tuple[str, str]) -> Reply:
    """A game's file as a private attachment, and how to bring an edited one back."""
    game_id, text = found
    note = small(
        tr(
            "Edit it in any text editor, and give it to `/rules import`. "
            "House rules from `/rules set` lie on top of it."
        )
    )
    return Reply(
        lines(tr("The game file of {game}", game=bold(game_id)), note),
        private=True,
        files={f"{game_id}.toml": text.encode()},
    )


def _ask_to_import(question: AskToImport) -> Reply:
    text = lines(
        "## " + tr("Import it anyway?"),
        tr(
            "This file no longer has some names that sheets use. "
            "They would stay on the sheets, and do nothing:"
        ),
        *(f"• {bold(name)}: {escape(a_few(holders))}" for name, holders in question.losses.items()),
        small(tr("If you renamed one, swap it on those sheets with `/sheet set` afterwards.")),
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
    dropped, moved = result.house_rules_dropped, result.sheets_moved
    news = lines(
        mark("📥") + tr("Game file imported. New characters are made in it."),
        small(
            tr_plural(
                "{count:,} sheet changed to follow it.", "{count:,} sheets changed to follow it.", moved
            )
        )
        if moved
        else None,
        small(tr("House rules that no longer fit were dropped: {rules}.", rules=listed(dropped)))
        if dropped
        else None,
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
    changed = tr_plural(
        "{count:,} sheet changed to follow.", "{count:,} sheets changed to follow.", len(result.edits)
    )
    followed = small(changed) if result.edits else None
    return show(result.rules, lines(heading, *describe_settings(result.settings or {}), followed))
