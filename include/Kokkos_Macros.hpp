#pragma once

#include <granum/base/legacy_hooks.hpp>
#include <granum/base/macros.hpp>
