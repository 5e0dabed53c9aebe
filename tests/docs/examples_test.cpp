#include <switchyard/asio/async_call.h>
#include <switchyard/switchyard.h>

#include <boost/asio/co_spawn.hpp>
#include <boost/asio/detached.hpp>
#include <boost/asio/io_context.hpp>

#include "support/suite.h"

#include <QTemporaryDir>

#include <iostream>
#include <sstream>

namespace switchyard::test {
namespace {

struct Example {
    const char* page;
    const char* resources;
    const char* output;
    bool usesClock;
    void (*run)(Service&, ManualClock&);
};

const std::vector<Example>& examples() {  // NOLINT(readability-function-cognitive-complexity): it is every page's code
    static const std::vector<Example> all{
#ifndef Q_MOC_RUN  // moc misreads raw strings
#include "examples.inc"
#endif
    };
    return all;
}

}  // namespace

class ExamplesTest : public QObject {
    Q_OBJECT

private slots:
    void eachPatternsExamplePrintsWhatItsPageSays_data() {
        QTest::addColumn<std::size_t>("index");
        QVERIFY(!examples().empty());
        for (std::size_t index = 0; index < examples().size(); ++index) {
            QTest::newRow(examples()[index].page) << index;
        }
    }

    void eachPatternsExamplePrintsWhatItsPageSays() {
        QFETCH(const std::size_t, index);
        const Example& example = examples()[index];
        const QTemporaryDir folder;
        const QString yaml = example.resources;
        const QString sections =
            yaml.startsWith("routes:") ? yaml : "resources:\n  " + QString{yaml}.replace("\n", "\n  ");
        const QString text = "service: docs\nagent: {listen: '127.0.0.1:0', state_dir: state}\n" + sections;
        const auto clock = std::make_shared<ManualClock>();
        Service service{parseConfig(text.toStdString(), folder.filePath("config").toStdString()),
                        {.clock = example.usesClock ? clock : makeSystemClock(), .log = {}}};
        const std::ostringstream printed;
        std::streambuf* const terminal = std::cout.rdbuf(printed.rdbuf());
        const std::string thrown = thrownBy([&] { example.run(service, *clock); });
        std::cout.rdbuf(terminal);
        QCOMPARE(thrown, "");
        QVERIFY(!printed.str().empty());
        QCOMPARE(toQString(printed.str()), example.output);
    }
};

const bool examplesAdded = addSuite<ExamplesTest>();

}  // namespace switchyard::test

#include "examples_test.moc"
