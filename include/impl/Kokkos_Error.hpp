#pragma once

#include <granum/base/abort.hpp>
#include <granum/compat/core_internals.hpp>
