#pragma once

#include <string_view>

namespace switchyard::redis {

/// Is part of every key, and changes with what the script stores.
inline constexpr int formatVersion = 1;
/// Shares are counted in these parts of the limit, so that their sums are exact.
inline constexpr double wholeShare = 1e9;

/// Renews one instance's lease on one limit, in a time that hardly grows with the fleet.
///
/// The rate accrues to the instances in proportion to their demand. What one cannot hold spills into a pool, from which
/// any other may fill up. So permits are neither made nor lost, and when an instance happens to ask does not matter.
/// What accrues and what is pooled is time, which each turns into permits at its own rate, since rates can differ.
///
/// KEYS: a hash of the instances and their totals; their deadlines, as a sorted set.
/// ARGV: instance; new, renew, resume (it has been on its share) or leave; permits a second; burst; permits spent;
/// demand a second; the share that it holds; its dearest call; seconds to hold the share of a silent instance. Returns:
/// permits; share; instances; 0 if it is to stay on its share for now, and else 1.
inline constexpr std::string_view leaseScript = R"lua(
local book, deadlines, id, mode = KEYS[1], KEYS[2], ARGV[1], ARGV[2]
local rate, burst, spent, demand = tonumber(ARGV[3]), tonumber(ARGV[4]), tonumber(ARGV[5]), tonumber(ARGV[6])
local held, dearest, hold = tonumber(ARGV[7]), tonumber(ARGV[8]), tonumber(ARGV[9])
local whole, shared, leaseTime, gathering = 1e9, 0.9e9, 1, 1.5
local time = redis.call('TIME')
local now = time[1] + time[2] / 1e6

local function load(name)
  local packed = redis.call('HGET', book, name)
  return packed and cmsgpack.unpack(packed)
end

local fleet = load('')
if fleet and fleet.members > 0 and redis.call('EXISTS', deadlines) == 0 then
  redis.call('DEL', book)
  fleet = nil
end
if not fleet then
  fleet = {born = now, time = now, gatherUntil = 0, accrued = 0, pool = 0, weights = 0, members = 0, shares = 0, silent = 0}
  -- Only as much as could have built up since Redis started.
  local info = mode == 'new' and redis.pcall('INFO', 'server')
  fleet.pool = type(info) == 'string' and tonumber(info:match('uptime_in_seconds:(%d+)')) or 0
end

local function count(member, sign)
  fleet.shares = fleet.shares + sign * member.share
  if member.silent then
    fleet.silent = fleet.silent + sign * member.share
  else
    fleet.weights, fleet.members = fleet.weights + sign * member.weight, fleet.members + sign
  end
end

local function keep(name, member, deadline)
  count(member, 1)
  redis.call('HSET', book, name, cmsgpack.pack(member))
  redis.call('ZADD', deadlines, deadline, name)
end

local function drop(name)
  redis.call('HDEL', book, name)
  redis.call('ZREM', deadlines, name)
end

-- One whose lease has run out may be serving on its share, which is therefore held back.
for _, name in ipairs(redis.call('ZRANGEBYSCORE', deadlines, '-inf', now, 'LIMIT', 0, 100)) do
  local member = load(name)
  if member then count(member, -1) end
  if member and not member.silent and member.seen + leaseTime + hold > now then
    member.silent = true
    keep(name, member, member.seen + leaseTime + hold)
  else
    drop(name)
  end
end

local span = math.max(now - math.max(fleet.time, fleet.gatherUntil), 0) * math.max(1 - fleet.silent / whole, 0)
fleet.time = now
if fleet.members > 0 then
  fleet.accrued = fleet.accrued + span / fleet.weights
else
  fleet.pool = fleet.pool + span
end

local last = load(id)
-- After an outage the others are still on their shares, so nobody gets a lease until they have had time to come back.
if mode ~= 'new' and mode ~= 'leave' and now >= fleet.gatherUntil and
    (fleet.members == 0 or (not last and now < fleet.born + gathering)) then
  fleet.gatherUntil, fleet.pool = now + gathering, 0
end
local permits, share, leases = 0, held, now >= fleet.gatherUntil
if last then
  count(last, -1)
  if not last.silent and mode ~= 'resume' then
    permits = last.permits + last.weight * (fleet.accrued - last.accrued) * rate - spent
  end
end

if mode == 'leave' then
  drop(id)
else
  local members = fleet.members + 1
  local weight = 1 + math.floor(1e4 * math.min(demand, 1e7) + 0.05 * math.min(1e4 * rate, fleet.weights) / members)
  local part = weight / (fleet.weights + weight)
  if leases and rate > 0 then
    local moved = math.min(math.max(burst * (0.25 / members + 0.5 * part), dearest) - permits, fleet.pool * rate)
    permits, fleet.pool = permits + moved, fleet.pool - moved / rate
    share = math.floor(math.max(math.min(shared * (0.5 / members + 0.5 * part), shared - fleet.shares), 0))
  end
  -- Should this answer be lost, it still has the share that it holds.
  keep(id, {permits = permits, weight = weight, accrued = fleet.accrued, share = math.max(share, held), seen = now},
    now + leaseTime)
end
if rate > 0 then fleet.pool = math.min(fleet.pool, math.max(burst / 4, dearest) / rate) end
redis.call('HSET', book, '', cmsgpack.pack(fleet))
local lifetime = math.ceil(60 + hold + (rate > 0 and math.min(burst / rate, 1e8) or 0))
redis.call('EXPIRE', book, lifetime)
redis.call('EXPIRE', deadlines, lifetime)
return {math.floor(permits), share, fleet.members, leases and 1 or 0}
)lua";

}  // namespace switchyard::redis
