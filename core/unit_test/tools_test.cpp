#include "testing.hpp"

namespace {

namespace tools = Kokkos::Tools::Experimental;
using Events = std::vector<std::string>;

Events events;
std::uint32_t last_instance = 0, last_kernels_instance = 0;

// Restores the callbacks, and leaves out the events of the library's own workspaces.
struct Listening {
  Listening() { events.clear(); }
  ~Listening() { tools::set_callbacks(before); }
  static void note(const std::string& event) {
    if (event.find("Kokkos::") == std::string::npos) events.push_back(event);
  }
  const tools::EventSet before = tools::get_callbacks();
};

template <char kind>
void note_begin(const char* label, std::uint32_t instance, std::uint64_t* id) {
  *id = static_cast<unsigned char>(kind);
  last_instance = instance;
  Listening::note(kind + std::string(" ") + label);
}
void note_end(std::uint64_t id) { Listening::note("end " + std::string(1, char(id))); }

void listen_to_kernels_and_fences() {
  tools::set_begin_parallel_for_callback(note_begin<'f'>);
  tools::set_begin_parallel_reduce_callback(note_begin<'r'>);
  tools::set_begin_parallel_scan_callback(note_begin<'s'>);
  tools::set_end_parallel_for_callback(note_end);
  tools::set_end_parallel_reduce_callback(note_end);
  tools::set_end_parallel_scan_callback(note_end);
  tools::set_begin_fence_callback(note_begin<'w'>);
}

// What a tool hears of a loop, a reduction, a scan and a fence.
template <class Space>
Events events_of_each_pattern(const Space& space) {
  const Kokkos::RangePolicy<Space> range(space, 0, 4);
  const Kokkos::View<int, Space> sum("sum");
  const Listening listening;
  listen_to_kernels_and_fences();
  Kokkos::parallel_for("a", range, KOKKOS_LAMBDA(int){});
  Kokkos::parallel_reduce("b", range, KOKKOS_LAMBDA(int, int&){}, sum);
  Kokkos::parallel_scan("c", range, KOKKOS_LAMBDA(int, int&, bool){});
  last_kernels_instance = last_instance;
  space.fence("d");
  return events;
}

TEST_ON_SPACES(tools_see_kernels_and_fences) {
  const Space space = Kokkos::Experimental::partition_space(Space(), 1, 1)[1];
  EXPECT_EQ(events_of_each_pattern(space), (Events{"f a", "end f", "r b", "end r", "s c", "end s", "w d"}));
}

TEST_ON_SPACES(tools_see_the_instance_of_a_kernel) {
  const Space space = Kokkos::Experimental::partition_space(Space(), 1, 1)[1];
  events_of_each_pattern(space);
  EXPECT_EQ(last_kernels_instance, tools::device_id(space));
  EXPECT_NE(last_kernels_instance, tools::device_id(Space()));
  EXPECT_EQ(last_kernels_instance >> 24 << 24, tools::device_id_root<Space>());
}

TEST_ON_SPACES(paused_tools_see_nothing) {
  const Space space = Kokkos::Experimental::partition_space(Space(), 1, 1)[1];
  const Listening listening;
  listen_to_kernels_and_fences();
  tools::pause_tools();
  space.fence("unseen");
  tools::resume_tools();
  space.fence("d");
  EXPECT_EQ(events, Events{"w d"});
}

TEST(tools, none_is_loaded_without_callbacks) { EXPECT_FALSE(Kokkos::Profiling::profileLibraryLoaded()); }

TEST_ON_SPACES(tools_see_allocations_and_copies) {
  using Kokkos::Profiling::SpaceHandle;
  const Listening listening;
  Kokkos::Profiling::Experimental::set_allocate_data_callback(
      [](SpaceHandle space, const char* label, const void*, std::uint64_t bytes) {
        Listening::note(label + (" in " + (space.name + std::to_string(bytes))));
      });
  tools::set_deallocate_data_callback(
      [](SpaceHandle, const char* label, const void*, std::uint64_t) { Listening::note(std::string("~") + label); });
  tools::set_begin_deep_copy_callback(
      [](SpaceHandle, const char* to, const void*, SpaceHandle, const char* from, const void*, std::uint64_t bytes) {
        Listening::note(to + ("=" + (from + std::to_string(bytes))));
      });
  {
    const Kokkos::View<int*, Space> a("a", 3);
    const Kokkos::View<int*, Kokkos::HostSpace> b("b", 3);
    Kokkos::deep_copy(b, a);
  }
  EXPECT_EQ(events,
            (Events{std::string("a in ") + Space::memory_space::name() + "12", "b in Host12", "b=a12", "~b", "~a"}));
}

struct Count {
  KOKKOS_FUNCTION void operator()(int, long& sum, bool = false) const { ++sum; }
};

TEST_ON_SPACES(reductions_and_scans_allocate_nothing_in_the_steady_state) {
  const auto run = [](int count) {
    const Kokkos::RangePolicy<Space> range(0, count);
    long sum = 0, total = 0;
    Kokkos::parallel_reduce(range, Count{}, sum);
    Kokkos::parallel_scan(range, Count{}, total);
    EXPECT_EQ(sum + total, 2 * count);
  };
  run(2);
  const Listening listening;
  tools::set_allocate_data_callback(
      [](Kokkos::Tools::SpaceHandle, const char* label, const void*, std::uint64_t) { events.emplace_back(label); });
  for (const int count : test::edge_sizes) run(count);
  EXPECT_EQ(events, Events{});
}

TEST(tools, see_regions_sections_and_marks) {
  const Listening listening;
  tools::set_push_region_callback([](const char* label) { Listening::note(label); });
  tools::set_pop_region_callback([] { Listening::note("pop"); });
  tools::set_profile_event_callback([](const char* label) { Listening::note(label); });
  tools::set_declare_metadata_callback(
      [](const char* key, const char* value) { Listening::note(std::string(key) + value); });
  tools::set_create_profile_section_callback([](const char*, std::uint32_t* id) { *id = 7; });
  tools::set_start_profile_section_callback([](std::uint32_t id) { Listening::note("start" + std::to_string(id)); });
  tools::set_destroy_profile_section_callback([](std::uint32_t id) { Listening::note("~" + std::to_string(id)); });
  {
    const Kokkos::Profiling::ScopedRegion region(std::string_view("regional", 6));
    Kokkos::Profiling::ProfilingSection("section").start();
    Kokkos::Profiling::markEvent("mark");
    Kokkos::Tools::declareMetadata("k", "v");
  }
  EXPECT_EQ(events, (Events{"region", "start7", "~7", "mark", "kv", "pop"}));
}

TEST_ON_DEVICES(a_kernel_has_ended_when_a_tool_hears_so) {
  static const int* watched = nullptr;
  const Kokkos::View<int, Kokkos::SharedHostPinnedSpace> flag("flag");
  watched = flag.data();
  const Listening listening;
  tools::set_end_parallel_for_callback([](std::uint64_t) { Listening::note(std::to_string(*watched)); });
  Kokkos::parallel_for(
      Kokkos::RangePolicy<Space>(0, 1), KOKKOS_LAMBDA(int) { flag() = 5; });
  EXPECT_EQ(events, Events{"5"});
}

}  // namespace
