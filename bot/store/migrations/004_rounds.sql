-- Who has had their try at an open contest and then deleted their data, as a keyed hash. It goes at the close.
CREATE TABLE spent_tries (
    contest_id BIGINT NOT NULL REFERENCES contests (id) ON DELETE CASCADE,
    hash TEXT NOT NULL,
    PRIMARY KEY (contest_id, hash)
);

-- Which message shows each key of each subject: a table, a contest, or a server's posts.
CREATE TABLE messages (
    subject_id BIGINT NOT NULL,
    kind TEXT NOT NULL,
    name TEXT NOT NULL,
    message_id BIGINT NOT NULL,
    final BIGINT NOT NULL,
    PRIMARY KEY (subject_id, kind, name)
);
-- Earlier formats kept those in their snapshots, which format_3.py reads.
INSERT INTO meta SELECT 'messages', 'in snapshots' WHERE EXISTS (SELECT 1 FROM games) OR EXISTS (SELECT 1 FROM contests);

-- Whether a result has been posted is now the row's business, and not the contest's.
UPDATE contests SET snapshot = replace(snapshot, '"status":"counted"', '"status":"closed"') WHERE status = 'counted';
UPDATE contests SET snapshot = replace(snapshot, '"status":"over"', '"status":"closed"') WHERE status = 'over';
UPDATE contests SET status = 'over' WHERE status = 'counted' AND kind = 'daily';

ALTER TABLE mornings ADD COLUMN post_day BIGINT NOT NULL DEFAULT 0;

-- A game and its chain of rematches share the first one's id. That one itself has 0.
ALTER TABLE games ADD COLUMN series_id BIGINT NOT NULL DEFAULT 0;
CREATE INDEX games_by_series ON games (series_id) WHERE series_id <> 0;

-- The pages that end in a FAARKLE, for as long as it can be yelled at.
CREATE TABLE busts (
    game_id BIGINT NOT NULL REFERENCES games (id) ON DELETE CASCADE,
    page BIGINT NOT NULL,
    records TEXT NOT NULL,
    PRIMARY KEY (game_id, page)
);
-- seat is -1 for a spectator. Once yelling is over only seats are left, with no name and a negative user_id.
CREATE TABLE yells (
    game_id BIGINT NOT NULL REFERENCES games (id) ON DELETE CASCADE,
    page BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    seat BIGINT NOT NULL,
    name TEXT NOT NULL,
    click_id BIGINT NOT NULL,
    PRIMARY KEY (game_id, page, user_id)
);
CREATE INDEX yells_by_user ON yells (user_id) WHERE user_id > 0;
-- Season points are stored as a contest closes. Those that have closed keep what the rule of format 3 gave:
-- points by place among those who played ten turns and scored, where the hidden took no place.
ALTER TABLE entries ADD COLUMN points BIGINT NOT NULL DEFAULT 0;
UPDATE entries SET points = CASE (
        SELECT count(*) FROM entries ahead
        WHERE ahead.contest_id = entries.contest_id AND ahead.turns >= 10 AND ahead.score > entries.score
        AND ahead.user_id NOT IN (SELECT user_id FROM hidden WHERE hidden.guild_id = entries.guild_id)
    ) WHEN 0 THEN 10 WHEN 1 THEN 7 WHEN 2 THEN 5 WHEN 3 THEN 3 WHEN 4 THEN 2 ELSE 1 END
    * CASE kind WHEN 'night' THEN 3 ELSE 1 END
    WHERE kind IN ('daily', 'night') AND turns >= 10 AND score > 0
    AND contest_id IN (SELECT id FROM contests WHERE status IN ('counted', 'over'));
-- With fewer than three such finishers, a daily gave 1 and a night nothing.
UPDATE entries SET points = CASE kind WHEN 'daily' THEN 1 ELSE 0 END WHERE points > 0
    AND contest_id IN (SELECT contest_id FROM entries WHERE points > 0 GROUP BY contest_id HAVING count(*) < 3);
-- Of the nights that are left, only the first of each week counted. Date 1 was a Monday.
UPDATE entries SET points = 0 WHERE kind = 'night' AND points > 0 AND contest_id NOT IN (
    SELECT min(contest_id) FROM entries WHERE kind = 'night' AND points > 0 GROUP BY guild_id, (date - 1) / 7
);

-- A night that shares the morning post's channel is taken to have had it from set-up.
ALTER TABLE nights ADD COLUMN own_channel BIGINT NOT NULL DEFAULT 1;
UPDATE nights SET own_channel = 0 WHERE EXISTS (
    SELECT 1 FROM servers WHERE servers.guild_id = nights.guild_id
    AND settings LIKE '%"morning":' || CAST(nights.channel_id AS TEXT) || ',%'
);
-- When each puzzle that a person has answered comes back, and how often running they have solved it.
CREATE TABLE puzzles (
    user_id BIGINT NOT NULL,
    guild_id BIGINT NOT NULL,
    game_id BIGINT NOT NULL REFERENCES games (id) ON DELETE CASCADE,
    seat BIGINT NOT NULL,
    step BIGINT NOT NULL,
    solved BIGINT NOT NULL,
    due BIGINT NOT NULL,
    PRIMARY KEY (user_id, guild_id, game_id, step)
);
CREATE INDEX puzzles_by_game ON puzzles (game_id);
