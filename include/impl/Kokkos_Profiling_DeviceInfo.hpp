#pragma once

#include <granum/runtime/tool_types.hpp>
