#pragma once

#include <granum/base/pair.hpp>
