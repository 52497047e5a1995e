"""Game sessions: starting one, coming to it, noting what happens, and the award at its end."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bot.actions.core.changes import ROLLED_DICE, EntryNote, note_attendance, save_all
from bot.actions.core.characters import Character, Who, commands_that_make, find, load_characters, load_page
from bot.actions.core.news import Outdated, Recorded, of_type
from bot.actions.core.perform import follower
from bot.actions.core.table import Table
from bot.actions.group import _payees, awards
from bot.actions.group.awards import Award, Awarded
from bot.actions.undo import reasons
from bot.actions.undo.history import Reversed
from bot.language import sentences, storable, tr
from bot.names import name_key
from bot.refusal import Refusal
from bot.rules import limits
from bot.rules.game import USUAL_WORDS, Game, Words
from bot.rules.play import learning
from bot.rules.play.learning import Practice
from bot.rules.value import Value
from bot.store import characters, ledger, offers, sessions
from bot.store.characters import Named
from bot.store.sessions import Note, Session

_OFFER = "session award"
_RAISED = storable("Rolled to raise marked skills")


class RollCall(NamedTuple):
    """A game session, and who came to it."""

    session: Session
    attending: list[Named]
    campaign: str  # its name, on a server that has several
    game: Game | None = None


class Noted(NamedTuple):
    """A note that has just been added, and the game session that has it."""

    session: Session
    note: Note


class AskHowMany(NamedTuple):
    """An award that waits for its amount."""

    number: int  # of the game session
    chosen: list[Named]
    offer_id: int
    words: Words = USUAL_WORDS
    choices: Sequence[Named] = ()  # the characters of any player who came with several
    first_level: int = 0  # what level 2 takes, in a game with levels


class Ended(NamedTuple):
    """A game session that has just ended, with its award or the question of one."""

    session: Session
    award: Awarded | AskHowMany | None
    gone: list[str]  # the names of those who came, and have since moved or been deleted
    spares: AskHowMany | None = None  # those left out of an award that another of their player's got
    practised: Sequence[tuple[Character, list[Practice]]] = ()  # who had marked skills, and how those went


class _Chosen(Value):
    number: int
    character_ids: tuple[int, ...]


def start(table: Table, title: str | None = None) -> RollCall:
    """Opens the next game session."""
    table.require_gm(tr("Only a GM can start a session."))
    if (latest := sessions.latest(table.scope)) and table.setup.session_id:
        raise Refusal(
            tr("Session {number} is still open. End it first, with /session end.", number=latest.number)
        )
    scope, caller, title = table.scope, table.caller, limits.title(title)
    return roll_call(
        table, sessions.start(scope, title, caller.user_id, caller.at, ledger.next_number(scope))
    )


def _by_id(table: Table, session_id: int) -> Session:
    if not (session := sessions.get(table.scope, session_id)):
        raise Refusal(tr("That session is not one of this table's. /session show finds the latest."))
    return session


def roll_call(table: Table, session_id: int) -> RollCall:
    """A game session, and who has come to it."""
    return RollCall(
        _by_id(table, session_id),
        sessions.attending(table.scope, session_id),
        table.name_to_show,
        table.game(),
    )


def _party_by_player(table: Table) -> dict[int, Named]:
    return {member.owner_id: member for member in characters.party(table.scope)}


def attend(table: Table, session_id: int) -> RollCall:
    """Counts the caller's character in the party as having come."""
    session = _by_id(table, session_id)
    if session.ended_at is not None:
        raise Refusal(
            tr(
                "Session {number} is over. If you missed its award, ask a GM for /expoints award.",
                number=session.number,
            )
        )
    character = _party_by_player(table).get(table.caller.user_id) or find(table, Who())  # which says why not
    note_attendance(table, character.id, character.owner_id)
    return roll_call(table, session_id)


def latest(table: Table) -> Session:
    """The open game session, or else the last."""
    if not (session := sessions.latest(table.scope)):
        raise Refusal(
            tr("There has been no session {here} yet. A GM starts one with /session start.", here=table.here)
        )
    return session


