//! Solutions as they are submitted to an online judge. Each judge is a row of `judges.toml`.
//!
//! `find` tells which judge a solver is for, `plan` chooses its inputs, and [`examine`] tests it.

mod cases;
mod examine;
mod find;
mod form;
mod plan;
mod sitting;
mod table;

pub use examine::examine;
pub use find::{Finding, Search};
pub use sitting::Sitting;
pub use table::{Kind, built_in, named, parse};

use crate::model::{Ground, Limits};
use crate::piece::Trip;
use crate::search::trips;
use crate::text::grouped;
use table::{Doubt, Row};

/// One exercise: its problem, its limits and its format.
#[derive(Clone, Debug)]
pub struct Judge {
    /// What `--judge` takes.
    pub name: String,
    pub(crate) limits: Limits,
    row: Row,
    sample: Vec<Trip>,
}

impl Judge {
    pub(crate) fn problem(&self) -> Kind {
        self.row.problem
    }

    /// Its name, its title, its limits and what it takes.
    pub fn summary(&self) -> [String; 4] {
        let limits = match self.limits.ground {
            Ground::Plane(radius) => format!("|x|+|y| to {}", grouped(radius)),
            Ground::Boards { sides: [least, most], .. } if least == most => format!("{most}x{most}"),
            Ground::Boards { sides: [least, most], .. } => format!("sides {least} to {}", grouped(most)),
        };
        let forms = [
            self.row.stdin.as_ref().map(|_| "a program".into()),
            self.row.function.as_ref().map(|name| format!("{name}()")),
        ];
        let forms: Vec<String> = forms.into_iter().flatten().collect();
        [self.name.clone(), self.row.title.clone(), limits, forms.join(" or ")]
    }

    /// Reads `output` as the answer to its sample, from a program and from a function.
    pub(super) fn rehearse(&self, output: &str) {
        for (form, trip) in
            [false, true].map(|is_function| self.form(is_function)).iter().zip(self.sample.iter().cycle())
        {
            drop((form.read(trip, output), form.skim(trip, output)));
        }
    }

    /// Why the judge may never ask `trip`, if there is a reason.
    fn doubt(&self, trip: &Trip) -> Option<Doubt> {
        self.row.unconfirmed.iter().copied().find(|doubt| match doubt {
            Doubt::SameSquare => trip.start == trip.target,
            Doubt::Unreachable => !is_surely_connected(trip) && trips::moves(trip) < 0,
        })
    }
}

/// Saves a search: a knight gets everywhere on an open board from 4x4 up.
fn is_surely_connected(trip: &Trip) -> bool {
    trip.piece.is_knight()
        && trip.blockers.is_empty()
        && trip.size.is_none_or(|[width, height]| width.min(height) >= 4)
}
