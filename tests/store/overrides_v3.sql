-- A store of format version 3, which every later release must open. Never edit it.
PRAGMA application_id = 1398233427;
PRAGMA user_version = 3;
PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE changes (
        revision INTEGER PRIMARY KEY AUTOINCREMENT,
        id TEXT NOT NULL UNIQUE,
        digest TEXT NOT NULL,
        time INTEGER NOT NULL,
        author TEXT NOT NULL,
        reason TEXT NOT NULL, playbook TEXT NOT NULL DEFAULT '', undoes TEXT NOT NULL DEFAULT '');
INSERT INTO changes VALUES(1,'sale','3d6498da12777d8452b304d681215d1fea0ff060a9fd1a4e3df27f82f008f06d',1798905419834,'operator','playbook flash-sale','flash-sale','');
INSERT INTO changes VALUES(2,'slower','0adcca802dfdfd86e6b038c1b27eb6802db566c67868fd657f05ee2e35e08bf0',1798905419868,'operator','订单 "slow"','','');
INSERT INTO changes VALUES(3,'back','18f8643b1aec4f421fa96570d0a99c496182cb475d931227c869413c37f2357c',1798905419901,'operator','undone','','slower');
INSERT INTO changes VALUES(4,'reset','5b706a78d19a085eb6c748d73113acda2d701ad79958f9c50e97208c2b74a4bb',1798905419934,'operator','mended','','');
CREATE TABLE overrides (
        kind TEXT NOT NULL,
        target TEXT NOT NULL,
        value TEXT NOT NULL,
        revision INTEGER NOT NULL REFERENCES changes, origin TEXT,
        PRIMARY KEY (kind, target));
INSERT INTO overrides VALUES('tier','optional','{}',1,'{"author":"operator","reason":"playbook flash-sale","change_id":"sale","revision":"1-3d6498","created_at":1798905419834,"playbook":"flash-sale","expires_at":1798912619834}');
INSERT INTO overrides VALUES('policy','inventory','{"policy":{"timeout":"200ms","retry":"off"}}',1,'{"author":"operator","reason":"playbook flash-sale","change_id":"sale","revision":"1-3d6498","created_at":1798905419834,"playbook":"flash-sale","expires_at":1798912619834}');
INSERT INTO overrides VALUES('route','payments/everyone','{"weights":{"production":100}}',1,'{"author":"operator","reason":"playbook flash-sale","change_id":"sale","revision":"1-3d6498","created_at":1798905419834,"playbook":"flash-sale","expires_at":1798912619834}');
INSERT INTO overrides VALUES('policy','payments','{"policy":{"limit":{"rate":"100/s","burst":20}}}',3,'{"author":"operator","reason":"playbook flash-sale","change_id":"sale","revision":"3-18f864","created_at":1798905419834,"playbook":"flash-sale","expires_at":1798912619834}');
CREATE TABLE audit (
        revision INTEGER NOT NULL REFERENCES changes,
        kind TEXT NOT NULL,
        target TEXT NOT NULL,
        value_before TEXT,
        value_after TEXT,
        origin_before TEXT, origin_after TEXT);
INSERT INTO audit VALUES(1,'tier','optional',NULL,'{}',NULL,'{"author":"operator","reason":"playbook flash-sale","change_id":"sale","revision":"1-3d6498","created_at":1798905419834,"playbook":"flash-sale","expires_at":1798912619834}');
INSERT INTO audit VALUES(1,'policy','payments',NULL,'{"policy":{"limit":{"rate":"100/s","burst":20}}}',NULL,'{"author":"operator","reason":"playbook flash-sale","change_id":"sale","revision":"1-3d6498","created_at":1798905419834,"playbook":"flash-sale","expires_at":1798912619834}');
INSERT INTO audit VALUES(1,'policy','inventory',NULL,'{"policy":{"timeout":"200ms","retry":"off"}}',NULL,'{"author":"operator","reason":"playbook flash-sale","change_id":"sale","revision":"1-3d6498","created_at":1798905419834,"playbook":"flash-sale","expires_at":1798912619834}');
INSERT INTO audit VALUES(1,'route','payments/everyone',NULL,'{"weights":{"production":100}}',NULL,'{"author":"operator","reason":"playbook flash-sale","change_id":"sale","revision":"1-3d6498","created_at":1798905419834,"playbook":"flash-sale","expires_at":1798912619834}');
INSERT INTO audit VALUES(2,'policy','payments','{"policy":{"limit":{"rate":"100/s","burst":20}}}','{"policy":{"limit":{"rate":"50/s","burst":20}}}','{"author":"operator","reason":"playbook flash-sale","change_id":"sale","revision":"1-3d6498","created_at":1798905419834,"playbook":"flash-sale","expires_at":1798912619834}','{"author":"operator","reason":"订单 \"slow\"","change_id":"slower","revision":"2-0adcca","created_at":1798905419868,"playbook":""}');
INSERT INTO audit VALUES(3,'policy','payments','{"policy":{"limit":{"rate":"50/s","burst":20}}}','{"policy":{"limit":{"rate":"100/s","burst":20}}}','{"author":"operator","reason":"订单 \"slow\"","change_id":"slower","revision":"2-0adcca","created_at":1798905419868,"playbook":""}','{"author":"operator","reason":"playbook flash-sale","change_id":"sale","revision":"3-18f864","created_at":1798905419834,"playbook":"flash-sale","expires_at":1798912619834}');
CREATE TABLE actions (
        revision INTEGER NOT NULL REFERENCES changes,
        kind TEXT NOT NULL,
        target TEXT NOT NULL,
        message TEXT NOT NULL);
INSERT INTO actions VALUES(4,'reset_breaker','inventory','');
DELETE FROM sqlite_sequence;
INSERT INTO sqlite_sequence VALUES('changes',4);
CREATE INDEX audit_by_revision ON audit (revision);
CREATE INDEX actions_by_revision ON actions (revision);
COMMIT;
