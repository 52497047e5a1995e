ALTER TABLE fights ADD COLUMN ordering TEXT NOT NULL DEFAULT 'each'; -- or 'every-round', or 'sides'
ALTER TABLE fighters ADD COLUMN hidden INTEGER NOT NULL DEFAULT 0; -- from players, until it acts
ALTER TABLE fighters ADD COLUMN done INTEGER NOT NULL DEFAULT 0; -- with their share of the party's turn

-- The ids of those who attacked, cast or acted, with commas between: a tracker marks them after every change.
ALTER TABLE exchanges ADD COLUMN actors TEXT NOT NULL DEFAULT '';
UPDATE exchanges SET actors = coalesce(json_extract(content, '$.exchange.cast.caster'), (
    SELECT group_concat(DISTINCT json_extract(value, '$.attacker')) FROM json_each(content, '$.exchange.blows')
), '');

-- The foes that players may aim at outside a fight, each in the channel where it was last shown.
CREATE TABLE shown_foes (
    character_id INTEGER PRIMARY KEY REFERENCES characters ON DELETE CASCADE,
    guild_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL
);
CREATE INDEX shown_foes_by_server ON shown_foes (guild_id);

-- Who is under an effect that someone concentrates on.
CREATE INDEX characters_under_holds ON characters (guild_id, campaign_id) WHERE instr(sheet, '"hold":');
