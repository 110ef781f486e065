#pragma once

#include <granum/base/array.hpp>
