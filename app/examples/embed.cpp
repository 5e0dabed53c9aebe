// A service that guards one dependency. Run it with a config file, and point the console at the address it prints.

#include <switchyard/switchyard.h>

#include <iostream>
#include <thread>

namespace {

struct Stock {
    int units = 0;
    static Stock unknown() { return {-1}; }
};

/// Stands in for a call over the network, which would give up at the deadline.
Stock fetchStock(const std::string& sku, switchyard::TimePoint /*deadline*/) {
    if (sku.empty()) {
        throw std::runtime_error{"the inventory is down"};
    }
    return {static_cast<int>(sku.size())};
}

}  // namespace

int main(int argc, char** argv) try {
    const std::vector<std::string> arguments{argv, argv + argc};
    switchyard::Service service{switchyard::loadConfig(argc > 1 ? arguments[1] : "switchyard.yaml")};
    const switchyard::Guard inventory = service.guard("inventory");
    std::cout << "agent at " << service.agentUrl() << '\n';

    // Each line of input is a product to look up. An empty one fails.
    for (std::string sku; std::getline(std::cin, sku);) {
        const Stock stock = inventory.call([&](switchyard::Call& call) { return fetchStock(sku, call.deadline()); },
                                           [&](const switchyard::Failure&) { return Stock::unknown(); });
        std::cout << "in stock: " << stock.units << '\n';
    }

    if (auto permit = inventory.tryEnter()) {
        permit.succeed();
    } else {
        std::cout << "refused: " << permit.failure().message() << '\n';
    }
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
