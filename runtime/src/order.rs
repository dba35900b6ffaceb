//! Orders given from outside the story, such as `visit(place)`.

use callboard_model::*;

use crate::Error;

/// The operator that an order calls, with `me` and its arguments bound. Each argument is a name or a number.
pub fn read(story: &Story, who: CharacterId, order: &str) -> Result<(OptionId, Bindings), Error> {
    let (name, arguments) = order.trim().strip_suffix(')').and_then(|call| call.split_once('(')).unwrap_or((order, ""));
    let name = name.trim();
    let is_called = |id: &&OptionId| story.options[**id].id.as_deref() == Some(name);
    let &operator = story.operators.iter().find(is_called).ok_or_else(|| Error::unknown("operator", name))?;
    let parameters = &story.options[operator].parameters;
    let arguments: Vec<_> = arguments.split(',').map(str::trim).filter(|argument| !argument.is_empty()).collect();
    if arguments.len() != parameters.len() {
        let names: Vec<_> = parameters.iter().map(|parameter| parameter.id.as_str()).collect();
        return Err(Error::Invalid(format!("this operator is written `{name}({})`", names.join(", "))));
    }
    let mut bindings = bind(&[Value::of(who)]);
    for ((slot, written), parameter) in bindings[1..].iter_mut().zip(arguments).zip(parameters) {
        *slot = argument(story, written, parameter.of_type)?;
    }
    Ok((operator, bindings))
}

/// The value of a number, a truth, an entity's id or null, as a given type.
pub fn from_json(story: &Story, given: &serde_json::Value, of_type: Type) -> Result<Value, Error> {
    match (of_type, given) {
        (Type::Entity(_), serde_json::Value::Null) => Ok(Value::NOBODY),
        (Type::Entity(_), serde_json::Value::String(id)) => argument(story, id, of_type),
        _ => argument(story, &given.to_string(), of_type),
    }
}

/// The value of a name or a number, as a given type.
fn argument(story: &Story, written: &str, of_type: Type) -> Result<Value, Error> {
    let (what, value) = match of_type {
        Type::Entity(kind) => {
            let entity = story
                .entity_called(written)
                .or_else(|| Some(story.players.first().filter(|_| written == "player")?.entity()));
            if entity.is_some_and(|entity| !story.is_a(entity, kind)) {
                return Err(Error::Invalid(format!("`{written}` is not of the kind `{}`", story.kinds[kind].id)));
            }
            ("character, room or thing", entity.map(Value::of).or((written == "nobody").then_some(Value::NOBODY)))
        }
        Type::Line => ("line", story.lines.find(|line| line.id == written).map(Value::of)),
        Type::Fact => ("fact", story.facts.find(|fact| fact.id == written).map(Value::of)),
        Type::Conversation => ("conversation", story.conversations.find(|talk| talk.id == written).map(Value::of)),
        Type::Truth => {
            let truth = written.parse::<bool>().map(Value::from);
            return truth.map_err(|_| Error::Invalid(format!("expected true or false, but found {written}")));
        }
        _ => {
            let number = written.parse().ok().filter(|number: &f64| number.is_finite());
            return number.map(Value).ok_or_else(|| Error::Invalid(format!("expected a number, but found {written}")));
        }
    };
    value.ok_or_else(|| Error::unknown(what, written))
}
