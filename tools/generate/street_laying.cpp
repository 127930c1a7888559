#include "generate/street_laying.hpp"

#include <algorithm>
#include <cmath>

namespace sprawl::city {
namespace {

constexpr double junction_gap = 36.0;  ///< Metres; the least between two junctions.
constexpr double parting_sine =
    0.78;  ///< Of the least angle between two arms, which is 51 degrees.
constexpr double tightest_bend = 28.0;    ///< Metres of radius.
constexpr double shortest_segment = 6.0;  ///< Metres.
constexpr int most_arms = 4;

/// Whether, over its last `metres`, the span draws away from every street as fast as it should.
/// That also rules out crossing one.
bool keeps_clear(const StreetGraph& graph, const Track& span, double metres, double clearance) {
  for (double back = 3.0; back < metres;) {
    // The slack is for a street that curves towards the span.
    const double needed =
        std::min(parting_sine * back - std::max(0.2 * (back - 30.0), 0.0), clearance);
    if (graph.nearest(span.at(span.length() - back), needed)) {
      return false;
    }
    back += std::max(5.0, needed / 3.0);
  }
  return true;
}

bool bends_gently(const Polyline& line) {
  for (std::size_t index = 2; index < line.size(); ++index) {
    const DVec2 before = line[index - 1] - line[index - 2];
    const DVec2 after = line[index] - line[index - 1];
    const double turn = std::abs(std::atan2(cross(before, after), glm::dot(before, after)));
    if (turn * tightest_bend > std::min({glm::length(before), glm::length(after), 12.0})) {
      return false;
    }
  }
  return true;
}

/// Shears the line, so that a straight one stays straight and its start stays where it is.
Polyline ending_at(Polyline line, const DVec2& end) {
  const double length = Track(line).length();
  const DVec2 shift = end - line.back();
  double metres = 0.0;
  for (DVec2 last = line.front(); DVec2& point : line) {
    metres += glm::distance(std::exchange(last, point), point);
    point += shift * (metres / length);
  }
  line.back() = end;
  return line;
}

/// The span with its end turned to meet the nearest street squarely, from `reach` metres away.
std::optional<Polyline> squared_off(const StreetGraph& graph, const Polyline& line, double reach) {
  const Track span(line);
  double corner = span.length();
  while (corner > span.length() / 2.0 && graph.nearest(span.at(corner), reach)) {
    corner -= reach / 8.0;
  }
  const std::optional<DVec2> end = graph.nearest(span.at(corner), 1.5 * reach);
  if (!end || corner < reach + 2.0 * shortest_segment || corner <= span.length() / 2.0) {
    return std::nullopt;
  }
  Polyline turned = span.between(0.0, corner - reach, shortest_segment);
  const DVec2 start = turned.back();
  const int steps = static_cast<int>(reach / 6.0);
  for (int step = 1; step <= steps; ++step) {
    const double share = static_cast<double>(step) / steps;
    turned.push_back(glm::mix(glm::mix(start, span.at(corner), share),
                              glm::mix(span.at(corner), *end, share), share));
  }
  return turned;
}

/// Joins the span's end to a junction that is near, else makes a new one if there is room.
std::optional<Polyline> joined(const StreetGraph& graph, const Polyline& line, double clearance) {
  const DVec2 end = graph.anchor(line.back());
  const auto junctions = graph.junctions_near(end, std::max(junction_gap, 0.7 * clearance));
  if (!junctions.empty() && (junctions[0].arms >= most_arms ||
                             glm::distance(junctions[0].position, line.front()) < junction_gap)) {
    return std::nullopt;
  }
  Polyline fitted = ending_at(line, junctions.empty() ? end : junctions[0].position);
  const Track span(fitted);
  return keeps_clear(graph, span, span.length() / 2.0, clearance) ? std::optional(fitted)
                                                                  : std::nullopt;
}

/// Fits both ends, each as it comes if it can, and else squared off.
std::optional<Polyline> fitted(const StreetGraph& graph, Polyline line,
                               const StreetProposal& proposal) {
  for (int end = 0; end < 2; ++end) {
    std::optional<Polyline> result = joined(graph, line, proposal.clearance);
    if (!result && !proposal.label.over_river) {
      result =
          squared_off(graph, line, 1.1 * proposal.clearance).and_then([&](const Polyline& turned) {
            return joined(graph, turned, proposal.clearance);
          });
    }
    if (!result) {
      return std::nullopt;
    }
    line.assign(result->rbegin(), result->rend());
  }
  const Track span(line);  // Fitting the second end has turned the first a little.
  const bool sound = glm::distance(line.front(), line.back()) >= junction_gap &&
                     bends_gently(line) &&
                     keeps_clear(graph, span, span.length() / 2.0, proposal.clearance);
  return sound ? std::optional(line) : std::nullopt;
}

}  // namespace

std::vector<DVec2> lay_street(StreetGraph& graph, const Polyline& line,
                              const StreetProposal& proposal) {
  const Track whole(line);
  const std::vector<double> crossings = graph.crossings(line);
  std::vector<DVec2> built;
  for (std::size_t index = 1; index < crossings.size(); ++index) {
    if (crossings[index] - crossings[index - 1] < junction_gap) {
      continue;
    }
    Polyline span = whole.between(crossings[index - 1], crossings[index], shortest_segment);
    if (!proposal.wanted(Track(span))) {
      continue;
    }
    if (proposal.label.over_river) {
      span = subdivided(std::array{span.front(), span.back()}, shortest_segment);
    }
    if (const std::optional<Polyline> link = fitted(graph, span, proposal)) {
      graph.add_link(*link, proposal.label);
      built.push_back((*link)[link->size() / 2]);
    }
  }
  return built;
}

bool split_face(StreetGraph& graph, const Face& face, StreetProposal proposal, double bend,
                Random& random) {
  const Frame frame = Frame::around(face.ring);
  proposal.wanted = [&](const Track& span) {
    return contains(face.ring, span.at(span.length() / 2.0));
  };
  constexpr int attempts = 10;
  for (int attempt = 0; attempt < attempts; ++attempt) {
    const double licence = 0.15 + 0.06 * attempt;
    const double place = frame.half.x * licence * random.between(-1.0F, 1.0F);
    const double lean = attempt < attempts / 2 ? 0.0 : frame.half.y * random.between(-0.5F, 0.5F);
    const DVec2 reach(lean, frame.half.y + bend + 20.0);
    Polyline line = subdivided(
        std::array{frame.at(DVec2(place, 0.0) - reach), frame.at(DVec2(place, 0.0) + reach)}, 20.0);
    const std::uint64_t seed = random.next();
    for (DVec2& point : line) {
      point = warped(point, bend, 8.0 * bend + 1.0, seed);
    }
    if (!lay_street(graph, line, proposal).empty()) {
      return true;
    }
  }
  return false;
}

}  // namespace sprawl::city
