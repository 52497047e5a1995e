-- An entry has a kind, from `Kind` in bot/rules/ledger.py.
ALTER TABLE entries ADD COLUMN kind TEXT NOT NULL DEFAULT 'set';
ALTER TABLE entries ADD COLUMN amends INTEGER; -- the damage or healing whose dice Fate re-rolled
ALTER TABLE entries ADD COLUMN channel_id INTEGER;
UPDATE entries SET kind = CASE
    WHEN undoes IS NOT NULL THEN 'undo'
    WHEN what IN ('Expoints award', 'Fate award') THEN 'award'
    WHEN what = 'New round' THEN 'round'
    ELSE 'amount'
END
WHERE undoes IS NOT NULL
    OR what IN (
        'Expoints award', 'Fate award', 'New round', 'Damage', 'Healing', 'Rested', 'Gained an item',
        'Gave up an item', 'Used a waiting bonus', 'Finished creation'
    )
    OR what GLOB 'Spent *' OR what GLOB 'Restored *' OR what GLOB 'Fate: *';
UPDATE entries SET kind = 'rules' WHERE what = 'Game file imported';

-- What was asked for, as JSON, where the difference may not show it. Old entries have only their differences,
-- so a rest or a refill that reached the maximum is taken for a full one.
ALTER TABLE changes ADD COLUMN asked TEXT;
UPDATE changes SET asked = (
    SELECT json_group_object(key, 'full') FROM json_each(fields)
    WHERE key GLOB 'pools.*' AND json_extract(value, '$[1].current') = json_extract(value, '$[1].max')
)
WHERE (guild_id, entry) IN (
    SELECT guild_id, number FROM entries WHERE what IN ('Rested', 'New round') OR what GLOB 'Restored *'
);
UPDATE changes SET asked = CASE
    WHEN json_extract(fields, '$."pools.HP"[0].adjustment') = json_extract(fields, '$."pools.HP"[1].adjustment')
    THEN '{"pools.HP": "set"}'
    ELSE '{"pools.HP": "set", "pools.HP.max": "set"}'
END
WHERE (guild_id, entry) IN (SELECT guild_id, number FROM entries WHERE what = 'HP set by a GM');

-- What an entry changed apart from sheets: a rule, a game file, or whose turn it is. The values are JSON.
CREATE TABLE table_changes (
    guild_id INTEGER NOT NULL,
    entry INTEGER NOT NULL,
    path TEXT NOT NULL,
    old TEXT NOT NULL,
    new TEXT NOT NULL,
    PRIMARY KEY (guild_id, entry, path),
    FOREIGN KEY (guild_id, entry) REFERENCES entries
);
CREATE INDEX table_changes_by_path ON table_changes (guild_id, path, entry);

-- When each person last did something that is not in the ledger, such as a roll, so that /undo can say so.
CREATE TABLE latest_acts (
    guild_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    after_entry INTEGER NOT NULL, -- the server's last entry at the time
    command TEXT NOT NULL, -- its name, or nothing for a button
    PRIMARY KEY (guild_id, user_id)
) WITHOUT ROWID;

-- When a count of rolled sets was last erased on a server. It does not say whose.
CREATE TABLE erased_counts (
    guild_id INTEGER PRIMARY KEY,
    at INTEGER NOT NULL
);
ALTER TABLE players ADD COLUMN recounted INTEGER NOT NULL DEFAULT 0; -- this count began soon after that

-- A section of a sheet that runs long is kept here and not in `sheet`, so that changing a number is cheap.
CREATE TABLE long_sections (
    guild_id INTEGER NOT NULL,
    character_id INTEGER NOT NULL REFERENCES characters ON DELETE CASCADE,
    section TEXT NOT NULL,
    size INTEGER NOT NULL, -- of `content`, in bytes
    content TEXT NOT NULL,
    PRIMARY KEY (character_id, section)
);
CREATE INDEX long_sections_by_server ON long_sections (guild_id, character_id, size);
INSERT INTO long_sections
SELECT guild_id, characters.id, key, length(CAST(value AS BLOB)), value FROM characters, json_each(sheet)
WHERE key IN ('skills', 'abilities', 'items', 'story') AND length(CAST(value AS BLOB)) > 1000;
UPDATE characters SET sheet = json_patch(
    sheet, (SELECT json_group_object(section, NULL) FROM long_sections WHERE character_id = characters.id)
)
WHERE id IN (SELECT character_id FROM long_sections);

-- Names that look alike now share a key. A player who has two such keeps both, so the index can't be unique.
DROP INDEX characters_by_name;
UPDATE characters SET name_key = name_key(name) WHERE name_key != name_key(name);
CREATE INDEX characters_by_name ON characters (guild_id, name_key, owner_id) WHERE deleted = 0;
