fn is_guarded(object) { object == majors_marrow && at(major, majors_marrow) }

fn is_tin_watched() { at(prewitt, tin) && !is_vicar_involved }

fn find_plug(who) {
    tell(who, `Behind the stalk is a neat round plug. You tap, and Invincible booms like a drum. Somebody has been at it with a long spoon.`);
    learn(who, marrow_is_hollow);
}
