//! Terms and their values, as a writer would put them.

use super::cells::Cells;
use super::terms::{Form, TermId, Terms};
use crate::base::Number;
use crate::ir::{Expr, NONE, Social, StateId, Type};

impl Terms<'_, '_> {
    /// A term as a story would write it, with `...` for what has no short form.
    pub fn written(&self, id: TermId) -> String {
        self.written_as(id, Type::NUMBER)
    }

    /// `ty` is how to read it if it is a constant.
    pub fn written_as(&self, id: TermId, ty: Type) -> String {
        let (term, schema) = (&self.list[id], &self.bounds.program.schema);
        let entities =
            || term.args.iter().map(|&arg| self.written_as(arg, Type::ENTITY)).collect::<Vec<_>>().join(", ");
        match (term.form, term.expr) {
            (Form::Const(cell), _) => self.value_of(cell, ty),
            (Form::Cell(state), _) => {
                let typed = term.args.iter().zip(&schema.states[state].args);
                match &typed.map(|(&arg, &ty)| self.written_as(arg, ty)).collect::<Vec<_>>()[..] {
                    [] => term.name.into(),
                    [owner] if term.ty != Type::Bool => format!("{owner}.{}", term.name),
                    args => format!("{}({})", term.name, args.join(", ")),
                }
            }
            (_, Some(Expr::Turn)) => "turn".into(),
            (_, Some(Expr::Speaker)) => "speaker".into(),
            (_, Some(Expr::Listener)) => "listener".into(),
            (_, Some(Expr::Narrow(..))) => entities(),
            (_, Some(Expr::Place(_))) => format!("{}.place", entities()),
            (_, Some(Expr::Times(unit, _))) => format!("times({})", schema.units[*unit].name),
            (_, Some(Expr::Social(Social::Attitude, _))) => format!("attitude({})", entities()),
            (_, Some(Expr::Social(Social::Octant, _))) if let Type::Word(scale) = term.ty => {
                format!("{}({})", schema.scales[scale].name, entities())
            }
            (_, Some(Expr::Random(..))) => {
                format!("random({}..{})", self.written(term.args[0]), self.written(term.args[1]))
            }
            (_, Some(Expr::Arithmetic(operator, _))) => {
                let side = |index: usize| match self.list[term.args[index]].expr {
                    Some(Expr::Arithmetic(..)) => format!("({})", self.written(term.args[index])),
                    _ => self.written(term.args[index]),
                };
                format!("{} {} {}", side(0), ["+", "-", "*", "/", "%"][*operator as usize], side(1))
            }
            _ if term.name.is_empty() => "...".into(),
            _ => term.name.into(),
        }
    }

    fn value_of(&self, cell: i64, ty: Type) -> String {
        let (schema, index) = (&self.bounds.program.schema, cell as usize);
        match ty {
            _ if cell == NONE => "none".into(),
            Type::Bool => (cell > 0).to_string(),
            Type::Word(scale) if let Some(word) = schema.scales[scale].words.get(index) => word.to_string(),
            Type::Entity(_) if index < schema.entities.len() => schema.identifier(index).into(),
            Type::Entity(_) if let Some(kind) = schema.kinds.get(index - schema.entities.len()) => {
                kind.name.to_string()
            }
            Type::Number(_) => Number(cell).to_string(),
            _ => "...".into(),
        }
    }

    /// A clause that gives a term one of some values, as in "`hour` is 12".
    pub fn example(&self, id: TermId, cells: &Cells) -> String {
        let (term, schema) = (&self.list[id], &self.bounds.program.schema);
        let first = cells.ends().map_or(NONE, |ends| ends.0);
        if term.form == Form::Order {
            let relation = ["is under", "equals", "is over"][(first.signum() + 1) as usize];
            return format!("`{}` {relation} `{}`", self.written(term.args[0]), self.written(term.args[1]));
        }
        let cell = if let Type::Number(_) = term.ty { plainest(cells).unwrap_or(first) } else { first };
        let mut clause = format!("`{}` is {}", self.written(id), self.value_of(cell, term.ty));
        if let Type::Number(Some(bands)) = term.ty {
            let band = schema.bands[bands].starts.partition_point(|&start| start <= cell);
            clause += &format!(" ({})", schema.scales[schema.bands[bands].scale].words[band]);
        }
        clause
    }

