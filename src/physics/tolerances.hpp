#pragma once

// Every threshold that can change a result. A `_share` is of the smaller ball's radius, so that a
// scene behaves the same at any scale.

#include <algorithm>
#include <bit>
#include <carom/definitions.hpp>
#include <cmath>
#include <cstdint>
#include <limits>
#include <utility>

#include "physics/model/motion.hpp"

namespace carom::physics {

inline constexpr std::uint32_t none = std::numeric_limits<std::uint32_t>::max();
inline constexpr double never = std::numeric_limits<double>::infinity();

// Rounding

/// Surfaces nearer than this touch.
inline constexpr double touching_share = 1e-6;
/// Px/s below which a speed is taken for rounding error.
inline constexpr double still_speed = 1e-7;
/// Px/s below which one is dropped. In an island that a stalled wall keeps awake it would dwindle
/// until its square was 0, and a search could no longer advance.
inline constexpr double vanishing_speed = 1e-30;
/// The share of an energy that is taken for rounding error.
inline constexpr double rounding_share = 1e-13;
/// The share of its motion's energy that an island can lose in a tick by the solver's error alone,
/// and again in each step that an impact cuts short, since a spring is exact only over a whole one.
inline constexpr double slight_loss_share = 2.5e-3;
/// The share of it that a pile on a curved course seems to spring back by, at 24 radians a second.
inline constexpr double swerving_share = 0.01;
/// Seconds within which impacts are simultaneous.
inline constexpr double instant_seconds = 1e-9;
/// Seconds past the end of a tick at which an event still belongs to it.
inline constexpr double overrun_seconds = 1e-13;
/// Steps of a search for an impact, after which it is resumed as an event of its own.
inline constexpr int most_search_steps = 48;
/// Px/s up to which a pair that touches is given a hair as it parts. The search would creep.
inline constexpr double idle_parting_speed = 1e-3;
/// Px of error to expect in a gap between things this far from the origin.
inline double gap_precision(Vec2 place, double size) {
  return 1e-10 + 4e-15 * (rough_length(place) + size);
}
/// Px within which things that pass through each other overlap already as a search starts.
inline constexpr double sensing_hair = 1e-9;
/// Seconds within which two reports of such an overlap are of one.
inline constexpr double sensed_twice_seconds = 1e-7;

// Shapes

/// The cosine of 2°. A joint that bends less is no corner to a rolling ball.
inline constexpr double smooth_joint = 0.9994;
/// The centre of a flatter arc is so far off that its rounding error would outweigh the bend.
inline constexpr double least_bulge = 1e-6;
/// A face whose normal leans more than this along a steering wall is one of its ends.
inline constexpr double steered_slope = 0.1;
/// Times its own speed with which such a wall sends a ball off, at least, so as not to catch it.
inline constexpr double steered_lead = 1.25;
/// A ball that is deeper than this in a one-way wall is on its way through.
inline constexpr double one_way_share = 0.1;

// Searching

/// Room round the sweep of a ball that has contacts, for what they may do to its course.
inline constexpr double contact_margin_share = 0.15;
/// The same round a ball that overlaps others, which will be moved.
inline constexpr double overlap_margin_share = 0.5;
/// Px that a ball may fly before its neighbours, or the walls, are searched for again.
constexpr double ball_leg(double radius) { return 8 * radius + 4; }
constexpr double wall_leg(double radius) { return 16 * radius + 256; }
/// The same for one that has contacts. It is short, for all that it finds is watched in each step.
constexpr double fence_leg(double radius) { return 2 * radius; }
/// The share of its distance from the origin that a ball may fly all the same, or one that falls
/// for ever would search ever more often.
inline constexpr double far_leg_share = 0.01;
/// Px/s from which that search goes along with balls that have fallen out of the world.
inline constexpr double slowest_stream = 5000;

// Apart, an impact or resting

/// A resting pair stays one until it has parted by this much.
inline constexpr double parting_share = 0.01;
/// Radii a second from which two balls that only touch are left to fly: one a tick.
inline constexpr double flying_rate = ticks_per_second;
/// A pair in a crowd must part by this much before its next meeting is a new hit.
inline constexpr double new_hit_share = 0.1;
/// A resting ball that meets a wall at a slope below this is only crossing a seam, and may sink
/// into it by `parting_share`.
inline constexpr double graze_slope = 0.02;
/// Balls that overlap by more pass through each other while they are being parted...
inline constexpr double tangled_share = 0.25;
/// ...and lose their speed once that has failed for this many ticks, or they would fall for ever.
inline constexpr std::uint8_t ticks_to_untangle = 30;

/// Px/s below which a bounce against `pressing` px/s² ends in rest: it would be over in half a
/// tick, and too low to see.
inline double slowest_bounce(double pressing, double radius) {
  if (pressing <= 0) return still_speed;
  const double low = std::sqrt(2 * pressing * parting_share * radius);
  return std::max(still_speed, std::min(pressing * (tick_seconds / 4), low));
}
/// Times that `pressing` off a wall whose speed has just been set, which makes a hop of four ticks.
/// Rules drive a wall in jerks, so each bounce errs by as much, and an elastic ball would gain on
/// it.
inline constexpr double jerk_pressings = 8;
/// The share of it that counts for an elastic ball, where a wall with a mass makes it by speeding
/// up. A light pan's spring bears a whole crowd, and would deaden most of their hits.
inline constexpr double sprung_share = 1.0 / 16;
/// Px/s below which a landing is not reported.
inline double slowest_hit(double slowest_bounce) {
  return std::max(100 * still_speed, slowest_bounce / 2);
}
/// Px/s at which a resting pair may part, for a tick, and still be one.
inline double quiet_speed(double pressing) { return 100 * still_speed + pressing * tick_seconds; }

// Crowds

/// A ball's crowding is the running mean, over some seven ticks, of the other balls that press on
/// it or take energy from it. No tick counts for much, so a break at pool is no crowd.
inline constexpr float crowding_rate = 0.15F;
inline constexpr int most_crowding = 3;
/// Above this a ball is packed. One that meets a packed ball is put at the second at once.
inline constexpr float packed_crowding = 1.5F;
inline constexpr float joined_crowding = 1.9F;
/// So is one that comes to rest against others this often in a tick, as when a block of them lands.
inline constexpr std::uint8_t most_rests = 12;
/// Above this it is in a heap, for no row has three neighbours.
inline constexpr float heaped_crowding = 2.3F;
/// Below this it is forgotten.
inline constexpr float least_crowding = 0.05F;
/// Px/s up to which the solver takes a lossy meeting of packed balls: four radii a tick.
constexpr double fastest_in_crowd(double radius) { return 4 * radius * ticks_per_second; }
/// Px/s below which they do not bounce: under ordinary gravity, a hop of a fifth of a pixel.
constexpr double slowest_in_crowd(double radius) { return std::min(20.0, 4 * radius); }
/// Nor does one that has bounced so often in a tick, if a wall drives them. A crowd that only
/// bounced would never push back steadily, and so never stall a press.
inline constexpr std::uint8_t most_driven_bounces = 6;
/// Radii a second below which their meeting is no hit, and a ball lies still.
inline constexpr double slowest_arrival_rate = 0.5;

// Hits with no travel between them, which could go on for ever

/// A hit is cramped if no ball of it has flown this far since its last. A lossy one is
/// cramped for each ball that has flown less than the second.
inline constexpr double cramped_share = 0.004;
inline constexpr double lossy_cramped_share = 0.02;
/// The sum of (1 - bounce) over a ball's cramped hits in a tick at which it has collapsed: a
/// twentieth of its speed is left.
inline constexpr float most_wear = 3;
/// A ball's cramped hits are dead while its rattle is above this. One adds 1 between the same two
/// partners, so masses of a million to one, which need 3,141, are exact.
inline constexpr float most_rattle = 40'000;
/// It adds more among many partners, with no time between hits, or between walls that it cannot
/// move.
inline constexpr float crowded_rattle = 32;
/// A blow crosses slight gaps at once only up to this rattle, so as never to make a jam of them.
/// Past it, balls that touch meet only once they have sunk by `play_share`. A block of them then
/// comes apart as if it had had gaps.
inline constexpr float most_rattle_at_once = 128 * crowded_rattle;
inline constexpr double play_share = 0.01;
/// Each tick takes this away, so a ball bounces again four ticks after it is freed.
inline constexpr float rattle_relief = 128;
inline constexpr float top_rattle = most_rattle + 4 * rattle_relief;
/// Marks a ball that rattles to rest between a driven wall and another, where there is no room, or
/// against one so marked. It is dull until it leaves the crowd.
inline constexpr float jam_rattle = std::numeric_limits<float>::infinity();
/// Hits in a tick from an advancing wall, or from any while one tows the ball, within half a radius
/// of the last, that show a squeeze.
inline constexpr double squeezed_share = 0.5;
inline constexpr std::uint8_t most_squeezes = 8;

// The solver

/// Px/s of change at which an iteration has converged.
inline constexpr double solved_speed = 1e-8;
/// That at which it has diverged, as it can in a step too long for a light wall with a mass. A few
/// sweeps more would overflow.
inline constexpr double diverged_speed = 100 * max_speed;
/// The share of its fastest sliding at which a lossy heap that a wall tumbles is solved, since
/// sweeps only creep round its loops. One that nothing drives has its symmetry to keep.
inline constexpr double solved_share = 1e-4;
/// Sweeps over an island's constraints in each of a tick's `steps`, at most. Those that impacts
/// cut short count too, or a wheel that a hundred balls patter on would cost over twice as much.
constexpr std::uint32_t most_sweeps(std::uint32_t constraints, std::uint32_t steps) {
  return std::clamp((12 + 1024 / std::max(constraints, 1U)) / steps, 1U, 64U);
}
/// The same at an impact, and the most ties that share in one.
constexpr std::size_t most_impact_sweeps(std::size_t constraints) {
  return std::clamp<std::size_t>(4000 / constraints, 16, 200);
}
inline constexpr std::size_t most_ties_in_impact = 256;
/// The nearest so many are enough, if they pass on under this share of its speed.
inline constexpr std::size_t near_ties_in_impact = 48;
inline constexpr double spent_share = 0.01;
/// A small island has at most so many constraints, and is stepped anew at each impact. No impact
/// spreads through more contacts.
inline constexpr std::uint32_t most_in_small_island = 96;
/// Constraints up to which a heap leaves its bounces to the impacts: some twenty balls. Their cost
/// grows as the square. A dull impact that ends in rest, and spreads through more contacts and
/// ties, packs their balls. A cramped one that is too slow to bounce in a crowd heaps them.
inline constexpr std::uint32_t most_to_bounce_exactly = 63;
/// Added to a constraint's inverse mass in a direct solve, over the island's mass and number of
/// constraints, so that redundant ones get finite impulses.
inline constexpr double regularisation = 1e-3;
/// A chain that is all but straight is stiffer than that, and would take a hundred sweeps at each
/// impact. So it is divided by ten whenever a sweep fails to halve the error, up to this in all.
inline constexpr double most_firming = 1000;
/// Times that a direct solve starts again after a constraint has let go, slipped or stuck.
inline constexpr int most_pivot_rounds = 8;
/// The share of its gap that a pair may end a step about to close in the next. It then comes to
/// touch without ever sinking in.
inline constexpr double approach_share = 2.0 / 3;
/// How far from its steady course a wall with a mass is taken to end a step, as a contact is
/// measured. The rest of its aim counts only to the first order.
inline constexpr double trusted_share = 0.1;
/// A loaded contact holds across a gap this wide, which a curved path may open within a step. So a
/// blow crosses it at once.
inline constexpr double hover_share = 0.005;

/// Contacts between balls, or loops of ties, from which an island that is no row is a pile: it is
/// solved in vector lanes, with one sweep a step.
inline constexpr std::uint32_t fewest_for_pile = 64;
/// It sinks a little at each change of model, so it changes back only below this.
inline constexpr std::uint32_t fewest_to_stay_pile = 48;
/// The direct solve leaves each loop of contacts to the sweeps, so one counts for so many more,
/// among balls whose masses are within this ratio. Some twenty balls in a heap are then a pile.
inline constexpr std::uint32_t contacts_per_loop = 8;
inline constexpr double like_masses = 32;
/// So is a row with this many contacts, as in a narrow bin, once it needs many steps and for as
/// long as it stands. Rigid, it would cost four times as much. A row that slides has energy to
/// keep.
inline constexpr std::uint32_t fewest_for_column = 12;
/// One sweep cannot converge, so in each step a share of the sinking is pushed out, and a share of
/// the impulse is forgotten. Their ratio is a stiffness. At 2 a deep pile would ring for ever.
inline constexpr double push_share = 0.04;
inline constexpr double pile_push_share = 0.055;  // between its balls
inline constexpr double leak_share = 0.05;
/// Against the walls, only once it is crushed. Balls would sink too far into them at any more.
inline constexpr double crushed_leak_share = leak_share / 2;
/// The share of its impulse that a rod, or a pile's contact with a wall, forgets as it turns by so
/// many radians. Braced rods, or a rough ball and a sharp corner, can hold each other with any
/// force, and turning would otherwise multiply that force, by up to half as much.
constexpr double turning_leak(double radians) { return std::min(0.5, 1.5 * radians); }
/// Past this sinking the push rises, by so much for each radius more, which halves the steps that a
/// crash needs. The leak rises with it, and keeps their ratio under 2.
inline constexpr double hard_share = 0.056;
inline constexpr double hardening = 35;
inline constexpr double leak_per_push = 0.41;
/// Times the distance between their centres, each second, that this may push two balls apart at. A
/// step that shortens while they are deep would otherwise shoot them out. It keeps up with the
/// fastest `closing`, in radii a second, or each blow would hammer a ball deeper into the next.
constexpr double fastest_push_rate(double closing) { return std::max(40.0, closing / 4); }
/// A far heavier ball sends a light one off at twice its speed, and strikes it again and again. So
/// the `closing` of two is multiplied by this and by the square of the share of their joint mass by
/// which they differ, where that makes it more: from three to one.
inline constexpr double uneven_blow = 4;
/// The share of its length by which a rod or string may be out before that is taken up.
inline constexpr double tie_slack = 2e-4;
/// Per second, at which it then is. A share in each step would snatch a straight chain like a
/// bowstring, for that takes many steps.
inline constexpr double take_up_rate = 20;
/// Seconds². It is taken up until it is out by no more than this times its force over its island's
/// mass: a thousandth of a pixel under ten times its ordinary weight.
inline constexpr double take_up_give = 1e-7;
/// One that a driven wall has drawn out by more is giving way, and passes on no blow. To stop it at
/// once, between ends that will not stop, would fling its chain sideways.
inline constexpr double yielding_share = 0.005;

/// The share of a radius by which an island's contacts should stay sunk at most: 0.6% for a few,
/// rising smoothly to 5.4%.
constexpr double sinking_goal(std::uint32_t contacts) {
  return 0.006 + 0.048 * contacts / (contacts + 1500.0);
}
/// Times that goal at which a step is taken again in shorter ones, and at which balls are crushed.
inline constexpr double retake_goals = 1.5;
inline constexpr double crush_goals = 2.5;
inline constexpr double most_crush_share = 0.09;
constexpr double crush_share(std::uint32_t contacts) {
  return std::min(most_crush_share, crush_goals * sinking_goal(contacts));
}
/// The most that a ball may sink into a wall. It is over twice that, so that a wall which crushes
/// is stalled first.
inline constexpr double most_wall_share = 0.2;
/// How far balls may travel towards each other in one step, and so about how far apart they bounce.
constexpr double approach_goal(std::uint32_t contacts) {
  return std::min(0.2, 8 * sinking_goal(contacts));
}
/// Radians by which a loaded contact, a tie or a spring's phase may turn in one step, in a small
/// island. They rise as the square of its goal.
inline constexpr double most_contact_turn = 0.05;
inline constexpr double most_tie_turn = 0.01;
inline constexpr double most_spring_turn = 0.03;
/// A tie that needs more steps than this in a tick turns too fast for the eye to follow, and may
/// turn by up to three times as much.
inline constexpr double visible_tie_steps = 8;
constexpr double tie_steps_per_second(double wanted) {
  return std::max(std::min(wanted, visible_tie_steps * ticks_per_second), wanted / 3);
}
constexpr double turn_lenience(std::uint32_t constraints) {
  return sinking_goal(constraints) * sinking_goal(constraints) /
         (sinking_goal(0) * sinking_goal(0));
}
/// Force × step² / (mass × length), beyond which a constraint would shake sideways. Steps are
/// chosen to keep it under the first. At the second a tie's force is held, and a contact's lags.
inline constexpr double tension_goal = 0.1;
inline constexpr double most_tension = 0.4;
/// The steps of its `effort` that an island keeps from one tick to the next when it needs fewer. A
/// crash is over sooner in a small heap. A few slow ties keep theirs for long, since each change of
/// step alters their length a little. So do any that a wall drives, and would wedge in a long step.
constexpr double effort_kept(double effort, std::uint32_t contacts, std::uint32_t ties,
                             bool driven) {
  if (ties == 0) return effort * (0.95 - 150.0 / (contacts + 1000.0));
  if (ties > 16) return effort * 0.95;
  return std::max(0.999 * (driven ? effort : std::min(effort, visible_tie_steps)), 0.8 * effort);
}
/// A pile keeps its firmness while it needs this share of it, and then loses it slowly. One that
/// grew firmer with each bounce, and softer between them, would pump itself up like a swing. A
/// small heap has no slow swing, unless ties or a wall keep it going.
inline constexpr double firmness_band = 0.85;
constexpr double firmness_kept(std::uint32_t contacts, bool kept_going) {
  return 0.997 - (kept_going ? 0 : 6 / (contacts + 100.0));
}
/// Steps of effort that are let go, so that a mean does not round up for one ball's sake.
inline constexpr double effort_slack = 0.25;
constexpr std::uint32_t most_steps(std::uint32_t constraints) {
  return 48 + 512 / std::max(constraints, 2U);
}
/// The share of `crush_share` at which a driven pile shortens its steps. A small one does so
/// sooner, or its sinking would be taken for a wedge.
constexpr double hurry_share(std::uint32_t constraints) {
  return (constraints + 50.0) / (constraints + 300.0);
}
/// A pile that is crushed all the same, in a crash, at a great depth or before a wall is stalled,
/// takes at least so many times more.
inline constexpr double least_haste = 1.2;
constexpr std::uint32_t most_steps_when_deep(std::uint32_t constraints) {
  return std::min(128U, 48 + 300'000 / (constraints + 1000));
}
/// One that nothing drives takes more still, as far as it can afford them, while a blow of so many
/// radii a second sinks it by over `most_crush_share`. Its contacts are only as stiff as their
/// lighter balls allow, so to stop a far heavier one takes more steps as the root of the ratio.
/// Under a load that lasts, they would throw that up again and again.
inline constexpr double crash_rate = 400;
constexpr double most_steps_in_crash(std::uint32_t constraints, double sinking) {
  const double over = sinking / most_crush_share;
  const double usual = most_steps_when_deep(constraints);
  return std::max(usual, std::min(usual * over * over * over, 48 + 1e6 / (constraints + 500)));
}
/// The share of their length by which the ties of a net should stretch at most.
inline constexpr double stretch_goal = 0.005;
/// A large island is not stepped anew at each impact, and so takes short steps.
inline constexpr std::uint32_t fewest_steps_when_large = 8;
/// A small pile takes more, to be nearly as stiff as a rigid island; but a scene may have a
/// hundred.
constexpr double fewest_steps_in_pile(std::uint32_t constraints) {
  return fewest_steps_when_large + 600.0 / (constraints + 10);
}

// Stalling

/// The sinking at which a wall crushes. In a heap a short chain gives by more before it buckles. A
/// pile that was pressed until it hardened would hold enough to shoot its balls out.
constexpr double stall_share(std::uint32_t contacts) {
  return std::min(0.9 * hard_share, crush_share(4 * contacts));
}
/// Whether a wall that has stalled for so many ticks tries again, though its balls are still
/// crushed. They may be so for another reason, as in a jar that is overfilled. It does after an
/// eighth of a second, and then ever more seldom, down to every four.
constexpr bool tries_again(std::uint32_t stalled_ticks) {
  return stalled_ticks % 512 == 0 || (stalled_ticks >= 16 && std::has_single_bit(stalled_ticks));
}
/// A way out that needs more than this many times a wall's speed is none: a wedge of under 5°.
inline constexpr double most_squirt = 12;
/// A wall with a mass gives way if its own weight and inertia take this share of what pushes it.
/// At a half, a drum that rocks on an arch of balls would let a press through them.
inline constexpr double giving_share = 0.75;
/// Times the island's weight that a wall must push with before it can be said to crush.
inline constexpr double crushing_weights = 4;
/// Px/s² by which a pile's weight is reckoned at least, so that one with none is not looked into at
/// every step.
inline constexpr double least_pressing = 100;
/// The share of a wall's strongest impulse that makes another a link of the same chain.
inline constexpr double chain_share = 0.05;
/// The share of a wall's speed at which two things must close for that to count.
inline constexpr double closing_share = 0.02;

// Sleep

/// Ticks for which every ball of an island must be calm, and slow down, before it sleeps.
inline constexpr std::uint8_t ticks_to_sleep = 60;
/// Px/s below which a ball is calm. Gravity of `pressing` px/s² would take it past that within
/// those ticks on any slope over 0.04°.
constexpr double calm_speed(double radius, double pressing) {
  return std::min(0.1 * radius, 3e-4 * pressing);
}
/// The share of gravity by which that is reckoned for a wall that turns. A fine balance hangs so
/// near its pivot that little more acts on it, and it would sleep at the end of a swing.
inline constexpr double balance_share = 0.01;
/// Radii a second of a ball that is as good as still, and need not slow down.
inline constexpr double still_rate = 1e-6;
inline constexpr double still_pile_rate = 1e-4;  // which is worked in floats
/// The share of an island's energy of motion that may be left after those ticks.
inline constexpr double calmed_share = 0.9;
/// Radii a second with which a ball tips off the top of a peg, if it slides at less than the
/// second.
inline constexpr double tipping_rate = 1e-3;
inline constexpr double perched_rate = tipping_rate / 10;

// Overlap

/// Overlap that is left alone, between balls that fly and between balls that rest on each other.
inline constexpr double slight_share = 5e-4;
inline constexpr double resting_overlap_share = 0.004;
/// Balls are lifted out of overlap that the solver has made only as far as their motion can pay for
/// it, unless it is deeper than this. A pile that nothing drives takes no more steps for less.
inline constexpr double visible_share = 0.045;
/// Balls that are moved out of more overlap than this may have made some anew, which is also the
/// scene's. Any less may be the play of a jam, which would then pass for the scene's for ever.
inline constexpr double handed_on_share = 2 * play_share;
/// Overlap with a wall that is taken for none.
inline constexpr double clear_share = touching_share / 4;
/// The most that a ball is moved in one pass: too little to cross a wall.
inline constexpr double stride_share = 0.5;
/// Rings of neighbours that may be moved to make room, and the passes over their pairs in a tick.
inline constexpr int separation_rings = 3;
/// A heap that has to be `lifted` takes more, for a pass spreads a move by only a layer or two.
constexpr std::size_t separation_passes(std::size_t pairs, bool lifted) {
  return std::clamp<std::size_t>((lifted ? 512'000 : 64'000) / pairs, 8, 32);
}
/// In a cluster that has found no room: the share of a pass's move that the next carries on, and
/// the px that a ball in a row steps aside. Two thirds of that would just clear its `overlap`.
inline constexpr double separation_momentum = 0.95;
inline double buckling_step(double overlap, double radius) {
  return 3 * std::sqrt(overlap * radius);
}
/// The share of its deepest overlap that it tries to spread it down to.
inline constexpr double spread_share = 0.75;
/// It stays as it is, unless it can get the squares of its overlaps down to the first share. If
/// they show already, at the second the deepest may grow.
inline constexpr double eased_share = 0.99;
inline constexpr double well_eased_share = 0.9;
/// Tangled balls that cover this share of the rectangle round them may have no room: a full ring
/// covers two thirds of it, and a full triangle over two fifths.
inline constexpr double overfull_share = 0.4;
/// Passes after which the ratios in which balls share a move fall to their square roots.
inline constexpr std::size_t passes_to_even = 3;
/// Sliding a ball clear of the walls gives up after so many moves, or so many that gain nothing.
inline constexpr int most_slides = 24;
/// Among other balls it does so sooner, since they will be moved.
constexpr int most_setbacks(bool among_balls) { return among_balls ? 2 : 6; }
inline constexpr double least_slide_gain = 1e-3;
/// Px that a ball which the solver has left `depth` px in the walls is slid, at most. The way out
/// of a narrow wedge is so long that it would end deep in another ball.
constexpr double longest_slide(double depth, double radius) {
  return 2 * depth + parting_share * radius;
}
/// Two walls face alike within 60°, and are parallel below this sine.
inline constexpr double facing_alike = 0.5;
inline constexpr double parallel_sine = 1e-3;
/// A centre this near a wall is on it, and steps straight off. Any other goes at most the second
/// share of the way to the nearest wall in one move, and is buried if it ends that deep.
inline constexpr double on_wall_share = 0.05;
inline constexpr double safe_share = 0.9;
/// A buried ball looks for room on circles round it, each this much wider than the last. On one of
/// so many `radii` it looks often enough to find a pocket of its own size.
constexpr int search_directions(double radii) {
  return 12 * static_cast<int>(std::clamp(radii / 2, 1.0, 8.0));
}
inline constexpr int search_circles = 40;
inline constexpr double search_widening = 1.3;
/// The share of its own reach by which a wall may jump or grow, or twice that by which it may
/// shrink, and still meet the balls on its way. One that goes farther has been laid anew.
inline constexpr double wall_step_share = 0.25;
/// That by which its ties draw a wall with a mass in a tick.
inline constexpr double winch_share = wall_step_share / 2;
/// The share by which that must ease the square of their error. Less is a tug of war.
inline constexpr double least_winch_gain = 1e-4;
/// How far it may press into a ball, or a ball with no room into it, before the other is moved.
inline constexpr double winch_press_share = 0.05;
/// Balls that are `deep` in each other press farther, or they would lie flat under a falling lid.
constexpr double lifting_share(double deep) {
  return std::clamp(deep / 2, winch_press_share, stride_share);
}
/// A wall's step is followed in at most so many strides.
inline constexpr double most_jump_strides = 256;
/// Balls born on one spot that are laid out at once, and the share of the ground that they cover.
inline constexpr std::uint32_t smallest_crowd = 48;
inline constexpr double birth_density = 0.8;
/// They are on one spot if they lie within this share of the radius of that ground.
inline constexpr double heaped_share = 0.5;
/// Times that they look twice as far for room. Once is enough in a corner.
inline constexpr int most_birth_doublings = 3;
/// Times its growth by which a ball may move to find room among others.
inline constexpr double most_growth_slide = 4;
/// How far a growing ball may press into its neighbours before it waits for them to be moved...
inline constexpr double growth_share = 0.03;
/// ...the overlap from which a ball that cannot be moved clear is crushed...
inline constexpr double no_room_share = growth_share + resting_overlap_share;
/// ...the ticks for which any of its cluster may be so before it waits for that too...
inline constexpr std::uint8_t ticks_to_halt_growth = 2;
/// ...and those that it waits in vain before it gives up.
inline constexpr std::uint8_t ticks_to_find_room = 120;

// Forces

/// So few pullers, as in an orrery, always act one by one.
inline constexpr std::size_t most_exact_pullers = 32;
/// A far group of pullers acts as one if its size is under this share of its distance.
inline constexpr double opening_share = 0.5;
/// Pullers that are within this share of its distance from their centre feel it together.
inline constexpr double sharing_share = 0.2;
/// Radians of its swing in a tick, at most, for a ball that can get inside a puller.
inline constexpr double most_pull_turn = 0.125;
/// Per second. A pile's ball that has a drag below this, and no slowing, takes it anew in each tick
/// and not in each step, which makes the pile twice as quick. The drag is then up to 1% stronger,
/// and a blow leaves the ball up to 2% of its speed out.
inline constexpr double gentle_drag = 2.4;
/// Radians a second at which a spring swings unless it is given a stiffness.
inline constexpr double usual_spring_rate = 9;

// Touches

/// Things come to touch within the first gap, and have parted beyond the second.
inline constexpr double touch_share = 0.02;
inline constexpr double untouch_share = 0.1;

// Work, counted rather than timed so that every host agrees

inline constexpr std::size_t work_of_event = 32;
/// For each hit that leaves a ball too fast for one search, among so many that collide.
constexpr std::size_t work_of_leg(std::size_t balls) {
  return work_of_event / 2 + std::min<std::size_t>(balls, 4 * work_of_event);
}
/// For each chord by which it goes round a hollow, which costs a step of the solver too.
inline constexpr std::size_t work_of_chord = 4 * work_of_event;
/// For one tick. It may take `work_burst` times that, and `work_saved` ticks' worth is saved up.
constexpr std::uint32_t work_of_tick(std::uint32_t balls) {
  return 1'000'000 + std::min(100 * balls, 2'000'000 + 16 * balls);
}
inline constexpr std::uint32_t work_burst = 4;
inline constexpr std::uint32_t work_saved = 48;

}  // namespace carom::physics
