"""Autocomplete. It only reads, never defers, and answers with nothing when anything is amiss."""

import logging
from collections import Counter
from collections.abc import Callable, Coroutine, Iterable
from typing import Any, get_args

from discord import app_commands

from bot.actions.core import characters, targets
from bot.actions.core.characters import Character, Who, numbered, visible
from bot.actions.core.table import Table
from bot.actions.fight import npc
from bot.actions.group import house, moving, party, retiring
from bot.actions.play import macros
from bot.actions.sheets import restore
from bot.actions.undo import history
from bot.names import exact, fold, name_key, ranked, tidy
from bot.refusal import Refusal
from bot.rules.game import KINDS
from bot.rules.play import checks, pools
from bot.rules.sheets import corrections, expoints, rolled, skills, story
from bot.store import campaigns
from bot.store.characters import NPC, Named, called, names_of
from bot.store.initiative import standing_in
from bot.ui.frame import labels
from bot.ui.frame.respond import Interaction, at_a_table, look
from bot.ui.frame.text import dotted, length, signed
from bot.ui.sheets.editor.scores import preview
from bot.ui.sheets.expoints import step_label
from bot.ui.wording import catalogue

log = logging.getLogger(__name__)

Options = app_commands.Namespace
Offers = Iterable[tuple[str, str]]  # each a label and a value
Autocomplete = Callable[[Interaction, str], Coroutine[Any, Any, list[app_commands.Choice[str]]]]
_MOST, _LONGEST = 25, 100


async def _gather(interaction: Interaction, source: Callable[[Table], Offers]) -> list[tuple[str, str]]:
    try:
        interaction.client.gate.admit(("typing", interaction.user.id))
        return await look(interaction, lambda table: list(source(table)))
    except Refusal:
        return []
    except Exception:
        log.exception("Autocomplete failed")
        return []


def _choices(offers: Offers) -> list[app_commands.Choice[str]]:
    fitting = {value: label for label, value in offers if labels.fits(value)}
    return [labels.choice(fitting[value], value) for value in list(fitting)[:_MOST]]


