-- A store of format version 2, which every later release must open. Never edit it.
PRAGMA application_id = 1398233427;
PRAGMA user_version = 2;
PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE changes (
        revision INTEGER PRIMARY KEY AUTOINCREMENT,
        id TEXT NOT NULL UNIQUE,
        digest TEXT NOT NULL,
        time INTEGER NOT NULL,
        author TEXT NOT NULL,
        reason TEXT NOT NULL);
INSERT INTO changes VALUES(1,'86d3f8015d29918934e3dc492d9b0c56','7eb2dfc76f69db3546eff96c50386bb1f584fdacdcc909aa7986774d60b50d8c',1798884216122,'operator','try the release');
INSERT INTO changes VALUES(2,'37456f2eda23101cca9812090c4c461f','18845c52aca3d99d7db6bd4a2a8a8e625c174e3070c3f81918734eda312d7d3e',1798884216130,'operator','flash sale');
INSERT INTO changes VALUES(3,'34201c0af27ca2772e8cfae0e1045c50','5c00dc98db488fc60a3ddb32f0d0510d0d641b96b1d687acfdf52429437b6cb0',1798884216136,'operator','maintenance');
INSERT INTO changes VALUES(4,'3a0fa2e75827bc7ffd824ef932ab7926','65a99b158b5b425efd91524133db767f418f6175a6312cfd95416a77679462a5',1798884216143,'operator','');
INSERT INTO changes VALUES(5,'5d1c7a90e4b2f6381a0c9e7d4b3f2a16','9c1185a5c5e9fc54612808977ee8f548b2258d31f4e0d3a7b6c5d4e3f2a1b0c9',1798884216150,'operator','a test order');
CREATE TABLE overrides (
        kind TEXT NOT NULL,
        target TEXT NOT NULL,
        value TEXT NOT NULL,
        expires_at INTEGER,
        revision INTEGER NOT NULL REFERENCES changes,
        PRIMARY KEY (kind, target));
INSERT INTO overrides VALUES('route','payments/everyone','{"weights":{"grey":20,"production":80}}',NULL,1);
INSERT INTO overrides VALUES('degrade','product/reviews','{}',1798886016130,2);
CREATE TABLE audit (
        revision INTEGER NOT NULL REFERENCES changes,
        kind TEXT NOT NULL,
        target TEXT NOT NULL,
        value_before TEXT,
        value_after TEXT,
        expires_at INTEGER);
INSERT INTO audit VALUES(1,'route','payments/everyone',NULL,'{"weights":{"grey":20,"production":80}}',NULL);
INSERT INTO audit VALUES(2,'degrade','product/reviews',NULL,'{}',1798886016130);
INSERT INTO audit VALUES(3,'breaker','inventory',NULL,'{"state":"open"}',NULL);
INSERT INTO audit VALUES(4,'breaker','inventory','{"state":"open"}',NULL,NULL);
CREATE TABLE actions (
        revision INTEGER NOT NULL REFERENCES changes,
        kind TEXT NOT NULL,
        target TEXT NOT NULL,
        message TEXT NOT NULL);
INSERT INTO actions VALUES(5,'discard','warehouse','9710cb60d28ea4d588ba15b4-2');
DELETE FROM sqlite_sequence;
INSERT INTO sqlite_sequence VALUES('changes',5);
COMMIT;
