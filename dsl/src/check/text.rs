//! Checks and lowers text and grammars.

use super::checker::{Checker, Mode};
use super::declare::Declared;
use super::expr::Typed;
use crate::base::{Code, limits};
use crate::ir::{self, Alternative, Grammar, Odds, Operand, Piece, Text, Type, text_cell};
use crate::syntax::tree::{self, Expr, ExprKind, Form, Item, Line, Step};

impl Checker<'_> {
    pub fn text(&mut self, text: &tree::Text) -> Text {
        let pieces = match text {
            tree::Text::Plain(plain) => return Text::Plain(plain.clone()),
            tree::Text::Pieces(pieces) => pieces,
            tree::Text::Translated(both) => {
                let original = self.text(&both.original);
                return self.translated(both, original, &[]);
            }
        };
        Text::Pieces(self.as_wording(|checker| pieces.iter().map(|piece| checker.piece(piece)).collect()))
    }

    /// Lowers an ending's name. Scripts can decide by that, so it reads what it shows as a condition does.
    pub fn ending(&mut self, text: &tree::Text) -> Text {
        let tree::Text::Pieces(pieces) = text else { return self.text(text) };
        let piece = |piece: &tree::Piece| {
            if let tree::Piece::Either(condition, texts) = piece {
                let condition =
                    self.in_mode(|mode| mode.draws = false, |checker| checker.condition(condition));
                return Piece::Either(condition, Box::new([self.ending(&texts[0]), self.ending(&texts[1])]));
            }
            let lowered = self.as_wording(|checker| checker.piece(piece));
            if let (tree::Piece::Value(value), Piece::Show(cell, Type::Text)) = (piece, &lowered) {
                self.read_text(self.holder(cell), value.span);
            }
            match lowered {
                // A draw is wording, and would come out otherwise for the name than for the title.
                Piece::Show(ref cell, _)
                    if cell.contains(&|it| matches!(it, ir::Expr::Random(..) | ir::Expr::Chance(_))) =>
                {
                    Piece::OneOf([Text::Pieces([lowered].into())].into())
                }
                _ => lowered,
            }
        };
        Text::Pieces(pieces.iter().map(piece).collect())
    }

    fn as_wording<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        // Text draws on its own stream, so it may draw wherever it stands.
        let wording = |mode: &mut Mode| (mode.wording, mode.draws) = (true, true);
        let outer = std::mem::replace(&mut self.frame.cosmetic, true);
        let result = self.in_mode(wording, work);
        self.frame.cosmetic = outer;
        result
    }

    fn piece(&mut self, piece: &tree::Piece) -> Piece {
        match piece {
            tree::Piece::Plain(plain) => Piece::Plain(plain.clone()),
            tree::Piece::OneOf(texts) => Piece::OneOf(texts.iter().map(|text| self.text(text)).collect()),
            tree::Piece::Either(condition, texts) => Piece::Either(
                self.condition(condition),
                Box::new([self.text(&texts[0]), self.text(&texts[1])]),
            ),
            tree::Piece::Value(value) => match self.shown(value) {
                Text::Pieces(pieces) if pieces.len() == 1 && !matches!(pieces[0], Piece::Plain(_)) => {
                    pieces.into_vec().swap_remove(0)
                }
                text => Piece::OneOf([text].into()),
            },
        }
    }

    /// The text that a value prints as.
    pub fn shown(&mut self, expr: &Expr) -> Text {
        // Outside any text, a plain one is a value, which is translated as it is printed.
        if let (ExprKind::Text(text), true) = (&expr.kind, self.frame.cosmetic) {
            return self.text(text);
        }
        match self.value(expr, Type::Nothing) {
            Typed { value: Operand::Text(text), .. } => text,
            Typed { value: Operand::Cell(cell), ty } => Text::Pieces([Piece::Show(cell, ty)].into()),
        }
    }

    /// A text that stands as a value.
    pub fn text_value(&mut self, text: &tree::Text) -> Typed {
        match self.text(text) {
            Text::Plain(plain) if matches!(text, tree::Text::Translated(_)) => {
                Typed::worded(Piece::Plain(plain))
            }
            Text::Plain(plain) => {
                let cell = text_cell(&plain);
                self.code.texts.insert(cell, plain);
                Typed::cell(ir::Expr::Const(cell), Type::Text)
            }
            text => Typed { value: Operand::Text(text), ty: Type::Text },
        }
    }

    /// Lowers a `prompt`. Which roles a menu lists goes by the story's own text, in every language.
    pub fn prompt(&mut self, prompt: &tree::Text, roles: &[ir::Role], kind: ir::UnitKind) -> ir::Prompt {
        let both = if let tree::Text::Translated(both) = prompt { Some(both) } else { None };
        let mut text = self.text(both.map_or(prompt, |both| &both.original));
        let (named, others): (Vec<_>, Vec<_>) =
            roles.iter().take(limits::ROLES + 1).partition(|role| text.uses(role.slot));
        if let Some(both) = both {
            let unbound =
                others.iter().filter(|role| kind != ir::UnitKind::Goal && role.slot != ir::Slot::SELF);
            text = self.translated(
                both,
                text,
                &unbound.map(|role| (role.slot, &*role.name)).collect::<Vec<_>>(),
            );
        }
        ir::Prompt { shown: named.iter().fold(0, |all, role| all | 1 << role.slot.0.min(63)), text }
    }

    pub fn grammar(&mut self, index: usize, declared: Declared) {
        let order = if let Form::Grammar(order) = declared.head.form { order } else { ir::Order::Best };
        let translated = self.frame.translated;
        let (alternatives, slots) = self.in_frame(Mode { wording: true, ..Mode::default() }, |checker| {
            // Which of a `line`'s alternatives are open decides what a player's menu holds.
            checker.frame.cosmetic = translated || matches!(declared.head.form, Form::Grammar(_));
            checker.frame.translated = translated;
            checker.bind_params(declared, &checker.schema.grammars[index].params);
            if let Form::Line(pattern) = &declared.head.form {
                checker.phrasing(ir::GrammarId::at(index), pattern, declared.line);
            }
            declared.line.block.iter().filter_map(|line| checker.alternative(line)).collect::<Vec<_>>()
        });
        if declared.line.block.iter().all(|line| matches!(line.item, Item::Clause(_))) {
            self.error(Code::Syntax, declared.line.span, "this grammar has no alternatives")
                .help("indent some texts under it, one to a line");
        }
        let odds =
            alternatives.first().and_then(|first| first.odds.constant()).filter(|&(_, weight)| weight > 0);
        let even = odds.is_some()
            && alternatives.iter().all(|other| {
                other.guard.is_none() && other.vector.is_empty() && other.odds.constant() == odds
            });
        self.code.grammars.push(Grammar {
            order,
            slots,
            alternatives,
            even,
            record: ir::GrammarId::at(index),
        });
    }

    fn alternative(&mut self, line: &Line) -> Option<Alternative> {
        let (text, manner) = match &line.item {
            Item::Step(Step::Say(text, manner))
                if manner.as_ref().is_none_or(|manner| manner.speaker.is_none()) =>
            {
                (self.text(text), manner.as_deref())
            }
            Item::Step(_) => {
                self.error(Code::Syntax, line.span, "a grammar's block holds only texts in quotes");
                return None;
            }
            _ => return None,
        };
        self.step_hash(line);
        let mut alternative = Alternative {
            span: line.span,
            text,
            vector: Box::default(),
            odds: Odds::default(),
            guard: None,
            tags: line.tags.clone(),
        };
        if let Some(manner) = manner {
            alternative.vector = self.vector(&manner.vector);
            alternative.odds.weight = self.number_or_one(manner.weight.as_ref());
            manner.priority.iter().for_each(|priority| alternative.odds.priority = self.number(priority));
            alternative.guard = manner.guard.as_ref().map(|guard| self.condition(guard));
        }
        Some(alternative)
    }
}
