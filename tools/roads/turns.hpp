// Which lane leads to which across a junction, and by what path.
#pragma once

#include "roads/network.hpp"

namespace sprawl {

/// Going straight on keeps the lane. A turn starts from the lane nearest to it, and may end in any.
/// There are no U-turns, and one-way roads within a merged junction still bind.
[[nodiscard]] std::vector<Turn> find_turns(const Network& network, const Junction& junction);

}  // namespace sprawl
