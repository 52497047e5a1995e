"""The table's rules: its game, its house rules and its own game files."""

import zlib
from typing import NamedTuple

from bot.actions.core.changes import Edit
from bot.actions.core.table import Table
from bot.actions.group import _following, _rules_ledger, _shared_files
from bot.actions.group._rules_ledger import FILE, RulesChange
from bot.actions.group._shared_files import own_file
from bot.actions.undo.kinds import Reversal, Undone, reverses
from bot.language import storable, tr
from bot.names import exact, pick, quoted
from bot.refusal import Refusal
from bot.rules import limits
from bot.rules.game import FateRerolls, Game, RollAgain, house
from bot.rules.game.game_file import DEFAULT_GAME, bundled, decode, read_upload
from bot.rules.game.house import House, Lateness, Pace, Settings
from bot.rules.levels import grants
from bot.rules.nights import zones
from bot.rules.value import Value
from bot.store import characters, ledger, offers, servers
from bot.store.scope import MAIN
from bot.store.servers import Setup

_RULES_CHANGED = storable("Rules changed")
_RULES_RESET = storable("Rules reset")
_GAME_FILE_IMPORTED = storable("Game file imported")
_GAME_FILE_RESTORED = storable("Game file restored")
_OFFER = "game file"
# The other options are each game's own.
_OF_THE_TABLE = ("game", "gm_role", "approval", "language", "plain", "pace", "turn_hours", "late", "timezone")
_ONLY_A_GM_IMPORTS = tr("Only a GM can import a game file.")


class RuleOptions(NamedTuple):
    """The options of /rules set."""

    game: str | None = None
    gm_role: int | None = None
    methods: str | None = None
    roll_order: str | None = None
    stat_rerolls: RollAgain | None = None
    point_budget: int | None = None
    fate_rerolls: FateRerolls | None = None
    approval: bool | None = None
    language: str | None = None
    plain: bool | None = None
    pace: Pace | None = None
    turn_hours: int | None = None
    late: Lateness | None = None
    timezone: str | None = None


class Rules(NamedTuple):
    """The rules in force at a table, beside the book that they may differ from."""

    settings: Settings
    game: Game
    book: Game  # as it ships with the bot, or else as imported
    own_files: list[str]
    setup: Setup | None = None


class Reset(NamedTuple):
    """The rules after a reset, with the text of each game file that it removed."""

    rules: Rules
    removed: dict[str, str]


class Imported(NamedTuple):
    """The rules after a game file came in, and what it did to sheets and house rules."""

    rules: Rules
    sheets_moved: int
    house_rules_dropped: list[str]


class AskToImport(NamedTuple):
    """The file no longer has names that sheets use."""

    losses: dict[str, list[str]]  # by ability or race, the characters who have it
    offer_id: int


class AskToReset(NamedTuple):
    """What a reset would take away, while it waits for a yes."""

    rules: Rules
    changes: list[str]  # the settings that go, by their places in the ledger
    files: list[str]
    fingerprint: int


class _File(Value):
    text: str


class _Upload(NamedTuple):
    text: str
    game: Game
    sheets: dict[int, _following.SheetUnderFile]
    elsewhere: dict[int, dict[int, _following.SheetUnderFile]]  # by campaign


def games(table: Table) -> dict[str, str]:
    """Each game's name, by id."""
    known = servers.game_names(table.scope) if table.setup.game_ids else {}
    return {each: known.get(each) or table.game_in(table.game_text(each)).name for each in table.game_ids()}


def find_game(table: Table, typed: str) -> str:
    """The id of the game that `typed` names, by its id or by its name."""
    named = games(table)
    by_name = {name: game_id for game_id, name in named.items()}
    if not exact(typed, named) and (name := exact(typed, by_name)):
        return by_name[name]
    missing = tr("There is no game called {typed}.", typed=quoted(typed))
    return pick(typed, named, missing, advice=tr("A GM adds others with /rules import."))


def show(table: Table) -> Rules:
    """The table's rules as they stand, which anyone may read."""
    game = table.game()
    book = table.game_in(bundled().get(game.id) or table.game_text(game.id))
    return Rules(table.settings, game, book, table.setup.game_ids, table.setup)


