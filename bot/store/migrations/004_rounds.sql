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
