//! The subset of Rhai that stories may use, as a small tree with places.

use std::cell::Cell;
use std::sync::Arc;

use callboard_model::{Binary, Expr, Type};

use crate::diagnostic::Span;
use crate::read::Text;

#[derive(Clone, Debug)]
pub struct Syntax {
    pub span: Span,
    pub form: Form,
}

#[derive(Clone, Debug)]
pub enum Form {
    Number(f64),
    Truth(bool),
    Text(Text),
    Name(String),
    Property(Box<Syntax>, String),
    Call(String, Vec<Syntax>),
    Not(Box<Syntax>),
    Binary(Binary, Box<[Syntax; 2]>),
    All(Vec<Syntax>),
    Any(Vec<Syntax>),
    /// The condition and the two branches. A missing `else` is an empty block.
    If(Box<[Syntax; 3]>),
    Block(Vec<Syntax>),
    Let(String, Box<Syntax>),
    /// The target and the value. `a += b` arrives as `a = a + b`.
    Assign(Box<[Syntax; 2]>),
    /// The variable, then what it ranges over and the body.
    For(String, Box<[Syntax; 2]>),
    /// Something that only Yarn can write, which its pass has lowered already.
    Lowered(Expr, Type),
}

impl Syntax {
    /// Its name and arguments, if it is one call or a bare name.
    pub fn as_call(&self) -> Option<(&str, &[Self])> {
        match &self.form {
            Form::Call(name, arguments) => Some((name, arguments)),
            Form::Name(name) => Some((name, &[])),
            _ => None,
        }
    }
}

/// A function from a `.rhai` file. It is checked and lowered afresh at each call, with that call's types.
#[derive(Clone, Debug)]
pub struct Function {
    pub name: String,
    /// Of its name.
    pub span: Span,
    pub parameters: Vec<String>,
    pub body: Arc<Syntax>,
    /// Whether any script that has been lowered so far calls it.
    pub is_called: Cell<bool>,
}
