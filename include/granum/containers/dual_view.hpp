// Kokkos::DualView: a View, its host mirror, and marks that say which of them is newer.
#pragma once

#include <granum/base/legacy_hooks.hpp>
#include <granum/containers/errors.hpp>
#include <granum/containers/sync_watch.hpp>
#include <granum/copy/deep_copy.hpp>
#include <granum/copy/mirror.hpp>
#include <granum/copy/resize.hpp>
#include <granum/runtime/tools.hpp>
#include <granum/view/subview.hpp>

#include <string>
#include <type_traits>

namespace Kokkos {

template <class DataType, class... Properties>
class DualView : public ViewTraits<DataType, Properties...> {
  template <class, class...>
  friend class DualView;

  template <class Data, class Like, unsigned flags>
  using With = View<Data, typename Like::array_layout, typename Like::device_type, MemoryTraits<flags>>;

 public:
  using traits = ViewTraits<DataType, Properties...>;
  using t_dev = View<typename traits::data_type, Properties...>;
  using t_dev_const = View<typename traits::const_data_type, Properties...>;
  using t_dev_const_randomread = With<typename traits::const_data_type, t_dev, RandomAccess>;
  using t_dev_um = With<typename traits::data_type, t_dev, Unmanaged>;
  using t_dev_const_um = With<typename traits::const_data_type, t_dev, Unmanaged>;
  using t_dev_const_randomread_um = With<typename traits::const_data_type, t_dev, Unmanaged | RandomAccess>;
  using t_host = typename t_dev::host_mirror_type;
  using t_host_const = typename t_dev_const::host_mirror_type;
  using t_host_const_randomread = typename t_dev_const_randomread::host_mirror_type;
  using t_host_um = With<typename t_host::data_type, t_host, Unmanaged>;
  using t_host_const_um = With<typename t_host::const_data_type, t_host, Unmanaged>;
  using t_host_const_randomread_um = typename t_dev_const_randomread_um::host_mirror_type;
  using t_modified_flags = View<unsigned[2], LayoutLeft, HostSpace>;

  // If so, nothing is ever marked and a sync does nothing.
  static constexpr bool impl_dualview_is_single_device =
      std::is_same_v<typename t_dev::device_type, typename t_host::device_type>;

  t_dev d_view;
  t_host h_view;

  DualView() = default;

  template <class... Shape>
    requires granum::detail::ShapeFor<t_dev, Shape...>
  DualView(const std::string& label, Shape... shape) : DualView(view_alloc(label), shape...) {}

  template <class... Options, class... Shape>
    requires granum::detail::ShapeFor<t_dev, Shape...>
  DualView(const Impl::ViewCtorProp<Options...>& options, Shape... shape) {
    if constexpr (Impl::ViewCtorProp<Options...>::sequential_host_init) {
      h_view = t_host(options, shape...);
      d_view = create_mirror_view_and_copy(typename t_dev::memory_space{}, h_view);
    } else {
      d_view = t_dev(options, shape...);
      h_view = host_counterpart(options);
    }
    start_tracking();
  }

  // The two must hold the same values already.
  DualView(const t_dev& device, const t_host& host) : d_view(device), h_view(host) {
    for (unsigned r = 0; r != traits::rank; ++r)
      if (device.extent(r) != host.extent(r))
        granum::detail::fail_container_size("Kokkos::DualView constructed with incompatible views", device.label(),
                                            "an extent of the host View", host.extent(r), "equal the device View's",
                                            device.extent(r));
    if (shares_memory && device.data() != host.data())
      Kokkos::abort(
          "Both sides of this DualView share their memory, so pass it the same View twice. Known as: "
          "DualView storing one View constructed from two different Views");
    start_tracking();
  }

  template <class OtherData, class... OtherProperties>
    requires granum::detail::ViewConverts<traits, ViewTraits<OtherData, OtherProperties...>>
  KOKKOS_FUNCTION DualView(const DualView<OtherData, OtherProperties...>& other)
      : d_view(other.d_view), h_view(other.h_view), modified_flags(other.modified_flags), watch_(other.watch_) {}

