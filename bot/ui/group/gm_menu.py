"""What a GM does in an evening, as one menu."""

from bot.language import tr
from bot.rules import limits
from bot.rules.game import Game
from bot.ui import shortcuts
from bot.ui.frame.reply import TEXT_LIMIT, Input, Menu
from bot.ui.shortcuts import Shortcut, optional

_HOW_MANY = tr("How many")
_NAME, _SECRET = Input("name", tr("Name")), optional("secret", tr("In secret"))
_CHECK = (
    Input("what", tr("Check")),
    optional("difficulty", tr("Difficulty")),
    optional("damage", tr("Damage")),
)
_PAGE = (
    Input("title", tr("Title")),
    Input("text", tr("Text"), tr("What the page says"), longest=limits.PAGE_TEXT),
)
_ENTRIES = Input("entries", tr("Entries"), tr("One on each line, as a book prints them"), longest=TEXT_LIMIT)
_PLAN = Input("when", tr("When"), longest=limits.REASON), optional("title", tr("Title"))

_START_SESSION = shortcuts.register(Shortcut("start", tr("Start a session"), "session start"))
_IN_AN_EVENING = shortcuts.register(
    Shortcut("ask", tr("Call for a check"), "ask", [*_CHECK, _SECRET], suits=lambda game: game.checks),
    Shortcut(
        "foes", tr("Add foes"), "npc add", [_NAME, optional("count", _HOW_MANY), optional("hp", tr("{HP}"))]
    ),
    Shortcut("map", tr("Lay out a map"), "map new", [optional("size", tr("Columns and rows"))]),
    Shortcut("end-fight", tr("End the fight"), "initiative end"),
    Shortcut("loot", tr("Share out loot"), "item split", [_NAME, Input("quantity", _HOW_MANY, tr("In all"))]),
    Shortcut("rest-all", tr("Rest the party"), "rest", given={"character": "party"}),
    Shortcut(
        "award",
        tr("Award {Expoints}"),
        "expoints award",
        [Input("amount", _HOW_MANY)],
        suits=lambda game: game.has_expoints,
    ),
    Shortcut("fate", tr("Award {FatePoints}"), "fate award", suits=lambda game: game.fate.most),
    Shortcut("party", tr("Look at the party"), "party show", given={"private": True}),
    Shortcut("page", tr("Write a page or a handout"), "journal add", _PAGE),
    Shortcut("pages", tr("Open the journal"), "journal show"),
    Shortcut("clock", tr("Add a clock"), "clock add", [_NAME, Input("size", tr("Segments")), _SECRET]),
    Shortcut("clocks", tr("Show the clocks"), "clock list"),
    Shortcut("table", tr("Add a random table"), "table add", [_NAME, _ENTRIES, _SECRET]),
    Shortcut("tables", tr("Roll on a random table"), "table list"),
    Shortcut("plan", tr("Plan a game night"), "session plan", _PLAN),
    Shortcut("zone", tr("Set the time zone"), "rules set", [Input("timezone", tr("A large city"))]),
)
_END_SESSION = shortcuts.register(Shortcut("end", tr("End the session"), "session end"))


def gm_menu(game: Game, *, in_session: bool) -> Menu:
    """The menu, which ends the game session that is open or starts one."""
    offered = (*_IN_AN_EVENING, *_END_SESSION) if in_session else (*_START_SESSION, *_IN_AN_EVENING)
    return shortcuts.menu(tr("GM: what next?"), offered, game)
