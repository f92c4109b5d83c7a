-- The record. A reading is one call to the model, or one thing that a person entered by hand.
CREATE TABLE readings (id ID, by_hand INTEGER NOT NULL);

-- No cascade, so that a message cannot be deleted while an entry may still hold its words.
CREATE TABLE reading_messages (
    message_id INTEGER NOT NULL REFERENCES messages (id),
    reading_id INTEGER NOT NULL REFERENCES readings (id) ON DELETE CASCADE,
    -- Shown only because another message replies to it.
    context INTEGER NOT NULL,
    PRIMARY KEY (message_id, reading_id)
);
CREATE INDEX reading_messages_by_reading ON reading_messages (reading_id);

CREATE TABLE entries (
    id ID,
    reading_id INTEGER NOT NULL REFERENCES readings (id) ON DELETE CASCADE,
    -- For the audience clause, these stand for all that was read: its one speaker or else 0, and its earliest time.
    chat_id INTEGER NOT NULL,
    speaker_id INTEGER NOT NULL,
    time REAL NOT NULL,
    -- The last of the messages that it rests on.
    said REAL NOT NULL,
    message_id INTEGER NOT NULL,
    kind TEXT NOT NULL,
    text TEXT NOT NULL,
    subject TEXT NOT NULL,
    -- JSON: pairs of a name and, if Kith knows whose it is, a person's id.
    people TEXT NOT NULL,
    day TEXT,
    -- The highest entry id that there was when it was linked. NULL while it waits for that.
    linked_through INTEGER,
    link_failures INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX entries_by_reading ON entries (reading_id);
CREATE INDEX entries_by_time ON entries (chat_id, said);
CREATE INDEX entries_by_kind ON entries (chat_id, kind, said);
CREATE INDEX entries_unlinked ON entries (chat_id, said, message_id) WHERE linked_through IS NULL;

CREATE TABLE entry_messages (
    entry_id INTEGER NOT NULL REFERENCES entries (id) ON DELETE CASCADE,
    message_id INTEGER NOT NULL,
    PRIMARY KEY (entry_id, message_id)
);
CREATE INDEX entry_messages_by_message ON entry_messages (message_id);

CREATE TABLE entry_people (
    entry_id INTEGER NOT NULL REFERENCES entries (id) ON DELETE CASCADE,
    person_id INTEGER NOT NULL,
    PRIMARY KEY (entry_id, person_id)
);
CREATE INDEX entry_people_by_person ON entry_people (person_id);

-- The search index. A term is the hash of a stem, since no key may hold people's words.
CREATE TABLE entry_terms (
    entry_id INTEGER NOT NULL REFERENCES entries (id) ON DELETE CASCADE,
    term INTEGER NOT NULL,
    weight INTEGER NOT NULL,
    chat_id INTEGER NOT NULL,
    speaker_id INTEGER NOT NULL,
    time REAL NOT NULL,
    PRIMARY KEY (entry_id, term)
);
CREATE INDEX entry_terms_by_term ON entry_terms (term, time, chat_id, speaker_id, weight, entry_id);

CREATE TABLE entry_links (
    later_id INTEGER NOT NULL REFERENCES entries (id) ON DELETE CASCADE,
    earlier_id INTEGER NOT NULL REFERENCES entries (id) ON DELETE CASCADE,
    relation TEXT NOT NULL,
    PRIMARY KEY (later_id, earlier_id)
);
CREATE INDEX entry_links_by_earlier ON entry_links (earlier_id);

-- What an amendment is about. It outlasts its entry, and finds the one that is next written from the same message.
CREATE TABLE anchors (
    id ID,
    entry_id INTEGER REFERENCES entries (id) ON DELETE SET NULL,
    message_id INTEGER NOT NULL REFERENCES messages (id) ON DELETE CASCADE,
    kind TEXT NOT NULL,
    -- Its place among the entries of that kind which rest on that message.
    position INTEGER NOT NULL
);
CREATE INDEX anchors_by_entry ON anchors (entry_id);
CREATE INDEX anchors_by_message ON anchors (message_id);

-- What people changed, and what forgotten entries had closed. Each is heard only where it happened.
CREATE TABLE amendments (
    id ID,
    anchor_id INTEGER NOT NULL REFERENCES anchors (id) ON DELETE CASCADE,
    other_anchor_id INTEGER REFERENCES anchors (id) ON DELETE SET NULL,
    action TEXT NOT NULL,
    chat_id INTEGER NOT NULL,
    speaker_id INTEGER NOT NULL,
    time REAL NOT NULL,
    by_hand INTEGER NOT NULL
);
CREATE INDEX amendments_by_anchor ON amendments (anchor_id);
CREATE INDEX amendments_by_other ON amendments (other_anchor_id) WHERE other_anchor_id IS NOT NULL;

-- The record has read nothing yet, whatever the model's pass for facts had.
DELETE FROM unread_messages;
DELETE FROM meta WHERE key = 'last message for the model';
