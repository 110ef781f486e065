// The C library's functions that follow a caller's pointer, and its heap, which a kernel may use too.
#include "interposers.hpp"

#include <dlfcn.h>
#include <sys/types.h>
#include <sys/uio.h>

#include <cstdio>

#include "../runtime/messages.hpp"
#include "checks.hpp"

namespace granum::detail::sanitizer {

namespace {

struct LibraryCall {
  const char* name;
  Site site;

  void reads(const void* first, std::size_t bytes) const {
    check({{as_address(first), bytes}, AccessKind::read, site, name});
  }
  void writes(const void* first, std::size_t bytes) const {
    check({{as_address(first), bytes}, AccessKind::write, site, name});
  }
};

Hidden<void*(std::size_t)> hidden_malloc{"malloc"};
Hidden<void*(std::size_t, std::size_t)> hidden_aligned_alloc{"aligned_alloc"};
Hidden<void(void*)> hidden_free{"free"};

void* note_heap_block(void* block, std::size_t bytes) {
  if (thread_mode == Mode::kernel && block != nullptr) {
    const Unchecked unchecked;
    private_memory.add({as_address(block), bytes});
  }
  return block;
}

}  // namespace

void* find_hidden(const char* name) {
  void* const function = dlsym(RTLD_NEXT, name);
  if (function == nullptr)
    abort_with(text("Granum sanitizer: cannot find ", name, ". Link the library that has it as a shared one."));
  return function;
}

void link_interposers() { link_mpi_interposers(); }

// Each has a name of its own in C++, so that the C library's declarations do not constrain it.
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are not expressions
#define GRANUM_INTERPOSE(symbol, name, Result, parameters, arguments, checks) \
  Result interposed_##symbol parameters asm(#symbol);                         \
  Result interposed_##symbol parameters {                                     \
    static constinit Hidden<Result parameters> hidden{#name};                 \
    const LibraryCall call{#name, __builtin_return_address(0)};               \
    checks;                                                                   \
    return hidden.get() arguments;                                            \
  }
// NOLINTEND(bugprone-macro-parentheses)

#define GRANUM_INTERPOSE_COPY(symbol, name)                                                                 \
  GRANUM_INTERPOSE(symbol, name, void*, (void* to, const void* from, std::size_t bytes), (to, from, bytes), \
                   (call.reads(from, bytes), call.writes(to, bytes)))
#define GRANUM_INTERPOSE_FILL(symbol)                                                                   \
  GRANUM_INTERPOSE(symbol, memset, void*, (void* to, int value, std::size_t bytes), (to, value, bytes), \
                   call.writes(to, bytes))
#define GRANUM_INTERPOSE_STREAM(name, uses)                                                                     \
  GRANUM_INTERPOSE(name, name, std::size_t, (void* data, std::size_t size, std::size_t count, std::FILE* file), \
                   (data, size, count, file), call.uses(data, size* count))
#define GRANUM_INTERPOSE_FILE(name, uses)                                                               \
  GRANUM_INTERPOSE(name, name, ssize_t, (int file, void* data, std::size_t bytes), (file, data, bytes), \
                   call.uses(data, bytes))
#define GRANUM_INTERPOSE_FILE_AT(name, uses)                                                     \
  GRANUM_INTERPOSE(name, name, ssize_t, (int file, void* data, std::size_t bytes, off_t offset), \
                   (file, data, bytes, offset), call.uses(data, bytes))

GRANUM_INTERPOSE_COPY(memcpy, memcpy)
GRANUM_INTERPOSE_COPY(memmove, memmove)
GRANUM_INTERPOSE_FILL(memset)
// clang calls these for its own copies and fills.
GRANUM_INTERPOSE_COPY(__tsan_memcpy, memcpy)
GRANUM_INTERPOSE_COPY(__tsan_memmove, memmove)
GRANUM_INTERPOSE_FILL(__tsan_memset)
GRANUM_INTERPOSE(memcmp, memcmp, int, (const void* a, const void* b, std::size_t bytes), (a, b, bytes),
                 (call.reads(a, bytes), call.reads(b, bytes)))

GRANUM_INTERPOSE_STREAM(fwrite, reads)
GRANUM_INTERPOSE_STREAM(fread, writes)
GRANUM_INTERPOSE_FILE(write, reads)
GRANUM_INTERPOSE_FILE(read, writes)
GRANUM_INTERPOSE_FILE_AT(pwrite, reads)
GRANUM_INTERPOSE_FILE_AT(pwrite64, reads)
GRANUM_INTERPOSE_FILE_AT(pread, writes)
GRANUM_INTERPOSE_FILE_AT(pread64, writes)
// std::ofstream sends long writes through this.
GRANUM_INTERPOSE(writev, writev, ssize_t, (int file, const iovec* parts, int count), (file, parts, count),
                 for (int k = 0; k < count; ++k) call.reads(parts[k].iov_base, parts[k].iov_len))

#undef GRANUM_INTERPOSE_FILE_AT
#undef GRANUM_INTERPOSE_FILE
#undef GRANUM_INTERPOSE_STREAM
#undef GRANUM_INTERPOSE_FILL
#undef GRANUM_INTERPOSE_COPY
#undef GRANUM_INTERPOSE

void* interposed_malloc(std::size_t bytes) asm("malloc");
void* interposed_malloc(std::size_t bytes) {
  hidden_free.get();  // Now, because dlsym frees the message of any earlier failure.
  return note_heap_block(hidden_malloc.get()(bytes), bytes);
}

void* interposed_aligned_alloc(std::size_t alignment, std::size_t bytes) asm("aligned_alloc");
void* interposed_aligned_alloc(std::size_t alignment, std::size_t bytes) {
  return note_heap_block(hidden_aligned_alloc.get()(alignment, bytes), bytes);
}

void interposed_free(void* block) asm("free");
void interposed_free(void* block) {
  if (thread_mode == Mode::kernel) {
    const Unchecked unchecked;
    private_memory.remove(as_address(block));
  }
  hidden_free.get()(block);
}

}  // namespace granum::detail::sanitizer
