// The weight of a need: enough to be met unprompted if it presses, and otherwise only enough to be pushed.
fn craving(who, is_pressing) { if is_pressing { 1.5 } else { 0.4 } }

// A comfort that the ghost suggests does half as much, if it comes within three minutes of the last.
fn soothe(who) {
    let is_stale = who.has_errand && now() - who.soothed_at < 180;
    if holder(player) == who && who.anxiety > 0.1 {
        tell(player, if is_stale { `So soon after the last, it does {who.them} only half as much good.` } else { `You feel {who.them} unclench.` });
    }
    if who.has_errand { who.soothed_at = now(); }
    who.anxiety -= if is_stale { 0.2 } else { 0.4 };
    who.has_wondered = false;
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
