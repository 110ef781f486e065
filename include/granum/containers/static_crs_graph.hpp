// Kokkos::StaticCrsGraph: rows of entries in compressed form.
#pragma once

#include <granum/containers/errors.hpp>
#include <granum/copy/deep_copy.hpp>
#include <granum/copy/mirror.hpp>
#include <granum/pattern/parallel_reduce.hpp>
#include <granum/pattern/reducers.hpp>
#include <granum/policy/range.hpp>

#include <limits>
#include <string>
#include <type_traits>
#include <vector>

namespace granum::detail {

// Kokkos 2.0 took the size type where later versions take memory traits.
template <class Argument>
using unless_integer_t = std::conditional_t<std::is_integral_v<Argument>, void, Argument>;

template <class Entries>
struct LargestEntry {
  Entries entries;
  KOKKOS_FUNCTION void operator()(std::size_t i, typename Entries::non_const_value_type& largest) const {
    if (largest < entries(i)) largest = entries(i);
  }
};

}  // namespace granum::detail

namespace Kokkos {

template <class Graph>
struct GraphRowViewConst {
  using ordinal_type = const typename Graph::data_type;

  KOKKOS_FUNCTION GraphRowViewConst(ordinal_type* first, const ordinal_type& stride, const ordinal_type& count)
      : length(count), first_(first), stride_(stride) {}
  template <class Offset>
  KOKKOS_FUNCTION GraphRowViewConst(const typename Graph::entries_type& entries, const ordinal_type& stride,
                                    const ordinal_type& count, const Offset& offset)
      : GraphRowViewConst(entries.data() + offset * entries.stride(0), stride, count) {}

  KOKKOS_FUNCTION ordinal_type& colidx(const ordinal_type& i) const { return first_[i * stride_]; }
  KOKKOS_FUNCTION ordinal_type& operator()(const ordinal_type& i) const { return colidx(i); }

  ordinal_type length;

 private:
  ordinal_type* first_;
  ordinal_type stride_;
};

template <class DataType, class Arg1, class Arg2 = void, class Arg3 = void,
          class SizeType =
              std::conditional_t<std::is_integral_v<Arg3>, Arg3, typename ViewTraits<DataType*, Arg1, Arg2>::size_type>>
class StaticCrsGraph {
  using Traits = ViewTraits<DataType*, Arg1, Arg2, granum::detail::unless_integer_t<Arg3>>;

 public:
  using data_type = DataType;
  using array_layout = typename Traits::array_layout;
  using execution_space = typename Traits::execution_space;
  using device_type = typename Traits::device_type;
  using memory_traits = typename Traits::memory_traits;
  using size_type = SizeType;

  using staticcrsgraph_type = StaticCrsGraph;
  using host_mirror_type =
      StaticCrsGraph<DataType, array_layout, typename Traits::host_mirror_space, memory_traits, SizeType>;
  using HostMirror = host_mirror_type;

  using row_map_type = View<const size_type*, array_layout, device_type, memory_traits>;
  using entries_type = View<DataType*, array_layout, device_type, memory_traits>;
  using row_block_type = row_map_type;

  entries_type entries;
  row_map_type row_map;  // row i is entries [row_map(i), row_map(i + 1))
  row_block_type row_block_offsets;

  StaticCrsGraph() = default;
  template <class Entries, class RowMap>
  KOKKOS_FUNCTION StaticCrsGraph(const Entries& its_entries, const RowMap& its_row_map)
      : entries(its_entries), row_map(its_row_map) {}

  KOKKOS_FUNCTION size_type numRows() const { return row_map.extent(0) == 0 ? 0 : size_type(row_map.extent(0) - 1); }
  KOKKOS_FUNCTION constexpr bool is_allocated() const { return row_map.is_allocated() && entries.is_allocated(); }

  template <class Row>
  KOKKOS_FUNCTION GraphRowViewConst<StaticCrsGraph> rowConst(const Row& row) const {
    return {entries, DataType(entries.stride(0)), DataType(row_map(row + 1) - row_map(row)), row_map(row)};
  }

