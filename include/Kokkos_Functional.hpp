#pragma once

#include <granum/containers/pod_functions.hpp>
