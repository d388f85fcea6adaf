-- A match names its kind. A damaged one is left as it is.
UPDATE matches
SET match = json_set(json_remove(match, '$.solo'), '$.kind', iif(json_extract(match, '$.solo'), 'solo', 'duel'))
WHERE json_valid(match);
UPDATE results
SET match = json_set(json_remove(match, '$.solo'), '$.kind', iif(json_extract(match, '$.solo'), 'solo', 'duel'))
WHERE json_valid(match);

-- Rooms had only their case folded. One that would now fold to nothing is left, so that it stays private.
UPDATE matches SET match = json_set(match, '$.room', fold(json_extract(match, '$.room')))
WHERE json_valid(match) AND fold(coalesce(json_extract(match, '$.room'), '')) != '';
