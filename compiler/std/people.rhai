// Has two characters play a conversation. The first opens it.
fn converse(first, second, topic) {
    direct(first, talk_with(second, topic));
}

fn is_free_to_talk(who, other) {
    other != who && at(who, other) && other.partner == nobody && !moving(other) && !directed(other)
        && !is_player(other) && sees(who, other)
}
