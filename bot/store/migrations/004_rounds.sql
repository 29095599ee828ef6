-- Who has had their try at an open contest and then deleted their data, as a keyed hash. It goes at the close.
CREATE TABLE spent_tries (
    contest_id BIGINT NOT NULL REFERENCES contests (id) ON DELETE CASCADE,
    hash TEXT NOT NULL,
    PRIMARY KEY (contest_id, hash)
);
