// The current callbacks, and the events that reach them.
#include "tool_events.hpp"

#include <granum/backend/spaces.hpp>
#include <granum/runtime/lifetime.hpp>
#include <granum/runtime/tools.hpp>

#include <string>
#include <utility>

#include "backend.hpp"

namespace granum::detail {

bool tools_listening = false;

namespace {

static_assert(sizeof(EventSet) == 275 * sizeof(void*), "tools are compiled with this size");

EventSet current_tool{}, paused{};
bool needs_fences = true;

EventSet built_in_tools[2];
int built_in_count = 0;

thread_local const Queue* copying_queue = nullptr;

// From inside a kernel, a global fence would never return.
void fence_for_tool(std::uint32_t /*instance*/ = 0) {
  if (current_kernel == nullptr && Kokkos::is_initialized()) wait_for_everything();
}

// Tools take labels that end in a null character.
std::string terminated(std::string_view label) { return std::string(label); }
template <class T>
const T& terminated(const T& other) {
  return other;
}
const char* raw(const std::string& label) { return label.c_str(); }
template <class T>
const T& raw(const T& other) {
  return other;
}

template <class Callback, class... Args>
void notify(Callback EventSet::*event, const Args&... args) {
  const auto tell = [&](const EventSet& tool) {
    if (tool.*event != nullptr) (tool.*event)(raw(terminated(args))...);
  };
  tell(current_tool);
  for (int i = 0; i < built_in_count; ++i) tell(built_in_tools[i]);
}

// For the events that tools take the time between.
template <class Callback, class... Args>
void notify_when_idle(Callback EventSet::*event, const Args&... args) {
  if (current_tool.*event != nullptr && needs_fences) fence_for_tool();
  notify(event, args...);
}

}  // namespace

const EventSet& current_callbacks() { return current_tool; }

void add_built_in_tool(const EventSet& callbacks) {
  built_in_tools[built_in_count++] = callbacks;
  tools_listening = true;
}

void finalize_built_in_tools() {
  const int count = std::exchange(built_in_count, 0);
  for (int i = 0; i < count; ++i)
    if (built_in_tools[i].finalize != nullptr) built_in_tools[i].finalize();
}

std::uint64_t announce_kernel_begin(Pattern pattern, std::string_view name, Queue& queue) {
  std::uint64_t id = 0;
  if (pattern == Pattern::For) Kokkos::Tools::beginParallelFor(name, queue.id, &id);
  else if (pattern == Pattern::Reduce) Kokkos::Tools::beginParallelReduce(name, queue.id, &id);
  else Kokkos::Tools::beginParallelScan(name, queue.id, &id);
  return id;
}

void announce_kernel_end(Pattern pattern, std::uint64_t id) {
  if (pattern == Pattern::For) Kokkos::Tools::endParallelFor(id);
  else if (pattern == Pattern::Reduce) Kokkos::Tools::endParallelReduce(id);
  else Kokkos::Tools::endParallelScan(id);
}

std::uint64_t announce_fence_begin(std::string_view label, const Queue* queue) {
  constexpr std::uint32_t all_instances = (1U << 17) - 1;
  const std::uint32_t global = Kokkos::DefaultExecutionSpace::impl_default_queue().id | all_instances;
  std::uint64_t id = 0;
  Kokkos::Tools::beginFence(label, queue != nullptr ? queue->id : global, &id);
  return id;
}

void announce_fence_end(std::uint64_t id) { Kokkos::Tools::endFence(id); }

void announce_allocation(const Memory& memory, std::string_view label, const void* data, std::size_t bytes) {
  Kokkos::Tools::allocateData(Kokkos::Tools::make_space_handle(memory.name), label, data, bytes);
}

void announce_deallocation(const Memory& memory, std::string_view label, const void* data, std::size_t bytes) {
  Kokkos::Tools::deallocateData(Kokkos::Tools::make_space_handle(memory.name), label, data, bytes);
}

void announce_copy_begin(const CopySide& to, const CopySide& from, std::size_t bytes, const Queue* queue) {
  using Kokkos::Tools::make_space_handle;
  copying_queue = queue;
  Kokkos::Tools::beginDeepCopy(make_space_handle(to.memory.name), to.label, to.data,
                               make_space_handle(from.memory.name), from.label, from.data, bytes);
  copying_queue = nullptr;
}

std::optional<std::uint32_t> instance_of_copy() {
  return copying_queue != nullptr ? std::optional(copying_queue->id) : std::nullopt;
}

void announce_copy_end() { Kokkos::Tools::endDeepCopy(); }

void negotiate_with_tool() {
  notify(&EventSet::provide_tool_programming_interface, 1U, Kokkos_Tools_ToolProgrammingInterface{fence_for_tool, {}});
  Kokkos_Tools_ToolSettings settings{true, {}};
  notify(&EventSet::request_tool_settings, 1U, &settings);
  needs_fences = settings.requires_global_fencing;
}

}  // namespace granum::detail

