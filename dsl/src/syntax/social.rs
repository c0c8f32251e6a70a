//! Reads feelings, networks and `sway`.

use super::reader::{Reader, Rule};
use super::tree::{Clause, Effect, Expr, Swayed, Trait};

impl Reader<'_> {
    /// Reads what follows `feels`.
    pub fn feeling(&mut self, who: Option<Expr>) -> Option<Effect> {
        let shift = self.vector()?;
        let before = self.after(Rule::kw_about, Self::path)?;
        let turns = self.after(Rule::kw_for, Self::expr)?;
        Some(Effect::Feels { who, shift, turns, about: before.or(self.after(Rule::kw_about, Self::path)?) })
    }

    /// Reads what follows `sway`.
    pub fn sway(&mut self) -> Option<Effect> {
        let target = self.path()?;
        self.eat(Rule::kw_by);
        Some(match self.maybe(Rule::value, Self::expr)? {
            Some(amount) => {
                Effect::SwayEach(target, amount, Box::new(self.after(Rule::kw_for, Self::selector)??))
            }
            None => Effect::Sway(target, self.swayed()?),
        })
    }

    /// Reads a row of a network's table.
    pub fn ties(&mut self) -> Option<Clause> {
        Some(Clause::Ties(self.name()?, self.swayed()?))
    }

    /// Reads the one vector that may have an axis called `self`.
    pub fn heeds(&mut self) -> Option<Trait> {
        let vector = self.next()?;
        let axis = |reader: &mut Self| {
            let node = reader.next()?;
            let own = reader.source(node).eq_ignore_ascii_case("self");
            Some((if own { None } else { Some(reader.name_of(node)?) }, reader.operand(vector)?))
        };
        self.list(|reader| reader.inside(vector), axis).map(Trait::Heeds)
    }

    fn swayed(&mut self) -> Option<Swayed> {
        let one = |reader: &mut Self| Some((reader.path()?, reader.maybe(Rule::value, Self::expr)?));
        self.list(|reader| reader.sees(Rule::path), one)
    }
}
