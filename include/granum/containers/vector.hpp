// Kokkos::vector: a DualView that grows. Indexing and iterators use the host's copy.
#pragma once

#include <granum/containers/dual_view.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <vector>

namespace Kokkos {

template <class Scalar, class Space = void>
class vector : public DualView<Scalar*, LayoutLeft, Space> {
  using Base = DualView<Scalar*, LayoutLeft, Space>;

 public:
  using value_type = Scalar;
  using pointer = Scalar*;
  using const_pointer = const Scalar*;
  using reference = Scalar&;
  using const_reference = const Scalar&;
  using iterator = Scalar*;
  using const_iterator = const Scalar*;
  using size_type = std::size_t;

  vector() = default;
  vector(size_type count, const Scalar& value = Scalar()) : Base("Vector", 0) { assign(count, value); }

  // ---- Elements

  KOKKOS_FUNCTION reference operator()(size_type i) const { return this->h_view(i); }
  KOKKOS_FUNCTION reference operator[](size_type i) const { return this->h_view(i); }
  pointer data() const { return this->h_view.data(); }
  iterator begin() const { return data(); }
  iterator end() const { return data() + size_; }
  const_iterator cbegin() const { return begin(); }
  const_iterator cend() const { return end(); }
  reference front() const { return (*this)[0]; }
  reference back() const { return (*this)[size_ - 1]; }

  // ---- Size

  KOKKOS_FUNCTION size_type size() const { return size_; }
  KOKKOS_FUNCTION bool empty() const { return size_ == 0; }
  KOKKOS_FUNCTION size_type capacity() const { return this->span(); }
  size_type max_size() const { return PTRDIFF_MAX / sizeof(Scalar); }

  // The share of extra room that growing leaves: 0.1 unless set.
  void set_overallocation(float extra) { extra_ = extra > 0 ? extra : 0; }

  void reserve(size_type count) {
    if (count <= capacity()) return;
    // An impossible count goes on for the allocator to report, and signed, lest it be taken for "not given".
    const double extra = count > max_size() ? 0 : std::min(double(count) * extra_, double(max_size()));
    // The host's copy is the one in use, unless the device's is marked.
    if (!this->need_sync_host()) this->modify_host();
    Base::resize(std::ptrdiff_t(count + size_type(extra)));
    this->sync_host();
  }

  void resize(size_type count) {
    reserve(count);
    if (count > size_) {
      edit_on_host();
      std::fill(end(), begin() + count, Scalar());
    }
    size_ = count;
  }

  // Unlike std::vector's, this overwrites every element.
  void resize(size_type count, const Scalar& value) { assign(count, value); }

  // Fills the device's copy if that is the marked one.
  void assign(size_type count, Scalar value) {
    const bool is_on_device = this->need_sync_host();
    reserve(count);
    size_ = count;
    const pair<size_type, size_type> used(0, count);
    if (is_on_device) {
      deep_copy(subview(this->d_view, used), value);
      this->modify_device();
    } else {
      deep_copy(subview(this->h_view, used), value);
      this->modify_host();
    }
  }

  void clear() { size_ = 0; }
  void pop_back() {
    if (size_ == 0) Kokkos::abort("Kokkos::vector::pop_back: the vector is empty");
    --size_;
  }
  void push_back(Scalar value) { *open_gap(end(), 1) = value; }

  iterator insert(const_iterator position, const Scalar& value) { return insert(position, 1, value); }
  iterator insert(const_iterator position, size_type count, Scalar value) {
    const iterator gap = open_gap(position, count);
    std::fill_n(gap, count, value);
    return gap;
  }
  template <std::input_iterator Input>
  iterator insert(const_iterator position, Input first, Input last) {
    this->sync_host();
    const std::vector<Scalar> values(first, last);  // The range may be part of this vector.
    const iterator gap = open_gap(position, values.size());
    std::copy(values.begin(), values.end(), gap);
    return gap;
  }

  // ---- Sorted contents

  bool is_sorted() const { return std::is_sorted(begin(), end()); }

  // The first index in [first, last] whose element is not less than `value`, or else the last valid one.
  size_type lower_bound(size_type first, size_type last, const Scalar& value) const {
    if (size_ == 0) return 0;
    last = std::min(last, size_ - 1);
    return size_type(std::lower_bound(begin() + std::min(first, last), begin() + last, value) - begin());
  }

  iterator find(const Scalar& value) const {
    const iterator found = std::lower_bound(begin(), end(), value);
    return found != end() && *found == value ? found : end();
  }

  // ---- The two sides. These copy or mark whatever the marks said before.

  void host_to_device() const { copy_side(this->d_view, this->h_view); }
  void device_to_host() const { copy_side(this->h_view, this->d_view); }
  void on_host() {
    this->clear_sync_state();
    this->modify_host();
  }
  void on_device() {
    this->clear_sync_state();
    this->modify_device();
  }

 private:
  template <class To, class From>
  void copy_side(const To& to, const From& from) const {
    deep_copy(to, from);
    Base(*this).clear_sync_state();  // Copies share their marks.
  }

  void edit_on_host() {
    this->sync_host();
    this->modify_host();
  }

  iterator open_gap(const_iterator position, size_type count) {
    const auto index = size_type(position - begin());
    if (index > size_) Kokkos::abort("Kokkos::vector::insert: the iterator does not point into this vector");
    reserve(count > max_size() ? count : size_ + count);
    edit_on_host();
    std::move_backward(begin() + index, end(), end() + count);
    size_ += count;
    return begin() + index;
  }

  size_type size_ = 0;
  float extra_ = 0.1F;
};

}  // namespace Kokkos
