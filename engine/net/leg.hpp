// A stretch of a client's game in one cell of a cluster. It has a channel of its own, whose packets
// are the payloads of that between the client and its gateway.
#pragma once

#include "core/math.hpp"
#include "net/wire.hpp"

namespace sprawl::net {

/// What a cell puts before each packet. A client answers with the number, its packet as a blob, and
/// its inputs, which count whichever leg they are marked for.
struct Leg {
  std::uint64_t number = 0;  ///< A player's later legs have higher ones.
  DVec3 origin{};            ///< Of the cell, in whole metres at sea level.

  void write(Writer& out) const {
    out.count(number);
    out.whole(std::llrint(origin.x));
    out.whole(std::llrint(origin.z));
  }
  [[nodiscard]] static Leg read(Reader& in) {
    constexpr double farthest = 1e6;
    return {in.count(), glm::clamp(DVec3{in.whole(), 0, in.whole()}, -farthest, farthest)};
  }
};

}  // namespace sprawl::net
