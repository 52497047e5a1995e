import json

from bot.rules.sheets.sheet import Sheet
from bot.rules.undo.ledger import rebuild


def stored_sheet(connection, character_id):
    (text,) = connection.execute("SELECT sheet FROM characters WHERE id = ?", [character_id]).fetchone()
    apart = connection.execute(
        "SELECT section, content FROM long_sections WHERE character_id = ?", [character_id]
    )
    return text and Sheet.model_validate(json.loads(text) | {name: json.loads(part) for name, part in apart})


def stored_sheets(connection):
    """By character id; None for a deleted one."""
    ids = connection.execute("SELECT id FROM characters").fetchall()
    return {character_id: stored_sheet(connection, character_id) for (character_id,) in ids}


def replayed_sheets(connection):
    """The sheets as the ledger alone tells them. Each change must start from where the last one ended."""
    fields = {}
    for character_id, change in connection.execute("SELECT character_id, fields FROM changes ORDER BY entry"):
        now = fields.setdefault(character_id, {})
        for path, (old, new) in json.loads(change).items():
            assert now.get(path) == old, (character_id, path)
            now[path] = new
    return {character_id: rebuild(now) for character_id, now in fields.items()}
