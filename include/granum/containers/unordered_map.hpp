// Kokkos::UnorderedMap: a hash map or set of fixed capacity, which kernels fill and search concurrently.
#pragma once

#include <granum/containers/errors.hpp>
#include <granum/containers/hash_table.hpp>
#include <granum/containers/pod_functions.hpp>
#include <granum/copy/options.hpp>
#include <granum/pattern/parallel_for.hpp>

#include <cstdint>
#include <string>
#include <type_traits>

namespace Kokkos {

enum : unsigned { UnorderedMapInvalidIndex = ~0U };

class UnorderedMapInsertResult {
 public:
  UnorderedMapInsertResult() = default;
  KOKKOS_FUNCTION UnorderedMapInsertResult(std::uint32_t index, bool is_new) : index_(index), is_new_(is_new) {}

  KOKKOS_FUNCTION bool success() const { return is_new_; }
  KOKKOS_FUNCTION bool existing() const { return !is_new_ && !failed(); }
  KOKKOS_FUNCTION bool failed() const { return index_ == UnorderedMapInvalidIndex; }
  KOKKOS_FUNCTION std::uint32_t index() const { return index_; }

 private:
  std::uint32_t index_ = UnorderedMapInvalidIndex;
  bool is_new_ = false;
};

// What an insert does to the value of a key that is there already.
template <class ValueTypeView, class ValuesIdxType>
struct UnorderedMapInsertOpTypes {
  using value_type = typename ValueTypeView::non_const_value_type;
  struct NoOp {
    KOKKOS_FUNCTION void op(const ValueTypeView& /*values*/, ValuesIdxType /*index*/,
                            const value_type& /*value*/) const {}
  };
  struct AtomicAdd {
    KOKKOS_FUNCTION void op(const ValueTypeView& values, ValuesIdxType index, const value_type& value) const {
      atomic_add(values.data() + index, value);
    }
  };
};

}  // namespace Kokkos

namespace granum::detail {

template <class Value>
struct SetValue {
  const Value& value;
  template <class Entry>
  KOKKOS_FORCEINLINE_FUNCTION void operator()([[maybe_unused]] Entry& entry) const {
    if constexpr (requires { entry.value; }) entry.value = value;
  }
};

template <class Map>
struct Reinsert {
  Map to, from;
  KOKKOS_FUNCTION void operator()(std::uint32_t i) const {
    if (!from.valid_at(i)) return;
    if constexpr (Map::is_set) to.insert(from.key_at(i));
    else to.insert(from.key_at(i), from.value_at(i));
  }
};

template <class Map>
struct Reindex {
  Map map;
  KOKKOS_FUNCTION void operator()(std::uint32_t i) const {
    if (map.valid_at(i)) map.impl_table().add_to_index(i, map.impl_hash(map.key_at(i)));
  }
};

}  // namespace granum::detail

namespace Kokkos {

// A const Key forbids inserts, a const Value forbids changes to values, and a void Value makes a set.
template <class Key, class Value, class Device = DefaultExecutionSpace,
          class Hasher = pod_hash<std::remove_const_t<Key>>, class EqualTo = pod_equal_to<std::remove_const_t<Key>>>
class UnorderedMap {
  template <class, class, class, class, class>
  friend class UnorderedMap;

 public:
  using declared_key_type = Key;
  using key_type = std::remove_const_t<Key>;
  using const_key_type = const Key;
  using declared_value_type = Value;
  using value_type = std::remove_const_t<Value>;
  using const_value_type = const Value;
  using device_type = Device;
  using execution_space = typename Device::execution_space;
  using hasher_type = Hasher;
  using equal_to_type = EqualTo;
  using size_type = std::uint32_t;
  using insert_result = UnorderedMapInsertResult;

  using declared_map_type = UnorderedMap;
  using insertable_map_type = UnorderedMap<key_type, value_type, Device, Hasher, EqualTo>;
  using modifiable_map_type = UnorderedMap<const Key, value_type, Device, Hasher, EqualTo>;
  using const_map_type = UnorderedMap<const Key, const Value, Device, Hasher, EqualTo>;
  using host_mirror_type =
      UnorderedMap<Key, Value, typename ViewTraits<int, Device>::host_mirror_space, Hasher, EqualTo>;
  using HostMirror = host_mirror_type;

  static constexpr bool is_set = std::is_void_v<Value>;
  static constexpr bool has_const_key = std::is_const_v<Key>, has_const_value = is_set || std::is_const_v<Value>;
  static constexpr bool is_insertable_map = !has_const_key && (is_set || !has_const_value);
  static constexpr bool is_modifiable_map = has_const_key && !has_const_value;
  static constexpr bool is_const_map = has_const_key && has_const_value;
  static constexpr size_type invalid_index = UnorderedMapInvalidIndex;

