//! The inputs that a judge file gives as its sample.

use super::table::JudgeRow;
use crate::exercise::{Bound, Ranges};
use crate::model::{Instance, Limits};
use crate::piece::{Piece, Point, Square};
use crate::text::quoted;
use serde::Deserialize;
use std::collections::BTreeMap;

#[derive(Clone, Debug, Deserialize)]
#[serde(untagged, expecting = "a square must be a name such as \"e4\", or [x, y]")]
pub enum Place {
    Name(String),
    Pair([i32; 2]),
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct Sample {
    size: Option<Point>,
    start: Option<Place>,
    target: Option<Place>,
    blockers: Vec<Place>,
    knights: Vec<Place>,
    numbered_board: Vec<Vec<i64>>,
    /// By their placeholders.
    #[serde(flatten)]
    values: BTreeMap<String, Bound>,
}

impl Sample {
    /// Its input, or one for each leaper of a table.
    pub fn inputs(
        &self,
        row: &JudgeRow,
        limits: &Limits,
        ranges: Option<&Ranges>,
    ) -> Result<Vec<Instance>, String> {
        let (mut values, from) = (self.values.clone(), i64::from(row.from));
        let mut number = |key: &str| match values.remove(key) {
            Some(Bound::Named(text)) => {
                Err(format!("in a `sample`, {key} must be a number, and not {}", quoted(&text)))
            }
            Some(Bound::Fixed(number)) => Ok(Some(number.clamp(-(1 << 62), 1 << 62))),
            None => Ok(None),
        };
        let point = |place: &Place| match place {
            Place::Name(name) => name
                .to_lowercase()
                .parse()
                .map(Square::point)
                .map_err(|_| format!("in a `sample`, {} is not a square", quoted(name))),
            Place::Pair(pair) => Ok(pair.map(|side| i64::from(side) - from)),
        };
        let (side, width, height) = (number("side")?, number("width")?, number("height")?);
        let of_board =
            self.numbered_board.first().map(|top| [top.len(), self.numbered_board.len()].map(|it| it as i64));
        let wanted = self.size.or(side.or(width).map(|width| [width, height.unwrap_or(width)])).or(of_board);
        let size = limits.size_near(wanted.unwrap_or_default());
        let [width, height] = size.unwrap_or([1, 1]);
        let mut ends: [Point; 2] = Default::default();
        for ((end, place), square) in
            [("start", &self.start), ("target", &self.target)].into_iter().zip(&mut ends)
        {
            let mut part =
                |part: &str| number(&format!("{end}-{part}")).map(|value| value.map(|it| it - from));
            let (index, x, y) = (
                part("index")?,
                part("x")?.or(part("column")?),
                part("y")?.or(part("row")?.map(|it| height - 1 - it)),
            );
            let name =
                ["name", "capital"].iter().find_map(|part| match self.values.get(&format!("{end}-{part}")) {
                    Some(Bound::Named(name)) => Some(Place::Name(name.clone())),
                    _ => None,
                });
            let of_index = index.map_or([0, 0], |index| [index % width, index / width]);
            *square = place
                .clone()
                .or(name)
                .map_or(Ok([x.unwrap_or(of_index[0]), y.unwrap_or(of_index[1])]), |it| point(&it))?;
        }
        let names = ranges.iter().flat_map(|it| &it.numbers).map(|number| &number.name);
        let numbers = names.map(|name| {
            Ok((name.clone(), number(name)?.ok_or_else(|| format!("a `sample` must give {name}"))?))
        });
        let numbers = numbers.collect::<Result<BTreeMap<String, i64>, String>>()?;
        let is_used =
            |key: &&String| key.ends_with("-name") || key.ends_with("-capital") || key.ends_with("-count");
        if let Some(key) = values.keys().find(|key| !is_used(key)) {
            return Err(format!("a `sample` has {}, which is no value of its input", quoted(key)));
        }
        let [mut blockers, knights] = [&self.blockers, &self.knights]
            .map(|places| places.iter().map(point).collect::<Result<Vec<Point>, _>>());
        blockers.iter_mut().for_each(|blockers| blockers.sort_unstable());
        let (mut blockers, knights) = (blockers?, knights?);
        blockers.dedup();

        let input = |piece: &Piece| {
            let trip = limits.trip(piece, size, ends);
            let Some(ranges) = ranges else {
                let trip = trip.blocked_by(blockers.iter().copied());
                if trip.blockers.len() < blockers.len() {
                    return Err(
                        "a blocker of a `sample` is off the board, or on the start or the target".into()
                    );
                }
                // A sample that no grid can show is left out, like any other such input.
                let is_within =
                    Limits { are_ends_apart: false, ..limits.clone() }.admits(&trip) && knights.is_empty();
                return Ok(is_within.then(|| trip.into()));
            };
            let (blockers, knights, numbers, numbered_board) =
                (blockers.clone(), knights.clone(), numbers.clone(), self.numbered_board.clone());
            Ok::<_, String>(
                Some(Instance { blockers, knights, numbers, numbered_board, ..ranges.bare(&trip) })
                    .filter(|it| ranges.admits(it)),
            )
        };
        let inputs =
            limits.pieces(size).iter().map(input).collect::<Result<Option<Vec<Instance>>, String>>()?;
        inputs
            .filter(|_| wanted.is_none_or(|_| wanted == size))
            .ok_or_else(|| "a `sample` is outside its limits".into())
    }
}
