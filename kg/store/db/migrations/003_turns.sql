-- Who may use Kith, by the platforms' own ids, since nothing else is kept about those who may not.
CREATE TABLE rules (
    kind TEXT NOT NULL,
    platform TEXT NOT NULL,
    outside_id TEXT NOT NULL,
    scope TEXT NOT NULL,
    PRIMARY KEY (kind, platform, outside_id, scope)
);

-- The inbox and the outbox have one shape. Rows of one lane are worked in order, and lanes side by side.
CREATE TABLE inbox (
    id ID,
    key TEXT NOT NULL UNIQUE,
    route TEXT NOT NULL,
    lane TEXT NOT NULL,
    state TEXT NOT NULL,
    attempts INTEGER NOT NULL DEFAULT 0,
    holder TEXT,
    created_at REAL NOT NULL,
    finished_at REAL,
    error TEXT,
    progress TEXT,
    payload TEXT
);
CREATE INDEX inbox_open ON inbox (lane, id) WHERE finished_at IS NULL;
CREATE INDEX inbox_failed ON inbox (finished_at) WHERE error IS NOT NULL;
CREATE INDEX inbox_finished ON inbox (finished_at) WHERE finished_at IS NOT NULL;

CREATE TABLE outbox (
    id ID,
    key TEXT NOT NULL UNIQUE,
    route TEXT NOT NULL,
    lane TEXT NOT NULL,
    state TEXT NOT NULL,
    attempts INTEGER NOT NULL DEFAULT 0,
    holder TEXT,
    created_at REAL NOT NULL,
    finished_at REAL,
    error TEXT,
    progress TEXT,
    payload TEXT
);
CREATE INDEX outbox_open ON outbox (lane, id) WHERE finished_at IS NULL;
CREATE INDEX outbox_failed ON outbox (finished_at) WHERE error IS NOT NULL;
CREATE INDEX outbox_finished ON outbox (finished_at) WHERE finished_at IS NOT NULL;

-- How each answer came about. It holds nobody's words, and so outlasts the reply when that is forgotten.
CREATE TABLE turns (
    id ID,
    chat_id INTEGER NOT NULL REFERENCES chats (id) ON DELETE CASCADE,
    person_id INTEGER NOT NULL REFERENCES people (id),
    time REAL NOT NULL,
    question_id INTEGER REFERENCES messages (id) ON DELETE SET NULL,
    writing_id INTEGER REFERENCES writings (id) ON DELETE SET NULL,
    details TEXT NOT NULL
);
CREATE INDEX turns_by_chat ON turns (chat_id, time);
CREATE INDEX turns_by_person ON turns (person_id, time);
CREATE INDEX turns_by_question ON turns (question_id);
CREATE INDEX turns_by_writing ON turns (writing_id);

-- What waits for a person's confirmation. A newer proposal takes the place of an older one.
CREATE TABLE proposals (
    person_id INTEGER PRIMARY KEY REFERENCES people (id),
    chat_id INTEGER NOT NULL REFERENCES chats (id) ON DELETE CASCADE,
    kind TEXT NOT NULL,
    details TEXT NOT NULL,
    writing_id INTEGER REFERENCES writings (id) ON DELETE CASCADE,
    expires_at REAL NOT NULL
);

-- Tokens and money, summed by day. chat_id and person_id are 0 where there was none.
CREATE TABLE usage (
    day TEXT NOT NULL,
    chat_id INTEGER NOT NULL,
    person_id INTEGER NOT NULL,
    purpose TEXT NOT NULL,
    model TEXT NOT NULL,
    calls INTEGER NOT NULL,
    input_tokens INTEGER NOT NULL,
    output_tokens INTEGER NOT NULL,
    cost REAL NOT NULL,
    unpriced_tokens INTEGER NOT NULL,
    PRIMARY KEY (day, chat_id, person_id, purpose, model)
);

-- Up to when a chat's history is known to be complete. A backfill moves it back.
CREATE TABLE cursors (
    chat_id INTEGER PRIMARY KEY REFERENCES chats (id) ON DELETE CASCADE,
    heard_until REAL NOT NULL,
    report_to TEXT
);
