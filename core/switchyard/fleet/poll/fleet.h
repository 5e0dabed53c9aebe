#pragma once

#include <switchyard/fleet/analysis/series.h>
#include <switchyard/fleet/history/historian.h>
#include <switchyard/fleet/poll/agent_client.h>
#include <switchyard/fleet/snapshot.h>

#include <QPointer>
#include <QThread>

namespace switchyard::fleet {

class Backdrop;
class Poller;

/// The live source of snapshots. Network and parsing run on a thread of its own; its methods, signal and callbacks
/// belong to the thread that made it. A callback is dropped if its context is gone.
class Fleet : public QObject {
    Q_OBJECT

public:
    /// The first poll of each agent asks for that much history.
    explicit Fleet(std::chrono::seconds history = std::chrono::seconds{Series::reach});
    ~Fleet() override;

    /// Forgets all agents, and from here on keeps events and history in that file.
    void begin(const QString& historyFile);
    [[nodiscard]] int beginnings() const { return beginnings_; }

    /// Replaces an agent at the same address. While `excuse` is set it is not polled, and shows that as its problem.
    void setAgent(const AgentAccess& access, const QString& excuse = {}, Health excused = Health::Failing);
    void removeAgent(const QString& url);

    /// Snapshots will have that instance's own figures too. Empty for none.
    void focusOn(const QString& url);
    /// Snapshots will have these charts in place of the last minute's. Null for none.
    void setBackdrop(std::shared_ptr<const Backdrop> backdrop);

    /// Runs the job on the history's thread, once that has all that is known now.
    template <class Value>
    void readHistory(std::function<Value(HistoryFile&)> job, QObject* context,
                     std::function<void(const std::expected<Value, QString>&)> then) {
        if (!historian_) {
            then(std::unexpected{tr("none is kept")});
            return;
        }
        afterFlush([historian = historian_, job = std::move(job), alive = QPointer{context}, then = std::move(then)] {
            historian->read(job, alive, then);
        });
    }

    /// Never null.
    [[nodiscard]] const SnapshotPtr& snapshot() const { return snapshot_; }

    /// Asks once, without adding the agent.
    void test(const AgentAccess& access, QObject* context, AgentClient::OnStatus onStatus);
    void read(const std::string& url, const QString& path, QObject* context, AgentClient::OnText onText);
    void send(const std::string& url, const Change& change, QObject* context, std::function<void(Delivery)> onDelivery);

signals:
    void snapshotChanged();
    void begun();
    /// Why history is not being kept. Empty once it is again.
    void historyTroubled(const QString& problem);

private:
    template <class Value>
    std::function<void(Value)> backOnThisThread(QObject* context, std::function<void(Value)> callback);

    void startPoller();
    void afterFlush(std::function<void()> action);

    std::chrono::seconds history_;
    int beginnings_ = 0;
    std::shared_ptr<Historian> historian_;
    SnapshotPtr snapshot_ = std::make_shared<Snapshot>();
    QThread thread_;
    Poller* poller_ = nullptr;
};

}  // namespace switchyard::fleet
