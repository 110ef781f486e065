#include "private_memory.hpp"

#include <granum/runtime/borrowing.hpp>

#include <link.h>
#include <pthread.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <map>
#include <vector>

namespace granum::detail::sanitizer {

namespace {

struct PrivateSpans {
  std::map<Address, std::size_t, std::greater<>> sizes;
  std::vector<Span> constants;
};

// Never destroyed: clients finalize from atexit handlers.
PrivateSpans& private_spans() {
  static auto* const spans = new PrivateSpans;
  return *spans;
}

// The part of a program or library that holds an address.
struct Segment {
  Address address;
  Span span{};
  bool is_constant = false;
};

Segment segment_at(Address address) {
  Segment found{address};
  dl_iterate_phdr(
      [](dl_phdr_info* module, std::size_t, void* erased) {
        Segment& segment = *static_cast<Segment*>(erased);
        for (const auto* header = module->dlpi_phdr; header != module->dlpi_phdr + module->dlpi_phnum; ++header) {
          const Span span{module->dlpi_addr + header->p_vaddr, header->p_memsz};
          // Constants that hold addresses lie in a part of the writable data that is protected after relocation.
          const bool is_relocated = header->p_type == PT_GNU_RELRO;
          if ((header->p_type == PT_LOAD || is_relocated) && span.contains(segment.address) && !segment.is_constant)
            segment = {segment.address, span, is_relocated || (header->p_flags & PF_W) == 0};
        }
        return int(segment.span.bytes > 0);
      },
      &found);
  return found;
}

}  // namespace

bool PrivateMemory::holds(const Access& access) {
  const Address address = access.first;
  // Inline code reads these of the library's and the C library's.
  if (address == as_address(&current_kernel) || address == as_address(&copies_borrow) || address == as_address(&errno))
    return true;

  PrivateSpans& spans = private_spans();
  if (const auto below = spans.sizes.lower_bound(address);
      below != spans.sizes.end() && address - below->first < below->second) {
    recent = {below->first, below->second};
    return true;
  }
  if (std::ranges::any_of(spans.constants, [&](const Span& span) { return span.contains(address); })) return true;
  const Segment segment = segment_at(address);
  if (segment.is_constant) spans.constants.push_back(segment.span);
  return segment.is_constant;
}

void PrivateMemory::add(const Span& span) { private_spans().sizes[span.first] = span.bytes; }

void PrivateMemory::remove(Address first) {
  private_spans().sizes.erase(first);
  recent = {};
}

void lend_to_kernels(const void* first, std::size_t bytes) { private_memory.add({as_address(first), bytes}); }
void stop_lending(const void* first) { private_memory.remove(as_address(first)); }

Span own_stack() {
  pthread_attr_t attributes;
  void* lowest = nullptr;
  std::size_t bytes = 0;
  if (pthread_getattr_np(pthread_self(), &attributes) != 0) return {};
  pthread_attr_getstack(&attributes, &lowest, &bytes);
  pthread_attr_destroy(&attributes);
  return {as_address(lowest), bytes};
}

const char* describe_host_memory(Address address) {
  if (segment_at(address).span.bytes > 0) return "a global or static variable";
  if (own_stack().contains(address)) return "a local variable or object, through `this`, a reference or a pointer";
  const auto page = Address(sysconf(_SC_PAGESIZE));
  unsigned char ignored = 0;
  // NOLINTNEXTLINE(performance-no-int-to-ptr): only the system follows it
  if (mincore(reinterpret_cast<void*>(address / page * page), 1, &ignored) != 0) return nullptr;
  return "the heap, such as a std::vector's elements or an object behind `this`";
}

}  // namespace granum::detail::sanitizer
