#pragma once

#include <switchyard/alerts/alert_book.h>
#include <switchyard/alerts/event_feed.h>

#include <mutex>

namespace switchyard {

/// All that there is to tell. Events are entered under locks of the call path, so nothing slow runs under the mutex.
struct AlertLedger {
    std::mutex mutex;
    AlertBook book;
    EventFeed feed;
};

}  // namespace switchyard
