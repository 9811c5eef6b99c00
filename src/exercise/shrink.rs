//! Smaller versions of an exercise's input. The exercise's ranges decide afterwards which of them are inputs too.

use crate::model::Instance;
use crate::model::shrink::{fewer, removals};
use crate::piece::Point;

/// The board counts most, then what stands on it, and then the numbers and the coordinates.
pub fn size(instance: &Instance) -> u128 {
    let Instance { start, target, blockers, knights, numbers, .. } = instance;
    let coordinates = start.iter().chain(target).chain(blockers).chain(knights).flatten();
    let sum: u128 = coordinates.chain(numbers.values()).map(|it| u128::from(it.unsigned_abs())).sum();
    ((instance.area() as u128) << 100) + (((blockers.len() + knights.len()) as u128) << 76) + sum
}

/// Numbers nearer to 0 than `number`, from the boldest step.
fn nearer(number: i64) -> impl Iterator<Item = i64> {
    let steps = std::iter::successors(Some(number), |step| Some(step / 2)).take_while(|step| *step != 0);
    steps.map(move |step| number - step)
}

/// `instance` on a board of another `size`, with all on it moved back by `shift`. An end that would fall off stays
/// at the edge, and anything else is dropped.
fn cropped(instance: &Instance, size: Point, shift: Point) -> Instance {
    let moved = |point: &Point| [0, 1].map(|axis| point[axis] - shift[axis]);
    let clamped = |point: &Point| [0, 1].map(|axis| moved(point)[axis].clamp(0, size[axis] - 1));
    let kept = |points: &[Point]| points.iter().filter(|it| moved(it) == clamped(it)).map(moved).collect();
    Instance {
        size: Some(size),
        start: instance.start.as_ref().map(clamped),
        target: instance.target.as_ref().map(clamped),
        blockers: kept(&instance.blockers),
        knights: kept(&instance.knights),
        ..instance.clone()
    }
}

pub fn smaller(instance: &Instance) -> Vec<Instance> {
    let mut all: Vec<Instance> = Vec::new();
    if let Some(own @ [width, height]) = instance.size {
        let squares = nearer(width.max(height)).map(|side| [side.min(width), side.min(height)]);
        let others = nearer(width).map(|it| [it, height]).chain(nearer(height).map(|it| [width, it]));
        for size in squares.chain(others).filter(|size| !size.contains(&0)) {
            let [dx, dy] = [0, 1].map(|axis| own[axis] - size[axis]);
            all.extend([[0, 0], [dx, dy], [dx, 0], [0, dy]].map(|shift| cropped(instance, size, shift)));
        }
        all.extend([[1, 0], [0, 1]].map(|shift| cropped(instance, own, shift)));
    }
    let with = |change: &dyn Fn(&mut Instance)| {
        let mut changed = instance.clone();
        change(&mut changed);
        changed
    };
    all.extend(fewer(&instance.knights).iter().map(|knights| with(&|it| it.knights.clone_from(knights))));
    all.extend(removals(&instance.blockers).map(|blockers| with(&|it| it.blockers.clone_from(&blockers))));
    for (name, &number) in &instance.numbers {
        all.extend(nearer(number).map(|value| with(&|it| it.numbers.extend([(name.clone(), value)]))));
    }
    for axis in 0..2 {
        let moved = |end: Option<Point>| {
            end.into_iter().flat_map(move |end| {
                nearer(end[axis]).map(move |it| Some([[it, end[1]], [end[0], it]][axis]))
            })
        };
        all.extend(moved(instance.start).map(|start| with(&|it| it.start = start)));
        all.extend(moved(instance.target).map(|target| with(&|it| it.target = target)));
    }
    let mut seen = std::collections::HashSet::new();
    all.retain(|it| size(it) < size(instance) && seen.insert(it.clone()));
    all
}
