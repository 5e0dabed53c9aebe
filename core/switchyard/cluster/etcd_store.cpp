#include <switchyard/cluster/etcd_store.h>

#include <switchyard/cluster/audit_trail.h>
#include <switchyard/protocol/json_reading.h>

namespace switchyard::etcd {
namespace {

template <class Value>
using Stored = std::expected<Value, StoreError>;

StoreError unavailable(const Failure& failure) {
    return {StoreError::Kind::Unavailable,
            std::format("{}: {}", failure.refused ? "etcd refuses" : "etcd does not answer", failure.cause)};
}

class EtcdStore final : public Store {
public:
    EtcdStore(Surroundings surroundings, Worker& worker)
        : at_{std::move(surroundings)}, worker_{&worker}, follower_{at_} {}
    EtcdStore(const EtcdStore&) = delete;
    EtcdStore& operator=(const EtcdStore&) = delete;
    ~EtcdStore() override { at_.client->stop(); }

    void watch(std::function<void(const StoreState&)> onState) override {
        at_.client->worker().post([this, watcher = std::make_shared<Follower::OnState>(std::move(onState))] {
            follower_.start(
                [this, watcher](const StoreState& state) { worker_->post([watcher, state] { (*watcher)(state); }); });
        });
    }

    void commit(Commit commit, Answer<ChangeRecord> answer) override {
        run(std::move(answer), [this, commit = std::move(commit)] { return make(commit); });
    }

    void findChange(std::string changeId, Answer<std::optional<ChangeRecord>> answer) override {
        run(std::move(answer), [this, changeId = std::move(changeId)] {
            return lookUp(changeId, electionPatience).transform_error(unavailable);
        });
    }

    void readAudit(AuditPage page, Answer<std::vector<ChangeRecord>> answer) override {
        run(std::move(answer), [this, page = std::move(page)]() -> Stored<std::vector<ChangeRecord>> {
            const std::int64_t before = page.before.empty() ? INT64_MAX : numberOfServiceRevision(page.before);
            if (before == 0) {
                return std::unexpected{
                    StoreError{StoreError::Kind::NotAsExpected, "before: that is no revision of the service's"}};
            }
            return follower_.read(at_.client->isReachable() ? electionPatience : Duration{})
                .and_then([&](const std::string& /*head*/) {
                    return readRecords(at_, std::min(before, follower_.state().last.number + 1), page.most);
                })
                .transform_error(unavailable);
        });
    }

private:
    template <class Value, class Operation>
    void run(Answer<Value> answer, Operation operation) {
        at_.client->worker().post([this, answer = std::move(answer), operation = std::move(operation)] {
            worker_->post([answer, result = Stored<Value>{operation()}] { answer(result); });
        });
    }

    Expected<std::optional<ChangeRecord>> lookUp(const std::string& changeId, Duration patience) {
        return follower_.read(patience, at_.keys.id(changeId)).and_then([this](const std::string& key) {
            return readRecord(at_, key);
        });
    }

    Stored<ChangeRecord> make(const Commit& commit) {
        const ServiceState& present = follower_.state();
        if (commit.expectedRevision != present.revision) {
            return overtaken();
        }
        ChangeRecord record = commit.over(present.overrides, present.nextRevision());
        ServiceState next = present.after(record);
        auto operations = dropOld(at_, next, record.time, commit.retention);
        if (!operations) {
            return std::unexpected{unavailable(operations.error())};
        }
        const std::string stateText = toText(toJson(next));
        const std::string recordText = encodeRecord(record);
        // etcd takes 1.5 MiB. A change that sets nothing is let past the first bound, so that there is a way back.
        constexpr std::size_t largestState = 512 << 10;
        constexpr std::size_t largestCommit = 1400 << 10;
        const bool sets = std::ranges::any_of(record.steps, [](const Step& step) { return step.after.has_value(); });
        if ((sets && stateText.size() > largestState) || stateText.size() + recordText.size() > largestCommit) {
            return std::unexpected{
                StoreError{StoreError::Kind::TooLarge,
                           "a service's overrides can take 512 KiB in etcd, and 1,400 KiB with the record "
                           "of a change; lift some, or move them to the config file"}};
        }
        const Keys& keys = at_.keys;
        const std::string recordKey = keys.change(next.last.number, record);
        operations->insert(operations->end(), {put(keys.state(), stateText), put(keys.head(), record.revision),
                                               put(recordKey, recordText), put(keys.id(record.id), recordKey)});
        const auto answer = at_.client->call(
            "kv/txn",
            {{"compare", json::array{holds(keys.head(), present.revision), holds(keys.id(record.id), {})}},
             {"success", std::move(*operations)}},
            electionPatience);
        if (answer && wire::flagAt(*answer, "succeeded")) {
            follower_.takeNext(std::move(next));
            return record;
        }
        return settle(record, commit.expectedRevision, answer ? std::nullopt : std::optional{answer.error()});
    }

    // An attempt whose answer was lost may be what the last one failed on. Even etcd's "no space" can follow a write.
    Stored<ChangeRecord> settle(const ChangeRecord& record, const std::string& parent,
                                const std::optional<Failure>& failure) {
        const auto found = lookUp(record.id, at_.client->isReachable() ? electionPatience : Duration{});
        if (!found) {
            return std::unexpected{
                StoreError{StoreError::Kind::Unsettled, unavailable(failure.value_or(found.error())).cause}};
        }
        if (const std::optional<ChangeRecord>& stored = *found; stored && stored->revision == record.revision) {
            return record;
        }
        if (*found || follower_.state().revision != parent) {
            return overtaken();
        }
        if (!failure) {
            return std::unexpected{
                StoreError{StoreError::Kind::Failed, "etcd has its id, but no record; use a new id"}};
        }
        return std::unexpected{
            StoreError{failure->mayHaveActed ? StoreError::Kind::Unsettled : StoreError::Kind::Unavailable,
                       unavailable(*failure).cause}};
    }

    static std::unexpected<StoreError> overtaken() {
        return std::unexpected{StoreError{StoreError::Kind::NotAsExpected, "another change came first"}};
    }

    Surroundings at_;
    Worker* worker_;
    Follower follower_;
};

}  // namespace

std::unique_ptr<Store> openStore(const Surroundings& surroundings, Worker& worker) {
    return std::make_unique<EtcdStore>(surroundings, worker);
}

}  // namespace switchyard::etcd
