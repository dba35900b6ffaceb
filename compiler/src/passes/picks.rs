//! The targets that an option chooses as it starts.

use callboard_model::{CandidateWork, Expr, Kind, Pick, Query, Type, stream_key};

use crate::read::{Entry, Fields, Shape, check_name};
use crate::script::{Scope, Scripts};

/// A kind's name, or a record with `kind`. The pick's name joins the scope.
pub fn read(entry: &Entry, scope: &mut Scope, scripts: &Scripts<'_>) -> Pick {
    let Scripts { names, report, .. } = scripts;
    check_name(&entry.key, report);
    let kind = match entry.value.shape {
        Shape::Text(_) => Some(&entry.value),
        _ => entry.value.peek("kind"),
    };
    let kind = kind.and_then(|kind| names.kinds.read(kind, report)).unwrap_or(Kind::ENTITY);
    let slot = scope.bind(&entry.key.value, Type::Entity(kind), entry.key.span, report);
    let (name, origin) = (entry.key.value.clone(), report.origin(entry.key.span));
    let work = CandidateWork { key: stream_key(&origin.file) ^ entry.key.span.start as u64, cost: 1 };
    let mut pick = Pick { slot, kind, when: None, prefer: None, is_local: false, reserves: false, name, origin, work };
    if !matches!(entry.value.shape, Shape::Text(_)) {
        let mut fields = Fields::of(&entry.value, "a pick", report);
        fields.require("kind");
        (pick.when, pick.prefer) =
            (scripts.condition(fields.get("when"), scope), scripts.number(fields.get("prefer"), scope));
        pick.reserves = fields.flag("reserve");
        pick.is_local = pick.when.as_ref().is_some_and(|when| needs_nearness(when, slot));
        pick.work.cost = Expr::cost_of(pick.when.iter().chain(&pick.prefer));
    }
    pick
}

/// Whether a condition can hold only while `me` and the entity in a slot are in one room or in two that adjoin.
fn needs_nearness(condition: &Expr, slot: usize) -> bool {
    match condition {
        Expr::All(parts) => parts.iter().any(|part| needs_nearness(part, slot)),
        Expr::Query(Query::At | Query::Near | Query::Sees, arguments) => {
            matches!(arguments[..], [Expr::Local(0), Expr::Local(it), ..] | [Expr::Local(it), Expr::Local(0), ..] if it == slot)
        }
        _ => false,
    }
}
