// Turns the tools' events into the profiler's figures.
#include <cstdio>
#include <granum/backend/shapes.hpp>
#include <granum/runtime/allocation.hpp>
#include <mutex>
#include <numeric>
#include <optional>
#include <thread>
#include <vector>

#include "../runtime/messages.hpp"
#include "../runtime/options.hpp"
#include "escape.hpp"
#include "gpu_use.hpp"
#include "instance_tracks.hpp"
#include "report.hpp"
#include "summary_file.hpp"
#include "tools.hpp"

namespace granum::detail {

bool profiler_listening = false;

namespace {

using Kokkos::Tools::SpaceHandle;

std::optional<int> mpi_rank() {
  for (const char* name :
       {"OMPI_COMM_WORLD_RANK", "PMIX_RANK", "PMI_RANK", "MV2_COMM_WORLD_RANK", "MVP_COMM_WORLD_RANK", "PALS_RANKID",
        "FLUX_TASK_RANK", "JSM_NAMESPACE_RANK", "SLURM_PROCID"})
    if (const auto rank = parse_int(environment_value(name).value_or(""))) return rank;
  return std::nullopt;
}

// How long that many bytes take to move, at a usual rate for the two memories.
double transfer_seconds(bool is_from_host, bool is_to_host, std::uint64_t bytes) {
  return double(bytes) / (is_from_host != is_to_host ? 25e9 : is_from_host ? 10e9 : 1e12);
}

// A copy that moves its bytes in less than this is mostly overhead.
constexpr double small_copy_seconds = 2e-6;

// A kernel, copy or fence that a thread has begun and not yet ended.
struct OpenCall {
  Work work;
  InstanceTrack* instance;  // null for what the thread itself waits for
  double start;
};

struct HostThread {
  std::vector<OpenCall> calls;
  std::shared_ptr<const RegionCall> region;
  int depth = 0;  // of regions, including those too deep to follow
  int track = 0;
  const std::string* last_allocated = nullptr;
  bool follows_small_copy = false;
  bool has_queued_work = false;  // on a device, since its last fence

  const TimedRow* region_row() const { return region ? region->row : nullptr; }
};

class Profiler {
 public:
  // An empty path means no such file.
  Profiler(bool prints_report, const std::string& trace_path, const std::string& summary_path)
      : prints_report_(prints_report) {
    if (!summary_path.empty() && summary_path == trace_path)
      abort_with(text("Error: --granum-profile and --granum-profile-summary both name '", escaped(trace_path),
                      "', but need a file each. Raised by Kokkos::initialize()."));
    if (!summary_path.empty()) summary_.emplace(with_rank(summary_path), rank_);
    if (!trace_path.empty()) trace_ = std::make_unique<Trace>(with_rank(trace_path), rank_.value_or(0), started_);
  }

  void begin_kernel(const char* label, std::uint32_t instance, std::uint64_t* /*id*/) {
    HostThread& thread = this_thread();
    if (!thread.calls.empty() && thread.calls.back().work.category == copy) {
      thread.calls.push_back({});  // It does the copy's work, and is counted there.
      return;
    }
    InstanceTrack& track = instances_.of(instance, trace_.get());
    TimedRow& row = figures_.kernels.row(track.space, label, thread.region_row());
    row.second.is_on_device = track.is_device;
    thread.follows_small_copy = false;
    begin(thread, {&row, kernel, 0, thread.region}, &track);
  }

  void count_iterations(std::uint64_t iterations) {
    if (Timed* const timed = open_kernel(this_thread())) timed->iterations += iterations;
  }

  void compare_threads(std::span<const double> seconds) {
    Timed* const timed = open_kernel(this_thread());
    if (timed == nullptr) return;
    const double busiest = std::ranges::max(seconds);
    timed->busiest_seconds += busiest;
    timed->idle_seconds += busiest - std::accumulate(seconds.begin(), seconds.end(), 0.0) / double(seconds.size());
  }

  void inspect_launch(const GpuLaunch& launch) {
    Timed* const timed = open_kernel(this_thread());
    if (timed == nullptr) return;
    if (gpu_uses_.size() > Table<Timed>::most_rows) gpu_uses_.clear();  // Scratch sizes may keep changing.
    auto known = gpu_uses_.find(launch);
    if (known == gpu_uses_.end()) known = gpu_uses_.emplace(launch, gpu_use_of(launch)).first;
    timed->gpu.include(known->second);
  }

