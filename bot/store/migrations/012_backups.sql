-- Tells this database's backups from those of another, such as one that was lost before it.
CREATE TABLE identity (
    id TEXT NOT NULL
);
-- One that has a history goes by when that began, so that its copies in an older format get the same.
INSERT INTO identity SELECT printf('%08x', coalesce(min(at), random() & 0xffffffff)) FROM entries WHERE at > 0;

-- Who has been erased, as fingerprints, so that a restored backup can be made to forget them again.
CREATE TABLE fingerprints (
    id INTEGER PRIMARY KEY, -- random, so that the same in two files means the same erasure
    at INTEGER NOT NULL,
    whom TEXT NOT NULL,
    nickname TEXT NOT NULL
);
CREATE INDEX fingerprints_by_time ON fingerprints (at);
