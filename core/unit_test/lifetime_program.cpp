// Each case starts the library itself, in a process of its own.
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <iostream>

#include "../../src/host/host_memory.hpp"
#include "../../src/profile/trace.hpp"
#include "../../src/runtime/device_choice.hpp"
#include "../../src/runtime/options.hpp"
#include "testing.hpp"

namespace {

using granum::detail::choose_device;
using Kokkos::InitializationSettings;
using HostView = Kokkos::View<char*, Kokkos::HostSpace>;

class Arguments {
 public:
  explicit Arguments(std::vector<std::string> words) : count(int(words.size())), words_(std::move(words)) {
    for (std::string& word : words_) values.push_back(word.data());
    values.push_back(nullptr);
  }
  granum::detail::CommandLine read() { return granum::detail::read_command_line(count, values.data()); }

  int count;
  std::vector<char*> values;

 private:
  std::vector<std::string> words_;
};

// Sets a variable until the end of the scope.
class Variable {
 public:
  Variable(const char* name, const char* value) : name_(name) { setenv(name, value, 1); }
  Variable(const Variable&) = delete;
  ~Variable() { unsetenv(name_); }

 private:
  const char* name_;
};

TEST(options, recognised_flags_are_read_and_removed_as_people_type_them) {
  Arguments arguments({"app", "--kokkos-num-threads", "+3", "input", "--kokkos-disable-warnings",
                       "--kokkos-print-configuration=No", "--kokkos-device-id='2'\r", "--kokkos-tools-args=a b",
                       "--kokkos-map-device-id-by=MPI_rank", "--help"});
  const auto [settings, warnings, help] = arguments.read();
  EXPECT_EQ(std::tuple(settings.get_num_threads(), settings.get_disable_warnings(), settings.get_device_id()),
            std::tuple(3, true, 2));
  EXPECT_TRUE(settings.has_print_configuration() && !settings.get_print_configuration() && !settings.has_tools_libs());
  EXPECT_EQ(std::pair(settings.get_tools_args(), settings.get_map_device_id_by()),
            (std::pair<std::string, std::string>("a b", "mpi_rank")));
  EXPECT_TRUE(help == granum::detail::Help::shared && warnings.empty());
  EXPECT_EQ(std::vector<std::string>(arguments.values.begin(), arguments.values.begin() + arguments.count),
            (std::vector<std::string>{"app", "input", "--help"}));
  EXPECT_EQ(arguments.values[3], nullptr);
}

TEST(options, near_misses_are_kept_and_warned_of) {
  Arguments arguments({"app", "--kokkos-num-treads=2", "-kokkos-num-threads=2", "\u2013kokkos-num-threads=2",
                       "--kokkos_num_threads=2", "--other"});
  EXPECT_EQ(arguments.read().warnings.size(), 4U);
  EXPECT_EQ(arguments.count, 6);
}

TEST(options, the_environment_fills_in_what_the_settings_leave_open) {
  const Variable threads("KOKKOS_NUM_THREADS", " \"5\"\r"), device("KOKKOS_DEVICE_ID", "4"),
      empty("KOKKOS_TOOLS_LIBS", ""), older("KOKKOS_PROFILE_LIBRARY", "tool.so"),
      quiet("KOKKOS_DISABLE_WARNINGS", "ON"), cache("GRANUM_BLOCK_CACHE_MIB", "0");
  std::vector<std::string> warnings;
  const InitializationSettings settings =
      granum::detail::with_environment(InitializationSettings().set_device_id(1), warnings);
  EXPECT_EQ(std::tuple(settings.get_num_threads(), settings.get_device_id(), settings.get_tools_libs()),
            std::tuple(5, 1, "tool.so"));
  EXPECT_TRUE(settings.get_disable_warnings() && settings.has_block_cache_mib());
}

TEST(options, the_device_follows_the_setting_then_ctest_then_the_local_rank) {
  EXPECT_EQ(choose_device({}, 4), 0);
  const Variable rank("OMPI_COMM_WORLD_LOCAL_RANK", "5");
  EXPECT_EQ(choose_device({}, 4), 1);
  const Variable visible("KOKKOS_VISIBLE_DEVICES", "3, 0,2");
  EXPECT_EQ(choose_device({}, 4), 2);
  const Variable type("CTEST_KOKKOS_DEVICE_TYPE", "gpus"), groups("CTEST_RESOURCE_GROUP_COUNT", "6"),
      group("CTEST_RESOURCE_GROUP_5_GPUS", "id:1,slots:1");
  EXPECT_EQ(choose_device({}, 4), 1);
  EXPECT_EQ(choose_device(InitializationSettings().set_device_id(0), 4), 3);
  EXPECT_DEATH(choose_device(InitializationSettings().set_device_id(3), 4), "Requested GPU with id '3' but only 3");
  EXPECT_DEATH(choose_device({}, 3), "KOKKOS_VISIBLE_DEVICES=3, 0,2.*from 0 to 2");
}

TEST(options, every_launcher_s_local_rank_comes_before_that_of_the_slurm_task_that_started_it) {
  const Variable outer("SLURM_LOCALID", "1");
  EXPECT_EQ(choose_device({}, 4), 1);
  for (const char* name :
       {"OMPI_COMM_WORLD_LOCAL_RANK", "MV2_COMM_WORLD_LOCAL_RANK", "MVP_COMM_WORLD_LOCAL_RANK", "MPI_LOCALRANKID",
        "PMI_LOCAL_RANK", "PALS_LOCAL_RANKID", "FLUX_TASK_LOCAL_ID", "JSM_NAMESPACE_LOCAL_RANK"}) {
    const Variable rank(name, "3");
    EXPECT_EQ(choose_device({}, 4), 3) << name;
  }
}

TEST(options, a_number_in_a_variable_is_read_as_far_as_it_goes_with_a_warning) {
  for (const char* value : {"2,1", "2.7", "2x", "2 1"}) {
    const Variable threads("KOKKOS_NUM_THREADS", value);
    std::vector<std::string> warnings;
    EXPECT_EQ(granum::detail::with_environment({}, warnings).get_num_threads(), 2) << value;
    EXPECT_EQ(warnings.size(), 1U) << value;
  }
}

TEST(options, a_number_in_a_flag_is_read_as_far_as_it_goes_with_a_warning) {
  const granum::detail::CommandLine line = Arguments({"app", "--kokkos-device-id=1,0"}).read();
  EXPECT_EQ(line.settings.get_device_id(), 1);
  ASSERT_EQ(line.warnings.size(), 1U);
  EXPECT_NE(line.warnings[0].find("'--kokkos-device-id=1,0' is read as 1"), std::string::npos);
}

TEST(options, the_older_spelling_names_the_tool_library) {
  EXPECT_EQ(Arguments({"app", "--kokkos-tools-library=tool.so"}).read().settings.get_tools_libs(), "tool.so");
}

// The profile setting, and how many arguments the program is left with.
std::pair<std::string, int> profile_before(const std::string& next) {
  Arguments arguments({"app", "--granum-profile", next});
  const granum::detail::CommandLine line = arguments.read();
  return {line.settings.get_profile(), arguments.count - 1};
}

TEST(options, a_timeline_s_name_may_follow_a_space) {
  const std::string path = testing::TempDir() + "timeline" + std::to_string(getpid()) + ".json";
  EXPECT_EQ(profile_before(path), std::pair(path, 0));
  granum::detail::Trace(path, 0, 0).finish();
  EXPECT_EQ(profile_before(path), std::pair(path, 0));
  unlink(path.c_str());
}

TEST(options, the_program_s_own_argument_is_not_taken_for_a_timeline) {
  const std::string deck = testing::TempDir() + "deck" + std::to_string(getpid()) + ".json";
  std::ofstream(deck) << "{}";
  for (const std::string next : {deck.c_str(), "input.txt", "--output=result.json", "output=result.json"})
    EXPECT_EQ(profile_before(next), std::pair(std::string("true"), 1)) << next;
  unlink(deck.c_str());
}

TEST(options, specialize_is_read_as_one_of_three_words) {
  EXPECT_EQ(Arguments({"app", "--granum-specialize", "0"}).read().settings.get_specialize(), "on");
  EXPECT_EQ(Arguments({"app", "--granum-specialize=No"}).read().settings.get_specialize(), "off");
  EXPECT_EQ(Arguments({"app", "--granum-specialize", "Always"}).read().settings.get_specialize(), "always");
}

TEST(options, bad_values_are_named) {
  EXPECT_DEATH(Arguments({"--granum-specialize=often"}).read(), "often.*on, off or always");
  EXPECT_DEATH(Arguments({"--kokkos-num-threads=many"}).read(),
               "Error: cannot convert command line argument '--kokkos-num-threads=many'.*whole number");
  EXPECT_DEATH(Arguments({"--kokkos-num-threads=99999999999"}).read(), "cannot convert");
  EXPECT_DEATH(Arguments({"--kokkos-tools-help=maybe"}).read(), "maybe.*true, yes");
  EXPECT_DEATH(Arguments({"--kokkos-device-id"}).read(), "expecting a value after.*--kokkos-device-id");
  const Variable threads("KOKKOS_NUM_THREADS", "-2");
  EXPECT_DEATH(Kokkos::initialize(), "Error: environment variable 'KOKKOS_NUM_THREADS=-2'.*at least 1");
}

struct Nothing {
  KOKKOS_FUNCTION void operator()(int) const {}
};

TEST(unstarted, use_before_initialize_is_named) {
  EXPECT_FALSE(Kokkos::is_initialized() || Kokkos::is_finalized());
  EXPECT_DEATH(Kokkos::View<int*>("early", 4), "early.*is being constructed before initialize");
  EXPECT_DEATH(Kokkos::parallel_for("eager", 4, Nothing{}), "parallel_for.. ..before.. Kokkos::initialize.*eager");
  EXPECT_DEATH(Kokkos::finalize(), "finalize.. may only be called after");
}

#if defined(KOKKOS_ENABLE_CUDA)
TEST(unstarted, a_missing_gpu_is_named) {
  const Variable hidden("CUDA_VISIBLE_DEVICES", "-1");
  EXPECT_DEATH(Kokkos::initialize(), "built for CUDA, but found no GPU");
}
#endif

void start_and_stop() { const Kokkos::ScopeGuard guard; }

TEST(started, a_late_kernel_is_explained_before_the_known_phrase) {
  EXPECT_DEATH((start_and_stop(), Kokkos::parallel_for("tardy", 4, Nothing{})),
               "(^|\n)The parallel_for \"tardy\" is dispatched after Kokkos::finalize[^\n]* Known as: Kokkos ERROR: "
               "attempting to call parallel_for");
}

TEST(started, use_after_finalize_and_second_calls_are_named) {
  EXPECT_DEATH((start_and_stop(), Kokkos::initialize()), "Error: Kokkos::initialize.. has already been called");
  EXPECT_DEATH((start_and_stop(), Kokkos::finalize()), "Error: Kokkos::finalize.. has already been called");
  EXPECT_DEATH((start_and_stop(), HostView("late", 1)), "late.*is being constructed after finalize");
  EXPECT_DEATH((start_and_stop(), Kokkos::parallel_for("tardy", 4, Nothing{})),
               "Kokkos ERROR: attempting to call parallel_for.. ..after.. Kokkos::finalize.. was called.*tardy.* "
               "policy RangePolicy\\.");
  const auto outlive = [] {
    Kokkos::initialize();
    const HostView view("lingering", 1);
    Kokkos::finalize();
  };
  EXPECT_DEATH(outlive(), "Kokkos allocation \"lingering\" is being deallocated after Kokkos::finalize was called");
}

// Runs `program` in a process of its own, which must exit normally having printed `pattern`.
void expect_output(void (*program)(), const char* pattern) {
  EXPECT_EXIT((program(), std::exit(0)), testing::ExitedWithCode(0), pattern);
}

// Eight threads or more fill long runs in another way.
TEST(started, many_threads_fill_a_run_and_nothing_else) {
  const auto is_wrong = [] {
    const Kokkos::ScopeGuard guard(InitializationSettings().set_num_threads(8));
    constexpr int length = 100003;
    const Kokkos::View<int*, Kokkos::HostSpace> all("all", length + 2);
    Kokkos::deep_copy(Kokkos::subview(all, std::pair(1, length + 1)), 0x01020304);
    return std::count(all.data(), all.data() + all.size(), 0x01020304) != length || all(0) != 0 || all(length + 1) != 0;
  };
  EXPECT_EXIT(std::exit(is_wrong()), testing::ExitedWithCode(0), "");
}

TEST(started, only_our_own_help_flag_ends_the_program) {
  const auto start_with = [](const char* flag) {
    Arguments arguments({"app", flag});
    std::cout.rdbuf(std::cerr.rdbuf());
    Kokkos::initialize(arguments.count, arguments.values.data());
    std::exit(3);
  };
  EXPECT_EXIT(start_with("--kokkos-help"), testing::ExitedWithCode(0), "--kokkos-num-threads");
  EXPECT_EXIT(start_with("--help"), testing::ExitedWithCode(3), "--kokkos-num-threads");
}

TEST(started, flags_take_effect_and_finalize_may_be_left_out) {
  expect_output(
      [] {
        Arguments arguments({"app", "--kokkos-num-threads=2", "--kokkos-num-treads=2"});
        Kokkos::initialize(arguments.count, arguments.values.data());
        Kokkos::parallel_for(4, Nothing{});
        Kokkos::print_configuration(std::cerr);
      },
      "Warning: command line argument '--kokkos-num-treads=2' is not recognized.*Kokkos Version: 5.1.0.*"
#if defined(KOKKOS_ENABLE_OPENMP)
      "OpenMP: 2 threads"
#endif
  );
}

TEST(started, hooks_run_latest_first_even_from_atexit) {
  expect_output(
      [] {
        Kokkos::initialize();
        std::atexit(Kokkos::finalize);
        Kokkos::push_finalize_hook([view = Kokkos::View<int*>("kept", 4)] { std::cerr << view.label(); });
        Kokkos::push_finalize_hook([] { std::cerr << "first "; });
      },
      "first kept");
}

#if defined(GRANUM_ENABLE_EMULATOR) && !defined(GRANUM_ENABLE_SANITIZER)
// The order in which a process with that seed and one thread runs a loop.
std::string emulated_order(int seed) {
  int ends[2];
  EXPECT_EQ(pipe(ends), 0);
  if (fork() == 0) {  // Safe here: this process has not started the library.
    Kokkos::initialize(InitializationSettings().set_emulator_seed(seed).set_emulator_threads(1));
    Kokkos::parallel_for(26, [out = ends[1]](int i) { dprintf(out, "%c", 'a' + i); });
    Kokkos::finalize();
    _exit(0);
  }
  wait(nullptr);
  close(ends[1]);
  std::string order(26, ' ');
  EXPECT_EQ(read(ends[0], order.data(), order.size()), 26);
  close(ends[0]);
  return order;
}

TEST(started, the_emulator_replays_a_seed_exactly_and_varies_with_it) {
  const std::string alphabet = "abcdefghijklmnopqrstuvwxyz", order = emulated_order(7);
  EXPECT_TRUE(order != alphabet && std::ranges::is_permutation(order, alphabet)) << order;
  EXPECT_EQ(emulated_order(7), order);
  EXPECT_NE(emulated_order(8), order);
}
#endif

#if defined(KOKKOS_ENABLE_CUDA)
struct WriteLate {
  int* target;
  KOKKOS_FUNCTION void operator()(int) const {
    KOKKOS_IF_ON_DEVICE((for (const long start = clock64(); clock64() - start < 200000000;){}))
    *target = -1;
  }
};

void free_under_a_kernel() {
  const Kokkos::ScopeGuard guard(InitializationSettings().set_async_allocations(true));
  const Kokkos::Cuda busy = Kokkos::Experimental::partition_space(Kokkos::Cuda(), 1)[0];
  Kokkos::View<int> view("freed");
  Kokkos::parallel_for(Kokkos::RangePolicy(busy, 0, 1), WriteLate{view.data()});
  view = {};
  view = Kokkos::View<int>("next");
  std::cerr << cudaGetErrorName(cudaStreamQuery(busy.cuda_stream())) << ' ' << test::value_of(view);
}

TEST(started, async_allocations_neither_wait_nor_reuse_a_busy_block) {
  expect_output(free_under_a_kernel, "cudaErrorNotReady 0");
}

void copy_a_host_view_twice() {
  const Kokkos::ScopeGuard guard(InitializationSettings().set_pin_host_views(true));
  const Kokkos::View<char*> on_device("on device", 1 << 20);
  const HostView on_host("on host", 1 << 20);
  for (int k = 0; k < 2; ++k) Kokkos::deep_copy(on_device, on_host);
  const bool needs_no_pinning = Kokkos::Cuda().cuda_device_prop().pageableMemoryAccessUsesHostPageTables != 0;
  std::cerr << (needs_no_pinning || cudaHostUnregister(on_host.data()) == cudaSuccess ? "pinned" : "pageable");
}

TEST(started, host_views_are_pinned_on_request_and_the_program_may_undo_that) {
  expect_output(copy_a_host_view_twice, "pinned");
}
#endif

// Prints the MiB in the cache after each step.
template <int limit>
void exercise_cache() {
  const auto show = [] { std::cerr << (granum::detail::host_memory().cached_bytes() >> 20) << ' '; };
  Kokkos::initialize(InitializationSettings().set_block_cache_mib(limit));
  for (const int mib : {4, 4, 2, 7, 11}) {
    HostView("brief", mib << 20).label();
    show();
  }
  test::error_from([] { HostView("giant", std::size_t{1} << 50).label(); });
  show();
  HostView("brief", 1 << 20).label();
  Kokkos::finalize();
  show();
}

TEST(started, the_block_cache_is_bounded_and_empties_before_failing_and_at_finalize) {
  const bool has_no_cache = granum::detail::under_address_sanitizer() || granum::detail::is_sanitized;
  expect_output(exercise_cache<10>, has_no_cache ? "0 0 0 0 0 .*0 0 $" : "^4 4 6 9 9 0 0 $");
  expect_output(exercise_cache<0>, "0 0 0 0 0 .*0 0 $");
}

}  // namespace

int main(int argc, char* argv[]) {
  testing::InitGoogleTest(&argc, argv);
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  return RUN_ALL_TESTS();
}
