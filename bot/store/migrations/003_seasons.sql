-- Games that one process has changed, and the process that serves their shard has yet to show.
CREATE TABLE handovers (
    game_id BIGINT PRIMARY KEY REFERENCES games (id) ON DELETE CASCADE,
    guild_id BIGINT NOT NULL
);

-- A game's status may now be 'break' too: put by, and so not its channel's game.
CREATE INDEX games_on_break ON games (channel_id, id) WHERE status = 'break';
CREATE INDEX games_in_threads ON games (parent_id, id) WHERE parent_id <> 0;

-- Whether an entrant has thrown. Of an older entry only its finished turns are known.
ALTER TABLE entries ADD COLUMN started BIGINT NOT NULL DEFAULT 0;
UPDATE entries SET started = 1 WHERE turns > 0;
CREATE INDEX entries_by_date ON entries (guild_id, date);
CREATE INDEX contests_open ON contests (channel_id) WHERE status = 'open';
CREATE INDEX totals_by_name ON totals (guild_id, period, name) WHERE period = 'all';

-- The servers and chats with a morning post to make, or a season to settle.
CREATE TABLE mornings (
    guild_id BIGINT PRIMARY KEY,
    last_day BIGINT NOT NULL,
    due BIGINT NOT NULL,
    first_month BIGINT NOT NULL
);
INSERT INTO mornings SELECT guild_id, 0, 0, 0 FROM servers
    WHERE (settings LIKE '%"morning":%' AND settings NOT LIKE '%"morning":0%')
    OR EXISTS (SELECT 1 FROM entries WHERE entries.guild_id = servers.guild_id);

-- The months whose titles are settled. month is twelve times the year, plus the months since January.
CREATE TABLE seasons (
    guild_id BIGINT NOT NULL,
    month BIGINT NOT NULL,
    announced BIGINT NOT NULL,
    PRIMARY KEY (guild_id, month)
);

CREATE TABLE titles (
    guild_id BIGINT NOT NULL,
    month BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    points BIGINT NOT NULL,
    PRIMARY KEY (guild_id, month, user_id)
);
CREATE INDEX titles_by_user ON titles (user_id);
CREATE INDEX hidden_by_user ON hidden (user_id);

-- For deleting a server or a group chat that has gone.
CREATE INDEX contests_by_server ON contests (guild_id);
