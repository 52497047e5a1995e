"""Why only a GM may undo an entry: a sentence for each cause that any release has stored."""

from bot.actions.core.changes import DONE_AS_GM, KILLED, ROLLED_DICE, USED_FATE
from bot.actions.undo.reversal import label
from bot.language import tr
from bot.store.ledger import Entry


def why_gm_only(entry: Entry) -> str:
    """Empty for a cause that has no sentence here, as a topic's own may not."""
    named = label(entry)
    causes = {
        ROLLED_DICE: tr("Dice were rolled in {entry}.", entry=named),
        USED_FATE: tr("{Fate} was used in {entry}.", entry=named),
        KILLED: tr("A character died in {entry}.", entry=named),
        DONE_AS_GM: tr("{entry} was done as a GM.", entry=named),
        "retired a character": tr("A character retired in {entry}.", entry=named),
        "began a new round": tr("A new round began with {entry}.", entry=named),
    }
    return causes.get(entry.gm_only or "", "")
