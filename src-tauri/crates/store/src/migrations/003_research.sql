CREATE TABLE panels (
    name TEXT PRIMARY KEY,
    -- Its people's ids and its target shares, as JSON.
    panel TEXT NOT NULL
) STRICT;

CREATE TABLE surveys (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    survey TEXT NOT NULL
) STRICT;

-- Each with their weight and their profile as it was when the survey began.
CREATE TABLE respondents (
    survey INTEGER NOT NULL REFERENCES surveys (id),
    person TEXT NOT NULL,
    respondent TEXT NOT NULL,
    PRIMARY KEY (survey, person)
) STRICT;

CREATE TABLE answers (
    survey INTEGER NOT NULL,
    person TEXT NOT NULL,
    -- Its place in the survey, from 0.
    question INTEGER NOT NULL,
    answer TEXT NOT NULL,
    PRIMARY KEY (survey, person, question),
    FOREIGN KEY (survey, person) REFERENCES respondents (survey, person) ON DELETE CASCADE
) STRICT;

CREATE TABLE real_answers (
    survey INTEGER NOT NULL REFERENCES surveys (id),
    -- The respondent who stands for them, if any.
    person TEXT,
    -- Under each question's place, that of the chosen option, as JSON.
    options TEXT NOT NULL
) STRICT;
CREATE INDEX real_answers_by_survey ON real_answers (survey);

CREATE TABLE message_tests (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    test TEXT NOT NULL
) STRICT;

-- Each with their weight, and what was predicted of them for each wording.
CREATE TABLE readers (
    test INTEGER NOT NULL REFERENCES message_tests (id),
    -- One of the lab's people, or an author in a history.
    person TEXT NOT NULL,
    reader TEXT NOT NULL
) STRICT;
CREATE INDEX readers_by_test ON readers (test);

-- What the user has said of a run, a survey or a message test.
CREATE TABLE labels (
    -- As it is written, such as r1.
    record TEXT PRIMARY KEY,
    -- Its name and note, and whether it is removed, as JSON.
    label TEXT NOT NULL
) STRICT;

CREATE TABLE interviews (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    run INTEGER NOT NULL REFERENCES runs (id),
    person TEXT NOT NULL,
    -- One question and its answer, as JSON.
    exchange TEXT NOT NULL
) STRICT;
CREATE INDEX interviews_by_run ON interviews (run);
