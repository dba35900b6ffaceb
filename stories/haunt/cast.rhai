// One of four values, for each of those who might have done it.
fn by_suspect(who, budge, ashby, lisle, crale) {
    if who == innkeeper { budge } else if who == colonel { ashby } else if who == vera { lisle } else { crale }
}

// One of six values, for each of the living.
fn by_voice(who, marsh, tuner, budge, ashby, lisle, crale) {
    if who == sally { marsh } else if who == finch { tuner } else { by_suspect(who, budge, ashby, lisle, crale) }
}

// Whether no other living person is in the room.
fn is_alone(who) {
    let alone = true;
    for other in lodger {
        alone = alone && (other == who || !at(other, who));
    }
    alone
}

// Where something is, as one would say it.
fn whereabouts(object) {
    if at(object, porch) || at(object, landing) { `on {room_of(object)}` } else { `in {room_of(object)}` }
}
