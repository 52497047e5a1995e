-- The servers that the bot has been a member of. One that has only its commands is never here.
CREATE TABLE memberships (
    guild_id INTEGER PRIMARY KEY,
    removed_at INTEGER
);

-- Erasures whose text may still lie in the file's unused space. They do not say whose.
CREATE TABLE erasures (
    id INTEGER PRIMARY KEY -- random
);
-- Earlier versions left such text behind.
INSERT INTO erasures SELECT 0 FROM entries LIMIT 1;
