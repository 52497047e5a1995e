-- Which version of the notation a macro was typed in. Those so far go on being read as they were.
ALTER TABLE macros ADD COLUMN reading INTEGER NOT NULL DEFAULT 1;
