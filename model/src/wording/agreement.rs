//! Choosing, in a translation, the words that agree with a name or a number.

/// Words for each case, in the order that they are tried.
#[derive(Clone, Debug)]
pub struct Cases<Words>(pub Vec<Case<Words>>);

#[derive(Clone, Debug)]
pub struct Case<Words> {
    /// It applies to what has all of these.
    pub features: Vec<String>,
    pub words: Words,
}

impl<Words> Cases<Words> {
    pub fn choose(&self, has: impl Fn(&str) -> bool) -> Option<&Words> {
        self.0.iter().find(|case| case.features.iter().all(|feature| has(feature))).map(|case| &case.words)
    }
}

/// Which of a language's plural forms each number takes.
#[derive(Clone, Debug, Default)]
pub struct PluralRule {
    /// The form of each number below [`Self::LISTED`], counting forms from 0.
    pub forms: Vec<usize>,
    /// What each form is called, such as `one` and `other`.
    pub names: Vec<String>,
}

impl PluralRule {
    /// From 100 on, every language's rule repeats with each hundred.
    pub const LISTED: usize = 200;

    pub fn form_of(&self, count: usize) -> usize {
        let listed = if count < Self::LISTED { count } else { 100 + count % 100 };
        self.forms.get(listed).copied().unwrap_or(usize::from(count != 1))
    }

    /// A count that takes each form, in the order of the forms.
    pub fn count_of_each_form(&self) -> Vec<usize> {
        let last = (0..Self::LISTED).map(|count| self.form_of(count)).max().unwrap_or_default();
        (0..=last).map(|form| (1..Self::LISTED).find(|&count| self.form_of(count) == form).unwrap_or(0)).collect()
    }

    /// A number has the name of its form as a feature, and its own figures too. A fraction takes the last form.
    pub fn has(&self, number: f64, feature: &str) -> bool {
        let name = if number.fract() == 0.0 { self.names.get(self.form_of(number.abs() as usize)) } else { None };
        name.or(self.names.last()).is_some_and(|name| name == feature) || feature.parse() == Ok(number)
    }
}
