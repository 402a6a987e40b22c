BEGIN TRANSACTION;
CREATE TABLE days (
        game TEXT NOT NULL, number INTEGER NOT NULL, date TEXT NOT NULL, tables INTEGER NOT NULL,
        closed INTEGER NOT NULL, PRIMARY KEY (game, number)
    );
INSERT INTO "days" VALUES('holdem',1,'2026-12-25',1,1);
INSERT INTO "days" VALUES('holdem',2,'2026-12-25',0,0);
CREATE TABLE faults (
        day INTEGER NOT NULL, player INTEGER NOT NULL REFERENCES players, message TEXT NOT NULL,
        times INTEGER NOT NULL, time TEXT NOT NULL, PRIMARY KEY (player, day, message)
    );
CREATE TABLE meetings (
        player INTEGER NOT NULL, rival INTEGER NOT NULL, times INTEGER NOT NULL, PRIMARY KEY (player, rival)
    );
INSERT INTO "meetings" VALUES(1,2,1);
INSERT INTO "meetings" VALUES(2,1,1);
CREATE TABLE players (
        id INTEGER PRIMARY KEY, game TEXT NOT NULL, name TEXT NOT NULL COLLATE NOCASE, spec TEXT NOT NULL,
        active INTEGER NOT NULL, turns INTEGER NOT NULL, UNIQUE (game, name)
    );
INSERT INTO "players" VALUES(1,'holdem','caller','caller',1,1);
INSERT INTO "players" VALUES(2,'holdem','raiser','raiser',1,1);
CREATE TABLE scores (
        day INTEGER NOT NULL, player INTEGER NOT NULL REFERENCES players, winnings REAL NOT NULL,
        hands INTEGER NOT NULL, faults INTEGER NOT NULL, PRIMARY KEY (player, day)
    );
INSERT INTO "scores" VALUES(1,1,280.0,4,0);
INSERT INTO "scores" VALUES(1,2,-280.0,4,0);
COMMIT;
PRAGMA user_version = 1;
