-- The games in which a player has rolled a set of scores, as JSON. Under each are the ids of the dead or
-- retired characters whom they have rolled a set to replace. So far, only their sheets can tell the games.
ALTER TABLE players ADD COLUMN games_rolled_in TEXT NOT NULL DEFAULT '{}';
UPDATE players SET games_rolled_in = (
    SELECT json_group_object(game, json_array()) FROM (
        SELECT DISTINCT json_extract(sheet, '$.game') AS game FROM characters
        WHERE guild_id = players.guild_id AND campaign_id = players.campaign_id AND owner_id = players.user_id
            AND json_extract(sheet, '$.creation.set_number')
    )
);
