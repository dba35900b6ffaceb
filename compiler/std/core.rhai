// Functions that every story has.

fn abs(x) { max(x, -x) }

fn clamp(x, low, high) { min(max(x, low), high) }

// The greatest whole number that is not above x. A remainder has the sign of x.
fn floor(x) { if x % 1 < 0 { x - x % 1 - 1 } else { x - x % 1 } }

// The nearest whole number. A half goes away from zero.
fn round(x) {
    let part = x % 1;
    if part >= 0.5 { x - part + 1 } else if part <= -0.5 { x - part - 1 } else { x - part }
}

// 1 if the condition holds, and otherwise 0.
fn one_if(condition) { if condition { 1 } else { 0 } }

fn random(low, high) { low + (high - low) * random() }

// True this share of the time. It is drawn afresh on every tick.
fn chance(share) { random() < share }

// Response curves. Each gives a value from 0 to 1.

// A straight line from 0 at `low` to 1 at `high`. It falls if `high` is the smaller.
fn ramp(x, low, high) { clamp((x - low) / (high - low), 0, 1) }

// The same, bent: slow to start if `power` is above 1, and quick if it is below.
fn curve(x, low, high, power) { ramp(x, low, high) ** power }

// An S that passes one half at `middle`.
fn logistic(x, middle, steepness) { 1 / (1 + 2.718281828459045 ** (steepness * (middle - x))) }

// A hump that is 1 at `middle`, and about a third at `width` to either side.
fn bell(x, middle, width) { 2.718281828459045 ** (0 - ((x - middle) / width) ** 2) }
