#pragma once

#include <granum/runtime/tools.hpp>
