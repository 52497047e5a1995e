"""Handing a ready-made character to a player, who has to accept."""

from typing import NamedTuple

from bot.actions.core.changes import EntryNote, require_room, save
from bot.actions.core.characters import Character, Who, find_controlled, load_character
from bot.actions.core.news import CameOrWent, NowPlays
from bot.actions.core.table import Table
from bot.actions.undo.kinds import Reversal, reverses
from bot.language import storable, tr
from bot.refusal import Refusal
from bot.rules.sheets.sheet import require_in_play
from bot.rules.value import Value
from bot.store import characters, gifts, initiative, offers
from bot.store.characters import NPC

KIND = "gift"
_GIVEN = storable("Handed to another player")


class Gift(Value):
    """A character who waits to be accepted."""

    character_id: int
    owner_id: int
    receiver_id: int
    by_gm: bool


class Offered(NamedTuple):
    """A gift, for the card that asks its receiver."""

    offer_id: int
    character: Character
    receiver_id: int


def offer(table: Table, typed: str, receiver_id: int) -> Offered:
    """Asks a player to take over a character: one of the caller's, or for a GM anyone's, or a foe."""
    character = find_controlled(table, Who(name=typed))
    if character.owner_id == receiver_id:
        raise Refusal(tr("{name} is that player's already.", name=character.name))
    require_in_play(character.sheet)
    _require_free_to_go(table, character, receiver_id)
    gift = Gift(
        character_id=character.id, owner_id=character.owner_id, receiver_id=receiver_id, by_gm=table.is_gm
    )
    return Offered(table.offer(KIND, gift), character, receiver_id)


def _require_free_to_go(table: Table, character: Character, owner_id: int) -> None:
    if NPC in (character.owner_id, owner_id) and initiative.channel_of(table.scope, character.id):
        raise Refusal(
            tr(
                "{name} is in a fight, and would change sides. Use /initiative remove first.",
                name=character.name,
            )
        )
    require_room(table, owner_id, character.name)


def _take(table: Table, offer_id: int) -> tuple[int, Gift]:
    if not (taken := offers.take(table.scope, offer_id, KIND, Gift)):
        raise Refusal(tr("That offer has been answered already, or left too long. Use /sheet give again."))
    return taken


def accept(table: Table, offer_id: int) -> Character:
    """Makes the character the caller's active one, with all their history."""
    _, gift = _take(table, offer_id)
    if gift.receiver_id != table.caller.user_id:
        raise Refusal(tr("That character is offered to another player."))
    character = load_character(table, gift.character_id)
    if not character or character.owner_id != gift.owner_id:
        raise Refusal(tr("That character is no longer there to be given."))
    character = _hand_over(table, character, gift.receiver_id)
    sheet = character.sheet.but(approved=True) if gift.by_gm else character.sheet
    character = save(table, EntryNote(_GIVEN, kind=KIND), character, sheet).character
    assert table.entry
    gifts.note_giver(table.scope, table.entry.number, gift.owner_id)
    return character


def decline(table: Table, offer_id: int) -> None:
    """Drops a gift. Its receiver, its giver or a GM may."""
    giver_id, gift = _take(table, offer_id)
    if table.caller.user_id not in (giver_id, gift.receiver_id) and not table.is_gm:
        raise Refusal(tr("That character is offered to another player."))


def _hand_over(table: Table, character: Character, owner_id: int) -> Character:
    _require_free_to_go(table, character, owner_id)
    former_id = character.owner_id
    was_active = former_id != NPC and characters.active_name(table.scope, former_id)
    gifts.hand_over(table.scope, character.id, owner_id)
    table.news.append(CameOrWent(character.id))
    if (
        was_active
        and was_active.id == character.id
        and (now := characters.active_name(table.scope, former_id))
    ):
        table.news.append(NowPlays(former_id, now.name))
    return character._replace(owner_id=owner_id)


@reverses(KIND)
class _GiftReversal(Reversal):
    def _owners(self) -> tuple[int | None, int | None]:
        """Whose the character has to be, and whose they are to become."""
        giver_id, receiver_id = gifts.giver(self.table.scope, self.original.number), self.original.actor_id
        return (giver_id, receiver_id) if self.redoing else (receiver_id, giver_id)

    def _character(self) -> Character | None:
        return load_character(self.table, next(iter(self.touched), None))

    def require_possible(self) -> None:
        super().require_possible()
        character, (holder_id, next_id) = self._character(), self._owners()
        if not character or character.owner_id != holder_id or next_id is None:
            raise Refusal(tr("That character is no longer there to be given."))

    def require_allowed(self) -> None:
        if self.redoing:
            self.table.require_gm(tr("Only a GM can redo that. Ask for /sheet give again."))
        super().require_allowed()

    def save(self) -> None:
        character, (_, next_id) = self._character(), self._owners()
        assert character
        assert next_id is not None
        self.subject = _hand_over(self.table, character, next_id)
