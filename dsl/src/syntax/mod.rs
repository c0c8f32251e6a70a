//! Text to tree: an indentation pass, then pest on each line. There is always a tree, with its problems beside it.

mod declaration;
mod expr;
mod forms;
mod layout;
mod line;
mod misread;
mod parts;
mod reader;
mod scan;
mod size;
mod social;
mod step;
mod talk;
mod text;
mod ties;
mod tokens;
mod trace;
pub mod tree;
mod verbs;

pub use forms::is_keyword;
pub(crate) use forms::{Within, declaration_keywords, home_of, keywords, shape_of, shapes_of};
pub(crate) use layout::{declaration as parse_declaration, trace};
pub(crate) use line::{Snippet, parse_snippet};
pub(crate) use misread::{ARROW_HELP, SPAWNED_HELP, decimal_comma};
pub(crate) use parts::Parts;
pub(crate) use reader::Rule;
pub(crate) use scan::{closers, ends_in_code, indent_width, is_space, logical, next_line, split_word};
pub(crate) use size::Size;
pub(crate) use tokens::{Sort, is_keyword_rule, is_reserved, keywords_of};
pub(crate) use trace::Traced;
pub(crate) use verbs::{Verb, form_help};
