#pragma once

#include "support/programs.h"
#include "support/sample_service.h"

namespace switchyard::test {

/// The real program. `line` is split as a shell would, with double quotes.
inline Ran runYardctl(const QString& line, const QByteArray& input = {}) {
    return runProgram(BIN_DIR "/yardctl", QProcess::splitCommand(line), input);
}

/// Its exit code, and then all that it wrote.
inline QString told(const Ran& ran) { return QString{"[%1] "}.arg(ran.code) + ran.output + ran.errors; }

inline QString jsonAt(const Ran& ran, std::string_view pointer) {
    return RestReply{0, {}, {}, parseJson(ran.output.toStdString())}.at(pointer);
}

/// Instances of the sample service, which know the tokens `ann` and `bob`, as the environment that yardctl uses.
struct CtlFleet {
    explicit CtlFleet(int count) {
        qputenv("TEST_ANN", "ann-secret");
        qputenv("TEST_BOB", "bob-secret");
        for (int number = 1; number <= count; ++number) {
            SampleService& shop =
                *shops.emplace_back(std::make_unique<SampleService>("shop-" + std::to_string(number)));
            shop.agent.tokens = {{.name = "ann", .role = Role::Operator, .env = "TEST_ANN"},
                                 {.name = "bob", .role = Role::Operator, .env = "TEST_BOB"}};
            shop.restart();
            shop.token = "bob-secret";
        }
        list();
        qputenv("SWITCHYARD_TOKEN", "ann-secret");
        qputenv("SWITCHYARD_ENV", folder.filePath("test.yaml").toUtf8());
    }
    CtlFleet(const CtlFleet&) = delete;
    CtlFleet& operator=(const CtlFleet&) = delete;
    ~CtlFleet() {
        qunsetenv("SWITCHYARD_TOKEN");
        qunsetenv("SWITCHYARD_ENV");
    }

    /// Writes the environment, with these lines after its agents.
    void list(const std::string& more = {}) const {
        std::string text = "agents:\n";
        for (const auto& shop : shops) {
            text += "  - " + shop->url + "\n";
        }
        writeFile(folder.filePath("test.yaml").toStdString(), text + more);
    }

    SampleService& operator[](std::size_t index) { return *shops.at(index); }
    /// A digit for each instance.
    [[nodiscard]] std::string degraded(const char* resource) const {
        std::string digits;
        for (const auto& shop : shops) {
            digits += shop->service && shop->service->guard(resource).degraded() ? '1' : '0';
        }
        return digits;
    }

    QTemporaryDir folder;
    std::vector<std::unique_ptr<SampleService>> shops;
};

}  // namespace switchyard::test
