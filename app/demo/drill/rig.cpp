#include "rig.h"

namespace switchyard::drill {

Rig::Rig(const std::filesystem::path& folder, bool guarded, net::HttpClient& client)
    : folder_{folder}, guarded_{guarded}, client_{&client} {
    std::filesystem::remove_all(folder);
    std::filesystem::create_directories(folder);
    for (const char* name :
         {"database", "inventory", "warehouse", "payments-1", "payments-2", "payments-3", "grey", "storefront"}) {
        restart(name);
    }
}

void Rig::restart(const std::string& name) {
    kill(name);
    const auto known = urls_.find(name);
    std::vector<std::string> arguments{"drill-part", name, folder_,
                                       known == urls_.end() ? "0" : known->second.substr(known->second.rfind(':') + 1)};
    for (const auto& [other, url] : urls_) {
        arguments.insert(arguments.end(), {"--peer", other, url});
    }
    if (guarded_) {
        arguments.emplace_back("--guarded");
    }
    const std::filesystem::path log = folder_ / (name + ".log");
    const auto& process = processes_[name] = std::make_unique<demo::ChildProcess>(
        demo::ChildProcess::Launch{.program = demo::ChildProcess::thisProgram(), .arguments = arguments, .log = log});
    const std::string port = process->readLine();
    if (port.empty()) {
        throw std::runtime_error{std::format("{} did not start; see {}", name, log.string())};
    }
    urls_[name] = "http://127.0.0.1:" + port;
}

void Rig::post(const std::string& url) {
    if (const net::Reply reply = client_->fetch({.method = "POST", .url = url}); !reply || reply->status != 200) {
        throw std::runtime_error{url + " failed, so the drill cannot go on"};
    }
}

ByName<std::vector<Journal::Entry>> Rig::journals(TimePoint zero) const {
    ByName<std::vector<Journal::Entry>> journals;
    for (const auto& [name, url] : urls_) {
        journals[name] = Journal::read(journalOf(folder_, name), zero);
    }
    return journals;
}

}  // namespace switchyard::drill
