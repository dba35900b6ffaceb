fn is_dead(who) { who.health <= 0 }

fn condition(who) {
    if who.rage > 0 { `It has {who.health} health, and is furious.` } else { `It has {who.health} health.` }
}

fn is_usable(who, gun) { holder(gun) == who && gun.shots >= 1 }

// The weapon in hand while it has shots, and otherwise any other that does.
fn handiest_weapon(who) {
    let best = who.wielded;
    for gun in weapon {
        if !is_usable(who, best) { best = gun; }
    }
    if is_usable(who, best) { best } else { nobody }
}

fn wield(who, gun) {
    if gun != nobody && who.wielded != gun {
        who.wielded = gun;
        tell(who, `You ready {gun}.`);
    }
}

fn wound(who, harm, how) {
    who.health = max(who.health - harm, 0);
    tell(who, `{how} Health: {who.health}.`);
}

fn hurt(foe, harm) {
    foe.health = max(foe.health - max(harm - foe.armour, 1), 0);
    foe.rage = 20;
    if is_dead(foe) {
        show(foe, `{foe} falls, and burns away to nothing.`);
        release(foe);
        remove(foe);
    }
}

fn explode(bomb) {
    show(bomb, `{bomb} goes up in a sheet of green flame.`);
    for foe in monster {
        if near(foe, bomb, 3.5) { hurt(foe, 40) }
    }
    if near(player, bomb, 3.5) { wound(player, 30, `The blast throws you off your feet.`) }
    bomb.health = 0;
    remove(bomb);
}

fn hit(who, target) {
    let gun = who.wielded;
    gun.shots -= 1;
    tell(who, `You hit {target} with {gun}.`);
    if is_a(target, explosive) { explode(target) } else { hurt(target, gun.damage) }
    if gun.shots < 1 { tell(who, `{gun} is spent.`) }
}
