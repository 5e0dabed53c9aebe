#pragma once

#include <switchyard/fleet/analysis/series.h>
#include <switchyard/fleet/poll/agent_client.h>
#include <switchyard/fleet/snapshot.h>

#include <QPointer>
#include <QThread>

namespace switchyard::fleet {

class Poller;

/// The live source of snapshots. Network and parsing run on a thread of its own; its methods, signal and callbacks
/// belong to the thread that made it. A callback is dropped if its context is gone.
class Fleet : public QObject {
    Q_OBJECT

public:
    /// The first poll of each agent asks for that much history.
    explicit Fleet(std::chrono::seconds history = std::chrono::seconds{Series::reach});
    ~Fleet() override;

    /// Replaces an agent at the same address. While `excuse` is set it is not polled, and shows that as its problem.
    void setAgent(const AgentAccess& access, const QString& excuse = {});
    void removeAgent(const QString& url);

    /// Never null.
    [[nodiscard]] const SnapshotPtr& snapshot() const { return snapshot_; }

    /// Asks once, without adding the agent.
    void test(const AgentAccess& access, QObject* context, AgentClient::OnStatus onStatus);
    void read(const std::string& url, const QString& path, QObject* context, AgentClient::OnText onText);
    void send(const std::string& url, const Change& change, QObject* context, std::function<void(Delivery)> onDelivery);

signals:
    void snapshotChanged();

private:
    template <class Value>
    std::function<void(Value)> backOnThisThread(QObject* context, std::function<void(Value)> callback);

    SnapshotPtr snapshot_ = std::make_shared<Snapshot>();
    QThread thread_;
    Poller* poller_;
};

}  // namespace switchyard::fleet
