//! Saves and restores how far the turn has got.

use plotwright_dsl::ir::{NONE, Op, Type, UnitId, UnitKind};

use super::format::{self, Binding, Cell};
use super::names::{Writer, find_unit, unit_name};
use super::restore::Restorer;
use crate::mind::Moment;
use crate::store::Key;
use crate::talk::Conversation;
use crate::turn::{Page, Stage};

impl Writer<'_> {
    pub fn clock(&mut self) -> format::Clock {
        let (world, clock, program) = (self.world, &self.world.clock, self.program);
        let (acting, round) = (&clock.acting, &clock.round);
        let mut fired: Vec<_> = round.fired.iter().cloned().collect();
        fired.sort_unstable();
        let due: Vec<_> = round
            .rule
            .into_iter()
            .flat_map(|rule| round.due.iter().map(move |key| (rule, key.clone())))
            .collect();
        let [tried, closed, due, fired] = [&acting.tried, &acting.closed, &due, &fired]
            .map(|list| list.iter().map(|(unit, key)| self.binding(*unit, key)).collect());
        let guided = clock.order.last().map_or(NONE, |&who| who.into());
        let Conversation { greeted, asked, picks, label } = world.conversation.clone();
        format::Clock {
            turn: world.context.turn,
            stage: match clock.stage {
                Stage::Start(index) => format::Stage::Start(index),
                Stage::Between => format::Stage::Between,
                Stage::Guidance => format::Stage::Guidance,
                Stage::Plots(_) => format::Stage::Plots,
                Stage::Characters => format::Stage::Characters,
                Stage::Rules => format::Stage::Rules,
            },
            order: clock.order.iter().map(|&who| self.cell(who.into(), Type::ENTITY)).collect(),
            page: match clock.page {
                Page::Top => format::Page::Top,
                Page::Goals => format::Page::Goals,
                Page::Weight(index) => {
                    world.store.wants(guided).get(index).map_or(format::Page::Top, |(goal, key)| {
                        format::Page::Weight(self.binding(*goal, key))
                    })
                }
                Page::Take => format::Page::Take,
                Page::Give(index) => format::Page::Give(index),
            },
            acting: acting.who.and_then(|who| self.cell(who.into(), Type::ENTITY)),
            checked: acting.checked,
            done: acting.done,
            tried,
            closed,
            rule: round.rule.map(|rule| unit_name(program, rule)),
            due,
            fired,
            busy: round.busy,
            passes: round.passes,
            spent: world.spent,
            happened: clock.happened,
            waits_on_time: world.context.waits_on_time,
            idle: clock.idle,
            advancing: clock.advancing,
            last_named: self.cell(world.last_named, Type::ENTITY),
            ended: world.ended.is_some(),
            ending: world.ended.clone().flatten(),
            ending_title: world.ending_title.clone(),
            talk: (greeted || asked).then_some(format::Talk { greeted, asked, picks, label }),
            reported: world.reported.clone(),
            stalled: world.stalled.iter().map(|&unit| unit_name(program, unit)).collect(),
            stalled_hooks: world.stalled_hooks.clone(),
            // What is carried along may hold memories, and the moments to come must be later than theirs.
            minds: (world.store.minds.len() > 0 || !world.carried.is_empty())
                .then(|| [world.store.minds.now.cell(), world.store.minds.looked.cell()]),
            gathered: Some(world.store.minds.gathered.try_into().unwrap_or(u32::MAX))
                .filter(|&count| count > 0),
        }
    }
}

