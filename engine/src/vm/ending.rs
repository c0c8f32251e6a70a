//! The `end` step, and the name that programs know an ending by.

use plotwright_dsl::ir::{Piece, Text};

use super::Vm;
use crate::fault::Outcome;
use crate::value::Value;

impl<'a> Vm<'a> {
    pub(super) fn end(&mut self, ending: Option<&'a Text>) -> Outcome<()> {
        let name = ending.map(|ending| self.ending_name(ending)).transpose()?;
        if let (None, Some(ending @ Text::Pieces(_))) = (&self.world.ended, ending) {
            let title = self.phrase(ending)?;
            self.world.ending_title = Some(self.out.str(title, self.program).into());
        }
        self.finish(name.map(Into::into));
        Ok(())
    }

    /// It is the same in every language, since scripts and tests can decide by it: an entity stands as its identifier,
    /// and generated text as `...`.
    pub(super) fn ending_name(&mut self, ending: &Text) -> Outcome<String> {
        let pieces = match ending {
            Text::Plain(plain) => return Ok(plain.to_string()),
            Text::Translated(both) => return self.ending_name(&both.original),
            Text::Pieces(pieces) => pieces,
        };
        let name = |piece: &Piece| match piece {
            Piece::Plain(plain) => Ok(plain.to_string()),
            Piece::Show(value, ty) => {
                Ok(match Value::of(self.eval().value(value)?, *ty, self.world, self.program) {
                    Value::Text(text) => text,
                    value => value.to_string(),
                })
            }
            Piece::Either(condition, texts) => {
                let holds = self.eval().holds(condition)?;
                self.ending_name(&texts[usize::from(!holds)])
            }
            _ => Ok("...".into()),
        };
        pieces.iter().map(name).collect()
    }
}
