#pragma once

#include <granum/base/complex_math.hpp>