  void begin_copy(SpaceHandle to_space, const char* to, const void* to_data, SpaceHandle from_space, const char* from,
                  const void* from_data, std::uint64_t bytes) {
    HostThread& thread = this_thread();
    const std::string target = to_space.name, source = from_space.name;
    const bool is_fill = std::string_view(from) == "Scalar";
    const bool does_nothing = bytes == 0 || to_data == from_data;
    const std::string category = does_nothing                  ? "nothing to copy"
                                 : is_fill || source == target ? target
                                                               : source + " to " + target;
    TimedRow& row = figures_.copies.row(category, copy_text(to, from), thread.region_row());
    Work work{&row, copy, does_nothing ? 0 : bytes, thread.region};
    if (!does_nothing) {
      const bool is_to_host = is_host_memory(target), is_from_host = is_fill ? is_to_host : is_host_memory(source);
      const double needed = transfer_seconds(is_from_host, is_to_host, bytes);
      const bool is_small = needed < small_copy_seconds;
      row.second.is_to_host = is_to_host && !is_from_host;
      row.second.small_copies += is_small ? 1 : 0;
      if (std::exchange(thread.follows_small_copy, is_small) && is_small) work.merged_seconds = needed;
    }
    const std::optional<std::uint32_t> instance = instance_of_copy();
    begin(thread, std::move(work), instance ? &instances_.of(*instance, trace_.get()) : nullptr);
  }

  void begin_fence(const char* label, std::uint32_t /*instance*/, std::uint64_t* /*id*/) {
    HostThread& thread = this_thread();
    std::string full_label = label;
    if (!thread.calls.empty() && thread.calls.front().work.row != nullptr)
      full_label += ", in " + thread.calls.front().work.row->first.label;
    else if (full_label == initialization_fence && thread.last_allocated != nullptr)
      full_label += ", of " + *thread.last_allocated;
    TimedRow& row = figures_.fences.row("", full_label);
    // A wait inside a kernel's call is for its result.
    if (std::exchange(thread.has_queued_work, false)) {
      if (Timed* const waiting = thread.calls.empty() ? &row.second : open_kernel(thread)) ++waiting->stalls;
    }
    begin(thread, {&row, "fence", 0, nullptr}, nullptr);
  }

  void end_with_id(std::uint64_t /*id*/) { end(); }

  void end() {
    HostThread& thread = this_thread();
    if (thread.calls.empty()) return;
    OpenCall call = std::move(thread.calls.back());
    thread.calls.pop_back();
    if (call.work.row == nullptr) return;
    if (call.instance != nullptr) return call.instance->end(std::move(call.work));
    const double now = host_seconds();
    call.work.account({call.start, now}, trace_.get(), track_of(thread));
    // A blocking copy starts once it has waited for earlier work.
    if (!thread.calls.empty() && call.work.row->first.label.starts_with(fence_before_copy))
      thread.calls.back().start = now;
  }

  void push_region(const char* label) {
    HostThread& thread = this_thread();
    if (++thread.depth > deepest_region) return;
    TimedRow& row = figures_.regions.row("", label, thread.region_row());
    thread.region = std::make_shared<RegionCall>(RegionCall{&row, host_seconds(), thread.region});
  }

  void pop_region() { pop_region_of(this_thread()); }

  void allocate(SpaceHandle space, const char* label, const void* data, std::uint64_t bytes) {
    auto& row = figures_.allocations.row(space.name, label);
    const Block block{&figures_.spaces.row(space.name, "").second, &row.second, bytes};
    if (!blocks_.emplace(data, block).second) return;
    block.space->add(bytes);
    block.label->add(bytes);
    this_thread().last_allocated = &row.first.label;
  }

  // By address, since a program may free a block under another label, or one that it got before initialize.
  void deallocate(SpaceHandle /*space*/, const char* /*label*/, const void* data, std::uint64_t /*bytes*/) {
    const auto freed = blocks_.extract(data);
    if (!freed) return;
    freed.mapped().space->remove(freed.mapped().bytes);
    freed.mapped().label->remove(freed.mapped().bytes);
  }

  void finish() {
    for (auto& [id, thread] : threads_)
      while (thread.depth > 0) pop_region_of(thread);
    instances_.collect();
    figures_.seconds = host_seconds() - started_;
    std::string report;
    if (prints_report_)
      report = text("\nGranum profile", rank_ ? text(" of rank ", *rank_) : "", ": ", report_text(figures_), appendix,
                    '\n', trace_ ? trace_->finish() : "For a timeline as well, use --granum-profile=FILE.json.", '\n');
    if (summary_ && !summary_->write(figures_))
      report += text("Warning: the summary in ", escaped(summary_->path()),
                     " is incomplete, as a write failed. Is the disk full?\n");
    // In one piece, so that ranks do not interleave.
    std::fflush(stdout);
    std::fwrite(report.data(), 1, report.size(), stderr);
  }

