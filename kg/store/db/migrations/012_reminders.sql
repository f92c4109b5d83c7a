-- Who is reminded, if that is neither the person who set the reminder nor the whole chat.
ALTER TABLE schedules ADD COLUMN recipient_id INTEGER REFERENCES people (id);
