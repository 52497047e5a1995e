-- Tells this database's backups from those of another, such as one that was lost before it.
CREATE TABLE identity (
    id TEXT NOT NULL
);
INSERT INTO identity VALUES (lower(hex(randomblob(4))));

-- Who has been erased, as fingerprints, so that a restored backup can be made to forget them again.
CREATE TABLE fingerprints (
    id INTEGER PRIMARY KEY, -- random, so that the same in two files means the same erasure
    at INTEGER NOT NULL,
    whom BLOB NOT NULL,
    nickname BLOB NOT NULL
);
