// Declarations of the main class templates, with their default arguments, for code that only names them.
#pragma once

#include <granum/base/macros.hpp>

namespace Kokkos {

class HostSpace;
class AnonymousSpace;
class InitializationSettings;

template <class ExecutionSpace, class MemorySpace>
struct Device;

template <class DataType, class... Properties>
class View;

// A team size or vector length that the back end chooses.
struct AUTO_t {
  KOKKOS_FUNCTION constexpr AUTO_t operator()() const { return {}; }
};
inline constexpr AUTO_t AUTO{};

template <class Scalar, class Space = HostSpace>
struct Sum;
template <class Scalar, class Space = HostSpace>
struct Prod;
template <class Scalar, class Space = HostSpace>
struct Min;
template <class Scalar, class Space = HostSpace>
struct Max;
template <class Scalar, class Space = HostSpace>
struct MinMax;
template <class Scalar, class Space = HostSpace>
struct LAnd;
template <class Scalar, class Space = HostSpace>
struct LOr;
template <class Scalar, class Space = HostSpace>
struct BAnd;
template <class Scalar, class Space = HostSpace>
struct BOr;
template <class Scalar, class Index, class Space = HostSpace>
struct MinLoc;
template <class Scalar, class Index, class Space = HostSpace>
struct MaxLoc;
template <class Scalar, class Index, class Space = HostSpace>
struct MinFirstLoc;
template <class Scalar, class Index, class Space = HostSpace>
struct MaxFirstLoc;
template <class Scalar, class Index, class Space = HostSpace>
struct MinMaxLoc;
template <class Scalar, class Index, class Space = HostSpace>
struct MinMaxFirstLastLoc;
template <class Index, class Space = HostSpace>
struct FirstLoc;
template <class Index, class Space = HostSpace>
struct LastLoc;
template <class Index, class Space = HostSpace>
struct StdPartitionPoint;
template <class Index, class Space = HostSpace>
struct StdIsPartitioned;

}  // namespace Kokkos
