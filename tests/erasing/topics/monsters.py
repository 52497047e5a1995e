"""The library, and creatures that wait to be imported."""

from tests.erasing.trial import MARKER
from tests.stat_blocks import OF_2014

IMPERSONAL = {
    "the library's entries, which are never stored": """
        library.Creature.challenge library.Creature.facts library.Creature.sort library.Creature.text
        library.Creature.unapplied library.Gear.facts library.Gear.text library.Spell.classes
        library.Spell.facts library.Spell.others library.Spell.text
    """,
}


async def scene_of_a_stat_block_that_waits(play, kept):
    await play.gm.types("rules set", game="5e")
    text = OF_2014.replace("Bog Warden", MARKER).replace("mud bath", MARKER)
    await play.gm.types("bestiary import", file=("x.txt", text.encode()))
