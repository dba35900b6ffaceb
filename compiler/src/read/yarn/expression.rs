//! Reading Yarn's expressions.

use callboard_model::Binary;

use super::cursor::{Cursor, is_name_letter};
use super::syntax::{Condition, Expression, Logic, Term};

/// The most terms that one expression may have, which bounds how deep it is.
const TERMS_LIMIT: usize = 120;

#[derive(Clone, Copy)]
enum Operator {
    Binary(Binary),
    Logic(Logic),
}

/// Each operator's spellings, and how tightly it binds. In Yarn, `and` binds no tighter than `or`. A symbol comes
/// before any shorter one that it begins with.
const OPERATORS: [(&[&str], Operator, u8); 14] = [
    (&["and", "&&"], Operator::Logic(Logic::And), 1),
    (&["or", "||"], Operator::Logic(Logic::Or), 1),
    (&["xor", "^"], Operator::Logic(Logic::Xor), 1),
    (&["==", "is", "eq"], Operator::Binary(Binary::Equal), 2),
    (&["!=", "neq"], Operator::Binary(Binary::Unequal), 2),
    (&["<=", "lte"], Operator::Binary(Binary::AtMost), 3),
    (&[">=", "gte"], Operator::Binary(Binary::AtLeast), 3),
    (&["<", "lt"], Operator::Binary(Binary::Less), 3),
    (&[">", "gt"], Operator::Binary(Binary::Greater), 3),
    (&["+"], Operator::Binary(Binary::Add), 4),
    (&["-"], Operator::Binary(Binary::Subtract), 4),
    (&["*"], Operator::Binary(Binary::Multiply), 5),
    (&["/"], Operator::Binary(Binary::Divide), 5),
    (&["%"], Operator::Binary(Binary::Remainder), 5),
];

impl Cursor<'_> {
    pub fn expression(&mut self) -> Option<Expression> {
        ExpressionReader { cursor: self, terms: 0 }.binding(0)
    }

    /// A value with no operator in it, such as what `set` sets.
    pub fn operand(&mut self) -> Option<Expression> {
        ExpressionReader { cursor: self, terms: 0 }.operand()
    }

    /// An expression and its closing brace, just after an opening one.
    pub fn value_in_braces(&mut self) -> Option<Expression> {
        let opening = self.span_from(self.at - 1);
        if !self.rest.contains('}') {
            return self.fail(opening, "this brace has no partner", "to print it, write `\\{`");
        }
        let value = self.expression()?;
        self.expect("}").map(|()| value)
    }

    /// `once`, `once if` and a test, or else a test.
    pub fn condition(&mut self) -> Option<Condition> {
        self.skip_spaces();
        let start = self.at;
        let is_once = self.accept_word("once");
        let test = if !is_once || self.accept_word("if") { Some(self.expression()?) } else { None };
        Some(Condition { span: self.span_from(start), is_once, test })
    }
}

struct ExpressionReader<'c, 'a> {
    cursor: &'c mut Cursor<'a>,
    terms: usize,
}

impl ExpressionReader<'_, '_> {
    /// An expression whose operators all bind more tightly than this.
    fn binding(&mut self, tightness: u8) -> Option<Expression> {
        let mut left = self.operand()?;
        while let Some((operator, its_tightness)) = self.operator(tightness) {
            let right = self.binding(its_tightness)?;
            let span = crate::diagnostic::Span { end: right.span.end, ..left.span };
            let sides = Box::new([left, right]);
            let term = match operator {
                Operator::Binary(operation) => Term::Binary(operation, sides),
                Operator::Logic(logic) => Term::Logic(logic, sides),
            };
            left = Expression { span, term };
        }
        Some(left)
    }

    fn operator(&mut self, tightness: u8) -> Option<(Operator, u8)> {
        if self.cursor.is_at_end() || self.cursor.rest.starts_with(">>") {
            return None;
        }
        let mut ahead = *self.cursor;
        let mut comes_next = |spelling: &&str| {
            if spelling.starts_with(is_name_letter) { ahead.accept_word(spelling) } else { ahead.accept(spelling) }
        };
        let &(_, operator, its_tightness) =
            OPERATORS.iter().find(|(spellings, ..)| spellings.iter().any(&mut comes_next))?;
        (its_tightness > tightness).then(|| {
            *self.cursor = ahead;
            (operator, its_tightness)
        })
    }

