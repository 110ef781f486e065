#pragma once

#include <granum/base/timer.hpp>
#include <granum/compat/legacy_v2.hpp>
