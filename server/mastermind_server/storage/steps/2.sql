-- A match names its kind. A damaged one is left as it is.
UPDATE matches
SET match = json_set(
    json_remove(match, '$.solo'), '$.kind', CASE WHEN json_extract(match, '$.solo') THEN 'solo' ELSE 'duel' END
)
WHERE json_valid(match);
UPDATE results
SET match = json_set(
    json_remove(match, '$.solo'), '$.kind', CASE WHEN json_extract(match, '$.solo') THEN 'solo' ELSE 'duel' END
)
WHERE json_valid(match);

-- Rooms had only their case folded. One that would now fold to nothing is left, so that it stays private.
UPDATE matches SET match = json_set(match, '$.room', fold(json_extract(match, '$.room')))
WHERE json_valid(match) AND fold(coalesce(json_extract(match, '$.room'), '')) != '';

-- Open races, one to a room. A room's next race takes the same row. Their games are ordinary matches.
CREATE TABLE races (id INTEGER PRIMARY KEY, updated REAL NOT NULL, race TEXT NOT NULL);
CREATE TABLE entrants (
    id INTEGER PRIMARY KEY, race_id INTEGER NOT NULL, token_hash BLOB NOT NULL UNIQUE, entrant TEXT NOT NULL
);
CREATE INDEX roster ON entrants (race_id);
