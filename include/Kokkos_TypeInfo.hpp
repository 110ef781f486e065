#pragma once

#include <granum/compat/type_info.hpp>
