// An access to memory, and what is remembered of those to one piece of it.
#pragma once

#include <granum/base/sanitizer_hooks.hpp>

#include <cstddef>
#include <cstdint>
#include <mutex>
#include <utility>

#if defined(GRANUM_INSTRUMENTED)
#error "Granum's runtime holds the sanitizer, so it must itself be compiled without -fsanitize=thread"
#elif !defined(__OPTIMIZE__)
// Or it would call standard templates, of which the linker may keep a client's instrumented copy.
#error "Granum's runtime holds the sanitizer, so it must be compiled with -O2"
#endif

namespace granum::detail::sanitizer {

// The return address of the call that reported an access.
using Site = const void*;
// The device's logical time. It advances whenever other work, or another iteration, thread or lane, begins.
using Stamp = std::uint64_t;

inline Address as_address(const volatile void* pointer) { return reinterpret_cast<Address>(pointer); }

struct Access : Span {
  AccessKind kind;
  Site site;
  const char* call = nullptr;  // the function of the C library or MPI that makes it, if one does
};

inline bool is_atomic(AccessKind kind) { return kind >= AccessKind::atomic_load; }
inline bool stores(AccessKind kind) { return kind != AccessKind::read && kind != AccessKind::atomic_load; }
inline bool loads(AccessKind kind) { return kind != AccessKind::write && kind != AccessKind::atomic_store; }

[[gnu::tls_model("initial-exec")]] inline __thread Mode thread_mode = Mode::host;

// Guards all the sanitizer's state, and is held while the device works. Recursive, since a kernel may free a View.
class Exclusive : Unchecked {
  static inline std::recursive_mutex mutex;
  const std::lock_guard<std::recursive_mutex> lock_{mutex};
};

// A past access in one word: its stamp, the number of its site, and its kind. All bits zero is no access.
class Mark {
 public:
  static constexpr int kind_bits = 3, site_bits = 17, stamp_shift = kind_bits + site_bits;

  Mark() = default;
  [[gnu::always_inline]] Mark(Stamp stamp, Site site, AccessKind kind)
      : bits_(stamp << stamp_shift | (is_at_home(site) ? home_of(site) : place(site)) << kind_bits |
              std::uint64_t(kind)) {}

  // If so, making a mark calls nothing.
  static bool is_at_home(Site site) { return sites[home_of(site)] == site; }

  Stamp stamp() const { return bits_ >> stamp_shift; }
  Site site() const { return sites[bits_ >> kind_bits & site_mask]; }
  AccessKind kind() const { return AccessKind(bits_ & ((1 << kind_bits) - 1)); }
  explicit operator bool() const { return bits_ != 0; }

 private:
  static constexpr std::uint64_t site_mask = (1 << site_bits) - 1;

  // A hash table. Entry 0 stays null, for the sites that find no room.
  static inline Site sites[site_mask + 1];

  static std::uint64_t home_of(Site site) { return as_address(site) >> 2 & site_mask; }

  [[gnu::noinline]] static std::uint64_t place(Site site) {
    std::uint64_t number = home_of(site);
    constexpr int most_probes = 64, step = 4099;
    for (int probe = 0; probe < most_probes && site != nullptr; ++probe, number = (number + step) & site_mask) {
      if (sites[number] == nullptr && number != 0) sites[number] = site;
      if (sites[number] == site) return number;
    }
    return 0;
  }

  std::uint64_t bits_ = 0;
};

// The history of up to eight bytes. `write` is their last store. `use` is a later access that others may make too: of
// two that are concurrent the earlier stays, since whatever is concurrent with the later is so with both.
struct Cell {
  Mark write, use;
};

}  // namespace granum::detail::sanitizer
