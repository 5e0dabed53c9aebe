#pragma once

#include <QTest>

#include <functional>
#include <memory>
#include <string>

namespace switchyard::test {

using namespace std::chrono_literals;

/// In milliseconds. Long, since only a failing test waits it out.
inline constexpr int patience = 20'000;

using MakeSuite = std::unique_ptr<QObject> (*)();

bool addSuite(MakeSuite make) noexcept;
/// Runs every suite, or the one that the first argument names. `--list` prints their functions.
int runSuites();

/// Set by a program that needs more than a `QCoreApplication`.
using MakeApplication = std::unique_ptr<QCoreApplication> (*)(int& argc, char** argv);
bool useApplication(MakeApplication make) noexcept;

template <class Suite>
bool addSuite() noexcept {
    return addSuite([]() -> std::unique_ptr<QObject> { return std::make_unique<Suite>(); });
}

inline QString toQString(const QString& text) { return text; }
inline QString toQString(const char* text) { return QString::fromUtf8(text); }
inline QString toQString(const std::string& text) { return QString::fromStdString(text); }

/// The message of what `action` throws. Empty if it throws nothing.
std::string thrownBy(const std::function<void()>& action);

/// Runs `body(index)` on that many threads, released together.
void race(int threads, const std::function<void(int)>& body);

}  // namespace switchyard::test

#define VERIFY_CONTAINS(text, part)                                                                \
    do {                                                                                           \
        const QString whole = ::switchyard::test::toQString(text);                                 \
        QVERIFY2(whole.contains(::switchyard::test::toQString(part)), qPrintable("in: " + whole)); \
    } while (false)

#define EVENTUALLY_COMPARE(actual, expected) QTRY_COMPARE_WITH_TIMEOUT(actual, expected, ::switchyard::test::patience)

#define EVENTUALLY_CONTAINS(text, part)                                                                   \
    do {                                                                                                  \
        std::ignore = QTest::qWaitFor([&] { return ::switchyard::test::toQString(text).contains(part); }, \
                                      ::switchyard::test::patience);                                      \
        VERIFY_CONTAINS(text, part);                                                                      \
    } while (false)