  // A subview shares its parent's marks.
  template <class OtherData, class... OtherProperties, class Slice, class... Slices>
  KOKKOS_FUNCTION DualView(const DualView<OtherData, OtherProperties...>& parent, Slice slice, Slices... slices)
      : d_view(parent.d_view, slice, slices...),
        h_view(parent.h_view, slice, slices...),
        modified_flags(parent.modified_flags),
        watch_(parent.watch_) {}

  // ---- The two sides. `Where` is a space, a Device or a View that belongs to one of them.

  // 1 for the device, 0 for the host.
  template <class Where>
  KOKKOS_FUNCTION static constexpr int get_device_side() {
    constexpr bool by_executor = shares_memory && !is_memory_space_v<Where> && !impl_dualview_is_single_device;
    if constexpr (by_executor) return std::is_same_v<typename Where::execution_space, typename t_dev::execution_space>;
    else return shares_memory || !granum::detail::HostBackend<typename Where::execution_space>;
  }

  template <class Where>
  KOKKOS_FUNCTION auto view() const {
    if constexpr (get_device_side<Where>() == device_mark) return d_view;
    else return h_view;
  }
  KOKKOS_FUNCTION const t_host& view_host() const { return h_view; }
  KOKKOS_FUNCTION const t_dev& view_device() const { return d_view; }

  // ---- Marks

  template <class Where>
  void modify() {
    mark<get_device_side<Where>()>();
  }
  void modify_host() { mark<host_mark>(); }
  void modify_device() { mark<device_mark>(); }

  template <class Where>
  bool need_sync() const {
    return is_marked(1 - get_device_side<Where>());
  }
  bool need_sync_host() const { return is_marked(device_mark); }
  bool need_sync_device() const { return is_marked(host_mark); }

  void clear_sync_state() {
    if (modified_flags.is_allocated()) modified_flags(host_mark) = modified_flags(device_mark) = 0;
    if (watch_.is_allocated()) watch_() = {};
  }

  // ---- Copies, made only if the other side is marked. With an instance, they are queued on it.

  template <class Where, ExecutionSpace... Instance>
  void sync(const Instance&... instance) {
    if constexpr (get_device_side<Where>() == device_mark) sync_device(instance...);
    else sync_host(instance...);
  }
  template <ExecutionSpace... Instance>
  void sync_host(const Instance&... instance) {
    if (need_sync_host()) update<host_mark>(h_view, d_view, instance...);
  }
  template <ExecutionSpace... Instance>
  void sync_device(const Instance&... instance) {
    if (need_sync_device()) update<device_mark>(d_view, h_view, instance...);
  }

  // ---- Reshaping

  // Keeps the contents of the marked side, or else of the device, and leaves that side marked.
  template <class... Shape>
    requires granum::detail::ShapeFor<t_dev, Shape...>
  void resize(Shape... shape) {
    resize(granum::detail::options_from(), shape...);
  }

  template <granum::detail::OptionArguments Options, class... Shape>
    requires granum::detail::ShapeFor<t_dev, Shape...>
  void resize(const Options& given, Shape... shape) {
    if (granum::detail::has_shape(h_view, shape...)) return;
    const auto options = granum::detail::options_from(given);
    if constexpr (decltype(options)::sequential_host_init) {
      sync_host();
      granum::detail::resize_view(options, h_view, shape...);
      d_view = create_mirror_view_and_copy(typename t_dev::memory_space{}, h_view);
      start_tracking();
    } else if (need_sync_device()) {
      resize_from<host_mark>(options, h_view, d_view, shape...);
    } else {
      resize_from<device_mark>(options, d_view, h_view, shape...);
    }
  }

  template <class... Shape>
    requires granum::detail::ShapeFor<t_dev, Shape...>
  void realloc(Shape... shape) {
    realloc(granum::detail::options_from(), shape...);
  }

