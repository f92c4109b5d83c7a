-- What was taken back, without anybody's words, so that a restore can take it back again. Triggers write it, so no way
-- of deleting can leave it out. Chats and people go by `platform:id`, since an older backup may not know them yet.
CREATE TABLE retractions (
    id ID,
    time REAL NOT NULL DEFAULT (NOW),
    -- With the time, this names the row in any copy of the database.
    nonce REAL NOT NULL DEFAULT (random()),
    kind TEXT NOT NULL,
    place TEXT,
    direct INTEGER,
    account TEXT,
    item TEXT,
    item_time REAL
);
-- Nothing that is older than the database can be about it.
INSERT INTO retractions (kind) VALUES ('begun');

CREATE TRIGGER on_tombstone AFTER INSERT ON tombstones FOR EACH ROW
DO INSERT INTO retractions (kind, place, direct, account, item, item_time)
   SELECT 'tombstone', platform || ':' || outside_id, direct,
          (SELECT platform || ':' || outside_id FROM people WHERE id = NEW.speaker_id), NEW.outside_id, NEW.time
   FROM chats WHERE id = NEW.chat_id;

CREATE TRIGGER on_message_purged AFTER DELETE ON messages FOR EACH ROW
DO INSERT INTO retractions (kind, place, item)
   SELECT 'purged', platform || ':' || outside_id, OLD.outside_id FROM chats
   WHERE id = OLD.chat_id
     AND NOT EXISTS (SELECT 1 FROM tombstones t WHERE t.chat_id = OLD.chat_id AND t.outside_id = OLD.outside_id);

-- Adding to a message takes nothing back.
CREATE TRIGGER on_message_edited AFTER UPDATE OF text ON messages FOR EACH ROW
WHEN (replace(NEW.text, OLD.text, '') = NEW.text AND OLD.text <> '')
DO INSERT INTO retractions (kind, place, item)
   SELECT 'edited', platform || ':' || outside_id, NEW.outside_id FROM chats WHERE id = NEW.chat_id;

-- Two histories that part at a restore can give one id to two rows, which their times tell apart.
CREATE TRIGGER on_writing_deleted AFTER DELETE ON writings FOR EACH ROW
DO INSERT INTO retractions (kind, item, item_time) VALUES ('writing', '' || OLD.id, OLD.time);

CREATE TRIGGER on_document_deleted AFTER DELETE ON documents FOR EACH ROW
DO INSERT INTO retractions (kind, item, item_time) VALUES ('document', '' || OLD.id, OLD.time);

CREATE TRIGGER on_opting AFTER UPDATE OF opted_out ON people FOR EACH ROW WHEN (NEW.opted_out <> OLD.opted_out)
DO INSERT INTO retractions (kind, account)
   VALUES (CASE NEW.opted_out WHEN 1 THEN 'opted out' ELSE 'opted in' END, NEW.platform || ':' || NEW.outside_id);

CREATE TRIGGER on_person_forgotten AFTER UPDATE OF forgotten_until ON people FOR EACH ROW
DO INSERT INTO retractions (kind, account, item_time)
   VALUES ('forgotten', NEW.platform || ':' || NEW.outside_id, NEW.forgotten_until);

CREATE TRIGGER on_unlinked AFTER UPDATE OF circle ON people FOR EACH ROW
WHEN (NEW.circle IS NULL AND OLD.circle IS NOT NULL)
DO INSERT INTO retractions (kind, account) VALUES ('unlinked', NEW.platform || ':' || NEW.outside_id);

CREATE TRIGGER on_left AFTER UPDATE OF left_at ON members FOR EACH ROW
DO INSERT INTO retractions (kind, place, account, item_time)
   SELECT 'left', c.platform || ':' || c.outside_id, p.platform || ':' || p.outside_id, NEW.left_at
   FROM chats c, people p WHERE c.id = NEW.chat_id AND p.id = NEW.person_id;

CREATE TRIGGER on_unshared AFTER DELETE ON shares FOR EACH ROW
DO INSERT INTO retractions (kind, place, item)
   SELECT 'unshared', c.platform || ':' || c.outside_id, w.platform || ':' || w.outside_id
   FROM chats c, chats w WHERE c.id = OLD.chat_id AND w.id = OLD.with_chat_id;

CREATE TRIGGER on_chat_moved AFTER UPDATE OF outside_id ON chats FOR EACH ROW
DO INSERT INTO retractions (kind, place, item) VALUES ('moved', OLD.platform || ':' || OLD.outside_id, NEW.outside_id);

CREATE TRIGGER on_kith_removed AFTER UPDATE OF removed_at ON chats FOR EACH ROW
WHEN (COALESCE(NEW.removed_at, 0) <> COALESCE(OLD.removed_at, 0))
DO INSERT INTO retractions (kind, place, item_time)
   VALUES ('removed', OLD.platform || ':' || OLD.outside_id, NEW.removed_at);

CREATE TRIGGER on_chat_emptied AFTER UPDATE OF name ON chats FOR EACH ROW WHEN (NEW.name = '' AND OLD.name <> '')
DO INSERT INTO retractions (kind, place) VALUES ('emptied', NEW.platform || ':' || NEW.outside_id);

-- Rules are followed both ways, or a restore could leave Kith without an owner.
CREATE TRIGGER on_rule_added AFTER INSERT ON rules FOR EACH ROW
DO INSERT INTO retractions (kind, place, account, item)
   VALUES ('rule added', NEW.scope, NEW.platform || ':' || NEW.outside_id, NEW.kind);

CREATE TRIGGER on_rule_removed AFTER DELETE ON rules FOR EACH ROW
DO INSERT INTO retractions (kind, place, account, item)
   VALUES ('rule removed', OLD.scope, OLD.platform || ':' || OLD.outside_id, OLD.kind);

-- The code that makes its sender an owner works once.
CREATE TRIGGER on_code_used AFTER DELETE ON meta FOR EACH ROW WHEN (OLD.key = 'owner code')
DO INSERT INTO retractions (kind, item) VALUES ('code used', OLD.key);

CREATE TRIGGER on_token_revoked AFTER DELETE ON tokens FOR EACH ROW WHEN (OLD.kind = 'bearer')
DO INSERT INTO retractions (kind, item, item_time) VALUES ('token', '' || OLD.id, OLD.created_at);

CREATE TRIGGER on_schedule_removed AFTER DELETE ON schedules FOR EACH ROW
DO INSERT INTO retractions (kind, item) VALUES ('schedule', OLD.origin);

CREATE TRIGGER on_schedule_cleared AFTER UPDATE OF text ON schedules FOR EACH ROW
WHEN (NEW.text = '' AND OLD.text <> '')
DO INSERT INTO retractions (kind, item) VALUES ('schedule text', OLD.origin);
