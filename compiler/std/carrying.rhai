// Tells of a deed: to whoever did it, to whom it was done, and to anyone else who is watching.
fn report_deed(who, other, to_them, to_other, to_onlookers) {
    for reader in character {
        if is_player(reader) {
            if reader == who { tell(reader, to_them) }
            else if reader == other { tell(reader, to_other) }
            else if sees(reader, who) { tell(reader, to_onlookers) }
        }
    }
    if player == nobody { narrate(to_onlookers) }
}

fn report_deed(who, to_them, to_onlookers) { report_deed(who, nobody, to_them, to_onlookers, to_onlookers) }

fn is_with_another(who, object) { carrier(object) != nobody && carrier(object) != who }

// Whether someone could lay hands on something, once they had walked up to it.
fn can_reach(who, object) { present(object) && !is_shut_in(object) && !is_with_another(who, object) }

fn can_take(who, object) { object.portable && object.seller == nobody && can_reach(who, object) }

fn wears(who, object) { holder(object) == who && object.worn }

// Has someone hold a thing, which then is not being worn.
fn hand_to(who, object) {
    give(object, who);
    object.worn = false;
    locate(who, object);
}

fn holds_anything(outer) {
    let found = false;
    for object in thing { found = found || holder(object) == outer }
    found
}

fn list_carried(who) {
    if holds_anything(who) { list_held(who, who) } else { tell(who, `@verb.inventory.nothing`) }
}
