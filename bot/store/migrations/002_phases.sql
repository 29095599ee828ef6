-- A snapshot is now split by phase. One of format 1 stays as it is until its game next changes.
ALTER TABLE games ADD COLUMN format BIGINT NOT NULL DEFAULT 1;

-- People whose deletion has been asked for, and is not finished.
CREATE TABLE erasures (user_id BIGINT PRIMARY KEY);
-- Format 1 kept the direct messages' games of people who had deleted their data.
DELETE FROM games WHERE guild_id = 0 AND NOT EXISTS (SELECT 1 FROM people WHERE game_id = games.id);
-- How a finished game was judged, as JSON. It names seats, and no people.
ALTER TABLE games ADD COLUMN verdict TEXT;

ALTER TABLE results ADD COLUMN username TEXT NOT NULL DEFAULT '';
ALTER TABLE totals ADD COLUMN username TEXT NOT NULL DEFAULT '';

-- The computers that a person finished ahead of, and behind. An older row that cannot tell counts as neither.
ALTER TABLE results ADD COLUMN beat TEXT NOT NULL DEFAULT '';
ALTER TABLE results ADD COLUMN lost_to TEXT NOT NULL DEFAULT '';
UPDATE results SET beat = computers WHERE computers <> '' AND outcome = 'won';
UPDATE results SET lost_to = computers WHERE computers <> '' AND outcome = 'left';
UPDATE results SET lost_to = computers WHERE computers IN ('perfect', 'gambler', 'timid') AND outcome = 'lost'
    AND NOT EXISTS (SELECT 1 FROM results AS other WHERE other.game_id = results.game_id AND other.outcome = 'won');

-- The people whom a manager has taken off a server's leaderboards.
CREATE TABLE hidden (
    guild_id BIGINT NOT NULL REFERENCES servers (guild_id) ON DELETE CASCADE,
    user_id BIGINT NOT NULL,
    PRIMARY KEY (guild_id, user_id)
);

-- For a game in a thread of its own, the channel that it was started from.
ALTER TABLE games ADD COLUMN parent_id BIGINT NOT NULL DEFAULT 0;
CREATE INDEX games_by_parent ON games (parent_id) WHERE status = 'live' AND parent_id <> 0;
CREATE INDEX games_by_channel ON games (channel_id, id);

-- The date on which a game ended in its server's time zone, counted from 1 January of the year 1.
ALTER TABLE results ADD COLUMN date BIGINT NOT NULL DEFAULT 1;
UPDATE results SET date = ended / 86400 + 719163;

-- A game's status may now be 'private' too: under way on one person's private board, and so not its channel's game.
ALTER TABLE games ADD COLUMN private BIGINT NOT NULL DEFAULT 0;
CREATE INDEX games_private ON games (id) WHERE status = 'private';

-- kind: 'race', 'night' or 'daily'. home_id is the server, or outside one the chat.
CREATE TABLE contests (
    id BIGINT PRIMARY KEY,
    guild_id BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    home_id BIGINT NOT NULL,
    kind TEXT NOT NULL,
    day BIGINT NOT NULL,
    host_id BIGINT NOT NULL,
    status TEXT NOT NULL,
    version BIGINT NOT NULL,
    snapshot TEXT NOT NULL
);
CREATE UNIQUE INDEX one_race_per_channel ON contests (channel_id) WHERE kind = 'race' AND status = 'open';
CREATE UNIQUE INDEX one_daily_per_day ON contests (home_id, day) WHERE kind = 'daily';
CREATE INDEX contests_unfinished ON contests (id) WHERE status <> 'over';
CREATE INDEX contests_by_home ON contests (home_id);
CREATE INDEX contests_by_host ON contests (host_id);

CREATE TABLE entries (
    contest_id BIGINT NOT NULL REFERENCES contests (id) ON DELETE CASCADE,
    user_id BIGINT NOT NULL,
    game_id BIGINT NOT NULL UNIQUE,
    guild_id BIGINT NOT NULL,
    kind TEXT NOT NULL,
    date BIGINT NOT NULL,
    day BIGINT NOT NULL,
    name TEXT NOT NULL,
    username TEXT NOT NULL,
    streak BIGINT NOT NULL,
    score BIGINT NOT NULL,
    turns BIGINT NOT NULL,
    playing BIGINT NOT NULL,
    best_turn BIGINT NOT NULL,
    worst_bust BIGINT NOT NULL,
    last_bust BIGINT NOT NULL,
    last_bust_at BIGINT NOT NULL,
    place BIGINT NOT NULL,
    won_at BIGINT NOT NULL,
    crowned_at BIGINT NOT NULL,
    PRIMARY KEY (contest_id, user_id)
);
CREATE INDEX entries_by_user ON entries (user_id, guild_id, day);
CREATE INDEX entries_by_day ON entries (guild_id, day);
CREATE INDEX entries_won ON entries (guild_id, won_at) WHERE won_at > 0;
CREATE INDEX entries_crowned ON entries (guild_id, crowned_at) WHERE crowned_at > 0;

CREATE TABLE nights (
    guild_id BIGINT PRIMARY KEY,
    weekday BIGINT NOT NULL,
    minutes BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    role_id BIGINT NOT NULL,
    due BIGINT NOT NULL,
    skipped BIGINT NOT NULL
);
