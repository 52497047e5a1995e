-- Each is a file beside the database: see bot/store/pictures.py.
CREATE TABLE pictures (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    holder TEXT NOT NULL, -- what it belongs to, such as "page.12"
    file TEXT NOT NULL,
    size INTEGER NOT NULL, -- in bytes
    released_at INTEGER -- when its holder stopped showing it. An undo may still want it
);
CREATE INDEX pictures_by_holder ON pictures (guild_id, holder);
CREATE INDEX released_pictures ON pictures (released_at) WHERE released_at IS NOT NULL;

-- Pages, tables and clocks have random ids, as a gap in a series would betray a hidden one. Their rows stay
-- when they are removed, for undo. Long columns come last, so that a list need not read past them.
CREATE TABLE pages (
    guild_id INTEGER NOT NULL,
    campaign_id INTEGER NOT NULL,
    id INTEGER NOT NULL,
    writer_id INTEGER NOT NULL,
    audience TEXT NOT NULL, -- whom it was written for: 'table', 'gms' or 'me'
    reader_id INTEGER, -- the one person who may read it besides
    revealed INTEGER NOT NULL,
    removed INTEGER NOT NULL,
    picture_id INTEGER,
    title TEXT NOT NULL,
    title_key TEXT NOT NULL,
    words TEXT NOT NULL, -- those of the title and the text, each once, folded for searching
    text TEXT NOT NULL,
    UNIQUE (guild_id, campaign_id, id)
);

CREATE TABLE random_tables (
    guild_id INTEGER NOT NULL,
    campaign_id INTEGER NOT NULL,
    id INTEGER NOT NULL,
    hidden INTEGER NOT NULL,
    removed INTEGER NOT NULL,
    name TEXT NOT NULL,
    calls TEXT NOT NULL, -- the names of the tables that it rolls on, as JSON
    content TEXT NOT NULL,
    UNIQUE (guild_id, campaign_id, id)
);

CREATE TABLE clocks (
    guild_id INTEGER NOT NULL,
    campaign_id INTEGER NOT NULL,
    id INTEGER NOT NULL,
    name TEXT NOT NULL,
    size INTEGER NOT NULL,
    filled INTEGER NOT NULL,
    hidden INTEGER NOT NULL,
    removed INTEGER NOT NULL,
    UNIQUE (guild_id, campaign_id, id)
);

-- An item's row stays at 0, as the ledger knows it by its id.
CREATE TABLE stash (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    campaign_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    name_key TEXT NOT NULL,
    quantity INTEGER NOT NULL,
    user_id INTEGER -- who first put it there
);
CREATE INDEX stash_by_name ON stash (guild_id, campaign_id, name_key);

-- Who gave a character away in an entry, so that an undo can give it back.
CREATE TABLE gifts (
    guild_id INTEGER NOT NULL,
    entry INTEGER NOT NULL,
    user_id INTEGER NOT NULL, -- 0 for a foe, who was the GMs'
    PRIMARY KEY (guild_id, entry)
) WITHOUT ROWID;
