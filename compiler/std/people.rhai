// Has two characters play a conversation. The first opens it.
fn converse(first, second, topic) {
    direct(first, talk_with(second, topic));
}

fn is_free_to_talk(who, other) {
    other != who && at(who, other) && other.partner == nobody && !moving(other) && !directed(other)
        && !is_player(other) && sees(who, other)
}

fn is_at_a_loose_end(who) {
    group_size(who) == 0 && who.invited_by == nobody && who.noticed_by == nobody && !is_player(who) && !directed(who)
}

// Whether someone has walked into the edge of a member's territory.
fn is_passing(who, member) {
    moving(who) && group_size(who) == 0 && who.noticed_by == nobody && near(member, who, 2.5) && sees(member, who)
}

// A group hails one person at a time.
fn is_expecting_someone(member) {
    let found = false;
    for other in character {
        if other.noticed_by != nobody && together(other.noticed_by, member) { found = true; }
    }
    found
}
