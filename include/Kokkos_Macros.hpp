#pragma once

#include <granum/base/legacy_hooks.hpp>
#include <granum/base/macros.hpp>
#include <granum/compat/macros.hpp>
