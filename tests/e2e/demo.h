#pragma once

#include <QMap>
#include <QProcess>
#include <QTemporaryDir>

namespace switchyard::test {

/// `switchyard-demo` as a process with no display, steered by its own commands.
class Demo {
public:
    /// Returns once it has printed its agents.
    explicit Demo(const QStringList& options);
    Demo(const Demo&) = delete;
    Demo& operator=(const Demo&) = delete;
    ~Demo();

    /// What the command prints. Fails the test if it fails.
    [[nodiscard]] QString ask(const QString& words) const;
    void command(const QString& words) const { std::ignore = ask(words); }
    /// The load generator's own counts.
    [[nodiscard]] QMap<QString, qint64> counts() const;
    /// Sends load until the count under `key` has grown by `growth`, then pauses and waits for every answer.
    /// Returns by how much each count has grown.
    [[nodiscard]] QMap<QString, qint64> shopUntil(const QString& key, int growth) const;
    /// Waits until every request has been answered.
    void pauseLoad() const;

    [[nodiscard]] QStringList agents() const;
    [[nodiscard]] std::string token() const;
    /// Those that have its folder on their command line.
    [[nodiscard]] int processCount() const;

    QTemporaryDir folder;
    QProcess process;
    QString output;
};

}  // namespace switchyard::test
