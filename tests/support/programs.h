#pragma once

#include <QProcess>

namespace switchyard::test {

struct Ran {
    /// -1 if it did not start, crashed or did not end.
    int code = -1;
    QString output;
    QString errors;
};

/// Runs a program to its end. The event loop goes on meanwhile.
Ran runProgram(const QString& program, const QStringList& arguments, const QByteArray& input = {});

/// A program that runs until this is destroyed.
class Daemon {
public:
    Daemon(const QString& program, const QStringList& arguments);
    Daemon(const Daemon&) = delete;
    Daemon& operator=(const Daemon&) = delete;
    ~Daemon();

    /// All that it has written so far, errors too.
    [[nodiscard]] QString output();
    /// Waits for its output to match, and returns the first group. Throws if it never does.
    [[nodiscard]] std::string await(const QString& pattern);

    [[nodiscard]] qint64 id() const { return process_.processId(); }
    void signal(int number) const;
    /// Its exit code, or -1 if it crashes or does not end.
    [[nodiscard]] int awaitEnd();

private:
    QProcess process_;
    QByteArray output_;
};

}  // namespace switchyard::test
