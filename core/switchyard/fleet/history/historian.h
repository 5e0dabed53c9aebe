#pragma once

#include <switchyard/fleet/background.h>
#include <switchyard/fleet/history/recorder.h>

#include <QLockFile>
#include <QTemporaryDir>

#include <expected>

namespace switchyard::fleet {

/// Owns one history file, and the thread that touches it. Thread-safe. Destroying it finishes what was handed in.
class Historian {
public:
    /// With why history is not being kept, or nothing once it is again. Called on the historian's thread.
    using OnProblem = std::function<void(QString)>;

    /// While another console records in that file, this one only reads it.
    Historian(const QString& file, OnProblem onProblem);
    /// Reads a copy of a saved incident.
    explicit Historian(QString incidentFile);

    /// Dropped while the disk is far behind.
    void record(Batch batch);

    /// `then` gets what the job returns, or why it failed, on the main thread, unless its context is gone.
    template <class Value>
    void read(std::function<Value(HistoryFile&)> job, const QPointer<QObject>& context,
              std::function<void(const std::expected<Value, QString>&)> then) {
        const auto guarded = [this, job = std::move(job)]() -> std::expected<Value, QString> {
            try {
                return file_ ? std::expected<Value, QString>{job(*file_)} : std::unexpected{whyClosed_};
            } catch (const std::exception& error) {
                return std::unexpected{QString{error.what()}};
            }
        };
        thread_.run(guarded, context, std::move(then));
    }

private:
    void startAfresh(const QString& cause);
    void write(const Batch& batch);

    QString path_;
    OnProblem onProblem_;
    QLockFile lock_;
    std::optional<QTemporaryDir> scratch_;
    std::optional<HistoryFile> file_;
    QString whyClosed_;
    std::optional<Recorder> recorder_;
    bool failing_ = false;
    std::atomic<int> waiting_ = 0;
    Background thread_;
};

}  // namespace switchyard::fleet
