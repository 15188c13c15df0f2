#pragma once

#include "present/stage.hpp"

namespace carom {

/// Every ball, with its picture, its label and a mark of its spin.
void draw_balls(const Stage& stage);

}  // namespace carom