def note(table: Table, text: str) -> Noted:
    """Adds a line to the open game session, or to the last."""
    session, text = latest(table), limits.note(text)
    if len(sessions.notes(table.scope, session.id)) >= limits.SESSION_NOTES:
        raise Refusal(
            tr(
                "Session {number} has {most} notes, which is the limit. "
                "Press Remove under one, or keep this for the next session.",
                number=session.number,
                most=limits.SESSION_NOTES,
            )
        )
    table.news.append(Outdated("recap", session.id))
    return Noted(session, sessions.add_note(table.scope, session.id, table.caller.user_id, text))


def remove_note(table: Table, session_id: int, note_id: int) -> Session:
    """Takes a note away, for its writer or a GM."""
    session = _by_id(table, session_id)
    writers = {each.id: each.user_id for each in sessions.notes(table.scope, session.id)}
    if note_id not in writers:
        raise Refusal(tr("That note has been removed already."))
    if writers[note_id] != table.caller.user_id:
        table.require_gm(tr("Only a GM can remove someone else's note."))
    sessions.remove_note(table.scope, note_id)
    table.news.append(Outdated("recap", session.id))
    return session


def roll_call_to_correct(table: Table, session_id: int) -> RollCall:
    """Who came to a game session, open or over, for a GM."""
    table.require_gm(tr("Only a GM can correct a session."))
    return roll_call(table, session_id)


def add_players(table: Table, session_id: int, user_ids: Iterable[int]) -> RollCall:
    """Counts these players' characters as having come, on a GM's word."""
    session = roll_call_to_correct(table, session_id).session
    party = _party_by_player(table)
    for user_id in user_ids:
        if user_id not in party:
            raise Refusal(
                sentences(
                    tr("Someone you picked has no character {here}.", here=table.here),
                    tr("Players make one with {commands}.", commands=commands_that_make(table)),
                )
            )
        sessions.attend(table.scope, session.id, party[user_id].id)
    return roll_call(table, session.id)


def remove_attendance(table: Table, session_id: int, character_id: int) -> RollCall:
    """Takes a character off the list of those who came, on a GM's word."""
    session = roll_call_to_correct(table, session_id).session
    sessions.remove_attendance(table.scope, session.id, character_id)
    return roll_call(table, session.id)


def retitle(table: Table, session_id: int, title: str) -> RollCall:
    """Gives a game session another title, or with a blank one, none."""
    session = roll_call_to_correct(table, session_id).session
    sessions.set_title(table.scope, session.id, limits.title(title), table.caller.user_id)
    return roll_call(table, session.id)


def end(table: Table, expoints: int | None = None) -> Ended:
    """Ends the open game session. Each player who came gets `expoints` once, or with none, the GM is asked
    how many."""
    table.require_gm(tr("Only a GM can end a session."))
    if not table.setup.session_id:
        raise Refusal(
            tr("No session is open. /session start opens one, and /expoints award works at any time.")
        )
    session = _by_id(table, table.setup.session_id)
    came = sessions.attending(table.scope, session.id)
    practised = _raise_marked_skills(table)
    payees = _payees.choose(table, [named.id for named in came])
    chosen, spares = _named(payees.chosen), _named(payees.spares)
    is_earned = table.game().has_expoints or any(each.game.has_expoints for each in payees.chosen)
    ended = Ended(
        session, None, [named.name for named in came if named.id in payees.gone], practised=practised
    )
    if expoints and not any(map(_payees.can_be_paid, payees.chosen)):
        raise Refusal(
            tr(
                "Nobody who came to session {number} can take {Expoints}. "
                "Players can press “I'm here”, or you can leave out the expoints option.",
                number=session.number,
            )
        )
    if expoints:
        award = awards.give_to(table, _award(session.number, expoints), [each.id for each in chosen])
        ended = ended._replace(award=award, spares=_ask(table, session.number, spares) if spares else None)
    elif expoints is None and is_earned and characters.party(table.scope):
        ended = ended._replace(award=_ask(table, session.number, chosen))
    sessions.end(table.scope, table.caller.at, ledger.next_number(table.scope) - 1)
    table.news.append(Outdated("roll call", session.id))
    return ended


