#include "instance_tracks.hpp"

#include <granum/runtime/tool_types.hpp>

#include <algorithm>
#include <utility>

#include "../runtime/messages.hpp"

namespace granum::detail {

void Work::account(Lap lap, Trace* trace, int track) const {
  Timed& timed = row->second;
  timed.seconds += lap.end - lap.start;
  timed.bytes += bytes;
  ++timed.calls;
  if (merged_seconds) timed.overhead_seconds += std::max(lap.end - lap.start - *merged_seconds, 0.0);
  for (const RegionCall* call = region.get(); call != nullptr; call = call->outer.get())
    call->row->second.queued_seconds += lap.end - lap.start;
  if (trace == nullptr) return;
  trace->add(track, category, category == std::string_view("region") ? region_path(*row) : row->first.label, lap,
             bytes);
}

InstanceTrack::InstanceTrack(const std::shared_ptr<Queue>& queue, Trace* trace)
    : space(queue ? queue->name : "announced"),
      is_device(queue && queue->side == device_side),
      queue_(queue),
      has_queue_(queue != nullptr),
      stopwatch_(queue ? queue->stopwatch() : std::make_unique<Stopwatch>()),
      trace_(trace) {
  const auto id = Kokkos::Tools::Experimental::identifier_from_devid(queue ? queue->id : 0);
  if (trace != nullptr)
    track_ =
        trace->add_track(text(space, " instance ", id.instance_id, is_device ? text(" on device ", id.device_id) : ""));
}

// An instance runs one thing at a time, so what another thread begins meanwhile starts when the first ends.
void InstanceTrack::begin() {
  if (open_++ == 0) stopwatch_->start();
}

void InstanceTrack::end(Work work) {
  --open_;
  stopwatch_->stop();
  running_.push_back(std::move(work));
  // In batches, because asking a device about work that has not ended is time lost.
  if (++ended_ % 64 == 0) collect();
}

void InstanceTrack::collect() {
  while (const std::optional<Lap> lap = stopwatch_->take()) {
    running_.front().account(*lap, trace_, track_);
    running_.pop_front();
  }
}

InstanceTrack& InstanceTracks::of(std::uint32_t instance, Trace* trace) {
  if (const auto known = tracks_.find(instance); known != tracks_.end() && !known->second.is_over())
    return known->second;
  // Programs that keep making instances also keep dropping them, and a dropped one has finished its work.
  for (auto track = tracks_.begin(); track != tracks_.end();) {
    const bool is_over = track->second.is_over();
    if (is_over) track->second.collect();
    track = is_over ? tracks_.erase(track) : std::next(track);
  }
  const std::vector<std::shared_ptr<Queue>> queues = live_queues();
  const auto queue = std::ranges::find(queues, instance, &Queue::id);
  if (queue == queues.end()) return tracks_.try_emplace(0, nullptr, trace).first->second;
  return tracks_.try_emplace(instance, *queue, trace).first->second;
}

void InstanceTracks::collect() {
  for (auto& [instance, track] : tracks_) track.collect();
}

}  // namespace granum::detail
