//! Copies code to another place among the steps. Every field that holds a [`Pc`] is here.

use super::{Loop, Menu, Mold, Op, Outline, Pc, Step, Unit};

/// How far a unit's steps move, which may be back.
#[derive(Clone, Copy)]
pub struct Shift(u32);

impl Shift {
    pub fn new(from: Pc, to: Pc) -> Self {
        Self(to.0.wrapping_sub(from.0))
    }

    pub fn unit(self, unit: &Unit) -> Unit {
        let mut unit = Unit { steps: self.pc(unit.steps.start)..self.pc(unit.steps.end), ..unit.clone() };
        unit.locals.iter_mut().for_each(|local| local.bound = self.any(local.bound));
        if let Some(mission) = unit.goal.as_mut().and_then(|goal| goal.mission.as_mut()) {
            mission.stages.iter_mut().for_each(|stage| stage.step = self.pc(stage.step));
        }
        unit
    }

    #[inline]
    pub fn step(self, Step { op, next, inner, otherwise }: &Step) -> Step {
        let op = match op {
            Op::Menu(menu) => Op::Menu(Box::new(Menu {
                chooser: menu.chooser.clone(),
                options: self.all(&menu.options),
                within: self.any(menu.within),
            })),
            Op::Loop(sort) if let Loop::Shuffle(steps) = &**sort => {
                Op::Loop(Box::new(Loop::Shuffle(self.all(steps))))
            }
            Op::Again(head) => Op::Again(self.pc(*head)),
            Op::Break(head) => Op::Break(self.pc(*head)),
            op => op.clone(),
        };
        Step { op, next: self.pc(*next), inner: self.pc(*inner), otherwise: self.any(*otherwise) }
    }

    pub fn outline(self, outline: &Outline) -> Outline {
        Outline { parent: self.any(outline.parent), end: self.pc(outline.end), ..*outline }
    }

    pub fn mold(self, mold: &Mold) -> Mold {
        Mold { spawn: self.any(mold.spawn), ..mold.clone() }
    }

    fn pc(self, pc: Pc) -> Pc {
        Pc(pc.0.wrapping_add(self.0))
    }

    fn any(self, pc: Option<Pc>) -> Option<Pc> {
        pc.map(|pc| self.pc(pc))
    }

    fn all(self, steps: &[Pc]) -> Vec<Pc> {
        steps.iter().map(|&pc| self.pc(pc)).collect()
    }
}
