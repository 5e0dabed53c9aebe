#include <switchyard/fleet/history/historian.h>

#include <switchyard/fleet/words.h>

#include <QDateTime>
#include <QDir>

namespace switchyard::fleet {
namespace {

/// The histories of environments that are no longer opened hold nothing that would still be kept.
void removeExpiredHistories(const QDir& folder) {
    const QDateTime expired = QDateTime::currentDateTime().addSecs(-2 * Recorder::keptSeconds);
    for (const QFileInfo& file : folder.entryInfoList({"*.history"}, QDir::Files)) {
        QLockFile lock{file.filePath() + ".lock"};
        lock.setStaleLockTime(0);
        if (file.lastModified() < expired && lock.tryLock()) {
            for (const char* suffix : {"", "-wal", "-shm", ".damaged"}) {
                QFile::remove(file.filePath() + suffix);
            }
        }
    }
}

}  // namespace

Historian::Historian(const QString& file, OnProblem onProblem)
    : path_{file}, onProblem_{std::move(onProblem)}, lock_{file + ".lock"} {
    lock_.setStaleLockTime(0);
    thread_.run([this] {
        const QDir folder = QFileInfo{path_}.dir();
        folder.mkpath(".");
        removeExpiredHistories(folder);
        try {
            file_.emplace(path_.toStdString());
        } catch (const DamagedDatabase& error) {
            startAfresh(error.what());
        } catch (const std::exception& error) {
            whyClosed_ = error.what();
            onProblem_(Words::tr("History is not kept: %1.").arg(whyClosed_));
        }
    });
}

Historian::Historian(QString incidentFile) : path_{std::move(incidentFile)}, lock_{{}} {
    thread_.run([this] {
        // Opening may migrate it, and a colleague's file must stay as it is.
        const QString copy = scratch_.emplace().filePath("incident");
        QFile original{path_};
        if (!QFileInfo{path_}.isFile() || !original.copy(copy)) {
            whyClosed_ =
                original.error() == QFile::NoError ? Words::tr("there is no such file") : original.errorString();
            return;
        }
        QFile::setPermissions(copy, QFile::ReadOwner | QFile::WriteOwner);
        try {
            file_.emplace(copy.toStdString());
        } catch (const ForeignDatabase&) {
            whyClosed_ = Words::tr("it is not a saved incident");
        } catch (const DamagedDatabase&) {
            whyClosed_ = Words::tr("it is damaged, or not a saved incident");
        } catch (const std::exception& error) {
            whyClosed_ = QString{error.what()}.replace(copy, Words::tr("it"));
        }
    });
}

void Historian::startAfresh(const QString& cause) try {
    recorder_.reset();
    file_.reset();
    const QString aside = path_ + ".damaged";
    std::filesystem::rename(path_.toStdString(), aside.toStdString());
    QFile::remove(path_ + "-wal");
    file_.emplace(path_.toStdString());
    onProblem_(Words::tr("History starts afresh (%1). The old file is now %2.").arg(cause, aside));
} catch (const std::exception& error) {
    whyClosed_ = error.what();
    onProblem_(Words::tr("History is not kept: %1.").arg(whyClosed_));
}

void Historian::record(Batch batch) {
    if (constexpr int mostWaiting = 20; waiting_ < mostWaiting) {
        ++waiting_;
        thread_.run([this, batch = std::move(batch)] {
            write(batch);
            --waiting_;
        });
    }
}

void Historian::write(const Batch& batch) try {
    if (!file_) {
        return;
    }
    if (!lock_.isLocked() && !lock_.tryLock()) {
        if (lock_.error() == QLockFile::LockFailedError) {
            return;
        }
        throw std::runtime_error{Words::say("its folder cannot be written")};
    }
    (recorder_ ? *recorder_ : recorder_.emplace(*file_)).take(batch);
    if (std::exchange(failing_, false)) {
        onProblem_({});
    }
} catch (const ConfigError& error) {
    startAfresh(error.what());
} catch (const std::exception& error) {
    const auto* fromSqlite = dynamic_cast<const SQLite::Exception*>(&error);
    recorder_.reset();
    if (fromSqlite != nullptr && isDamage(*fromSqlite)) {
        startAfresh(error.what());
    } else if (!std::exchange(failing_, true)) {
        onProblem_(Words::tr("History is not kept: %1.").arg(path_ + ": " + error.what()));
    }
}

}  // namespace switchyard::fleet
