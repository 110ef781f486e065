// Kokkos::BinSort: a counting sort that yields a permutation, and applies it to any number of Views.
#pragma once

#include <granum/algorithms/bin_operators.hpp>
#include <granum/algorithms/nested_sort.hpp>
#include <granum/algorithms/numeric.hpp>
#include <granum/algorithms/sort.hpp>
#include <granum/base/atomics.hpp>
#include <granum/copy/deep_copy.hpp>

namespace granum::detail::algorithms {

// The steps from keys to a permutation. Counting also gives each key its place within its bin.
template <class Keys, class BinOp, class Size>
struct Binning {
  struct Count {};
  struct Place {};
  struct Order {};

  Keys keys;
  BinOp op;
  int first, bins;
  bool is_alone;
  int *counts, *places;
  Size *offsets, *permutation;

  KOKKOS_FUNCTION void operator()(Count, int i) const {
    const int key = first + i, bin = op.bin(keys, key);
    if (bin < 0 || bin >= bins) Kokkos::abort("Kokkos::BinSort: the bin operator gave a bin outside [0, max_bins())");
    places[i] = is_alone ? counts[bin]++ : Kokkos::atomic_fetch_add(counts + bin, 1);
  }

  KOKKOS_FUNCTION void operator()(Place, int i) const {
    const int key = first + i;
    permutation[offsets[op.bin(keys, key)] + places[i]] = Size(key);
  }

  KOKKOS_FUNCTION void operator()(Order, int bin) const {
    Size* const members = permutation + offsets[bin];
    sort_alone(counts[bin], [&](Position i, Position j) {
      int earlier = int(members[i]), later = int(members[j]);
      if (!op(keys, later, earlier)) return false;
      Swap{}(members[i], members[j]);
      return true;
    });
  }
};

// Moves whole rows of `values` into `buffer` in sorted order, or back from it.
template <class Values, class Size, bool is_returning>
struct PermuteRows {
  using Value = typename Values::non_const_value_type;
  static constexpr int rank = Values::rank;
  Values values;
  Value* buffer;
  const Size* permutation;
  Position first, shift, row_pitch, column_pitch, columns;

  KOKKOS_FUNCTION Value& element(Position row, Position column) const {
    if constexpr (rank == 1) {
      return values(row);
    } else if constexpr (rank == 2) {
      return values(row, column);
    } else {
      std::size_t index[rank]{std::size_t(row)};
      for (int r = rank - 1; r > 0; --r)
        index[r] = granum::detail::take_index(column, Position(values.extent(r)), r == 1);
      return values.impl_at(index, std::make_index_sequence<rank>{});
    }
  }

  KOKKOS_FUNCTION void operator[](Position i) const {
    const Position row = is_returning ? first + i : Position(permutation[i]) + shift;
    for (Position column = 0; column < (rank == 1 ? 1 : columns); ++column) {
      Value& kept = buffer[i * row_pitch + column * column_pitch];
      if constexpr (is_returning) element(row, column) = kept;
      else kept = element(row, column);
    }
  }
};

template <class Keys>
struct ReadOnly : std::type_identity<Keys> {};
template <class Data, class... Properties>
struct ReadOnly<Kokkos::View<Data, Properties...>>
    : std::type_identity<typename Kokkos::View<Data, Properties...>::const_type> {};

}  // namespace granum::detail::algorithms

namespace Kokkos {

template <class KeyView, class BinOp, class Space = typename KeyView::device_type,
          class SizeType = typename KeyView::memory_space::size_type>
class BinSort {
 public:
  using execution_space = typename Space::execution_space;
  using bin_op_type = BinOp;
  using size_type = SizeType;
  using value_type = SizeType;
  using offset_type = View<size_type*, Space>;
  using bin_count_type = View<const int*, Space>;
  using const_key_view_type = typename granum::detail::algorithms::ReadOnly<KeyView>::type;

  BinSort() = default;

  template <ExecutionSpace Instance>
  BinSort(const Instance& space, const const_key_view_type& keys, int begin, int end, const BinOp& op,
          bool sort_within_bins = false)
      : keys_(keys), op_(op), begin_(begin), end_(end), sorts_within_bins_(sort_within_bins) {
    if (begin < 0 || begin > end || std::size_t(end) > keys.extent(0))
      granum::detail::fail_sort_range(keys.label(), begin, end, keys.extent(0));
    if (op_.max_bins() <= 0) Kokkos::abort("Kokkos::BinSort: the number of bins must be greater than 0");
    counts_ = View<int*, Space>(view_alloc(space, "Kokkos::BinSort::bin_count"), op_.max_bins());
    offsets_ = offset_type(view_alloc(space, "Kokkos::BinSort::bin_offsets"), op_.max_bins());
    permutation_ = offset_type(view_alloc(space, "Kokkos::BinSort::sort_order"), end - begin);
  }

