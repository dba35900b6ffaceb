// The temperature that someone feels, in degrees Celsius: their room's, and that of any fire within five metres.
fn temperature_at(who) {
    let degrees = room_of(who).temperature;
    for fire in hearth {
        if at(who, fire) && fire.lit {
            degrees += fire.heat * ramp(distance(who, fire), 5, 1);
        }
    }
    degrees
}

// The warmth that someone would settle at if they stayed as they are. Clothes and exertion both help.
fn settled_warmth(who) {
    ramp(temperature_at(who) + 10 * who.clothing + 10 * who.exertion, 5, 30)
}

// The strong tire slowly, and the cold tire quickly.
fn tiring(who) {
    0.2 * who.exertion * (1.5 - who.strength) + 0.1 * ramp(who.warmth, 0.4, 0)
}

// Adds to someone's fear, and notes what caused it.
fn frighten(who, cause, amount) {
    who.fear = min(who.fear + amount, 1);
    who.dread = cause;
}
