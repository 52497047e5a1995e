"""The table's rules: its game, its house rules and its own game files."""

import zlib
from itertools import islice
from typing import Any, NamedTuple

from bot.actions import _replay, _undo
from bot.actions.changes import Why, record
from bot.actions.table import Table
from bot.names import a_few, exact, pick
from bot.refusal import Refusal
from bot.rules import house, limits
from bot.rules.game import FateRerolls, Game, RollAgain
from bot.rules.game_file import DEFAULT_GAME, bundled, decode, read_game
from bot.rules.house import House, Settings
from bot.rules.ledger import Difference, between, difference
from bot.rules.sheet import Sheet
from bot.rules.sheet_file import in_words_of
from bot.rules.stats import settled
from bot.rules.validity import sheet_faults
from bot.rules.value import Fault, FaultyFile, Value
from bot.store import characters, ledger, offers, servers
from bot.store.ledger import Entry

_OFFER = "game file"
_FILE = "file."  # and a game's id: its place in the ledger
_FAULTS_A_SHEET = 10


class Wishes(NamedTuple):
    """The options of /rules set."""

    game: str | None = None
    gm_role: int | None = None
    methods: str | None = None
    roll_order: str | None = None
    stat_rerolls: RollAgain | None = None
    point_budget: int | None = None
    fate_rerolls: FateRerolls | None = None
    approval: bool | None = None


class Rules(NamedTuple):
    settings: Settings
    game: Game
    book: Game  # as it ships with the bot, or else as imported
    own_files: list[str]


class Reset(NamedTuple):
    rules: Rules
    removed: dict[str, str]


class Imported(NamedTuple):
    rules: Rules
    sheets_moved: int
    house_rules_dropped: list[str]


class AskToImport(NamedTuple):
    """The file no longer has names that sheets use."""

    losses: dict[str, list[str]]  # by ability or race, the characters who have it
    offer_id: int


class AskToReset(NamedTuple):
    rules: Rules
    changes: list[str]  # the settings that go, by their places in the ledger
    files: list[str]
    fingerprint: int


class RulesChange(NamedTuple):
    """A change to the table's rules that has been worked out, and not yet saved."""

    settings: Settings
    files: dict[str, str | None]  # by id; None removes one
    sheets: dict[int, Difference]


class _File(Value):
    text: str


class _Following(NamedTuple):
    """What a new game file means for one sheet."""

    name: str
    change: Difference
    faults: list[Fault]
    losses: list[str]


def games(table: Table) -> dict[str, str]:
    """Each game's name, by id."""
    return {game_id: table.game_in(table.game_text(game_id)).name for game_id in table.game_ids()}


def _game_id(table: Table, typed: str) -> str:
    named = games(table)
    by_name = {name: game_id for game_id, name in named.items()}
    if not exact(typed, named) and (name := exact(typed, by_name)):
        return by_name[name]
    return pick(typed, named, "game", advice="A GM adds others with /rules import.")


def show(table: Table) -> Rules:
    game = table.game()
    book = table.game_in(bundled().get(game.id) or table.game_text(game.id))
    return Rules(table.settings, game, book, table.setup.game_ids)


def change(table: Table, wishes: Wishes) -> Rules:
    table.require_gm("change the table's rules")
    if wishes == Wishes():
        raise Refusal("Choose at least one option to change. /rules show lists the rules as they are.")
    if wishes.gm_role is not None and not table.caller.manages_server:
        raise Refusal("Choosing the GM role needs Manage Server. Ask someone who has it.")
    settings = table.settings
    game_id = _game_id(table, wishes.game) if wishes.game else settings.game
    book = table.game_in(table.game_text(game_id))
    budget = wishes.point_budget
    wanted = House(
        methods=house.read_methods(book, wishes.methods) if wishes.methods else None,
        roll_order=house.read_order(book, wishes.roll_order) if wishes.roll_order else None,
        stat_rerolls=wishes.stat_rerolls,
        point_budget=None if budget is None else limits.amount(budget, "point budget", least=0),
        fate_rerolls=wishes.fate_rerolls,
    )
    rules = settings.house.get(game_id, House()).but(**wanted.model_dump(exclude_none=True))
    changed = Settings(
        game=game_id,
        gm_role=wishes.gm_role or settings.gm_role,
        approval=settings.approval if wishes.approval is None else wishes.approval,
        house={**settings.house, game_id: rules},
    )
    _save(table, "Rules changed", RulesChange(changed, {}, {}))
    return show(table)


