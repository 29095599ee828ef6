-- Games that one process has changed, and the process that serves their shard has yet to show.
CREATE TABLE handovers (
    game_id BIGINT PRIMARY KEY REFERENCES games (id) ON DELETE CASCADE,
    guild_id BIGINT NOT NULL
);
