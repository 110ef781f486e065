#pragma once

#include <granum/base/macros.hpp>
