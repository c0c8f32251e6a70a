//! Checks and lowers `map` lines, walks and the functions of positions.

use super::checker::Checker;
use super::declare::{Declared, Declarer};
use super::expr::Typed;
use crate::base::map::{Map, MapFile};
use crate::base::{Code, Number, Span, closest, limits};
use crate::ir::{
    self, Atlas, Axes, Chart, Destination, KindId, MoldId, NONE, Space, Spatial, State, StateId, Symbol,
    Trait, Type, Walk, spelling,
};
use crate::syntax::tree::{Call, Expr, ExprKind, Line, Text};

const FAR: i64 = limits::COORDINATE as i64 * Number::ONE;

/// The least and the most that a cell can hold.
type Limits = (i64, i64);

/// Name, argument, type, range and default, in the order of the fields of [`Axes`].
pub const SPATIAL_STATES: [(&str, Type, Type, Limits, i64); 6] = [
    ("x", Type::ENTITY, Type::NUMBER, (-FAR, FAR), NONE),
    ("y", Type::ENTITY, Type::NUMBER, (-FAR, FAR), NONE),
    ("sight", Type::CHARACTER, Type::NUMBER, (0, 3 * FAR), 12 * Number::ONE),
    ("hearing", Type::CHARACTER, Type::NUMBER, (0, 3 * FAR), 8 * Number::ONE),
    ("pace", Type::CHARACTER, Type::NUMBER, (0, 10_000 * Number::ONE), 6 * Number::ONE),
    ("has walked", Type::CHARACTER, Type::Raw, (0, i64::MAX), 0),
];

impl Declarer<'_, '_> {
    /// Declares the states of those on a map, if any place has one. Other stories do not even have the names.
    pub fn axes(&mut self, named: &[Declared]) {
        if !named.iter().flat_map(|declared| &declared.line.block).any(|line| line.keyword == "map") {
            return;
        }
        let [x, y, sight, hearing, pace, walked] =
            SPATIAL_STATES.map(|(name, whose, holds, range, default)| {
                let id = StateId::at(self.schema.states.len());
                self.built_in(Space::Values, name, Symbol::State(id));
                self.schema
                    .states
                    .push(State { range, ..super::state::state(name.into(), vec![whose], holds, default) });
                id
            });
        self.schema.axes = Some(Axes { x, y, sight, hearing, pace, walked });
    }
}

impl<'a> Checker<'a> {
    /// Lowers a `map` line.
    pub fn map_line(&mut self, name: &str, line: &Line) -> Option<Trait> {
        let Some((pack, file)) = self.map_file(name, line.span) else {
            self.no_such_map(name, line.span);
            return None;
        };
        let map = match &file.map {
            Ok(map) => map.clone(),
            Err(why) => {
                let place = why.place.as_ref().map(|place| format!("{}:{}: ", place.file, place.line));
                let message =
                    format!("this map cannot be read: {}{}", place.unwrap_or_default(), why.message);
                self.error(Code::Syntax, line.span, message).help = why.help.clone();
                return None;
            }
        };
        let (mut doors, marks) = (Vec::new(), map.marks.iter());
        for door in marks.clone().filter(|mark| mark.is_door) {
            match self.door_to(&door.name) {
                Some(place) => doors.push((place, door.area)),
                None => self.no_such_place(&door.name, line.span),
            }
        }
        // Of two spots with one name, the first counts.
        let spots = marks.rev().filter(|mark| !mark.is_door).map(|spot| (spelling(&spot.name), spot.area));
        self.charts.push(Chart { pack, doors, spots: spots.collect(), map: map.clone() });
        Some(Trait::Map(self.charts.len() as u32 - 1))
    }

    /// The places that the doors of a `map` line lead to.
    pub fn doors(&self, name: &str, span: Span) -> Vec<ir::Expr> {
        let map = self.map_file(name, span).and_then(|(_, file)| file.map.as_ref().ok());
        let doors = map.iter().flat_map(|map| &map.marks).filter(|mark| mark.is_door);
        doors.filter_map(|door| self.door_to(&door.name)).map(ir::Expr::Const).collect()
    }

