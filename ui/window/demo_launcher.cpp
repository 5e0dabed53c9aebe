#include "ui/window/demo_launcher.h"

#include <QFile>
#include <QStandardPaths>

#include <csignal>

#include <sys/prctl.h>

namespace switchyard::ui {

DemoLauncher::DemoLauncher(fleet::AgentBook& book) : book_{&book} {
    process_.setChildProcessModifier([] { prctl(PR_SET_PDEATHSIG, SIGTERM); });
    connect(&process_, &QProcess::readyReadStandardOutput, this, [this] {
        const QByteArray more = process_.readAllStandardOutput();
        // It has written its environment by the time that it names the file.
        if (output_ && output_->append(more).contains("SWITCHYARD_ENV")) {
            output_.reset();
            watch();
        }
    });
    connect(&process_, &QProcess::finished, this, [this] {
        emit failed(tr("The demo has ended. %1").arg(QString{process_.readAllStandardError().trimmed()}));
    });
    connect(&process_, &QProcess::errorOccurred, this, [this](QProcess::ProcessError error) {
        if (error == QProcess::FailedToStart) {
            emit failed(
                tr("The demo cannot be started: switchyard-demo is neither beside the console nor on the PATH."));
        }
    });
}

DemoLauncher::~DemoLauncher() {
    process_.disconnect();
    process_.terminate();
    process_.waitForFinished(5000);
}

void DemoLauncher::start() {
    if (process_.state() == QProcess::NotRunning) {
        const QString beside =
            QStandardPaths::findExecutable("switchyard-demo", {QCoreApplication::applicationDirPath()});
        output_.emplace();
        process_.start(beside.isEmpty() ? "switchyard-demo" : beside,
                       {"--no-console", "--dir", folder_.emplace().path()});
    } else if (!output_) {
        watch();
    }
}

void DemoLauncher::watch() {
    using Loaded = std::expected<fleet::EnvironmentFile, QString>;
    const auto load = [folder = folder_ ? folder_->path() : ""]() -> Loaded {
        try {
            fleet::EnvironmentFile environment = fleet::loadEnvironment(folder + "/demo.yaml");
            QFile file{folder + "/token"};
            const QByteArray token = file.open(QFile::ReadOnly) ? file.readAll().trimmed() : QByteArray{};
            for (fleet::AgentEntry& entry : environment.agents) {
                entry.access.token = token;
            }
            return environment;
        } catch (const ConfigError& error) {
            return std::unexpected{QString{error.what()}};
        }
    };
    disk_.run(load, this, [this](const Loaded& loaded) { loaded ? book_->use(*loaded) : emit failed(loaded.error()); });
}

}  // namespace switchyard::ui
