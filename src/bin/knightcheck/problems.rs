//! From a problem's name to its type.

#[derive(Clone, Copy, Default, clap::ValueEnum)]
pub enum ProblemName {
    #[default]
    SafeSquares,
    DistanceMap,
    Reach,
}

/// Calls a generic function with the type of the problem named.
macro_rules! for_problem {
    ($name:expr, $($function:ident)::+ ($($argument:expr),*)) => {
        match $name {
            $crate::problems::ProblemName::Reach => {
                $($function)::+::<knightcheck::reach::Reach>($($argument),*)
            }
            $crate::problems::ProblemName::DistanceMap => {
                $($function)::+::<knightcheck::distance_map::DistanceMap>($($argument),*)
            }
            $crate::problems::ProblemName::SafeSquares => $($function)::+::<knightcheck::safe_squares::SafeSquares>($($argument),*),
        }
    };
}
pub(crate) use for_problem;
