#pragma once

#include <array>

namespace switchyard {

/// An `origin` is a JSON object: who made an override, why and when, and its revision, expiry and playbook.
inline constexpr std::array overrideMigrations{R"sql(
    CREATE TABLE changes (
        revision INTEGER PRIMARY KEY AUTOINCREMENT,
        id TEXT NOT NULL UNIQUE,
        digest TEXT NOT NULL,
        time INTEGER NOT NULL,
        author TEXT NOT NULL,
        reason TEXT NOT NULL);
    CREATE TABLE overrides (
        kind TEXT NOT NULL,
        target TEXT NOT NULL,
        value TEXT NOT NULL,
        expires_at INTEGER,
        revision INTEGER NOT NULL REFERENCES changes,
        PRIMARY KEY (kind, target));
    CREATE TABLE audit (
        revision INTEGER NOT NULL REFERENCES changes,
        kind TEXT NOT NULL,
        target TEXT NOT NULL,
        value_before TEXT,
        value_after TEXT,
        expires_at INTEGER);
)sql",
                                               R"sql(
    CREATE TABLE actions (
        revision INTEGER NOT NULL REFERENCES changes,
        kind TEXT NOT NULL,
        target TEXT NOT NULL,
        message TEXT NOT NULL);
)sql",
                                               R"sql(
    ALTER TABLE changes ADD playbook TEXT NOT NULL DEFAULT '';
    ALTER TABLE changes ADD undoes TEXT NOT NULL DEFAULT '';
    ALTER TABLE overrides ADD origin TEXT;
    ALTER TABLE audit ADD origin_before TEXT;
    ALTER TABLE audit ADD origin_after TEXT;
    CREATE INDEX audit_by_revision ON audit (revision);
    CREATE INDEX actions_by_revision ON actions (revision);
    UPDATE audit SET origin_after = json_object('author', author, 'reason', reason, 'change_id', id,
            'revision', CAST(changes.revision AS TEXT), 'created_at', time, 'expires_at', expires_at)
        FROM changes WHERE changes.revision = audit.revision AND value_after IS NOT NULL;
    UPDATE audit SET origin_before = earlier.origin
        FROM (SELECT rowid AS position, lag(origin_after) OVER (PARTITION BY kind, target ORDER BY revision) AS origin
              FROM audit) AS earlier
        WHERE earlier.position = audit.rowid;
    UPDATE overrides SET origin = origin_after FROM audit
        WHERE (audit.revision, audit.kind, audit.target) = (overrides.revision, overrides.kind, overrides.target);
    ALTER TABLE overrides DROP expires_at;
    ALTER TABLE audit DROP expires_at;
)sql"};

}  // namespace switchyard