    /// The condition that a term is one of some values that it never has.
    pub fn need(&self, id: TermId, wanted: &Cells) -> String {
        let (term, name) = (&self.list[id], self.written(id));
        let own = term.cells.ends().unwrap_or_default();
        let above = wanted.and(&Cells::range(own.1.saturating_add(1), Number::MAX)).ends();
        let below = wanted.and(&Cells::range(-Number::MAX, own.0.saturating_sub(1))).ends();
        // A strict comparison was lowered to one with the next cell.
        let bound = |sign: &str, cell: i64, before: i64| match before % 10 {
            0 => format!("{name} {sign} {}", Number(before)),
            _ => format!("{name} {sign}= {}", Number(cell)),
        };
        match (term.ty, above, below) {
            _ if term.form == Form::Cell(StateId::GONE) => {
                format!("!exists({})", self.written_as(term.args[0], Type::ENTITY))
            }
            (Type::Bool, ..) => format!("{}{name}", if wanted.contains(1) { "" } else { "!" }),
            (Type::Number(_), Some((low, _)), _) => bound(">", low, low - 1),
            (Type::Number(_), _, Some((_, high))) => bound("<", high, high + 1),
            _ if wanted.ranges().first().is_some_and(|first| first.0 == NONE && first.1 != NONE) => {
                format!("{name} is not {}", self.value_of(own.0, term.ty))
            }
            _ => match wanted.and(&self.bounds.of_type(term.ty)).ends() {
                _ if wanted.contains(i64::MAX) && !wanted.contains(NONE) => format!("{name} is not none"),
                ends => format!("{name} is {}", self.value_of(ends.map_or(NONE, |ends| ends.0), term.ty)),
            },
        }
    }

    /// The condition that an order has one of some cells.
    pub fn ordering(&self, id: TermId, wanted: &Cells) -> String {
        let sign = match [-1, 0, 1].map(|cell| wanted.contains(cell)) {
            [false, true, false] => "is",
            [true, false, true] => "is not",
            [true, equal, _] => ["<", "<="][usize::from(equal)],
            [false, equal, _] => [">", ">="][usize::from(equal)],
        };
        format!("{} {sign} {}", self.written(self.list[id].args[0]), self.written(self.list[id].args[1]))
    }

    /// A clause that says how far a number goes.
    pub fn extent(&self, id: TermId, wanted: &Cells) -> Option<String> {
        let (term, name) = (&self.list[id], self.written(id));
        let (low, high) =
            term.cells.ends().filter(|_| matches!(term.ty, Type::Number(_)) && !name.contains("..."))?;
        Some(match wanted.ends()? {
            (least, _) if least > high && high % 10 == 9 => {
                format!("`{name}` is always under {}", Number(high + 1))
            }
            (least, _) if least > high => format!("`{name}` is never over {}", Number(high)),
            (_, most) if most < low => format!("`{name}` is never under {}", Number(low)),
            _ => format!("`{name}` is always in {}..{}", Number(low), Number(high)),
        })
    }
}

/// The whole number that is nearest to 0, or failing that the middle of a range.
fn plainest(cells: &Cells) -> Option<i64> {
    let wholes = cells.ranges().iter().filter_map(|&(low, high)| {
        let (low, high) = (-Number(-low).floor().0, Number(high).floor().0);
        (low <= high).then(|| 0.clamp(low, high))
    });
    wholes
        .min_by_key(|whole| whole.abs())
        .or_else(|| cells.ranges().first().map(|&(low, high)| low.midpoint(high)))
}
