#pragma once

#include <granum/containers/crs.hpp>
