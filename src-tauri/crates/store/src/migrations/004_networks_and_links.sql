-- Who follows whom at the start of a run in network mode: pairs of seats, as JSON.
CREATE TABLE follows (
    run INTEGER PRIMARY KEY REFERENCES runs (id),
    follows TEXT NOT NULL
) STRICT;

-- The number of the last slot that is over in such a run. Most slots pass without a turn.
CREATE TABLE progress (
    run INTEGER PRIMARY KEY REFERENCES runs (id),
    played INTEGER NOT NULL
) STRICT;

CREATE TABLE rater_links (
    study INTEGER NOT NULL REFERENCES studies (id) ON DELETE CASCADE,
    rater TEXT NOT NULL COLLATE NOCASE,
    -- The SHA-256 of the link's token.
    hash BLOB NOT NULL UNIQUE,
    created TEXT NOT NULL,
    PRIMARY KEY (study, rater)
) STRICT;
