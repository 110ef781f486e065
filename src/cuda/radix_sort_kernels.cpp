// CUB's radix sorts, compiled once: two widths of key, each alone and with two widths of value.
#include <granum/algorithms/radix_sort.hpp>

#include <cub/device/device_radix_sort.cuh>

#include "cuda_queue.hpp"

namespace granum::detail {

namespace {

template <class Key, class Value>
void sort_with_cub(CudaQueue& queue, const RadixJob& job) {
  cub::DoubleBuffer<Key> keys(static_cast<Key*>(job.keys), static_cast<Key*>(job.spare_keys));
  cub::DoubleBuffer<Value> values(static_cast<Value*>(job.values), static_cast<Value*>(job.spare_values));
  const auto call = [&](void* work, std::size_t& bytes) {
    if constexpr (std::is_empty_v<Value>)
      return cub::DeviceRadixSort::SortKeys(work, bytes, keys, job.count, 0, job.key_bits, queue.stream);
    else return cub::DeviceRadixSort::SortPairs(work, bytes, keys, values, job.count, 0, job.key_bits, queue.stream);
  };

  std::size_t bytes = 0;
  check_cuda(call(nullptr, bytes), "sizing a radix sort");
  Workspace work(Kokkos::CudaSpace::impl_memory());
  check_cuda(call(work.reserve(bytes, queue, "Kokkos::algorithms::temporary"), bytes), "launching a radix sort");
  if (keys.selector != 0) queue.copy(CopyPlan::single_run(job.keys, job.spare_keys, job.count * sizeof(Key)));
  if (values.selector != 0) queue.copy(CopyPlan::single_run(job.values, job.spare_values, job.count * sizeof(Value)));
}

template <class Key>
void sort_with_cub(CudaQueue& queue, const RadixJob& job) {
  if (job.value_bytes == 0) sort_with_cub<Key, algorithms::NoValues>(queue, job);
  else if (job.value_bytes == 4) sort_with_cub<Key, std::uint32_t>(queue, job);
  else sort_with_cub<Key, std::uint64_t>(queue, job);
}

}  // namespace

void radix_sort_on_cuda(Queue& queue, const RadixJob& job) {
  const KernelScope scope(Pattern::For, sort_label, kernel_signature<RadixJob, void, void>(), queue);
  CudaQueue& cuda = as_cuda(queue);
  cuda.select();
  if (job.key_bytes == 4) sort_with_cub<std::uint32_t>(cuda, job);
  else sort_with_cub<std::uint64_t>(cuda, job);
}

}  // namespace granum::detail
