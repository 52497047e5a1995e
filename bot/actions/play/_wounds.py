"""What any damage means for a hero who is at 0 HP already, in a game where they are dying."""

from bot.actions.core.changes import Edit, EntryNote, asked_by, consequence
from bot.actions.core.table import Table
from bot.rules.game import HP
from bot.rules.play import dying
from bot.rules.undo.ledger import HP_DEATH_SAVE, HP_NOW, HP_WOUND
from bot.store.characters import NPC


@consequence
def _count_wounds(table: Table, why: EntryNote, edits: list[Edit]) -> tuple[EntryNote, list[Edit]]:
    """An undo or an amendment is a replay, which has counted them."""
    return why, edits if why.undoes or why.amends else [_with_wound(table, why, edit) for edit in edits]


def _with_wound(table: Table, why: EntryNote, edit: Edit) -> Edit:
    """The ledger is told what a wound would count as even while they are up, as an undo may change that."""
    asked, before, after = asked_by(why, edit), edit.before, edit.after
    amount = asked.get(HP_NOW)
    if edit.owner_id == NPC or not (before and after and isinstance(amount, int)) or HP_DEATH_SAVE in asked:
        return edit
    if amount > 0 or not (rule := table.game(after.game).dying):
        return edit
    asked = {HP_WOUND: 1, **asked}
    hp = dying.after_damage(rule, before.hp, after.hp, -amount, int(asked[HP_WOUND])) if amount else after.hp
    if hp is after.hp:
        return edit._replace(asked=asked)
    return edit._replace(after=after.but(pools={**after.pools, HP: hp}), asked=asked, prepared=None)
