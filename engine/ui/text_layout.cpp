#include "ui/text_layout.hpp"

#include <algorithm>
#include <cmath>

namespace sprawl {
namespace {

/// Where a line wraps, the caret belongs to the later one.
std::size_t line_at(const TextLayout& layout, std::size_t offset) {
  return std::ranges::upper_bound(layout.lines, offset, {}, &TextLine::begin) - 1 -
         layout.lines.begin();
}

/// The one that holds the byte, or null.
const TextCluster* cluster_at(const TextLine& line, std::size_t offset) {
  const auto found = std::ranges::upper_bound(line.clusters, offset, {}, &TextCluster::end);
  return found != line.clusters.end() ? &*found : nullptr;
}

float end_of(const TextLine& line) {
  return line.clusters.empty() ? line.left : line.clusters.back().trailing;
}

}  // namespace

Vec2 TextLayout::caret(std::size_t offset) const {
  const std::size_t row = line_at(*this, offset);
  const TextCluster* cluster = cluster_at(lines[row], offset);
  return {cluster != nullptr ? cluster->leading : end_of(lines[row]),
          line_height * static_cast<float>(row)};
}

std::size_t TextLayout::offset_at(Vec2 point) const {
  const auto last_row = static_cast<float>(lines.size() - 1);
  const auto row =
      static_cast<std::size_t>(point.y > 0.0F ? std::min(point.y / line_height, last_row) : 0.0F);
  const TextLine& line = lines[row];
  const float x = std::clamp(point.x, -1.0F, size.x + 1.0F);
  const bool wraps = row + 1 < lines.size() && lines[row + 1].begin == line.end;
  std::size_t best = wraps ? line.begin : line.end;
  float nearest = wraps ? HUGE_VALF : std::abs(end_of(line) - x);
  for (const TextCluster& cluster : line.clusters) {
    if (const float away = std::abs(cluster.leading - x); away < nearest) {
      nearest = away;
      best = cluster.begin;
    }
  }
  return best;
}

std::size_t TextLayout::next(std::size_t offset) const {
  const std::size_t row = line_at(*this, offset);
  if (const TextCluster* cluster = cluster_at(lines[row], offset)) {
    return cluster->end;
  }
  return row + 1 < lines.size() ? lines[row + 1].begin : offset;
}

std::size_t TextLayout::previous(std::size_t offset) const {
  if (offset == 0) {
    return 0;
  }
  const TextLine& line = lines[line_at(*this, offset - 1)];
  const TextCluster* cluster = cluster_at(line, offset - 1);
  return cluster != nullptr ? cluster->begin : line.end;
}

std::vector<PixelBox> TextLayout::selection(std::size_t begin, std::size_t end) const {
  std::vector<PixelBox> boxes;
  for (std::size_t row = line_at(*this, begin); row <= line_at(*this, end); ++row) {
    const float top = line_height * static_cast<float>(row);
    for (const TextCluster& cluster : lines[row].clusters) {
      if (cluster.begin < begin || cluster.begin >= end) {
        continue;
      }
      const auto [left, right] = std::minmax(cluster.leading, cluster.trailing);
      const PixelBox box{{left, top}, {right, std::min(top + line_height, size.y)}};
      if (!boxes.empty() && boxes.back().min.y == top && boxes.back().grown(0.01F).overlaps(box)) {
        boxes.back().add(box);
      } else {
        boxes.push_back(box);
      }
    }
  }
  return boxes;
}

}  // namespace sprawl
