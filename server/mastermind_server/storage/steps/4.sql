-- Head to head, a match has two games in play. The seat that set the code says which game a guess is in.
ALTER TABLE guesses RENAME TO earlier_guesses;
CREATE TABLE guesses (
    match_id INTEGER, setter INTEGER, turn INTEGER, code TEXT NOT NULL, exact INTEGER NOT NULL,
    misplaced INTEGER NOT NULL, PRIMARY KEY (match_id, setter, turn)
) WITHOUT ROWID;
INSERT INTO guesses
SELECT match_id, coalesce((
    SELECT json_extract(match, '$.setter') FROM matches WHERE id = match_id AND json_valid(match)
), 0), turn, code, exact, misplaced
FROM earlier_guesses;
DROP TABLE earlier_guesses;

-- Of the challenges that run for the same `days`, the open ones are the newest. So the open ones can be
-- found without passing any that have closed.
ALTER TABLE challenges ADD COLUMN days INTEGER;
UPDATE challenges SET days = round((closes - opened) / 86400) WHERE date IS NULL;
DROP INDEX listing;
CREATE INDEX listing ON challenges (room, days, closes) WHERE listed_by IS NOT NULL;
CREATE INDEX listed_by_person ON challenges (room, listed_by) WHERE listed_by IS NOT NULL;

-- Each person keeps a place on the start screen for three challenges.
UPDATE challenges SET listed_by = NULL WHERE rowid IN (
    SELECT id FROM (
        SELECT rowid AS id, row_number() OVER (PARTITION BY room, listed_by ORDER BY closes DESC, rowid DESC) AS place
        FROM challenges WHERE listed_by IS NOT NULL
    ) WHERE place > 3
);

-- A challenge that is settled stays so. The time is the store's own, since the clock may be wrong just now.
ALTER TABLE challenges ADD COLUMN settled INTEGER NOT NULL DEFAULT 0;
UPDATE challenges SET settled = 1 WHERE closes + 3600 <= (
    SELECT max(time) FROM (SELECT max(opened) AS time FROM challenges UNION SELECT max(updated) FROM matches)
);

-- `after` is the person who had already played or set this code on the same device.
ALTER TABLE attempts ADD COLUMN after TEXT;
CREATE INDEX second_tries ON attempts (after) WHERE after IS NOT NULL;

-- The name is kept here, so that it can be changed while the server holds the match.
ALTER TABLE attempts ADD COLUMN name TEXT;
UPDATE attempts SET name = coalesce((
    SELECT json_extract(match, '$.seats[1].name') FROM matches WHERE id = match_id AND json_valid(match)
), person);

-- Those who came after a race's last round wait for the next.
UPDATE entrants SET entrant = json_set(entrant, '$.too_late', json('true'))
WHERE json_valid(entrant) AND json_extract(entrant, '$.played') IS NULL
AND json_extract(entrant, '$.first_round')
    > (SELECT json_extract(race, '$.rounds') FROM races WHERE id = race_id AND json_valid(race));
