// Delays and loses packets on purpose, to try a game under lag.
#pragma once

#include <map>

#include "core/random.hpp"
#include "net/wire.hpp"

namespace sprawl::net {

struct LinkQuality {
  double lag = 0.0;   ///< Seconds, there and back. Each way varies by a tenth.
  float loss = 0.0F;  ///< The share of packets, each way.
  std::uint64_t seed = 1;
};

/// One way.
class PoorLink {
 public:
  PoorLink(const LinkQuality& quality, std::uint64_t way)
      : quality_(quality), random_(hash_pair(quality.seed, way)) {}

  /// `now` is in seconds.
  void add(ByteSpan packet, double now) {
    if (!random_.chance(quality_.loss)) {
      waiting_.emplace(now + quality_.lag / 2.0 * random_.between(0.9F, 1.1F),
                       Bytes(std::from_range, packet));
    }
  }

  void deliver(double now, const auto& take) {
    while (!waiting_.empty() && waiting_.begin()->first <= now) {
      take(waiting_.extract(waiting_.begin()).mapped());
    }
  }

 private:
  LinkQuality quality_;
  Random random_;
  std::multimap<double, Bytes> waiting_;
};

}  // namespace sprawl::net
