// One text for each of the four who might have done it.
fn by_suspect(who, budge, ashby, lisle, crale) {
    if who == innkeeper { budge } else if who == colonel { ashby } else if who == vera { lisle } else { crale }
}

// One text for each of the living.
fn by_voice(who, marsh, tuner, budge, ashby, lisle, crale) {
    if who == sally { marsh } else if who == finch { tuner } else if who == innkeeper { budge }
    else if who == colonel { ashby } else if who == vera { lisle } else { crale }
}

// Whether no other living person is in the room.
fn is_alone(who) {
    let alone = true;
    for other in lodger {
        alone = alone && (other == who || !at(other, who));
    }
    alone
}
