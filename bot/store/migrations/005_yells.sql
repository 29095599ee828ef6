-- A round that is played all at once may have several busts on one page, and each takes its own yells.
-- bust counts the game's farkles from 1. It is 0 for a yell from format 4, which was at its whole page.
-- seat is -1 for a spectator. Once yelling is over only seats are left, with no name and a negative user_id.
CREATE TABLE bust_yells (
    game_id BIGINT NOT NULL REFERENCES games (id) ON DELETE CASCADE,
    page BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    seat BIGINT NOT NULL,
    name TEXT NOT NULL,
    click_id BIGINT NOT NULL,
    bust BIGINT NOT NULL,
    PRIMARY KEY (game_id, bust, page, user_id)
);
-- A row whose game was deleted by hand must not stop the upgrade.
INSERT INTO bust_yells
SELECT game_id, page, user_id, seat, name, click_id, 0 FROM yells WHERE game_id IN (SELECT id FROM games);
DROP TABLE yells;
ALTER TABLE bust_yells RENAME TO yells;
CREATE INDEX yells_by_user ON yells (user_id) WHERE user_id > 0;
