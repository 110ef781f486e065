// The check behind --granum-check-dualview: a DualView's sync must not overwrite changes that were never marked.
#pragma once

#include <granum/runtime/strided.hpp>

#include <cstddef>

namespace granum::detail {

// What the two sides held when they last agreed. All bits zero means that nothing is known.
struct SyncWatch {
  struct Side {
    const void* data;
    Geometry geometry;  // subviews share a watch, and only like regions compare
    std::size_t contents;
  } sides[2];

  void remember(const Strided& host, const Strided& device);
  // Aborts if `target` has changed since, to something other than what `source` holds.
  void check_before_sync(const char* operation, const Strided& target, const Strided& source) const;
};

}  // namespace granum::detail
