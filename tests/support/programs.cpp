#include "support/programs.h"

#include "support/suite.h"

#include <QRegularExpression>

#include <csignal>

#include <sys/prctl.h>

#ifdef __SANITIZE_THREAD__
#include <cstdarg>

extern "C" int __clone(int (*body)(void*), void* stack, int flags, void* argument, ...);

// ThreadSanitizer takes every `clone` for a fork, and aborts at Qt's, which shares memory. This one goes past it.
extern "C" int clone(int (*body)(void*), void* stack, int flags, void* argument, ...) noexcept {
    std::va_list rest;
    va_start(rest, argument);
    int* descriptor = va_arg(rest, int*);
    va_end(rest);
    return __clone(body, stack, flags, argument, descriptor, nullptr, nullptr);
}
#endif

namespace switchyard::test {

namespace {

int exitCodeOf(QProcess& process) {
    const bool ended = QTest::qWaitFor([&] { return process.state() == QProcess::NotRunning; }, 3 * patience);
    return ended && process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1;
}

}  // namespace

Ran runProgram(const QString& program, const QStringList& arguments, const QByteArray& input) {
    QProcess process;
    process.start(program, arguments);
    if (!process.waitForStarted()) {
        return {-1, {}, program + ": " + process.errorString()};
    }
    process.write(input);
    process.closeWriteChannel();
    return {exitCodeOf(process), process.readAllStandardOutput(), process.readAllStandardError()};
}

Daemon::Daemon(const QString& program, const QStringList& arguments) {
    process_.setProcessChannelMode(QProcess::MergedChannels);
    process_.setChildProcessModifier([] { prctl(PR_SET_PDEATHSIG, SIGKILL); });
    process_.start(program, arguments);
}

Daemon::~Daemon() {
    process_.kill();
    process_.waitForFinished();
}

void Daemon::signal(int number) const {
    if (id() > 0) {
        ::kill(static_cast<pid_t>(id()), number);
    }
}

int Daemon::awaitEnd() { return exitCodeOf(process_); }

QString Daemon::output() { return output_ += process_.readAll(); }

std::string Daemon::await(const QString& pattern) {
    const QRegularExpression expression{pattern};
    if (!QTest::qWaitFor([&] { return output().contains(expression); }, patience)) {
        throw std::runtime_error{(process_.program() + " never said " + pattern + ": " + output()).toStdString()};
    }
    return expression.match(output()).captured(1).toStdString();
}

}  // namespace switchyard::test
