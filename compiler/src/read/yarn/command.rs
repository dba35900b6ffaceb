//! Reading what stands between `<<` and `>>` on a line of its own.

use callboard_model::Binary;

use super::cursor::{Cursor, is_name_letter};
use super::syntax::{Command, Condition, Expression, Piece, StatementKind, Term};
use crate::diagnostic::Span;
use crate::read::Text;

const COMPOUND_ASSIGNMENTS: [(&str, Binary); 5] = [
    ("+=", Binary::Add),
    ("-=", Binary::Subtract),
    ("*=", Binary::Multiply),
    ("/=", Binary::Divide),
    ("%=", Binary::Remainder),
];

/// The words that go on with a block, or end it.
const CLOSERS: [&str; 6] = ["elseif", "else", "endif", "endonce", "case", "endenum"];

impl<'a> Cursor<'a> {
    /// The word after `<<`, if the line is a command that starts with one. `<<iffy>>` and `<<set{$x}>>` are not `if`
    /// and `set`.
    pub fn keyword(mut self) -> Option<&'a str> {
        self.accept("<<").then(|| self.skip_spaces())?;
        let word = self.take_while(is_name_letter);
        self.peek().is_none_or(|next| next.is_whitespace() || ">($!".contains(next)).then_some(word)
    }

    pub fn closer(self) -> Option<&'a str> {
        self.keyword().filter(|word| CLOSERS.contains(word))
    }

    /// Reads a whole line that is a command. `read` takes what comes after its keyword.
    pub fn after_keyword<T>(mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.accept("<<");
        self.skip_spaces();
        self.take_while(is_name_letter);
        let inside = read(&mut self)?;
        self.expect(">>")?;
        self.tags().map(|_| inside)
    }

    /// The condition of an `if`, an `elseif`, a `once` or an `else`.
    pub fn branch_condition(self, keyword: &str) -> Option<Condition> {
        let test = self.after_keyword(|cursor| match keyword {
            "else" if cursor.accept_word("if") => {
                cursor.fail(self.span_ahead(), "Yarn has no `else if`", "write `elseif`")
            }
            "else" => Some(None),
            "once" if !cursor.accept_word("if") => Some(None),
            _ => cursor.expression().map(Some),
        });
        Some(Condition { span: self.span_ahead(), is_once: keyword == "once", test: test? })
    }

    pub fn enum_case(self) -> Option<(Text, Option<Expression>)> {
        self.after_keyword(|cursor| {
            let name = cursor.name("the name of a case")?;
            Some((name, if cursor.accept("=") { Some(cursor.expression()?) } else { None }))
        })
    }

    /// A command that opens no block.
    pub fn simple_command(mut self) -> Option<StatementKind> {
        match self.keyword() {
            Some("set") => self.after_keyword(Self::assignment),
            Some("declare") => self.after_keyword(Self::declaration),
            Some("call") => self.after_keyword(Self::expression).map(StatementKind::Call),
            Some(word @ ("jump" | "detour")) => {
                self.after_keyword(Self::destination).map(|to| StatementKind::Jump { to, is_detour: word == "detour" })
            }
            Some("return") => self.after_keyword(|_| Some(StatementKind::Return)),
            Some("stop") => self.after_keyword(|_| Some(StatementKind::Stop)),
            _ => {
                let command = self.other_command()?;
                self.tags().map(|_| StatementKind::Command(command))
            }
        }
    }

    fn assignment(&mut self) -> Option<StatementKind> {
        let target = self.operand()?;
        let compound = COMPOUND_ASSIGNMENTS.into_iter().find(|(symbol, _)| self.accept(symbol));
        if compound.is_none() && !self.accept("=") && !self.accept_word("to") {
            return self.unexpected("`to` or `=`");
        }
        let mut value = self.expression()?;
        if let Some((_, operation)) = compound {
            let span = Span { end: value.span.end, ..target.span };
            value = Expression { span, term: Term::Binary(operation, Box::new([target.clone(), value])) };
        }
        Some(StatementKind::Set(target, value))
    }

    fn declaration(&mut self) -> Option<StatementKind> {
        self.expect("$")?;
        let name = self.name("a variable's name")?;
        if !self.accept("=") && !self.accept_word("to") {
            return self.unexpected("`=` and its first value");
        }
        let value = self.expression()?;
        let of_type = if self.accept_word("as") { Some(self.name("a type")?) } else { None };
        Some(StatementKind::Declare { name, value, of_type })
    }

    fn destination(&mut self) -> Option<Expression> {
        if self.accept("{") {
            return self.value_in_braces();
        }
        let Text { value, span } = self.name("a node's title, or an expression in braces")?;
        Some(Expression { span, term: Term::Name(value) })
    }

    fn other_command(&mut self) -> Option<Command> {
        let whole = self.span_ahead();
        self.accept("<<");
        let mut command = Command { text: Vec::new(), words: Vec::new() };
        loop {
            command.text.push(Piece::Words(self.take_while(char::is_whitespace).to_owned()));
            if self.rest.is_empty() {
                return self.fail(whole, "this command has no `>>`", "a command must end on the line where it begins");
            }
            if self.accept(">>") {
                return if command.words.is_empty() {
                    self.fail(whole, "this command is empty", None::<&str>)
                } else {
                    Some(command)
                };
            }
            let word = self.command_word(&mut command.text)?;
            command.words.push(word);
        }
    }

    /// One word, or several in quotation marks. It is also added to the command's text, just as it is written.
    fn command_word(&mut self, text: &mut Vec<Piece>) -> Option<Expression> {
        let (start, mut pieces, mut is_in_quotes) = (self.at, Vec::new(), false);
        let is_quoted = self.peek() == Some('"');
        while !self.rest.starts_with(">>") && (is_in_quotes || !self.rest.starts_with(char::is_whitespace)) {
            let Some(letter) = self.take_letter() else { break };
            if letter == '{' {
                let value = Piece::Value(self.value_in_braces()?);
                text.push(value.clone());
                pieces.push(value);
                continue;
            }
            Piece::push_letter(text, letter);
            match letter {
                '"' if is_quoted => is_in_quotes = !is_in_quotes,
                '\\' if is_in_quotes && self.rest.starts_with(['"', '\\']) => {
                    let escaped = self.take_letter()?;
                    Piece::push_letter(text, escaped);
                    Piece::push_letter(&mut pieces, escaped);
                }
                _ => Piece::push_letter(&mut pieces, letter),
            }
        }
        let term = match (Piece::plain(&pieces), &pieces[..]) {
            (Some(words), _) if is_quoted => Term::Text(words),
            (Some(word), _) => bare_word(word),
            (None, [Piece::Value(value)]) if !is_quoted => return Some(value.clone()),
            (None, _) => Term::Pieces(pieces),
        };
        Some(Expression { span: self.span_from(start), term })
    }
}

fn bare_word(word: String) -> Term {
    let number = word.parse().ok().filter(|number: &f64| number.is_finite());
    match (number, word.parse(), word.strip_prefix('$')) {
        (Some(number), ..) => Term::Number(number),
        (_, Ok(truth), _) => Term::Truth(truth),
        (.., Some(variable)) => Term::Variable(variable.to_owned()),
        _ => Term::Name(word),
    }
}
