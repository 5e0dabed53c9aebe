#include "e2e/demo.h"

#include "support/console/console.h"
#include "support/rest.h"

namespace switchyard::test {

Demo::Demo(const QStringList& options) {
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.remove("DISPLAY");
    environment.remove("WAYLAND_DISPLAY");
    process.setProcessEnvironment(environment);
    process.setProcessChannelMode(QProcess::MergedChannels);
    QObject::connect(&process, &QProcess::readyRead, &process, [this] { output += process.readAll(); });
    process.start(BIN_DIR "/switchyard-demo", QStringList{"--dir", folder.path()} + options);
    EVENTUALLY_CONTAINS(output, "Break something");
}

Demo::~Demo() {
    process.disconnect();
    process.terminate();
    process.waitForFinished();
}

QString Demo::ask(const QString& words) const {
    QProcess client;
    client.setProcessChannelMode(QProcess::MergedChannels);
    client.start(BIN_DIR "/switchyard-demo", QStringList{"--dir", folder.path()} + words.split(' '));
    const bool ended = QTest::qWaitFor([&] { return client.state() == QProcess::NotRunning; }, patience);
    QString answer = client.readAll();
    [&] { QVERIFY2(ended && client.exitCode() == 0, qPrintable(words + ": " + answer)); }();
    return answer;
}

QMap<QString, qint64> Demo::counts() const {
    QMap<QString, qint64> counts;
    for (const QString& line : ask("counts").split('\n', Qt::SkipEmptyParts)) {
        counts[line.trimmed().section(' ', 1)] = line.trimmed().section(' ', 0, 0).toLongLong();
    }
    return counts;
}

void Demo::pauseLoad() const {
    command("load 0");
    EVENTUALLY_COMPARE(counts().value("unanswered", -1), 0);
}

QMap<QString, qint64> Demo::shopUntil(const QString& key, int growth) const {
    pauseLoad();
    const QMap<QString, qint64> before = counts();
    command("load 150");
    [&] { QTRY_VERIFY2_WITH_TIMEOUT(counts()[key] >= before[key] + growth, qPrintable(key), patience); }();
    pauseLoad();
    QMap<QString, qint64> grown = counts();
    for (auto count = grown.begin(); count != grown.end(); ++count) {
        count.value() -= before[count.key()];
    }
    return grown;
}

QStringList Demo::agents() const { return ask("agents").simplified().split(' ').filter("http://"); }

std::string Demo::token() const {
    return toQString(readFile(folder.filePath("token").toStdString())).trimmed().toStdString();
}

int Demo::processCount() const {
    int count = 0;
    for (const QString& id : QDir{"/proc"}.entryList({"[0-9]*"})) {
        QFile commandLine{"/proc/" + id + "/cmdline"};
        count += commandLine.open(QFile::ReadOnly) && commandLine.readAll().contains(folder.path().toUtf8()) ? 1 : 0;
    }
    return count;
}

}  // namespace switchyard::test
