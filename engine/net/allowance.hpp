// Limits how often something may happen.
#pragma once

#include <algorithm>

namespace sprawl::net {

/// A token bucket, which starts full.
class Allowance {
 public:
  Allowance(double per_second, double burst) : rate_(per_second), burst_(burst), left_(burst) {}

  /// `now` is in seconds.
  [[nodiscard]] double left(double now) {
    left_ = std::min(left_ + std::max(now - at_, 0.0) * rate_, burst_);
    at_ = now;
    return left_;
  }
  void spend(double amount) { left_ -= amount; }
  /// Spends nothing if there is not enough.
  [[nodiscard]] bool take(double now, double amount = 1.0) {
    const bool enough = left(now) >= amount;
    spend(enough ? amount : 0.0);
    return enough;
  }

 private:
  double rate_;
  double burst_;
  double left_;
  double at_ = 0.0;
};

}  // namespace sprawl::net
