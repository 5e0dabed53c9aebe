#include "support/suite.h"

#include "support/run_tests.h"

#include <QMetaMethod>
#include <QTemporaryDir>

#include <latch>
#include <thread>

namespace switchyard::test {
namespace {

std::vector<MakeSuite>& suites() {
    static std::vector<MakeSuite> all;
    return all;
}

MakeApplication& applicationMaker() {
    static MakeApplication make = [](int& argc, char** argv) { return std::make_unique<QCoreApplication>(argc, argv); };
    return make;
}

void listFunctions(const QMetaObject& suite) {
    for (int index = QObject::staticMetaObject.methodCount(); index < suite.methodCount(); ++index) {
        std::puts(suite.method(index).name().constData());
    }
}

}  // namespace

bool addSuite(MakeSuite make) noexcept {
    suites().push_back(make);
    return true;
}

bool useApplication(MakeApplication make) noexcept {
    applicationMaker() = make;
    return true;
}

int runSuites() {
    QStringList arguments = QCoreApplication::arguments();
    const QString only = arguments.value(1).endsWith("Test") ? arguments.takeAt(1) : QString{};
    // Qt's handler can loop for ever on an abort, where a crash should just fail the run.
    arguments.insert(1, "-nocrashhandler");
    const bool onlyList = arguments.contains("--list");
    int run = 0;
    int failures = 0;
    for (const MakeSuite make : suites()) {
        const std::unique_ptr<QObject> suite = make();
        if (onlyList) {
            ++run;
            listFunctions(*suite->metaObject());
        } else if (only.isEmpty() || QString{suite->metaObject()->className()}.endsWith("::" + only)) {
            ++run;
            failures += QTest::qExec(suite.get(), arguments);
        }
    }
    return run > 0 && failures == 0 ? 0 : 1;
}

std::string thrownBy(const std::function<void()>& action) {
    try {
        action();
    } catch (const std::exception& error) {
        return error.what();
    }
    return {};
}

void race(int threads, const std::function<void(int)>& body) {
    std::latch start{threads};
    std::vector<std::jthread> running;
    running.reserve(static_cast<std::size_t>(threads));
    for (int index = 0; index < threads; ++index) {
        running.emplace_back([&, index] {
            start.arrive_and_wait();
            body(index);
        });
    }
}

int runTests(int argc, char** argv) {
    // Nothing a test does may touch the user's own settings, state, keychain or display.
    const QTemporaryDir home;
    for (const char* variable : {"HOME", "XDG_CONFIG_HOME", "XDG_STATE_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"}) {
        qputenv(variable, home.path().toUtf8());
    }
    qputenv("DBUS_SESSION_BUS_ADDRESS", "unix:path=" + home.filePath("no-bus").toUtf8());
    for (const char* variable :
         {"XDG_CURRENT_DESKTOP", "DESKTOP_SESSION", "GNOME_KEYRING_CONTROL", "SWITCHYARD_TOKEN", "SWITCHYARD_ENV"}) {
        qunsetenv(variable);
    }
    qputenv("QT_QPA_PLATFORM", qEnvironmentVariable("SWITCHYARD_TEST_PLATFORM", "offscreen").toUtf8());
    qputenv("RC_PARAMS", "seed=20270102 max_success=200 max_size=300");
    const auto application = applicationMaker()(argc, argv);
    return runSuites();
}

}  // namespace switchyard::test