    /// The map files that a line can name, each with its pack: its own pack's, and then those of the packs it requires.
    fn map_files(&self, span: Span) -> impl Iterator<Item = (usize, &'a MapFile)> + use<'a> {
        let sees = &self.schema.sees[self.sources.pack_of(span)];
        let packs: Vec<_> = sees.iter().rev().map(|&pack| (pack, &self.sources.packs[pack])).collect();
        packs.into_iter().flat_map(|(index, pack)| pack.maps.iter().map(move |file| (index, file)))
    }

    fn map_file(&self, name: &str, span: Span) -> Option<(usize, &'a MapFile)> {
        self.map_files(span).find(|(_, file)| file.name == name)
    }

    fn no_such_map(&mut self, name: &str, span: Span) {
        let names: Vec<_> = self.map_files(span).map(|(_, file)| file.name.as_str()).collect();
        let last = |path: &str| path.rsplit(['/', '\\']).next().map(str::to_lowercase);
        let elsewhere = names.iter().copied().find(|own| last(own) == last(name));
        self.error(Code::UnknownName, span, format!("there is no map called `{name}` in this pack"))
            .help("a map is a `.tmx` file, named by its path from the folder that holds pack.yaml")
            .suggest(elsewhere.or_else(|| closest(name, names)));
    }

    fn door_to(&self, name: &str) -> Option<i64> {
        let Symbol::Entity(entity) = self.schema.find(Space::Values, name)? else { return None };
        self.schema.is_a(self.schema.entities[entity as usize].kind, KindId::PLACE).then_some(entity.into())
    }

    fn no_such_place(&mut self, name: &str, span: Span) {
        let schema = self.schema;
        if schema.names.find(name).is_some_and(|sym| self.excused.contains(&sym)) || !self.unrooted.is_empty()
        {
            return;
        }
        let is_place = |&entity: &usize| schema.is_a(schema.entities[entity].kind, KindId::PLACE);
        let places = (0..schema.entities.len()).filter(is_place).map(|place| schema.identifier(place));
        self.error(
            Code::UnknownName,
            span,
            format!("this map has a door to `{name}`, and there is no such place"),
        )
        .help("in Tiled, give the door the name of the place that it leads to")
        .suggest(closest(name, places));
    }

    /// Lowers the amount of an `ambiance` line, with what follows its `within`.
    pub fn fading(&mut self, amount: &Expr, within: Option<&Expr>) -> ir::Expr {
        let amount = self.number(amount);
        match within {
            Some(within) => ir::Expr::Space(Spatial::Fading, [amount, self.number(within)].into()),
            None => amount,
        }
    }

    /// Lowers `distance`, `sees`, `hears` or `level`.
    pub fn spatial(&mut self, call: &Call) -> Option<Typed> {
        self.needs_a_map(call.name.span)?;
        let (function, params, ty): (_, &[_], _) = match self.folded(call.name) {
            "distance" => (Spatial::Distance, &[Type::ENTITY; 2], Type::NUMBER),
            "sees" => (Spatial::Sees, &[Type::CHARACTER, Type::ENTITY], Type::Bool),
            "hears" => (Spatial::Hears, &[Type::CHARACTER, Type::ENTITY], Type::Bool),
            _ => (Spatial::Level, &[Type::ENTITY], Type::NUMBER),
        };
        Some(Typed::cell(ir::Expr::Space(function, self.cells(call.name, &call.args, params)?), ty))
    }

    /// Lowers a `walks to` step.
    pub fn walk(&mut self, who: &Expr, first: &Expr, second: Option<&Expr>, line: &Line) -> Option<Walk> {
        self.needs_a_map(line.span)?;
        let who = self.typed(who, Type::CHARACTER);
        if let Some(second) = second {
            return Some(Walk { who, to: Destination::Tile([self.number(first), self.number(second)]) });
        }
        let to = match self.value(first, Type::Nothing) {
            Typed { value, ty: Type::Text, .. } => {
                self.check_spot(first);
                Destination::Spot(value)
            }
            Typed { value: ir::Operand::Cell(entity), ty, .. } if self.schema.fits(ty, Type::ENTITY) => {
                Destination::Entity(entity)
            }
            _ => {
                self.error(Code::Type, first.span, format!("nobody can walk to {}", self.quote(first.span)))
                    .help("name an entity, a spot of the map in quotes, or a column and row such as `3, 4`");
                return None;
            }
        };
        Some(Walk { who, to })
    }

    fn check_spot(&mut self, spot: &Expr) {
        let ExprKind::Text(text) = &spot.kind else { return };
        let Text::Plain(name) = &**text else { return };
        // A map that was refused may well have it.
        if !self.problems.is_empty()
            || self.charts.iter().any(|chart| chart.spots.contains_key(&spelling(name)))
        {
            return;
        }
        let maps: Vec<std::sync::Arc<Map>> = self.charts.iter().map(|chart| chart.map.clone()).collect();
        let spots = maps.iter().flat_map(|map| &map.marks).filter(|mark| !mark.is_door);
        self.error(Code::UnknownName, spot.span, format!("no map has a spot called `{name}`"))
            .help("in Tiled, give an object that name")
            .suggest(closest(name, spots.map(|spot| spot.name.as_str())));
    }

    fn needs_a_map(&mut self, span: Span) -> Option<()> {
        if self.schema.axes.is_none() && self.excused.is_empty() {
            self.error(Code::Type, span, format!("{} needs a map, and no place has one", self.quote(span)))
                .help("give a place a line such as `map \"hall.tmx\"`");
        }
        self.schema.axes.map(drop)
    }

    /// Gathers the maps, once every mold is lowered.
    pub fn settle_space(&mut self) {
        let (Some(axes), schema, code) = (self.schema.axes, self.schema, &self.code) else { return };
        let chart = |mold| {
            code.traits(MoldId::at(mold))
                .find_map(|(quirk, ..)| if let Trait::Map(chart) = *quirk { Some(chart) } else { None })
        };
        let mut reaches = rustc_hash::FxHashMap::default();
        for mold in code.molds.iter().filter(|mold| !schema.is_a(mold.kind, KindId::PLACE)) {
            for (quirk, _) in &mold.traits {
                let Trait::Ambiance(quality, amount) = quirk else { continue };
                let within = if let ir::Expr::Space(Spatial::Fading, parts) = amount {
                    parts[1].constant()
                } else {
                    None
                };
                let tiles = within.and_then(|within| u32::try_from(Number(within).units() + 1).ok());
                let reach = reaches.entry(*quality).or_insert(0);
                *reach = tiles.unwrap_or(u32::MAX).max(*reach);
            }
        }
        let action = |name| match schema.recall(Space::Units, name, true)? {
            Symbol::Unit(unit) => {
                matches!(schema.units[unit].params[..], [Type::Entity(_), ..]).then_some(unit)
            }
            _ => None,
        };
        let of_mold = (0..code.molds.len()).map(chart).collect();
        let charts = std::mem::take(&mut self.charts);
        self.code.atlas =
            Some(Atlas { axes, charts, of_mold, reaches, go: action("go"), talk: action("talk") });
    }
}
