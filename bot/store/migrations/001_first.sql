-- Facts about the installation, such as which commands Discord was last given.
CREATE TABLE meta (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
);

CREATE TABLE servers (
    guild_id BIGINT PRIMARY KEY,
    settings TEXT NOT NULL,
    removed BIGINT
);

-- status: 'live'; 'ending' until the end has been shown; 'over'; 'unreadable'.
CREATE TABLE games (
    id BIGINT PRIMARY KEY,
    guild_id BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    status TEXT NOT NULL,
    version BIGINT NOT NULL,
    snapshot TEXT NOT NULL
);
CREATE UNIQUE INDEX one_live_game_per_channel ON games (channel_id) WHERE status = 'live';
CREATE INDEX games_ending ON games (id) WHERE status = 'ending';
CREATE INDEX games_by_server ON games (guild_id);

-- The append-only log: the events of each move, as a JSON list.
CREATE TABLE moves (
    game_id BIGINT NOT NULL REFERENCES games (id) ON DELETE CASCADE,
    version BIGINT NOT NULL,
    events TEXT NOT NULL,
    PRIMARY KEY (game_id, version)
);

-- Whose ids each snapshot holds, so that a person can be exported and forgotten.
CREATE TABLE people (
    game_id BIGINT NOT NULL REFERENCES games (id) ON DELETE CASCADE,
    user_id BIGINT NOT NULL,
    PRIMARY KEY (game_id, user_id)
);
CREATE INDEX people_by_user ON people (user_id);

CREATE TABLE results (
    guild_id BIGINT NOT NULL,
    number BIGINT NOT NULL,
    seat BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    name TEXT NOT NULL,
    game_id BIGINT NOT NULL,
    ended BIGINT NOT NULL,
    outcome TEXT NOT NULL,
    place BIGINT NOT NULL,
    ranked BIGINT NOT NULL,
    contested BIGINT NOT NULL,
    fair BIGINT NOT NULL,
    preset TEXT NOT NULL,
    computers TEXT NOT NULL,
    score BIGINT NOT NULL,
    turns BIGINT NOT NULL,
    banked BIGINT NOT NULL,
    best_turn BIGINT NOT NULL,
    farkles BIGINT NOT NULL,
    worst_bust BIGINT NOT NULL,
    longest_run BIGINT NOT NULL,
    throws BIGINT NOT NULL,
    expected_farkles DOUBLE PRECISION NOT NULL,
    decisions BIGINT NOT NULL,
    sound BIGINT NOT NULL,
    luck BIGINT NOT NULL,
    PRIMARY KEY (guild_id, number, seat)
);
CREATE INDEX results_by_user ON results (user_id, guild_id, ended);
CREATE INDEX results_by_game ON results (game_id);

-- totals and ratings are derived from results, and can be rebuilt from them.
CREATE TABLE totals (
    guild_id BIGINT NOT NULL,
    period TEXT NOT NULL,
    preset TEXT NOT NULL,
    user_id BIGINT NOT NULL,
    name TEXT NOT NULL,
    games BIGINT NOT NULL,
    wins BIGINT NOT NULL,
    best_turn BIGINT NOT NULL,
    farkles BIGINT NOT NULL,
    worst_bust BIGINT NOT NULL,
    fair_farkles BIGINT NOT NULL,
    longest_run BIGINT NOT NULL,
    fewest_turns BIGINT NOT NULL,
    mu DOUBLE PRECISION NOT NULL,
    sigma DOUBLE PRECISION NOT NULL,
    rated BIGINT NOT NULL,
    PRIMARY KEY (guild_id, period, preset, user_id)
);
CREATE INDEX totals_by_user ON totals (user_id, guild_id);

CREATE TABLE ratings (
    guild_id BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    number BIGINT NOT NULL,
    rating BIGINT NOT NULL,
    PRIMARY KEY (user_id, guild_id, number)
);
CREATE INDEX ratings_by_server ON ratings (guild_id);