impl Restorer<'_, '_> {
    /// Faults are forgotten if the story has been `edited`, since the edit may have mended them.
    pub fn clock(&mut self, saved: &format::Clock, edited: bool) {
        let program = self.vm.program;
        let mut character =
            |who: &Cell| self.cell(*who, 'e', Type::CHARACTER).and_then(|who| u32::try_from(who).ok());
        let (order, who): (Vec<_>, _) =
            (saved.order.iter().filter_map(&mut character).collect(), character(&saved.acting));
        let [tried, closed] = [&saved.tried, &saved.closed].map(|list| self.bindings(list, UnitKind::Goal));
        let [due, fired] = [&saved.due, &saved.fired].map(|list| self.bindings(list, UnitKind::Rule));
        let page = match &saved.page {
            format::Page::Top => Page::Top,
            format::Page::Goals => Page::Goals,
            format::Page::Weight(goal) => {
                let goal = self.bindings(std::slice::from_ref(goal), UnitKind::Goal).pop();
                goal.and_then(|goal| self.vm.world.store.wants(goal.1[0]).iter().position(|own| *own == goal))
                    .map_or(Page::Top, Page::Weight)
            }
            format::Page::Take => Page::Take,
            format::Page::Give(index) => Page::Give(*index),
        };
        self.vm.world.last_named = self.cell(saved.last_named, 'e', Type::ENTITY).unwrap_or(NONE);

        let world = &mut *self.vm.world;
        let (acting, round) = (&mut world.clock.acting, &mut world.clock.round);
        (acting.who, acting.checked, acting.done, acting.tried, acting.closed) =
            (who, saved.checked, saved.done, tried, closed);
        round.rule = saved
            .rule
            .as_ref()
            .and_then(|rule| find_unit(program, rule))
            .filter(|&rule| program.code.units[rule].kind == UnitKind::Rule);
        round.due =
            due.into_iter().filter(|(rule, _)| Some(*rule) == round.rule).map(|(_, key)| key).collect();
        (round.fired, round.busy, round.passes) = (fired.into_iter().collect(), saved.busy, saved.passes);
        let clock = &mut world.clock;
        clock.stage = match saved.stage {
            format::Stage::Start(index) => Stage::Start(index),
            format::Stage::Between => Stage::Between,
            format::Stage::Guidance => Stage::Guidance,
            // The plots that have had this turn say so themselves.
            format::Stage::Plots => Stage::Plots(None),
            format::Stage::Characters => Stage::Characters,
            format::Stage::Rules => Stage::Rules,
        };
        (clock.order, clock.page, clock.happened, clock.idle, clock.advancing) =
            (order, page, saved.happened, saved.idle, saved.advancing);
        (world.spent, world.context.waits_on_time) = (saved.spent, saved.waits_on_time);
        world.ended = saved.ended.then(|| saved.ending.clone());
        world.ending_title = saved.ending_title.clone().filter(|_| saved.ended);
        let minds =
            saved.minds.map_or([Moment::start_of(saved.turn); 2], |minds| minds.map(Moment::from_cell));
        [world.store.minds.now, world.store.minds.looked] = minds;
        world.store.minds.gathered = saved.gathered.unwrap_or(0).into();
        let talking = world
            .thread
            .frames
            .last()
            .is_some_and(|frame| matches!(program.code.steps[frame.pc].op, Op::Talk(_) | Op::Achieve(_)));
        if let Some(format::Talk { greeted, asked, picks, label }) = saved.talk.as_ref().filter(|_| talking) {
            world.conversation = if edited {
                // A conversation starts again from its first menu, but a lone question stays asked.
                Conversation { greeted: *greeted, asked: *asked && !greeted, ..Conversation::default() }
            } else {
                Conversation { greeted: *greeted, asked: *asked, picks: picks.clone(), label: label.clone() }
            };
        }
        if !edited {
            world.reported.clone_from(&saved.reported);
            world.stalled = saved.stalled.iter().filter_map(|unit| find_unit(program, unit)).collect();
            world.stalled_hooks.clone_from(&saved.stalled_hooks);
        }
    }

    fn bindings(&mut self, saved: &[Binding], kind: UnitKind) -> Vec<(UnitId, Key)> {
        saved.iter().filter_map(|Binding(unit, key)| self.binding(unit, key, kind)).collect()
    }
}
