-- Games that one process has changed, and the process that serves their shard has yet to show.
CREATE TABLE handovers (
    game_id BIGINT PRIMARY KEY REFERENCES games (id) ON DELETE CASCADE,
    guild_id BIGINT NOT NULL
);

-- A game's status may now be 'break' too: put by, and so not its channel's game.
CREATE INDEX games_on_break ON games (channel_id) WHERE status = 'break';
CREATE INDEX games_in_threads ON games (parent_id, id) WHERE parent_id <> 0;
