#include <switchyard/fleet/poll/fleet.h>

#include <switchyard/fleet/poll/poller.h>

namespace switchyard::fleet {

template <class Value>
std::function<void(Value)> Fleet::backOnThisThread(QObject* context, std::function<void(Value)> callback) {
    return [this, alive = QPointer{context}, callback = std::move(callback)](Value value) {
        QMetaObject::invokeMethod(this, [alive, callback, value = std::move(value)] {
            if (alive) {
                callback(value);
            }
        });
    };
}

Fleet::Fleet(std::chrono::seconds history)
    : poller_{new Poller{history, backOnThisThread<SnapshotPtr>(this, [this](SnapshotPtr snapshot) {
                             snapshot_ = std::move(snapshot);
                             emit snapshotChanged();
                         })}} {
    poller_->moveToThread(&thread_);
    connect(&thread_, &QThread::finished, poller_, &QObject::deleteLater);
    thread_.setObjectName("fleet");
    thread_.start();
}

Fleet::~Fleet() {
    thread_.quit();
    thread_.wait();
}

void Fleet::setAgent(const AgentAccess& access, const QString& excuse) {
    QMetaObject::invokeMethod(poller_,
                              [poller = poller_, access, excuse] { poller->setAgent(access, excuse.toStdString()); });
}

void Fleet::removeAgent(const QString& url) {
    QMetaObject::invokeMethod(poller_, [poller = poller_, url] { poller->removeAgent(url); });
}

void Fleet::test(const AgentAccess& access, QObject* context, AgentClient::OnStatus onStatus) {
    QMetaObject::invokeMethod(
        poller_, [poller = poller_, access, reply = backOnThisThread(context, std::move(onStatus))] {
            // A client of its own, so that a connection trusted earlier cannot pass for this one.
            auto* client = new AgentClient{{}, poller};
            client->poll(access, {}, {}, client, [client, reply](tl::expected<Status, std::string> status) {
                reply(std::move(status));
                client->deleteLater();
            });
        });
}

void Fleet::read(const std::string& url, const QString& path, QObject* context, AgentClient::OnText onText) {
    QMetaObject::invokeMethod(
        poller_, [poller = poller_, url, path, reply = backOnThisThread(context, std::move(onText))] {
            poller->client().read(poller->accessTo(QString::fromStdString(url)), path, poller, reply);
        });
}

void Fleet::send(const std::string& url, const Change& change, QObject* context,
                 std::function<void(Delivery)> onDelivery) {
    QMetaObject::invokeMethod(
        poller_, [poller = poller_, url, change, reply = backOnThisThread(context, std::move(onDelivery))] {
            poller->client().send(poller->accessTo(QString::fromStdString(url)), change, poller, reply);
        });
}

}  // namespace switchyard::fleet
