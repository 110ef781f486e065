#pragma once

#include <granum/containers/unique_token.hpp>
