-- Written once for SQLite and PostgreSQL. Each database translates the types ID, INTEGER, REAL and BLOB.
-- Times are seconds since 1970, and flags are 0 or 1.

CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL);

CREATE TABLE people (
    id ID,
    platform TEXT NOT NULL,
    outside_id TEXT NOT NULL,
    name TEXT NOT NULL,
    handle TEXT,
    is_bot INTEGER NOT NULL DEFAULT 0,
    opted_out INTEGER NOT NULL DEFAULT 0,
    zone TEXT,
    circle INTEGER,
    forgotten_until REAL,
    UNIQUE (platform, outside_id)
);
CREATE INDEX people_by_circle ON people (circle) WHERE circle IS NOT NULL;

CREATE TABLE chats (
    id ID,
    platform TEXT NOT NULL,
    outside_id TEXT NOT NULL,
    direct INTEGER NOT NULL,
    name TEXT NOT NULL,
    space TEXT,
    space_name TEXT NOT NULL,
    parent TEXT,
    -- The person whose direct chat with Kith this is. An imported chat has none.
    partner_id INTEGER REFERENCES people (id),
    settings TEXT NOT NULL DEFAULT '{}',
    removed_at REAL
);

-- Every id that a chat has had on its platform.
CREATE TABLE chat_ids (
    platform TEXT NOT NULL,
    outside_id TEXT NOT NULL,
    chat_id INTEGER NOT NULL REFERENCES chats (id) ON DELETE CASCADE,
    PRIMARY KEY (platform, outside_id)
);

CREATE TABLE members (
    chat_id INTEGER NOT NULL REFERENCES chats (id) ON DELETE CASCADE,
    person_id INTEGER NOT NULL REFERENCES people (id),
    -- NULL once they have left, until they are seen again.
    first_seen REAL,
    left_at REAL,
    moderator INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (chat_id, person_id)
);
CREATE INDEX members_by_person ON members (person_id);

CREATE TABLE shares (
    chat_id INTEGER NOT NULL REFERENCES chats (id) ON DELETE CASCADE,
    with_chat_id INTEGER NOT NULL REFERENCES chats (id) ON DELETE CASCADE,
    PRIMARY KEY (with_chat_id, chat_id)
);

-- Each table with the columns chat_id, speaker_id and time is read through the same audience clause.
CREATE TABLE messages (
    id ID,
    chat_id INTEGER NOT NULL REFERENCES chats (id),
    speaker_id INTEGER NOT NULL REFERENCES people (id),
    time REAL NOT NULL,
    outside_id TEXT NOT NULL,
    thread TEXT,
    reply_to TEXT,
    kind TEXT NOT NULL,
    to_kith INTEGER NOT NULL,
    link TEXT,
    text TEXT NOT NULL,
    UNIQUE (chat_id, outside_id)
);
CREATE INDEX messages_by_time ON messages (chat_id, time);
CREATE INDEX messages_by_thread ON messages (chat_id, thread, time) WHERE thread IS NOT NULL;
CREATE INDEX messages_by_speaker ON messages (speaker_id, chat_id);

CREATE TABLE tombstones (
    chat_id INTEGER NOT NULL REFERENCES chats (id) ON DELETE CASCADE,
    outside_id TEXT NOT NULL,
    speaker_id INTEGER,
    time REAL,
    PRIMARY KEY (chat_id, outside_id)
);
CREATE INDEX tombstones_by_time ON tombstones (chat_id, time);

CREATE TABLE writings (
    id ID,
    chat_id INTEGER NOT NULL REFERENCES chats (id),
    thread TEXT,
    kind TEXT NOT NULL,
    asker_id INTEGER REFERENCES people (id),
    question_id INTEGER,
    time REAL NOT NULL,
    text TEXT NOT NULL,
    markdown TEXT NOT NULL
);
CREATE INDEX writings_by_time ON writings (chat_id, thread, time);

CREATE TABLE writing_sources (
    writing_id INTEGER NOT NULL REFERENCES writings (id) ON DELETE CASCADE,
    kind TEXT NOT NULL,
    source_id INTEGER,
    label TEXT NOT NULL,
    number INTEGER,
    cited INTEGER NOT NULL
);
CREATE INDEX writing_sources_by_writing ON writing_sources (writing_id);
CREATE INDEX writing_sources_by_source ON writing_sources (kind, source_id);

