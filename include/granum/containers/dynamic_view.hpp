// Kokkos::Experimental::DynamicView: an array in chunks, which the host resizes without moving its elements.
#pragma once

#include <granum/base/integers.hpp>
#include <granum/containers/errors.hpp>
#include <granum/copy/deep_copy.hpp>
#include <granum/copy/mirror.hpp>
#include <granum/view/subview.hpp>

#include <bit>
#include <cstddef>
#include <string>
#include <type_traits>

namespace granum::detail {

// What copies of a DynamicView share, whatever their constness and traits.
template <class T, class Memory>
struct Chunks {
  using Chunk = Kokkos::View<T*, Memory>;
  struct Address {
    T* data;
  };

  Kokkos::View<Chunk*, Kokkos::HostSpace> owners;
  Kokkos::View<Address*, Memory> addresses;
  // The size is kept on both sides, as either may ask for it.
  Kokkos::View<std::size_t, Kokkos::HostSpace> host_size;
  Kokkos::View<std::size_t, Memory> device_size;
  std::size_t max_extent = 0;
  int shift = 0;
  bool initializes = true;
};

}  // namespace granum::detail

namespace Kokkos::Experimental {

template <class DataType, class... Properties>
class DynamicView : public ViewTraits<DataType, Properties...> {
  using Traits = ViewTraits<DataType, Properties...>;
  using Chunks = granum::detail::Chunks<typename Traits::non_const_value_type, typename Traits::memory_space>;
  using Window = View<typename Traits::value_type*, typename Traits::device_type, typename Traits::memory_traits>;
  static_assert(Traits::rank == 1 && Traits::rank_dynamic == 1, "Kokkos::DynamicView has one run-time extent: T*");

 public:
  using traits = Traits;
  using reference_type = typename Window::reference_type;
  using pointer_type = typename Window::pointer_type;
  static constexpr bool reference_type_is_lvalue_reference = Window::reference_type_is_lvalue_reference;
  static constexpr granum::detail::RankConstant<1> rank{};
  static constexpr unsigned Rank = 1;

  using array_type = DynamicView<typename Traits::data_type, typename Traits::device_type>;
  using uniform_type = array_type;
  using const_type = DynamicView<typename Traits::const_data_type, typename Traits::device_type>;
  using non_const_type = DynamicView<typename Traits::non_const_data_type, typename Traits::device_type>;
  template <class Memory>
  using impl_in = DynamicView<typename Traits::non_const_data_type, Memory>;
  using host_mirror_type = impl_in<typename Traits::host_mirror_space>;
  using HostMirror = host_mirror_type;

  DynamicView() = default;

  // Empty until `resize_serial`. The chunk size is rounded up to a power of two.
  DynamicView(const std::string& label, std::size_t min_chunk_size, std::size_t max_extent)
      : DynamicView(view_alloc(label), min_chunk_size, max_extent) {}

  template <class... Options>
  DynamicView(const Kokkos::Impl::ViewCtorProp<Options...>& options, std::size_t min_chunk_size,
              std::size_t max_extent) {
    const std::string name(granum::detail::label_in(options));
    if (constexpr std::size_t limit = std::size_t{1} << 56; min_chunk_size > limit)
      granum::detail::fail_container_size("Kokkos::DynamicView", name, "the chunk size", std::int64_t(min_chunk_size),
                                          "lie between 0 and", limit);
    chunks_.shift = std::countr_zero(std::bit_ceil(min_chunk_size));
    chunks_.initializes = options.initialize;
    const std::size_t count = granum::detail::divide_up(max_extent, chunk_size());
    chunks_.addresses = decltype(chunks_.addresses)(view_alloc(name, WithoutInitializing), count);
    chunks_.owners = decltype(chunks_.owners)(view_alloc(name + "_chunks", SequentialHostInit), count);
    chunks_.host_size = decltype(chunks_.host_size)(view_alloc(name + "_size", WithoutInitializing));
    chunks_.host_size() = 0;
    chunks_.device_size = create_mirror_view_and_copy(typename Traits::memory_space{}, chunks_.host_size);
    chunks_.max_extent = count * chunk_size();
  }

  template <class... Other>
    requires granum::detail::ViewConverts<Traits, ViewTraits<Other...>>
  KOKKOS_FUNCTION DynamicView(const DynamicView<Other...>& other) : chunks_(other.impl_chunks()) {}

  // Waits for earlier work. Elements below both sizes keep their values and addresses.
  template <class Size>
  void resize_serial(const Size& wanted) {
    const auto count = std::size_t(wanted);
    if (count > chunks_.max_extent)
      granum::detail::fail_container_size("Kokkos::DynamicView::resize_serial", label(), "the size", wanted,
                                          "lie between 0 and", chunks_.max_extent);
    if (count == size()) return;
    Kokkos::fence("Kokkos::DynamicView::resize_serial: fence before resizing");
    const std::size_t before = chunks_for(size()), after = chunks_for(count);
    for (std::size_t c = after; c < before; ++c) chunks_.owners(c) = {};
    if (after > before) add_chunks(before, after);
    chunks_.host_size() = count;
    deep_copy(chunks_.device_size, chunks_.host_size);
  }

  template <class Index, class... Zeros>
  KOKKOS_FORCEINLINE_FUNCTION reference_type operator()(const Index& index, const Zeros&... /*zeros*/) const {
    const auto i = std::size_t(index);
#if defined(KOKKOS_ENABLE_DEBUG_BOUNDS_CHECK)
    if (i >= size())
      Kokkos::abort(
          "An index is beyond a DynamicView's size. Call resize_serial() first. Known as: "
          "Kokkos::DynamicView ERROR: out of bounds access");
#endif
    return reference_type(chunks_.addresses(i >> chunks_.shift).data[i & (chunk_size() - 1)]);
  }

