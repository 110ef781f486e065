// The bounds on what a memory space keeps of freed blocks.
#include "../../src/runtime/block_cache.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <random>

#include "../../src/host/host_memory.hpp"
#include "testing.hpp"

namespace block_cache {

using granum::detail::Block;
using granum::detail::Queue;

constexpr std::size_t mib = 1 << 20, gib = 1 << 30;

// A device of a given size, whose addresses are never touched.
class CountedMemory final : public granum::detail::CachedMemory {
 public:
  explicit CountedMemory(std::size_t its_size) : CachedMemory("Counted", 0), left(its_size) { limit_to(its_size); }

  void* allocate(std::size_t bytes, Queue* /*queue*/, bool /*is_temporary*/) override {
    return hand_out({.bytes = bytes});
  }
  Queue& home_queue(const void* data) override { return granum::detail::host_memory().home_queue(data); }

  std::size_t left;

 private:
  Block obtain(std::size_t bytes, int device) override {
    if (bytes > left) return {};
    left -= bytes;
    return {.data = new char, .bytes = bytes, .device = device};
  }
  void give_back(const Block& block) override {
    left += block.bytes;
    delete block.data;
  }
  std::size_t measure_bytes_left(int /*device*/) override { return left; }
};

// Memory spaces are never destroyed.
CountedMemory& device_of(std::size_t bytes) { return *new CountedMemory(bytes); }

void allocate_and_free(CountedMemory& memory, std::size_t bytes) {
  memory.deallocate(memory.allocate(bytes, nullptr, false));
}

TEST(block_cache, a_loops_temporary_is_kept_when_nothing_else_is_alive) {
  CountedMemory& memory = device_of(80 * gib);
  for (int step = 0; step < 3; ++step) allocate_and_free(memory, 100 * mib);
  EXPECT_EQ(memory.cached_bytes(), 100 * mib);
}

TEST(block_cache, a_growing_array_leaves_only_a_few_of_its_sizes_behind) {
  CountedMemory& memory = device_of(80 * gib);
  void* array = memory.allocate(mib, nullptr, false);
  for (std::size_t bytes = mib; bytes < 30 * mib; bytes += bytes / 50)
    memory.deallocate(std::exchange(array, memory.allocate(bytes, nullptr, false)));
  EXPECT_LE(memory.cached_bytes(), 90 * mib);
  memory.deallocate(array);
}

TEST(block_cache, what_is_freed_on_a_full_device_goes_back_to_it) {
  CountedMemory& memory = device_of(80 * gib);
  std::vector<void*> blocks(80);
  for (void*& block : blocks) block = memory.allocate(gib, nullptr, false);
  for (int k = 0; k < 6; ++k) memory.deallocate(blocks[k]);
  EXPECT_EQ(memory.left, 6 * gib);
  for (int k = 6; k < 80; ++k) memory.deallocate(blocks[k]);
}

TEST(block_cache, random_traffic_never_keeps_more_than_a_small_part_of_what_is_left) {
  CountedMemory& memory = device_of(8 * gib);
  std::mt19937 random(5);
  std::vector<void*> live;
  for (int step = 0; step < 5000; ++step) {
    if (live.empty() || random() % 100 < 55) {
      if (void* const block = memory.allocate(std::size_t{1000} << random() % 20, nullptr, false))
        live.push_back(block);
    } else {
      std::swap(live[random() % live.size()], live.back());
      memory.deallocate(live.back());
      live.pop_back();
    }
    // What is left is measured again after 16 MiB of new blocks, and 4 MiB are kept regardless.
    ASSERT_LE(memory.cached_bytes(), 4 * mib + (memory.left + memory.cached_bytes() + 16 * mib) / 8) << step;
  }
  for (void* block : live) memory.deallocate(block);
}

// The files of a machine, below a temporary folder.
class FakeRoot {
 public:
  FakeRoot(std::initializer_list<std::pair<const char*, const char*>> files) {
    for (const auto& [name, contents] : files) {
      const std::filesystem::path path = root_ + name;
      std::filesystem::create_directories(path.parent_path());
      std::ofstream(path) << contents;
    }
  }
  FakeRoot(const FakeRoot&) = delete;
  ~FakeRoot() { std::filesystem::remove_all(root_); }
  std::size_t memory_left() const { return granum::detail::shared_memory_left(root_); }

 private:
  std::string root_ = testing::TempDir() + "granum_root_" + std::to_string(getpid());
};

TEST(memory_left, is_what_the_machine_has_available_without_a_cgroup) {
  const FakeRoot root{{"/proc/meminfo", "MemTotal: 9000 kB\nMemFree: 10 kB\nMemAvailable:    5000 kB\n"}};
  EXPECT_EQ(root.memory_left(), std::size_t{5000} * 1024);
}

TEST(memory_left, follows_the_limit_of_an_ancestor_cgroup) {
  const FakeRoot root{{"/proc/self/cgroup", "0::/job/step/task\n"},
                      {"/sys/fs/cgroup/job/step/task/memory.max", "max\n"},
                      {"/sys/fs/cgroup/job/memory.max", "100000\n"},
                      {"/sys/fs/cgroup/job/memory.current", "70000\n"},
                      {"/sys/fs/cgroup/job/memory.stat", "anon 50000\ninactive_file 20000\n"}};
  EXPECT_EQ(root.memory_left(), 50000U);
}

TEST(memory_left, follows_a_containers_cgroup_of_version_1) {
  const FakeRoot root{{"/proc/self/cgroup", "5:cpu,cpuacct:/docker/a\n4:memory:/docker/a\n"},
                      {"/sys/fs/cgroup/memory/memory.limit_in_bytes", "100000\n"},
                      {"/sys/fs/cgroup/memory/memory.usage_in_bytes", "70000\n"}};
  EXPECT_EQ(root.memory_left(), 30000U);
}

// Beyond even what ThreadSanitizer reserves.
constexpr rlim_t far_limit = rlim_t{1} << 50;

// qemu-user accepts this limit, and then ignores it.
bool can_limit_address_space() {
  rlimit before{}, after{};
  getrlimit(RLIMIT_AS, &before);
  const rlimit lowered{far_limit, before.rlim_max};
  setrlimit(RLIMIT_AS, &lowered);
  getrlimit(RLIMIT_AS, &after);
  setrlimit(RLIMIT_AS, &before);
  return after.rlim_cur != RLIM_INFINITY;
}

TEST(memory_left, follows_the_limit_on_the_address_space) {
  if (!can_limit_address_space()) GTEST_SKIP() << "this system keeps no limit on the address space";
  const auto is_wrong = [] {
    const rlimit far{far_limit, far_limit};
    setrlimit(RLIMIT_AS, &far);
    const std::size_t before = granum::detail::address_space_left();
    const Kokkos::View<char*, Kokkos::HostSpace> view(Kokkos::view_alloc("view", Kokkos::WithoutInitializing), gib);
    const std::size_t taken = before - granum::detail::address_space_left();
    const std::size_t tables = granum::detail::is_sanitized ? gib / 16 : 0;
    return taken < gib || taken > gib + tables + mib;
  };
  EXPECT_EXIT(_exit(is_wrong()), testing::ExitedWithCode(0), "");
}

}  // namespace block_cache
