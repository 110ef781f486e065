#pragma once

#include <granum/base/math.hpp>