namespace Kokkos::Tools {

using namespace granum::detail;

bool profileLibraryLoaded() { return tools_listening; }

void pushRegion(std::string_view label) { notify_when_idle(&EventSet::push_region, label); }
void popRegion() { notify_when_idle(&EventSet::pop_region); }

void createProfileSection(std::string_view label, std::uint32_t* id) {
  notify(&EventSet::create_profile_section, label, id);
}
void startSection(std::uint32_t id) { notify_when_idle(&EventSet::start_profile_section, id); }
void stopSection(std::uint32_t id) { notify_when_idle(&EventSet::stop_profile_section, id); }
void destroyProfileSection(std::uint32_t id) { notify(&EventSet::destroy_profile_section, id); }

void markEvent(std::string_view label) { notify(&EventSet::profile_event, label); }
void declareMetadata(std::string_view key, std::string_view value) { notify(&EventSet::declare_metadata, key, value); }

void beginParallelFor(std::string_view label, std::uint32_t instance, std::uint64_t* id) {
  notify_when_idle(&EventSet::begin_parallel_for, label, instance, id);
}
void endParallelFor(std::uint64_t id) { notify_when_idle(&EventSet::end_parallel_for, id); }
void beginParallelReduce(std::string_view label, std::uint32_t instance, std::uint64_t* id) {
  notify_when_idle(&EventSet::begin_parallel_reduce, label, instance, id);
}
void endParallelReduce(std::uint64_t id) { notify_when_idle(&EventSet::end_parallel_reduce, id); }
void beginParallelScan(std::string_view label, std::uint32_t instance, std::uint64_t* id) {
  notify_when_idle(&EventSet::begin_parallel_scan, label, instance, id);
}
void endParallelScan(std::uint64_t id) { notify_when_idle(&EventSet::end_parallel_scan, id); }
void beginFence(std::string_view label, std::uint32_t instance, std::uint64_t* id) {
  notify(&EventSet::begin_fence, label, instance, id);
}
void endFence(std::uint64_t id) { notify(&EventSet::end_fence, id); }

SpaceHandle make_space_handle(const char* name) {
  SpaceHandle handle{};
  std::string_view(name).copy(handle.name, sizeof(handle.name) - 1);
  return handle;
}

void allocateData(SpaceHandle space, std::string_view label, const void* data, std::uint64_t bytes) {
  notify(&EventSet::allocate_data, space, label, data, bytes);
}
void deallocateData(SpaceHandle space, std::string_view label, const void* data, std::uint64_t bytes) {
  notify(&EventSet::deallocate_data, space, label, data, bytes);
}
void beginDeepCopy(SpaceHandle to_space, std::string_view to_label, const void* to, SpaceHandle from_space,
                   std::string_view from_label, const void* from, std::uint64_t bytes) {
  notify(&EventSet::begin_deep_copy, to_space, to_label, to, from_space, from_label, from, bytes);
}
void endDeepCopy() { notify(&EventSet::end_deep_copy); }
void syncDualView(std::string_view label, const void* data, bool to_device) {
  notify(&EventSet::sync_dual_view, label, data, to_device);
}
void modifyDualView(std::string_view label, const void* data, bool on_device) {
  notify(&EventSet::modify_dual_view, label, data, on_device);
}

namespace Experimental {

EventSet get_callbacks() { return current_tool; }

void set_callbacks(const EventSet& callbacks) {
  const bool has_new_terms =
      callbacks.request_tool_settings != current_tool.request_tool_settings ||
      callbacks.provide_tool_programming_interface != current_tool.provide_tool_programming_interface;
  current_tool = callbacks;
#define GRANUM_IS_SET(member, name, symbol) || current_tool.member != nullptr
  tools_listening = built_in_count > 0 GRANUM_FOR_EACH_CALLBACK(GRANUM_IS_SET);
#undef GRANUM_IS_SET
  if (has_new_terms && tools_started) negotiate_with_tool();
}

void pause_tools() {
  paused = current_tool;
  set_callbacks({});
}

void resume_tools() { set_callbacks(paused); }

#define GRANUM_DEFINE_SETTER(member, name, symbol)                  \
  void set_##name##_callback(decltype(EventSet::member) callback) { \
    EventSet callbacks = current_tool;                              \
    callbacks.member = callback;                                    \
    set_callbacks(callbacks);                                       \
  }
GRANUM_FOR_EACH_CALLBACK(GRANUM_DEFINE_SETTER)
#undef GRANUM_DEFINE_SETTER

}  // namespace Experimental
}  // namespace Kokkos::Tools
