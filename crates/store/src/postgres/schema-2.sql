-- Writes are functions, since a function keeps its plans even behind a connection pooler.

CREATE OR REPLACE FUNCTION ladders_append(id text, length bigint, mark text, added text, alarm bigint)
RETURNS boolean LANGUAGE plpgsql AS $$
BEGIN
    -- Wait for the disk and for any synchronous standby, whatever the database prefers.
    IF current_setting('synchronous_commit') NOT IN ('on', 'remote_apply') THEN
        PERFORM set_config('synchronous_commit', 'on', true);
    END IF;
    IF length > 0 THEN
        -- The lock keeps this entry from outliving an erasure of the ones before it.
        PERFORM FROM ladders_entries
            WHERE game = id AND number = length - 1 AND starts_with(entry, mark) FOR UPDATE;
        IF NOT FOUND THEN
            RETURN false;
        END IF;
    END IF;
    INSERT INTO ladders_entries VALUES (id, length, added) ON CONFLICT DO NOTHING;
    IF NOT FOUND THEN
        RETURN false;
    END IF;
    IF alarm IS NULL THEN
        DELETE FROM ladders_alarms WHERE game = id;
    ELSE
        INSERT INTO ladders_alarms VALUES (id, alarm) ON CONFLICT (game) DO UPDATE SET due = alarm;
    END IF;
    RETURN true;
END $$;

CREATE OR REPLACE FUNCTION ladders_erase(id text, length bigint, mark text)
RETURNS boolean LANGUAGE plpgsql AS $$
BEGIN
    -- Taking the next number wins the race against any other writer.
    IF NOT ladders_append(id, length, mark, '', NULL) THEN
        RETURN false;
    END IF;
    DELETE FROM ladders_entries WHERE game = id;
    RETURN true;
END $$
