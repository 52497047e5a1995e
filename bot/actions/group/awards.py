"""A GM giving Expoints or Fate Points to one character or many."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from bot.actions.core import party_members, targets
from bot.actions.core.changes import Change, Edit, EntryNote, record
from bot.actions.core.characters import Character, Who, commands_that_make, count_named, load_characters
from bot.actions.core.table import Table
from bot.actions.group import _successions
from bot.actions.undo import reasons
from bot.language import sentences, storable, tr
from bot.names import a_few
from bot.refusal import Refusal
from bot.rules import limits
from bot.rules.game import USUAL_WORDS, Words
from bot.rules.play import fate
from bot.rules.sheets import expoints
from bot.rules.sheets.sheet import Sheet, require_in_play
from bot.rules.value import Value
from bot.store import characters, ledger, offers

Currency = Literal["Expoints", "Fate"]
_OFFER = "award"
_ENTRIES = {"Expoints": storable("{Expoints} award"), "Fate": storable("{Fate} award")}
_GM_ONLY = {"Expoints": tr("Only a GM can award {Expoints}."), "Fate": tr("Only a GM can award {Fate}.")}


class Award(Value):
    """How much of what each recipient is to get, and why."""

    currency: Currency
    amount: int
    reason: str = ""
    words: Words = USUAL_WORDS
    session: int = 0  # the number of the game session that it is for, if the reason is only that


class Awarded(NamedTuple):
    """Who got an award, and who was left out of it."""

    award: Award
    changes: list[Change]
    dead: list[Character]
    without_character: list[int]
    entry_number: int = 0
    kept_for: tuple[Character, ...] = ()  # those left out, whose successors will get it


class AskWhom(NamedTuple):
    """An award that waits for the GM to pick its recipients."""

    award: Award
    offer_id: int


def ledger_name(currency: Currency) -> str:
    """What a history calls an award of this currency."""
    return _ENTRIES[currency]


def require_may_award(table: Table) -> None:
    """Refuses anyone but a GM."""
    table.require_gm(tr("Only a GM can make an award."))


def _authorise(table: Table, award: Award) -> Award:
    table.require_gm(_GM_ONLY[award.currency])
    return award.but(
        words=table.game().words, amount=limits.amount(award.amount), reason=limits.reason(award.reason)
    )


def players(table: Table) -> list[int]:
    """Everyone with a character, for a GM about to award."""
    require_may_award(table)
    return [named.owner_id for named in characters.party(table.scope)]


def ask(table: Table, award: Award) -> AskWhom:
    """Keeps an award that names nobody, until the GM has picked who gets it."""
    award = _authorise(table, award)
    return AskWhom(award, table.offer(_OFFER, award))


def give_offered(table: Table, offer_id: int, user_ids: Iterable[int] | None) -> Awarded:
    """Makes the award that `ask` kept, to these players or with None to the whole party."""
    require_may_award(table)
    offer = offers.take(table.scope, offer_id, _OFFER, Award)
    if not offer:
        raise Refusal(tr("That award has been made already, or left too long. Start a new one."))
    return give(table, offer[1], user_ids)


def give(table: Table, award: Award, user_ids: Iterable[int] | None, who: Who | None = None) -> Awarded:
    """Awards those whom `who` names, and the characters in play of `user_ids`. None is the whole party."""
    award, who = _authorise(table, award), who or Who()
    named = []
    if _is_whole_party(table, who):
        user_ids = None
    elif who.name:
        named = targets.resolve(table, who).characters
    for character in named:
        require_in_play(character.sheet)
    if who.player and not who.name and user_ids is not None:
        user_ids = [*user_ids, who.player]
    chosen = None if user_ids is None else list(dict.fromkeys(user_ids))
    members = party_members.take_party(table, chosen)
    excused = {member.owner_id for member in members}
    if chosen and len(chosen) > 1:
        excused.add(table.caller.user_id)  # a GM in the voice channel is no omission
    awarded = give_to(table, award, [*(each.id for each in named), *(each.id for each in members)])
    return awarded._replace(without_character=[each for each in chosen or () if each not in excused])


def _is_whole_party(table: Table, who: Who) -> bool:
    """As a target, “party” would leave out those who are not in the channel's fight."""
    if not who.name or who.player or count_named(table, who.name):
        return False
    return targets.keyword(who.name) == targets.PARTY


def give_to(table: Table, award: Award, character_ids: Iterable[int]) -> Awarded:
    """Awards these characters, as one entry.

    The dead and the retired are left out, and their Expoints are kept for a successor."""
    award = _authorise(table, award)
    recipients = load_characters(table, dict.fromkeys(character_ids))
    left_out = [each for each in recipients if each.sheet.condition == "dead" or each.sheet.retired]
    living = [each for each in recipients if each not in left_out]
    dead = [each for each in left_out if each.sheet.condition == "dead"]
    if not living:
        raise Refusal(_explain_nobody(table, dead))
    asked = {"fate": award.amount} if award.currency == "Fate" else None  # the cap may take some of it
    reason = award.reason if award.session else reasons.for_award(award.reason)
    why = EntryNote(ledger_name(award.currency), reason, kind="award", asked=asked)
    edits = [Edit(each.id, each.owner_id, each.sheet, _with_award(each, award)) for each in living]
    kept_for = _awaiting_successors(left_out, living) if award.currency == "Expoints" else ()
    saved = record(table, why, edits, _successions.note_missed(kept_for, award.amount))
    changes = [
        Change(each._replace(sheet=edit.after or each.sheet), each.sheet, award.reason)
        for each, edit in zip(living, saved, strict=True)
    ]
    assert table.entry
    return Awarded(award, changes, dead, [], table.entry.number, kept_for)


def _awaiting_successors(left_out: list[Character], paid: list[Character]) -> tuple[Character, ...]:
    """A player who is paid on another character has nothing kept as well."""
    players_paid = {each.owner_id for each in paid}
    return tuple(
        each
        for each in left_out
        if not (each.is_npc or each.sheet.succeeded or each.owner_id in players_paid)
    )


def find_own_recipients(table: Table, entry_number: int) -> list[Character]:
    """The caller's characters under an award, a purchase or a succession.

    One who has been succeeded since gives way to the successor, who has their Expoints."""
    touched = ledger.touched_by(table.scope, entry_number, entry_number)
    owned = {each.id for each in characters.names_of(table.scope, table.caller.user_id)}
    found = {}
    for character in load_characters(table, [each for each in touched if each in owned]):
        while successor := _successions.find_successor(table, character):
            character = successor
        found[character.id] = character
    return list(found.values())


def _with_award(character: Character, award: Award) -> Sheet:
    if award.currency == "Expoints":
        return expoints.award(character.sheet, award.amount)
    return fate.award(character.game, character.sheet, award.amount)


def _explain_nobody(table: Table, dead: list[Character]) -> str:
    if dead:
        names = a_few([character.name for character in dead])
        return tr(
            "The dead get no awards, so that leaves out {names}. /hp set brings a character back.",
            names=names,
        )
    return sentences(
        tr("Nobody chosen has a character {here}.", here=table.here),
        tr("Players make one with {commands}.", commands=commands_that_make(table)),
    )
