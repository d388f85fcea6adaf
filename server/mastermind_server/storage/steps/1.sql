CREATE TABLE server (id TEXT NOT NULL);
INSERT INTO server VALUES (lower(hex(randomblob(6))));

-- `waits` is 'timer' while a clock or a grace period can end the match, 'player' while only
-- 30 days of neglect can, and NULL once it is over.
CREATE TABLE matches (id INTEGER PRIMARY KEY, waits TEXT, updated REAL NOT NULL, match TEXT NOT NULL);
CREATE INDEX unfinished ON matches (waits) WHERE waits IS NOT NULL;

-- The rows of games in play. When a game ends they move into its match.
CREATE TABLE guesses (
    match_id INTEGER, turn INTEGER, code TEXT NOT NULL, exact INTEGER NOT NULL, misplaced INTEGER NOT NULL,
    made REAL NOT NULL, PRIMARY KEY (match_id, turn)
) WITHOUT ROWID;

CREATE TABLE seats (token_hash BLOB PRIMARY KEY, match_id INTEGER NOT NULL, seat INTEGER NOT NULL)
    WITHOUT ROWID;
CREATE TABLE games (id TEXT PRIMARY KEY, match_id INTEGER NOT NULL, seq INTEGER NOT NULL DEFAULT 0)
    WITHOUT ROWID;

-- The match as it stood when each of its games ended.
CREATE TABLE results (
    id INTEGER PRIMARY KEY, match_id INTEGER NOT NULL, game_id TEXT NOT NULL, ended REAL NOT NULL,
    match TEXT NOT NULL, UNIQUE (match_id, game_id)
);

CREATE TABLE outbox (id INTEGER PRIMARY KEY AUTOINCREMENT, game_id TEXT NOT NULL, payload BLOB NOT NULL);

PRAGMA application_id = 0x4D4D4E44;
