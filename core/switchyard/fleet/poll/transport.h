#pragma once

#include <switchyard/fleet/poll/agent_access.h>

#include <QNetworkAccessManager>

#include <chrono>
#include <map>

namespace switchyard::fleet {

/// HTTP to agents. A token goes only to its own agent: no redirect is followed, no system proxy is used, and no
/// connection serves a request that would not have trusted it.
class Transport : public QObject {
public:
    struct Question {
        QString path;
        /// Empty for a GET.
        QByteArray body;
        std::chrono::seconds patience;
    };
    struct Answer {
        /// Zero if no whole answer came; `problem` then says why.
        int status = 0;
        QByteArray body{};
        std::string problem{};
        bool requestLeft = false;
    };

    using QObject::QObject;

    /// The callback runs later on this thread, unless its context is gone.
    void ask(const AgentAccess& access, const Question& question, QObject* context,
             std::function<void(const Answer&)> onAnswer);

private:
    /// Qt shares connections by host and port, so a pool has one passage for each.
    struct Pool {
        QNetworkAccessManager* network;
        QString socks5;
        std::map<QString, Passage> passages{};
    };

    QNetworkAccessManager& networkFor(const AgentAccess& access);

    std::vector<Pool> pools_;
};

}  // namespace switchyard::fleet
