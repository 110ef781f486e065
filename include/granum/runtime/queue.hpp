// How headers refer to an execution space instance. The Queue behind it lives in src/.
#pragma once

#include <granum/runtime/counted.hpp>

#include <cstdint>
#include <iosfwd>
#include <string_view>

namespace granum::detail {

class Queue;

void retain(Queue* queue) noexcept;
void release(Queue* queue) noexcept;

void fence(Queue& queue, std::string_view label);
int concurrency(const Queue& queue);
std::uint32_t instance_id(const Queue& queue) noexcept;
void print_configuration(const Queue& queue, std::ostream& out, bool verbose);

}  // namespace granum::detail