 private:
  using Table = granum::detail::HashTable<key_type, value_type, typename Device::memory_space>;
  using Stored = std::conditional_t<is_set, int, value_type>;
  using Values = View<Stored*, Device>;

 public:
  using default_op_type = typename UnorderedMapInsertOpTypes<Values, std::uint32_t>::NoOp;

  UnorderedMap(std::size_t capacity_hint = 0, Hasher hasher = Hasher(), EqualTo equal = EqualTo())
      : UnorderedMap(view_alloc(), capacity_hint, hasher, equal) {}

  template <class... Options>
  UnorderedMap(const Impl::ViewCtorProp<Options...>& options, std::size_t capacity_hint = 0, Hasher hasher = Hasher(),
               EqualTo equal = EqualTo())
      : hasher_(hasher), equal_(equal) {
    using Given = Impl::ViewCtorProp<Options...>;
    const std::string label(Given::has_label ? granum::detail::label_in(options) : "UnorderedMap");
    if constexpr (Given::has_execution_space)
      table_ = Table(label, capacity_for(label, capacity_hint), granum::detail::instance_in(options));
    else table_ = Table(label, capacity_for(label, capacity_hint));
  }

  // Shares the other map's contents. It may add const, but not take it away.
  template <class OtherKey, class OtherValue>
    requires(std::is_convertible_v<OtherKey*, Key*> && std::is_same_v<const OtherKey, const Key> &&
             std::is_convertible_v<OtherValue*, Value*> && std::is_same_v<const OtherValue, const Value>)
  KOKKOS_FUNCTION UnorderedMap(const UnorderedMap<OtherKey, OtherValue, Device, Hasher, EqualTo>& other)
      : table_(other.table_), hasher_(other.hasher_), equal_(other.equal_) {}

  // ---- In kernels

  template <class Op = default_op_type>
  KOKKOS_FORCEINLINE_FUNCTION insert_result insert(const key_type& key, const Stored& value = Stored(),
                                                   [[maybe_unused]] Op op = Op()) const {
    static_assert(is_insertable_map, "Kokkos::UnorderedMap: a map with const keys or values cannot be inserted into");
    static_assert(!is_set || std::is_same_v<Op, default_op_type>,
                  "Kokkos::UnorderedMap: a set has no values to combine");
    const auto inserted = table_.insert(key, impl_hash(key), equal_, granum::detail::SetValue<Stored>{value});
    const insert_result result(inserted.entry, inserted.is_new);
    if constexpr (!std::is_same_v<Op, default_op_type>) {
      // Values lie between the keys, so the operation gets a View that is right at this one index.
      const size_type index = result.index();
      if (result.existing()) op.op(Values(&value_at(index) - index, index + 1), index, value);
    }
    return result;
  }

  // Does nothing, and returns false, except between begin_erase and end_erase.
  KOKKOS_FUNCTION bool erase(const key_type& key) const {
    const size_type index = is_insertable_map && table_.is_erasing() != 0 ? find(key) : invalid_index;
    return index != invalid_index && table_.erase(index);
  }

  KOKKOS_FORCEINLINE_FUNCTION size_type find(const key_type& key) const {
    return table_.template find<is_insertable_map>(key, impl_hash(key), equal_);
  }
  KOKKOS_FORCEINLINE_FUNCTION bool exists(const key_type& key) const { return find(key) != invalid_index; }

  KOKKOS_FORCEINLINE_FUNCTION size_type capacity() const { return size_type(table_.entries.extent(0)); }
  KOKKOS_FORCEINLINE_FUNCTION bool valid_at(size_type index) const {
    return index < capacity() && table_.is_used(index);
  }
  KOKKOS_FORCEINLINE_FUNCTION key_type key_at(size_type index) const { return table_.entries(index).key; }
  KOKKOS_FORCEINLINE_FUNCTION std::conditional_t<has_const_value, Stored, Stored&> value_at(size_type index) const {
    static_assert(!is_set, "Kokkos::UnorderedMap: a set has no values");
    return table_.entries(index).value;
  }

  KOKKOS_FUNCTION size_type hash_capacity() const { return size_type(table_.slots.extent(0)); }
  KOKKOS_FUNCTION constexpr bool is_allocated() const { return table_.entries.is_allocated(); }

  // ---- On the host. Each waits for earlier work, and is complete on return.

  size_type size() const { return table_.allocator.summary().in_use; }
  bool failed_insert() const { return table_.allocator.summary().any_refused; }
  void reset_failed_insert_flag() { table_.allocator.forget_refusals(); }
  void clear() { table_.clear(); }

  bool erasable() const {
    std::uint32_t is_erasing = 0;
    Kokkos::deep_copy(is_erasing, table_.is_erasing);
    return is_insertable_map && is_erasing != 0;
  }

