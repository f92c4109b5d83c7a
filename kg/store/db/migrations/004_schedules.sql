CREATE TABLE schedules (
    id ID,
    -- What made it: a command's event, or an entry of the config. Making it again changes nothing.
    origin TEXT NOT NULL UNIQUE,
    created_at REAL NOT NULL DEFAULT (NOW),
    kind TEXT NOT NULL,
    chat_id INTEGER NOT NULL REFERENCES chats (id) ON DELETE CASCADE,
    thread TEXT,
    person_id INTEGER REFERENCES people (id),
    for_chat INTEGER NOT NULL,
    -- NULL for a single reminder.
    cron TEXT,
    zone TEXT NOT NULL,
    -- NULL once a single reminder has come due.
    next_at REAL,
    -- A reminder's words, or a digest's instruction.
    text TEXT NOT NULL,
    playbook TEXT,
    covers TEXT NOT NULL,
    -- How far the delivered digests have got.
    progress TEXT
);
CREATE INDEX schedules_by_time ON schedules (next_at);
CREATE INDEX schedules_by_chat ON schedules (chat_id);

CREATE TABLE schedule_runs (
    id ID,
    schedule_id INTEGER NOT NULL REFERENCES schedules (id) ON DELETE CASCADE,
    -- As the schedule's own clock shows it, so that an hour which occurs twice runs once.
    due_local TEXT NOT NULL,
    due_at REAL NOT NULL,
    state TEXT NOT NULL,
    attempts INTEGER NOT NULL DEFAULT 0,
    held_until REAL NOT NULL DEFAULT 0,
    writing_id INTEGER REFERENCES writings (id) ON DELETE SET NULL,
    -- The schedule's progress, should this be delivered.
    progress TEXT,
    cause TEXT,
    UNIQUE (schedule_id, due_local)
);
CREATE INDEX schedule_runs_by_state ON schedule_runs (state, due_at);
CREATE INDEX schedule_runs_by_writing ON schedule_runs (writing_id);
