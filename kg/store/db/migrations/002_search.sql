-- The search index. All of it is derived from messages, and kg/search/blocks.py gives the format of its blobs.

-- One row, which every write to the index updates first. Writers thus take turns, and word ids commit in order.
CREATE TABLE search_counter (words INTEGER NOT NULL);
INSERT INTO search_counter VALUES (0);

-- A word is kept for as long as a message uses it. Its id is never given to another.
CREATE TABLE search_words (id INTEGER PRIMARY KEY, word TEXT NOT NULL UNIQUE, uses INTEGER NOT NULL);

CREATE TABLE search_word_vectors (
    word_id INTEGER PRIMARY KEY REFERENCES search_words (id) ON DELETE CASCADE,
    model TEXT NOT NULL,
    vector VECTOR NOT NULL
);
CREATE INDEX search_word_vectors_by_model ON search_word_vectors (model, word_id);

-- A chat's messages take its slots in the order stored. The version rises with every change, and caches follow it.
CREATE TABLE search_chats (
    chat_id INTEGER PRIMARY KEY REFERENCES chats (id) ON DELETE CASCADE,
    version INTEGER NOT NULL,
    slots INTEGER NOT NULL,
    -- The small blocks at the chat's end that wait to be joined: the slot where they start, and how many they are.
    loose_start INTEGER NOT NULL,
    loose_blocks INTEGER NOT NULL
);

CREATE TABLE search_blocks (
    chat_id INTEGER NOT NULL REFERENCES search_chats (chat_id) ON DELETE CASCADE,
    stop INTEGER NOT NULL,
    start INTEGER NOT NULL,
    version INTEGER NOT NULL,
    -- The model that made the signs, and whether every message has its own.
    model TEXT NOT NULL,
    embedded INTEGER NOT NULL,
    entries BLOB NOT NULL,
    words BLOB NOT NULL,
    signs BLOB NOT NULL,
    PRIMARY KEY (chat_id, stop)
);
CREATE INDEX search_blocks_by_version ON search_blocks (chat_id, version, stop);
CREATE INDEX search_blocks_by_model ON search_blocks (model, embedded, chat_id, stop);

-- No cascade, so that a message cannot be deleted while the index still holds its words.
CREATE TABLE search_slots (
    message_id INTEGER PRIMARY KEY REFERENCES messages (id),
    chat_id INTEGER NOT NULL,
    slot INTEGER NOT NULL
);
