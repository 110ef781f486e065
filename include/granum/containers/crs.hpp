// Crs: rows of different lengths, stored one after another.
#pragma once

#include <granum/base/atomics.hpp>
#include <granum/copy/deep_copy.hpp>
#include <granum/pattern/parallel_for.hpp>
#include <granum/pattern/parallel_scan.hpp>
#include <granum/runtime/lifetime.hpp>

#include <cstdint>
#include <string>

namespace Kokkos {

template <class DataType, class Arg1, class Arg2 = void,
          class SizeType = typename ViewTraits<DataType*, Arg1, Arg2>::size_type>
class Crs {
  using traits = ViewTraits<DataType*, Arg1, Arg2>;

 public:
  using data_type = DataType;
  using array_layout = typename traits::array_layout;
  using execution_space = typename traits::execution_space;
  using memory_space = typename traits::memory_space;
  using device_type = typename traits::device_type;
  using size_type = SizeType;
  using staticcrsgraph_type = Crs;
  using host_mirror_type = Crs<DataType, array_layout, typename traits::host_mirror_space, SizeType>;
  using HostMirror = host_mirror_type;
  using row_map_type = View<size_type*, array_layout, device_type>;
  using entries_type = View<DataType*, array_layout, device_type>;

  // Row r is entries [row_map(r), row_map(r + 1)).
  row_map_type row_map;
  entries_type entries;

  Crs() = default;
  template <class RowMap, class Entries>
  KOKKOS_FUNCTION Crs(const RowMap& offsets, const Entries& values) : row_map(offsets), entries(values) {}

  KOKKOS_FUNCTION size_type numRows() const { return row_map.extent(0) == 0 ? 0 : size_type(row_map.extent(0) - 1); }
};

}  // namespace Kokkos

namespace granum::detail {

template <class Space>
Kokkos::RangePolicy<Space, std::int64_t> crs_range(std::size_t count) {
  return {0, count};
}

template <class Counts, class Entries>
struct CountColumns {
  Counts counts;
  Entries entries;
  KOKKOS_FUNCTION void operator()(std::int64_t k) const { Kokkos::atomic_inc(&counts(entries(k))); }
};

template <class Offsets, class Counts>
struct SumCounts {
  using value_type = typename Offsets::value_type;
  Offsets offsets;
  Counts counts;
  KOKKOS_FUNCTION void operator()(std::int64_t row, value_type& sum, bool is_final) const {
    sum += counts(row);
    if (is_final) offsets(row + 1) = sum;
  }
};

template <class Out, class In>
struct FillTranspose {
  Out out;
  In in;
  typename Out::row_map_type unfilled;
  KOKKOS_FUNCTION void operator()(std::int64_t row) const {
    for (auto k = in.row_map(row); k < in.row_map(row + 1); ++k) {
      const auto column = in.entries(k);
      out.entries(out.row_map(column + 1) - Kokkos::atomic_fetch_dec(&unfilled(column))) = typename Out::data_type(row);
    }
  }
};

// Counts the rows until `crs` has its offsets, and then fills them.
template <class Crs, class Functor>
struct CountOrFill {
  Crs crs;
  typename Crs::row_map_type counts;
  Functor functor;
  KOKKOS_FUNCTION void operator()([[maybe_unused]] typename Crs::size_type row) const {
    GRANUM_IF_CALLABLE(Crs::execution_space::impl_is_gpu) {
      if (crs.numRows() == 0) counts(row) = functor(row, nullptr);
      else if (counts(row) > 0) functor(row, &crs.entries(crs.row_map(row)));
    }
  }
};

}  // namespace granum::detail

namespace Kokkos {

// How often each row's number occurs among the entries.
template <class Counts, class In>
void get_crs_transpose_counts(Counts& counts, const In& in, const std::string& label = "transpose_counts") {
  counts = Counts(label, in.numRows());
  Kokkos::parallel_for("Kokkos::Crs::count_columns",
                       granum::detail::crs_range<typename In::execution_space>(in.entries.extent(0)),
                       granum::detail::CountColumns<Counts, typename In::entries_type>{counts, in.entries});
  Kokkos::fence("Kokkos::get_crs_transpose_counts: fence");
}

// Returns the number of entries.
template <class Offsets, class Counts>
typename Offsets::value_type get_crs_row_map_from_counts(Offsets& offsets, const Counts& counts,
                                                         const std::string& label = "row_map") {
  offsets = Offsets(label, counts.extent(0) + 1);
  typename Offsets::value_type total = 0;
  Kokkos::parallel_scan("Kokkos::Crs::sum_counts",
                        granum::detail::crs_range<typename Counts::execution_space>(counts.extent(0)),
                        granum::detail::SumCounts<Offsets, Counts>{offsets, counts}, total);
  return total;
}

// For a square graph. The order within each row of the result is unspecified.
template <class DataType, class Arg1, class Arg2, class SizeType>
void transpose_crs(Crs<DataType, Arg1, Arg2, SizeType>& out, const Crs<DataType, Arg1, Arg2, SizeType>& in) {
  using Graph = Crs<DataType, Arg1, Arg2, SizeType>;
  granum::detail::FillTranspose<Graph, Graph> fill{{}, in, {}};
  Kokkos::get_crs_transpose_counts(fill.unfilled, in);
  const SizeType total = Kokkos::get_crs_row_map_from_counts(fill.out.row_map, fill.unfilled, "transpose_row_map");
  fill.out.entries = typename Graph::entries_type("transpose_entries", total);
  Kokkos::parallel_for("Kokkos::Crs::transpose",
                       granum::detail::crs_range<typename Graph::execution_space>(in.numRows()), fill);
  Kokkos::fence("Kokkos::transpose_crs: fence");
  out = fill.out;
}

// `functor(row, fill)` returns the row's length, and also writes the row unless `fill` is null.
template <class Graph, class Functor>
void count_and_fill_crs(Graph& crs, typename Graph::size_type rows, const Functor& functor) {
  const RangePolicy<typename Graph::execution_space, typename Graph::size_type> all_rows(0, rows);
  granum::detail::CountOrFill<Graph, Functor> pass{{}, typename Graph::row_map_type("counts", rows), functor};
  Kokkos::parallel_for("Kokkos::Crs::count", all_rows, pass);
  pass.crs.entries =
      typename Graph::entries_type("entries", Kokkos::get_crs_row_map_from_counts(pass.crs.row_map, pass.counts));
  Kokkos::parallel_for("Kokkos::Crs::fill", all_rows, pass);
  Kokkos::fence("Kokkos::count_and_fill_crs: fence");
  crs = pass.crs;
}

}  // namespace Kokkos
