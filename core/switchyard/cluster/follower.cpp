#include <switchyard/cluster/follower.h>

#include <switchyard/protocol/json_reading.h>

#include <random>

namespace switchyard::etcd {

Follower::Follower(Surroundings surroundings) : at_{std::move(surroundings)}, known_{*at_.directory, at_.keys.state()} {
    const EtcdConfig& config = at_.client->config();
    if (const auto first = read(config.startWait); !first && config.required) {
        throw ConfigError{std::format("cluster.etcd is required, and cannot be read: {}", first.error().cause)};
    }
}

void Follower::start(OnState onState) {
    onState_ = std::move(onState);
    tell();
    if (outOfSync_.empty()) {
        watch();
    }
    checkWithin(at_.client->config().checkEvery);
}

void Follower::tell() const {
    if (onState_) {
        onState_({.revision = state().revision,
                  .overrides = state().overrides,
                  .outOfSync = outOfSync_,
                  .lost = known_.lost()});
    }
}

Expected<std::string> Follower::read(Duration patience, const std::string& key) {
    Expected<std::string> value = fetch(patience, key);
    if (!value && outOfSync_.empty() && !at_.client->isStopped()) {
        outOfSync_ =
            std::format("etcd cannot be read ({}), so this instance {}", value.error().cause,
                        known_.whyEmpty().empty() ? "has its service's overrides as it last knew them"
                                                  : "runs WITHOUT ITS SERVICE'S OVERRIDES: " + known_.whyEmpty());
        tell();
    } else if (value && !std::exchange(outOfSync_, {}).empty()) {
        tell();
    }
    if (value && onState_ && !at_.client->isWatching()) {
        checkWithin(std::chrono::milliseconds{500});
    }
    return value;
}

Expected<std::string> Follower::fetch(Duration patience, const std::string& key) try {
    const Keys& keys = at_.keys;
    const json::value asked = get(onKey(key.empty() ? keys.head() : key));
    json::array ifNews{asked, get(onKey(keys.head())), get(onKey(keys.state()))};
    for (const Summary& change : known_.seen()) {
        ifNews.emplace_back(get(onKey(keys.id(change.id))));
    }
    const auto ask = [&](const json::array& otherwise) {
        return at_.client->call("kv/txn",
                                {{"compare", json::array(1, holds(keys.head(), state().revision))},
                                 {"success", json::array(1, asked)},
                                 {"failure", otherwise}},
                                patience);
    };
    // There is seldom news, and etcd parses even the branch that it does not take.
    const auto answer = ask({}).and_then([&](json::value brief) {
        return wire::flagAt(brief, "succeeded") ? Expected<json::value>{std::move(brief)} : ask(ifNews);
    });
    if (!answer) {
        return std::unexpected{answer.error()};
    }
    const bool isSame = wire::flagAt(*answer, "succeeded");
    const std::vector<std::string> values = valuesIn(*answer);
    if (values.size() != (isSame ? 1 : ifNews.size())) {
        throw InvalidValue{{}, "the answer is not whole"};
    }
    if (!isSame) {
        ServiceState next = values[2].empty() ? ServiceState{} : stateFrom(parseJson(values[2]));
        if (next.revision != values[1]) {
            throw InvalidValue{{}, "it does not match the key head beside it"};
        }
        std::set<std::string> missing;
        for (std::size_t index = 3; index < values.size(); ++index) {
            if (values[index].empty()) {
                missing.insert(known_.seen()[index - 3].id);
            }
        }
        take(std::move(next), missing);
    } else if (!known_.whyEmpty().empty()) {
        take({}, {});
    }
    return values.front();
} catch (const InvalidValue& error) {
    return std::unexpected{Failure{std::format("{}: {}", at_.keys.state(), error.what()), true}};
}

void Follower::take(ServiceState next, const std::set<std::string>& missing) {
    known_.take(std::move(next), missing, at_.clock->wallNow());
    tell();
    try {
        known_.save();
    } catch (const ConfigError& error) {
        at_.events->append(
            {.subject = LastKnown::fileName,
             .message = std::format("a start without etcd would have older overrides: {}", error.what())});
    }
}

void Follower::takeWatched(const std::string& value) {
    try {
        ServiceState next = stateFrom(parseJson(value));
        if (next.revision == state().revision) {
            return;
        }
        if (next.parent == state().revision) {
            takeNext(std::move(next));
            return;
        }
    } catch (const InvalidValue&) {  // NOLINT(bugprone-empty-catch): the read says what is wrong
    }
    std::ignore = read(electionPatience);
}

void Follower::watch() {
    watchHasBegun_ = false;
    at_.client->watch(at_.keys.state(), {.onBegun =
                                             [this] {
                                                 watchHasBegun_ = true;
                                                 std::ignore = read(electionPatience);
                                             },
                                         .onValue = [this](const std::string& value) { takeWatched(value); },
                                         .onEnded = [this] { checkWithin(std::chrono::milliseconds{500}); }});
}

void Follower::check() {
    nextCheck_ = {};
    const std::string before = state().revision;
    const bool answers = read(outOfSync_.empty() ? electionPatience : Duration{}).has_value();
    // News that the watch did not bring may mean that its connection has died unnoticed.
    if (answers && (!at_.client->isWatching() || !watchHasBegun_ || state().revision != before)) {
        watch();
    }
    if (known_.forgetOldLosses(at_.clock->wallNow())) {
        tell();
    }
    at_.client->worker().cancel(std::exchange(nextCheck_, {}));
    // A login costs etcd about a tenth of a second, so one that it refuses or is too busy for is not tried more often.
    const Duration usual = at_.client->config().checkEvery;
    const Duration again =
        std::min<Duration>(usual, std::chrono::seconds{1}) * (1 << std::min(at_.client->lateLogins(), 6));
    checkWithin(answers || at_.client->isReachable() ? usual : again);
}

// At a random moment in the last part of that time, so that a fleet does not stay in step.
void Follower::checkWithin(Duration longest) {
    std::random_device chance;
    const TimePoint when = std::chrono::steady_clock::now() + longest -
                           Duration{std::uniform_int_distribution<Duration::rep>{0, longest.count() / 5}(chance)};
    if (nextCheck_.serial == 0 || when < nextCheck_.when) {
        at_.client->worker().cancel(nextCheck_);
        nextCheck_ = at_.client->worker().runAt(when, [this] { check(); });
    }
}

}  // namespace switchyard::etcd
