#include "combat/near_blasts.hpp"

#include <hwy/highway.h>

namespace sprawl {
namespace {

namespace simd = hwy::HWY_NAMESPACE;
constexpr std::size_t blasts_at_once = 8;
constexpr simd::FixedTag<float, blasts_at_once> blast_group;

}  // namespace

void NearBlasts::gather(const Blasts& blasts, const Box& patch) {
  blasts.reaching(patch, indices_);
  const std::size_t size = (indices_.size() + blasts_at_once - 1) / blasts_at_once * blasts_at_once;
  for (auto* column : {&centres_[0], &centres_[1], &centres_[2], &damages_, &fadings_, &points_}) {
    column->assign(size, 0.0F);
  }
  for (std::size_t place = 0; place < indices_.size(); ++place) {
    const Blast& blast = blasts[indices_[place]];
    for (int axis = 0; axis < 3; ++axis) {
      centres_[axis][place] = blast.centre[axis];
    }
    damages_[place] = blast.damage;
    fadings_[place] = blast.damage / blast.radius;
  }
}

void NearBlasts::weigh(const Box& box) {
  for (std::size_t first = 0; first < points_.size(); first += blasts_at_once) {
    const auto load = [&](const std::vector<float>& column) {
      return simd::LoadU(blast_group, &column[first]);
    };
    auto square = simd::Zero(blast_group);
    for (int axis = 0; axis < 3; ++axis) {
      const auto centre = load(centres_[axis]);
      const auto gap = simd::Sub(centre, simd::Clamp(centre, simd::Set(blast_group, box.min[axis]),
                                                     simd::Set(blast_group, box.max[axis])));
      square = simd::Add(square, simd::Mul(gap, gap));
    }
    simd::StoreU(simd::Sub(load(damages_), simd::Mul(load(fadings_), simd::Sqrt(square))),
                 blast_group, &points_[first]);
  }
}

std::optional<std::uint32_t> NearBlasts::take_strongest(float least) {
  auto best = simd::Zero(blast_group);
  for (std::size_t first = 0; first < points_.size(); first += blasts_at_once) {
    best = simd::Max(best, simd::LoadU(blast_group, &points_[first]));
  }
  const float most = simd::ReduceMax(blast_group, best);
  for (std::size_t first = 0; most > 0.0F && most >= least && first < points_.size();
       first += blasts_at_once) {
    const auto found = simd::FindFirstTrue(
        blast_group,
        simd::Eq(simd::LoadU(blast_group, &points_[first]), simd::Set(blast_group, most)));
    if (found >= 0) {
      points_[first + found] = 0.0F;
      return indices_[first + found];
    }
  }
  return std::nullopt;
}

}  // namespace sprawl
