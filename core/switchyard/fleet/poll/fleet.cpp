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

Fleet::Fleet(std::chrono::seconds history) : history_{history} {
    startPoller();
    thread_.setObjectName("fleet");
    thread_.start();
}

void Fleet::startPoller() {
    const auto publish = backOnThisThread<SnapshotPtr>(this, [this, beginning = beginnings_](SnapshotPtr snapshot) {
        if (beginning == beginnings_) {
            SnapshotPtr old = std::exchange(snapshot_, std::move(snapshot));
            emit snapshotChanged();
            // Freeing a large one takes milliseconds.
            QMetaObject::invokeMethod(poller_, [last = std::move(old)] {});
        }
    });
    poller_ = new Poller{history_, publish, historian_};
    poller_->moveToThread(&thread_);
    connect(&thread_, &QThread::finished, poller_, &QObject::deleteLater);
}

void Fleet::begin(const QString& historyFile) {
    ++beginnings_;
    // The last historian ends with its poller, on that thread.
    QMetaObject::invokeMethod(poller_, [poller = poller_, last = std::move(historian_)] { poller->deleteLater(); });
    historian_ = std::make_shared<Historian>(
        historyFile,
        backOnThisThread<QString>(this, [this](const QString& problem) { emit historyTroubled(problem); }));
    startPoller();
    historian_->read<Events>(
        [](HistoryFile& file) { return file.eventsBefore(file.lastWatched() + Block::minute); }, this,
        [this, beginning = beginnings_](const std::expected<Events, QString>& events) {
            if (events && beginning == beginnings_) {
                QMetaObject::invokeMethod(poller_,
                                          [poller = poller_, stored = *events] { poller->restoreEvents(stored); });
            }
        });
    snapshot_ = std::make_shared<Snapshot>(Snapshot{.second = snapshot_->second});
    emit begun();
    emit snapshotChanged();
}

void Fleet::afterFlush(std::function<void()> action) {
    QMetaObject::invokeMethod(poller_, [poller = poller_, action = std::move(action)] {
        poller->flush();
        action();
    });
}

void Fleet::focusOn(const QString& url) {
    QMetaObject::invokeMethod(poller_, [poller = poller_, url] { poller->focusOn(url); });
}

void Fleet::setBackdrop(std::shared_ptr<const Backdrop> backdrop) {
    QMetaObject::invokeMethod(poller_,
                              [poller = poller_, backdrop = std::move(backdrop)] { poller->setBackdrop(backdrop); });
}

Fleet::~Fleet() {
    thread_.quit();
    thread_.wait();
    historian_.reset();
}

void Fleet::setAgent(const AgentAccess& access, const QString& excuse, Health excused) {
    QMetaObject::invokeMethod(poller_, [poller = poller_, access, excuse, excused] {
        poller->setAgent(access, excuse.toStdString(), excused);
    });
}

void Fleet::removeAgent(const QString& url) {
    QMetaObject::invokeMethod(poller_, [poller = poller_, url] { poller->removeAgent(url); });
}

void Fleet::test(const AgentAccess& access, QObject* context, AgentClient::OnStatus onStatus) {
    QMetaObject::invokeMethod(
        poller_, [poller = poller_, access, reply = backOnThisThread(context, std::move(onStatus))] {
            // A client of its own, so that a connection trusted earlier cannot pass for this one.
            auto* client = new AgentClient{{}, poller};
            client->poll(access, {}, {}, client, [client, reply](std::expected<Status, std::string> status) {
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
