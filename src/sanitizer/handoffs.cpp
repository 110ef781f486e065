#include "handoffs.hpp"

#include <algorithm>
#include <unordered_map>
#include <vector>

#include "schedule.hpp"

namespace granum::detail::sanitizer {

namespace {

using Channel = std::size_t;
constexpr Channel no_channel = ~Channel{0};

// Kept while their kernels are pending, since a kernel on another instance may take the same lock.
constexpr std::size_t most_old_releases = 1 << 22;

struct Release {
  Stamp unit_start, fenced_until, released_at;
  Channel channel;
};

struct Handoffs {
  std::unordered_map<Address, Channel> channels;
  std::vector<Channel> parents;   // a forest of the channels that count as one
  std::vector<Release> releases;  // in the order of their stamps

  struct RunningUnit {
    Stamp start = 0, fenced_until = 0, acquired_at = 0;
    Channel channel = no_channel;
  } running;

  RunningUnit& unit() {
    if (running.start != schedule.unit_start) running = {schedule.unit_start};
    return running;
  }

  Channel root_of(Channel channel) {
    while (parents[channel] != channel) channel = parents[channel] = parents[parents[channel]];
    return channel;
  }
};

// Null until a kernel has fenced, so that plain atomics cost nothing here.
Handoffs* handoffs = nullptr;

}  // namespace

void note_release_fence() {
  if (handoffs == nullptr) handoffs = new Handoffs;
  handoffs->unit().fenced_until = schedule.now;
  schedule.advance();
}

void note_atomic(Address word, AccessKind kind) {
  if (handoffs == nullptr) return;
  const Unchecked unchecked;
  Handoffs::RunningUnit& unit = handoffs->unit();
  const bool releases = stores(kind) && unit.fenced_until != 0;
  if (!releases && !handoffs->channels.contains(word)) return;

  const auto [entry, is_new] = handoffs->channels.try_emplace(word, handoffs->parents.size());
  if (is_new) handoffs->parents.push_back(entry->second);
  else unit.acquired_at = schedule.now;
  const Channel channel = handoffs->root_of(entry->second);
  if (unit.channel != no_channel) handoffs->parents[handoffs->root_of(unit.channel)] = channel;
  unit.channel = channel;

  std::vector<Release>& all = handoffs->releases;
  if (releases && (all.empty() || all.back().fenced_until != unit.fenced_until))
    all.push_back({unit.start, unit.fenced_until, schedule.now, channel});
}

bool was_handed_over(Stamp stamp) {
  if (handoffs == nullptr) return false;
  const Handoffs::RunningUnit& unit = handoffs->unit();
  const auto release = std::ranges::lower_bound(handoffs->releases, stamp, {}, &Release::fenced_until);
  return release != handoffs->releases.end() && release->unit_start <= stamp &&
         release->released_at <= unit.acquired_at &&
         handoffs->root_of(release->channel) == handoffs->root_of(unit.channel);
}

void forget_old_handoffs() {
  if (handoffs == nullptr) return;
  const std::vector<Release>& all = handoffs->releases;
  if (all.empty() || all.back().released_at < oldest_pending || all.size() > most_old_releases)
    delete std::exchange(handoffs, nullptr);
}

}  // namespace granum::detail::sanitizer
