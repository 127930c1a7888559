// The kinds of vehicle.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace sprawl {

enum class VehicleKind : std::uint8_t { car, bus, motorcycle, boat, tank };

/// As files and traces have them.
inline constexpr std::array<std::string_view, 5> vehicle_kind_names{"car", "bus", "motorcycle",
                                                                    "boat", "tank"};

}  // namespace sprawl
