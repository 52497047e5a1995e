CREATE TABLE timers (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    campaign_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    holder TEXT, -- what it belongs to, such as "fight.12"; nothing once it has been taken in hand
    kind TEXT NOT NULL,
    subject INTEGER NOT NULL, -- what its kind needs to tell whether it still matters
    due_at INTEGER NOT NULL,
    taken_at INTEGER
);
CREATE INDEX timers_by_time ON timers (due_at);
CREATE INDEX timers_by_holder ON timers (guild_id, holder);

-- The newest public card of a subject in each channel, so that it can be kept true after a restart.
CREATE TABLE cards (
    guild_id INTEGER NOT NULL,
    kind TEXT NOT NULL,
    subject INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    message_id INTEGER NOT NULL,
    at INTEGER NOT NULL,
    PRIMARY KEY (guild_id, kind, subject, channel_id)
);
CREATE INDEX cards_by_age ON cards (at);

-- What a channel has been told that the bot lacks, which is said only once.
CREATE TABLE hints (
    guild_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    permissions INTEGER NOT NULL,
    PRIMARY KEY (guild_id, channel_id, permissions)
) WITHOUT ROWID;

ALTER TABLE fights ADD COLUMN due_at INTEGER; -- at a slow table, when the turn is late

CREATE TABLE absences (
    guild_id INTEGER NOT NULL,
    fight_id INTEGER NOT NULL REFERENCES fights ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    way TEXT NOT NULL, -- 'skip', or 'gm' to be played by the GM
    PRIMARY KEY (fight_id, user_id)
) WITHOUT ROWID;
CREATE INDEX absences_by_user ON absences (guild_id, user_id);

-- Who wrote a message that went out under a character's name.
CREATE TABLE posts (
    guild_id INTEGER NOT NULL,
    message_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    PRIMARY KEY (guild_id, message_id)
) WITHOUT ROWID;

CREATE TABLE nights (
    guild_id INTEGER NOT NULL,
    campaign_id INTEGER NOT NULL,
    night TEXT, -- the next, if one is planned
    event_id INTEGER, -- of the event that stands for it in Discord
    PRIMARY KEY (guild_id, campaign_id)
) WITHOUT ROWID;

CREATE TABLE answers (
    guild_id INTEGER NOT NULL,
    plan_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    times INTEGER NOT NULL, -- a bit for each time that they can come at
    misses INTEGER, -- the number of a night that they have said no to, though its usual time may suit them
    PRIMARY KEY (guild_id, plan_id, user_id)
) WITHOUT ROWID;
