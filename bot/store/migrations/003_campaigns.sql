-- Every server has a campaign called Main. Its id is 0, it has no row here, and its settings are in `servers`.
CREATE TABLE campaigns (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    settings TEXT NOT NULL,
    archived INTEGER NOT NULL DEFAULT 0,
    gms_changed_at INTEGER
);
CREATE INDEX campaigns_by_server ON campaigns (guild_id);

CREATE TABLE campaign_gms (
    guild_id INTEGER NOT NULL,
    campaign_id INTEGER NOT NULL REFERENCES campaigns,
    user_id INTEGER NOT NULL,
    PRIMARY KEY (guild_id, campaign_id, user_id)
) WITHOUT ROWID;

-- A channel, a category or a thread that has been given to a campaign.
CREATE TABLE places (
    guild_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    campaign_id INTEGER NOT NULL,
    PRIMARY KEY (guild_id, channel_id)
) WITHOUT ROWID;

-- All that is stored so far falls to Main. Entries are still numbered by server, so that a history that moves
-- to another campaign keeps its numbers.
ALTER TABLE characters ADD COLUMN campaign_id INTEGER NOT NULL DEFAULT 0;
ALTER TABLE characters ADD COLUMN moved_at INTEGER NOT NULL DEFAULT 0; -- the entry of its latest move
ALTER TABLE entries ADD COLUMN campaign_id INTEGER NOT NULL DEFAULT 0;
ALTER TABLE rolls ADD COLUMN campaign_id INTEGER NOT NULL DEFAULT 0;
ALTER TABLE offers ADD COLUMN campaign_id INTEGER NOT NULL DEFAULT 0;
ALTER TABLE fights ADD COLUMN campaign_id INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN name TEXT; -- so that listing games does not mean reading them; NULL for older ones

DROP INDEX characters_by_owner;
CREATE INDEX characters_by_owner ON characters (guild_id, campaign_id, owner_id, deleted, chosen);
DROP INDEX characters_by_name;
CREATE INDEX characters_by_name ON characters (guild_id, campaign_id, name_key, owner_id) WHERE deleted = 0;

-- In a table WITHOUT ROWID the key's columns come first, or SQLite 3.40's check reports it as damaged.
CREATE TABLE new_players (
    guild_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    campaign_id INTEGER NOT NULL,
    sets_rolled INTEGER NOT NULL,
    recounted INTEGER NOT NULL,
    PRIMARY KEY (guild_id, user_id, campaign_id)
) WITHOUT ROWID;
INSERT INTO new_players SELECT guild_id, user_id, 0, sets_rolled, recounted FROM players;
DROP TABLE players;
ALTER TABLE new_players RENAME TO players;

CREATE TABLE new_latest_acts (
    guild_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    campaign_id INTEGER NOT NULL,
    after_entry INTEGER NOT NULL,
    command TEXT NOT NULL,
    PRIMARY KEY (guild_id, user_id, campaign_id)
) WITHOUT ROWID;
INSERT INTO new_latest_acts SELECT guild_id, user_id, 0, after_entry, command FROM latest_acts;
DROP TABLE latest_acts;
ALTER TABLE new_latest_acts RENAME TO latest_acts;

-- What happened in a game session is read from the entries between its first and its last.
CREATE TABLE game_sessions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    campaign_id INTEGER NOT NULL,
    number INTEGER NOT NULL,
    title TEXT NOT NULL,
    titled_by INTEGER,
    started_at INTEGER NOT NULL,
    first_entry INTEGER NOT NULL,
    ended_at INTEGER,
    last_entry INTEGER,
    UNIQUE (guild_id, campaign_id, number)
);
CREATE UNIQUE INDEX open_game_sessions ON game_sessions (guild_id, campaign_id) WHERE ended_at IS NULL;

CREATE TABLE attendance (
    session_id INTEGER NOT NULL REFERENCES game_sessions,
    character_id INTEGER NOT NULL REFERENCES characters ON DELETE CASCADE,
    guild_id INTEGER NOT NULL,
    PRIMARY KEY (session_id, character_id)
) WITHOUT ROWID;
CREATE INDEX attendance_by_character ON attendance (character_id);

CREATE TABLE session_notes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    session_id INTEGER NOT NULL REFERENCES game_sessions,
    user_id INTEGER NOT NULL,
    text TEXT NOT NULL
);
CREATE INDEX session_notes_by_session ON session_notes (session_id);
CREATE INDEX session_notes_by_user ON session_notes (guild_id, user_id);
