#pragma once

#include <granum/base/math_constants.hpp>
