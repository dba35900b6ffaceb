//! Working out the `Plural-Forms` of a PO file's header, which is an expression in C.

use callboard_model::PluralRule;

/// From the loosest to the tightest. An operator comes before any that it starts with.
const OPERATORS: [&[&str]; 6] =
    [&["||"], &["&&"], &["==", "!="], &["<=", ">=", "<", ">"], &["+", "-"], &["*", "/", "%"]];
/// The longest real rule is under 200 bytes. This bounds how deeply one can nest.
const LONGEST: usize = 400;
const MOST_FORMS: usize = 16;

/// The form that each of the listed numbers takes. None if the rule cannot be read.
pub fn listed_forms(header_value: &str) -> Option<Vec<usize>> {
    let compact: String = header_value.split_whitespace().collect();
    let rule = compact.split(';').find_map(|part| part.strip_prefix("plural=")).filter(|rule| rule.len() <= LONGEST)?;
    let form = |n: usize| {
        let mut reader = Reader { rest: rule, n };
        reader.choice().filter(|&form| reader.rest.is_empty() && form < MOST_FORMS)
    };
    (0..PluralRule::LISTED).map(form).collect()
}

/// Works an expression out for one `n`, as it reads it.
struct Reader<'a> {
    rest: &'a str,
    n: usize,
}

impl Reader<'_> {
    fn accept(&mut self, symbol: &str) -> bool {
        self.rest.strip_prefix(symbol).map(|rest| self.rest = rest).is_some()
    }

    fn choice(&mut self) -> Option<usize> {
        let test = self.operation(0)?;
        if !self.accept("?") {
            return Some(test);
        }
        let then = self.choice().filter(|_| self.accept(":"))?;
        let otherwise = self.choice()?;
        Some(if test != 0 { then } else { otherwise })
    }

    fn operation(&mut self, level: usize) -> Option<usize> {
        let Some(operators) = OPERATORS.get(level) else { return self.term() };
        let mut left = self.operation(level + 1)?;
        while let Some(&operator) = operators.iter().find(|operator| self.accept(operator)) {
            let right = self.operation(level + 1)?;
            left = match operator {
                "||" => usize::from(left != 0 || right != 0),
                "&&" => usize::from(left != 0 && right != 0),
                "==" => usize::from(left == right),
                "!=" => usize::from(left != right),
                "<=" => usize::from(left <= right),
                ">=" => usize::from(left >= right),
                "<" => usize::from(left < right),
                ">" => usize::from(left > right),
                "+" => left.wrapping_add(right),
                "-" => left.wrapping_sub(right),
                "*" => left.wrapping_mul(right),
                "/" => left.checked_div(right)?,
                _ => left.checked_rem(right)?,
            };
        }
        Some(left)
    }

    fn term(&mut self) -> Option<usize> {
        if self.accept("n") {
            Some(self.n)
        } else if self.accept("!") {
            self.term().map(|operand| usize::from(operand == 0))
        } else if self.accept("(") {
            self.choice().filter(|_| self.accept(")"))
        } else {
            let rest = self.rest.trim_start_matches(|letter: char| letter.is_ascii_digit());
            let digits = &self.rest[..self.rest.len() - rest.len()];
            self.rest = rest;
            digits.parse().ok()
        }
    }
}
