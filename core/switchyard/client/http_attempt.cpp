#include <switchyard/client/http_attempt.h>

#include <switchyard/client/http_rules.h>

#include <condition_variable>
#include <deque>

namespace switchyard::detail {
namespace {

/// Between the loop, which moves the bytes, and the caller's thread, on which the caller's code runs.
class Handover : public std::enable_shared_from_this<Handover> {
public:
    Handover(net::EventLoop& loop, const HttpRequest& request, std::size_t largestBody)
        : loop_{&loop}, request_{&request}, largestBody_{largestBody} {}

    [[nodiscard]] net::Receiver receiver() {
        const auto self = shared_from_this();
        return {.onHead = [self](const net::Head& head) { self->ending_.response = {head.status, head.headers}; },
                .onPiece = [self](std::string_view piece, const net::Done& resume) { self->take(piece, resume); },
                .onDone =
                    [self](std::error_code error) {
                        self->toCaller([self, error] {
                            self->ending_.error = error;
                            self->done_ = true;
                        });
                    },
                .onNotSent = [self] { self->sent_ = false; }};
    }

    [[nodiscard]] net::Request::Upload upload() {
        return [self = shared_from_this()](net::Request::OnUpload give) {
            self->toCaller([self, give = std::move(give)] {
                std::string piece;
                const bool goesOn = self->runCallers([&] {
                    piece = self->request_->upload();
                    return true;
                });
                self->loop_->post([give, goesOn, piece = std::move(piece)] { give(errorUnless(goesOn), piece); });
            });
        };
    }

    /// Serves the loop's requests until the exchange is over.
    HttpEnding await(Call& call) {
        while (!done_) {
            std::unique_lock lock{mutex_};
            arrived_.wait(lock, [this] { return !tasks_.empty(); });
            const Task task = std::move(tasks_.front());
            tasks_.pop_front();
            lock.unlock();
            task();
        }
        judge(call);
        if (thrown_) {
            std::rethrow_exception(thrown_);
        }
        return std::move(ending_);
    }

private:
    static std::error_code errorUnless(bool goesOn) {
        return goesOn ? std::error_code{} : std::make_error_code(std::errc::operation_canceled);
    }

    void toCaller(Task task) {
        const std::scoped_lock lock{mutex_};
        tasks_.push_back(std::move(task));
        arrived_.notify_one();
    }

    bool runCallers(const std::function<bool()>& callback) {
        spent_ = true;
        const TimePoint start = std::chrono::steady_clock::now();
        try {
            stopped_ = !callback();
        } catch (...) {
            thrown_ = std::current_exception();
            stopped_ = true;
        }
        inCallers_ += std::chrono::steady_clock::now() - start;
        return !stopped_;
    }

    void take(std::string_view piece, const net::Done& resume) {
        HttpResponse& response = ending_.response;
        if (!request_->download || isFault(outcomeOfHttpStatus(response.status))) {
            response.body += piece;
            tooLarge_ = response.body.size() > largestBody_;
            resume(tooLarge_ ? std::make_error_code(std::errc::message_size) : std::error_code{});
            return;
        }
        // `resume` holds the connection, so it is kept and destroyed on the loop's side.
        resume_ = resume;
        toCaller([self = shared_from_this(), piece = std::string{piece}] {
            const bool goesOn =
                self->runCallers([&] { return self->request_->download(self->ending_.response, piece); });
            self->loop_->post([self, goesOn] { std::exchange(self->resume_, {})(errorUnless(goesOn)); });
        });
    }

    void judge(Call& call) const {
        const int status = ending_.response.status;
        if (stopped_ || tooLarge_ || ending_.error == std::errc::invalid_argument) {
            call.ignore();
            return;
        }
        FaultDetail detail;
        if (ending_.error) {
            detail = faultOfError(ending_.error, sent_);
            // The caller used up the time, not the machine.
            detail.excused = detail.excused || (ending_.error == std::errc::timed_out &&
                                                inCallers_ * 2 > std::chrono::steady_clock::now() - startedAt_);
        } else if (isFault(outcomeOfHttpStatus(status))) {
            detail = faultOfResponse(status, ending_.response.headers);
        } else {
            if (outcomeOfHttpStatus(status) == Outcome::Ignored) {
                call.ignore();
            }
            return;
        }
        detail.progress = spent_ ? Progress::Spent : detail.progress;
        call.fail(detail);
    }

    net::EventLoop* loop_;
    const HttpRequest* request_;
    std::size_t largestBody_;

    std::mutex mutex_;
    std::condition_variable arrived_;
    std::deque<Task> tasks_;

    // The loop's, until it has handed over the last task.
    HttpEnding ending_;
    net::Done resume_;
    bool sent_ = true;
    bool tooLarge_ = false;
    // The caller's.
    TimePoint startedAt_ = std::chrono::steady_clock::now();
    Duration inCallers_{};
    bool done_ = false;
    bool spent_ = false;
    bool stopped_ = false;
    std::exception_ptr thrown_;
};

}  // namespace

HttpEnding attemptHttp(net::EventLoop& loop, net::HttpClient& client, net::Request wire, const HttpRequest& request,
                       std::size_t largestBody, Call& call) {
    const auto handover = std::make_shared<Handover>(loop, request, largestBody);
    if (request.upload) {
        wire.upload = handover->upload();
    }
    client.stream(std::move(wire), handover->receiver());
    return handover->await(call);
}

}  // namespace switchyard::detail
