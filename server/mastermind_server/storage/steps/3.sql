-- A `person` is a name as it is compared. `listed_by` is the person who opened a challenge, and NULL for a
-- daily code or once they are removed. Until `keeps_room`, the challenge's room does not count as empty.
CREATE TABLE challenges (
    id TEXT NOT NULL UNIQUE, room TEXT NOT NULL, date TEXT, token_hash BLOB UNIQUE, listed_by TEXT,
    opened REAL NOT NULL, closes REAL NOT NULL, keeps_room REAL NOT NULL, challenge TEXT NOT NULL
);
CREATE UNIQUE INDEX dailies ON challenges (room, date) WHERE date IS NOT NULL;
CREATE INDEX listing ON challenges (room, opened, closes) WHERE listed_by IS NOT NULL;
CREATE INDEX rooms_in_use ON challenges (room, keeps_room);

-- An attempt's game is an ordinary match. `points` is NULL until it ends, and `arrival` then orders those
-- with equal points. Removing a name deletes its rows here, and leaves its matches.
CREATE TABLE attempts (
    match_id INTEGER PRIMARY KEY, challenge_id TEXT NOT NULL, person TEXT NOT NULL, points INTEGER,
    arrival INTEGER, UNIQUE (person, challenge_id)
);
CREATE INDEX ranking ON attempts (challenge_id, points DESC, arrival);

-- Each person's week of daily codes, added up as they finish.
CREATE TABLE weeks (
    room TEXT NOT NULL, monday TEXT NOT NULL, person TEXT NOT NULL, name TEXT NOT NULL,
    points INTEGER NOT NULL, days TEXT NOT NULL, UNIQUE (room, person, monday)
);
CREATE INDEX week_ranking ON weeks (room, monday, points DESC);

-- Every entrant of a round had a game in it. So one who has none came later, and is not owed one.
UPDATE entrants
SET entrant = json_set(entrant, '$.first_round', (SELECT json_extract(race, '$.round') + 1 FROM races WHERE id = race_id))
WHERE json_valid(entrant) AND json_extract(entrant, '$.first_round') IS NULL
AND coalesce(json_extract(entrant, '$.played'), 0)
    < (SELECT json_extract(race, '$.round') FROM races WHERE id = race_id AND json_valid(race));
