-- The files that came with a message: what it takes to download each again, and never its content.
CREATE TABLE message_files (
    message_id INTEGER NOT NULL REFERENCES messages (id) ON DELETE CASCADE,
    number INTEGER NOT NULL,
    name TEXT NOT NULL,
    media_type TEXT NOT NULL,
    ref TEXT NOT NULL,
    size INTEGER,
    voice INTEGER NOT NULL,
    -- What the messages of one album share, where each of its files is a message of its own.
    album TEXT,
    -- Where shared files are remembered: 'waiting', 'read' or 'failed'.
    state TEXT,
    attempts INTEGER NOT NULL DEFAULT 0,
    document_id INTEGER REFERENCES documents (id) ON DELETE SET NULL,
    PRIMARY KEY (message_id, number)
);
CREATE INDEX message_files_by_album ON message_files (album) WHERE album IS NOT NULL;
CREATE INDEX message_files_by_state ON message_files (state, message_id) WHERE state IS NOT NULL;
CREATE INDEX message_files_by_document ON message_files (document_id) WHERE document_id IS NOT NULL;
