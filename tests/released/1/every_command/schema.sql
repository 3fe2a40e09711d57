PRAGMA application_id = 1515147855;
PRAGMA user_version = 1;
CREATE TABLE entries (
    seq INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, kind TEXT NOT NULL, standing INTEGER NOT NULL,
    told INTEGER NOT NULL, body BLOB NOT NULL, forward BLOB NOT NULL, back BLOB NOT NULL
);
CREATE INDEX log ON entries (seq) WHERE told;
CREATE INDEX history ON entries (standing, seq) WHERE kind != 'table';
CREATE TABLE snapshot (one INTEGER PRIMARY KEY CHECK (one = 1), seq INTEGER NOT NULL, document BLOB NOT NULL);
CREATE TABLE links (name TEXT PRIMARY KEY, token TEXT NOT NULL);
CREATE TABLE pictures (id TEXT PRIMARY KEY, data BLOB NOT NULL);
