"""Suggestions of characters, packs and lists of targets."""

from collections import Counter

from bot.actions.core import characters, targets
from bot.actions.core.characters import Who, name_with_number
from bot.actions.core.table import Table
from bot.actions.fight import initiative, npc
from bot.actions.group import stash
from bot.language import tr, tr_context, tr_plural
from bot.names import fold, name_key, ranked, tidy
from bot.store.characters import NPC, Named
from bot.ui.frame.text import dotted
from bot.ui.suggestions._maps import offer_cells
from bot.ui.suggestions._offers import (
    MOST_CHOICES,
    Offers,
    Options,
    from_table,
)

_BEFORE_THE_STASH = 8


@from_table
def character(table: Table, typed: str, options: Options) -> Offers:
    """Anyone that the caller knows of, or only the chosen player's characters."""
    return _anyone(table, typed, options)


def with_stash(table: Table, typed: str, offers: Offers) -> Offers:
    """The stash comes after the first few, where it is found without being in the way."""
    offers = list(offers)
    word = [(dotted(stash.STASH, tr("what the party holds in common")), stash.STASH)]
    fits = stash.STASH.startswith(fold(typed)) and stash.is_meant(table, Who(name=stash.STASH))
    return [*offers[:_BEFORE_THE_STASH], *word * fits, *offers[_BEFORE_THE_STASH:]]


@from_table
def holder(table: Table, typed: str, options: Options) -> Offers:
    """As `character`, or the stash."""
    found = _anyone(table, typed, options)
    return found if options.player else with_stash(table, typed, found)


@from_table
def holders(table: Table, typed: str, options: Options) -> Offers:
    """As `several_characters`, or the stash."""
    if options.player:
        return owned_by(table, typed, options.player.id)
    return with_stash(table, typed, _listed(table, typed, foes_first=table.is_gm))


def _anyone(table: Table, typed: str, options: Options) -> Offers:
    if options.player:
        return owned_by(table, typed, options.player.id)
    return offer_by_name(table, characters.offer_names(table, typed))


def offer_by_name(table: Table, found: list[Named]) -> Offers:
    """Each by name, and by number too where another has the same."""
    sharing = Counter(name_key(named.name) for named in found)
    whose = {NPC: tr("NPC"), table.caller.user_id: tr_context("a character", "yours")}
    values = {
        name_with_number(named) if sharing[name_key(named.name)] > 1 else named.name: named for named in found
    }
    return [(dotted(value, whose.get(named.owner_id)), value) for value, named in values.items()]


def owned_by(table: Table, typed: str, owner_id: int) -> Offers:
    """One player's characters."""
    owned = characters.rank_by_name(typed, characters.owned_by(table, owner_id))
    return [(value, value) for _, value in offer_by_name(table, owned)]


@from_table
def own_character(table: Table, typed: str, _options: Options) -> Offers:
    """The caller's characters."""
    return owned_by(table, typed, table.caller.user_id)


@from_table
def character_to_give(table: Table, typed: str, _options: Options) -> Offers:
    """The caller's characters, and for a GM everyone's."""
    if table.is_gm:
        return offer_by_name(table, characters.offer_names(table, typed))
    return owned_by(table, typed, table.caller.user_id)


def _pack_label(pack: str, size: int) -> str:
    # Translators: a note beside the name of a pack of foes.
    note = tr_plural("all {count}", "all {count}", size)
    return f"{pack} {note}"


def _packs(table: Table, typed: str) -> Offers:
    """Those that can be named: a character's whole name comes first."""
    foes = npc.offered(table)
    packs = Counter(filter(None, (targets.pack_name(foe.name) for foe in foes)))
    whole = [
        pack for pack in ranked(typed, packs) if packs[pack] > 1 and not characters.count_named(table, pack)
    ]
    return [(_pack_label(pack, packs[pack]), pack) for pack in whole]


def named_or_packs(
    table: Table, typed: str, fighting: set[int], *, foes_first: bool
) -> list[tuple[str, str]]:
    """Characters and packs, those in the fight before the rest."""
    here = initiative.living_fighters(table) if fighting else []
    fighters = characters.rank_by_name(typed, here)
    if not typed:  # after that, the best match comes first
        fighters.sort(key=lambda named: (named.owner_id == NPC) != foes_first)
    found = list(dict.fromkeys([*fighters, *characters.offer_names(table, typed)]))
    sizes = Counter(filter(None, (targets.pack_name(named.name) for named in here if named.owner_id == NPC)))
    packs = {pack: _pack_label(pack, sizes[pack]) for pack in ranked(typed, sizes) if sizes[pack] > 1}
    packs = {pack: label for label, pack in _packs(table, typed)} | packs
    names = list(offer_by_name(table, found))
    groups = [
        (label, pack)
        for pack, label in packs.items()
        if not characters.count_named(table, pack) or not table.is_gm
    ]
    return [*groups, *names] if table.is_gm and foes_first else [*names[:15], *groups, *names[15:]]


@from_table
def foe_or_pack(table: Table, typed: str, _options: Options) -> Offers:
    """A GM's packs, and then their foes one by one."""
    foes = characters.rank_by_name(typed, npc.offered(table))
    values = [
        name_with_number(foe) if characters.count_named(table, foe.name) > 1 else foe.name
        for foe in foes[:MOST_CHOICES]
    ]
    return [*_packs(table, typed), *zip(values, values, strict=True)]


@from_table
def fighter_or_pack(table: Table, typed: str, _options: Options) -> Offers:
    """A GM's packs, and then any character that the caller knows of."""
    return [*_packs(table, typed), *offer_by_name(table, characters.offer_names(table, typed))]


def _listed(table: Table, typed: str, *, foes_first: bool) -> Offers:
    """What has been typed up to the last comma stays, and the rest is completed. Names that have that comma
    in them come first."""
    head, comma, last = typed.rpartition(",")
    lead = f"{tidy(head)}, " if comma else ""
    fighting = characters.fighter_ids(table) if table.setup.fight_id else set()
    words = {targets.PARTY: tr("every player's character")} | (
        {targets.FOES: tr("all in this fight")} if fighting else {}
    )
    groups = [(f"{word} {words[word]}", word) for word in ranked(last, words)]
    found = named_or_packs(table, last, fighting, foes_first=foes_first)
    offers = [(lead + label, lead + value) for label, value in (*found[:20], *groups, *found[20:])]
    whole = named_or_packs(table, typed, fighting, foes_first=foes_first) if comma else []
    with_comma = [(label, value) for label, value in whole if fold(value).startswith(fold(typed))]
    return [*with_comma, *offers]


@from_table
def target(table: Table, typed: str, _options: Options) -> Offers:
    """Whom to attack: those in the fight first, and of those the other side."""
    return [*offer_cells(table, typed), *_listed(table, typed, foes_first=not table.is_gm)]


@from_table
def several_characters(table: Table, typed: str, options: Options) -> Offers:
    """For a `character` option that takes several."""
    if options.player:
        return owned_by(table, typed, options.player.id)
    return [*offer_cells(table, typed), *_listed(table, typed, foes_first=table.is_gm)]