  // Cuts the rows into blocks of about equal cost, a row costing its length plus `cost_per_row`. A block of several
  // rows costs at most twice the average.
  void create_block_partitioning(size_type blocks, size_type cost_per_row = 4) {
    const auto offsets = create_mirror_view_and_copy(HostSpace{}, row_map);
    const auto cost_before = [&](size_type row) { return double(offsets(row)) + double(cost_per_row) * double(row); };
    const View<size_type*, array_layout, HostSpace> starts("StaticCrsGraph::row_block_offsets", blocks + 1);
    const size_type rows = numRows();
    size_type row = 0;
    for (size_type block = 1; block < blocks && rows > 0; ++block) {
      const double goal = cost_before(rows) / double(blocks) * double(block);
      const bool is_behind = cost_before(row) < goal;
      const size_type first = row;
      while (row < rows && cost_before(row + 1) <= goal) ++row;
      if (is_behind && row == first && row < rows) ++row;  // A long row gets a block of its own.
      starts(block) = row;
    }
    starts(blocks) = rows;
    row_block_offsets = create_mirror_view_and_copy(typename device_type::memory_space{}, starts);
  }
};

// `rows` holds each row's length, or each row's entries.
template <class Graph, class Row>
typename Graph::staticcrsgraph_type create_staticcrsgraph(const std::string& label, const std::vector<Row>& rows) {
  using Size = typename Graph::size_type;
  const View<Size*, typename Graph::array_layout, typename Graph::device_type> row_map(label + "_row_map",
                                                                                       rows.size() + 1);
  const auto offsets = create_mirror_view(row_map);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const auto length = [&] {
      if constexpr (std::is_integral_v<Row>) return rows[i];
      else return rows[i].size();
    }();
    const auto room = std::size_t(std::numeric_limits<Size>::max() - offsets(i));
    if (std::size_t(length) > room || std::int64_t(length) < 0)
      granum::detail::fail_container_size("Kokkos::create_staticcrsgraph", label, "a row's length", length,
                                          "lie between 0 and", room);
    offsets(i + 1) = offsets(i) + Size(length);
  }
  deep_copy(row_map, offsets);

  const typename Graph::entries_type entries(label, offsets(rows.size()));
  if constexpr (!std::is_integral_v<Row>) {
    const auto filled = create_mirror_view(entries);
    std::size_t next = 0;
    for (const Row& row : rows)
      for (const auto& entry : row) filled(next++) = entry;
    deep_copy(entries, filled);
  }
  return {entries, row_map};
}

// Unlike a View's mirror, this one is filled.
template <class... Arguments>
auto create_mirror(const StaticCrsGraph<Arguments...>& graph) {
  const auto filled = [](const auto& view) {
    auto mirror = create_mirror(WithoutInitializing, view);
    deep_copy(mirror, view);
    return mirror;
  };
  using Mirror = typename StaticCrsGraph<Arguments...>::host_mirror_type;
  static_assert(!Mirror::memory_traits::is_unmanaged, "create_mirror: an Unmanaged graph cannot own its mirror");
  Mirror mirror(filled(graph.entries), filled(graph.row_map));
  mirror.row_block_offsets = filled(graph.row_block_offsets);
  return mirror;
}

template <class... Arguments>
auto create_mirror_view(const StaticCrsGraph<Arguments...>& graph) {
  if constexpr (granum::detail::host_can_reach<typename StaticCrsGraph<Arguments...>::device_type::memory_space>) {
    typename StaticCrsGraph<Arguments...>::host_mirror_type mirror(graph.entries, graph.row_map);
    mirror.row_block_offsets = graph.row_block_offsets;
    return mirror;
  } else {
    return create_mirror(graph);
  }
}

// Zero for a graph without entries.
template <class DataType, class... Arguments>
DataType maximum_entry(const StaticCrsGraph<DataType, Arguments...>& graph) {
  using Graph = StaticCrsGraph<DataType, Arguments...>;
  DataType largest{};
  if (graph.entries.extent(0) > 0)
    parallel_reduce("Kokkos::maximum_entry",
                    RangePolicy<typename Graph::execution_space, IndexType<std::size_t>>(0, graph.entries.extent(0)),
                    granum::detail::LargestEntry<typename Graph::entries_type>{graph.entries}, Max<DataType>(largest));
  return largest;
}

}  // namespace Kokkos
