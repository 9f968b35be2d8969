-- A profile as some run saw it, under its digest.
CREATE TABLE profiles (
    version TEXT PRIMARY KEY,
    profile TEXT NOT NULL
) STRICT;

CREATE TABLE runs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    created TEXT NOT NULL,
    -- The plan without its people, as JSON.
    plan TEXT NOT NULL,
    -- The newest memory when the run began. Later memories of other runs stay hidden from it, so that a
    -- resumed run recalls what the unbroken one would have.
    memory_horizon INTEGER NOT NULL
) STRICT;

CREATE TABLE participants (
    run INTEGER NOT NULL REFERENCES runs (id),
    seat INTEGER NOT NULL,
    person TEXT NOT NULL,
    name TEXT NOT NULL,
    profile_version TEXT NOT NULL REFERENCES profiles (version),
    PRIMARY KEY (run, seat)
) STRICT;

CREATE TABLE turns (
    run INTEGER NOT NULL REFERENCES runs (id),
    id INTEGER NOT NULL,
    turn TEXT NOT NULL,
    calls TEXT NOT NULL,
    PRIMARY KEY (run, id)
) STRICT;

-- Each time that work on a run ended before the run did.
CREATE TABLE interruptions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    run INTEGER NOT NULL REFERENCES runs (id),
    -- How many turns the run had then. Once it has more, the interruption is past.
    turns INTEGER NOT NULL,
    cause TEXT NOT NULL
) STRICT;
CREATE INDEX interruptions_by_run ON interruptions (run, id);

-- Each time that a run was resumed on another model. The last takes the place of the plan's.
CREATE TABLE model_changes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    run INTEGER NOT NULL REFERENCES runs (id),
    model TEXT NOT NULL
) STRICT;

CREATE TABLE memories (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    person TEXT NOT NULL,
    run INTEGER NOT NULL,
    turn INTEGER NOT NULL,
    -- Whether other runs may recall it.
    carried INTEGER NOT NULL,
    text TEXT NOT NULL,
    topic TEXT NOT NULL,
    stance TEXT NOT NULL,
    -- Little-endian f32. With it, the index can be rebuilt without a model.
    embedding BLOB NOT NULL,
    FOREIGN KEY (run, turn) REFERENCES turns (run, id)
) STRICT;
CREATE INDEX memories_by_person ON memories (person, id, run, carried);

CREATE TABLE settings (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
) STRICT;
