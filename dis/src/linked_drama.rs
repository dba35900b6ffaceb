//! What a link acts on.

use callboard_runtime::{Drama, Input};

/// A drama, with whatever runs it.
pub trait LinkedDrama {
    fn drama(&self) -> &Drama;

    /// An input that the drama refuses is passed over.
    fn give(&mut self, input: Input);

    /// The exercise has started or resumed, or has stopped or frozen.
    fn set_running(&mut self, _is_running: bool) {}
}

/// Its host keeps its clock.
impl LinkedDrama for Drama {
    fn drama(&self) -> &Drama {
        self
    }

    fn give(&mut self, input: Input) {
        if let Err(error) = self.apply(input) {
            tracing::debug!("DIS: {error}");
        }
    }
}
