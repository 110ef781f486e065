#pragma once

#include <granum/base/reduction_identity.hpp>
