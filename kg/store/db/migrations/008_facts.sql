-- The graph view reads the newest rows of each chat, and the documents that name an entity.
CREATE INDEX statements_by_time ON statements (chat_id, time);
CREATE INDEX document_entities_by_key ON document_entities (key, document_id);

-- The messages that the model's pass has yet to read. It adds new ones itself, so this stays empty while it is off.
CREATE TABLE unread_messages (
    message_id INTEGER PRIMARY KEY REFERENCES messages (id) ON DELETE CASCADE,
    chat_id INTEGER NOT NULL,
    time REAL NOT NULL,
    failures INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX unread_messages_by_time ON unread_messages (chat_id, time);

-- An edit takes a message's facts with it.
CREATE TRIGGER on_edit_read_again AFTER UPDATE OF text ON messages FOR EACH ROW WHEN (NEW.kind IN ('said', 'note'))
DO INSERT INTO unread_messages (message_id, chat_id, time)
   SELECT NEW.id, NEW.chat_id, NEW.time FROM meta
   WHERE key = 'last message for the model' AND NOT EXISTS (SELECT 1 FROM unread_messages WHERE message_id = NEW.id);
