// Cuts a worker's part of a box into rectangles.
#include <granum/backend/host/engine.hpp>
#include <granum/base/integers.hpp>

#include <algorithm>
#include <climits>

#include "patch_width.hpp"

namespace granum::detail {

namespace {

// A dimension without a tile size is taken whole if it is the fastest, and otherwise line by line.
std::uint64_t tile_length(const BoxBounds& box, int d) {
  return box.tile[d] > 0 ? box.tile[d] : d == 0 ? box.extent[0] : 1;
}

std::uint64_t tiles_along(const BoxBounds& box, int d) { return divide_up(box.extent[d], tile_length(box, d)); }

}  // namespace

BoxCursor::BoxCursor(const BoxBounds& box, const Worker& worker) : box_(box), worker_(&worker) {
  const bool is_tiled = std::any_of(box.tile, box.tile + box.rank, [](std::uint64_t length) { return length > 0; });
  if (!is_tiled || box.points() == 0) return;
  tiles_ = 1;
  for (int d = 0; d < box.rank; ++d) tiles_ *= tiles_along(box, d);
}

BoxCursor::BoxCursor(const BoxBounds& box, std::uint64_t first, std::uint64_t last) : box_(box) {
  enter_points(first, last);
}

void BoxCursor::enter_points(std::uint64_t first, std::uint64_t last) {
  left_ = last - first;
  for (int d = 0; d < box_.rank; ++d) {
    high_[d] = box_.extent[d];
    at_[d] = take_index(first, high_[d], d + 1 == box_.rank);
  }
}

void BoxCursor::enter_tile(std::uint64_t tile) {
  left_ = 1;
  for (int position = 0; position < box_.rank; ++position) {
    const int d = box_.tiles_reversed ? box_.rank - 1 - position : position;
    const std::uint64_t tiles = tiles_along(box_, d), length = tile_length(box_, d);
    at_[d] = low_[d] = tile % tiles * length;
    high_[d] = low_[d] + std::min(length, box_.extent[d] - low_[d]);
    left_ *= high_[d] - low_[d];
    tile /= tiles;
  }
}

bool BoxCursor::next_stretch() {
  if (next_tile_ == last_tile_) {
    std::uint64_t first = 0, last = 0;
    if (worker_ == nullptr || !worker_->run.next_range(tiles_ > 0 ? tiles_ : box_.points(), worker_->rank,
                                                       worker_->count, round_++, first, last))
      return false;
    if (tiles_ == 0) {
      enter_points(first, last);
      return true;
    }
    next_tile_ = first;
    last_tile_ = last;
  }
  enter_tile(next_tile_++);
  return true;
}

bool BoxCursor::next(Patch& patch) {
  if (left_ == 0 && !next_stretch()) return false;
  for (int d = 0; d < box_.rank; ++d) patch.index[d] = box_.lower[d] + at_[d];

  const std::uint64_t row = high_[0] - low_[0],
                      width = std::min({high_[0] - at_[0], left_, widest_patch_from(patch.index[0])});
  std::uint64_t height = 1;
  if (box_.rank > 1 && width == row) {
    height = std::min<std::uint64_t>(high_[1] - at_[1], INT_MAX);
    if (height * row > left_) height = left_ / row;
  }
  patch.width = int(width);
  patch.height = int(height);

  left_ -= width * height;
  at_[0] += width;
  for (int d = 0; d + 1 < box_.rank && at_[d] == high_[d]; ++d) {
    at_[d] = low_[d];
    at_[d + 1] += d == 0 ? height : 1;
  }
  return true;
}

}  // namespace granum::detail
