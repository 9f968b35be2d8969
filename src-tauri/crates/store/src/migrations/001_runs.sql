-- A profile as some run saw it, under its digest.
CREATE TABLE profiles (
    version TEXT PRIMARY KEY,
    profile TEXT NOT NULL
) STRICT;

CREATE TABLE runs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    created TEXT NOT NULL,
    -- The plan as the run began, without its people and templates, as JSON.
    plan TEXT NOT NULL,
    -- The newest memory when the run began. Later memories of other runs stay hidden from it, so that a
    -- resumed run recalls what the unbroken one would have. Zero for a run that starts clean.
    memory_horizon INTEGER NOT NULL,
    templates TEXT NOT NULL
) STRICT;

CREATE TABLE participants (
    run INTEGER NOT NULL REFERENCES runs (id),
    seat INTEGER NOT NULL,
    person TEXT NOT NULL,
    name TEXT NOT NULL,
    profile_version TEXT NOT NULL REFERENCES profiles (version),
    PRIMARY KEY (run, seat)
) STRICT;
CREATE INDEX participants_by_person ON participants (person);

CREATE TABLE turns (
    run INTEGER NOT NULL REFERENCES runs (id),
    id INTEGER NOT NULL,
    turn TEXT NOT NULL,
    calls TEXT NOT NULL,
    PRIMARY KEY (run, id)
) STRICT;

-- Each post that the user added to a run under way.
CREATE TABLE added_posts (
    run INTEGER NOT NULL REFERENCES runs (id),
    id INTEGER NOT NULL,
    post TEXT NOT NULL,
    -- The run's length from then on, which leaves everyone a turn to read the post.
    rounds INTEGER NOT NULL,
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
    -- A memory that the user wrote has no turn, and no run unless a fork added it.
    run INTEGER REFERENCES runs (id),
    turn INTEGER,
    -- Whether other runs may recall it.
    carried INTEGER NOT NULL,
    pinned INTEGER NOT NULL,
    topic TEXT NOT NULL,
    view TEXT NOT NULL,
    stance TEXT,
    -- Null, like the vector, until a run has rated what the user wrote.
    sentiment REAL,
    importance REAL,
    FOREIGN KEY (run, turn) REFERENCES turns (run, id)
) STRICT;
CREATE INDEX memories_by_person ON memories (person, id, run, carried);
CREATE INDEX memories_by_turn ON memories (run, turn);
CREATE INDEX memories_pinned ON memories (person) WHERE pinned;
CREATE INDEX memories_unrated ON memories (person) WHERE sentiment IS NULL;

-- Carried memories that a fork hides from a run.
CREATE TABLE forgotten (
    run INTEGER NOT NULL REFERENCES runs (id),
    memory INTEGER NOT NULL REFERENCES memories (id) ON DELETE CASCADE,
    PRIMARY KEY (run, memory)
) STRICT;

-- A file that some run could consult, under the digest of its bytes.
CREATE TABLE documents (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    digest TEXT NOT NULL UNIQUE
) STRICT;

CREATE TABLE passages (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    document INTEGER NOT NULL REFERENCES documents (id),
    page INTEGER,
    text TEXT NOT NULL
) STRICT;
CREATE INDEX passages_by_document ON passages (document);

-- The index is built from these, so it can be rebuilt without a model. A row is never changed: an edited
-- memory gets a new one.
CREATE TABLE vectors (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    memory INTEGER UNIQUE REFERENCES memories (id) ON DELETE CASCADE,
    passage INTEGER UNIQUE REFERENCES passages (id),
    -- Little-endian f32.
    embedding BLOB NOT NULL
) STRICT;

-- Each state that a person's file has had.
CREATE TABLE versions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    person TEXT NOT NULL,
    saved TEXT NOT NULL,
    cause TEXT NOT NULL,
    -- Of the profile without its id, so that an import knows a person whom it has brought before.
    digest TEXT NOT NULL,
    profile TEXT NOT NULL
) STRICT;
CREATE INDEX versions_by_person ON versions (person, id);
CREATE INDEX versions_by_digest ON versions (digest);

-- Imported texts and votes whose ids and authors belong together.
CREATE TABLE collections (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL UNIQUE,
    -- Goes into the digests of account names.
    salt TEXT NOT NULL,
    texts INTEGER NOT NULL DEFAULT 0,
    votes INTEGER NOT NULL DEFAULT 0
) STRICT;

