-- When Kith stored a message, which for an import is long after it was said. What is derived from it fades from then.
-- It is NULL for a message that an earlier release stored, whose own time stands in.
ALTER TABLE messages ADD COLUMN learned_at REAL;
