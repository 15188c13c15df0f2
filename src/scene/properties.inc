// The one table of properties: the numbers that a scene gives its things and its world, and that
// rules, steps and knobs read and change. A file that includes this defines PROPERTY to take the
// columns that it needs: src/scene the description, and src/game/fields.cpp the accessors.
//
// PROPERTY(word, takers, least, most, default, uses, what it measures, meaning,
//          accessors for any kind of thing, or for a ball, a wall, a paddle, a tie or the world)
//
// The catalogue of messages holds the Chinese of the meaning, and of the word for a knob's label.

// clang-format off
PROPERTY(x, all, -far, far, absent, field | moving, length, "Px from the left.", .any = coordinate<&Vec2::x>())
PROPERTY(y, all, -far, far, absent, field | moving, length, "Px from the top.", .any = coordinate<&Vec2::y>())
PROPERTY(vx, all, -max_speed, max_speed, absent, field | moving | rate, speed, "Px/s to the right.", .any = component<&Vec2::x>())
PROPERTY(vy, all, -max_speed, max_speed, absent, field | moving | rate, speed, "Px/s downward.", .any = component<&Vec2::y>())
PROPERTY(speed, all, 0, max_speed, absent, field | key_of_mover | drafted | moving | rate | reversible, speed,
         "Px/s along its heading, by default 0. Of a paddle, how fast it can go: by default 500.",
         .any = {read_speed, write_speed}, .paddle = of_paddle<&Paddle::speed>())
PROPERTY(heading, all, -1e12, 1e12, any_way, field | key_of_ball | drafted | moving, none,
         "The direction of travel: 0 is right and 90 is down. A thing that is still keeps it for when it is given a speed.",
         .any = {read_heading, write_heading, lacks_heading, drop_heading})
PROPERTY(bounce, all | edge, 0, 1, just(1), field | key | drafted | body, none,
         "The share of closing speed that an impact gives back. Of two surfaces the smaller decides.",
         .ball = of_ball<&Ball::bounce, &World::set_bounce>(), .wall = of_wall<&WallDef::bounce, &World::set_bounce>())
PROPERTY(friction, all | edge, 0, 1000, just(0), field | key | drafted | body, none, "Coulomb friction. Of two surfaces the larger decides.",
         .ball = of_ball<&Ball::friction, &World::set_friction>(), .wall = of_wall<&WallDef::friction, &World::set_friction>())
PROPERTY(radius, ball | circle | ring | polygon, min_radius, far, absent, field | key | drafted | body | reported, length,
         "By default 8 for a ball, 50 for a circle, and 100 for a ring or a polygon with `sides`. A ball grows as far as there is room.",
         .ball = {of_ball<&Ball::radius>().read, write_radius}, .wall = extent<Property::radius>())
PROPERTY(width, box, min_radius, far, absent, field, length, "Of a box.", .wall = extent<Property::width>())
PROPERTY(height, box, min_radius, far, absent, field, length, "Of a box.", .wall = extent<Property::height>())
PROPERTY(thickness, stroke | tie, 0, far, just(4), field | key | drafted, length, "Of a stroke, centred on its line; or of a tie, which by default has 2.",
         .wall = extent<Property::thickness>(), .tie = {read_thickness, write_thickness})
PROPERTY(mass, ball | wall, 1e-9, 1e15, absent, field | key | drafted | body | reported, mass, 
         "Of a ball, by default its radius squared. A wall that has one is moved by balls, ties and gravity.", .ball = ball_mass(), .wall = wall_mass())
PROPERTY(angle, wall, -1e12, 1e12, just(0), field | key | drafted | moving | reported, none, "Degrees clockwise.",
         .wall = {read_angle, write_angle})
PROPERTY(spin, all, -max_spin, max_spin, just(0), field | key | drafted | moving | rate | reported, none, "Degrees a second, clockwise.",
         .ball = of_ball<&Ball::spin, &World::set_spin>(), .wall = of_wall<&WallDef::spin, &World::set_spin>())
PROPERTY(delay, ball, 0, long_time, just(0), field | key | moving, time, "Seconds that it is still to be held. Until then it meets nothing.", .ball = {read_delay, write_delay})
PROPERTY(steer, paddle, 0, 89, absent, field | key | drafted | body, none,
         "The angle at which a ball leaves its tip. Without it, balls bounce as off a mirror.",
         .paddle = optional_of_wall<&WallDef::steer, &World::set_steer>())
PROPERTY(reaction, paddle, 0, long_time, just(0), field | key, time, "Seconds until the computer answers a change of the ball's course.",
         .paddle = of_paddle<&Paddle::reaction>())
