-- A pack shares one turn, under the id of the member who first joined. Fighters so far keep a turn each.
ALTER TABLE fighters ADD COLUMN pack INTEGER;
ALTER TABLE fighters ADD COLUMN delayed INTEGER NOT NULL DEFAULT 0; -- the last round in which they put off a turn
ALTER TABLE fights ADD COLUMN passes INTEGER NOT NULL DEFAULT 0; -- how many turns have ended
ALTER TABLE characters ADD COLUMN fought INTEGER NOT NULL DEFAULT 0; -- whether a foe has ever been in a fight
UPDATE characters SET fought = 1 WHERE id IN (SELECT character_id FROM fighters);

-- The rolls of an attack or a spell, as JSON, for Fate to act on. Its sides are those under its entry.
CREATE TABLE exchanges (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    at INTEGER NOT NULL,
    entry INTEGER NOT NULL,
    revision INTEGER NOT NULL,
    undone INTEGER NOT NULL,
    content TEXT NOT NULL,
    campaign_id INTEGER NOT NULL
);
CREATE INDEX exchanges_by_entry ON exchanges (guild_id, entry);
CREATE INDEX exchanges_by_age ON exchanges (at);

CREATE TABLE creatures (
    guild_id INTEGER NOT NULL,
    campaign_id INTEGER NOT NULL,
    name_key TEXT NOT NULL,
    name TEXT NOT NULL,
    sheet TEXT NOT NULL,
    PRIMARY KEY (guild_id, campaign_id, name_key)
);
