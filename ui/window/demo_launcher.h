#pragma once

#include <switchyard/fleet/environments/agent_book.h>

#include <QProcess>
#include <QTemporaryDir>

namespace switchyard::ui {

/// Runs the demo's shop beside the console, and ends it with the console.
class DemoLauncher : public QObject {
    Q_OBJECT

public:
    explicit DemoLauncher(fleet::AgentBook& book);
    DemoLauncher(const DemoLauncher&) = delete;
    DemoLauncher& operator=(const DemoLauncher&) = delete;
    ~DemoLauncher() override;

    /// Starts it unless it is running, and watches it once it is up.
    void start();

signals:
    void failed(const QString& problem);

private:
    void watch();

    fleet::AgentBook* book_;
    std::optional<QTemporaryDir> folder_;
    QProcess process_;
    /// Until it is up.
    std::optional<QByteArray> output_;
    fleet::Background disk_;
};

}  // namespace switchyard::ui
