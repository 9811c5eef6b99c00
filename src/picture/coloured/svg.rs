//! A picture as SVG. Odd distances are discs and even ones are tiles, on a chequered ground.
//!
//! A large board is embedded as a PNG, a pixel to a square, which keeps the file small.

use super::legend::Legend;
use super::palette::{self, BLOCKER, DARK_SQUARE, INK, LIGHT_SQUARE, Rgb, START, WHITE};
use super::{Cell, Picture};
use crate::piece::Square;
use crate::text::{counted, grouped};
use base64::Engine;

/// The most squares that are drawn one by one.
const VECTOR_LIMIT: usize = 10_000;

/// The most pixels along a side of an embedded image. A larger board is sampled.
const RASTER_LIMIT: usize = 2000;

const LEGEND_ENTRIES: u32 = 24;
/// The least width of a route, which must stand out however small the squares are.
const ROUTE_WIDTH: f64 = 5.0;

const MARGIN: f64 = 24.0;
const TOP: f64 = 60.0;
const LEGEND_WIDTH: f64 = 250.0;
const LEGEND_ROW: f64 = 26.0;
const MUTED: Rgb = Rgb([0x6b, 0x66, 0x5e]);

/// Outlines in a box of 100 by 100.
const KNIGHT: &str = "M29 80h45c3-24-3-47-22-54l-2-9-6 8-7-5v11c-6 7-9 15-15 23-3 5 5 10 10 6 5-4 11-4 18-10-1 12-18 15-21 30z";
const STAR: &str = "M50 17l9 22 24 2-18 15 6 24-21-13-21 13 6-24-18-15 24-2z";
const PAWN: &str = "M27 82h46v-6c0-8-13-12-15-27h6v-5h-6a13 13 0 1 0-16 0h-6v5h6c-2 15-15 19-15 27z";

/// The whole document.
pub fn write(picture: &Picture<'_>) -> String {
    let (axes, legend) = (picture.axes, Legend::of(picture, LEGEND_ENTRIES));
    let is_vector = axes.width * axes.height <= VECTOR_LIMIT;
    let longest = axes.width.max(axes.height) as f64;
    let readable = 14.0 + 7.0 * picture.farthest.to_string().len() as f64;
    let side = if is_vector {
        (760.0 / longest).floor().clamp(if picture.labels { readable } else { 10.0 }, 56.0)
    } else {
        800.0 / longest
    };
    let layout = SvgLayout { picture, side, left: MARGIN + 8.0 * axes.rank_label_width() as f64 + 8.0 };
    let (board_width, board_height) = (side * axes.width as f64, side * axes.height as f64);
    let legend_left = layout.left + board_width + 36.0;
    let (legend, legend_height) = layout.legend(&legend, legend_left, is_vector);
    let width =
        (legend_left + LEGEND_WIDTH + MARGIN).max(2.0 * MARGIN + 11.0 * picture.title.len() as f64).ceil();
    let height = (TOP + (board_height + 22.0).max(legend_height) + MARGIN).ceil();
    let title = picture.title.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    let left = layout.left;
    let parts = [
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="Inter, 'Segoe UI', Helvetica, Arial, sans-serif" role="img">"#
        ),
        format!("<title>{title}</title>"),
        format!(r##"<rect width="{width}" height="{height}" rx="12" fill="#fcfbf8"/>"##),
        format!(r#"<text x="{left}" y="38" font-size="18" font-weight="600" fill="{INK}">{title}</text>"#),
        if is_vector { layout.squares() } else { layout.raster() },
        format!(
            r#"<rect x="{left}" y="{TOP}" width="{board_width:.1}" height="{board_height:.1}" fill="none" stroke="{MUTED}"/>"#
        ),
        if is_vector {
            layout.tokens() + &layout.route_rings()
        } else {
            layout.route() + &layout.start_markers()
        },
        layout.axis_labels(),
        legend,
        "</svg>\n".to_owned(),
    ];
    parts.join("\n")
}

struct SvgLayout<'a> {
    picture: &'a Picture<'a>,
    /// The side of a square.
    side: f64,
    left: f64,
}