  std::mutex mutex;
  std::string appendix;

 private:
  static constexpr const char *kernel = "kernel", *copy = "copy";
  static constexpr int deepest_region = 64;

  struct Block {
    Usage *space, *label;
    std::uint64_t bytes;
  };

  HostThread& this_thread() { return threads_[std::this_thread::get_id()]; }

  static Timed* open_kernel(HostThread& thread) {
    const bool is_in_kernel = !thread.calls.empty() && thread.calls.back().work.category == kernel;
    return is_in_kernel ? &thread.calls.back().work.row->second : nullptr;
  }

  std::string with_rank(std::string path) const {
    return rank_ ? path.insert(path.rfind('.'), '.' + std::to_string(*rank_)) : path;
  }

  int track_of(HostThread& thread) {
    if (trace_ && thread.track == 0) thread.track = trace_->add_track(text("Host thread ", ++host_tracks_));
    return thread.track;
  }

  static void begin(HostThread& thread, Work work, InstanceTrack* instance) {
    thread.calls.push_back({std::move(work), instance, host_seconds()});
    if (instance == nullptr) return;
    thread.has_queued_work |= instance->is_device;
    instance->begin();
  }

  void pop_region_of(HostThread& thread) {
    if (thread.depth == 0 || thread.depth-- > deepest_region) return;
    const std::shared_ptr<const RegionCall> call = std::exchange(thread.region, thread.region->outer);
    Work{call->row, "region", 0, nullptr}.account({call->start, host_seconds()}, trace_.get(), track_of(thread));
  }

  const double started_ = host_seconds();
  const std::optional<int> rank_ = mpi_rank();
  const bool prints_report_;
  Figures figures_;
  std::optional<SummaryFile> summary_;
  std::unique_ptr<Trace> trace_;
  InstanceTracks instances_;
  std::map<std::thread::id, HostThread> threads_;
  std::map<const void*, Block> blocks_;
  std::map<GpuLaunch, GpuUse> gpu_uses_;
  int host_tracks_ = 0;
};

// Deleted at finalize only: at exit the CUDA runtime may be gone already.
Profiler* profiler = nullptr;

template <auto handler>
constexpr auto profiler_callback = [](auto... args) {
  const std::lock_guard lock(profiler->mutex);
  (profiler->*handler)(args...);
};

}  // namespace

void add_to_profile(const std::string& section) {
  if (profiler != nullptr) profiler->appendix += section;
}

void note_shape(const BoxBounds& box) {
  if (profiler_listening) profiler_callback<&Profiler::count_iterations>(box.points());
}

void note_shape(const League& league) {
  if (profiler_listening) profiler_callback<&Profiler::count_iterations>(std::uint64_t(league.size));
}

void note_thread_seconds(std::span<const double> seconds) { profiler_callback<&Profiler::compare_threads>(seconds); }

void note_gpu_launch(const void* function, unsigned block_threads, std::size_t shared_bytes) {
  profiler_callback<&Profiler::inspect_launch>(GpuLaunch{function, block_threads, shared_bytes});
}

void start_profiler(const Kokkos::InitializationSettings& settings) {
  const std::optional<bool> is_on = parse_switch(settings.get_profile());
  const bool prints_report = settings.has_profile() && is_on.value_or(true);
  if (!prints_report && !settings.has_profile_summary()) return;
  profiler = new Profiler(prints_report, is_on ? "" : settings.get_profile(), settings.get_profile_summary());
  profiler_listening = true;
  EventSet events{};
  events.begin_parallel_for = events.begin_parallel_reduce = events.begin_parallel_scan =
      profiler_callback<&Profiler::begin_kernel>;
  events.begin_fence = profiler_callback<&Profiler::begin_fence>;
  events.end_parallel_for = events.end_parallel_reduce = events.end_parallel_scan = events.end_fence =
      profiler_callback<&Profiler::end_with_id>;
  events.begin_deep_copy = profiler_callback<&Profiler::begin_copy>;
  events.end_deep_copy = profiler_callback<&Profiler::end>;
  events.push_region = profiler_callback<&Profiler::push_region>;
  events.pop_region = profiler_callback<&Profiler::pop_region>;
  events.allocate_data = profiler_callback<&Profiler::allocate>;
  events.deallocate_data = profiler_callback<&Profiler::deallocate>;
  events.finalize = [] {
    profiler_listening = false;
    std::unique_ptr<Profiler>(std::exchange(profiler, nullptr))->finish();
  };
  add_built_in_tool(events);
}

}  // namespace granum::detail
