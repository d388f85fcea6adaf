-- A match names its kind. A damaged one is left as it is.
UPDATE matches
SET match = json_set(json_remove(match, '$.solo'), '$.kind', iif(json_extract(match, '$.solo'), 'solo', 'duel'))
WHERE json_valid(match);
UPDATE results
SET match = json_set(json_remove(match, '$.solo'), '$.kind', iif(json_extract(match, '$.solo'), 'solo', 'duel'))
WHERE json_valid(match);
