#include <switchyard/gateway/relay.h>

// Each piece is written before the next is read, so the slower side sets the pace and memory stays constant.

namespace switchyard::gateway {

// The upstream is timed only while nothing waits for the client, which has limits of its own.
void Relay::renewDeadline() {
    const TimePoint now = std::chrono::steady_clock::now();
    if (isEndless_) {
        transfer_->setDeadline(now + table_->config().idleTimeout);
    } else {
        transfer_->setDeadline(awaitsUpload_ || awaitsDownload_ ? never : now + patience_);
    }
}

void Relay::beginUpload() {
    attempts_->stopClock();
    // A breaker must not be kept waiting for a probe, or be opened again, by a client that is slow.
    if (attempts_->isProbe()) {
        probePatience_ = std::make_unique<net::Timer>(lane_->loop());
        probePatience_->start(std::chrono::milliseconds{250}, [this] {
            if (!isOver_) {
                attempts_->forgoProbe();
            }
        });
    }
    readUpload();
}

void Relay::readUpload() {
    awaitsUpload_ = true;
    renewDeadline();
    exchange_->readSome(unlessOver([](Relay& relay, std::error_code error, std::string_view piece) {
        if (error) {
            relay.loseClient(error);
        } else {
            relay.takeUpload(piece);
        }
    }));
}

void Relay::takeUpload(std::string_view piece) {
    received_ += piece.size();
    awaitsUpload_ = false;
    renewDeadline();
    if (!piece.empty()) {
        transfer_->write(piece, unlessOver([](Relay& relay) { relay.readUpload(); }));
        return;
    }
    transfer_->write({}, {});
    probePatience_.reset();

    if (!isDownloading_) {
        attempts_->resumeClock();
    }
}

void Relay::passOnReply() {
    if (reply_.isWhole) {
        sent_ = reply_.body.size();
        exchange_->beginResponse(reply_.status, reply_.lines, reply_.length);
        end(reply_.status);
        exchange_->endResponse(reply_.body);
        return;
    }
    isDownloading_ = true;
    attempts_->stopClock();
    // The head goes with the first piece if that has come, and otherwise at once.
    if (transfer_->hasArrived() && reply_.status != 101) {
        readDownload();
        return;
    }
    takeDownload({});
    if (reply_.status == 101) {
        readUpload();
    }
}

void Relay::readDownload() {
    awaitsDownload_ = false;
    renewDeadline();
    transfer_->readSome(unlessOver([](Relay& relay, std::error_code error, std::string_view piece) {
        if (error) {
            relay.loseUpstream(error);
        } else {
            relay.takeDownload(piece);
        }
    }));
}

void Relay::takeDownload(std::string_view piece) {
    sent_ += piece.size();
    const bool isFirst = !std::exchange(hasResponded_, true);
    if (isFirst) {
        exchange_->beginResponse(reply_.status, reply_.lines, reply_.length);
    }
    if (transfer_->isWhole() || (piece.empty() && !isFirst)) {
        // The piece lies in the buffer of a connection that is about to be free.
        reply_.body = piece;
        transfer_->release();
        attempts_->complete(outcomeOfHttpStatus(reply_.status));
        end(reply_.status);
        exchange_->endResponse(reply_.body);
        return;
    }
    // A download that is well under way is all that a breaker needs to know.
    if (attempts_->isProbe() && !piece.empty() &&
        (sent_ > largestHeldBody || std::chrono::steady_clock::now() - startedAt_ > std::chrono::seconds{1})) {
        attempts_->complete(outcomeOfHttpStatus(reply_.status));
    }
    awaitsDownload_ = true;
    renewDeadline();
    exchange_->write(piece, unlessOver([](Relay& relay, std::error_code error) {
                         if (error) {
                             relay.loseClient({});
                         } else {
                             relay.readDownload();
                         }
                     }));
}

}  // namespace switchyard::gateway