  template <granum::detail::OptionArguments Options, class... Shape>
    requires granum::detail::ShapeFor<t_dev, Shape...>
  void realloc(const Options& given, Shape... shape) {
    const auto options = granum::detail::options_from(given);
    if constexpr (decltype(options)::sequential_host_init) {
      granum::detail::realloc_view(options, h_view, shape...);
      d_view = create_mirror_view_and_copy(typename t_dev::memory_space{}, h_view);
    } else if constexpr (shares_memory) {
      h_view = t_host();  // so that the old allocation goes first
      granum::detail::realloc_view(options, d_view, shape...);
      h_view = host_counterpart(options);
    } else {
      const bool is_same_shape = granum::detail::has_shape(d_view, shape...);
      granum::detail::realloc_view(options, d_view, shape...);
      if (is_same_shape) granum::detail::realloc_view(options, h_view, shape...);
      else h_view = host_counterpart(options);
    }
    start_tracking();
  }

  // ---- Shape

  template <class Dimension>
  KOKKOS_FUNCTION constexpr std::size_t extent(const Dimension& r) const {
    return d_view.extent(r);
  }
  template <class Dimension>
  KOKKOS_FUNCTION constexpr int extent_int(const Dimension& r) const {
    return d_view.extent_int(r);
  }
  template <class Integer>
  KOKKOS_FUNCTION void stride(Integer* strides) const {
    d_view.stride(strides);
  }
  KOKKOS_FUNCTION constexpr std::size_t span() const { return d_view.span(); }
  KOKKOS_FUNCTION constexpr bool span_is_contiguous() const { return d_view.span_is_contiguous(); }
  KOKKOS_FUNCTION constexpr bool is_allocated() const { return d_view.is_allocated() && h_view.is_allocated(); }
  GRANUM_LEGACY_DIMENSIONS

 protected:
  static constexpr int host_mark = 0, device_mark = 1;

  // Shared between copies. At most one of the two is set.
  t_modified_flags modified_flags;

 private:
  static constexpr bool shares_memory = granum::detail::host_can_reach<typename traits::memory_space>;

  // The View for the other side of `view`.
  template <class Other, class Options, class Source>
  static Other counterpart(const Options& /*options*/, const Source& view, [[maybe_unused]] const std::string& label) {
    if constexpr (shares_memory) return view;
    else if constexpr (Options::initialize) return Other(label, view.layout());
    else return Other(view_alloc(label, WithoutInitializing), view.layout());
  }
  template <class Options>
  t_host host_counterpart(const Options& options) const {
    return counterpart<t_host>(options, d_view, d_view.label() + "_mirror");
  }

  void start_tracking() {
    GRANUM_IF_SANITIZED(granum::detail::sanitizer::note_mirror(h_view.data(), d_view.data(), true));
    if constexpr (!impl_dualview_is_single_device) {
      if (!modified_flags.is_allocated()) modified_flags = t_modified_flags("DualView::modified_flags");
      if (!shares_memory && granum::detail::checks_dual_views() && !watch_.is_allocated())
        watch_ = Watch("DualView::watch");
      clear_sync_state();
      remember();
    }
  }

  void remember() const {
    if (watch_.is_allocated()) watch_().remember(h_view.impl_strided(), d_view.impl_strided());
  }

  bool is_marked(int side) const { return modified_flags.is_allocated() && modified_flags(side) != 0; }

  template <int side>
  void mark() {
    if (impl_dualview_is_single_device || (!modified_flags.is_allocated() && !is_allocated())) return;
    if (!modified_flags.is_allocated()) start_tracking();  // The client assigned d_view and h_view itself.
    if (is_marked(1 - side))
      granum::detail::fail_modified_on_both_sides(side == host_mark ? "modify_host" : "modify_device", d_view.label());
    modified_flags(side) = 1;
    if (Tools::profileLibraryLoaded())
      Tools::modifyDualView(d_view.label(), side == device_mark ? d_view.data() : h_view.data(), side == device_mark);
  }