  template <ExecutionSpace Instance>
  BinSort(const Instance& space, const const_key_view_type& keys, const BinOp& op, bool sort_within_bins = false)
      : BinSort(space, keys, 0, int(keys.extent(0)), op, sort_within_bins) {}

  BinSort(const const_key_view_type& keys, int begin, int end, const BinOp& op, bool sort_within_bins = false)
      : BinSort(execution_space(), keys, begin, end, op, sort_within_bins) {
    execution_space().fence("Kokkos::BinSort: after construction");
  }

  BinSort(const const_key_view_type& keys, const BinOp& op, bool sort_within_bins = false)
      : BinSort(keys, 0, int(keys.extent(0)), op, sort_within_bins) {}

  template <ExecutionSpace Instance>
  void create_permute_vector(const Instance& space) {
    namespace algorithms = granum::detail::algorithms;
    using Steps = algorithms::Binning<const_key_view_type, BinOp, size_type>;
    using Offsets = algorithms::Prefixes<algorithms::Fold<size_type, const int*, algorithms::Plus>, size_type*, false>;
    const int count = end_ - begin_, bins = int(counts_.size());
    const auto places = algorithms::temporary<int>(space, count);
    const bool is_alone = granum::detail::HostBackend<Instance> && space.concurrency() == 1;
    const Steps steps{
        keys_, op_, begin_, bins, is_alone, counts_.data(), places.data(), offsets_.data(), permutation_.data()};

    Kokkos::deep_copy(space, counts_, 0);
    Kokkos::parallel_for("Kokkos::Sort::BinCount", RangePolicy<Instance, typename Steps::Count>(space, 0, count),
                         steps);
    Kokkos::parallel_scan("Kokkos::Sort::BinOffset", algorithms::Positions<Instance>(space, 0, bins),
                          Offsets{{counts_.data(), {}, {}}, offsets_.data()});
    Kokkos::parallel_for("Kokkos::Sort::BinBinning", RangePolicy<Instance, typename Steps::Place>(space, 0, count),
                         steps);
    if (sorts_within_bins_)
      Kokkos::parallel_for("Kokkos::Sort::BinSort", RangePolicy<Instance, typename Steps::Order>(space, 0, bins),
                           steps);
  }

  void create_permute_vector() {
    Kokkos::fence("Kokkos::BinSort::create_permute_vector: before");
    create_permute_vector(execution_space());
    execution_space().fence("Kokkos::BinSort::create_permute_vector: after");
  }

  // Permutes the rows [begin, end) of `values` as the keys' range would be.
  template <ExecutionSpace Instance, class Values>
  void sort(const Instance& space, const Values& values, int begin, int end) const {
    namespace algorithms = granum::detail::algorithms;
    if (values.extent(0) == 0) return;
    if (end - begin != end_ - begin_)
      granum::detail::fail_sort_lengths("Kokkos::BinSort::sort", values.label(), end - begin, end_ - begin_);
    if (begin < 0 || std::size_t(end) > values.extent(0))
      granum::detail::fail_sort_range(values.label(), begin, end, values.extent(0));

    const algorithms::Position rows = end - begin, columns = values.size() / values.extent(0);
    const auto buffer = algorithms::temporary<typename Values::non_const_value_type>(space, rows * columns);
    const algorithms::Position row_pitch = Instance::impl_is_gpu ? 1 : columns,
                               column_pitch = Instance::impl_is_gpu ? rows : 1;
    algorithms::launch_each(
        "Kokkos::Sort::CopyPermute", space, rows,
        algorithms::PermuteRows<Values, size_type, false>{values, buffer.data(), permutation_.data(), begin,
                                                          begin - begin_, row_pitch, column_pitch, columns});
    algorithms::launch_each("Kokkos::Sort::Copy", space, rows,
                            algorithms::PermuteRows<Values, size_type, true>{values, buffer.data(), nullptr, begin, 0,
                                                                             row_pitch, column_pitch, columns});
  }

  template <ExecutionSpace Instance, class Values>
  void sort(const Instance& space, const Values& values) const {
    sort(space, values, 0, end_ - begin_);
  }

  template <class Values>
  void sort(const Values& values, int begin, int end) const {
    Kokkos::fence("Kokkos::BinSort::sort: before");
    sort(execution_space(), values, begin, end);
    execution_space().fence("Kokkos::BinSort::sort: after");
  }

  template <class Values>
  void sort(const Values& values) const {
    sort(values, 0, end_ - begin_);
  }

  KOKKOS_FUNCTION offset_type get_permute_vector() const { return permutation_; }
  KOKKOS_FUNCTION offset_type get_bin_offsets() const { return offsets_; }
  KOKKOS_FUNCTION bin_count_type get_bin_count() const { return counts_; }

 private:
  const_key_view_type keys_;
  BinOp op_;
  int begin_ = 0, end_ = 0;
  bool sorts_within_bins_ = false;
  View<int*, Space> counts_;
  offset_type offsets_, permutation_;
};

}  // namespace Kokkos
