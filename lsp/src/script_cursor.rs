//! What sort of place the cursor is at in a script, going only by what comes before it.

use std::ops::Range;

use callboard_compiler::editor::{Symbol, is_name_letter};

/// Something that has been opened and not yet closed.
#[derive(Clone, Copy)]
enum Opened<'t> {
    /// Words for a player, with the letter that ends them.
    Words(Option<char>),
    Block,
    Call(Call<'t>),
}

#[derive(Clone, Copy)]
pub struct Call<'t> {
    pub function: &'t str,
    /// Which argument the cursor is in, from 0.
    pub argument: usize,
}

/// A place where a name can be written in a script.
pub struct ScriptSpot<'t> {
    /// It follows a dot.
    pub is_member: bool,
    /// It is in the braces of a text.
    pub is_in_text: bool,
    pub call: Option<Call<'t>>,
}

impl<'t> ScriptSpot<'t> {
    /// `before` runs from the start of a script, or of a text if not `is_script`, to the start of the name. None if that
    /// place is among words for a player, or in a comment.
    pub fn after(before: &'t str, is_script: bool) -> Option<Self> {
        let mut opened = vec![if is_script { Opened::Block } else { Opened::Words(None) }];
        let mut letters = before.char_indices().peekable();
        while let Some((at, letter)) = letters.next() {
            let can_close = opened.len() > 1;
            match (opened.last_mut()?, letter) {
                // A doubled brace is a brace that is shown.
                (Opened::Words(_), '{') if letters.next_if(|&(_, next)| next == '{').is_some() => {}
                (_, '{') => opened.push(Opened::Block),
                (Opened::Words(Some(end)), _) if *end == letter => _ = opened.pop(),
                (Opened::Words(_), _) => {}
                (_, '`' | '"') => opened.push(Opened::Words(Some(letter))),
                // A comment runs to the end of its line. If that is not reached, the cursor is in it.
                (_, '/') if before[at..].starts_with("//") => _ = letters.find(|&(_, next)| next == '\n')?,
                (_, '(') => opened.push(Opened::Call(call_at(&before[..at]))),
                (Opened::Call(call), ',') => call.argument += 1,
                (_, ')' | '}') if can_close => _ = opened.pop(),
                _ => {}
            }
        }
        let call = match *opened.last()? {
            Opened::Words(_) => return None,
            Opened::Block => None,
            Opened::Call(call) => Some(call),
        };
        let is_in_text = opened.iter().any(|it| matches!(it, Opened::Words(_)));
        Some(Self { is_member: before.ends_with('.'), is_in_text, call })
    }

    /// How well a symbol fits here, from 0 for the best. None if it cannot stand here.
    pub fn rank(&self, symbol: &Symbol, wanted: &[&str]) -> Option<u8> {
        match symbol.section {
            "functions" => Some(3),
            _ if symbol.is_property() => self.is_member.then_some(0),
            _ if self.is_member => None,
            section if wanted.contains(&section) => Some(0),
            section if section == "variables" || symbol.is_entity() => Some(2),
            _ => symbol.is_for_scripts().then_some(4),
        }
    }

    /// The sections whose names the function that is being called takes here.
    pub fn wanted(&self, symbols: &[Symbol]) -> &'static [&'static str] {
        let Some(Call { function, argument }) = self.call else { return &[] };
        let called = symbols.iter().filter(|symbol| symbol.name == function);
        called.filter_map(|symbol| symbol.parameters.get(argument)).map(|it| it.sections).next().unwrap_or_default()
    }
}

/// The call whose bracket comes next. In `x.f(`, the first argument has been given.
fn call_at(before: &str) -> Call<'_> {
    let earlier = before.trim_end_matches(is_name_letter);
    Call { function: &before[earlier.len()..], argument: usize::from(earlier.ends_with('.')) }
}

/// Each name in a stretch of a text.
pub fn names_in(text: &str, range: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let names = text[range].split(|letter| !is_name_letter(letter)).filter(|name| !name.is_empty());
    names.map(|name| {
        let start = name.as_ptr() as usize - text.as_ptr() as usize;
        start..start + name.len()
    })
}

/// The names that `let` and `for` bring in, in a stretch of a text.
pub fn declared_in(text: &str, range: Range<usize>) -> Vec<Range<usize>> {
    let names: Vec<_> = names_in(text, range).collect();
    let is_declaration = |pair: &&[Range<usize>]| match &text[pair[0].clone()] {
        "let" => text[pair[1].end..].trim_start().starts_with('='),
        "for" => text[pair[1].end..].trim_start().starts_with("in "),
        _ => false,
    };
    names.windows(2).filter(is_declaration).map(|pair| pair[1].clone()).collect()
}
