#pragma once

// The values of expressions, comparisons and texts.

#include "game/batch.hpp"
#include "game/state.hpp"

namespace carom::playing {

/// The one thing that a name means when it is read; perhaps none.
ThingId resolve(const Roster& roster, const Event& event, Subject subject);
/// Where it is, or was if it is one of the event's and gone. An edge is where it was hit.
std::optional<Vec2> place_of(Facts facts, const Event& event, Subject subject);
/// The click or the lift that is being answered, or else the pointer that moved last.
Vec2 pointer_place(Facts facts, const Event& event);

/// With a `budget`, ranges are drawn from it and the work is charged to it; without, a range is its
/// middle.
double evaluate(Facts facts, const Event& event, const Expression& expression, Budget* budget);
bool holds(Facts facts, const Event& event, const Comparison& comparison, Budget* budget);
bool holds(Facts facts, const Event& event, const Condition& condition, Budget* budget);

/// The steps of work that it takes for one thing; 0 if it cannot be tried of a batch at once.
std::int64_t batch_steps(const Comparison& comparison);
/// A bit for each of `batch` of which it holds, with that one as `each`. It charges no work.
std::uint64_t holds_of(Facts facts, const Event& event, const Comparison& comparison, Subject each,
                       Batch batch);

std::string words(Facts facts, const Result& result, const Event& event, const Text& text,
                  Language language);
/// Empty for a thing that has none.
std::string label_of(Facts facts, ThingId id, Language language);
/// The label, or else the name and the number.
std::string title_of(Facts facts, ThingId id, Language language);

}  // namespace carom::playing
