-- A map's row stays when it is put away, for undo. One with a name is kept for its campaign.
CREATE TABLE maps (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    campaign_id INTEGER NOT NULL,
    name TEXT,
    picture_id INTEGER,
    board TEXT NOT NULL
);
CREATE INDEX maps_by_name ON maps (guild_id, campaign_id, name);

CREATE TABLE channel_maps (
    guild_id INTEGER NOT NULL,
    campaign_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    map_id INTEGER NOT NULL,
    PRIMARY KEY (guild_id, campaign_id, channel_id)
) WITHOUT ROWID;

-- Two channels may play on one map, each with its own tokens.
CREATE TABLE tokens (
    guild_id INTEGER NOT NULL,
    map_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    character_id INTEGER NOT NULL REFERENCES characters (id) ON DELETE CASCADE,
    spot TEXT NOT NULL,
    PRIMARY KEY (guild_id, map_id, channel_id, character_id)
) WITHOUT ROWID;
CREATE INDEX tokens_by_character ON tokens (character_id);
