-- Words' vectors become plain bytes, one for each dimension, as in SQLite, so that the server needs no pgvector.
DO $$ BEGIN
    IF EXISTS (SELECT 1 FROM pg_attribute
               WHERE attrelid = to_regclass('search_word_vectors') AND atttypid = to_regtype('halfvec')) THEN
        ALTER TABLE search_word_vectors RENAME COLUMN vector TO halves;
        ALTER TABLE search_word_vectors ADD COLUMN vector BYTEA;
        -- Even an update of no rows would load the extension's library, which may be gone.
        IF EXISTS (SELECT 1 FROM search_word_vectors) THEN
            UPDATE search_word_vectors SET vector = (
                SELECT string_agg(set_byte('\x00', 0, CAST(value AS integer) & 255), '' ORDER BY place)
                FROM unnest(CAST(halves AS real[])) WITH ORDINALITY AS dimensions (value, place)
            );
        END IF;
        ALTER TABLE search_word_vectors DROP COLUMN halves, ALTER COLUMN vector SET NOT NULL;
    END IF;
END $$