  KOKKOS_FUNCTION std::size_t size() const {
    if (!chunks_.host_size.is_allocated()) return 0;
    GRANUM_IF_SANITIZED(if (granum::detail::in_device_kernel()) return *chunks_.device_size.data());
    KOKKOS_IF_ON_HOST((return *chunks_.host_size.data();))
    KOKKOS_IF_ON_DEVICE((return *chunks_.device_size.data();))
  }
  template <class Dimension>
  KOKKOS_FUNCTION std::size_t extent(const Dimension& r) const {
    return r == 0 ? size() : 1;
  }
  template <class Dimension>
  KOKKOS_FUNCTION int extent_int(const Dimension& r) const {
    return int(extent(r));
  }
  KOKKOS_FUNCTION std::size_t chunk_size() const { return std::size_t{1} << chunks_.shift; }
  KOKKOS_FUNCTION std::size_t chunk_max() const { return chunks_.addresses.extent(0); }
  KOKKOS_FUNCTION std::size_t allocation_extent() const { return chunks_for(size()) * chunk_size(); }
  KOKKOS_FUNCTION bool is_allocated() const { return size() > 0; }
  KOKKOS_FUNCTION int use_count() const { return chunks_.addresses.use_count(); }
  std::string label() const { return chunks_.addresses.label(); }

  // There is no one block of memory to describe.
  template <class Dimension>
  KOKKOS_FUNCTION constexpr std::size_t stride(const Dimension& /*r*/) const {
    return 0;
  }
  KOKKOS_FUNCTION constexpr std::size_t span() const { return 0; }
  KOKKOS_FUNCTION constexpr bool span_is_contiguous() const { return false; }
  KOKKOS_FUNCTION constexpr pointer_type data() const { return nullptr; }

  KOKKOS_FUNCTION const Chunks& impl_chunks() const { return chunks_; }

  // Elements [first, last), which lie in one chunk.
  Window impl_window(std::size_t first, std::size_t last) const {
    const std::size_t offset = first & (chunk_size() - 1);
    return subview(chunks_.owners(first >> chunks_.shift), Kokkos::make_pair(offset, offset + (last - first)));
  }

  template <class Target, class Options>
  Target impl_shaped(const Options& options) const {
    Target target(options, chunk_size(), chunks_.max_extent);
    target.resize_serial(size());
    return target;
  }

 private:
  KOKKOS_FUNCTION std::size_t chunks_for(std::size_t count) const {
    return (count + chunk_size() - 1) >> chunks_.shift;
  }

  void add_chunks(std::size_t first, std::size_t last) {
    using Chunk = typename Chunks::Chunk;
    const auto added = subview(chunks_.addresses, Kokkos::make_pair(first, last));
    const auto addresses = create_mirror_view(WithoutInitializing, added);
    for (std::size_t c = first; c < last; ++c) {
      chunks_.owners(c) = chunks_.initializes ? Chunk(label(), chunk_size())
                                              : Chunk(view_alloc(label(), WithoutInitializing), chunk_size());
      addresses(c - first).data = chunks_.owners(c).data();
    }
    deep_copy(added, addresses);
  }

  Chunks chunks_;
};

}  // namespace Kokkos::Experimental

namespace Kokkos {

template <class T>
inline constexpr bool is_dynamic_view_v = false;
template <class DataType, class... Properties>
inline constexpr bool is_dynamic_view_v<Experimental::DynamicView<DataType, Properties...>> = true;
template <class T>
inline constexpr bool is_dynamic_view_v<const T> = is_dynamic_view_v<T>;
template <class T>
struct is_dynamic_view : std::bool_constant<is_dynamic_view_v<T>> {};

}  // namespace Kokkos

namespace granum::detail {

template <class To, class From>
concept ChunkedPair = (Kokkos::is_dynamic_view_v<To> && (Kokkos::is_dynamic_view_v<From> || Kokkos::is_view_v<From>)) ||
                      (Kokkos::is_view_v<To> && Kokkos::is_dynamic_view_v<From>);

// Copies the elements that both have, as many at a time as are contiguous in both.
template <class To, class From, class... Instance>
void copy_chunks(const To& to, const From& from, const Instance&... instance) {
  const auto window = []<class Array>(const Array& array, std::size_t first, std::size_t last) {
    if constexpr (Kokkos::is_view_v<Array>) return Kokkos::subview(array, Kokkos::make_pair(first, last));
    else return array.impl_window(first, last);
  };
  const std::size_t count = lesser(to.extent(0), from.extent(0));
  std::size_t step = count;
  if constexpr (Kokkos::is_dynamic_view_v<To>) step = lesser(step, to.chunk_size());
  if constexpr (Kokkos::is_dynamic_view_v<From>) step = lesser(step, from.chunk_size());
  for (std::size_t first = 0; first < count; first += step) {
    const std::size_t last = lesser(first + step, count);
    Kokkos::deep_copy(instance..., window(to, first, last), window(from, first, last));
  }
}

}  // namespace granum::detail

namespace Kokkos {

template <class To, class From>
  requires granum::detail::ChunkedPair<To, From>
void deep_copy(const To& to, const From& from) {
  granum::detail::copy_chunks(to, from);
}

template <ExecutionSpace Space, class To, class From>
  requires granum::detail::ChunkedPair<To, From>
void deep_copy(const Space& space, const To& to, const From& from) {
  granum::detail::copy_chunks(to, from, space);
}

}  // namespace Kokkos
