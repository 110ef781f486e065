#pragma once

#include <granum/base/concepts.hpp>
