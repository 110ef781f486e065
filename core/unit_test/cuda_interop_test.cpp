// The library beside a program's own streams, captures and page-locking.
#include <Kokkos_Random.hpp>

#include "testing.hpp"

#if defined(KOKKOS_ENABLE_CUDA)
#include <algorithm>
#include <memory>
#include <numeric>
#include <optional>
#include <thread>
#include <vector>

namespace cuda_interop {

using Kokkos::Cuda;
using Kokkos::View;
using Range = Kokkos::RangePolicy<Cuda>;
using HostInts = View<int*, Kokkos::HostSpace>;
using test::to_vector;
using test::value_of;

cudaStream_t new_stream() {
  cudaStream_t stream = nullptr;
  KOKKOS_IMPL_CUDA_SAFE_CALL(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  return stream;
}

Cuda new_instance() { return Cuda(new_stream(), true); }

__global__ void write_late(int* target, long cycles) {
  for (const long start = clock64(); clock64() - start < cycles;) {
  }
  *target = -1;
}

void start_writing_late(cudaStream_t stream, int* target) { write_late<<<1, 1, 0, stream>>>(target, 50000000); }

template <class Memory>
void expect_destruction_to_wait(cudaStream_t stream) {
  const View<int, Kokkos::CudaHostPinnedSpace> written("written");
  View<int*, Memory> other("other", 100);
  start_writing_late(stream, written.data());
  other = {};
  EXPECT_EQ(written(), -1);
}

TEST(cuda, destroying_a_view_waits_for_a_stream_that_no_instance_wraps) {
  cudaStream_t stream = new_stream();
  expect_destruction_to_wait<Kokkos::CudaSpace>(stream);
  expect_destruction_to_wait<Kokkos::CudaUVMSpace>(stream);
  expect_destruction_to_wait<Kokkos::CudaHostPinnedSpace>(stream);
  expect_destruction_to_wait<Kokkos::HostSpace>(stream);
  cudaStreamDestroy(stream);
}

TEST(cuda, destroying_a_view_waits_for_the_per_thread_stream) {
  expect_destruction_to_wait<Kokkos::CudaSpace>(cudaStreamPerThread);
}

TEST(cuda, an_allocation_that_names_no_instance_waits_for_the_default_one) {
  const View<int, Kokkos::CudaHostPinnedSpace> written("written");
  start_writing_late(Cuda().cuda_stream(), written.data());
  const View<int*, Kokkos::CudaSpace> next(Kokkos::view_alloc("next", Kokkos::WithoutInitializing), 1000);
  EXPECT_EQ(written(), -1);
}

TEST(cuda, an_allocation_of_managed_memory_waits_for_every_stream) {
  const Cuda busy = new_instance();
  const View<int, Kokkos::CudaHostPinnedSpace> written("written");
  start_writing_late(busy.cuda_stream(), written.data());
  const View<int*, Kokkos::CudaUVMSpace> next(Kokkos::view_alloc("next", Kokkos::WithoutInitializing), 1000);
  EXPECT_EQ(written(), -1);
}

TEST(cuda, an_allocation_does_not_wait_for_other_instances) {
  const Cuda busy = new_instance();
  const View<int> target("target");
  View<int*>("freed", 1000).label();
  start_writing_late(busy.cuda_stream(), target.data());
  const View<int*> next(Kokkos::view_alloc("next", Kokkos::WithoutInitializing), 1000);
  EXPECT_EQ(cudaStreamQuery(busy.cuda_stream()), cudaErrorNotReady);
}

TEST(cuda, a_streams_host_function_may_destroy_a_host_view) {
  HostInts view("view", 10);
  const auto drop = [](void* erased) { *static_cast<HostInts*>(erased) = {}; };
  KOKKOS_IMPL_CUDA_SAFE_CALL(cudaLaunchHostFunc(Cuda().cuda_stream(), drop, &view));
  Kokkos::fence();
  EXPECT_FALSE(view.is_allocated());
}

struct CountBy {
  long each;
  KOKKOS_FUNCTION void operator()(int, long& sum) const { sum += each; }
};

long count_on(const Cuda& space, int count) {
  long sum = 0;
  Kokkos::parallel_reduce(Range(space, 0, count), CountBy{1}, sum);
  return sum;
}

TEST(cuda, an_instance_may_outlive_its_stream) {
  cudaStream_t stream = new_stream();
  std::optional<Cuda> space(stream);
  count_on(*space, 10);
  cudaStreamDestroy(stream);
  space.reset();
  EXPECT_EQ(count_on(Cuda(), 10), 10);
}

// What a program's own capture of `work` on an instance's stream gives.
class Captured {
 public:
  template <class Work>
  Captured(const Cuda& space, const Work& work, cudaStreamCaptureMode mode = cudaStreamCaptureModeGlobal) {
    cudaGraph_t graph = nullptr;
    KOKKOS_IMPL_CUDA_SAFE_CALL(cudaStreamBeginCapture(space.cuda_stream(), mode));
    work();
    KOKKOS_IMPL_CUDA_SAFE_CALL(cudaStreamEndCapture(space.cuda_stream(), &graph));
    KOKKOS_IMPL_CUDA_SAFE_CALL(cudaGraphInstantiate(&ready_, graph, 0));
    cudaGraphDestroy(graph);
  }
  Captured(const Captured&) = delete;
  ~Captured() { cudaGraphExecDestroy(ready_); }

  void replay() const {
    KOKKOS_IMPL_CUDA_SAFE_CALL(cudaGraphLaunch(ready_, Cuda().cuda_stream()));
    Kokkos::fence();
  }

 private:
  cudaGraphExec_t ready_ = nullptr;
};

constexpr int many = 1 << 20;

// The blocks that small workspaces take next are not zero.
void dirty_the_cache() {
  std::vector<View<int*>> views(8);
  for (View<int*>& view : views) Kokkos::deep_copy(view = View<int*>("dirty", 100), 1000000);
}

TEST(cuda, reductions_are_right_after_an_instances_first_was_captured) {
  const Cuda space = new_instance();
  const View<long> result("result");
  dirty_the_cache();
  const Captured graph(space, [&] { Kokkos::parallel_reduce(Range(space, 0, many), CountBy{2}, result); });
  EXPECT_EQ(count_on(space, many), many);
}

TEST(cuda, a_captured_reduction_outlives_its_instance_and_harms_no_view) {
  std::optional<Cuda> space(new_instance());
  const View<long> result("result");
  const Captured graph(*space, [&] { Kokkos::parallel_reduce(Range(*space, 0, many), CountBy{2}, result); });
  space.reset();
  const View<int*> as_large_as_the_partials("zeroes", 64 << 10);
  graph.replay();
  EXPECT_EQ(value_of(result), 2 * many);
  EXPECT_TRUE(to_vector(as_large_as_the_partials) == std::vector(64 << 10, 0));
}

struct Large {
  View<int*> out;
  int place, values[10000];
  KOKKOS_FUNCTION void operator()(int) const { out(place) = values[9999]; }
};

TEST(cuda, captured_kernels_keep_their_large_functors) {
  const Cuda space = new_instance();
  const View<int*> out("out", 3);
  const auto launch = [&](int place) {
    const auto functor = std::make_unique<Large>(Large{out, place, {}});
    functor->values[9999] = 10 + place;
    Kokkos::parallel_for(Range(space, 0, 1), *functor);
  };
  const Captured graph(space, [&] { launch(0), launch(1); });
  launch(2);
  graph.replay();
  EXPECT_EQ(to_vector(out), (std::vector{10, 11, 12}));
}

TEST(cuda, a_captured_fill_keeps_a_value_of_any_size) {
  using Triple = Kokkos::Array<int, 3>;
  const Cuda space = new_instance();
  const View<Triple*> triples("triples", 100), others("others", 100);
  Triple value{1, 2, 3};
  const Captured graph(space, [&] { Kokkos::deep_copy(space, triples, value); });
  value = {7, 8, 9};
  Kokkos::deep_copy(space, others, value);
  graph.replay();
  EXPECT_TRUE(to_vector(triples) == std::vector(100, Triple{1, 2, 3}));
}

TEST(cuda, a_captured_fill_random_draws_anew_at_each_replay) {
  const Cuda space = new_instance();
  const Kokkos::Random_XorShift64_Pool<Cuda> pool(3);
  const View<int*> numbers("numbers", 100);
  Kokkos::fill_random(space, numbers, pool, 1000);
  const Captured graph(space, [&] { Kokkos::fill_random(space, numbers, pool, 1000); });
  space.fence();
  graph.replay();
  const std::vector<int> first = to_vector(numbers);
  graph.replay();
  EXPECT_NE(to_vector(numbers), first);
}

TEST(cuda, a_captured_copy_reads_its_host_view_at_the_replay) {
  const Cuda space = new_instance();
  const View<int*> on_device("on device", 4 * many);
  const HostInts on_host("on host", 4 * many);
  for (int k = 0; k < 3; ++k) Kokkos::deep_copy(on_device, on_host);
  const Captured graph(space, [&] { Kokkos::deep_copy(space, on_device, on_host); });
  Kokkos::deep_copy(on_host, 7);
  graph.replay();
  EXPECT_TRUE(to_vector(on_device) == std::vector(4 * many, 7));
}

TEST(cuda, another_thread_may_allocate_and_free_during_a_capture) {
  const Cuda space = new_instance(), other = new_instance();
  const View<int*> out("out", 10);
  const auto work = [&] {
    Kokkos::deep_copy(space, out, 5);
    std::thread([&] { View<int*>(Kokkos::view_alloc(other, "brief"), 12345).label(); }).join();
  };
  Captured(space, work, cudaStreamCaptureModeThreadLocal).replay();
  EXPECT_EQ(to_vector(out), std::vector(10, 5));
}

TEST(cuda, a_host_view_stays_pageable_however_often_it_is_copied) {
  const View<int*> on_device("on device", 4 * many);
  const HostInts on_host("on host", 4 * many);
  for (int k = 0; k < 3; ++k) Kokkos::deep_copy(on_device, on_host);
  cudaPointerAttributes attributes{};
  KOKKOS_IMPL_CUDA_SAFE_CALL(cudaPointerGetAttributes(&attributes, on_host.data()));
  EXPECT_EQ(attributes.type, cudaMemoryTypeUnregistered);
}

TEST(cuda, large_transfers_arrive_whole_at_any_size_and_offset) {
  const Cuda space = new_instance();
  for (const int size : {2 * many, 2 * many + 1, 5 * many - 3, 17 * many + 12345}) {
    const HostInts source("source", size + 2), back("back", size + 2);
    std::iota(source.data(), source.data() + source.size(), 1);
    const View<int*> on_device("on device", size);
    const std::pair inner(1, size + 1);
    Kokkos::deep_copy(space, on_device, Kokkos::subview(source, inner));
    Kokkos::deep_copy(space, Kokkos::subview(back, inner), on_device);
    space.fence();
    source(0) = source(size + 1) = 0;
    EXPECT_TRUE(to_vector(back) == to_vector(source)) << size;
  }
}

// The lanes beyond the end of a range have to end too, or the last warp would wait for them here.
struct CountLanes {
  View<int*> lanes;
  __device__ void operator()(int i) const {
    __syncthreads();
    lanes(i) = __popc(__ballot_sync(~0U, 1));
  }
};

TEST(cuda, a_body_may_wait_for_its_whole_warp_and_block) {
  constexpr int warp = 32, last_warp = 5;
  for (const int whole_warps : {0, 1000, many / 2}) {  // The largest gives each thread several iterations.
    const View<int*> lanes("lanes", whole_warps * warp + last_warp);
    Kokkos::parallel_for(Range(0, lanes.size()), CountLanes{lanes});
    std::vector expected(lanes.size(), warp);
    std::fill_n(expected.rbegin(), last_warp, last_warp);
    EXPECT_TRUE(to_vector(lanes) == expected) << whole_warps;
  }
}

}  // namespace cuda_interop
#endif
