//! Finding the parts of a RON value by its brackets, commas, colons and quotes.

use unicode_ident::is_xid_continue;

/// One of the parts between a pair of brackets, as it is written.
pub struct Item<'a> {
    pub key: Option<&'a str>,
    pub value: &'a str,
}

/// The items that follow an opening bracket. The syntax must be sound.
pub fn items_in(inside: &str) -> Vec<Item<'_>> {
    let (mut items, mut key, mut depth) = (Vec::new(), None, 0);
    // The stretch of the key or the value in hand, so far.
    let (mut start, mut end) = (None, 0);
    loop {
        let rest = skip_trivia(&inside[end..]);
        let at = inside.len() - rest.len();
        let mut take_part = || start.take().map(|start| &inside[start..end]);
        match rest.as_bytes().first() {
            Some(b':') if depth == 0 => key = take_part(),
            Some(b',') if depth == 0 => items.extend(take_part().map(|value| Item { key: key.take(), value })),
            Some(b')' | b']' | b'}') if depth > 0 => depth -= 1,
            Some(b')' | b']' | b'}') | None => {
                items.extend(take_part().map(|value| Item { key, value }));
                return items;
            }
            Some(first) => {
                depth += usize::from(b"([{".contains(first));
                start.get_or_insert(at);
            }
        }
        end = at + token_length(rest);
    }
}

/// The length of the literal, the word or the one mark that a text starts with.
fn token_length(text: &str) -> usize {
    let word = text.find(|letter| !is_xid_continue(letter) && letter != '#').unwrap_or(text.len());
    if text[word..].starts_with(['"', '\'']) {
        // The word is a prefix such as `r#`, whose hashes come again after the closing quote.
        let quotes_and_hashes = 2 + text[..word].matches('#').count();
        return (word + contents(text).len() + quotes_and_hashes).min(text.len());
    }
    word.max(text.chars().next().map_or(0, char::len_utf8))
}

/// What follows any space, comments and `#![enable]` attributes.
pub fn skip_trivia(mut text: &str) -> &str {
    loop {
        // RON's own idea of space, which leaves out the no-break kinds.
        text = text.trim_start_matches(|c| {
            matches!(c, ' ' | '\t'..='\r' | '\u{85}' | '\u{200e}' | '\u{200f}' | '\u{2028}' | '\u{2029}')
        });
        let end = match text.as_bytes() {
            [b'/', b'/', ..] => text.find('\n'),
            [b'/', b'*', ..] => comment_length(text),
            [b'#', b'!', ..] => text.find(']').map(|at| at + 1),
            _ => return text,
        };
        text = &text[end.unwrap_or(text.len())..];
    }
}

/// The length of the block comment that `text` starts with. They nest.
fn comment_length(text: &str) -> Option<usize> {
    let (mut depth, mut at) = (1, 2);
    while depth > 0 {
        (depth, at) = match text.as_bytes().get(at..at + 2)? {
            b"/*" => (depth + 1, at + 2),
            b"*/" => (depth - 1, at + 2),
            _ => (depth, at + 1),
        };
    }
    Some(at)
}

/// What lies between the quotes of the string or character literal that `written` starts with.
pub fn contents(written: &str) -> &str {
    let Some(open) = written.find(['"', '\'']) else { return written };
    let (inside, quote) = (&written[open + 1..], written.as_bytes()[open]);
    if written[..open].contains('r') {
        return &inside
            [..inside.find(&format!("\"{}", written[..open].trim_start_matches(['b', 'r']))).unwrap_or(inside.len())];
    }
    let mut end = 0;
    while let Some(byte) = inside.as_bytes().get(end).filter(|&byte| *byte != quote) {
        end += if *byte == b'\\' { 2 } else { 1 };
    }
    inside.get(..end).unwrap_or(inside)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each has punctuation in it that must not end it.
    const VALUES: [&str; 7] =
        [r#""a, \" ]""#, r##"r#"b": )"#"##, r#""\\""#, "','", r"'\''", "É(x: [1, (2)])", "-1.5e+3"];
    const TRIVIA: [&str; 4] = ["", " \n", "// \", ]\n", "/* ' /* ) */ , */"];

    #[test]
    fn items_are_found_whatever_is_in_them_and_between_them() {
        for (key, value) in VALUES.into_iter().flat_map(|key| VALUES.map(|value| (key, value))) {
            for (gap, last_comma) in TRIVIA.into_iter().flat_map(|gap| [(gap, ""), (gap, ",")]) {
                let written = ["", key, ":", value, ",", value, last_comma, "}, 9"].join(gap);
                let items: Vec<_> = items_in(&written).iter().map(|item| (item.key, item.value)).collect();
                assert_eq!(items, [(Some(key), value), (None, value)], "{written}");
            }
        }
    }
}
