"""A GM giving Expoints or Fate Points to one character or many."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from bot.actions.core.changes import Change, EntryNote, save_all
from bot.actions.core.characters import Character, Who, find, load_characters
from bot.actions.core.table import Table
from bot.names import a_few
from bot.refusal import Refusal
from bot.rules import limits
from bot.rules.game import USUAL_WORDS, Words
from bot.rules.play import fate
from bot.rules.sheets import expoints
from bot.rules.sheets.sheet import Sheet
from bot.rules.value import Value
from bot.store import characters, offers

Currency = Literal["Expoints", "Fate"]
_OFFER = "award"


class Award(Value):
    currency: Currency
    amount: int
    reason: str = ""
    words: Words = USUAL_WORDS


class Awarded(NamedTuple):
    award: Award
    changes: list[Change]
    dead: list[Character]
    without_character: list[int]


class AskWhom(NamedTuple):
    award: Award
    offer_id: int


def ledger_name(currency: Currency) -> str:
    return f"{currency} award"


def _authorise(table: Table, award: Award) -> Award:
    table.require_gm(f"award {award.currency}")
    return award.but(
        words=table.game().words, amount=limits.amount(award.amount), reason=limits.reason(award.reason)
    )


def players(table: Table) -> list[int]:
    """Everyone with a character, for a GM about to award."""
    table.require_gm("make an award")
    return [named.owner_id for named in characters.party(table.scope)]


def ask(table: Table, award: Award) -> AskWhom:
    award = _authorise(table, award)
    return AskWhom(award, offers.put(table.scope, table.caller.user_id, table.caller.at, _OFFER, award))


def give_offered(table: Table, offer_id: int, user_ids: Iterable[int] | None) -> Awarded:
    table.require_gm("make an award")
    offer = offers.take(table.scope, offer_id, _OFFER, Award)
    if not offer:
        raise Refusal("That award has been made already, or left too long. Start a new one.")
    return give(table, offer[1], user_ids)


def give(table: Table, award: Award, user_ids: Iterable[int] | None, who: Who | None = None) -> Awarded:
    """To the active characters of `user_ids`, where None is the whole party, and to `who`."""
    award = _authorise(table, award)
    chosen, without = [], []
    party = {named.owner_id: named.id for named in characters.party(table.scope)}
    user_ids = list(party if user_ids is None else user_ids)
    if who and who.name:
        chosen.append(find(table, who).id)
    elif who and who.player:
        user_ids.append(who.player)
    for user_id in dict.fromkeys(user_ids):
        if user_id in party:
            chosen.append(party[user_id])
        elif (
            user_id != table.caller.user_id or len(user_ids) == 1
        ):  # a GM in the voice channel is no omission
            without.append(user_id)
    return give_to(table, award, chosen)._replace(without_character=without)


def give_to(table: Table, award: Award, character_ids: Iterable[int]) -> Awarded:
    """To these characters, as one entry. The dead are left out."""
    award = _authorise(table, award)
    recipients = load_characters(table, dict.fromkeys(character_ids))
    living = [c for c in recipients if c.sheet.condition != "dead"]
    dead = [c for c in recipients if c.sheet.condition == "dead"]
    if not living:
        raise Refusal(_nobody(table, dead))
    asked = {"fate": award.amount} if award.currency == "Fate" else None  # the cap may take some of it
    why = EntryNote(ledger_name(award.currency), award.reason, kind="award", asked=asked)
    return Awarded(award, save_all(table, why, [(c, _with_award(c, award)) for c in living]), dead, [])


def _with_award(character: Character, award: Award) -> Sheet:
    if award.currency == "Expoints":
        return expoints.award(character.sheet, award.amount)
    return fate.award(character.game, character.sheet, award.amount)


def _nobody(table: Table, dead: list[Character]) -> str:
    if dead:
        names = a_few([character.name for character in dead])
        return f"The dead get no awards, so that leaves out {names}. /hp set brings a character back."
    return f"Nobody chosen has a character {table.here}. Players make one with /roll-stats or /build new."