fn text(x: f64, y: f64, size: f64, anchor: &str, fill: Rgb, words: &str) -> String {
    format!(
        r#"<text x="{x:.1}" y="{:.1}" font-size="{size:.1}" text-anchor="{anchor}" fill="{fill}">{words}</text>"#,
        y + 0.35 * size
    )
}

fn token(x: f64, y: f64, side: f64, round: bool, fill: Rgb) -> String {
    let (half, corner) = if round { (0.41 * side, 0.41 * side) } else { (0.39 * side, 0.12 * side) };
    format!(
        r#"<rect x="{:.1}" y="{:.1}" width="{2:.1}" height="{2:.1}" rx="{corner:.1}" fill="{fill}"/>"#,
        x - half,
        y - half,
        2.0 * half
    )
}

/// A line with a white edge, which sets it off from tokens of any colour.
fn outlined(path: &str, width: f64) -> String {
    let stroke = |(colour, width): (Rgb, f64)| {
        format!(
            r#"<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width:.1}" stroke-linejoin="round"/>"#
        )
    };
    [(WHITE, 2.0 * width), (START, width)].map(stroke).concat()
}

fn figure(x: f64, y: f64, side: f64, outline: &str, fill: Rgb) -> String {
    format!(
        r#"<path transform="translate({:.1} {:.1}) scale({:.3})" d="{outline}" fill="{fill}"/>"#,
        x - side / 2.0,
        y - side / 2.0,
        side / 100.0
    )
}

