//! From an outline to a story, in named passes.
//!
//! `declare` runs before the rest and gives every name its id. Each later pass reads one or two sections of the outline
//! and fills one table of the story. A pass that meets a mistake reports it and goes on with a stand-in value, so that
//! a writer sees every mistake at once.

mod conditions;
mod considerations;
mod controls;
mod declare;
mod delivery;
mod directions;
mod dis;
mod entities;
mod graph;
mod inherit;
mod kinds;
mod labels;
mod language;
mod layout;
mod lines;
mod marks;
mod mentions;
mod minds;
mod options;
mod phrases;
mod picks;
mod player_traits;
mod plot;
mod rules;
mod schedules;
mod speaking_time;
mod staging;
mod steps;
mod takes;
mod translated_phrases;
mod tuning;
mod values;
mod warnings;
mod yarn;
mod zones;

use callboard_model::{Aim, Expr, Story};

use crate::map;
use crate::names::Names;
use crate::read::{Outline, ScriptParser};
use crate::script::Scripts;
use crate::translation::Translator;
pub use conditions::ConditionFile;
use lines::Lines;
pub use mentions::note_mentions;
use options::Options;
pub use yarn::YARN_FUNCTIONS;

/// Gives the story, the conditions written outside it, and its names. They are sound only if the report has no errors.
pub fn run(
    outline: &Outline,
    conditions: Option<&ConditionFile<'_>>,
    translator: &Translator<'_>,
    parser: &ScriptParser,
) -> (Story, Vec<Expr>, Names) {
    let report = translator.report;
    let built = map::build(outline, report);
    let mut names = declare::all(outline, &built, report);
    let yarn = yarn::declare(outline, &mut names, report);
    let scripts = Scripts::new(&names, outline, translator, parser);
    let title = outline.title.as_ref().and_then(|title| Some(title.text(report)?.value.clone())).unwrap_or_default();
    let mut story = Story { title, fingerprint: report.fingerprint(), ..Story::default() };

    story.phrases = phrases::build(outline, translator);
    let original_phrases = story.phrases.untranslated();
    story.entities = entities::build(outline, &built, &scripts, &story.phrases, &original_phrases);
    (story.kinds, story.properties) = kinds::tables(&names);
    story.containment = kinds::containment(outline, &names, report);
    story.starting_values = values::of_properties(outline, &names, report);
    story.variables = values::variables(outline, &scripts);
    story.signals = names.signals.names().map(String::from).collect();
    story.drives = rules::drives(outline, &scripts);
    story.rules = rules::rules(outline, &scripts);
    story.zones = zones::build(outline, &scripts);
    story.controls = controls::build(outline, &scripts);

    story.repertoire = delivery::repertoire(outline, &scripts);
    let mut lines = Lines::named(outline, &scripts, &story.repertoire, &story.entities);
    story.conversations = lines.conversations();
    story.facts = lines.facts();
    story.lines = lines.finish();

    let mut options = Options::new(outline, &scripts);
    story.actions = options.actions();
    story.operators = options.operators();
    (story.characters, story.players) = minds::characters(outline, &mut options);
    story.language = language::build(outline, &story.entities, &mut options);
    story.styles = minds::styles(outline, &mut options);
    story.player_traits = player_traits::build(outline, &mut story.styles, report);
    yarn::build(&yarn, &original_phrases, &mut options, &mut story);
    (story.options, story.frames, story.memories) = layout::lay_out(options.finish(), report);

    story.roles = plot::roles(outline, &scripts);
    let calls;
    (story.plot, calls) = plot::points(outline, &scripts);
    story.points_to_avoid = story.plot.ids().filter(|&id| story.plot[id].aim == Aim::Avoid).collect();
    plot::price_casting(&mut story.plot, &story.roles);
    story.directions = directions::build(outline, &scripts, &calls, &mut story.plot);
    story.mark_sheet = marks::build(outline, &scripts, &story);
    story.dis = dis::build(outline, &scripts, &story);
    story.tunings = tuning::build(outline, report);
    story.staging = staging::build(outline, &scripts, &story);

    let conditions = conditions.map(|file| conditions::lower(file, &scripts)).unwrap_or_default();

    labels::translate(&mut story, outline, &scripts);
    (story.texts, story.strings) = scripts.into_texts();
    story.map = built.map;
    takes::attach(outline, &mut story, report);
    warnings::report_all(&story, outline, &names, report);
    yarn::warn_of_unplayed(&story, outline, &names, report);
    (story, conditions, names)
}
