// Where the user's own files are.
#pragma once

#include "core/files.hpp"

namespace sprawl {

/// `HOME`, or where that is not set, the account's. Empty if there is neither.
[[nodiscard]] Path home_folder();

}  // namespace sprawl