def _by_default(table: Table) -> RulesChange:
    table.require_gm("reset the table's rules")
    in_use = set(characters.games_played(table.scope).values())
    gm_role = None if table.caller.manages_server else table.settings.gm_role
    unused = [game_id for game_id in table.setup.game_ids if game_id not in in_use]
    return RulesChange(Settings(game=DEFAULT_GAME, gm_role=gm_role), dict.fromkeys(unused), {})


def ask_to_reset(table: Table) -> AskToReset:
    """What a reset would take away."""
    change = _by_default(table)
    going = between(house.flattened(table.settings), house.flattened(change.settings))
    fingerprint = zlib.crc32(repr((sorted(going.items()), sorted(change.files))).encode())
    return AskToReset(show(table), list(going), list(change.files), fingerprint)


def reset(table: Table, as_seen: int | None = None) -> Reset:
    """Goes back to the default rules. A button gives the fingerprint of what it said would go."""
    if as_seen is not None and as_seen != ask_to_reset(table).fingerprint:
        raise Refusal("The rules have changed since that question. Use /rules reset again.")
    change = _by_default(table)
    removed = {game_id: table.game_text(game_id) for game_id in change.files}
    _save(table, "Rules reset", change)
    return Reset(show(table), removed)


def export(table: Table, typed: str | None) -> tuple[str, str]:
    """A game's id and its file."""
    table.require_gm("export the game file")
    game_id = _game_id(table, typed) if typed else table.settings.game
    return game_id, table.game_text(game_id)


def import_file(table: Table, data: bytes) -> Imported:
    """Plays from a game file, and asks nothing."""
    table.require_gm("import a game file")
    return _import(table, decode(data))


def import_or_ask(table: Table, data: bytes) -> Imported | AskToImport:
    """As `import_file`, but asks first if sheets would lose what an ability or a race does."""
    table.require_gm("import a game file")
    text = decode(data)
    losses: dict[str, list[str]] = {}
    for sheet in _following(table, _read(table, text)).values():
        for name in sheet.losses:
            losses.setdefault(name, []).append(sheet.name)
    if not losses:
        return _import(table, text)
    caller = table.caller
    return AskToImport(losses, offers.put(table.scope, caller.user_id, caller.at, _OFFER, _File(text=text)))


def import_offered(table: Table, offer_id: int) -> Imported:
    """Goes on with an import that asked."""
    table.require_gm("import a game file")
    if not (offer := offers.take(table.scope, offer_id, _OFFER, _File)):
        raise Refusal("That file has been imported already, or left too long. Send it again.")
    return _import(table, offer[1].text)


def _read(table: Table, text: str) -> Game:
    return table.aside("the upload", lambda _: read_game(text))


def _import(table: Table, text: str) -> Imported:
    game, settings = _read(table, text), table.settings
    sheets = {key: each.change for key, each in _following(table, game).items() if each.change}
    old = settings.house.get(game.id, House())
    kept = table.aside(("house rules", old), lambda _: house.still_fitting(text, old))
    changed = settings.but(game=game.id, house={**settings.house, game.id: kept})
    _save(table, "Game file imported", RulesChange(changed, {game.id: text}, sheets))
    dropped = [rule.replace("_", "-") for rule, value in old if value != getattr(kept, rule)]
    return Imported(show(table), len(sheets), dropped)


def _following(
    table: Table, game: Game, reversing: tuple[Entry, bool] | None = None
) -> dict[int, _Following]:
    """Each of a game's sheets under a new file for it. Refuses if any would no longer open."""

    def follow(table: Table, character_id: int) -> _Following:
        before = characters.trace(table.scope, character_id).sheet
        after = before
        if reversing:
            steps = _undo.steps_if(table, character_id, *reversing)
            after = _replay.replayed(table, character_id, steps, None, game).after
        if not (before and after):
            return _Following("", {}, [], [])
        after = settled(game, in_words_of(game, after, []))
        faults = list(islice(sheet_faults(game, after), _FAULTS_A_SHEET))
        return _Following(
            before.name, difference(before, after), faults, _losses(table.game(game.id), game, before)
        )

    playing = [key for key, game_id in characters.games_played(table.scope).items() if game_id == game.id]
    first = reversing[0].number if reversing else ledger.next_number(table.scope)
    found = _replay.for_each(table, ("following", game.id), playing, first, follow)
    faults = [
        (f"{sheet.name}'s sheet would no longer open, at {place}", problem)
        for sheet in found.values()
        for place, problem in sheet.faults
    ]
    if faults:
        raise FaultyFile("That game file", faults)
    return found


