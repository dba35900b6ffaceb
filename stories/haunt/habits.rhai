// The weight of a need: enough to be met unprompted if it presses, and otherwise only enough to be pushed.
fn craving(who, is_pressing) { if is_pressing { 1.5 } else { 0.4 } }

fn soothe(who) {
    if holder(player) == who && who.anxiety > 0.1 { tell(player, `You feel {who.them} unclench.`); }
    who.anxiety -= 0.4;
}

// Whether someone is putting off an errand for want of a drink.
fn wants_steadying(who) {
    is_inquiry_open() && !who.is_bold && (who == finch || (who == doctor && !body.is_searched))
}

fn are_on_terms(who, other) { opinion(who, other) >= 0 && opinion(other, who) >= 0 }

// Whether a dialogue is between these two, whoever began it.
fn are(me, you, one, other) { (me == one && you == other) || (me == other && you == one) }

fn is_overhearing(who) {
    let host = holder(player);
    host != who && host.has_errand && in_dialogue(host) && at(who, host)
}
