#include "model/cook_texture.hpp"

#include <algorithm>
#include <ranges>

#include "core/files.hpp"
#include "model/block_compression.hpp"
#include "model/model_limits.hpp"
#include "model/placing.hpp"

namespace sprawl {
namespace {

constexpr Texel white{255, 255, 255, 255};
constexpr Texel flat_normal{128, 128, 255, 255};

Image image_from(int width, int height, const auto& texel_at) {
  Image image{width, height};
  image.texels.reserve(static_cast<std::size_t>(width) * height);
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      image.texels.push_back(texel_at(x, y));
    }
  }
  return image;
}

Image chequer() {
  return image_from(64, 64, [](int x, int y) {
    return (x / 8 + y / 8) % 2 == 0 ? Texel{255, 0, 255, 255} : Texel{40, 0, 40, 255};
  });
}

Result<Image> load(const SourceImage& source) {
  if (!source.embedded.empty()) {
    return decode_image(source.embedded);
  }
  if (source.file.empty()) {
    return fail("it was not found");
  }
  if (std::error_code error; file_size(Path(source.file), error) > model_limits::file_bytes) {
    return fail("it is larger than {} GiB", model_limits::file_bytes >> 30U);
  }
  return read_file(source.file).and_then(decode_image);
}

bool has_alpha(const Image& image) {
  return std::ranges::any_of(image.texels, [](const Texel& texel) { return texel[3] < 255; });
}

bool is_grey(const Image& image) {
  return std::ranges::all_of(image.texels, [](const Texel& texel) {
    return std::abs(texel[0] - texel[1]) < 8 && std::abs(texel[1] - texel[2]) < 8;
  });
}

Texel normal_texel(const Vec3& direction) {
  const Vec3 shares = unit_or_up(direction) * 0.5F + 0.5F;
  return {to_byte(shares.x), to_byte(shares.y), to_byte(shares.z), 255};
}

Image normals_from_heights(const Image& heights) {
  constexpr float steps_per_slope = 128.0F;  // From black to white is four texels high.
  return image_from(heights.width, heights.height, [&](int x, int y) {
    const int rightward = heights.at(x + 1, y)[0] - heights.at(std::max(x - 1, 0), y)[0];
    const int downward = heights.at(x, y + 1)[0] - heights.at(x, std::max(y - 1, 0))[0];
    return normal_texel(Vec3(-rightward, downward, steps_per_slope));
  });
}

/// At the size of the larger.
Image combined(const Image& first, const Image& second, const auto& mix) {
  const int width = std::max(first.width, second.width);
  const int height = std::max(first.height, second.height);
  return image_from(width, height, [&](int x, int y) {
    return mix(first.at(x * first.width / width, y * first.height / height),
               second.at(x * second.width / width, y * second.height / height));
  });
}

Image compose(TextureRole role, Image first, const Image& second) {
  if (role == TextureRole::roughness_and_metal) {
    return combined(first, second, [](const Texel& rough, const Texel& metal) {
      return Texel{255, rough[1], metal[2], 255};
    });
  }
  if (role == TextureRole::colour_and_alpha) {
    const std::size_t channel = has_alpha(second) || !is_grey(second) ? 3 : 0;
    const bool own_alpha = second.texels.size() == 1;
    return combined(first, second, [&](const Texel& colour, const Texel& opacity) {
      return Texel{colour[0], colour[1], colour[2], own_alpha ? colour[3] : opacity.at(channel)};
    });
  }
  for (Texel& texel : first.texels) {
    texel[3] = 255;
  }
  return role == TextureRole::normal && is_grey(first) ? normals_from_heights(first)
                                                       : std::move(first);
}

