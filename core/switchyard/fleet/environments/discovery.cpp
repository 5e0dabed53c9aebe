#include <switchyard/fleet/environments/discovery.h>

#include <switchyard/config/document.h>
#include <switchyard/fleet/words.h>

#include <QHostInfo>
#include <QUrl>

namespace switchyard::fleet {
namespace {

using Found = std::map<QString, AgentEntry>;

constexpr std::size_t mostListed = 5000;

/// Prometheus's format: a list of groups, each with `targets` and perhaps `labels`.
void readTargetGroup(const Field& group, const AgentEntry& source, Found& found) {
    ByName<std::string> labels;
    std::vector<Field> targets;
    group.readKeys(
        {{"labels",
          [&](const Field& field) {
              for (const Field& label : field.entries()) {
                  labels[label.key()] = label.node().text;
              }
          }},
         {"targets",
          [&](const Field& field) { targets = field.node().kind == Node::Kind::Null ? targets : field.items(); },
          true}});
    const std::string scheme = labels.contains("__scheme__") ? labels["__scheme__"] + "://" : "";
    for (const Field& target : targets) {
        const auto url = normaliseUrl(QString::fromStdString(scheme + target.text()), source.access.passage);
        if (!url || isSource(*url)) {
            target.refuse("expected a host and a port, such as 10.0.0.7:7700");
        }
        AgentEntry& entry = found[*url] = source;
        entry.access.url = *url;
        entry.service = labels.contains("service") ? labels["service"] : source.service;
        if (found.size() > mostListed) {
            target.refuse(std::format("a file can list {} agents", mostListed));
        }
    }
}

std::expected<Found, QString> listedInFile(const AgentEntry& source) try {
    const std::string file = source.access.url.mid(fileSourcePrefix.size()).toStdString();
    Found found;
    readDocument(readDocumentFile(file), file, [&](const Node& root) {
        if (root.kind != Node::Kind::List) {
            Field{root}.refuse(R"(expected a list such as [{"targets": ["10.0.0.7:7700"]}])");
        }
        for (const Field& group : Field{root}.items()) {
            readTargetGroup(group, source, found);
        }
    });
    return found;
} catch (const ConfigError& error) {
    return std::unexpected{QString{error.what()}};
}

std::expected<Found, QString> listedInDns(const AgentEntry& source, const Resolver& resolve) {
    QUrl url{source.access.url.mid(dnsSourcePrefix.size())};
    const QString name = url.host();
    return resolve(name).transform([&](const QStringList& addresses) {
        Found found;
        for (const QString& address : addresses) {
            url.setHost(address);
            AgentEntry& entry = found[url.toString(QUrl::FullyEncoded)] = source;
            entry.access.url = url.toString(QUrl::FullyEncoded);
            entry.access.passage.serverName =
                source.access.passage.serverName.isEmpty() ? name : source.access.passage.serverName;
        }
        return found;
    });
}

}  // namespace

QString whyListsNone(const QString& source) {
    return source.startsWith(dnsSourcePrefix) ? Words::tr("no such host") : Words::tr("it lists no agent");
}

Addresses resolveName(const QString& name) {
    const QHostInfo info = QHostInfo::fromName(name);
    if (info.error() != QHostInfo::NoError && info.error() != QHostInfo::HostNotFound) {
        return std::unexpected{info.errorString()};
    }
    // A machine with both kinds of address would be listed twice, and often listens on only one.
    QStringList addresses;
    const auto isFour = [](const QHostAddress& address) { return address.protocol() == QAbstractSocket::IPv4Protocol; };
    const QList<QHostAddress> all = info.addresses();
    for (const QHostAddress& address : all) {
        if (isFour(address) || std::ranges::none_of(all, isFour)) {
            addresses << address.toString();
        }
    }
    return addresses;
}

std::expected<std::vector<AgentEntry>, QString> discover(const AgentEntry& source, const Resolver& resolve) {
    const bool isFile = source.access.url.startsWith(fileSourcePrefix);
    return (isFile ? listedInFile(source) : listedInDns(source, resolve)).transform([](const Found& found) {
        std::vector<AgentEntry> entries;
        for (const auto& [url, entry] : found) {
            entries.push_back(entry);
        }
        return entries;
    });
}

}  // namespace switchyard::fleet
