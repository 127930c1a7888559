// Traffic lights, which answer to the cars that come and the people who wait.
#pragma once

#include <array>
#include <cstdint>
#include <memory>

#include "population/traffic.hpp"

namespace sprawl::traffic {

/// Who asks for green. The more urgent cut another phase's green shorter.
enum class Caller : std::uint8_t { person, standing_car, moving_car, guest };

/// The lights of one junction. One phase has green until another is called for; then come amber,
/// and a moment of red for all. Only a call changes it, so an empty junction costs nothing.
class Signal {
 public:
  static constexpr std::size_t most_phases = 3;

  void call(std::size_t phase, Caller caller, std::uint64_t tick);
  [[nodiscard]] Aspect aspect(std::size_t phase, std::uint64_t tick) const;
  /// Whether the phase has green, and will keep it for long enough to step out.
  [[nodiscard]] bool lets_walk(std::size_t phase, std::uint64_t tick) const;

 private:
  /// Ticks.
  struct Calls {
    std::uint64_t since = 0;  ///< When the present run of calls began.
    std::uint64_t until = 0;
    std::uint64_t moving_until = 0;
  };

  [[nodiscard]] std::size_t longest_waiting(std::uint64_t tick) const;

  std::array<Calls, most_phases> calls_{};
  std::size_t phase_ = 0;
  std::size_t before_ = 0;        ///< The phase that had green last.
  std::uint64_t green_from_ = 0;  ///< The tick; it may be yet to come.
};

/// The share that a junction lane or a crossing has in its junction's lights.
struct Phasing {
  std::shared_ptr<Signal> signal;  ///< Null where there are none.
  std::uint8_t own = 0;            ///< A bit for each phase in which this has green.

  [[nodiscard]] bool lit() const { return own != 0; }
  /// Green where there are no lights.
  [[nodiscard]] Aspect aspect(std::uint64_t tick) const;
  [[nodiscard]] bool lets_walk(std::uint64_t tick) const;
  void call(Caller caller, std::uint64_t tick) const;
};

}  // namespace sprawl::traffic
