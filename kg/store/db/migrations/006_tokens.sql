-- What lets a program or a browser in. Only a hash of each secret is kept.
CREATE TABLE tokens (
    id ID,
    hash TEXT NOT NULL UNIQUE,
    -- 'bearer' for programs, 'link' for one sign-in, 'session' for a browser's cookie.
    kind TEXT NOT NULL,
    name TEXT NOT NULL,
    -- With neither a chat nor a person, it is the operator's.
    chat_id INTEGER REFERENCES chats (id) ON DELETE CASCADE,
    person_id INTEGER REFERENCES people (id) ON DELETE CASCADE,
    -- The token that a session was opened with, and that it ends with.
    opened_with INTEGER,
    created_at REAL NOT NULL,
    expires_at REAL
);
