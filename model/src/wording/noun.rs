//! What a sentence needs to know of whatever it names.

/// A character, room, door or thing, as a sentence needs it.
#[derive(Clone, Copy, Debug)]
pub struct Noun<'a> {
    /// With any article.
    pub name: &'a str,
    pub pronouns: Pronouns,
    /// It takes a plural verb, as "the gates" and "you" do.
    pub is_plural: bool,
    /// What a translation has noted of its name.
    pub features: &'a [Feature],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pronouns {
    She,
    He,
    They,
    It,
    You,
}

/// Something that other words agree with, such as a gender, or another form of a name, such as its dative.
#[derive(Clone, Debug)]
pub struct Feature {
    pub name: String,
    /// The name in that form, if it is a form.
    pub form: Option<String>,
}

impl Feature {
    pub const PLURAL: &str = "plural";
    pub const YOU: &str = "you";
    pub const GENDERS: [&str; 3] = ["m", "f", "n"];
}

impl<'a> Noun<'a> {
    /// Whoever is reading, who is called by this word.
    pub fn reader(you: &'a str) -> Self {
        Self { name: you, pronouns: Pronouns::You, is_plural: true, features: &[] }
    }

    /// One of which only the name is known.
    pub fn called(name: &'a str) -> Self {
        Self { name, pronouns: Pronouns::They, is_plural: false, features: &[] }
    }

    /// A name that has been given no gender has that of its pronouns.
    pub fn has(&self, feature: &str) -> bool {
        let is_noted = |feature: &str| self.features.iter().any(|it| it.name == feature);
        is_noted(feature)
            || match (feature, self.pronouns) {
                (Feature::PLURAL, _) => self.is_plural,
                (Feature::YOU, Pronouns::You) => true,
                ("m", Pronouns::He) | ("f", Pronouns::She) => !Feature::GENDERS.into_iter().any(is_noted),
                _ => false,
            }
    }

    /// Its name in another form, or as it is if it has no such form.
    pub fn in_form(&self, form: &str) -> &'a str {
        self.features.iter().find(|it| it.name == form).and_then(|it| it.form.as_deref()).unwrap_or(self.name)
    }

    /// A thing whose name has a gender takes the pronouns of that gender.
    pub fn agreeing_pronouns(&self) -> Pronouns {
        match self.pronouns {
            Pronouns::It | Pronouns::They if self.is_plural && !self.features.is_empty() => Pronouns::They,
            Pronouns::It | Pronouns::They if self.has("f") => Pronouns::She,
            Pronouns::It | Pronouns::They if self.has("m") => Pronouns::He,
            own => own,
        }
    }
}