    fn count_term(&mut self) -> Option<()> {
        self.terms += 1;
        if self.terms > TERMS_LIMIT {
            let hint = format!("it can have {TERMS_LIMIT} terms: give some of them a name, with `declare`");
            return self.cursor.fail(self.cursor.span_ahead(), "this expression is too long", hint);
        }
        Some(())
    }

    fn operand(&mut self) -> Option<Expression> {
        self.count_term()?;
        self.cursor.skip_spaces();
        let start = self.cursor.at;
        let term = self.term(start)?;
        let mut operand = Expression { span: self.cursor.span_from(start), term };
        while self.cursor.peek() == Some('.') {
            self.count_term()?;
            self.cursor.take(1);
            let member = self.cursor.name("a name after the dot")?;
            operand =
                Expression { span: self.cursor.span_from(start), term: Term::Member(Some(Box::new(operand)), member) };
        }
        Some(operand)
    }

    fn term(&mut self, start: usize) -> Option<Term> {
        Some(if self.cursor.accept("!") || self.cursor.accept_word("not") {
            Term::Not(Box::new(self.operand()?))
        } else if self.cursor.accept("-") {
            match self.operand()? {
                Expression { term: Term::Number(number), .. } => Term::Number(-number),
                operand => {
                    let zero = Expression { span: self.cursor.span_from(start), term: Term::Number(0.0) };
                    Term::Binary(Binary::Subtract, Box::new([zero, operand]))
                }
            }
        } else if self.cursor.accept("(") {
            let inner = self.binding(0)?;
            self.cursor.expect(")")?;
            inner.term
        } else if self.cursor.accept("$") {
            Term::Variable(self.cursor.name("a variable's name")?.value)
        } else if self.cursor.accept(".") {
            Term::Member(None, self.cursor.name("a case of an enum")?)
        } else if self.cursor.accept("\"") {
            Term::Text(self.string(start)?)
        } else if self.cursor.rest.starts_with(|letter: char| letter.is_ascii_digit()) {
            let digits = self.cursor.take_while(|letter| letter.is_ascii_digit() || letter == '.');
            match digits.parse().ok().filter(|number: &f64| number.is_finite()) {
                Some(number) => Term::Number(number),
                None => return self.cursor.fail(self.cursor.span_from(start), "this is not a number", None::<&str>),
            }
        } else {
            self.name_or_call()?
        })
    }

    fn name_or_call(&mut self) -> Option<Term> {
        if self.cursor.rest.starts_with(['\'', '\u{201c}', '\u{2018}']) {
            let hint = "write text between plain double quotes, \"like this\"";
            return self.cursor.fail(self.cursor.span_ahead(), "Yarn does not know this quotation mark", hint);
        }
        let name = self.cursor.name("a value")?;
        if !self.cursor.rest.trim_start().starts_with('(') {
            return Some(name.value.parse().map_or(Term::Name(name.value), Term::Truth));
        }
        self.cursor.accept("(");
        let mut arguments = Vec::new();
        while !self.cursor.accept(")") {
            if !arguments.is_empty() && !self.cursor.accept(",") {
                return self.cursor.unexpected("`,` or `)`");
            }
            arguments.push(self.binding(0)?);
        }
        Some(Term::Call(name, arguments))
    }

    /// Text and its closing quotation mark.
    fn string(&mut self, start: usize) -> Option<String> {
        let mut text = String::new();
        loop {
            match self.cursor.take_letter() {
                Some('"') => return Some(text),
                Some('\\') if self.cursor.rest.starts_with(['"', '\\']) => text.extend(self.cursor.take_letter()),
                Some(letter) => text.push(letter),
                None => {
                    return self.cursor.fail(
                        self.cursor.span_from(start),
                        "this text has no closing `\"`",
                        None::<&str>,
                    );
                }
            }
        }
    }
}
