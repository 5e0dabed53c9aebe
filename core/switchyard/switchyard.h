#pragma once

// All that a service needs. Link `switchyard::service`.

#include <switchyard/base/manual_clock.h>
#include <switchyard/cache/cache.h>
#include <switchyard/config/load_config.h>
#include <switchyard/guard/fallbacks.h>
#include <switchyard/outbox/write_behind.h>
#include <switchyard/service/service.h>