-- The path and the digest of each file or folder that went into a collection.
CREATE TABLE origins (
    origin TEXT PRIMARY KEY,
    collection INTEGER NOT NULL REFERENCES collections (id) ON DELETE CASCADE
) STRICT;

CREATE TABLE authors (
    id INTEGER PRIMARY KEY,
    collection INTEGER NOT NULL REFERENCES collections (id) ON DELETE CASCADE,
    -- A digest of the account's name.
    account INTEGER NOT NULL,
    name TEXT NOT NULL,
    is_pseudonym INTEGER NOT NULL,
    texts INTEGER NOT NULL DEFAULT 0,
    votes INTEGER NOT NULL DEFAULT 0,
    UNIQUE (collection, account)
) STRICT;
CREATE INDEX authors_by_name ON authors (collection, name);

CREATE TABLE texts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    collection INTEGER NOT NULL REFERENCES collections (id) ON DELETE CASCADE,
    -- The id that it came with, or the empty text. `parent` and a vote's `target` are such ids.
    source_id TEXT NOT NULL,
    digest INTEGER NOT NULL,
    author INTEGER REFERENCES authors (id) ON DELETE CASCADE,
    parent TEXT,
    likes INTEGER,
    time TEXT,
    context TEXT,
    text TEXT NOT NULL,
    UNIQUE (collection, source_id, digest)
) STRICT;
CREATE INDEX texts_by_author ON texts (author);

CREATE TABLE votes (
    author INTEGER NOT NULL REFERENCES authors (id) ON DELETE CASCADE,
    target TEXT NOT NULL,
    collection INTEGER NOT NULL,
    -- 1 agrees, -1 disagrees, 0 passes.
    vote INTEGER NOT NULL,
    time TEXT,
    PRIMARY KEY (author, target)
) STRICT, WITHOUT ROWID;
CREATE INDEX votes_by_target ON votes (collection, target, vote);

-- Texts in a person's voice, which replies are measured against.
CREATE TABLE reference_texts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    person TEXT NOT NULL,
    -- The post that it answers, or the empty text.
    post TEXT NOT NULL,
    text TEXT NOT NULL,
    origin TEXT NOT NULL,
    UNIQUE (person, post, text)
) STRICT;

-- What a judge found, under the digest of all that it depends on. Deleting rows loses only time.
CREATE TABLE findings (
    key TEXT PRIMARY KEY,
    findings TEXT NOT NULL
) STRICT;

-- What an encoder gave for a text or a pair of texts, under the digest of those and its name. Deleting rows loses only time.
CREATE TABLE outputs (
    key TEXT PRIMARY KEY,
    -- Little-endian f32.
    embedding BLOB NOT NULL
) STRICT;

CREATE TABLE evaluations (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    created TEXT NOT NULL,
    -- What was asked for, which is all that a list needs.
    options TEXT NOT NULL,
    evaluation TEXT NOT NULL
) STRICT;

CREATE TABLE backtests (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    backtest TEXT NOT NULL
) STRICT;

CREATE TABLE studies (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    created TEXT NOT NULL,
    study TEXT NOT NULL,
    -- The model that last scored its items, and those scores.
    judge TEXT,
    judged TEXT
) STRICT;

CREATE TABLE raters (
    id INTEGER PRIMARY KEY,
    study INTEGER NOT NULL REFERENCES studies (id) ON DELETE CASCADE,
    name TEXT NOT NULL COLLATE NOCASE,
    -- A program gave some of their ratings.
    scripted INTEGER NOT NULL,
    UNIQUE (study, name)
) STRICT;

CREATE TABLE ratings (
    rater INTEGER NOT NULL REFERENCES raters (id) ON DELETE CASCADE,
    item INTEGER NOT NULL,
    -- With its choices in the study's order, not in that which the rater saw.
    rating TEXT NOT NULL,
    PRIMARY KEY (rater, item)
) STRICT;

CREATE TABLE datasets (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL UNIQUE
) STRICT;

CREATE TABLE lessons (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    dataset INTEGER NOT NULL REFERENCES datasets (id) ON DELETE CASCADE,
    person TEXT NOT NULL,
    -- Of its person, post and reply as they came, so that one which was edited or dropped does not come again.
    key TEXT NOT NULL,
    -- As it came.
    lesson TEXT NOT NULL,
    origin TEXT NOT NULL,
    status TEXT NOT NULL,
    edited_reply TEXT,
    UNIQUE (dataset, key)
) STRICT;

CREATE TABLE settings (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
) STRICT;
