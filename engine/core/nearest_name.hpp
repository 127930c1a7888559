// Finds the name that was probably meant.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sprawl {

/// The end of a message, such as "; the nearest is 'mass'". Empty if there are no `names`.
[[nodiscard]] std::string nearest_name(std::string_view typed,
                                       std::span<const std::string_view> names);

}  // namespace sprawl
