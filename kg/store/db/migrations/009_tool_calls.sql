-- Calls to outside tools. The row holds nobody's words: the arguments and the result are writings.
CREATE TABLE tool_calls (
    id ID,
    chat_id INTEGER NOT NULL REFERENCES chats (id) ON DELETE CASCADE,
    person_id INTEGER REFERENCES people (id),
    question_id INTEGER REFERENCES messages (id) ON DELETE SET NULL,
    time REAL NOT NULL,
    server TEXT NOT NULL,
    tool TEXT NOT NULL,
    confirmed INTEGER NOT NULL,
    state TEXT NOT NULL,
    arguments_id INTEGER REFERENCES writings (id) ON DELETE SET NULL,
    result_id INTEGER REFERENCES writings (id) ON DELETE SET NULL
);
CREATE INDEX tool_calls_by_chat ON tool_calls (chat_id, state);
CREATE INDEX tool_calls_by_question ON tool_calls (question_id);
CREATE INDEX tool_calls_by_arguments ON tool_calls (arguments_id);
CREATE INDEX tool_calls_by_result ON tool_calls (result_id);