PROPERTY(error, paddle, 0, far, just(0), field | key, length, "Px by which the computer typically misjudges where the ball arrives.",
         .paddle = of_paddle<&Paddle::error>())
PROPERTY(glow, all | tie, 0, 1000, just(0), writable | key | drafted | looks, none,
         "How far light spills around it. Rules cannot read it, so that looks never affect motion.", .any = {read_glow, write_glow})
PROPERTY(color, all | tie | edge, 0, 1e10, absent, writable | looks, none, "Can be set to a colour, to random, or to another thing's color.",
         .any = {read_color, write_color})
PROPERTY(age, all | tie, 0, 0, absent, readable, time, "Seconds since its creation. Read only.", .any = {read_age})
PROPERTY(number, all | tie, 0, 0, absent, readable, none, "1 for the first made under its name, and so on. Read only.", .any = {read_number})
PROPERTY(count, all | tie, 0, max_balls, just(1), readable | of_group, none, "How many the group has. Only a knob can set it.", .any = {})
PROPERTY(labels, all, 0, 0, absent, of_group, none, "The group's labels. Only a knob can set them.", .any = {})

// A thing's own variable may have the name of any property from here on, and then hides it.
PROPERTY(gravity, world, -far, far, just(0), field | key | drafted, acceleration, "Px/s², along `gravity_heading`.", .world = of_world<&World::gravity, &World::set_gravity>())
PROPERTY(trail, world, 0, 60, just(0), writable | key | looks, time, "Seconds until the mark that a ball leaves has wholly faded.",
         .world = {read_trail, write_trail})
PROPERTY(item, all, 0, 10000, absent, field | key | drafted, none,
         "Which item of every list it takes, from 1, as a map's digit does. Setting it takes them again.", .any = {read_item, write_item})
PROPERTY(stroke, ball, 0, 1000, just(0), writable | key | body | looks, none, "The width of a line that it paints as it goes, and that stays.",
         .ball = {read_stroke, write_stroke})
PROPERTY(gravity_heading, world, -1e12, 1e12, just(90), field | key, none, "The direction of gravity: 0 is right and 90 is down.",
         .world = of_world<&World::gravity_heading, &World::set_gravity_heading>())
PROPERTY(gravity_scale, ball, -1000, 1000, just(1), field | key | body, none, "Multiplies gravity for it: 0 floats, and below 0 rises.",
         .ball = of_forces<&Forces::gravity_scale>())
PROPERTY(drag, all, 0, 1000, just(0), field | key | body, frequency,
         "Per second: it accelerates by -drag times its velocity, and its spin dies away likewise. A wall needs a `mass` to feel it.",
         .ball = of_forces<&Forces::drag>(), .wall = wall_drag())
PROPERTY(slowing, ball, 0, far, just(0), field | key | body, acceleration, "Px/s² against its motion, until it stops dead: a table's cloth.",
         .ball = of_forces<&Forces::slowing>())
PROPERTY(pull, all, -far, far, just(0), field | key | body, acceleration,
         "Px/s² that it gives balls 100 px from its centre, by the inverse square. Below 0 pushes.",
         .ball = of_forces<&Forces::pull>(), .wall = of_wall<&WallDef::pull, &World::set_pull>())
PROPERTY(one_way, wall, -1e12, 1e12, absent, field | key | body, none,
         "A heading, which turns with the wall. Balls that go that way pass; from the other side it is solid.",
         .wall = optional_of_wall<&WallDef::one_way, &World::set_one_way>())
PROPERTY(length, tie, 0, far, absent, field | key | drafted | body | reported, length, "By default the distance between its ends when it is made.",
         .tie = of_tie<&TieDef::length>())
PROPERTY(stiffness, tie, 1e-9, 1e15, absent, field | key | drafted | body, stiffness,
         "A spring's force for each px of stretch. By default its ends swing about once and a half a second.", .tie = of_tie<&TieDef::stiffness>())
PROPERTY(damping, tie, 0, 1e15, just(0), field | key | drafted | body, damping, "A spring's force for each px/s at which it stretches.",
         .tie = of_tie<&TieDef::damping>())
PROPERTY(breaks, tie, 1e-9, 1e18, absent, field | key | drafted | body, force, "The force at which it goes. By default it never does.",
         .tie = tie_strength())
PROPERTY(tension, tie, 0, 0, absent, readable | reported, force, "Its mean force in the last tick; below 0 it pushed. Read only.", .tie = {read_tension})
// clang-format on

#undef PROPERTY
