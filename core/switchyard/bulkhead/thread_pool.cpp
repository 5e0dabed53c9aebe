#include <switchyard/bulkhead/thread_pool.h>

#include <switchyard/base/platform.h>
#include <switchyard/base/timed_wait.h>
#include <switchyard/base/worker.h>
#include <switchyard/policy/require.h>

#include <deque>
#include <mutex>
#include <utility>

namespace switchyard {

struct ThreadPool::State : std::enable_shared_from_this<State> {
    explicit State(const char* name) : threadName{name} {}

    void work() {
        own = this;
        std::unique_lock lock{mutex};
        while (awaitCondition(workCame, lock, std::chrono::steady_clock::now() + std::chrono::minutes{1},
                              [this] { return !tasks.empty() || stopped || threads > most; }) &&
               !tasks.empty() && threads <= most) {
            Task task = std::move(tasks.front());
            tasks.pop_front();
            ++busy;
            lock.unlock();
            runContained(std::move(task));
            lock.lock();
            --busy;
        }
        --threads;
        threadEnded.notify_all();
        // It may have been woken for a task, and found itself one too many.
        workCame.notify_one();
    }

    /// The caller holds the mutex.
    void startThreads() {
        try {
            for (; threads < most && threads - busy < std::ssize(tasks); ++threads) {
                startThread(threadName, [self = shared_from_this()] { self->work(); }).detach();
            }
        } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): the threads there are do the work
        }
    }

    static thread_local const State* own;

    const char* threadName;
    std::mutex mutex;
    std::condition_variable workCame;
    std::condition_variable threadEnded;
    std::deque<Task> tasks;
    int most = 0;
    int queue = 0;
    int threads = 0;
    int busy = 0;
    bool stopped = false;
};

thread_local const ThreadPool::State* ThreadPool::State::own = nullptr;

ThreadPool::ThreadPool(int threads, int queue, const char* threadName) : state_{std::make_shared<State>(threadName)} {
    resize(threads, queue);
}

ThreadPool::~ThreadPool() { stop(); }

bool ThreadPool::tryPost(Task task) {
    std::unique_lock lock{state_->mutex};
    if (state_->stopped || std::ssize(state_->tasks) - std::max(state_->most - state_->busy, 0) >= state_->queue) {
        return false;
    }
    state_->tasks.push_back(std::move(task));
    state_->startThreads();
    if (state_->threads == 0) {
        const Task refused = std::move(state_->tasks.back());
        state_->tasks.pop_back();
        lock.unlock();
        return false;
    }
    // A copy, since the task may end by destroying this pool.
    const std::shared_ptr<State> state = state_;
    lock.unlock();
    state->workCame.notify_one();
    return true;
}

void ThreadPool::resize(int threads, int queue) {
    checks::requireBetween(threads, 1, maxThreads, {{}, "threads"});
    checks::requireBetween(queue, 0, std::numeric_limits<int>::max(), {{}, "queue"});
    const std::scoped_lock lock{state_->mutex};
    state_->most = threads;
    state_->queue = queue;
    state_->startThreads();
    state_->workCame.notify_all();
}

ThreadPoolStatus ThreadPool::status() const {
    const std::scoped_lock lock{state_->mutex};
    return {state_->threads, state_->busy, static_cast<int>(state_->tasks.size())};
}

void ThreadPool::stop(TimePoint deadline) {
    std::deque<Task> dropped;
    std::unique_lock lock{state_->mutex};
    if (std::exchange(state_->stopped, true)) {
        return;
    }
    state_->workCame.notify_all();
    const int self = State::own == state_.get() ? 1 : 0;
    if (!awaitCondition(state_->threadEnded, lock, deadline, [&] { return state_->threads == self; })) {
        dropped.swap(state_->tasks);
    }
}

}  // namespace switchyard
