-- Which of its message's statements with that slot it is. "Ana lives in Oslo and Ben in Bergen" has two with one slot.
ALTER TABLE statements ADD COLUMN ordinal INTEGER NOT NULL DEFAULT 0;
UPDATE statements SET ordinal = (
    SELECT COUNT(*) FROM statements e WHERE e.message_id = statements.message_id AND e.slot = statements.slot AND e.id < statements.id
) WHERE message_id IN (SELECT message_id FROM statements GROUP BY message_id, slot HAVING COUNT(*) > 1);

-- A mark on a slot was on all of those, and stays so.
INSERT INTO marks SELECT k.message_id, k.chat_id, k.speaker_id, k.time, k.kind, md5(s.slot || ' ' || s.ordinal), k.value
FROM statements s JOIN marks k ON k.message_id = s.message_id AND k.about = md5(s.slot) WHERE s.ordinal > 0;

-- For a correction: whose word it takes the place of, and the slot that it gets once the one that it borrowed is forgotten.
ALTER TABLE statements ADD COLUMN stands_for INTEGER;
ALTER TABLE statements ADD COLUMN own_slot TEXT;
CREATE INDEX statements_borrowing ON statements (subject_key, slot) WHERE own_slot IS NOT NULL;
CREATE INDEX statements_in_order ON statements (time, id);

-- A correction named its fact by an id that a rebuild changes. It closed the fact a millisecond before its own time.
INSERT INTO marks SELECT k.message_id, k.chat_id, k.speaker_id, k.time, 'corrected', k.about, MIN(n.id)
FROM marks k JOIN messages n ON n.chat_id = k.chat_id AND n.time BETWEEN k.time AND k.time + 0.002
WHERE k.kind = 'superseded' AND n.kind = 'note' AND n.speaker_id = k.speaker_id AND SUBSTR(n.outside_id, 1, 11) = 'correction/'
GROUP BY k.message_id, k.chat_id, k.speaker_id, k.time, k.about;
DELETE FROM marks WHERE kind = 'superseded' AND EXISTS (
    SELECT 1 FROM marks c WHERE c.message_id = marks.message_id AND c.kind = 'corrected' AND c.chat_id = marks.chat_id
    AND c.speaker_id = marks.speaker_id AND c.about = marks.about
);
CREATE INDEX marks_by_correction ON marks (value) WHERE kind = 'corrected';
