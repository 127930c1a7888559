#include "roads/height_rules.hpp"

#include <algorithm>
#include <queue>

namespace sprawl {
namespace {

using Link = ProfileGraph::Link;

constexpr float negligible = 2e-3F;  // Metres.

}  // namespace

void raise_around(const ProfileGraph& graph, std::vector<float>& heights,
                  std::span<const int> changed, float ProfileGraph::Link::* drop) {
  std::priority_queue<std::pair<float, int>> open;
  const auto spread = [&](int sample) {
    for (const ProfileGraph::Link& link : graph.links[sample]) {
      if (const float least = heights[sample] - link.*drop; heights[link.to] < least - 1e-4F) {
        heights[link.to] = least;
        open.emplace(least, link.to);
      }
    }
  };
  std::ranges::for_each(changed, spread);
  while (!open.empty()) {
    const auto [height, sample] = open.top();
    open.pop();
    if (height == heights[sample]) {
      spread(sample);
    }
  }
}

HeightRules::HeightRules(Links links, std::vector<float> heights, float steepest)
    : links_(std::move(links)),
      heights_(std::move(heights)),
      steepest_(steepest),
      plan_(heights_.size()) {}

bool HeightRules::try_level(int first, int second, float slack) {
  if (!try_rule(first, second, slack)) {
    return false;
  }
  if (!try_rule(second, first, slack)) {
    links_[first].pop_back();
    return false;
  }
  return true;
}

bool HeightRules::try_apart(int upper, int lower, float gap) {
  return try_rule(lower, upper, -gap);
}

HeightRules::Links HeightRules::two_way_links() const {
  Links links = links_;
  for (std::vector<Link>& own : links) {
    std::erase_if(own, [](const Link& link) { return link.largest_drop < 0.0F; });
  }
  return links;
}

bool HeightRules::try_rule(int from, int to, float largest_drop) {
  constexpr int most_ways = 24;
  for (int way = 0; !plan_raise(to, heights_[from] - largest_drop - heights_[to], from); ++way) {
    if (way == most_ways || !steepen_way_to(from)) {
      return false;
    }
  }
  for (const int sample : planned_) {
    heights_[sample] += plan_[sample].metres;
  }
  links_[from].push_back({to, 0.0F, largest_drop});
  return true;
}

bool HeightRules::plan_raise(int start, float metres, int anchor) {
  for (const int sample : planned_) {
    plan_[sample] = {};
  }
  planned_.clear();
  // The heights obey every link, so a raise only shrinks along one: this is Dijkstra's search.
  std::priority_queue<std::pair<float, int>> open;
  const auto offer = [&](int sample, Raise raise) {
    if (raise.metres > plan_[sample].metres + negligible) {
      if (plan_[sample].metres == 0.0F) {
        planned_.push_back(sample);
      }
      plan_[sample] = raise;
      open.emplace(raise.metres, sample);
    }
  };
  for (offer(start, {metres}); !open.empty();) {
    const auto [raise, sample] = open.top();
    open.pop();
    if (sample == anchor) {
      return false;
    }
    if (raise == plan_[sample].metres) {
      for (const Link& link : links_[sample]) {
        const float play = heights_[link.to] - (heights_[sample] - link.largest_drop);
        offer(link.to, {raise - std::max(play, 0.0F), sample});
      }
    }
  }
  return true;
}

bool HeightRules::steepen_way_to(int anchor) {
  std::vector<Link*> way;  // Both directions of each piece of road.
  for (int sample = anchor; plan_[sample].cause >= 0; sample = plan_[sample].cause) {
    const int cause = plan_[sample].cause;
    for (const auto& [from, to] : {std::pair(cause, sample), std::pair(sample, cause)}) {
      for (Link& link : links_[from]) {
        if (link.to == to && link.largest_drop < steepest_ * link.length && link.length > 0.0F) {
          way.push_back(&link);
        }
      }
    }
  }
  const auto spare = [&](const Link* link) {
    return steepest_ * link->length - link->largest_drop;
  };
  float all_spare = 0.0F;
  for (const Link* link : way) {
    all_spare += spare(link) / 2.0F;
  }
  const float wanted =
      plan_[anchor].metres + 0.1F;  // The extra spares a search for each near miss.
  if (all_spare < wanted) {
    return false;
  }
  for (Link* link : way) {
    link->largest_drop += spare(link) * wanted / all_spare;
  }
  return true;
}

}  // namespace sprawl
