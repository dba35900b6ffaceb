//! Splitting half-typed RON into tokens, with a guess at where a string that was left open was meant to end.

use std::ops::Range;

use unicode_ident::is_xid_continue;

use crate::read::skip_trivia;

/// After this many strings that are never closed, the rest of the file is not read. Each can take a search to its end.
const OPEN_STRING_LIMIT: usize = 100;

/// How a value is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Form {
    Quoted,
    /// A string that is never closed, or is in curly quotes.
    OpenQuote,
    /// A word or a number.
    Bare,
    /// A record or a tuple.
    Round,
    /// A list.
    Square,
    /// A map.
    Curly,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A value with no parts.
    Plain(Form),
    Open(Form),
    Close(Form),
    Comma,
    Colon,
    /// Something that RON has no use for.
    Stray,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: Kind,
    pub range: Range<usize>,
    /// Without any quotes.
    pub inside: Range<usize>,
    /// The line that it starts on, and how far that is indented.
    pub line: usize,
    pub indent: usize,
    pub is_first_on_line: bool,
}

pub fn tokens(text: &str) -> Vec<Token> {
    let (mut tokens, mut open_strings) = (Vec::<Token>::new(), 0);
    let (mut end, mut line, mut indent) = (0, 0, 0);
    while open_strings < OPEN_STRING_LIMIT {
        let rest = skip_trivia(&text[end..]);
        let Some(first) = rest.chars().next() else { break };
        let start = text.len() - rest.len();
        let is_first_on_line = tokens.is_empty() || text[end..start].contains('\n');
        if is_first_on_line {
            indent = text[end..start].rsplit('\n').next().unwrap_or_default().len();
        }
        line += text[tokens.last().map_or(0, |last| last.range.start)..start].matches('\n').count();
        let (kind, inside, length) = first_token(first, rest, indent);
        open_strings += usize::from(kind == Kind::Plain(Form::OpenQuote));
        end = start + length;
        let inside = start + inside.start..start + inside.end;
        tokens.push(Token { kind, range: start..end, inside, line, indent, is_first_on_line });
    }
    tokens
}

/// The kind of the token that a text starts with, the part of it inside any quotes, and its length.
fn first_token(first: char, text: &str, indent: usize) -> (Kind, Range<usize>, usize) {
    let whole = |kind, length| (kind, 0..length, length);
    let is_in_word = |letter: char| is_xid_continue(letter) || ".+-#".contains(letter);
    match first {
        '(' => whole(Kind::Open(Form::Round), 1),
        '[' => whole(Kind::Open(Form::Square), 1),
        '{' => whole(Kind::Open(Form::Curly), 1),
        ')' => whole(Kind::Close(Form::Round), 1),
        ']' => whole(Kind::Close(Form::Square), 1),
        '}' => whole(Kind::Close(Form::Curly), 1),
        ',' => whole(Kind::Comma, 1),
        ':' => whole(Kind::Colon, 1),
        '"' => string(text, indent),
        '“' => curly_string(text),
        'r' if text[1..].trim_start_matches('#').starts_with('"') => raw_string(text),
        '\'' => {
            letter_in_quotes(text).map_or(whole(Kind::Stray, 1), |end| (Kind::Plain(Form::Quoted), 1..end - 1, end))
        }
        _ if is_in_word(first) => whole(Kind::Plain(Form::Bare), text.find(|it| !is_in_word(it)).unwrap_or(text.len())),
        _ => whole(Kind::Stray, first.len_utf8()),
    }
}

/// The length of a literal such as `'x'`.
fn letter_in_quotes(text: &str) -> Option<usize> {
    let skipped = if text.starts_with("'\\") { 3 } else { 2 };
    text.char_indices().nth(skipped).filter(|&(_, letter)| letter == '\'').map(|(at, _)| at + 1)
}

