// What the particle-in-cell code is built from: timers, random draws, the grid and its ghosts, and files of Views.
#pragma once
#include <Kokkos_Core.hpp>
#include <Kokkos_Profiling_ScopedRegion.hpp>
#include <Kokkos_Random.hpp>
#include <Kokkos_ScatterView.hpp>
#include <Kokkos_Sort.hpp>

#include <cstdint>
#include <cstdio>
#include <map>
#include <stdexcept>
#include <string>

using Sum = Kokkos::Sum<double>;
using Acc = Sum::value_type;

using Exec = Kokkos::DefaultExecutionSpace;
using Field = Kokkos::View<double***>;      // (n + 2)^3, with one layer of ghosts
using Vectors = Kokkos::View<double* [3]>;  // one row for each particle
using Box = Kokkos::MDRangePolicy<Kokkos::Rank<3>>;
using Generator = Kokkos::Random_XorShift64<Exec>;
using u64 = std::uint64_t;

// Times a phase, and shows it to profilers.
struct Phase {
  static inline std::map<std::string, double> seconds;
  std::string name;
  Kokkos::Profiling::ScopedRegion region;
  Kokkos::Timer timer;
  explicit Phase(const std::string& name_) : name(name_), region(name_) {}
  ~Phase() {
    Kokkos::fence("phase");
    seconds[name] += timer.seconds();
  }
};

KOKKOS_INLINE_FUNCTION u64 mix(u64 z) {
  z += 0x9e3779b97f4a7c15ULL;
  z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9ULL;
  z = (z ^ (z >> 27)) * 0x94d049bb133111ebULL;
  return z ^ (z >> 31);
}

// Box-Muller by hand, since Generator::normal() gives other numbers in each library.
KOKKOS_INLINE_FUNCTION double gaussian(Generator& g) {
  const double radius = Kokkos::sqrt(-2 * Kokkos::log(1 - g.drand()));
  return radius * Kokkos::cos(2 * Kokkos::numbers::pi * g.drand());
}

// The lower grid node of a particle, counted with ghosts, and its weights.
struct Stencil {
  int c[3];
  double w[3][2];
  KOKKOS_FUNCTION Stencil(const Vectors& x, int p) {
    for (int d = 0; d < 3; ++d) {
      const int cell = int(x(p, d));
      c[d] = cell + 1;
      w[d][1] = x(p, d) - cell;
      w[d][0] = 1 - w[d][1];
    }
  }
  template <class F>
  KOKKOS_FUNCTION void for_each(const F& f) const {
    for (int a = 0; a < 2; ++a)
      for (int b = 0; b < 2; ++b)
        for (int e = 0; e < 2; ++e) f(c[0] + a, c[1] + b, c[2] + e, w[0][a] * w[1][b] * w[2][e]);
  }
};

// Periodic ghosts. Later directions carry the earlier ones' ghosts along, which fills edges and corners.
inline void fill_ghosts(const Field& f) {
  using Kokkos::ALL, Kokkos::subview;
  const int n = f.extent_int(0) - 2;
  const Exec space;
  Kokkos::deep_copy(space, subview(f, 0, ALL, ALL), subview(f, n, ALL, ALL));
  Kokkos::deep_copy(space, subview(f, n + 1, ALL, ALL), subview(f, 1, ALL, ALL));
  Kokkos::deep_copy(space, subview(f, ALL, 0, ALL), subview(f, ALL, n, ALL));
  Kokkos::deep_copy(space, subview(f, ALL, n + 1, ALL), subview(f, ALL, 1, ALL));
  Kokkos::deep_copy(space, subview(f, ALL, ALL, 0), subview(f, ALL, ALL, n));
  Kokkos::deep_copy(space, subview(f, ALL, ALL, n + 1), subview(f, ALL, ALL, 1));
}

template <class To, class From>
void add_plane(const To& to, const From& from) {
  const Kokkos::MDRangePolicy<Kokkos::Rank<2>> plane({0, 0}, {to.extent_int(0), to.extent_int(1)});
  Kokkos::parallel_for(
      "fold ghosts", plane, KOKKOS_LAMBDA(int i, int j) { to(i, j) += from(i, j); });
}

// Charge that fell on the upper ghosts belongs to the first planes.
inline void fold_ghosts(const Field& f) {
  using Kokkos::ALL, Kokkos::subview;
  const int n = f.extent_int(0) - 2;
  add_plane(subview(f, 1, ALL, ALL), subview(f, n + 1, ALL, ALL));
  add_plane(subview(f, ALL, 1, ALL), subview(f, ALL, n + 1, ALL));
  add_plane(subview(f, ALL, ALL, 1), subview(f, ALL, ALL, n + 1));
}

template <class View>
void write_view(std::FILE* file, const View& view) {
  // Files are in C order whatever the device's layout is. Kokkos needs two copies for that.
  const auto mirror = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), view);
  Kokkos::LayoutRight shape;
  for (unsigned r = 0; r < View::rank_dynamic(); ++r) shape.dimension[r] = view.extent(r);
  Kokkos::View<typename View::data_type, Kokkos::LayoutRight, Kokkos::HostSpace> packed("packed", shape);
  Kokkos::deep_copy(packed, mirror);
  if (std::fwrite(packed.data(), sizeof(*packed.data()), packed.size(), file) != packed.size())
    throw std::runtime_error("cannot write " + view.label());
}

template <class View>
void read_view(std::FILE* file, const View& view) {
  Kokkos::LayoutRight shape;
  for (unsigned r = 0; r < View::rank_dynamic(); ++r) shape.dimension[r] = view.extent(r);
  Kokkos::View<typename View::data_type, Kokkos::LayoutRight, Kokkos::HostSpace> packed("packed", shape);
  if (std::fread(packed.data(), sizeof(*packed.data()), packed.size(), file) != packed.size())
    throw std::runtime_error("cannot read " + view.label());
  const auto mirror = Kokkos::create_mirror_view(view);
  Kokkos::deep_copy(mirror, packed);
  Kokkos::deep_copy(view, mirror);
}
