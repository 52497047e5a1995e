"""A campaign's characters taken together."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import chain, islice
from typing import NamedTuple, TypeVar

from bot.actions.core.characters import Character, commands_that_make, is_waiting, load_characters, load_page
from bot.actions.core.pages import cut_page
from bot.actions.core.table import Table
from bot.actions.group import stash
from bot.language import Voice, game_term, in_english, languages, sentences, tr
from bot.names import OtherNames, exact, fold, pick, quoted
from bot.refusal import Refusal
from bot.rules.game import HP
from bot.rules.play import figures
from bot.rules.play.figures import Figure
from bot.rules.sheets import creation, skills
from bot.rules.sheets.sheet import CreationState
from bot.rules.spreadsheets import write_csv
from bot.store import characters
from bot.store.characters import Named, Stored

PAGE = 10
T = TypeVar("T")


class PartyPage(NamedTuple):
    """One page of the party, as /party show draws it."""

    characters: list[Character]
    page: int
    pages: int
    size: int
    waiting: frozenset[int] = frozenset()  # the ids of those that the approval rule holds back
    stat: str = ""  # a `Text`, if it is one of a game's names
    figures: tuple[Figure | None, ...] = ()  # for `stat`, one for each character
    campaign: str = ""  # its name, on a server that has several
    stash: Mapping[str, int] = {}


class Campaign(NamedTuple):
    """All that an export of the party holds."""

    characters: list[Stored]
    games: dict[str, str]  # the server's own game files, by id


def members(table: Table) -> list[Named]:
    """Each player's character in play, by name."""
    return characters.party(table.scope)


def show(table: Table, page: int = 0, stat: str | None = None) -> PartyPage:
    """A page of the party, with one more figure for everyone if `stat` names it."""
    party = members(table)
    listed, page, pages = cut_page(page, party, PAGE)
    shown = (load_page if stat else load_characters)(table, [named.id for named in listed])
    waiting = frozenset(character.id for character in shown if is_waiting(table, character))
    found = PartyPage(
        shown, page, pages, len(party), waiting, campaign=table.name_to_show, stash=stash.held(table)
    )
    if not (stat and shown):
        return found
    names, also = _names(table, shown), _other_names(table)
    if page:  # it is reached by a button, and may have nobody of the game that the name comes from
        name = exact(stat, names, also) or game_term(stat)
    else:
        missing = tr("There is no attribute, skill or stat called {typed}.", typed=quoted(stat))
        name = pick(stat, names, missing, also=also)
    return found._replace(stat=name, figures=tuple(figures.find_figure(c.game, c.sheet, name) for c in shown))


def _names(table: Table, party: list[Character]) -> list[str]:
    """Each is a `Text`, but for the skills that players have named."""
    sheets = [
        (table.game(), creation.blank(table.game(), "Anyone", CreationState())),
        *((c.game, c.sheet) for c in party),
    ]
    names: dict[str, str] = {}
    for game, sheet in sheets:
        named = {
            label
            for label, skill in skills.by_label(game, sheet).items()
            if skill not in game.skill_attributes
        }
        for name in map(in_english, figures.names(game, sheet)):
            if name not in names:
                names[name] = name if name in named else game_term(name)
    return list(names.values())


def _other_names(table: Table) -> OtherNames:
    """In any language, and in any game that the party plays."""
    others = {HP: [fold(game_term(HP).wording(Voice(language))) for language in languages()]}
    for game in table.games_used:
        for name, translations in game.other_names.items():
            others.setdefault(name, []).extend(translations)
    return others


def _first_page(table: Table) -> list[Character]:
    return load_page(table, [named.id for named in members(table)[:PAGE]])


def stats_offered(table: Table) -> list[str]:
    """The names that `show` takes."""
    return _names(table, _first_page(table))


def items_offered(table: Table) -> list[str]:
    """What the party carries, so that more of it is spelled the same."""
    return sorted(
        {item for character in _first_page(table) for item in character.sheet.items}.union(stash.held(table))
    )


class ExportedFile(NamedTuple):
    """A file that a topic adds to the party's export. Its name may be anything that someone typed."""

    folder: str
    name: str
    extension: str
    data: bytes


Exporter = Callable[[Table], Iterable[ExportedFile]]
_exporters: list[Exporter] = []


def exports(exporter: Exporter) -> Exporter:
    """Registers the files that a topic adds to the party's export, which only GMs get."""
    _exporters.append(exporter)
    return exporter


@exports
def _export_stash(table: Table) -> Iterator[ExportedFile]:
    if held := stash.held(table):
        yield ExportedFile("", "stash", "csv", write_csv([("name", "quantity"), *held.items()]))


def export(table: Table) -> Campaign:
    """Every sheet and game file of the campaign's, all in memory at once."""
    return export_to(table, lambda sheets, games: Campaign(list(sheets), games))


def export_to(table: Table, pack: Callable[[Iterable[Stored], dict[str, str]], T]) -> T:
    """What `pack` makes of the campaign's sheets, which it is given one at a time, and its game files."""
    return export_all(table, lambda sheets, games, _others: pack(sheets, games))


def export_all(
    table: Table, pack: Callable[[Iterable[Stored], dict[str, str], Iterable[ExportedFile]], T]
) -> T:
    """As `export_to`, with the files of other topics too."""
    table.require_gm(tr("Only a GM can export the party."))

    def packed(apart: Table) -> T:
        others = (file for exporter in _exporters for file in exporter(apart))
        everyone, first = characters.games_played(apart.scope), list(islice(others, 1))
        if not (everyone or first):
            raise Refusal(
                sentences(
                    tr("There are no sheets {here} yet.", here=apart.here),
                    tr("Players make one with {commands}.", commands=commands_that_make(apart)),
                )
            )
        sheets = filter(None, (characters.get(apart.scope, character_id) for character_id in everyone))
        game_ids = apart.setup.game_ids
        if apart.setup.has_campaigns:
            game_ids = [each for each in game_ids if each in {apart.settings.game, *everyone.values()}]
        return pack(sheets, {game_id: apart.game_text(game_id) for game_id in game_ids}, chain(first, others))

    return table.aside("export", packed)
