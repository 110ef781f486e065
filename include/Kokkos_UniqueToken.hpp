#pragma once

#include <granum/resources/unique_token.hpp>
