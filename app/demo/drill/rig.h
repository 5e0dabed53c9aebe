#pragma once

#include "parts.h"

#include "../child_process.h"
#include "../fault.h"

#include <switchyard/net/http_client.h>

namespace switchyard::drill {

/// The processes of one run: a storefront, and behind it a database, an inventory, a warehouse, three machines for
/// payments and one for their grey release. For one thread, which must last as long as they should.
class Rig {
public:
    /// Empties the folder. The client must outlive it.
    Rig(const std::filesystem::path& folder, bool guarded, net::HttpClient& client);

    [[nodiscard]] const std::string& storefront() const { return urls_.at("storefront"); }
    [[nodiscard]] ByName<std::vector<Journal::Entry>> journals(TimePoint zero) const;

    void inject(const std::string& name, demo::Fault fault) {
        post(std::format("{}/fault/{}", urls_.at(name), nameOf(fault)));
    }
    void release() { post(storefront() + "/release"); }
    void kill(const std::string& name) { processes_.erase(name); }
    /// Kills it if it runs, and starts it on the same port.
    void restart(const std::string& name);

private:
    void post(const std::string& url);

    std::filesystem::path folder_;
    bool guarded_;
    net::HttpClient* client_;
    Urls urls_;
    ByName<std::unique_ptr<demo::ChildProcess>> processes_;
};

}  // namespace switchyard::drill