  bool begin_erase() {
    if (!is_insertable_map || erasable()) return false;
    Kokkos::deep_copy(table_.is_erasing, 1U);
    return true;
  }

  // The remaining keys keep their indices.
  bool end_erase() {
    if (!erasable()) return false;
    table_.template recycle_entries<execution_space>();
    Kokkos::deep_copy(table_.slots, 0U);
    for_each_index("Kokkos::UnorderedMap::end_erase: rebuild the index", granum::detail::Reindex<UnorderedMap>{*this});
    Kokkos::deep_copy(table_.is_erasing, 0U);
    return true;
  }

  // Moves the contents to new storage, which other copies of this map do not share. Indices change.
  bool rehash([[maybe_unused]] std::size_t requested_capacity = 0, bool /*bounded_insert*/ = true) {
    if constexpr (is_insertable_map) {
      const size_type count = size();
      const UnorderedMap rehashed(view_alloc(table_.entries.label()),
                                  granum::detail::greater<std::size_t>(requested_capacity, count), hasher_, equal_);
      if (count > 0)
        for_each_index("Kokkos::UnorderedMap::rehash", granum::detail::Reinsert<UnorderedMap>{rehashed, *this});
      *this = rehashed;
    }
    return is_insertable_map;
  }

  // Becomes an empty map of the other's capacity.
  template <class OtherKey, class OtherValue, class OtherDevice>
  void allocate_view(const UnorderedMap<OtherKey, OtherValue, OtherDevice, Hasher, EqualTo>& other) {
    table_ = Table(other.table_.entries.label(), other.capacity());
    hasher_ = other.hasher_;
    equal_ = other.equal_;
  }

  // Takes the other's capacity, if that differs, and its contents.
  template <class OtherKey, class OtherValue, class OtherDevice>
  void deep_copy_view(const UnorderedMap<OtherKey, OtherValue, OtherDevice, Hasher, EqualTo>& other) {
    if (capacity() != other.capacity()) allocate_view(other);
    hasher_ = other.hasher_;
    equal_ = other.equal_;
    table_.copy_from(other.table_);
  }

  template <class OtherKey, class OtherValue, class OtherDevice>
  void create_copy_view(const UnorderedMap<OtherKey, OtherValue, OtherDevice, Hasher, EqualTo>& other) {
    const auto source = other;  // which may be this very map
    allocate_view(source);
    deep_copy_view(source);
  }

  KOKKOS_FUNCTION const Table& impl_table() const { return table_; }
  const Hasher& impl_hasher() const { return hasher_; }
  const EqualTo& impl_equal() const { return equal_; }

  // A user's hash may be as plain as the key itself.
  KOKKOS_FORCEINLINE_FUNCTION std::uint32_t impl_hash(const key_type& key) const {
    if constexpr (std::is_same_v<Hasher, pod_hash<key_type>>) {
      return hasher_(key);
    } else {
      const auto hash = std::uint64_t(hasher_(key));
      return granum::detail::avalanche(std::uint32_t(hash) + std::uint32_t(hash >> 32) * 0x9e3779b9U);
    }
  }

 private:
  // As in Kokkos, since clients feed the capacity back into rehash and count on twice the request not fitting.
  static size_type capacity_for(const std::string& label, std::size_t hint) {
    constexpr std::size_t most = std::size_t{Table::max_capacity} / 7 * 6;
    if (hint > most)
      granum::detail::fail_container_size("Kokkos::UnorderedMap", label, "the requested capacity", std::int64_t(hint),
                                          "lie between 0 and", most);
    return size_type(granum::detail::round_up<std::size_t>(granum::detail::greater<std::size_t>(hint * 7 / 6, 1), 128));
  }

  template <class Functor>
  void for_each_index([[maybe_unused]] const char* label, const Functor& functor) const {
    if constexpr (Table::is_sequential) {
      for (size_type i = 0; i < capacity(); ++i) functor(i);
    } else {
      const execution_space space;
      parallel_for(label, RangePolicy<execution_space, IndexType<size_type>>(space, 0, capacity()), functor);
      space.fence(label);
    }
  }

  Table table_;
  Hasher hasher_;
  EqualTo equal_;
};

template <class... To, class... From>
void deep_copy(UnorderedMap<To...>& to, const UnorderedMap<From...>& from) {
  to.deep_copy_view(from);
}

template <class Key, class Value, class Device, class Hasher, class EqualTo>
auto create_mirror(const UnorderedMap<Key, Value, Device, Hasher, EqualTo>& map) {
  typename UnorderedMap<Key, Value, Device, Hasher, EqualTo>::host_mirror_type mirror(0, map.impl_hasher(),
                                                                                      map.impl_equal());
  mirror.allocate_view(map);
  return mirror;
}

}  // namespace Kokkos