def change(table: Table, wishes: RuleOptions) -> Rules:
    """Applies a GM's options from /rules set, as one entry that can be undone."""
    table.require_gm(tr("Only a GM can change the table's rules."))
    if wishes == RuleOptions():
        raise Refusal(tr("Choose at least one option to change. /rules show lists the rules as they are."))
    if wishes.gm_role is not None and table.campaign.id != MAIN:
        raise Refusal(
            tr(
                "A role gives no power in {campaign}. Name its GMs with /campaign gm.",
                campaign=table.campaign.name,
            )
        )
    if wishes.gm_role is not None and not table.caller.manages_server:
        raise Refusal(tr("Choosing the GM role needs Manage Server. Ask someone who has it."))
    settings, wishes = table.settings, _with_times_read(table, wishes)
    game_id = find_game(table, wishes.game) if wishes.game else settings.game
    book = table.game_in(table.game_text(game_id))
    budget = wishes.point_budget
    wanted = House(
        methods=house.read_methods(book, wishes.methods) if wishes.methods else None,
        roll_order=house.read_order(book, wishes.roll_order) if wishes.roll_order else None,
        stat_rerolls=wishes.stat_rerolls,
        point_budget=None if budget is None else limits.amount(budget, tr("point budget"), least=0),
        fate_rerolls=wishes.fate_rerolls,
    )
    rules = settings.house.get(game_id, House())
    if table.setup.has_campaigns:  # another may have replaced the file
        rules = _still_fitting(table, table.game_text(game_id), rules)
    rules = rules.but(**wanted.model_dump(exclude_none=True))
    chosen = {rule: value for rule in _OF_THE_TABLE if (value := getattr(wishes, rule)) is not None}
    changed = settings.but(**chosen).but(game=game_id, house={**settings.house, game_id: rules})
    asked = [f"house.{game_id}.{rule}" for rule in wanted.model_dump(exclude_none=True)]
    _rules_ledger.save(table, _RULES_CHANGED, RulesChange(changed, {}, {}), [*asked, *chosen])
    return show(table)


def _with_times_read(table: Table, wishes: RuleOptions) -> RuleOptions:
    if wishes.turn_hours is not None:
        limits.amount(wishes.turn_hours, tr("number of hours"), most=limits.TURN_HOURS)
    if (wishes.turn_hours or wishes.late) and (wishes.pace or table.settings.pace) != "slow":
        # Translators: the English words are options of the command.
        raise Refusal(tr("turn-hours and late are for a slow table. Give pace:slow too."))
    if (typed := wishes.timezone) is None:
        return wishes
    return wishes._replace(timezone=table.aside("zone", lambda _: zones.read_zone(typed)))


def _by_default(table: Table) -> RulesChange:
    table.require_gm(tr("Only a GM can reset the table's rules."))
    in_use = {*characters.games_played(table.scope).values(), *_shared_files.others_playing(table)}
    gm_role = None if table.caller.manages_server else table.settings.gm_role
    unused = [game_id for game_id in table.setup.game_ids if game_id not in in_use]
    # How the table likes its replies is no rule of the game's, so that stays.
    settings = table.settings.but(game=DEFAULT_GAME, gm_role=gm_role, approval=False, house={})
    return RulesChange(settings, dict.fromkeys(unused), {})


def ask_to_reset(table: Table) -> AskToReset:
    """What a reset would take away."""
    change = _by_default(table)
    going = _rules_ledger.changes_in(table, change)
    fingerprint = zlib.crc32(repr((sorted(going.items()), sorted(change.files))).encode())
    return AskToReset(show(table), list(going), list(change.files), fingerprint)


def reset(table: Table, as_seen: int | None = None) -> Reset:
    """Goes back to the default rules. A button gives the fingerprint of what it said would go."""
    if as_seen is not None and as_seen != ask_to_reset(table).fingerprint:
        raise Refusal(tr("The rules have changed since that question. Use /rules reset again."))
    change = _by_default(table)
    removed = {game_id: table.game_text(game_id) for game_id in change.files}
    _rules_ledger.save(table, _RULES_RESET, change)
    return Reset(show(table), removed)