def _losses(old: Game, new: Game, sheet: Sheet) -> list[str]:
    """The sheet's abilities and race that the old file explains and the new one does not."""
    lost = [name for name in sheet.abilities if name in old.catalogue and not exact(name, new.catalogue)]
    if sheet.race in old.races and not exact(sheet.race, new.races):
        lost.append(sheet.race)
    return lost


def _own_file(table: Table, game_id: str) -> str | None:
    return table.game_text(game_id) if game_id in table.setup.game_ids else None


def _save(table: Table, what: str, change: RulesChange) -> None:
    to_table = between(
        house.flattened(table.settings) | {_FILE + key: _own_file(table, key) for key in change.files},
        house.flattened(change.settings) | {_FILE + key: text for key, text in change.files.items()},
    )
    put_in_force(table, change)
    record(table, Why(what, kind="rules"), _replay.edits_from(table, change.sheets), to_table)


def put_in_force(table: Table, change: RulesChange) -> None:
    """Saves the settings and the files; the sheets are the caller's to record. Refuses what does not fit."""
    for game_id, text in change.files.items():
        if text is None:
            servers.delete_game(table.scope, game_id)
        else:
            servers.save_game(table.scope, game_id, text)
    table.save_settings(change.settings)
    if len(table.setup.game_ids) > limits.GAMES:
        raise Refusal(
            f"This server has {limits.GAMES} game files, which is the limit. /rules reset clears unused ones."
        )
    for game_id in {change.settings.game, *change.settings.house} & {change.settings.game, *table.game_ids()}:
        table.game(game_id)


def reversal(table: Table, entry: Entry, redoing: bool) -> RulesChange:
    """The rules as they would be without `entry`, or with it again."""
    paths = ledger.to_table(table.scope, entry.number)
    if not paths and ledger.touched_by(table.scope, entry.number, entry.number):
        raise Refusal("It was made before former files were kept. Import the former file again.")
    values = {path: _value_if(table, path, entry, redoing) for path in paths}
    files = {path.removeprefix(_FILE): values.pop(path) for path in paths if path.startswith(_FILE)}
    settings = house.rebuilt(house.flattened(table.settings) | values)
    if settings.gm_role != table.settings.gm_role and not table.caller.manages_server:
        raise Refusal("It changed the GM role, which needs Manage Server. Ask someone who has it.")
    sheets: dict[int, Difference] = {}
    for game_id, text in files.items():
        if text := text or bundled().get(game_id):
            following = _following(table, table.game_in(text), (entry, redoing))
            sheets |= {key: each.change for key, each in following.items() if each.change}
        elif playing := [
            key for key, each in characters.games_played(table.scope).items() if each == game_id
        ]:
            names = a_few([characters.trace(table.scope, key, with_sheet=False).name for key in playing])
            raise Refusal(f"That would take away the game of {names}. Delete them first.")
    return RulesChange(settings, files, sheets)


def _value_if(table: Table, path: str, entry: Entry, stands: bool) -> Any:
    """A rule is what the latest standing entry made it, or else what the first one found."""
    entries = ledger.entries_on(table.scope, path)
    standing = [each for each in entries if (stands if each.number == entry.number else not each.undone_by)]
    if standing:
        return ledger.values_of(table.scope, standing[-1].number, path)[1]
    return ledger.values_of(table.scope, entries[0].number, path)[0]


def bring_back(table: Table, game_id: str) -> bool:
    """Puts back the last file of a game that has been removed, if the ledger has it and no sheet would be
    moved by it. The game for new characters stays as it is."""
    entries = ledger.entries_on(table.scope, _FILE + game_id)
    if not entries or _own_file(table, game_id) or game_id in characters.games_played(table.scope).values():
        return False
    old, new = ledger.values_of(table.scope, entries[-1].number, _FILE + game_id)
    _save(table, "Game file restored", RulesChange(table.settings, {game_id: new or old}, {}))
    return True
