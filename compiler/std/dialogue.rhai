// Yarn's functions of numbers. A script calls each without its `yarn_`.

// A whole number from `low` to `high`, which may be either.
fn yarn_random_range(low, high) { floor(low) + floor(random() * (floor(high) - floor(low) + 1)) }

fn yarn_random_range_float(low, high) { random(low, high) }

fn yarn_dice(sides) { 1 + floor(random() * floor(sides)) }

fn yarn_round(x) { round(x) }

fn yarn_round_places(x, places) { round(x * 10 ** places) / 10 ** places }

fn yarn_floor(x) { floor(x) }

fn yarn_ceil(x) { 0 - floor(0 - x) }

// The next whole number up, and the next down.
fn yarn_inc(x) { floor(x) + 1 }

fn yarn_dec(x) { 0 - floor(0 - x) - 1 }

// What comes after the point, and what comes before it.
fn yarn_decimal(x) { x % 1 }

fn yarn_int(x) { x - x % 1 }