def export(table: Table, typed: str | None) -> tuple[str, str]:
    """A game's id and its file."""
    table.require_gm(tr("Only a GM can export the game file."))
    game_id = find_game(table, typed) if typed else table.settings.game
    return game_id, table.game_text(game_id)


def import_file(table: Table, data: bytes) -> Imported:
    """Plays from a game file, and asks nothing."""
    table.require_gm(_ONLY_A_GM_IMPORTS)
    return _import(table, _upload(table, decode(data)))


def import_or_ask(table: Table, data: bytes) -> Imported | AskToImport:
    """As `import_file`, but asks first if sheets would lose what an ability or a race does."""
    table.require_gm(_ONLY_A_GM_IMPORTS)
    upload = _upload(table, decode(data))
    losses: dict[str, list[str]] = {}
    for sheets in (upload.sheets, *upload.elsewhere.values()):
        for sheet in sheets.values():
            for name in sheet.losses:
                losses.setdefault(name, []).append(sheet.name)
    if not losses:
        return _import(table, upload)
    return AskToImport(losses, table.offer(_OFFER, _File(text=upload.text)))


def import_offered(table: Table, offer_id: int) -> Imported:
    """Goes on with an import that asked."""
    table.require_gm(_ONLY_A_GM_IMPORTS)
    if not (offer := offers.take(table.scope, offer_id, _OFFER, _File)):
        raise Refusal(tr("That file has been imported already, or left too long. Send it again."))
    return _import(table, _upload(table, offer[1].text))


def _upload(table: Table, text: str) -> _Upload:
    game = table.aside("the upload", lambda _: grants.require_readable(read_upload(text)))
    elsewhere = _shared_files.sheets_elsewhere(table, text, game)
    return _Upload(text, game, _following.sheets_under(table, game), elsewhere)


def _still_fitting(table: Table, text: str, rules: House) -> House:
    if rules == House():
        return rules
    return table.aside(("house rules", text, rules), lambda _: house.still_fitting(text, rules))


def _import(table: Table, upload: _Upload) -> Imported:
    text, game, settings = upload.text, upload.game, table.settings
    sheets = _following.changes(upload.sheets)
    elsewhere = {campaign_id: _following.changes(each) for campaign_id, each in upload.elsewhere.items()}
    old = settings.house.get(game.id, House())
    kept = _still_fitting(table, text, old)
    changed = settings.but(game=game.id, house={**settings.house, game.id: kept})
    change = RulesChange(changed, {game.id: text}, sheets, elsewhere)
    _rules_ledger.save(table, _GAME_FILE_IMPORTED, change, ["game", FILE + game.id])
    dropped = [rule.replace("_", "-") for rule, value in old if value != getattr(kept, rule)]
    return Imported(show(table), len(sheets) + sum(map(len, elsewhere.values())), dropped)


def restore_game_file(table: Table, game_id: str) -> bool:
    """Puts back the last file of a game that has been removed, if the ledger has it and no sheet would be
    moved by it. The game for new characters stays as it is."""
    entries = ledger.entries_on(table.scope, FILE + game_id, shared=True)
    if not entries or own_file(table, game_id) or game_id in characters.games_played(table.scope).values():
        return False
    if game_id in _shared_files.others_playing(table):
        return False
    old, new = ledger.values_of(table.scope, entries[-1].number, FILE + game_id)
    _rules_ledger.save(table, _GAME_FILE_RESTORED, RulesChange(table.settings, {game_id: new or old}, {}))
    return True


@reverses("rules")
class _RulesReversal(Reversal):
    def require_possible(self) -> None:
        """A sheet follows its game file wherever it is, so a character's move is no obstacle."""

    def require_allowed(self) -> None:
        self.table.require_gm(tr("Only a GM can undo a change to the table's rules."))

    def plan(self) -> list[Edit]:
        self._change = _rules_ledger.reversal(self.table, self.original, self.redoing)
        self._settings = _rules_ledger.changes_in(self.table, self._change)
        return _rules_ledger.edits(self.table, self._change)

    def save(self) -> None:
        _rules_ledger.put_in_force(self.table, self._change)

    def finish(self, undone: Undone) -> Undone:
        return undone._replace(rules=show(self.table), settings=self._settings)
