// WorkGraphPolicy: a parallel_for whose iterations wait for each other. It runs in waves, each a kernel of the items
// that have become ready, so no thread ever spins.
#pragma once

#include <granum/containers/crs.hpp>

#include <cstdint>
#include <string_view>

namespace Kokkos {

template <class... Properties>
class WorkGraphPolicy : public granum::detail::PolicyTraits<Properties...> {
 public:
  using traits = granum::detail::PolicyTraits<Properties...>;
  using typename traits::execution_space;
  using typename traits::index_type;
  using member_type = index_type;
  using memory_space = typename execution_space::memory_space;
  // Row w lists the items that must wait for w.
  using graph_type = Crs<index_type, execution_space, void, index_type>;

  WorkGraphPolicy(const graph_type& graph) : graph_(graph) {}

  execution_space space() const { return {}; }
  const graph_type& impl_graph() const { return graph_; }

 private:
  graph_type graph_;
};

}  // namespace Kokkos

namespace granum::detail {

[[noreturn, gnu::cold]] void fail_work_cycle(std::string_view label, std::size_t stuck);

template <class Graph>
struct ReadyItems {
  using Index = typename Graph::size_type;
  typename Graph::row_map_type awaited, queue;
  Kokkos::View<Index, typename Graph::device_type> queued;

  KOKKOS_FUNCTION void push(Index item) const { queue(Kokkos::atomic_fetch_inc(&queued())) = item; }
  KOKKOS_FUNCTION void operator()(std::int64_t item) const {
    if (awaited(item) == 0) push(Index(item));
  }
};

template <class Policy, class Functor>
struct WorkWave {
  typename Policy::graph_type graph;
  ReadyItems<typename Policy::graph_type> ready;
  Functor functor;

  KOKKOS_FUNCTION void operator()(std::int64_t place) const {
    const auto item = ready.queue(place);
    GRANUM_IF_CALLABLE(Policy::execution_space::impl_is_gpu) {
      if constexpr (std::is_void_v<typename Policy::work_tag>) functor(item);
      else functor(typename Policy::work_tag{}, item);
    }
    for (auto k = graph.row_map(item); k < graph.row_map(item + 1); ++k)
      if (Kokkos::atomic_dec_fetch(&ready.awaited(graph.entries(k))) == 0) ready.push(graph.entries(k));
  }
};

}  // namespace granum::detail

namespace Kokkos {

template <class... Properties, class Functor>
void parallel_for(std::string_view label, const WorkGraphPolicy<Properties...>& policy, const Functor& functor) {
  using Policy = WorkGraphPolicy<Properties...>;
  using Range = RangePolicy<typename Policy::execution_space, std::int64_t>;
  const auto count = policy.impl_graph().numRows();
  granum::detail::WorkWave<Policy, Functor> wave{policy.impl_graph(), {}, functor};
  auto& ready = wave.ready;
  Kokkos::get_crs_transpose_counts(ready.awaited, wave.graph, "Kokkos::WorkGraphPolicy::awaited");
  ready.queue = decltype(ready.queue)("Kokkos::WorkGraphPolicy::queue", count);
  ready.queued = decltype(ready.queued)("Kokkos::WorkGraphPolicy::queued");
  Kokkos::parallel_for("Kokkos::WorkGraphPolicy::find_roots", Range(0, count), ready);
  for (typename Policy::index_type done = 0, queued = 0; done < count; done = queued) {
    Kokkos::deep_copy(queued, ready.queued);
    if (queued == done) granum::detail::fail_work_cycle(label, count - done);
    Kokkos::parallel_for(label, Range(done, queued), wave);
  }
}

template <class... Properties, class Functor>
void parallel_for(const WorkGraphPolicy<Properties...>& policy, const Functor& functor) {
  Kokkos::parallel_for(std::string_view(), policy, functor);
}

}  // namespace Kokkos
