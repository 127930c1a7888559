// What each of the built-in people looks like.
#pragma once

#include <optional>
#include <string_view>

#include "assets/mesh.hpp"

namespace sprawl {

enum class Hair : std::uint8_t { cropped, parted, long_hair, ponytail, bun, balding };
enum class Hat : std::uint8_t { none, cap, hard_hat, peaked };
enum class Top : std::uint8_t { shirt, jacket, suit, safety_vest, uniform };

struct Outfit {
  std::string_view name;
  Colour skin;
  Colour hair_colour;
  Hair hair = Hair::cropped;
  Hat hat = Hat::none;
  Top cut = Top::shirt;
  Colour top;  ///< Multiplied by the tint.
  Colour trousers;
  Colour shoes;
  float cuff = 0.9F;      ///< Metres above the ground at which a sleeve ends, at rest.
  float turn_up = 0.09F;  ///< Likewise for a trouser leg.
  float hem = 0.0F;       ///< Likewise for a skirt or a coat, if it is above zero.
  float slender = 0.0F;   ///< From 0, for a man's build, to 1 for a woman's.
  float belly = 0.0F;     ///< Metres.
  bool beard = false;
  bool glasses = false;
  std::optional<Colour> backpack;
};

inline constexpr std::array outfits{
    Outfit{.name = "person",
           .skin = Colour::hex(0xD9A37E),
           .hair_colour = Colour::hex(0x35251C),
           .hair = Hair::parted,
           .cut = Top::jacket,
           .trousers = Colour::hex(0x34475F),
           .shoes = Colour::hex(0x5B4030)},
    Outfit{.name = "person_casual",
           .skin = Colour::hex(0x8A5A3C),
           .hair_colour = Colour::hex(0x17130F),
           .trousers = Colour::hex(0xA8946E),
           .shoes = Colour::hex(0xE6E4DE),
           .cuff = 1.24F,
           .beard = true},
    Outfit{.name = "person_suit",
           .skin = Colour::hex(0xE8BC9C),
           .hair_colour = Colour::hex(0x5A3E26),
           .hair = Hair::parted,
           .cut = Top::suit,
           .top = Colour::hex(0x596070),
           .trousers = Colour::hex(0x30343E),
           .shoes = Colour::hex(0x1C1A19)},
    Outfit{.name = "person_dress",
           .skin = Colour::hex(0xE3B08C),
           .hair_colour = Colour::hex(0x7A3A1E),
           .hair = Hair::long_hair,
           .shoes = Colour::hex(0x8C2F2A),
           .cuff = 1.33F,
           .turn_up = 1.0F,
           .hem = 0.56F,
           .slender = 1.0F},
    Outfit{.name = "person_worker",
           .skin = Colour::hex(0xC48C62),
           .hair_colour = Colour::hex(0x2B211A),
           .hat = Hat::hard_hat,
           .cut = Top::safety_vest,
           .top = Colour::hex(0x9AA3AC),
           .trousers = Colour::hex(0x3D4F6B),
           .shoes = Colour::hex(0x7A5A30),
           .cuff = 1.1F,
           .belly = 0.025F,
           .beard = true},
    Outfit{.name = "person_jogger",
           .skin = Colour::hex(0xEDC3A4),
           .hair_colour = Colour::hex(0xC9A25A),
           .hair = Hair::ponytail,
           .trousers = Colour::hex(0x25272D),
           .shoes = Colour::hex(0x3FB5B0),
           .cuff = 1.5F,
           .turn_up = 0.36F,
           .slender = 1.0F},
    Outfit{.name = "person_elder",
           .skin = Colour::hex(0xDDAE94),
           .hair_colour = Colour::hex(0xC9C7C2),
           .hair = Hair::balding,
           .cut = Top::jacket,
           .top = Colour::hex(0xC2B49A),
           .trousers = Colour::hex(0x5A5750),
           .shoes = Colour::hex(0x3A2A20),
           .belly = 0.04F,
           .glasses = true},
    Outfit{.name = "person_student",
           .skin = Colour::hex(0xDDB287),
           .hair_colour = Colour::hex(0x15141A),
           .hat = Hat::cap,
           .trousers = Colour::hex(0x5C7A9E),
           .shoes = Colour::hex(0xC8442F),
           .cuff = 1.24F,
           .turn_up = 0.54F,
           .slender = 0.3F,
           .backpack = Colour::hex(0x3D5A48)},
    Outfit{.name = "person_coat",
           .skin = Colour::hex(0x6E452E),
           .hair_colour = Colour::hex(0x15110F),
           .hair = Hair::bun,
           .cut = Top::jacket,
           .top = Colour::hex(0xDCC9A8),
           .trousers = Colour::hex(0x2A2730),
           .shoes = Colour::hex(0x2A1D17),
           .hem = 0.62F,
           .slender = 0.9F},
    Outfit{.name = "police_officer",
           .skin = Colour::hex(0xCF9B76),
           .hair_colour = Colour::hex(0x2B211A),
           .hat = Hat::peaked,
           .cut = Top::uniform,
           .top = Colour::hex(0x6F94C4),
           .trousers = Colour::hex(0x1D2740),
           .shoes = Colour::hex(0x141416),
           .cuff = 1.22F},
};

}  // namespace sprawl