/// Averages light rather than sRGB numbers, and lets no colour bleed out of what is transparent.
Image halved(const Image& image, bool srgb) {
  const int width = std::max(image.width / 2, 1);
  const int height = std::max(image.height / 2, 1);
  return image_from(width, height, [&](int x, int y) {
    Vec4 sum(0.0F);
    int count = 0;
    int alpha = 0;
    for (int row = y * image.height / height; row < (y + 1) * image.height / height; ++row) {
      for (int column = x * image.width / width; column < (x + 1) * image.width / width; ++column) {
        const Texel& texel = image.at(column, row);
        const Vec3 light = srgb
                               ? Vec3(from_srgb(texel[0]), from_srgb(texel[1]), from_srgb(texel[2]))
                               : Vec3(texel[0], texel[1], texel[2]) / 255.0F;
        sum += Vec4(light, 1.0F) * (static_cast<float>(texel[3]) + 0.1F);
        alpha += texel[3];
        ++count;
      }
    }
    const auto encode = srgb ? to_srgb : to_byte;
    return Texel{encode(sum.r / sum.w), encode(sum.g / sum.w), encode(sum.b / sum.w),
                 static_cast<std::uint8_t>((alpha + count / 2) / count)};
  });
}

double share_shown(const Image& image, std::uint8_t cutoff) {
  const auto shown =
      std::ranges::count_if(image.texels, [&](const Texel& texel) { return texel[3] >= cutoff; });
  return static_cast<double>(shown) / static_cast<double>(image.texels.size());
}

/// Scales a mask's alpha so that `share` of it shows, or thin leaves would melt away with distance.
Image showing(Image image, double share, std::uint8_t cutoff) {
  if (cutoff == 0 || share == 0.0) {
    return image;
  }
  std::vector<std::uint8_t> alphas(std::from_range, image.texels | std::views::elements<3>);
  const auto faintest =
      alphas.end() - static_cast<std::ptrdiff_t>(std::ceil(share * std::ssize(alphas)));
  std::ranges::nth_element(alphas, faintest);
  if (const int least = std::max<int>(*faintest, 1); least < cutoff) {
    constexpr int margin = 8;  // For what compression and filtering take.
    for (Texel& texel : image.texels) {
      texel[3] = static_cast<std::uint8_t>(std::min(texel[3] * (cutoff + margin) / least, 255));
    }
  }
  return image;
}

TextureFormat format_for(const Image& image, const TextureRecipe& recipe) {
  // Small images are often palettes, whose neighbouring texels have nothing in common.
  if (image.texels.size() <= (recipe.crisp ? 256 * 256 : 64 * 64)) {
    return TextureFormat::rgba8;
  }
  return recipe.role == TextureRole::normal ? TextureFormat::bc5
         : has_alpha(image)                 ? TextureFormat::bc3
                                            : TextureFormat::bc1;
}

}  // namespace

Texture cook_texture(const TextureRecipe& recipe, std::span<const SourceImage> images,
                     int largest_side, std::vector<std::string>& warnings) {
  const bool srgb =
      recipe.role == TextureRole::colour || recipe.role == TextureRole::colour_and_alpha;
  const auto image_or = [&](std::int32_t number, const Image& stand_in) {
    if (number < 0) {
      return Image{1, 1, {white}};
    }
    Result<Image> image = load(images[number]);
    if (!image) {
      warnings.push_back(fmt::format("the texture '{}' is replaced, since {}",
                                     images[number].reference, image.error().message));
    }
    return std::move(image).value_or(stand_in);
  };
  const Image plain{1, 1, {recipe.role == TextureRole::normal ? flat_normal : white}};
  Image first = image_or(recipe.image, srgb ? chequer() : plain);
  Image image = compose(recipe.role, std::move(first), image_or(recipe.second, plain));
  const double shown = share_shown(image, recipe.cutoff);
  while (std::max(image.width, image.height) > largest_side) {
    image = halved(image, srgb);
  }
  Texture texture{format_for(image, recipe), srgb, static_cast<std::uint32_t>(image.width),
                  static_cast<std::uint32_t>(image.height)};
  const auto add_level = [&] {
    texture.levels.push_back(encode_level(showing(image, shown, recipe.cutoff), texture.format));
  };
  for (add_level(); image.texels.size() > 1; add_level()) {
    image = halved(image, srgb);
  }
  return texture;
}

}  // namespace sprawl
