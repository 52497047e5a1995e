"""Game sessions: starting one, coming to it, noting what happens, and the award at its end."""

from collections.abc import Iterable
from typing import NamedTuple

from bot.actions.core.changes import note_attendance
from bot.actions.core.characters import Who, find, load_characters
from bot.actions.core.table import Table
from bot.actions.group import awards
from bot.actions.group.awards import Award, Awarded
from bot.refusal import Refusal
from bot.rules import limits
from bot.rules.game import USUAL_WORDS, Words
from bot.rules.value import Value
from bot.store import characters, ledger, offers, sessions
from bot.store.characters import Named
from bot.store.sessions import Note, Session

_OFFER = "session award"


class RollCall(NamedTuple):
    session: Session
    attending: list[Named]
    campaign: str  # its name, on a server that has several


class Noted(NamedTuple):
    session: Session
    note: Note


class AskHowMany(NamedTuple):
    """An award that waits for its amount."""

    number: int  # of the game session
    chosen: list[Named]
    offer_id: int
    words: Words = USUAL_WORDS


class Ended(NamedTuple):
    session: Session
    award: Awarded | AskHowMany | None
    gone: list[str]  # the names of those who came, and have since retired, moved or been deleted


class _Chosen(Value):
    number: int
    character_ids: tuple[int, ...]


def start(table: Table, title: str | None = None) -> RollCall:
    """Opens the next game session."""
    table.require_gm("start a session")
    if (latest := sessions.latest(table.scope)) and table.setup.session_id:
        raise Refusal(f"Session {latest.number} is still open. End it first, with /session end.")
    scope, caller, title = table.scope, table.caller, limits.title(title)
    return _roll_call(
        table, sessions.start(scope, title, caller.user_id, caller.at, ledger.next_number(scope))
    )


def _by_id(table: Table, session_id: int) -> Session:
    if not (session := sessions.get(table.scope, session_id)):
        raise Refusal("That session is not one of this table's. /session show finds the latest.")
    return session


def _roll_call(table: Table, session_id: int) -> RollCall:
    return RollCall(
        _by_id(table, session_id), sessions.attending(table.scope, session_id), table.name_to_show
    )


def attend(table: Table, session_id: int) -> RollCall:
    """Counts the caller's active character as having come."""
    session = _by_id(table, session_id)
    if session.ended_at is not None:
        raise Refusal(
            f"Session {session.number} is over. If you missed its award, ask a GM for /expoints award."
        )
    character = find(table, Who())
    note_attendance(table, character.id, character.owner_id)
    return _roll_call(table, session_id)


def latest(table: Table) -> Session:
    """The open game session, or else the last."""
    if not (session := sessions.latest(table.scope)):
        raise Refusal(f"There has been no session {table.here} yet. A GM starts one with /session start.")
    return session


def note(table: Table, text: str) -> Noted:
    """Adds a line to the open game session, or to the last."""
    session, text = latest(table), limits.note(text)
    if len(sessions.notes(table.scope, session.id)) >= limits.SESSION_NOTES:
        raise Refusal(
            f"Session {session.number} has {limits.SESSION_NOTES} notes, which is the limit. "
            "Press Remove under one, or keep this for the next session."
        )
    return Noted(session, sessions.add_note(table.scope, session.id, table.caller.user_id, text))


def remove_note(table: Table, session_id: int, note_id: int) -> Session:
    """Takes a note away, for its writer or a GM."""
    session = _by_id(table, session_id)
    writers = {each.id: each.user_id for each in sessions.notes(table.scope, session.id)}
    if note_id not in writers:
        raise Refusal("That note has been removed already.")
    if writers[note_id] != table.caller.user_id:
        table.require_gm("remove someone else's note")
    sessions.remove_note(table.scope, note_id)
    return session


def end(table: Table, expoints: int | None = None) -> Ended:
    """Ends the open game session. Those who came get `expoints`, or with none, the GM is asked how many."""
    table.require_gm("end a session")
    if not table.setup.session_id:
        raise Refusal("No session is open. /session start opens one, and /expoints award works at any time.")
    session = _by_id(table, table.setup.session_id)
    came = sessions.attending(table.scope, session.id)
    still_here = [
        each for each in load_characters(table, [named.id for named in came]) if not each.sheet.retired
    ]
    living = {each.id for each in still_here if each.sheet.condition != "dead"}
    award: Awarded | AskHowMany | None = None
    if expoints and not living:
        raise Refusal(
            f"Nobody who came to session {session.number} can take Expoints. "
            "Players can press I'm here, or you can leave expoints out."
        )
    is_earned = table.game().has_expoints or any(each.game.has_expoints for each in still_here)
    if expoints:
        award = awards.give_to(table, _award(session.number, expoints), [each.id for each in still_here])
    elif expoints is None and is_earned and characters.party(table.scope):
        award = _ask(table, session.number, [named for named in came if named.id in living])
    sessions.end(table.scope, table.caller.at, ledger.next_number(table.scope) - 1)
    here = {each.id for each in still_here}
    return Ended(session, award, [named.name for named in came if named.id not in here])


def _award(number: int, amount: int) -> Award:
    return Award(currency="Expoints", amount=amount, reason=f"session {number}")


def _ask(table: Table, number: int, chosen: list[Named]) -> AskHowMany:
    offer = _Chosen(number=number, character_ids=tuple(named.id for named in chosen))
    return AskHowMany(
        number,
        chosen,
        offers.put(table.scope, table.caller.user_id, table.caller.at, _OFFER, offer),
        words=table.game().words,
    )


def _take(table: Table, offer_id: int) -> _Chosen:
    table.require_gm("make an award")
    if not (offer := offers.take(table.scope, offer_id, _OFFER, _Chosen)):
        raise Refusal("That award has been made already, or left too long. /expoints award starts a new one.")
    return offer[1]


def choose_players(table: Table, offer_id: int, user_ids: Iterable[int]) -> AskHowMany:
    """Changes who gets the award: each player's characters that were chosen, or else their active one."""
    offer, chosen = _take(table, offer_id), list[Named]()
    were_chosen = [Named(c.id, c.owner_id, c.name) for c in load_characters(table, offer.character_ids)]
    for user_id in user_ids:
        theirs = [each for each in were_chosen if each.owner_id == user_id]
        chosen += theirs or _active(table, user_id)
    return _ask(table, offer.number, chosen)


def _active(table: Table, user_id: int) -> list[Named]:
    active = characters.active_name(table.scope, user_id)
    return [active] if active else []


def award_chosen(table: Table, offer_id: int, amount: int) -> Awarded:
    """Makes the award that `end` asked about."""
    offer = _take(table, offer_id)
    if not offer.character_ids:
        raise Refusal("Nobody with a character is chosen. Pick the players first.")
    playing = []
    for character in load_characters(table, offer.character_ids):
        if character.sheet.retired:  # since the question, so the award goes to whoever is played now
            playing += [each.id for each in _active(table, character.owner_id)]
        else:
            playing.append(character.id)
    return awards.give_to(table, _award(offer.number, amount), playing)