-- For each chat and speaker that a writing draws on, directly or in steps, the earliest time that it draws on.
CREATE TABLE writing_reach (
    writing_id INTEGER NOT NULL REFERENCES writings (id) ON DELETE CASCADE,
    chat_id INTEGER NOT NULL,
    speaker_id INTEGER NOT NULL,
    time REAL NOT NULL,
    PRIMARY KEY (writing_id, chat_id, speaker_id)
);

-- The platform's messages that show a writing.
CREATE TABLE writing_posts (
    chat_id INTEGER NOT NULL,
    outside_id TEXT NOT NULL,
    writing_id INTEGER NOT NULL REFERENCES writings (id) ON DELETE CASCADE,
    PRIMARY KEY (chat_id, outside_id)
);
CREATE INDEX writing_posts_by_writing ON writing_posts (writing_id);

CREATE TABLE statements (
    id ID,
    message_id INTEGER NOT NULL REFERENCES messages (id) ON DELETE CASCADE,
    chat_id INTEGER NOT NULL,
    speaker_id INTEGER NOT NULL,
    time REAL NOT NULL,
    subject_id INTEGER,
    subject TEXT NOT NULL,
    subject_key TEXT NOT NULL,
    kind TEXT NOT NULL,
    slot TEXT NOT NULL,
    value TEXT NOT NULL,
    negated INTEGER NOT NULL,
    -- A decision's value, normalised, and the one that it takes the place of.
    chosen TEXT,
    replaces TEXT,
    text TEXT NOT NULL,
    due REAL,
    -- 'pattern', 'model' or 'proposal'. Only the first can be rebuilt from the message alone.
    origin TEXT NOT NULL,
    proposal_id INTEGER REFERENCES writings (id) ON DELETE CASCADE
);
CREATE INDEX statements_by_message ON statements (message_id);
CREATE INDEX statements_by_subject ON statements (subject_key, slot);
CREATE INDEX statements_by_chat ON statements (chat_id, kind, time);
CREATE INDEX statements_by_proposal ON statements (proposal_id) WHERE proposal_id IS NOT NULL;
CREATE INDEX statements_by_chosen ON statements (chosen) WHERE chosen IS NOT NULL;
CREATE INDEX statements_by_replaced ON statements (replaces) WHERE replaces IS NOT NULL;

CREATE TABLE mentions (
    message_id INTEGER NOT NULL REFERENCES messages (id) ON DELETE CASCADE,
    chat_id INTEGER NOT NULL,
    speaker_id INTEGER NOT NULL,
    time REAL NOT NULL,
    entity TEXT NOT NULL,
    name TEXT NOT NULL,
    type TEXT NOT NULL,
    PRIMARY KEY (message_id, entity)
);
CREATE INDEX mentions_by_entity ON mentions (chat_id, entity, time);

CREATE TABLE relations (
    message_id INTEGER NOT NULL REFERENCES messages (id) ON DELETE CASCADE,
    chat_id INTEGER NOT NULL,
    speaker_id INTEGER NOT NULL,
    time REAL NOT NULL,
    source TEXT NOT NULL,
    type TEXT NOT NULL,
    target TEXT NOT NULL,
    PRIMARY KEY (message_id, source, type, target)
);
CREATE INDEX relations_by_source ON relations (chat_id, source);
CREATE INDEX relations_by_target ON relations (chat_id, target);

-- Pins, uses, feedback and closings. speaker_id is 0 for the operator.
CREATE TABLE marks (
    message_id INTEGER NOT NULL REFERENCES messages (id) ON DELETE CASCADE,
    chat_id INTEGER NOT NULL,
    speaker_id INTEGER NOT NULL,
    time REAL NOT NULL,
    kind TEXT NOT NULL,
    about TEXT NOT NULL,
    value INTEGER NOT NULL,
    PRIMARY KEY (message_id, kind, chat_id, speaker_id, about)
);
CREATE INDEX marks_by_chat ON marks (chat_id, kind);
