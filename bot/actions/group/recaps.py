"""The recap of a game session, which holds nothing that the channel may not know."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from bot.actions.core.table import Table
from bot.actions.group import sessions as session_actions
from bot.language import tr
from bot.refusal import Refusal
from bot.rules.game import USUAL_WORDS, Words
from bot.rules.group import recap
from bot.rules.sheets.sheet import Condition
from bot.store import characters, ledger, recaps, sessions
from bot.store.characters import Named
from bot.store.sessions import Note, Session


class Recap(NamedTuple):
    """What happened in a game session, with each character by name."""

    session: Session
    latest: int  # the number of the latest game session
    campaign: str  # its name, on a server that has several
    attending: list[Named]
    rounds: list[int]  # of each fight
    fallen: list[tuple[str, Condition]]
    foes_fallen: list[str]
    foes_unnamed: int  # those that fell in a fight in another channel, which may not be open to all here
    fate_spent: list[tuple[str, int]]
    items_gained: list[tuple[str, Counter[str]]]
    notes: list[Note]
    words: Words = USUAL_WORDS
    expoints_awarded: Sequence[tuple[str, int]] = ()
    fate_awarded: Sequence[tuple[str, int]] = ()
    lists: Sequence[tuple[str, list[str]]] = ()  # what other topics add, each under its heading


# Given the numbers of a game session's first and last entries: names that the whole table may know.
Lister = Callable[[Table, int, int], list[str]]
_listers: dict[Lister, str] = {}


def lists(heading: str) -> Callable[[Lister], Lister]:
    """Registers a list that a topic adds to every recap, unless it is empty."""

    def register(lister: Lister) -> Lister:
        _listers[lister] = heading
        return lister

    return register


def show(table: Table, number: int | None = None) -> Recap:
    """The recap of the game session with this number, or of the latest, as far as it has gone."""
    latest = session_actions.latest(table)
    if number is not None and not 1 <= number <= latest.number:
        raise Refusal(
            tr(
                "There is no session {number:,}. They run from 1 to {latest:,}.",
                number=number,
                latest=latest.number,
            )
        )
    table.game()  # for the translations of its words, which the table that is set aside would keep to itself
    # A session that was left open for months has a long stretch of the ledger.
    return table.aside("recap", lambda apart: _recap(apart, number or latest.number, latest.number))


def _recap(table: Table, number: int, latest: int) -> Recap:
    scope, session = table.scope, sessions.numbered(table.scope, number)
    assert session
    last = ledger.next_number(scope) if session.last_entry is None else session.last_entry
    fights = recaps.fights(scope, session.first_entry, last)
    tally = recap.tally(recaps.events(scope, session.first_entry, last))
    falls = sorted(tally.falls.values(), key=lambda fall: fall.event.number)

    def name(character_id: int) -> str:
        return characters.trace(scope, character_id, with_sheet=False).name

    awards = list(recaps.awarded(scope, session.id, session.first_entry, last))

    def awarded(path: str) -> list[tuple[str, int]]:
        return sorted((name(key), gain) for key, gain in recap.total_gains(awards, path).items())

    felled = [fall.event for fall in falls if fall.event.is_foe]
    seen = [event for event in felled if event.channel_id == table.caller.channel_id]
    other_fights = {fight.channel_id for fight in fights} - {table.caller.channel_id}
    return Recap(
        session,
        latest,
        table.name_to_show,
        attending=sessions.attending(scope, session.id),
        rounds=[fight.rounds for fight in fights],
        fallen=[(name(fall.event.character_id), fall.to) for fall in falls if not fall.event.is_foe],
        foes_fallen=[recaps.name_at(scope, event.character_id, event.number) for event in seen],
        foes_unnamed=sum(event.channel_id in other_fights for event in felled),
        fate_spent=[(name(key), points) for key, points in tally.fate_spent.most_common()],
        items_gained=[(name(key), gained) for key, gained in tally.items_gained.items()],
        notes=sessions.notes(scope, session.id),
        words=table.game().words,
        expoints_awarded=awarded("expoints.earned"),
        fate_awarded=awarded("fate"),
        lists=[(heading, lister(table, session.first_entry, last)) for lister, heading in _listers.items()],
    )