def from_table(source: Callable[[Table, str, Options], Offers]) -> Autocomplete:
    """`source` gives the labels and values for what has been typed, and for the other options so far."""

    async def complete(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return _choices(await _gather(interaction, lambda table: source(table, typed, interaction.namespace)))

    return complete


def about_character(source: Callable[[Character, Options], dict[str, str]]) -> Autocomplete:
    """`source` gives each value with its label, for the character that the command is aimed at so far."""

    def matching(table: Table, typed: str, options: Options) -> Offers:
        player = options.player.id if options.player else None
        first = targets.resolve(table, Who(player, options.character or None)).characters[0]
        offers = source(visible(table, Who(id=first.id)) if first.has_secret_numbers else first, options)
        return [(offers[value], value) for value in ranked(typed, offers)]

    return from_table(matching)


def _same(names: Iterable[str]) -> dict[str, str]:
    return {name: name for name in names}


@from_table
def character(table: Table, typed: str, options: Options) -> Offers:
    if options.player:
        return owned_by(table, typed, options.player.id)
    return _told_apart(table, characters.offered(table, typed))


def _told_apart(table: Table, found: list[Named]) -> Offers:
    """Each by name, and by number too where another has the same."""
    sharing = Counter(name_key(named.name) for named in found)
    whose = {NPC: "NPC", table.caller.user_id: "yours"}
    values = {numbered(named) if sharing[name_key(named.name)] > 1 else named.name: named for named in found}
    return [(dotted(value, whose.get(named.owner_id)), value) for value, named in values.items()]


@from_table
def deleted_character(table: Table, typed: str, _options: Options) -> Offers:
    """Those that /sheet restore could be asked for."""
    return _told_apart(table, characters.matching(typed, restore.restorable(table)))


def owned_by(table: Table, typed: str, owner_id: int) -> Offers:
    """One player's characters."""
    owned = characters.matching(typed, names_of(table.scope, owner_id))
    return [(value, value) for _, value in _told_apart(table, owned)]


@from_table
def own_character(table: Table, typed: str, _options: Options) -> Offers:
    return owned_by(table, typed, table.caller.user_id)


@from_table
def character_to_move(table: Table, typed: str, options: Options) -> Offers:
    """Those here that could be sent away, and those elsewhere that could be brought."""
    player = options.player.id if options.player else None
    to_here = exact(options.campaign or "", [table.campaign.name])
    away = moving.fetchable(table, player) if to_here or not options.campaign else {}
    found = characters.matching(typed, away)[:_MOST]
    values = [value for _, value in _told_apart(table, found)]
    to_bring = [(f"{value} in {away[named].name}", value) for value, named in zip(values, found, strict=True)]
    if to_here:
        return to_bring
    here = owned_by(table, typed, player) if player else _told_apart(table, characters.offered(table, typed))
    return [*here, *to_bring]


@from_table
def successor(table: Table, typed: str, options: Options) -> Offers:
    """The living characters of the player whose character retires."""
    who = Who(options.player.id if options.player else None, options.character or None)
    return [(name, name) for name in ranked(typed, [each.name for each in retiring.successors(table, who)])]


@from_table
def receiver(table: Table, typed: str, _options: Options) -> Offers:
    """Anyone who could be given an item: the party first, and the caller's own last."""
    in_party = characters.matching(typed, party.members(table))[:_MOST]
    others = [named for named in characters.offered(table, typed) if named not in in_party]
    found = sorted(in_party + others, key=lambda named: named.owner_id == table.caller.user_id)
    return _told_apart(table, found)


@from_table
def party_item(table: Table, typed: str, _options: Options) -> Offers:
    """What was typed comes first, as it may well be something new."""
    held = ranked(typed, party.items_offered(table)) if table.is_gm else []
    return [(name, name) for name in (exact(typed, held) or tidy(typed), *held)] if held else []


@from_table
def party_stat(table: Table, typed: str, _options: Options) -> Offers:
    """What /party show can add for everyone."""
    return [(name, name) for name in ranked(typed, party.stats_offered(table))]


def _campaigns(table: Table, typed: str, archived: bool) -> Offers:
    names = [each.name for each in campaigns.every(table.scope) if each.archived == archived]
    return [
        (dotted(name, "here" if name == table.campaign.name else None), name) for name in ranked(typed, names)
    ]


@from_table
def campaign(table: Table, typed: str, _options: Options) -> Offers:
    """The campaigns that are open."""
    return _campaigns(table, typed, archived=False)


@from_table
def campaign_but_main(table: Table, typed: str, _options: Options) -> Offers:
    """Those whose GMs and name can be changed, and that can be archived."""
    return [offer for offer in _campaigns(table, typed, archived=False) if offer[1] != campaigns.MAIN_NAME]


@from_table
def archived_campaign(table: Table, typed: str, _options: Options) -> Offers:
    """Those that /campaign reopen could be asked for."""
    return _campaigns(table, typed, archived=True)


def _packs(table: Table, typed: str) -> Offers:
    """Those that can be named: a character's whole name comes first."""
    foes = names_of(table.scope, NPC) if table.is_gm else []
    packs = Counter(filter(None, (npc.pack_name(foe.name) for foe in foes)))
    whole = [pack for pack in ranked(typed, packs) if packs[pack] > 1 and not called(table.scope, pack)]
    return [(f"{pack} all {packs[pack]}", pack) for pack in whole]


def named_or_packs(
    table: Table, typed: str, fighting: set[int], *, foes_first: bool
) -> list[tuple[str, str]]:
    """Characters and packs, those in the fight before the rest."""
    here = standing_in(table.scope, table.caller.channel_id) if fighting else []
    fighters = characters.matching(typed, here)
    if not typed:  # after that, the best match comes first
        fighters.sort(key=lambda named: (named.owner_id == NPC) != foes_first)
    found = list(dict.fromkeys([*fighters, *characters.offered(table, typed)]))
    sizes = Counter(filter(None, (npc.pack_name(named.name) for named in here if named.owner_id == NPC)))
    packs = {pack: f"{pack} all {sizes[pack]}" for pack in ranked(typed, sizes) if sizes[pack] > 1}
    packs = {pack: label for label, pack in _packs(table, typed)} | packs
    names = list(_told_apart(table, found))
    groups = [
        (label, pack) for pack, label in packs.items() if not called(table.scope, pack) or not table.is_gm
    ]
    return [*groups, *names] if table.is_gm and foes_first else [*names[:15], *groups, *names[15:]]


@from_table
def foe_or_pack(table: Table, typed: str, _options: Options) -> Offers:
    foes = characters.matching(typed, names_of(table.scope, NPC)) if table.is_gm else []
    values = [numbered(foe) if len(called(table.scope, foe.name)) > 1 else foe.name for foe in foes[:_MOST]]
    return [*_packs(table, typed), *zip(values, values, strict=True)]


@from_table
def fighter_or_pack(table: Table, typed: str, _options: Options) -> Offers:
    return [*_packs(table, typed), *_told_apart(table, characters.offered(table, typed))]


@about_character
def attribute(found: Character, _options: Options) -> dict[str, str]:
    return {name: f"{name} {found.sheet.attributes[name]}" for name in found.game.attributes.names}


@about_character
def check(found: Character, _options: Options) -> dict[str, str]:
    game, sheet = found.game, found.sheet
    names = sorted(
        checks.check_names(game), key=lambda n: n in game.skill_attributes and n not in sheet.skills
    )
    rolled_with = {rule.skill_kind: name for name, rule in reversed(game.rolls.items()) if rule.skill_kind}
    held = [skills.split(skill) for skill in sheet.skills]
    shortcuts = {name: f"{name} with {rolled_with[kind]}" for kind, name in held if kind in rolled_with}
    return shortcuts | {name: f"{name} {checks.figure(game, sheet, name)}" for name in names}


@about_character
def check_with(found: Character, options: Options) -> dict[str, str]:
    game, sheet = found.game, found.sheet
    helpers = checks.helpers(game, sheet, exact(options.what or "", checks.check_names(game)))
    names = sorted(helpers, key=lambda name: helpers[name] not in sheet.skills)
    return {name: f"{name} {signed(sheet.skills.get(helpers[name], 0))}" for name in names}


@about_character
def pair(found: Character, options: Options) -> dict[str, str]:
    moves = [
        move for move in rolled.equalizations(found.game, found.sheet) if move.points == (options.points or 1)
    ]
    return {f"{move.lowered}/{move.raised}": preview(found.sheet, move) for move in moves}


@about_character
def ability(found: Character, options: Options) -> dict[str, str]:
    shelves = [(kind, found.game.shelves[kind]) for kind in KINDS if options.kind in (None, kind)]
    return {
        name: dotted(name, catalogue.summary(found, kind, name)) for kind, shelf in shelves for name in shelf
    }


@about_character
def held_ability(found: Character, _options: Options) -> dict[str, str]:
    return _same(found.sheet.abilities)


@about_character
def purchase(found: Character, options: Options) -> dict[str, str]:
    kinds = [kind for kind in get_args(expoints.Buyable) if options.kind in (None, kind)]
    return {
        n: step_label(found, kind, n)
        for kind in kinds
        for n in expoints.on_offer(found.game, found.sheet, kind)
    }


@about_character
def item(found: Character, _options: Options) -> dict[str, str]:
    return {name: f"{name} ×{count:,}" for name, count in sorted(found.sheet.items.items())}


@about_character
def pool(found: Character, _options: Options) -> dict[str, str]:
    held = found.sheet.pools
    return {
        name: f"{name} {held[name].current:,}/{held[name].max:,}"
        for name in pools.spendable(found.game, found.sheet)
    }


@about_character
def story_field(found: Character, _options: Options) -> dict[str, str]:
    return _same(story.forms(found.game))


@about_character
def sheet_field(found: Character, _options: Options) -> dict[str, str]:
    return _same(corrections.fields(found.game, found.sheet))


@about_character
def sheet_value(found: Character, options: Options) -> dict[str, str]:
    field = fold(options.field or "")
    for kind in KINDS:
        if field == kind:
            held = [name for name, one in found.sheet.abilities.items() if one.kind == kind]
            return {f"-{name}": "take it away" for name in held} | dict.fromkeys(
                found.game.shelves[kind], "give it"
            )
    return _same({"creation": ["reopen", "finish"], "race": list(found.game.races)}.get(field, []))


@from_table
def race(table: Table, typed: str, _options: Options) -> Offers:
    return [(name, name) for name in ranked(typed, table.game().races)]


@from_table
def game(table: Table, typed: str, _options: Options) -> Offers:
    games = {f"{game_id} {name}": game_id for game_id, name in house.games(table).items()}
    return [(label, games[label]) for label in ranked(typed, games)]


@from_table
def macro(table: Table, typed: str, _options: Options) -> Offers:
    return [(name, name) for name in ranked(typed, macros.saved(table))]


async def dice(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    """What was typed comes first, so that Enter always rolls it and never a suggestion."""
    typed = tidy(typed)
    if length(typed) > _LONGEST or not at_a_table(interaction):
        return []
    offers = await _gather(interaction, lambda table: macros.offered(table, typed))
    return _choices([(typed, typed), *offers]) if offers else []


async def entry(interaction: Interaction, typed: str) -> list[app_commands.Choice[int]]:
    def entries(table: Table) -> Offers:
        for found, name, count in history.offered(table):
            label = dotted(
                f"{found.number}: {found.what}",
                name + (f" and {count - 1} more" if count > 1 else ""),
                found.reason,
            )
            if fold(str(typed)) in fold(label):
                yield label, str(found.number)

    offers = _choices(await _gather(interaction, entries))
    return [app_commands.Choice(name=choice.name, value=int(choice.value)) for choice in offers]
