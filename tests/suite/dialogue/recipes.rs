//! The manual's recipes compile without a warning, and play as it shows.

use crate::support::follow_recipes;

#[test]
fn the_recipes_check_clean_and_play_as_shown() {
    assert!(follow_recipes(include_str!("../../../docs/dialogue.md")) >= 4);
}
