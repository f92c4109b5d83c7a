-- What was made from a message, besides Kith's writings: forwards, notes, reminders and learned documents.
-- Each row names one copy, and one original by its ids, since a command or a forward's source may never be stored.
CREATE TABLE copies (
    original TEXT NOT NULL,
    message_id INTEGER REFERENCES messages (id) ON DELETE CASCADE,
    schedule_id INTEGER REFERENCES schedules (id) ON DELETE CASCADE,
    document_id INTEGER REFERENCES documents (id) ON DELETE CASCADE,
    request_id INTEGER REFERENCES document_requests (id) ON DELETE CASCADE
);
CREATE INDEX copies_by_original ON copies (original);
CREATE INDEX copies_by_message ON copies (message_id) WHERE message_id IS NOT NULL;
CREATE INDEX copies_by_schedule ON copies (schedule_id) WHERE schedule_id IS NOT NULL;
CREATE INDEX copies_by_document ON copies (document_id) WHERE document_id IS NOT NULL;
CREATE INDEX copies_by_request ON copies (request_id) WHERE request_id IS NOT NULL;

-- A reminder's origin is its chat and the message that set it.
INSERT INTO copies (original, schedule_id) SELECT 'post ' || origin, id FROM schedules WHERE kind = 'reminder';

-- A closing named its statement by words, which could outlive an edit. Those that did go, and the rest keep a digest.
DELETE FROM marks WHERE kind IN ('done', 'superseded')
    AND NOT EXISTS (SELECT 1 FROM statements s WHERE s.message_id = marks.message_id AND s.slot = marks.about);
UPDATE marks SET about = md5(about) WHERE kind IN ('done', 'superseded');
INSERT INTO meta SELECT 'scrub owed', 'format' WHERE EXISTS (SELECT 1 FROM messages) ON CONFLICT (key) DO NOTHING;

-- What someone is called in one chat, where that is not their account's name.
ALTER TABLE members ADD COLUMN nickname TEXT;

CREATE INDEX writings_outputs ON writings (time) WHERE kind = 'output';
