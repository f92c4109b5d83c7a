-- One row, which every change to a document's chunks or graph updates first, so that its numbers commit in order.
CREATE TABLE document_counter (value INTEGER NOT NULL);
INSERT INTO document_counter VALUES (0);

CREATE TABLE documents (
    id ID,
    -- Without a chat, it belongs to those that the config names for its tags. Without a speaker, the operator added it.
    chat_id INTEGER REFERENCES chats (id),
    speaker_id INTEGER REFERENCES people (id),
    time REAL NOT NULL,
    -- A hash of its chat, graph and source, which every version of it shares.
    key TEXT NOT NULL UNIQUE,
    source TEXT NOT NULL,
    link TEXT,
    -- The graph file that it is also written to, or ''.
    graph TEXT NOT NULL,
    title TEXT NOT NULL,
    format TEXT NOT NULL,
    language TEXT,
    -- Of its text. NULL if none could be read.
    sha256 TEXT,
    characters INTEGER NOT NULL,
    chunks INTEGER NOT NULL,
    metadata TEXT NOT NULL,
    expires_at REAL,
    -- The model that made its chunks' vectors, or ''.
    model TEXT NOT NULL,
    -- From the counter: when its chunks were last written, which caches follow, and its graph, which mirrors follow.
    revision INTEGER NOT NULL,
    edition INTEGER
);
CREATE INDEX documents_heard ON documents (chat_id, time, speaker_id, expires_at, revision);
CREATE INDEX documents_by_revision ON documents (revision);
CREATE INDEX documents_by_content ON documents (sha256);
CREATE INDEX documents_by_expiry ON documents (expires_at) WHERE expires_at IS NOT NULL;

CREATE TABLE document_tags (
    document_id INTEGER NOT NULL REFERENCES documents (id) ON DELETE CASCADE,
    tag TEXT NOT NULL,
    PRIMARY KEY (document_id, tag)
);
CREATE INDEX document_tags_by_tag ON document_tags (tag, document_id);

-- A document's text is its chunks, end to end. Offsets here and below count that text's characters.
CREATE TABLE document_chunks (
    id ID,
    document_id INTEGER NOT NULL REFERENCES documents (id) ON DELETE CASCADE,
    number INTEGER NOT NULL,
    start INTEGER NOT NULL,
    heading TEXT NOT NULL,
    anchor TEXT NOT NULL,
    -- kg/ingest/terms.py gives the format.
    terms BLOB NOT NULL,
    vector BLOB,
    text TEXT NOT NULL,
    UNIQUE (document_id, number)
);

CREATE TABLE document_jobs (
    document_id INTEGER PRIMARY KEY REFERENCES documents (id) ON DELETE CASCADE,
    state TEXT NOT NULL,
    priority INTEGER NOT NULL,
    extractor TEXT NOT NULL,
    attempts INTEGER NOT NULL DEFAULT 0,
    worker TEXT,
    -- Pending or skipped: when to try next. Processing: when its worker counts as dead. NULL: never.
    due_at REAL,
    finished_at REAL,
    reason TEXT,
    entities INTEGER NOT NULL DEFAULT 0,
    relations INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX document_jobs_in_order ON document_jobs (state, priority DESC, document_id);

CREATE TABLE document_entities (
    document_id INTEGER NOT NULL REFERENCES documents (id) ON DELETE CASCADE,
    key TEXT NOT NULL,
    name TEXT NOT NULL,
    type TEXT NOT NULL,
    confidence REAL NOT NULL,
    PRIMARY KEY (document_id, key)
);

CREATE TABLE document_mentions (
    document_id INTEGER NOT NULL REFERENCES documents (id) ON DELETE CASCADE,
    entity TEXT NOT NULL,
    text TEXT NOT NULL,
    start INTEGER NOT NULL,
    confidence REAL NOT NULL,
    first_chunk INTEGER NOT NULL,
    last_chunk INTEGER NOT NULL
);
CREATE INDEX document_mentions_by_document ON document_mentions (document_id);

CREATE TABLE document_relations (
    document_id INTEGER NOT NULL REFERENCES documents (id) ON DELETE CASCADE,
    source TEXT NOT NULL,
    type TEXT NOT NULL,
    target TEXT NOT NULL,
    confidence REAL NOT NULL,
    sentence TEXT NOT NULL,
    start INTEGER NOT NULL,
    first_chunk INTEGER NOT NULL,
    last_chunk INTEGER NOT NULL
);
CREATE INDEX document_relations_by_document ON document_relations (document_id);

-- What each mirror holds, or may hold if the edition is NULL. A row outlives its document until the mirror is clean.
CREATE TABLE document_copies (
    mirror TEXT NOT NULL,
    key TEXT NOT NULL,
    edition INTEGER,
    -- The mirror's own ids, as JSON.
    ids TEXT,
    PRIMARY KEY (mirror, key)
);

-- What someone asked Kith to learn, until they have been told how it went.
CREATE TABLE document_requests (
    id ID,
    key TEXT NOT NULL UNIQUE,
    chat_id INTEGER NOT NULL REFERENCES chats (id),
    speaker_id INTEGER NOT NULL REFERENCES people (id),
    attempts INTEGER NOT NULL DEFAULT 0,
    due_at REAL NOT NULL,
    document_id INTEGER,
    payload TEXT NOT NULL
);
