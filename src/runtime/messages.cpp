#include "messages.hpp"

#include <granum/base/abort.hpp>
#include <granum/runtime/allocation.hpp>
#include <granum/runtime/lifetime.hpp>

#include <cstdio>
#include <cstdlib>
#include <iomanip>
#include <stdexcept>

namespace granum::detail {

std::ostream& operator<<(std::ostream& out, Integer value) {
  return value.is_signed ? out << static_cast<std::int64_t>(value.bits) : out << value.bits;
}

std::string bytes_text(double bytes) {
  const char* unit = "B";
  for (const char* larger : {"KiB", "MiB", "GiB", "TiB", "PiB", "EiB"}) {
    if (bytes < 1024) break;
    bytes /= 1024;
    unit = larger;
  }
  return text(std::setprecision(4), bytes, ' ', unit);
}

namespace {

// A kernel may have outlived the record. The sanitizer's kernels end before their launch returns.
bool can_read_labels() { return is_sanitized || !in_device_kernel(); }

}  // namespace

std::string name_of(const Allocation* allocation) {
  GRANUM_IF_SANITIZED(const sanitizer::Unchecked also_in_kernels);
  if (!can_read_labels()) return "**UNAVAILABLE**";
  return allocation != nullptr ? label_of(allocation) : "**UNMANAGED**";
}

std::string view_called(const Allocation* allocation) {
  if (!can_read_labels()) return "a View";
  return allocation != nullptr ? text("the View \"", name_of(allocation), '"') : "an unmanaged View";
}

std::string kernel_called(std::string_view label) {
  return label.empty() ? "An unlabelled kernel" : text("Kernel \"", label, '"');
}

std::string in_which_kernel() {
  return current_kernel != nullptr ? text(", in kernel \"", current_kernel->label, '"') : "";
}

std::string cause_then_phrase(const std::string& cause, const std::string& phrase) {
  return text(cause, " Known as: ", phrase);
}

const char* while_not_running() {
  return Kokkos::is_finalized() ? "after Kokkos::finalize(). Finalize later."
                                : "before Kokkos::initialize(). Initialize first.";
}

const char* not_running_phrase() {
  return Kokkos::is_finalized() ? " **after** Kokkos::finalize() was called"
                                : " **before** Kokkos::initialize() was called";
}

void (*instead_of_abort)(const std::string&) = nullptr;

void abort_on_host(const char* message) {
  if (instead_of_abort != nullptr && current_kernel == nullptr) instead_of_abort(message);
  std::fflush(stdout);
  std::fprintf(stderr, "%s\n", message);
  std::abort();
}

void abort_with(const std::string& message) { abort_on_host(message.c_str()); }

void throw_with(const std::string& message) { throw std::runtime_error(message); }

void warn(const std::string& message) {
  if (Kokkos::show_warnings()) std::fprintf(stderr, "%s\n", message.c_str());
}

}  // namespace granum::detail