/// Text that was pasted from a word processor. It ends with its line, if not sooner.
fn curly_string(text: &str) -> (Kind, Range<usize>, usize) {
    let end = text.find(['”', '"', '\n']).unwrap_or(text.len());
    let closer = text[end..].chars().next().filter(|&letter| letter != '\n');
    (Kind::Plain(Form::OpenQuote), '“'.len_utf8()..end, end + closer.map_or(0, char::len_utf8))
}

fn raw_string(text: &str) -> (Kind, Range<usize>, usize) {
    let start = text.find('"').unwrap_or_default() + 1;
    let closer = format!("\"{}", &text[1..start - 1]);
    match text[start..].find(&closer) {
        Some(length) => (Kind::Plain(Form::Quoted), start..start + length, start + length + closer.len()),
        None => (Kind::Plain(Form::OpenQuote), start..text.len(), text.len()),
    }
}

/// A string may run over several lines. So the only sign that one was left open is that its closing quote looks like the
/// opening of another.
fn string(text: &str, indent: usize) -> (Kind, Range<usize>, usize) {
    let mut is_escaped = false;
    let is_closer = |letter| {
        let was_escaped = is_escaped;
        is_escaped = letter == '\\' && !was_escaped;
        letter == '"' && !was_escaped
    };
    let closer = text[1..].find(is_closer).map(|length| length + 1);
    if let Some(at) = closer.filter(|&at| !opens_a_string(&text[1..at], &text[at + 1..])) {
        return (Kind::Plain(Form::Quoted), 1..at, at + 1);
    }
    let swallowed = &text[1..closer.unwrap_or(text.len())];
    let meant = match key_at_start(&text[1..]) {
        Some(key) => key,
        None if swallowed.contains('\n') || closer.is_none() => with_continuations(swallowed, indent),
        None => swallowed.rsplit_once(',').map_or(swallowed, |(meant, _)| meant),
    };
    let end = 1 + without_outer_brackets(meant).len();
    (Kind::Plain(Form::OpenQuote), 1..end, end)
}

/// The name that a text starts with, if a colon and what looks like a value come next.
fn key_at_start(text: &str) -> Option<&str> {
    let rest = text.trim_start_matches(is_xid_continue);
    let value = rest.strip_prefix(':')?.trim_start_matches(' ');
    let is_a_value = value.starts_with(|it: char| "\"([{-".contains(it) || it.is_ascii_digit())
        || ["true", "false"].iter().any(|truth| value.starts_with(truth));
    is_a_value.then_some(&text[..text.len() - rest.len()])
}

/// The first line of a text, and the lines after it that are indented further and do not start with a field.
fn with_continuations(text: &str, indent: usize) -> &str {
    let continues = |line: &&str| {
        let words = line.trim_start();
        !words.is_empty()
            && line.len() - words.len() > indent
            && !words.trim_start_matches(is_xid_continue).starts_with(':')
    };
    let mut lines = text.split('\n');
    let first = lines.next().unwrap_or_default();
    &text[..first.len() + lines.take_while(continues).map(|line| line.len() + 1).sum::<usize>()]
}

fn opens_a_string(before: &str, after: &str) -> bool {
    let [before, after] = [before.trim_end_matches([' ', '\t']), after.trim_start_matches([' ', '\t'])];
    before.ends_with([':', ',', '(', '[', '{', '\n']) && after.starts_with(|next| !",:)]}/\n".contains(next))
}

/// Takes off the commas and closing brackets at the end that belong to whatever holds the string.
fn without_outer_brackets(mut words: &str) -> &str {
    const CLOSERS: [char; 3] = [')', ']', '}'];
    let mut unmatched = words.matches(CLOSERS).count().saturating_sub(words.matches(['(', '[', '{']).count());
    loop {
        words = words.trim_end_matches(',');
        match words.strip_suffix(CLOSERS) {
            Some(shorter) if unmatched > 0 => (words, unmatched) = (shorter, unmatched - 1),
            _ => return words,
        }
    }
}
