-- The language that is written in a chat or by a person, and the codes of the latest messages, parted by spaces.
ALTER TABLE chats ADD COLUMN language TEXT;
ALTER TABLE chats ADD COLUMN recent_languages TEXT NOT NULL DEFAULT '';
ALTER TABLE people ADD COLUMN language TEXT;
ALTER TABLE people ADD COLUMN recent_languages TEXT NOT NULL DEFAULT '';
