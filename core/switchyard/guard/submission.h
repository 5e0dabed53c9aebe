#pragma once

#include <switchyard/guard/future.h>
#include <switchyard/guard/work.h>

namespace switchyard::detail {

/// Options that own their key, for a call that outlives its caller's statement.
class OwnedOptions {
public:
    explicit OwnedOptions(const CallOptions& options) : key_{options.key}, options_{options} { options_.key = key_; }
    OwnedOptions(const OwnedOptions& other) : OwnedOptions{other.options_} {}
    OwnedOptions& operator=(const OwnedOptions&) = delete;

    [[nodiscard]] const CallOptions& get() const noexcept { return options_; }

private:
    std::string key_;
    CallOptions options_;
};

/// Drives the attempt loop with no thread of its own. Only the work takes one, from the bulkhead that admitted it.
class Submission : public Sleeper {
public:
    Submission(std::shared_ptr<Resource> resource, const CallOptions& given, bool hasFallback);
    void start();
    void wake(Bulkhead* bulkhead) noexcept final;

protected:
    /// Runs the work and ends the attempt. Returns whether it has kept a value for the caller.
    virtual bool attempt(AttemptLoop& loop) noexcept = 0;

    OwnedOptions options;
    Signal answered;
    /// Once answered. Empty if the answer is the value that was kept.
    std::optional<Failure> failure;

private:
    enum class Phase : std::uint8_t { Waiting, Running, Overrunning, Over };

    void advance(bool onPoolThread);
    void run();
    void afterAttempt(bool hasValue);
    void releaseCaller(int attempt);
    void end();
    [[nodiscard]] std::shared_ptr<Submission> self();

    std::shared_ptr<Resource> resource_;
    /// Guards the phase and, except while the work runs, the loop.
    std::mutex mutex_;
    Phase phase_ = Phase::Waiting;
    AttemptLoop loop_;
    TimerId deadlineTimer_;
    std::shared_ptr<void> busy_;
};

template <class Work, class Fallback>
class SubmittedWork final : public Submission, public Pending<AnswerOf<isFallback<Fallback>, ValueOf<Work>>> {
public:
    using Value = ValueOf<Work>;
    using Answer = AnswerOf<isFallback<Fallback>, Value>;

    SubmittedWork(std::shared_ptr<Resource> resource, const CallOptions& given, Work work, Fallback fallback)
        : Submission{std::move(resource), given, isFallback<Fallback>},
          work_{std::move(work)},
          fallback_{std::move(fallback)} {}

    Signal& done() noexcept override { return answered; }

    Answer take() override {
        if (!failure && value_) {
            return answerWith<Value, Fallback>(std::move(*value_));
        }
        return answerFailure<Value>(std::move(failure).value_or(Failure{}), fallback_, options.get());
    }

private:
    bool attempt(AttemptLoop& loop) noexcept override {
        Call call{loop};
        try {
            return settle(loop, call, value_.emplace(runWork(work_, loop, call)));
        } catch (...) {
            settleThrown(loop, call, std::current_exception());
            return false;
        }
    }

    Work work_;
    Fallback fallback_;
    std::optional<Storable<Value>> value_;
};

template <class Work, class Fallback>
auto submitWork(std::shared_ptr<Resource> resource, const CallOptions& options, Work work, Fallback fallback) {
    using Submitted = SubmittedWork<Work, Fallback>;
    auto submitted = std::make_shared<Submitted>(std::move(resource), options, std::move(work), std::move(fallback));
    submitted->start();
    return Future<typename Submitted::Answer>{std::move(submitted)};
}

}  // namespace switchyard::detail