def _raise_marked_skills(table: Table) -> list[tuple[Character, list[Practice]]]:
    marked = load_page(table, characters.with_marks(table.scope))
    results = [(each, *learning.practise(each.game, each.sheet, table.dice)) for each in marked]
    if results:
        why = EntryNote(_RAISED, gm_only=ROLLED_DICE, kind="amount")
        save_all(table, why, [(each, sheet) for each, sheet, _ in results])
    return [(each, tried) for each, _, tried in results if tried]


def _named(found: Iterable[Character]) -> list[Named]:
    return [Named(each.id, each.owner_id, each.name) for each in found]


def _award(number: int, amount: int) -> Award:
    return Award(currency="Expoints", amount=amount, reason=reasons.for_session(number), session=number)


def _by_number(table: Table, number: int) -> Session:
    session = sessions.numbered(table.scope, number)
    assert session
    return session


def _ask(table: Table, number: int, chosen: list[Named]) -> AskHowMany:
    offer = _Chosen(number=number, character_ids=tuple(named.id for named in chosen))
    return AskHowMany(
        number,
        chosen,
        table.offer(_OFFER, offer),
        words=table.game().words,
        first_level=next(iter(table.game().expoints.levels), 0),
        choices=_with_several_characters(table, number),
    )


def _with_several_characters(table: Table, number: int) -> list[Named]:
    """The characters of the players who came with more than one."""
    came = sessions.attending(table.scope, _by_number(table, number).id)
    counts = Counter(named.owner_id for named in came)
    payees = _payees.choose(table, [named.id for named in came if counts[named.owner_id] > 1])
    with_spares = {each.owner_id for each in payees.spares}
    return _named(each for each in (*payees.chosen, *payees.spares) if each.owner_id in with_spares)


def _take(table: Table, offer_id: int) -> _Chosen:
    awards.require_may_award(table)
    if not (offer := offers.take(table.scope, offer_id, _OFFER, _Chosen)):
        raise Refusal(
            tr("That award has been made already, or left too long. /expoints award starts a new one.")
        )
    return offer[1]


def choose_players(table: Table, offer_id: int, user_ids: Iterable[int]) -> AskHowMany:
    """Changes who gets the award: each player's characters that were chosen, or else theirs in the party."""
    offer, chosen = _take(table, offer_id), list[Named]()
    were_chosen = _named(load_characters(table, offer.character_ids))
    party = characters.party(table.scope)
    for user_id in user_ids:
        theirs = [each for each in were_chosen if each.owner_id == user_id]
        chosen += theirs or [each for each in party if each.owner_id == user_id]
    return _ask(table, offer.number, chosen)


def toggle_character(table: Table, offer_id: int, character_id: int) -> AskHowMany:
    """Adds a character to those who get the award, or leaves out one who is among them."""
    offer = _take(table, offer_id)
    chosen = load_characters(table, {*offer.character_ids} ^ {character_id})
    return _ask(table, offer.number, sorted(_named(chosen), key=lambda named: name_key(named.name)))


def award_chosen(table: Table, offer_id: int, amount: int) -> Awarded:
    """Makes the award that `end` asked about."""
    offer = _take(table, offer_id)
    if not offer.character_ids:
        raise Refusal(tr("Nobody with a character is chosen. Pick the players first."))
    chosen = load_characters(table, offer.character_ids)
    heirs = [_payees.last_in_line(table, each) for each in chosen]  # one may have retired since the question
    awarded = awards.give_to(table, _award(offer.number, amount), [each.id for each in heirs if each])
    assert table.entry
    sessions.link_award(table.scope, _by_number(table, offer.number).id, table.entry.number)
    return awarded


@follower
def _outdate_recaps(table: Table) -> None:
    """The award for a game session comes after its recap, and may be undone."""
    entries = [each.entry for each in of_type(table.news, Recorded)]
    entries += [each.original for each in of_type(table.news, Reversed)]
    if any(entry.kind == "award" for entry in entries) and (session := sessions.latest(table.scope)):
        table.news.append(Outdated("recap", session.id))