impl SvgLayout<'_> {
    fn centre(&self, square: Square) -> (f64, f64) {
        (
            self.left + self.side * (square.x as f64 + 0.5),
            TOP + self.side * ((self.picture.axes.height - square.y) as f64 - 0.5),
        )
    }

    fn squares(&self) -> String {
        let (axes, side) = (self.picture.axes, self.side);
        let dark = |square: Square| {
            let (x, y) = self.centre(square);
            format!("M{} {}h{side}v{side}h-{side}z", x - side / 2.0, y - side / 2.0)
        };
        let dark: String = axes.squares().filter(|&square| axes.is_dark(square)).map(dark).collect();
        let (left, width, height) = (self.left, side * axes.width as f64, side * axes.height as f64);
        format!(
            r#"<rect x="{left}" y="{TOP}" width="{width}" height="{height}" fill="{LIGHT_SQUARE}"/><path d="{dark}" fill="{DARK_SQUARE}"/>"#
        )
    }

    fn symbol(&self, cell: Cell, x: f64, y: f64, side: f64) -> String {
        match cell {
            Cell::Moves(0) => {
                token(x, y, side * 1.15, false, START)
                    + &figure(x, y, side, if self.picture.is_knight { KNIGHT } else { STAR }, WHITE)
            }
            Cell::Moves(moves) => token(x, y, side, moves % 2 == 1, self.picture.colour(moves)),
            Cell::Blocked => figure(x, y, side, PAWN, BLOCKER),
            Cell::Unreached => token(x, y, side / 7.0, true, MUTED),
        }
    }

    fn tokens(&self) -> String {
        let draw = |square: Square| {
            let ((x, y), cell) = (self.centre(square), (self.picture.cell)(square));
            let label = match cell {
                Cell::Moves(moves @ 1..) if self.picture.labels => {
                    let size =
                        (self.side * 0.42).min(self.side * 1.1 / moves.to_string().len() as f64).max(10.0);
                    text(x, y, size, "middle", self.picture.colour(moves).ink(), &moves.to_string())
                }
                _ => String::new(),
            };
            self.symbol(cell, x, y, self.side) + &label + "\n"
        };
        self.picture.axes.squares().map(draw).collect()
    }

    fn route(&self) -> String {
        // A route through a large maze is thinned to what can be seen.
        let route = &self.picture.route;
        let shown = route.iter().step_by(route.len().div_ceil(20_000).max(1)).chain(route.last());
        let points: Vec<String> =
            shown.map(|&square| self.centre(square)).map(|(x, y)| format!("{x:.1},{y:.1}")).collect();
        // A wider line would fill a maze.
        if route.len() > 1 { outlined(&format!("M{}", points.join("L")), 2.5) } else { String::new() }
    }

    /// The route, with a ring at each stop.
    fn route_rings(&self) -> String {
        let width = (self.side * 0.09).max(ROUTE_WIDTH);
        let radius = 0.41 * self.side + width / 2.0;
        let leg = |pair: &[Square]| {
            let (from, to) = (self.centre(pair[0]), self.centre(pair[1]));
            let share = (radius / (to.0 - from.0).hypot(to.1 - from.1)).min(0.5);
            let (dx, dy) = ((to.0 - from.0) * share, (to.1 - from.1) * share);
            let line = format!("M{:.1} {:.1}L{:.1} {:.1}", from.0 + dx, from.1 + dy, to.0 - dx, to.1 - dy);
            let ring = format!("M{:.1} {:.1}a{radius:.1} {radius:.1} 0 1 0 0 .01z", to.0 + radius, to.1);
            line + &ring
        };
        let path: String = self.picture.route.windows(2).map(leg).collect();
        if path.is_empty() { path } else { outlined(&path, width) }
    }

    /// On a large board a start would be one pixel, so a few are drawn larger.
    fn start_markers(&self) -> String {
        let starts =
            self.picture.axes.squares().filter(|&square| (self.picture.cell)(square) == Cell::Moves(0));
        let centres: Vec<(f64, f64)> = starts.take(33).map(|square| self.centre(square)).collect();
        if centres.len() > 32 {
            return String::new();
        }
        centres.iter().map(|&(x, y)| self.symbol(Cell::Moves(0), x, y, 20.0)).collect()
    }

    fn raster(&self) -> String {
        const SHADES: u32 = 253;
        let (picture, axes) = (self.picture, self.picture.axes);
        let (width, height) = (axes.width.min(RASTER_LIMIT), axes.height.min(RASTER_LIMIT));
        let pixel = |at: Square| match (picture.cell)(Square::new(
            at.x * axes.width / width,
            (height - 1 - at.y) * axes.height / height,
        )) {
            Cell::Moves(0) => 0,
            Cell::Blocked => 1,
            Cell::Unreached => 2,
            Cell::Moves(moves) => {
                3 + (u64::from(moves - 1) * u64::from(SHADES - 1) / u64::from(picture.farthest.max(2) - 1))
                    as u8
            }
        };
        let pixels: Vec<u8> = super::Axes::of_board(width, height).squares().map(pixel).collect();
        let shades = (0..SHADES).map(|shade| f64::from(shade) / f64::from(SHADES - 1));
        let shades = shades.map(|share| palette::ramp(if picture.reversed { 1.0 - share } else { share }));
        let mut image: Vec<u8> = Vec::new();
        let mut encoder = png::Encoder::new(&mut image, width as u32, height as u32);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(
            [START, BLOCKER, LIGHT_SQUARE]
                .into_iter()
                .chain(shades)
                .flat_map(|colour| colour.0)
                .collect::<Vec<u8>>(),
        );
        encoder
            .write_header()
            .and_then(|mut writer| writer.write_image_data(&pixels))
            .expect("the pixels fit the header");
        format!(
            r#"<image x="{}" y="{TOP}" width="{:.1}" height="{:.1}" preserveAspectRatio="none"{} xlink:href="data:image/png;base64,{}"/>"#,
            self.left,
            (self.side * axes.width as f64).max(1.0),
            (self.side * axes.height as f64).max(1.0),
            if self.side >= 2.0 {
                r#" image-rendering="optimizeSpeed" style="image-rendering:pixelated""#
            } else {
                ""
            },
            base64::engine::general_purpose::STANDARD.encode(image)
        )
    }

    fn axis_labels(&self) -> String {
        let axes = self.picture.axes;
        let (left, bottom) = axes.corner.unwrap_or((0, 1));
        // Every label if they fit, or else those at a round step.
        let labelled = |count: usize, first: i128, room: f64| {
            let mut steps = (0..6).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_i128.pow(power)));
            let step = steps.find(|&step| step as f64 * self.side >= room).unwrap_or(1);
            (0..count).filter(move |&at| (first + at as i128) % step == 0)
        };
        let below = TOP + self.side * axes.height as f64 + 14.0;
        let files = labelled(axes.width, left, 8.0 * axes.file_label_width() as f64 + 2.0)
            .map(|x| text(self.centre(Square::new(x, 0)).0, below, 12.0, "middle", MUTED, &axes.file(x)));
        let ranks = labelled(axes.height, bottom, 18.0).map(|y| {
            text(self.left - 8.0, self.centre(Square::new(0, y)).1, 12.0, "end", MUTED, &axes.rank(y))
        });
        files.chain(ranks).collect()
    }

    /// A bar for each distance, then the other symbols. Also returns its height.
    fn legend(&self, legend: &Legend, left: f64, is_vector: bool) -> (String, f64) {
        let mut rows: Vec<String> = Vec::new();
        let below = |rows: &[String]| TOP + 8.0 + LEGEND_ROW * rows.len() as f64;
        let most = legend.distances.iter().map(|entry| entry.squares).max().unwrap_or(1).max(1) as f64;
        let bars = left
            + legend.distances.iter().map(|entry| 7.5 * entry.moves.len() as f64).fold(42.0, f64::max)
            + 10.0;
        if !legend.distances.is_empty() {
            let heading =
                |x: f64, anchor: &str, words: &str| text(x, below(&rows), 12.0, anchor, MUTED, words);
            rows.push(heading(bars - 10.0, "end", "moves") + &heading(bars, "start", "squares"));
        }
        for entry in &legend.distances {
            let Cell::Moves(moves) = entry.cell else { continue };
            let room = left + LEGEND_WIDTH - bars - 8.0 * grouped(most).len() as f64 - 6.0;
            let (length, fill) = ((room * entry.squares as f64 / most).max(5.0), self.picture.colour(moves));
            let (y, top) = (below(&rows), below(&rows) - 9.0);
            let bar = format!(
                r#"<rect x="{bars:.1}" y="{top:.1}" width="{length:.1}" height="18" rx="3" fill="{fill}"/>"#
            );
            let count = text(bars + length + 6.0, y, 13.0, "start", INK, &grouped(entry.squares));
            rows.push(text(bars - 10.0, y, 13.0, "end", INK, &entry.moves) + &bar + &count);
        }
        if !rows.is_empty() {
            // A blank row separates the bars from the symbols.
            rows.push(String::new());
        }
        let mut key = |symbol: &dyn Fn(f64, f64) -> String, words: &str| {
            let y = below(&rows);
            rows.push(symbol(left + 12.0, y) + &text(left + 32.0, y, 13.0, "start", INK, words));
        };
        for (cell, words) in &legend.others {
            let symbol = |x: f64, y: f64| match cell {
                Cell::Blocked if !is_vector => token(x, y, 24.0, false, BLOCKER),
                Cell::Unreached if !is_vector => token(x, y, 24.0, false, LIGHT_SQUARE),
                _ => self.symbol(*cell, x, y, 24.0),
            };
            key(&symbol, words);
        }
        if is_vector {
            for (name, count) in ["odd", "even"].into_iter().zip(legend.odd_and_even) {
                let words = format!("{name} distance: {}", counted(count, "square"));
                key(&|x, y| token(x, y, 24.0, name == "odd", DARK_SQUARE), &words);
            }
        }
        (rows.join("\n"), LEGEND_ROW * rows.len() as f64)
    }
}
