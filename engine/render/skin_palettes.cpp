#include "render/skin_palettes.hpp"

#include "animation/animator.hpp"
#include "animation/postures.hpp"
#include "render/model_data.hpp"

namespace sprawl {

SkinPalettes::SkinPalettes(const gpu::Device& device)
    : buffer_(device, most_rows * sizeof(Vec4), gpu::Memory::device) {}

std::uint32_t SkinPalettes::take(const Scene& scene, Entity entity) {
  const Posture* posture = posture_of(scene, entity);
  if (posture == nullptr) {
    return 0;
  }
  Palette& palette = palettes_[animator_of(scene, entity)];
  palette.taken = true;
  if (std::exchange(palette.revision, posture->revision) != posture->revision ||
      palette.rows.count() == 0) {
    palette.unsent.clear();
    append_palette(palette.unsent, posture->bones, posture->morph_weights);
    if (palette.rows.count() != palette.unsent.size()) {
      palette.rows = room_.allocate(palette.unsent.size()).value_or(gpu::Range());
    }
  }
  return palette.rows.first();
}

void SkinPalettes::free_untaken() {
  for (auto palette = palettes_.begin(); palette != palettes_.end();) {
    palette =
        std::exchange(palette->second.taken, false) ? std::next(palette) : palettes_.erase(palette);
  }
}

void SkinPalettes::upload(gpu::Recording& recording) {
  std::vector<Vec4> rows;
  std::vector<VkBufferCopy> regions;
  for (auto& [animator, palette] : palettes_) {
    if (!palette.unsent.empty() && palette.rows.count() > 0) {
      regions.push_back({rows.size() * sizeof(Vec4), palette.rows.first() * sizeof(Vec4),
                         palette.unsent.size() * sizeof(Vec4)});
      rows.append_range(palette.unsent);
    }
    palette.unsent.clear();
  }
  recording.upload(recording.scratch_with(rows), buffer_, std::move(regions));
}

}  // namespace sprawl
