//! Whole-product tests, as one program so that they link once.

mod support;

mod command_line;
mod diagnostics;
mod director;
mod drill;
mod granny;
mod haunt;
mod haunt_scene;
mod manual;
mod minds;
mod protocol;
mod scripts;
mod typed_commands;
mod world;