  template <int side, class To, class From, class... Instance>
  void update([[maybe_unused]] const To& to, [[maybe_unused]] const From& from,
              [[maybe_unused]] const Instance&... instance) {
    if constexpr (std::is_const_v<typename traits::value_type>) {
      Kokkos::abort("Kokkos::DualView: a DualView of const values cannot be synced. Sync the one that it came from.");
    } else {
      if (watch_.is_allocated())
        watch_().check_before_sync(side == host_mark ? "sync_host" : "sync_device", to.impl_strided(),
                                   from.impl_strided());
      // Between Views of one allocation, this only waits.
      deep_copy(instance..., to, from);
      clear_sync_state();
      remember();
      if (Tools::profileLibraryLoaded()) Tools::syncDualView(d_view.label(), to.data(), side == device_mark);
    }
  }

  // Changes nothing if an allocation fails.
  template <int side, class Options, class Kept, class Other, class... Shape>
  void resize_from(const Options& options, Kept& kept, Other& other, Shape... shape) {
    Kept resized = kept;
    granum::detail::resize_view(options, resized, shape...);
    other = counterpart<Other>(options, resized, other.label());
    kept = resized;
    start_tracking();
    mark<side>();
  }

  using Watch = View<granum::detail::SyncWatch, HostSpace>;
  Watch watch_;  // allocated only on request
};

template <class T>
inline constexpr bool is_dual_view_v = false;
template <class DataType, class... Properties>
inline constexpr bool is_dual_view_v<DualView<DataType, Properties...>> = true;
template <class T>
inline constexpr bool is_dual_view_v<const T> = is_dual_view_v<T>;
template <class T>
struct is_dual_view : std::bool_constant<is_dual_view_v<T>> {};

}  // namespace Kokkos

namespace granum::detail {

template <class View>
struct DualViewOf;
template <class... Arguments>
struct DualViewOf<Kokkos::View<Arguments...>> {
  using type = Kokkos::DualView<Arguments...>;
};

// Copies the newer side to the same side of the destination, and marks it. If the destination has a marked side
// already, that one is written: a subview's parent may have changes there that must not be lost.
template <class To, class From, class... Instance>
void copy_dual_view(To& to, const From& from, const Instance&... instance) {
  const bool from_host = from.need_sync_device();
  const auto copy_to = [&](const auto& side) {
    if (from_host) Kokkos::deep_copy(instance..., side, from.h_view);
    else Kokkos::deep_copy(instance..., side, from.d_view);
  };
  if (to.need_sync_device() || (from_host && !to.need_sync_host())) {
    copy_to(to.h_view);
    to.modify_host();
  } else {
    copy_to(to.d_view);
    to.modify_device();
  }
}

}  // namespace granum::detail

namespace Kokkos {

template <class DataType, class... Properties, class... Slices>
KOKKOS_FUNCTION auto subview(const DualView<DataType, Properties...>& parent, Slices... slices) {
  using Part = Subview<typename DualView<DataType, Properties...>::t_dev, Slices...>;
  return typename granum::detail::DualViewOf<Part>::type(parent, slices...);
}

template <class... To, class... From>
void deep_copy(DualView<To...>& to, const DualView<From...>& from) {
  granum::detail::copy_dual_view(to, from);
}

template <ExecutionSpace Space, class... To, class... From>
void deep_copy(const Space& space, DualView<To...>& to, const DualView<From...>& from) {
  granum::detail::copy_dual_view(to, from, space);
}

template <class... Arguments, class... Shape>
void resize(DualView<Arguments...>& view, Shape... shape) {
  view.resize(shape...);
}

template <granum::detail::OptionArguments Options, class... Arguments, class... Shape>
void resize(const Options& options, DualView<Arguments...>& view, Shape... shape) {
  view.resize(options, shape...);
}

template <class... Arguments, class... Shape>
void realloc(DualView<Arguments...>& view, Shape... shape) {
  view.realloc(shape...);
}

template <granum::detail::OptionArguments Options, class... Arguments, class... Shape>
void realloc(const Options& options, DualView<Arguments...>& view, Shape... shape) {
  view.realloc(options, shape...);
}

}  // namespace Kokkos
