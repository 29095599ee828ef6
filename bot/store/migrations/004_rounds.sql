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
