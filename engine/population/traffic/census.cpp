#include "population/traffic/census.hpp"

#include <algorithm>

#include "population/districts.hpp"
#include "scene/foreign.hpp"
#include "scene/scene.hpp"

namespace sprawl::traffic {
namespace {

constexpr std::size_t round_ticks = 120;  ///< In which every block is visited.
constexpr std::uint64_t tile_ticks = 10;  ///< Between two loads.
// Metres beyond the radius.
constexpr double loaded_margin = 250.0;
constexpr double kept_margin = 650.0;
constexpr float densest = 0.05F;           ///< Cars a metre, whatever the multipliers.
constexpr float hopeless_seconds = 45.0F;  ///< Of standing, after which a car is taken away.
constexpr double clear_of_players = 15.0;  ///< Metres.

double distance_to(Tile tile, const std::vector<DVec3>& foci) {
  double least = std::numeric_limits<double>::max();
  for (const DVec3& focus : foci) {
    least =
        std::min(least, glm::distance(tile.area().nearest(from_above(focus)), from_above(focus)));
  }
  return least;
}

float cars_for(const Link& link, float busyness) {
  // Short roads hold up more cars than they hold, and an inner lane ends where the road narrows.
  const float share = link.lane->from_kerb > 0 ? 0.7F : 1.0F;
  return std::max(0.0F, link.length - 12.0F) *
         std::min(densest, usual_density(link) * busyness * share);
}

std::vector<Motorist*> cars_in(const Block& block) {
  std::vector<Motorist*> cars;
  for (const std::vector<Link*>* links : {&block.roads, &block.turns}) {
    for (const Link* link : *links) {
      std::ranges::copy_if(link->cars, std::back_inserter(cars),
                           [](const Motorist* car) { return !car->guest; });
    }
  }
  return cars;
}

}  // namespace

void Census::load_tiles(double radius, bool at_once) {
  for (const DVec3& focus : flow_.foci()) {
    const Rect area = Rect{from_above(focus), from_above(focus)}.grown(radius + loaded_margin);
    const TileRange range =
        TileRange::touching({tiles_.area().nearest(area.min), tiles_.area().nearest(area.max)});
    for (int index = 0; index < range.count(); ++index) {
      const Tile tile = range.at(index);
      if (tiles_.contains(tile) && !flow_.streets().tiles().contains(tile) &&
          distance_to(tile, flow_.foci()) < radius + loaded_margin) {
        flow_.streets().load(tile, scene_.resource<RoadGraph>());
        if (!at_once) {
          return;
        }
      }
    }
  }
}

void Census::unload_tiles(double radius) {
  auto& tiles = flow_.streets().tiles();
  for (auto next = tiles.begin(); next != tiles.end();) {
    const auto& [tile, streets] = *next++;
    if (radius == 0.0 || distance_to(tile, flow_.foci()) > radius + kept_margin) {
      for (const Block& block : streets.blocks) {
        wanted_ -= block.wanted;
      }
      flow_.unload(tile);
    }
  }
}

void Census::update(double radius, bool at_once) {
  if (at_once || radius == 0.0 || flow_.now() % tile_ticks == 0) {
    unload_tiles(radius);
    if (radius > 0.0) {
      load_tiles(radius, at_once);
    }
  }
  auto& tiles = flow_.streets().tiles();
  const std::size_t blocks = tiles.size() * sectors_per_tile;
  for (std::size_t left = at_once ? blocks : (blocks + round_ticks - 1) / round_ticks; left > 0;
       --left) {
    next_ = (next_ + 1) % blocks;
    StreetTile& tile = std::next(tiles.begin(), static_cast<int>(next_ / sectors_per_tile))->second;
    visit(tile.blocks[next_ % sectors_per_tile], radius, at_once);
  }
}

bool Census::is_hidden(const DVec3& place, const Model& model) const {
  return !in_plain_view(scene_, place, model.height, Stage::gone_beyond);
}

void Census::visit(Block& block, double radius, bool at_once) {
  const bool was_inhabited = block.inhabited;
  block.inhabited = flow_.remoteness(block.centre) < radius + (was_inhabited ? sector_size : 0);
  const float busyness =
      block.bounds.empty() ? 0.0F : scene_.resource<Districts>().at(block.centre).traffic;
  block.busyness = block.inhabited ? busyness : busyness / 10.0F;  // So that few drive away.
  wanted_ -= std::exchange(block.wanted, 0.0F);
  for (const Link* link : block.roads) {
    block.wanted += block.inhabited ? cars_for(*link, busyness) : 0.0F;
  }
  wanted_ += block.wanted;

  // A block may stray far from its share, as queues form, so long as the whole does not.
  const std::vector<Motorist*> cars = cars_in(block);
  const float lack = block.wanted - static_cast<float>(cars.size());
  const auto total = static_cast<double>(flow_.size());
  const float to_add = !was_inhabited ? lack : total < wanted_ ? lack / 2.0F : 0.0F;
  for (int count = static_cast<int>(to_add + random_.unit()); count > 0; --count) {
    add_car(block, at_once && !was_inhabited);
  }
  const bool barred = !block.inhabited || busyness == 0.0F;
  float to_remove = barred                         ? endless
                    : total > 1.03 * wanted_ + 2.0 ? -lack / 3.0F
                                                   : -lack - 2.0F * block.wanted - 6.0F;
  to_remove += random_.unit();
  for (Motorist* car : cars) {
    if ((to_remove >= 1.0F || car->seconds_still > hopeless_seconds) &&
        is_hidden(car->lane_point(0.0F), *car->model)) {
      flow_.remove(*car);
      to_remove -= 1.0F;
    }
  }
}

void Census::add_car(Block& block, bool in_any_view) {
  constexpr int tries = 3;
  for (int attempt = 0; attempt < tries; ++attempt) {
    float left = random_.unit() * block.wanted;
    const auto drawn = std::ranges::find_if(block.roads, [&](const Link* link) {
      return (left -= cars_for(*link, block.busyness)) < 0.0F;
    });
    if (drawn == block.roads.end()) {
      continue;
    }
    Link& link = **drawn;
    const bool main_road = link.lane->road_class <= RoadClass::tertiary;
    const Outlook outlook = flow_.streets().outlook(link);
    if (outlook == Outlook::trap ||
        (outlook == Outlook::blind && !main_road && random_.chance(0.8F))) {
      continue;
    }
    const Model* model = stage_.model_of(scene_.resource<Districts>().draw(
        block.centre, main_road ? Role::main_road : Role::traffic, random_));
    if (model == nullptr ||
        link.taken + 2.0F * model->half_length + Motorist::queue_gap > link.room()) {
      continue;
    }
    const float along =
        random_.between(1.0F + model->half_length, link.stop_line - model->half_length);
    const DVec3 place = link.lane.position_at(along);
    if (flow_.has_gap(link, along, *model) &&
        flow_.remoteness(from_above(place)) > clear_of_players && stage_.is_vacant(place, *model) &&
        (in_any_view || is_hidden(place, *model))) {
      // With the tick in it, the id is none that a save has kept.
      flow_.add(hash_pair(random_.next() ^ salt_of_territory(scene_), flow_.now()), *model, link,
                along);
      return;
    }
  }
}

}  // namespace sprawl::traffic
