#pragma once

#include <granum/base/atomics.hpp>
